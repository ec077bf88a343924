"""The solver for programs: cards as people type them, and a refusal for what cannot be."""

from collections.abc import Iterable, Sequence
from numbers import Real

from bjbox.blackjack import Action, Round, Rules
from bjbox.blackjack.cards import (
    DECK,
    RANKS,
    CardName,
    Counts,
    full_shoe,
    name_of,
    parse_card,
    parse_cards,
    rank_of,
    total_of,
    without,
)
from bjbox.blackjack.shoe import stacked
from bjbox.errors import Refused
from bjbox.strategy.questions import Spot
from bjbox.strategy.solver import exact

_USUAL = Rules()


def action_values(
    hand: str | Iterable[str | int],
    upcard: str | int,
    *,
    rules: Rules = _USUAL,
    shoe: Iterable[float] | None = None,
) -> dict[str, float]:
    """What each legal action wins for each unit bet.

    With a dealer who peeks, the values are for after a peek that found no blackjack. But while
    this hand may surrender early they are all for before the peek, the dealer's blackjack included.

    `shoe` counts A, 2 to 9 and T before this hand and upcard were dealt; it is full by default.
    """
    cards = parse_cards(hand if isinstance(hand, str) else " ".join(map(str, hand)))
    dealer = parse_card(str(upcard))
    spot = spot_of(rules, cards, dealer)
    unseen = remaining(rules, [*cards, dealer], shoe)
    return {play.value: value for play, value in exact.spot_values(rules, spot, unseen).items()}


def round_value(*, rules: Rules = _USUAL, shoe: Iterable[float] | None = None) -> float:
    """What the next round wins for each unit bet, with best play and no insurance."""
    return exact.round_value(rules, _checked(rules, shoe))


def spot_of(rules: Rules, cards: Sequence[CardName], upcard: CardName) -> Spot:
    """The choice that an unsplit hand faces, with money for anything."""
    if len(cards) < 2:
        raise Refused(f"a hand has at least two cards, not {len(cards)}; give them all, like T 6")
    if (points := total_of(tuple(cards)).points) > 21:
        raise Refused(f"that hand is bust at {points}, so there is no play; give one of 21 or less")
    legal = Round.facing(rules, tuple(cards), upcard).legal or (Action.STAND,)
    return Spot(tuple(map(rank_of, cards)), rank_of(upcard), legal)


def remaining(
    rules: Rules, cards: Sequence[CardName], shoe: Iterable[float] | None = None
) -> Counts:
    """The shoe without these cards, which it must hold."""
    before = _checked(rules, shoe)
    left = without(before, cards)
    for rank, had, has in zip(RANKS, before, left, strict=True):
        if has < 0:
            raise Refused(
                f"that takes {had - has:g} of {name_of(rank)}, but the shoe holds {had:g}; "
                "check the cards and the number of decks"
            )
    # Finding each card itself also refuses one deck's fifth king, or its second ace of spades.
    stacked(DECK * rules.decks, cards)
    return left


def _checked(rules: Rules, shoe: Iterable[float] | None) -> Counts:
    full = full_shoe(rules.decks)
    counts = full if shoe is None else tuple(shoe)
    if len(counts) != len(RANKS):
        raise Refused(f"a shoe is ten counts, for A, 2 to 9 and T, not {len(counts)}")
    for rank, cards, most in zip(RANKS, counts, full, strict=True):
        if not isinstance(cards, Real) or not 0 <= cards <= most:
            raise Refused(
                f"the shoe cannot hold {cards!r} of {name_of(rank)}; "
                f"with decks = {rules.decks}, use 0 to {most}"
            )
    return tuple(map(float, counts))
