"""The hands that go on flash cards."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from bjbox.blackjack import Action, Rules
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

# Don Schlesinger's "Illustrious 18" and "Fab 4". The indices are the box's own, for any count.
INDEX_PLAYS = {
    Action.INSURE: "insurance:A",
    Action.STAND: "16:T 15:T 16:9 13:2 13:3 12:2 12:3 12:4 12:5 12:6",
    Action.DOUBLE: "11:A 10:T 10:A 9:2 9:7",
    Action.SPLIT: "T,T:5 T,T:6",
    Action.SURRENDER: "14:T 15:9 15:T 15:A",
}


def from_chart(pack: Pack, random: Random) -> FlashCard:
    row = random.choice(random.choice(PACKS[pack]))
    ranks = _hand(row, 3 if random.random() < THREE_CARDS else 2, random)
    return FlashCard.of(ranks, random.choice(RANKS), random)


def from_cell(cell: str, random: Random) -> FlashCard:
    """A hand from a cell of the chart, named as `cell_of` names it."""
    row, _, upcard = cell.partition(" v ")
    if row == "insurance":
        return FlashCard.of(_hand(random.choice(HARD), 2, random), ACE, random, insurance=True)
    return FlashCard.of(_hand(row, 2, random), rank_of(upcard), random)


def from_indices(rules: Rules, own: Sequence[OwnIndex], random: Random) -> FlashCard:
    plays = {(index.action, index.hand, index.dealer) for index in own}
    for action, cells in INDEX_PLAYS.items():
        plays |= {(action, cell[:-2], cell[-1]) for cell in cells.split()}
    allowed = sorted(play for play in plays if rules.surrender or play[0] is not Action.SURRENDER)
    # Insurance is worth more than any other index, so it has two more chances.
    action, row, upcard = random.choice([*allowed, *2 * [(Action.INSURE, "insurance", "A")]])
    if action is Action.INSURE:
        return from_cell("insurance", random)
    # Two cards would be surrendered long before the count said to stand on them.
    size = 3 if action is Action.STAND and rules.surrender and row in ("15", "16") else 2
    return FlashCard.of(_hand(row, size, random), rank_of(upcard), random)


def _hand(row: str, size: int, random: Random) -> Ranks:
    """A hand from this row of the chart, of so many cards if it has one."""
    hands = _rows()[row]
    ranks = random.choice([hand for hand in hands if len(hand) == size] or hands)
    return tuple(random.sample(ranks[:2], 2)) + ranks[2:]


@cache
def _rows() -> dict[str, list[Ranks]]:
    rows: dict[str, list[Ranks]] = {"4": [(2, 2)]}
    rows |= {pair: [(rank, rank)] for pair, rank in zip(PAIRS, RANKS, strict=True)}
    for size in (2, 3):
        for ranks in combinations_with_replacement(RANKS, size):
            points, soft = total_of(tuple(map(name_of, ranks)))
            would_stand = size == 3 and total_of(tuple(map(name_of, ranks[:2]))).points > 17
            if points < 21 and not would_stand and ranks != (ranks[0], ranks[0]):
                rows.setdefault(f"A,{points - 11}" if soft else str(points), []).append(ranks)
    return rows
