"""The hands that go on flash cards."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import ACE, RANKS, Rank, name_of, rank_of, total_of
from bjbox.game.commands import Pack
from bjbox.game.state.drills import FlashCard
from bjbox.strategy.questions import OwnIndex

Ranks = tuple[Rank, ...]

PAIRS = tuple(f"{name_of(rank)},{name_of(rank)}" for rank in RANKS)
SOFT = tuple(f"A,{rank}" for rank in range(2, 10))
# Totals that are played alike against every card come up a quarter as often.
HARD = tuple(map(str, (5, 6, 7, 18, 19, *4 * list(range(8, 18)))))
PACKS: dict[Pack, tuple[tuple[str, ...], ...]] = {
    "all": (HARD, SOFT, PAIRS),
    "hard": (HARD,),
    "soft": (SOFT,),
    "pairs": (PAIRS,),
}
THREE_CARDS = 0.2
"""The share of totals that come as three cards, which cannot double or surrender."""
NEAR_CHARLIE = 0.4
"""With a Charlie rule, the share that come one or two cards short of it, where the play changes."""

# Don Schlesinger's "Illustrious 18" and "Fab 4". The indices are the box's own, for any count.
INDEX_PLAYS = {
    Action.INSURE: "insurance:A",
    Action.STAND: "16:T 15:T 16:9 13:2 13:3 12:2 12:3 12:4 12:5 12:6",
    Action.DOUBLE: "11:A 10:T 10:A 9:2 9:7",
    Action.SPLIT: "T,T:5 T,T:6",
    Action.SURRENDER: "14:T 15:9 15:T 15:A",
}


def from_chart(pack: Pack, rules: Rules, random: Random) -> FlashCard:
    row = random.choice(random.choice(PACKS[pack]))
    size = _near_charlie(rules, random) or (3 if random.random() < THREE_CARDS else 2)
    return FlashCard.of(_hand(row, size, random), random.choice(RANKS), random)


def from_cell(cell: str, rules: Rules, random: Random) -> FlashCard:
    """A hand from a cell of the chart, named as `cell_of` names it."""
    row, _, upcard = cell.partition(" v ")
    if row == "insurance":
        return FlashCard.of(_hand(random.choice(HARD), 2, random), ACE, random, insurance=True)
    size = _near_charlie(rules, random) or 2
    return FlashCard.of(_hand(row, size, random), rank_of(upcard), random)


def from_indices(rules: Rules, own: Sequence[OwnIndex], random: Random) -> FlashCard:
    plays = {(index.action, index.hand, index.dealer) for index in own}
    for action, cells in INDEX_PLAYS.items():
        plays |= {(action, cell[:-2], cell[-1]) for cell in cells.split()}
    allowed = sorted(play for play in plays if _allows(rules, *play))
    # Insurance is worth more than any other index, so it has two more chances.
    allowed += 2 * rules.insurance * [(Action.INSURE, "insurance", "A")]
    action, row, upcard = random.choice(allowed)
    if action is Action.INSURE:
        return from_cell("insurance", rules, random)
    # Two cards would be surrendered long before the count said to stand on them.
    late = action is Action.STAND and row in ("15", "16")
    size = 3 if late and _allows(rules, Action.SURRENDER, row, upcard) else 2
    return FlashCard.of(_hand(row, size, random), rank_of(upcard), random)


def _allows(rules: Rules, action: Action, row: str, upcard: str) -> bool:
    if action is Action.INSURE:
        return rules.insurance
    return action in Round.facing(rules, tuple(map(name_of, _hands(row, 2)[0])), upcard).legal


def _near_charlie(rules: Rules, random: Random) -> int | None:
    """A number of cards, now and then."""
    if rules.charlie and random.random() < NEAR_CHARLIE:
        return rules.charlie - random.choice((1, 1, 2))
    return None


def _hand(row: str, size: int, random: Random) -> Ranks:
    ranks = random.choice(_hands(row, size))
    return tuple(random.sample(ranks[:2], 2)) + ranks[2:]


def _hands(row: str, size: int) -> list[Ranks]:
    """The hands of this row of the chart, of so many cards if it has any."""
    if longer := re.fullmatch(r"(.+) \((\d) cards\)", row):
        row, size = longer[1], int(longer[2])
    return _rows(size).get(row) or _rows(2).get(row) or _rows(3)[row]


@cache
def _rows(size: int) -> dict[str, list[Ranks]]:
    rows: dict[str, list[Ranks]] = {}
    if size == 2:
        rows = {pair: [(rank, rank)] for pair, rank in zip(PAIRS, RANKS, strict=True)}
        rows["4"] = [(2, 2)]
    for ranks in combinations_with_replacement(RANKS, size):
        # One deck must be able to deal it against any upcard.
        if sum(ranks) > 20 or max(map(ranks.count, ranks)) > 3 or ranks == (ranks[0], ranks[0]):
            continue
        points, soft = total_of(tuple(map(name_of, ranks)))
        would_stand = size > 2 and total_of(tuple(map(name_of, ranks[:2]))).points > 17
        if points < 21 and not would_stand:
            rows.setdefault(f"A,{points - 11}" if soft else str(points), []).append(ranks)
    return rows
