"""How long each feature keeps a person waiting, on a machine that is ten times as slow.

Each is timed the first time that it is used, under rules and a count that nothing is tuned to.
"""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from scripts.bench.figure import Figure
from scripts.running import PANEL, Running, chromium

SLOWER = 10
SLICE_SECONDS = 0.002
PATIENCE_SECONDS = 300
GAME = """
rules.decks = 4
rules.hit_soft_17 = true
rules.surrender = true
rules.resplit_aces = true
table.pace = 0
table.computers = 2
table.side_bets = ["21+3", "lucky-ladies", "perfect-pairs"]
advisor.count = "zen"
advisor.indices = 22
advisor.decks_to = "half"
"""
COMMANDS = (
    "config",
    "stats",
    "history --csv",
    "mistakes",
    "advise 8 8 --vs 9 --tc 2",
    "edge --tc 3",
    "chart",
    "indices",
    "plan",
)
VIEWS = {"chart": ".chart td", "record": ".sheet", "planner": "input", "settings": "select"}


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as home:
        for through, use in (("keypad", _keypad), ("page", _page)):
            with (
                Running(Path(home), GAME + PANEL, "--mock", "--mode", "play", state=through) as box,
                _slowed(box.process.pid),
            ):
                for name, wait in use(box):
                    yield Figure(f"{through}: {name}", _seconds(wait), "s")
        for command in COMMANDS:
            yield Figure(f"shell: {command}", _seconds(partial(_in_a_shell, box, command)), "s")


Waits = Iterator[tuple[str, Callable[[], object]]]
"""What is done between two of these is not timed."""


def _keypad(box: Running) -> Waits:
    def send(command: str, field: str, **fields: str) -> None:
        box.ask(command, **fields)
        _until(box, lambda status: status[field])

    def drill(name: str, field: str) -> None:
        send("start", field, drill=name)

    def report() -> None:
        box.ask("quit")
        _until(box, lambda status: status["drill"]["report"]["win_per_100"])

    def advice(keys: str) -> None:
        box.press(keys)
        _until(box, lambda status: status["advice"])

    yield "the top 22 indices, from the box's start", lambda: _solver_is_idle(box)
    yield "a digit of the buy-in", lambda: box.press("1")
    box.press("000A 10")
    yield "the first deal, with two computers' hands", lambda: box.press("A")
    yield "the advisor's first bet", lambda: send("switch", "bet", to="advisor")
    box.press("# 8 8")
    yield "the advice for 8,8 against 9", lambda: advice("9")
    box.ask("switch", to="trainer")
    yield "a flash card", lambda: drill("flash", "hands")
    yield "a true count", lambda: drill("true count", "question")
    yield "a bet by the ramp", lambda: drill("ramp", "question")
    yield "an index play", lambda: drill("index", "hands")
    yield "the test's first bet", lambda: drill("test", "betting")
    box.press("10 A")
    yield "the report of a test that is ended after one round", report
    yield "the lesson", lambda: box.ask("switch", to="lesson")


def _page(box: Running) -> Waits:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 375, "height": 667})
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})

        def click(label: str, then: str) -> None:
            page.get_by_role("button", name=label, exact=True).click()
            page.wait_for_selector(then)

        def show(view: str, selector: str) -> None:
            page.goto(f"{box.url}#{view}")
            page.wait_for_selector(f"main {selector}")

        yield "loading", lambda: show("table", ".felt")
        yield "buying in", lambda: click("$1,000", ".wagers")
        for view, selector in VIEWS.items():
            yield view, partial(show, view, selector)
        show("planner", "input")
        yield "a plan", lambda: click("Make the plan", ".summary")


def _in_a_shell(box: Running, command: str) -> None:
    places = ["--state", str(box.state)]
    if command.split()[0] not in ("stats", "history", "mistakes"):
        places += ["--config", str(box.config)]
    words = [sys.executable, "-m", "bjbox", *command.split(), *places]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as shell, _slowed(shell.pid):
        assert shell.wait() == 0, command


def _solver_is_idle(box: Running) -> None:
    family = psutil.Process(box.process.pid).children(recursive=True)
    before, used = -1.0, 0.0
    while used != before:
        time.sleep(0.5)
        before, used = used, sum(each.cpu_times().user for each in family)


def _until(box: Running, condition: Callable[[Any], object]) -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition(box.ask("status")):
        assert time.monotonic() < give_up, "it never happened"
        # Asking more often would take a large share of what little CPU the box has.
        time.sleep(0.1)


def _seconds(wait: Callable[[], object]) -> float:
    began = time.monotonic()
    wait()
    return time.monotonic() - began


@contextmanager
def _slowed(pid: int) -> Iterator[None]:
    """The process and its children are stopped for nine slices of time in every ten."""
    done = threading.Event()

    def stop_and_go() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            processes = [parent]
            while not done.is_set():
                _each(processes, psutil.Process.suspend)
                go_at = time.monotonic() + (SLOWER - 1) * SLICE_SECONDS
                stopped, processes = processes, [parent, *parent.children(recursive=True)]
                time.sleep(max(0, go_at - time.monotonic()))
                _each(stopped, psutil.Process.resume)
                time.sleep(SLICE_SECONDS)

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _each(processes: list[psutil.Process], signal: Callable[[psutil.Process], None]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            signal(process)
