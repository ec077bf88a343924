"""The solver's CPU time on one core, with a different shoe for every call, and its memory."""

import multiprocessing
import random
import re
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bjbox.blackjack import Round, Rules, Table
from bjbox.blackjack.cards import DECK, CardName, Counts, count_ranks, full_shoe, without
from bjbox.schema import settings_of
from bjbox.strategy.answers import answer
from bjbox.strategy.counts import COUNTS, HI_LO
from bjbox.strategy.indices import all_indices
from bjbox.strategy.questions import (
    Method,
    Question,
    Spot,
    WhatChart,
    WhatEdge,
    WhatToPlay,
)
from scripts.bench._release import bjbox, trees
from scripts.bench.figure import Figure, percentile

RULES = Rules()
EXACT = Method("exact", HI_LO)
ROUND_VALUES = """
import random, statistics, time
from bjbox.strategy import round_value
from bjbox.blackjack.cards import DECK, count_ranks

dice, times = random.Random(1), []
for _ in range(60):
    shoe = count_ranks(dice.sample(DECK * 6, dice.randint(156, 312)))
    began = time.process_time()
    round_value(shoe=shoe)
    times.append(time.process_time() - began)
print(1000 * statistics.median(times))
"""
ALL_INDICES = """
import time
from bjbox.blackjack import Rules
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.indices import all_indices
from bjbox.strategy.questions import Method

began = time.process_time()
all_indices(Rules(), Method("indices", HI_LO))
print(time.process_time() - began)
"""
"""These two programs run on either release."""


def figures() -> Iterator[Figure]:
    # A new process starts with empty caches, and its memory is the solver's alone.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        yield from worker.submit(_measure).result()
    with trees() as both:
        command = bjbox("indices", both.scratch / "state")
        run, share = both.in_turn(command, command)
        yield Figure("bjbox indices, start-up included", run.seconds, "s")
        yield Figure("  beside 0.2.0", share, "times", 0.4)
        indices = ["-c", ALL_INDICES]
        _, share = both.in_turn(indices, indices, time=lambda run: float(run.printed))
        yield Figure("  the indices alone, beside 0.2.0", share, "times", 0.4)
        rounds = ["-c", ROUND_VALUES]
        run, share = both.in_turn(rounds, rounds, time=lambda run: float(run.printed))
        yield Figure("round_value, median", float(run.printed), "ms")
        yield Figure("  beside 0.2.0", share, "times", 0.7)


def _measure() -> list[Figure]:
    dice = random.Random(1)
    twos = _spot(("2", "2"), "2")
    played = [_ms(question) for question in _decisions(dice, rounds=1000)]
    worst = [_ms(WhatToPlay(RULES, twos, _shoe(dice), EXACT)) for _ in range(50)]
    rounds = [_ms(WhatEdge(RULES, _shoe(dice))) for _ in range(30)]
    one_deck = Rules(decks=1)
    dry = [
        _ms(WhatToPlay(one_deck, twos, count_ranks(dice.sample(DECK, cards)), EXACT))
        for cards in range(16)
        for _ in range(10)
    ]
    first_index = _ms(WhatToPlay(RULES, twos, _shoe(dice), Method("indices", COUNTS["zen"])))
    chart, began = _ms(WhatChart(Rules(decks=8))), time.process_time()
    all_indices(RULES, Method("indices", HI_LO))
    indices = time.process_time() - began
    for rules in (Rules(hit_soft_17=True), one_deck):
        answer(WhatEdge(rules, full_shoe(rules.decks)))
        answer(WhatChart(rules))
    return [
        Figure("decision in play, median", percentile(played, 50), "ms", 3),
        Figure("decision in play, 99th percentile", percentile(played, 99), "ms", 25),
        Figure("worst decision (2,2 against 2), median", percentile(worst, 50), "ms", 25),
        Figure("2,2 against 2 in a deck's last 15 cards, slowest", max(dry), "ms"),
        Figure("2,2 against 2 by indices, the first time", first_index, "ms"),
        Figure("whole round, median", percentile(rounds, 50), "ms"),
        Figure("a whole chart", chart / 1000, "s"),
        Figure("all of a count's indices", indices, "s"),
        Figure("peak memory after all of these", _peak_megabytes(), "MB", 70),
        Figure("whole round, dearest rule over the default", _dearest_rule(dice), "times", 3),
    ]


def _dearest_rule(dice: random.Random) -> float:
    """Each value of each rule, taking turns with the default rules on the same shoes."""
    ratios = []
    for name, rule in settings_of(Rules).items():
        for value in rule.options if name != "decks" else ():
            rules, shoes = Rules(**{name: value}), [_shoe(dice) for _ in range(5)]
            each = [_ms(WhatEdge(rules, shoe)) / _ms(WhatEdge(RULES, shoe)) for shoe in shoes]
            ratios.append(percentile(each, 50))
    return max(ratios)


def _ms(question: Question[object]) -> float:
    start = time.process_time()
    answer(question)
    return 1000 * (time.process_time() - start)


def _spot(hand: tuple[CardName, ...], upcard: CardName) -> Spot:
    return Spot.of(Round.facing(RULES, hand, upcard))


def _shoe(dice: random.Random) -> Counts:
    return without(full_shoe(RULES.decks), dice.sample(DECK * RULES.decks, dice.randint(10, 150)))


def _decisions(dice: random.Random, rounds: int) -> Iterator[WhatToPlay]:
    """Every choice that a player meets who follows the advice."""

    def shuffle(cards: Sequence[CardName]) -> list[CardName]:
        return dice.sample(cards, len(cards))

    table = None
    for _ in range(rounds):
        table = Table.deal(table, Round.start(RULES, {0: 100}, {}), 75, shuffle)[-1]
        while not table.over:
            question = WhatToPlay(RULES, Spot.of(table.round), table.unseen, EXACT)
            yield question
            table = table.choose(answer(question).action, shuffle)[-1]


def _peak_megabytes() -> float:
    # Unlike getrusage, this leaves out the parent's memory from before the exec.
    peak = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert peak
    return int(peak[1]) * 1024 / 1e6
