"""Catching a shuffle that the box was not told of."""

from bjbox.game.state.real_shoe import RealShoe
from bjbox.game.status import ShownShuffle

PAST_THE_CUT = "Past cut card"


def question(shoe: RealShoe, cut_card: int) -> ShownShuffle | None:
    """It is asked for as long as its cause holds, while cards go on being counted."""
    at, impossible = _end_of_last_round(shoe, cut_card), shoe.left.impossible
    if impossible:
        culprit = shoe.kept.index(impossible[0])
        if at is None or at >= culprit:
            at = next(
                each for each in reversed(range(culprit)) if _ends_round(shoe, each) or not each
            )
    if at is None:
        return None
    reason = impossible[1] if impossible else PAST_THE_CUT
    since = sum(step.place is not None for step in shoe.kept[at + 1 :])
    return ShownShuffle(reason, shoe.kept[at].keyed.id, since)


def _end_of_last_round(shoe: RealShoe, cut_card: int) -> int | None:
    """The step that ends the round in which the cut card came, unless the table deals deeper."""
    cut = -(-52 * shoe.rules.decks * cut_card // 100)
    if len(shoe.cards) < cut or any(step.keyed.what == "not shuffled" for step in shoe.kept):
        return None
    steps = range(shoe.kept.index(shoe.cards[cut - 1]), len(shoe.kept))
    return next((at for at in steps if _ends_round(shoe, at)), None)


def _ends_round(shoe: RealShoe, at: int) -> bool:
    following = shoe.kept[at + 1 : at + 3]
    opens = [step.keyed.what for step in following]
    return shoe.kept[at].round.at_rest or (opens[:1] == ["new hand"] and "same upcard" not in opens)
