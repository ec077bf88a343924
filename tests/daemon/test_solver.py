"""The solver's real process. These wait for events, and assert nothing about how long they take."""

import asyncio
import os
import signal
import sys
from contextlib import closing

import psutil

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import full_shoe
from bjbox.daemon import solver as solver_module
from bjbox.daemon.solver import SolverProcess
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.questions import Method, Spot, WhatChart, WhatToPlay


def to_play(*cards):
    spot = Spot.of(Round.facing(Rules(), cards, "T"))
    return WhatToPlay(Rules(), spot, full_shoe(6), Method("exact", HI_LO))


def worker():
    [child] = [c for c in psutil.Process().children() if "bjbox.daemon.worker" in c.cmdline()]
    return child


def with_solver(scenario):
    async def main():
        answers = asyncio.Queue()
        with closing(SolverProcess(lambda *answer: answers.put_nowait(answer))) as solver:
            await asyncio.wait_for(scenario(solver, answers), 60)

    asyncio.run(main())


async def action_for(solver, answers, question):
    solver.ask(question)
    asked, advice = await answers.get()
    assert asked == question
    return advice.action


def test_a_decision_overtakes_long_work():
    async def scenario(solver, answers):
        await action_for(solver, answers, to_play("T", "9"))
        solver.ask(WhatChart(Rules()))
        await asyncio.sleep(0.02)
        assert await action_for(solver, answers, to_play("T", "2")) is Action.HIT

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


def test_a_hung_process_is_replaced(monkeypatch):
    async def scenario(solver, answers):
        await action_for(solver, answers, to_play("T", "9"))
        os.kill(worker().pid, signal.SIGSTOP)
        with monkeypatch.context() as impatient:
            impatient.setattr(solver_module, "PATIENCE", 0.01)
            solver.ask(to_play("T", "2"))
        assert await action_for(solver, answers, to_play("T", "2")) is Action.HIT

    with_solver(scenario)


def test_a_process_that_cannot_start_becomes_a_fault(monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")

    async def scenario(solver, answers):
        while not solver.fault:
            await asyncio.sleep(0.01)
        assert "bjbox advise" in solver.fault

    with_solver(scenario)


def test_with_the_solver_down_a_key_is_refused_instead_of_waiting_for_ever(box):
    player = box(mode="advisor")
    player.sim.solver.decision_seconds = 1000
    player.press("# 0 6").tap("0").tap("4")
    player.sim.solver.fault = "down"
    assert player.wait(1.2).lcd[0] == "Solver is down"
    assert player.press("~#").lcd[0] == "1=New shoe"
