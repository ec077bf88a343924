"""The hands that go on flash cards."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import ACE, RANKS, Rank, name_of, rank_of, total_of
from bjbox.game.commands import Pack
from bjbox.game.state.drills import FlashCard
from bjbox.reasons import Why
from bjbox.strategy.questions import Index, OwnIndex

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
LATE_SURRENDER = {"14 15 16 17 7,7 8,8": "8 9 T A"}
EARLY_SURRENDER = {"12 13": "T A", "5 6 7 3,3 6,6": "A"}
"""The hands that some rules surrender and their neighbours, and the upcards that they face."""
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


def chart_cell(typed: str) -> str:
    """As `cell_of` names it, from "16 v T" or "a,7 vs 10"."""
    text = "".join(typed[:20].upper().split())
    row, _, upcard = text.replace("VS", "V").partition("V")
    row, upcard = row.replace("10,10", "T,T"), "T" if upcard == "10" else upcard
    if upcard not in map(name_of, RANKS) or not (row in _rows(2) or row in _rows(3)):
        raise Why.NOT_A_CELL(typed[:20])
    return f"{row} v {upcard}"


def surrender_cells(rules: Rules) -> list[str]:
    early = any(map(rules.surrenders_early, RANKS))
    return [
        f"{row} v {upcard}"
        for rows, upcards in (LATE_SURRENDER | (EARLY_SURRENDER if early else {})).items()
        for row, upcard in product(rows.split(), upcards.split())
    ]


def from_indices(
    rules: Rules, known: Sequence[Index | OwnIndex], random: Random, *, famous: bool
) -> FlashCard:
    """A hand for one of the known indices, or with `famous`, for one of INDEX_PLAYS too."""
    plays = {(index.action, index.hand, index.dealer) for index in known}
    for action, cells in INDEX_PLAYS.items() if famous else ():
        plays |= {(action, cell[:-2], cell[-1]) for cell in cells.split()}
    allowed = sorted(play for play in plays if _allows(rules, *play))
    # Insurance is worth more than any other index, so it has two more chances.
    insure = [(Action.INSURE, "insurance", "A")] * 2
    allowed += insure * (insure[0] in allowed)
    if not allowed:  # The settings have changed under the drill, and left no index to ask.
        return from_chart("all", rules, random)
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
