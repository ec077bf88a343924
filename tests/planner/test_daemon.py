"""The daemon's plans, made in real processes."""

import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from bjbox.daemon import plans
from bjbox.daemon.plans import Planner
from bjbox.errors import Refused
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.planner import WhatPlan
from bjbox.strategy.planner.planning import plan
from bjbox.strategy.questions import Method

EXACT = Method("exact", HI_LO)
QUICK, ENDLESS = WhatPlan(method=EXACT, error=1), WhatPlan(error=0.002, spread=100)


def workers():
    found = []
    for child in psutil.Process().children(recursive=True):
        try:
            found += [child] * ("bjbox.daemon.plans" in child.cmdline())
        except psutil.NoSuchProcess:
            continue
    return found


async def at_work(planner):
    started = asyncio.Event()
    task = asyncio.create_task(planner.plan(ENDLESS, lambda _: started.set()))
    await asyncio.wait_for(started.wait(), 300)
    return task


def test_plans_take_turns_at_the_lowest_priority_and_can_be_cancelled():
    async def main():
        planner, shares = Planner(), []
        first = await at_work(planner)
        second = asyncio.create_task(planner.plan(QUICK, shares.append))
        await asyncio.sleep(0)
        (worker,) = workers()
        assert planner.busy and os.getpriority(os.PRIO_PROCESS, worker.pid) == 19
        assert os.getsid(worker.pid) == os.getsid(0)  # or that priority would count for nothing
        first.cancel()
        assert await second == plan(QUICK)
        assert not worker.is_running() and not planner.busy
        assert shares == sorted(shares) and shares[-1] == 1
        planner.close()

    asyncio.run(main())


def test_the_process_stays_for_the_next_plan_and_then_ends(monkeypatch):
    async def ended(worker):
        await asyncio.to_thread(psutil.wait_procs, [worker], 60)
        return not workers()

    async def main():
        planner, expected = Planner(), plan(QUICK)
        assert await planner.plan(QUICK) == expected
        (first,) = workers()
        assert await planner.plan(QUICK) == expected and workers() == [first]
        first.kill()  # as the kernel does when memory runs short
        assert await ended(first)
        monkeypatch.setattr(plans, "STAYS_SECONDS", 0.1)
        assert await planner.plan(QUICK) == expected
        assert await ended(*workers())

    asyncio.run(main())


def test_a_refusal_or_a_death_is_one_line():
    async def main():
        planner = Planner()
        task = await at_work(planner)
        workers()[0].kill()
        with pytest.raises(Refused, match="the planner failed"):
            await task
        with pytest.raises(Refused, match="sit out less"):
            await planner.plan(WhatPlan(method=EXACT, error=1, sit_out=90))
        planner.close()

    asyncio.run(main())


def test_the_daemon_needs_no_numpy_for_plans():
    code = "import sys, bjbox.daemon.plans, bjbox.strategy.planner.wording; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "bjbox.strategy.planner.plans" in modules and "numpy" not in modules
