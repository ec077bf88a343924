"""The test is fair: a faultless student gets no error, and a careless one gets exactly its own."""

from collections.abc import Iterator

from scripts.bench.figure import Figure
from scripts.student import STRATEGIES, Student, as_planted, take_the_test

ROUNDS = 5000
CARDS_IN_A_ROUND = 10
"""No more than a round takes on average, so that the shoes hold enough rounds."""


def figures() -> Iterator[Figure]:
    for name, strategy in STRATEGIES.items():
        shoes = round(1.2 * ROUNDS * CARDS_IN_A_ROUND / (39 * strategy.decks))
        faultless, careless = Student(strategy), Student(strategy, slips=0.1)
        report = take_the_test(faultless, shoes)
        yield Figure(f"{name}: rounds", report["rounds"], "")
        yield Figure("  plays off the chart", faultless.departures, "")
        yield Figure("  errors", len(report["errors"]), "", at_most=0)
        yield Figure(
            "  failed, or too few rounds", not report["passed"] or faultless.rounds < ROUNDS, "", 0
        )
        listed = as_planted(take_the_test(careless, shoes // 10, seed=1))
        wrong = [
            each
            for each in listed + careless.planted
            if (each in listed) != (each in careless.planted)
        ]
        yield Figure("  errors planted in another test", len(careless.planted), "")
        yield Figure("  of those missed, or listed and not planted", len(wrong), "", at_most=0)
