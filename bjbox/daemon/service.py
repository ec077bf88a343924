"""Being a systemd service: readiness, a status line, the watchdog and the journal."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

from bjbox.daemon.loop import Daemon

log = logging.getLogger(__name__)

REPORT_SECONDS = 2.0
MORE_TIME_SECONDS = 300
"""How long start-up may go without using the CPU, as it does while a slow card is written."""


def log_handler() -> logging.Handler:
    """The journal, with its fields, if that is where standard error goes."""
    stderr = os.fstat(sys.stderr.fileno())
    if os.environ.get("JOURNAL_STREAM") == f"{stderr.st_dev}:{stderr.st_ino}":
        with suppress(ImportError):
            from systemd.journal import JournalHandler

            journal: logging.Handler = JournalHandler(SYSLOG_IDENTIFIER="bjbox")
            return journal
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("bjbox: %(message)s"))
    return handler


def power_off_file() -> Path | None:
    """The unit names a file that systemd watches, so shutting down takes no privilege."""
    name = os.environ.get("BJBOX_POWEROFF")
    return Path(name) if name else None


def ask_to_power_off(file: Path) -> None:
    log.info("shutting down, as asked on the menu")
    try:
        file.touch()
    except OSError as error:
        log.error("cannot shut down: %s (%s); use `sudo poweroff`", file, error.strerror)


@contextmanager
def taking_time() -> Iterator[None]:
    """Put off systemd's start-up time-out for as long as this block keeps working."""
    notify, done = _notifier(), threading.Event()

    def ask_for_time() -> None:
        used = 0.0
        while notify and not done.wait(REPORT_SECONDS):
            before, used = used, time.process_time() - time.thread_time()
            if used > before + 0.001:
                more = f"EXTEND_TIMEOUT_USEC={MORE_TIME_SECONDS * 10**6}"
                with suppress(OSError):
                    notify(f"{more}\nSTATUS=opening the saved data")

    thread = threading.Thread(target=ask_for_time, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


async def report(daemon: Daemon) -> None:
    """Tell systemd how things stand, for as long as the daemon runs."""
    notify = _notifier()
    if not notify:
        return
    watchdog = int(os.environ.get("WATCHDOG_USEC", 0)) / 1e6
    pause = min(REPORT_SECONDS, watchdog / 4) if watchdog else REPORT_SECONDS
    news, status, turns, scans = ["READY=1"], "", 0, 0
    while True:
        if status != (status := _status_line(daemon)):
            news.append(f"STATUS={status}")
        if watchdog and daemon.turns > turns and daemon.board.scans > scans:
            turns, scans = daemon.turns, daemon.board.scans
            news.append("WATCHDOG=1")
        if news:
            # The socket is gone for a moment while systemd re-executes itself.
            with suppress(OSError):
                notify("\n".join(news))
                news = []
        daemon.wake()  # An idle loop must still show that it can turn.
        await asyncio.sleep(pause)


def _notifier() -> Callable[[str], object] | None:
    if "NOTIFY_SOCKET" not in os.environ:
        return None
    try:
        from systemd.daemon import notify
    except ImportError:
        log.error("cannot report to systemd; `sudo apt install python3-systemd`")
        return None
    return cast("Callable[[str], object]", notify)


def _status_line(daemon: Daemon) -> str:
    assert daemon.snapshot
    faults = [f"{part}: {fault}" for part, fault in daemon.faults.items()]
    return " | ".join([f"{daemon.snapshot.status.mode} mode", *faults])
