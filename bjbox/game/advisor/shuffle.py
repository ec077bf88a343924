"""Catching a shuffle that the box was not told of, and learning how deep the table deals."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from bjbox.game.real.shoe import RealShoe, ShoeStep
from bjbox.game.status import ShownShuffle
from bjbox.reasons import Why
from bjbox.settings import Settings

PAST_THE_CUT = "Past cut card"


def question(shoe: RealShoe, cut_card: int) -> ShownShuffle | None:
    """Why to ask about a shuffle, if there is a reason. Cards can still be entered meanwhile."""
    at, impossible = _end_of_last_round(shoe, cut_card), shoe.left.impossible
    if impossible:
        culprit = shoe.kept.index(impossible.step)
        if at is None or at >= culprit:
            ends = (each for each in reversed(range(1, culprit)) if _ends_round(shoe, each))
            at = next(ends, culprit - 1)
    if at is None:
        return None
    after, cards = shoe.kept[at].input.id, _cards_in(shoe.kept[at + 1 :])
    if impossible:
        reason, before = str(Why.NONE_LEFT(impossible.kind)), shoe.kept[culprit - 1].input.id
        return ShownShuffle(reason, after, cards, impossible.step.face, before)
    return ShownShuffle(PAST_THE_CUT, after, cards)


def past_the_cut(shoe: RealShoe, cut_card: int) -> bool:
    return _end_of_last_round(shoe, cut_card) is not None


def new_shoe(shoe: RealShoe, settings: Settings, after: int | None = None) -> RealShoe:
    """A shoe that starts with what was entered after this id, or with no id, an empty one."""
    if after is None:
        new, dealt = shoe.emptied(settings.rules), shoe.kept
    else:
        new = shoe.shuffled(after, settings.rules)
        dealt = shoe.kept[: shoe.kept.index(shoe.step(after)) + 1]
    # After an impossible card, nobody can be sure where the shuffle came.
    if shoe.left.impossible or new.rules.decks != shoe.rules.decks:
        return new
    cut, depth = _cards_before_the_cut(shoe, settings.table.cut_card), _cards_in(dealt)
    # If the table now shuffles earlier than it did, the box starts asking earlier again.
    if _said_not_shuffled(dealt) or cut <= depth < shoe.depth:
        return replace(new, depth=depth)
    return new


def _end_of_last_round(shoe: RealShoe, cut_card: int) -> int | None:
    """The step that ends the round after which this table would shuffle."""
    cut = max(_cards_before_the_cut(shoe, cut_card), shoe.depth)
    if len(shoe.cards) < cut or _said_not_shuffled(shoe.kept):
        return None
    steps = range(shoe.kept.index(shoe.cards[cut - 1]), len(shoe.kept))
    return next((at for at in steps if _ends_round(shoe, at)), None)


def _ends_round(shoe: RealShoe, at: int) -> bool:
    following = shoe.kept[at + 1 : at + 3]
    opens = [step.input.what for step in following]
    return shoe.kept[at].round.at_rest or (opens[:1] == ["new hand"] and "same upcard" not in opens)


def _cards_before_the_cut(shoe: RealShoe, percent: int) -> int:
    return math.ceil(52 * shoe.rules.decks * percent / 100)


def _said_not_shuffled(steps: Sequence[ShoeStep]) -> bool:
    return any(step.input.what == "not shuffled" for step in steps)


def _cards_in(steps: Sequence[ShoeStep]) -> int:
    return sum(step.place is not None for step in steps)
