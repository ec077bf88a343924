"""The solver's real process. These wait for events, and assert nothing about how long they take."""

import asyncio
import subprocess
import sys
from contextlib import closing, suppress
from multiprocessing.connection import Pipe

import psutil
import pytest

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import full_shoe
from bjbox.daemon import solver as solver_module
from bjbox.daemon.children import Child, start_launcher
from bjbox.daemon.solver import SolverProcess
from bjbox.daemon.worker import PROGRESS, READY
from bjbox.sim.clock import SimulatedLoop
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.questions import Method, Spot, WhatChart, WhatEdge, WhatToPlay


def to_play(*cards):
    spot = Spot.of(Round.facing(Rules(), cards, "T"))
    return WhatToPlay(Rules(), spot, full_shoe(6), Method("exact", HI_LO))


def worker():
    [child] = [c for c in psutil.Process().children(recursive=True) if is_worker(c)]
    return child


def is_worker(process):
    with suppress(psutil.NoSuchProcess):
        return "bjbox.daemon.worker" in process.cmdline()
    return False


async def until(check):
    while not check():
        await asyncio.sleep(0.01)


def with_solver(scenario, **options):
    async def main():
        answers = asyncio.Queue()
        with closing(SolverProcess(lambda *each: answers.put_nowait(each), **options)) as solver:
            await asyncio.wait_for(scenario(solver, answers), 120)
        await until(lambda: not any(map(is_worker, psutil.Process().children(recursive=True))))

    asyncio.run(main())


async def action_for(solver, answers, question):
    solver.ask([question])
    asked, advice = await answers.get()
    assert asked == question
    return advice.action


def test_a_decision_neither_waits_for_long_work_nor_cancels_it():
    async def scenario(solver, answers):
        await action_for(solver, answers, to_play("T", "9"))
        slow = [WhatChart(Rules(charlie=5)), WhatChart(Rules(decks=8))]
        solver.ask(slow)
        await asyncio.sleep(0.02)
        solver.ask([*slow, to_play("T", "2")])
        first, *later = [(await answers.get())[0] for _ in range(3)]
        assert (first, set(later)) == (to_play("T", "2"), set(slow))

    with_solver(scenario)


def test_work_that_nobody_wants_any_more_is_dropped():
    async def scenario(solver, answers):
        await action_for(solver, answers, to_play("T", "9"))
        await until(lambda: worker().num_threads() == 1)
        solver.ask([WhatChart(Rules(charlie=5))])
        await until(lambda: worker().num_threads() > 1)
        await action_for(solver, answers, to_play("T", "2"))
        await until(lambda: worker().num_threads() == 1)
        assert answers.empty()

    with_solver(scenario)


def test_a_killed_process_is_replaced_and_the_question_asked_again():
    async def scenario(solver, answers):
        await action_for(solver, answers, to_play("T", "9"))
        descriptors = psutil.Process().num_fds()
        for card in "234":
            worker().kill()
            assert await action_for(solver, answers, to_play("T", card)) is Action.HIT
        assert (psutil.Process().num_fds(), solver.fault) == (descriptors, None)

    with_solver(scenario)


@pytest.mark.parametrize(
    "question", [to_play("T", "2"), WhatEdge(Rules(), full_shoe(6)), WhatChart(Rules(decks=1))]
)
def test_a_hung_process_is_replaced_whatever_it_was_asked(question, monkeypatch):
    async def scenario(solver, answers):
        await action_for(solver, answers, to_play("T", "9"))
        hung = worker()
        hung.suspend()
        with monkeypatch.context() as impatient:
            impatient.setattr(solver_module, "CHECK_SECONDS", 0.01)
            solver.ask([question])
            await until(lambda: not hung.is_running())
        assert (await answers.get())[0] == question
        assert solver.fault is None

    with_solver(scenario)


def test_a_process_that_cannot_start_is_a_fault_until_one_answers(monkeypatch):
    start_launcher()
    monkeypatch.setattr(solver_module, "RETRY_SECONDS", 0.01)
    python, changes = sys.executable, asyncio.Queue()
    monkeypatch.setattr(sys, "executable", "false")

    async def scenario(solver, answers):
        await changes.get()
        assert "bjbox advise" in solver.fault
        monkeypatch.setattr(sys, "executable", python)
        assert await action_for(solver, answers, to_play("T", "2")) is Action.HIT
        assert (solver.fault, changes.qsize()) == (None, 1)

    with_solver(scenario, on_fault=lambda: changes.put_nowait(None))


class Scripted:
    """A solver on the simulated clock, whose workers say only what the test makes them say."""

    def __init__(self, monkeypatch):
        self.loop, self.workers, self.answers = SimulatedLoop(), [], []
        monkeypatch.setattr(solver_module, "start_child", self._start_child)
        self.solver = self.loop.run_until_complete(self._open())

    async def _open(self):
        return SolverProcess(lambda _, answer: self.answers.append(answer))

    def _start_child(self, _):
        ours, theirs = Pipe()
        self.workers.append(theirs)
        return Child(ours, ours)

    def say(self, message, then_wait=0.1):
        self.workers[-1].send(message)
        self.loop.run_for(then_wait)


@pytest.fixture
def scripted(monkeypatch):
    scripted = Scripted(monkeypatch)
    scripted.say(PROGRESS)
    yield scripted
    scripted.solver.close()
    scripted.loop.close()


def test_a_slow_worker_is_left_alone_for_as_long_as_it_makes_progress(scripted):
    scripted.loop.run_for(600)
    scripted.solver.ask([WhatChart(Rules())])
    for _ in range(200):
        scripted.say(PROGRESS, then_wait=3)
    scripted.say((WhatChart(Rules()), "the chart"))
    assert (len(scripted.workers), scripted.answers) == (1, ["the chart"])


def test_a_silent_worker_is_replaced_in_seconds_and_a_second_one_is_a_fault(scripted):
    scripted.solver.ask([WhatChart(Rules())])
    scripted.loop.run_for(4.1)
    assert (len(scripted.workers), scripted.solver.fault) == (2, None)
    assert scripted.workers[-1].recv() == {WhatChart(Rules())}
    scripted.say(PROGRESS, then_wait=8.1)
    assert len(scripted.workers) == 3
    scripted.say(READY)
    assert scripted.solver.fault


def test_a_fault_that_came_while_nothing_was_asked_clears_by_itself(scripted):
    for _ in range(2):
        scripted.workers[-1].close()
        scripted.loop.run_for(0.1)
    assert scripted.solver.fault
    scripted.say(READY)
    assert scripted.solver.fault is None


@pytest.mark.parametrize(
    ("work", "reports"), [("while True: pass", True), ("time.sleep(99)", False)]
)
def test_a_worker_reports_while_it_computes_and_gives_up_on_an_endless_loop(work, reports):
    code = f"""if True:
        import sys, time, types
        from bjbox.daemon import children, worker
        def answer(question):
            connection.send("begun")
            {work}
        sys.modules["bjbox.strategy.answers"] = types.SimpleNamespace(answer=answer)
        worker.ENDLESS, worker.REPORT_SECONDS = 2, 0.01
        connection = children.parent_connection()
        worker.Worker(connection).serve()
    """
    ours, theirs = Pipe()
    command = [sys.executable, "-c", code, str(theirs.fileno())]
    with subprocess.Popen(command, pass_fds=[theirs.fileno()], stderr=subprocess.PIPE) as process:
        ours.send({"a question"})
        while ours.recv() != "begun":
            pass
        if reports:
            assert [ours.recv(), ours.recv()] == [PROGRESS] * 2
            assert b"endless loop" in process.stderr.read()
        else:
            while ours.poll(0.3):  # Ends only if it falls silent.
                ours.recv()
            assert process.poll() is None
            process.kill()


def test_with_the_solver_down_a_card_is_counted_instead_of_waiting_for_ever(box):
    player = box(mode="advisor")
    player.sim.solver.decision_seconds = 1000
    player.press("# 0 6").tap("0").tap("4")
    player.sim.solver.fault = "down"
    player.sim.loop.call_soon(player.daemon.wake)
    assert player.wait(0.3)["cards_seen"] == 4
    assert player.press("~#").lcd[0] == "1=New shoe"
