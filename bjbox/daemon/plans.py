"""Makes plans for the daemon in a process of their own, so that no key or advice waits for one.

Each plan starts a new process, which gives its memory back when it ends.
"""

import asyncio
import os
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from bjbox.daemon.children import parent_connection, start_child
from bjbox.errors import Refused
from bjbox.strategy.planner import Plan, Progress, WhatPlan


class Planner:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def plan(self, what: WhatPlan, progress: Progress = lambda _: None) -> Plan:
        """Waits for earlier plans. Cancelling it ends the process; failing raises `Refused`."""
        async with self._turn:
            try:
                with closing(start_child(__name__)) as child:
                    child.connection.send(what)
                    while isinstance(reply := await _receive(child.connection), float):
                        progress(reply)
            except (EOFError, OSError):
                raise Refused("the planner failed; run `bjbox plan` to see why") from None
        if isinstance(reply, Refused):
            raise reply
        return reply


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
    """Sends progress, and then the plan or the reason that there is none."""
    # Be the last to get a core, and the first to go if memory runs out.
    os.nice(19)
    with suppress(OSError, AttributeError):  # only Linux has this
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    from bjbox.strategy.planner.planning import plan  # NumPy, which the daemon never loads

    try:
        connection.send(plan(connection.recv(), connection.send))
    except Refused as refusal:
        connection.send(refusal)


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(parent_connection())
