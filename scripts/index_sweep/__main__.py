"""Finds every hand, upcard and count at which the index play loses over 2% of the bet.

The loss is an average over seeded random shoes at that floored Hi-Lo count, against the best single
play. Each case that is over is put down to one of three causes:

\b
shared   over all the hands of its total, the index is within the limit
later    it is within the limit when later choices go by the indices too
INDEX    neither: a better index might fix it
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import click
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import name_of
from scripts.index_sweep.cases import LIMIT, Case, Loss, levels, loss_of_hand, loss_of_row
from scripts.index_sweep.later import values_by_indices
from scripts.index_sweep.screen import CELLS, suspects


def sweep(shoes: int, seed: int, game: Rules) -> tuple[Counter[str], list[str]]:
    """With and without the peek, double after split and surrender: a tally, and what is over."""
    tally, lines = Counter[str](), []
    for peeks, doubles, surrender in product((True, False), repeat=3):
        rules = replace(game, dealer_peeks=peeks, double_after_split=doubles, surrender=surrender)
        tally["cases"] += len(CELLS) * len(levels(rules))
        for case in suspects(rules, shoes, seed):
            tally["measured"] += 1
            if (loss := loss_of_hand(case, seed)).mean > LIMIT:
                cause, without_it = _cause(case, seed)
                tally[cause] += 1
                lines.append(f"{_named(case)} loses {loss} to {loss.better}; {cause}: {without_it}")
    return tally, lines


def _cause(case: Case, seed: int) -> tuple[str, Loss]:
    if (loss := loss_of_row(case, seed)).mean <= LIMIT:
        return "shared", loss
    loss = loss_of_row(case, seed, values_by_indices)
    return "later" if loss.mean <= LIMIT else "INDEX", loss


def _named(case: Case) -> str:
    rules = case.rules
    flags = (rules.hit_soft_17, rules.double_after_split, rules.surrender, rules.dealer_peeks)
    names = [name for name, on in zip(("H17", "DAS", "LS", "peek"), flags, strict=True) if on]
    hand = f"{','.join(map(name_of, case.hand))} v {name_of(case.upcard)}"
    return f"{rules.decks}D {' '.join(names):<15} {hand} at {case.level:+}: {case.play}"


@click.command(help=__doc__)
@click.option("--decks", type=click.IntRange(1, 8), multiple=True, default=(1, 2, 6))
@click.option("--shoes", type=click.IntRange(44, 5000), default=176, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
def main(decks: tuple[int, ...], shoes: int, seed: int) -> None:
    games = [
        replace(Rules(), decks=many, hit_soft_17=hits) for many in decks for hits in (False, True)
    ]
    tallies = {many: Counter[str]() for many in decks}
    with ProcessPoolExecutor() as pool:
        swept = pool.map(partial(sweep, shoes, seed), games)
        for game, (tally, lines) in zip(games, swept, strict=True):
            tallies[game.decks] += tally
            click.echo("\n".join([*lines, f"{game.decks}D so far: {dict(tallies[game.decks])}"]))


if __name__ == "__main__":
    main()
