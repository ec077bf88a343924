"""A daemon in real time: threads for the parts, a process for the solver, and signals."""

import asyncio
import signal
from collections.abc import Callable, Coroutine, Iterable
from contextlib import closing
from functools import partial

from bjbox.daemon.children import start_launcher
from bjbox.daemon.loop import Daemon
from bjbox.daemon.solver import SolverProcess
from bjbox.hardware.board import Board
from bjbox.hardware.devices import Backend
from bjbox.hardware.parts import Parts
from bjbox.store.saver import Saver
from bjbox.ui.box import Box

Companion = Callable[[Daemon], Coroutine[None, None, None]]
"""Runs beside the loop, from its first frame: a server, say. It is cancelled at the end."""


async def run_live(
    box: Box,
    saver: Saver | None,
    parts: Parts,
    backend: Backend,
    companions: Iterable[Companion] = (),
    *,
    until: Companion | None = None,
    power_off: Callable[[], None] | None = None,
) -> None:
    """Returns on SIGTERM, SIGINT or SIGHUP, or when `until` does, with every output off."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    start_launcher()
    solver = partial(SolverProcess, on_fault=lambda: daemon.wake())
    daemon: Daemon = Daemon(box, saver, partial(Board, parts, backend), solver, power_off)
    with closing(daemon):
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(daemon.run())]
                await daemon.next_snapshot()
                tasks += [group.create_task(companion(daemon)) for companion in companions]
                if until:
                    tasks.append(group.create_task(until(daemon)))
                    tasks[-1].add_done_callback(lambda _: stop.set())
                await stop.wait()
                for task in tasks:
                    task.cancel()
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
