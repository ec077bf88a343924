"""Makes plans for the daemon in a process of their own, so that no key or advice waits for one.

The process stays for a while after a plan, since people try several, and most of a plan's time goes
on loading NumPy and deriving indices that it then remembers. When it ends, its memory is freed.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from bjbox.daemon.children import Child, parent_connection, start_child
from bjbox.errors import Refused
from bjbox.strategy.planner import Plan, Planning, Progress, WhatPlan

log = logging.getLogger(__name__)

STAYS_SECONDS = 180


class Planner:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._idle: tuple[Child, asyncio.TimerHandle] | None = None

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def plan(self, what: WhatPlan, progress: Progress = lambda _: None) -> Plan:
        """Waits for earlier plans. Cancelling it ends the process; failing raises `Refused`."""
        async with self._turn:
            try:
                with ExitStack() as unless_it_answers:
                    child = self._idle_child() or start_child(__name__)
                    unless_it_answers.callback(child.close)
                    child.connection.send(what)
                    while isinstance(reply := await _receive(child.connection), float):
                        progress(reply)
                    unless_it_answers.pop_all()
            except (EOFError, OSError):
                raise Refused("the planner failed; run `bjbox plan` to see why") from None
            self._idle = child, asyncio.get_running_loop().call_later(STAYS_SECONDS, self.close)
        if isinstance(reply, Refused):
            raise reply
        return reply

    def close(self) -> None:
        if child := self._idle_child():
            child.close()

    def _idle_child(self) -> Child | None:
        """Takes over the process that is waiting, unless it has died meanwhile."""
        if self._idle is None:
            return None
        (child, timer), self._idle = self._idle, None
        timer.cancel()
        # A process that is waiting sends nothing, so anything to read is the end of its pipe.
        if child.connection.poll():
            child.close()
            return None
        return child


class ScreenPlan:
    """Works on the plan that the box's own screen is showing, and stops when that is left."""

    def __init__(self, planner: Planner, show: Callable[[Planning | None], None]) -> None:
        self._planner, self._show = planner, show
        self._what: WhatPlan | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def at_work(self) -> bool:
        return bool(self._task and not self._task.done())

    def want(self, what: WhatPlan | None) -> None:
        if what != self._what:
            self.close()
            self._what = what
            self._task = asyncio.create_task(self._make(what)) if what else None
            self._show(None)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _make(self, what: WhatPlan) -> None:
        try:
            plan = await self._planner.plan(what, lambda done: self._show(Planning(what, done)))
            self._show(Planning(what, 1, plan))
        except Refused as error:
            log.error("%s", error)
            self._show(Planning(what, failed=True))


async def _receive(connection: Connection) -> float | Plan | Refused:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        await readable.wait()
    finally:
        loop.remove_reader(connection)
    reply: float | Plan | Refused = connection.recv()
    return reply


def _serve(connection: Connection) -> None:
    """For each question it sends progress, and then the plan or the reason that there is none."""
    # Be the last to get a core, and the first to go if memory runs out.
    os.nice(19)
    with suppress(OSError, AttributeError):  # only Linux has this
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    from bjbox.strategy.planner.planning import plan  # NumPy, which the daemon never loads

    while True:
        try:
            connection.send(plan(connection.recv(), connection.send))
        except Refused as refusal:
            connection.send(refusal)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(parent_connection())
