import asyncio
import threading
from contextlib import closing

import pytest

from bjbox.sim.clock import SimulatedLoop


@pytest.fixture
def loop():
    with closing(SimulatedLoop()) as loop:
        yield loop


def ticker(loop, times, every, busy=0):
    def job():
        times.append(round(loop.monotonic(), 3))
        loop.sleep(busy)
        return every

    return loop.pace(job)


def test_a_week_passes_without_waiting(loop):
    loop.run_until_complete(asyncio.sleep(7 * 86400))
    assert loop.time() == pytest.approx(7 * 86400)


def test_timers_still_fall_due_after_years(loop):
    loop.sleep(1e9)
    times = []
    ticker(loop, times, every=0.01)
    loop.run_for(0.095)
    assert len(times) == 10


def test_a_job_asleep_delays_only_itself(loop):
    slow, quick = [], []
    ticker(loop, slow, every=0.5, busy=1)
    ticker(loop, quick, every=0.4)
    loop.run_for(1.7)
    assert (slow, quick) == ([0, 1.5], [0, 0.4, 0.8, 1.2, 1.6])


def test_waking_waits_until_the_job_is_free_and_stopping_runs_it_a_last_time(loop):
    times = []
    pacer = ticker(loop, times, every=60, busy=1)
    loop.run_for(0.5)
    pacer.wake()
    loop.run_for(3)
    pacer.stop()
    pacer.wake()
    loop.run_for(100)
    assert times == [0, 1, 3.5]


def test_a_job_that_never_waits_lets_time_pass(loop):
    ticker(loop, [], every=0)
    loop.run_for(0.001)
    assert loop.time() == pytest.approx(0.001)


def test_an_exception_in_a_job_fails_the_caller(loop):
    loop.pace(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        loop.run_for(1)


def test_an_exception_in_a_job_fails_a_runner():
    async def main():
        asyncio.get_running_loop().pace(lambda: 1 / 0)
        await asyncio.sleep(10)

    with pytest.raises(ZeroDivisionError), asyncio.Runner(loop_factory=SimulatedLoop) as runner:
        runner.run(main())


def test_executor_calls_run_inline(loop):
    assert loop.run_until_complete(asyncio.to_thread(threading.get_ident)) == threading.get_ident()
    with pytest.raises(ValueError, match="ten"):
        loop.run_until_complete(loop.run_in_executor(None, int, "ten"))
