"""What the advice is worth: plays seeded shoes through the real engine, on every core."""

import math
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import click
from rich.console import Console
from rich.progress import track

from bjbox.blackjack import Action, Table
from bjbox.blackjack.cards import Card, Counts, full_shoe
from bjbox.blackjack.money import DOLLAR
from bjbox.blackjack.payouts import nets
from bjbox.settings import AdvisorSettings, Settings
from bjbox.strategy.charts import basic_play
from bjbox.strategy.counts import mean_shoe
from bjbox.strategy.indices import index_play
from bjbox.strategy.questions import Spot, Standard
from bjbox.strategy.ramps import derived_ramp

SETTINGS = Settings()
RULES, COUNT = SETTINGS.rules, SETTINGS.count
BETS = {
    "flat": Settings(advisor=AdvisorSettings(unit=1, ramp=(1,))),
    "factor": Settings(advisor=AdvisorSettings(unit=1, bet="factor")),
    "ramp": Settings(advisor=AdvisorSettings(unit=1, bet="ramp")),
}
WAYS: list[tuple[Standard, str]] = [
    ("basic", "flat"),
    ("basic", "factor"),
    ("basic", "ramp"),
    ("indices", "ramp"),
]


class Tally(NamedTuple):
    """One shoe, played one way. Money is in betting units."""

    rounds: int
    bet: int
    won: float


@cache
def play(standard: Standard, spot: Spot, true_count: int) -> Action:
    if standard == "basic":
        return basic_play(RULES, spot)
    # Derived indices look at nothing but the floored count, so any shoe with that count will do.
    return index_play(RULES, spot, mean_shoe(COUNT, 52, true_count), SETTINGS.method(standard))[0]


def rounds(standard: Standard, seed: str) -> Iterator[tuple[Counts, float]]:
    """Each round of one shoe: the cards unseen before it, and what it won on a bet of one."""
    dice = random.Random(seed)

    def shuffle(cards: Sequence[Card]) -> list[Card]:
        return dice.sample(cards, len(cards))

    table, cut_card = None, SETTINGS.table.cut_card
    while table is None or not table.needs_shuffle(RULES, cut_card):
        before = table.unseen if table else full_shoe(RULES.decks)
        table = Table.deal(table, RULES, cut_card, {0: DOLLAR}, {}, shuffle)[-1]
        while not table.over:
            true_count = COUNT.floored(table.unseen) if standard == "indices" else 0
            table = table.choose(play(standard, Spot.of(table.round), true_count), shuffle)[-1]
        yield before, nets(table.round)[0] / DOLLAR


def tally(seed: int, shoe: int) -> list[Tally]:
    """The same shoe played each way. The bet changes no card, so it just scales the round."""
    played = {standard: list(rounds(standard, f"{seed}/{shoe}")) for standard in dict(WAYS)}
    tallies = []
    for standard, bet in WAYS:
        ramp = BETS[bet].own_ramp(COUNT) or derived_ramp(RULES, COUNT)
        bets = [BETS[bet].bet(COUNT, RULES.decks, cards, ramp) for cards, _ in played[standard]]
        won = sum(units * net for units, (_, net) in zip(bets, played[standard], strict=True))
        tallies.append(Tally(len(bets), sum(bets), won))
    return tallies


def per_100_rounds(shoes: Sequence[Tally]) -> tuple[float, float]:
    """Units won, and half the 95% interval. Shoes are independent; the rounds of one are not."""
    count = sum(shoe.rounds for shoe in shoes)
    mean = sum(shoe.won for shoe in shoes) / count
    squares = sum((shoe.won - mean * shoe.rounds) ** 2 for shoe in shoes)
    return 100 * mean, 100 * 1.96 * math.sqrt(squares * len(shoes) / (len(shoes) - 1)) / count


@click.command(help=__doc__)
@click.option("--shoes", type=click.IntRange(2, 1_000_000), default=2000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(shoes: int, seed: int) -> None:
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(tally, seed), range(shoes), chunksize=50)
        tallies = list(track(results, "Playing", shoes, console=Console(stderr=True)))
    print("| Play | Bet | Rounds | Mean bet | Units won in 100 rounds | 95% interval |")
    print("|---|---|---|---|---|---|")
    for (standard, bet), way in zip(WAYS, zip(*tallies, strict=True), strict=True):
        count = sum(shoe.rounds for shoe in way)
        mean_bet = sum(shoe.bet for shoe in way) / count
        won, margin = per_100_rounds(way)
        interval = f"{won - margin:+.2f} to {won + margin:+.2f}"
        print(f"| {standard} | {bet} | {count:,} | {mean_bet:.2f} | {won:+.2f} | {interval} |")


if __name__ == "__main__":
    main()
