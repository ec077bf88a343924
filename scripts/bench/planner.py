"""`bjbox plan`, from launch to exit: its CPU time, its error and its memory. And its progress."""

import json
import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from bjbox.blackjack import Rules
from bjbox.strategy.planner import WhatPlan
from scripts.bench._release import ROOT, Run, bjbox, trees
from scripts.bench.figure import Figure

BESIDE_THE_RELEASE = {
    "indices, the best from 1 to 8": "",
    "one deck, the best from 1 to 4": "--rule decks=1 --spread 4",
}
OTHERS = {
    # Its budget is half of what a plain simulator in C takes.
    "the chart, 1 2 4 6 8": ("--play basic --ramp 1,2,4,6,8", 11),
    "indices, 1 2 4 6 8": ("--ramp 1,2,4,6,8", None),
    "exact play, 1 2 4 6 8": ("--play exact --ramp 1,2,4,6,8", None),
    "indices, two hands, a trip": ("--hands 2 --hours 4", None),
}
WATCHED = [WhatPlan(), WhatPlan(rules=Rules(decks=1), spread=4), WhatPlan(hands=2, hours=4)]


def figures() -> Iterator[Figure]:
    with trees() as both:
        for name, options in BESIDE_THE_RELEASE.items():
            command = bjbox(f"plan --json {options}", both.scratch / "state")
            run, share = both.in_turn(command, command)
            yield from _figures(name, run, None)
            yield Figure("  CPU time beside 0.2.0", share, "times", 0.5)
        for name, (options, budget) in OTHERS.items():
            command = bjbox(f"plan --json {options}", both.scratch / "state")
            yield from _figures(name, both.run(ROOT, command), budget)
    # Each has a new process, so that it derives its own indices.
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        worst = max(pool.map(_unevenness, WATCHED))
    yield Figure("progress, furthest from the share of the time gone", worst, "points", 20)


def _figures(name: str, run: Run, budget: float | None) -> Iterator[Figure]:
    plan = json.loads(run.printed)
    plain = 100 * (plan["deviation_per_100"] / plan["error_per_100"]) ** 2
    yield Figure(f"{name}: CPU time", run.seconds, "s", budget)
    yield Figure("  error of the win in 100,000 rounds", 1000 * plan["error_per_100"], "units", 10)
    yield Figure("  rounds dealt", plan["rounds"] / 1e6, "million")
    yield Figure("  rounds that a plain simulator needs for that", plain / 1e6, "million")
    yield Figure("  peak memory", run.megabytes, "MB", 150)


def _unevenness(what: WhatPlan) -> float:
    from bjbox.strategy.planner.planning import plan  # NumPy is for the new process alone.

    began, reports = time.process_time(), []
    plan(what, lambda done: reports.append((done, time.process_time() - began)))
    return 100 * max(abs(done - at / reports[-1][1]) for done, at in reports)
