"""Finds every hand, upcard and count at which the index play loses over 2% of the bet.

The loss is an average over seeded random shoes at that floored Hi-Lo count, against the best single
play. Solving each case by itself would take a day, so whole shoes are solved first, all hands at
once, and only the cases that might be over the limit are then measured on shoes of their own.
"""

import math
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from itertools import cycle, islice, product
from typing import NamedTuple

import click
import numpy as np
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Counts, Rank, full_shoe, name_of, without
from bjbox.strategy.counts import HI_LO, mean_shoe
from bjbox.strategy.crossovers import index_row
from bjbox.strategy.indices import index_play
from bjbox.strategy.questions import Method, Spot
from bjbox.strategy.solver.draws import DRAWS, SIZE, Floats
from bjbox.strategy.solver.exact import spot_values
from bjbox.strategy.solver.split import hands_allowed, split
from bjbox.strategy.solver.tree import Tree
from bjbox.strategy.values import spot_of

LIMIT = 0.02
REACH = 8
BATCH, MOST_BATCHES = 20, 20
METHOD = Method("indices", HI_LO)

_OPENINGS = np.flatnonzero(SIZE == 2)
_HANDS = [tuple(np.repeat(RANKS, draw).tolist()) for draw in DRAWS[_OPENINGS]]


class Case(NamedTuple):
    rules: Rules
    hand: tuple[Rank, ...]
    upcard: Rank
    level: int

    @property
    def spot(self) -> Spot:
        return spot_of(self.rules, [name_of(rank) for rank in self.hand], name_of(self.upcard))

    @property
    def play(self) -> Action:
        return index_play(self.rules, self.spot, mean_shoe(HI_LO, 52, self.level + 0.5), METHOD)[0]

    @property
    def shoe(self) -> Counts:
        return without(full_shoe(self.rules.decks), map(name_of, (*self.hand, self.upcard)))


class Loss(NamedTuple):
    mean: float
    error: float
    better: Action


def levels(rules: Rules, reach: int = REACH) -> list[int]:
    """With less than a deck left, a running count of -1 is already a true count below -1."""
    return [level for level in range(-reach, reach + 1) if level != -1 or rules.decks > 1]


def random_shoes(shoe: Counts, fewest: float, level: int, seed: list[int]) -> Iterator[Counts]:
    """What is left of a shoe that was dealt to a random depth, and came to this floored count."""
    dice, cards = np.random.default_rng(seed), np.repeat(np.arange(10), np.array(shoe, int))
    sizes, tags = np.arange(1, len(cards) + 1), np.array(HI_LO.tags, int)
    while True:
        order = dice.permutation(cards)
        at_level = (-52 * tags[order].cumsum() // sizes == level) & (sizes >= fewest)
        # Taking a shuffle as often as it is at the count keeps long stays as common as they are.
        if dice.random() * len(cards) < at_level.sum():
            left = order[: dice.choice(sizes[at_level])]
            yield tuple(np.bincount(left, minlength=10).tolist())


def measured(case: Case, seed: int, most_batches: int = MOST_BATCHES) -> Loss:
    """On as many shoes as it takes to tell whether the loss is over the limit."""
    for batches in range(1, most_batches + 1):
        values = _values(case, seed, batches)
        gains = {play: values[play] - values[case.play] for play in values if play != case.play}
        better = max(gains, key=lambda play: gains[play].mean())
        gain = gains[better]
        loss = Loss(gain.mean(), gain.std(ddof=1) / math.sqrt(len(gain)), better)
        if abs(loss.mean - LIMIT) > 2.5 * loss.error:
            break
    return loss


def loss_of_the_row(case: Case, seed: int) -> float:
    """The loss over all the hands that share this one's index, which is what an index can mend."""
    hands = index_row(case.rules, case.spot).hands
    shoe = without(full_shoe(case.rules.decks), [name_of(case.upcard)])
    rich = mean_shoe(HI_LO, 1, case.level + 0.5, among=shoe)
    odds = [rich[low - 1] * rich[high - 1] for low, high in hands]
    each = [_values(case._replace(hand=hand), seed, MOST_BATCHES // 2) for hand in hands]
    won = {play: np.average([v[play].mean() for v in each], weights=odds) for play in each[0]}
    return float(max(won.values()) - won[case.play])


def _values(case: Case, seed: int, batches: int) -> dict[Action, Floats]:
    # Rules that cannot change these values are set alike, so that their cases share the work.
    splits = Action.SPLIT in case.spot.legal
    doubles = case.rules.double_after_split or not splits
    shared = case._replace(rules=replace(case.rules, surrender=True, double_after_split=doubles))
    solved = [values for batch in range(batches) for values in _batch(shared, seed, batch)]
    return {play: np.array([values[play] for values in solved]) for play in case.spot.legal}


@lru_cache(maxsize=20_000)
def _batch(case: Case, seed: int, batch: int) -> list[dict[Action, float]]:
    own_seed = [seed, batch, case.level + 99, case.upcard, *case.hand]
    shoes, spot = random_shoes(case.shoe, 13 * case.rules.decks, case.level, own_seed), case.spot
    return [spot_values(case.rules, spot, next(shoes)) for _ in range(BATCH)]


def suspects(rules: Rules, shoes: int, seed: int) -> Iterator[Case]:
    """The cases whose loss, fitted over whole shoes, is within two errors of the limit or over."""
    left, plays, stakes = _whole_shoes(replace(rules, surrender=True), shoes, seed)
    powers = np.vander(np.array(levels(rules)) + 0.5, 3)
    for (at, hand), upcard in product(enumerate(_HANDS), RANKS):
        if Case(rules, hand, upcard, 0).spot.legal == (Action.STAND,):
            continue
        cases = [Case(rules, hand, upcard, level) for level in levels(rules)]
        made = np.array([case.play for case in cases])
        table = [name_of(rank) for rank in (*hand, upcard)]
        true_counts = np.array([HI_LO.true(without(shoe, table)) for shoe in left])
        stake = stakes[:, at, upcard - 1]
        dealt = (stake > 1e-12) & (np.abs(true_counts) < 13)
        worst = np.zeros(len(cases))
        for play, other in product(map(Action, set(made)), cases[0].spot.legal):
            gain = (plays[other] - plays[play])[dealt, at, upcard - 1] / stake[dealt]
            fit, spread = np.polyfit(true_counts[dealt], gain, 2, w=stake[dealt] ** 0.5, cov=True)
            error = np.sqrt(((powers @ spread) * powers).sum(axis=1))
            worst = np.maximum(worst, (powers @ fit + 2 * error) * (made == play))
        yield from (case for case, loss in zip(cases, worst, strict=True) if loss > LIMIT)


@lru_cache(maxsize=1)
def _whole_shoes(
    rules: Rules, shoes: int, seed: int
) -> tuple[list[Counts], dict[Action, Floats], Floats]:
    """Shoes of every count, and by [shoe, hand, upcard] what each play wins and what is staked."""
    full, fewest = full_shoe(rules.decks), max(13 * rules.decks, 26)
    wanted = enumerate(islice(cycle(levels(rules, REACH + 3)), shoes))
    left = [next(random_shoes(full, fewest, level, [seed, n])) for n, level in wanted]
    solved, stakes = [], []
    for shoe in left:
        tree = Tree(rules, shoe, tuple(RANKS), held=())
        plays = tree.plays(_OPENINGS) | {Action.SURRENDER: tree.surrender(_OPENINGS)}
        plays[Action.SPLIT] = np.zeros_like(plays[Action.STAND])
        for pair in RANKS:
            won = split(tree, pair, hands_allowed(rules, pair))
            plays[Action.SPLIT][_HANDS.index((pair, pair))] = won
        solved.append(plays)
        stakes.append(tree.stake(_OPENINGS))
    by_play = {play: np.array([plays[play] for plays in solved]) for play in solved[0]}
    return left, by_play, np.array(stakes)


def sweep(shoes: int, seed: int, game: Rules) -> tuple[int, list[tuple[Case, Loss, float]]]:
    """With and without double after split and surrender: the suspects, and those over the limit."""
    cases = [
        case
        for doubles, surrender in product((True, False), repeat=2)
        for case in suspects(
            replace(game, double_after_split=doubles, surrender=surrender), shoes, seed
        )
    ]
    over = [(case, loss) for case in cases if (loss := measured(case, seed)).mean > LIMIT]
    return len(cases), [(case, loss, loss_of_the_row(case, seed)) for case, loss in over]


def _line(case: Case, loss: Loss, of_row: float) -> str:
    rules = case.rules
    flags = (rules.hit_soft_17, rules.double_after_split, rules.surrender, rules.dealer_peeks)
    names = [name for name, on in zip(("H17", "DAS", "LS", "peek"), flags, strict=True) if on]
    hand = f"{','.join(map(name_of, reversed(case.hand)))} v {name_of(case.upcard)}"
    return (
        f"{rules.decks}D {' '.join(names):<15} {hand} at {case.level:+}: {case.play} loses "
        f"{loss.mean:.1%} ± {loss.error:.1%} to {loss.better}; its whole row loses {of_row:.1%}"
    )


@click.command(help=__doc__)
@click.option("--decks", type=click.IntRange(1, 8), multiple=True, default=(1, 2, 6))
@click.option("--shoes", type=click.IntRange(44, 5000), default=176, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes; one for each core by default.")
def main(decks: tuple[int, ...], shoes: int, seed: int, jobs: int | None) -> None:
    games = [
        replace(Rules(), decks=many, hit_soft_17=hits, dealer_peeks=peeks)
        for many, hits, peeks in product(decks, (False, True), (True, False))
    ]
    looked_at, of_rows = 0, []
    with ProcessPoolExecutor(jobs) as pool:
        for measured_cases, over in pool.map(partial(sweep, shoes, seed), games):
            looked_at += measured_cases
            of_rows += [of_row for _, _, of_row in over]
            for found in over:
                click.echo(_line(*found))
    cases = 4 * (len(_HANDS) - 1) * len(RANKS) * sum(len(levels(game)) for game in games)
    click.echo(f"Of {cases:,} cases, {looked_at:,} were measured and {len(of_rows)} are over.")
    click.echo(f"In {sum(loss > LIMIT for loss in of_rows)}, the whole row is over too.")


if __name__ == "__main__":
    main()
