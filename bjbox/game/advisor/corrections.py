"""Mending a slip anywhere in the shoe, with everything after it kept."""

from itertools import pairwise

from msgspec.structs import replace

from bjbox.blackjack.cards import Card, name_of, parse_card, rank_of
from bjbox.blackjack.hand import PLAYS
from bjbox.errors import Refused
from bjbox.game.advisor.reading import Reading
from bjbox.game.commands import Correct, Give, Insert, Remove
from bjbox.game.state.keyed import Keyed
from bjbox.game.state.real_round import TABLE
from bjbox.game.state.real_shoe import RealShoe, Step

MOST_ADVISED_AGAIN = 40
"""Each needs an answer from the solver, and only so many are remembered."""


def apply(reading: Reading, command: Correct | Remove | Insert | Give) -> RealShoe:
    shoe = _corrected(reading, command)
    correction = shoe.keys[-1]
    for _ in range(MOST_ADVISED_AGAIN):
        if not (keyed := _advised_again(Reading(reading.ctx, shoe))):
            break
        # The correction stays the last key, so that one undo takes back all of this.
        shoe = replace(shoe, keys=shoe.keys[:-1])
        if keyed.id == correction.id:
            correction = replace(keyed, before=correction.before)
        else:
            shoe = shoe.plus(replace(keyed, implied=True))
        shoe = shoe.plus(correction)
    return shoe


def _advised_again(reading: Reading) -> Keyed | None:
    """The first card of the last two rounds that now comes at a choice of mine which it did not
    come at before, with the advice for that choice."""
    shoe = reading.shoe
    for at, (earlier, step) in enumerate(pairwise(shoe.steps), start=1):
        round, keyed = earlier.round, step.keyed
        if round.number < shoe.round.number - 1 or not keyed.card or keyed.to or round.parked:
            continue
        mine = round.choosing and (round.turn in reading.mine or not round.seating.seats)
        if mine and keyed.advised != round.choice and (keyed.advised or not keyed.play):
            then = RealShoe(shoe.rules, tuple(map(_as_correction, shoe.steps[:at])))
            advised = Reading(reading.ctx, then).with_advice(_as_correction(step))
            if advised.advised == round.choice:
                return advised
    return None


def _corrected(reading: Reading, command: Correct | Remove | Insert | Give) -> RealShoe:
    step = reading.shoe.step(command.before if isinstance(command, Insert) else command.id)
    if step.keyed.what == "seating":
        raise Refused("Not a card")
    shoe, keyed = _sparing_later_rounds(reading.shoe, step), _as_correction(step)
    match command:
        case Remove():
            return shoe.plus(Keyed("removed", keyed.id))
        case Insert(before, "", action) if action in PLAYS:
            return shoe.plus(Keyed("play", play=action, before=before))
        case Insert(before, card, None) if card:
            return shoe.plus(Keyed("card", card=_rank(card), tag=reading.keys_tags, before=before))
        case Insert():
            raise Refused("A card or a play")
        case Correct(_, card) if keyed.card:
            return shoe.plus(replace(keyed, card=_rank(card)))
        case Give(_, to) if keyed.card:
            return _given(shoe, step, to)
    raise Refused("Not a card")


def could_be_mine(shoe: RealShoe) -> bool:
    """Whether the last three keys were cards for the table, with no hand of mine open."""
    places = [step.place for step in shoe.kept[-3:]]
    return shoe.round.stage == "between" and places == [TABLE] * 3


def were_mine(shoe: RealShoe) -> RealShoe:
    if not could_be_mine(shoe):
        raise Refused("No hand yet")
    for step in (three := shoe.kept[-3:]):
        shoe = shoe.plus(replace(_as_correction(step), to=None, implied=True))
    return shoe.plus(Keyed("new hand", before=three[0].keyed.id))


def not_shuffled(reading: Reading) -> RealShoe:
    shoe = reading.shoe
    if not shoe.left.impossible:
        return shoe.plus(Keyed("not shuffled"))
    removal = Keyed("removed", shoe.left.impossible[0].keyed.id)
    if Reading(
        reading.ctx, shoe.plus(removal)
    ).shuffle:  # The one answer does for the cut card too.
        shoe = shoe.plus(Keyed("not shuffled", implied=True))
    return shoe.plus(removal)


def _given(shoe: RealShoe, step: Step, to: str) -> RealShoe:
    keyed, round = replace(_as_correction(step), to=to), shoe.round
    if not round.seating.seats and to != TABLE and step.round.number < round.number:
        # My card was keyed before my hand was opened, so it moves to just after that.
        opening = (each for each in shoe.kept if each.round.number == round.number)
        first = next((each.keyed.id for each in opening if each.place), None)
        if step.place == TABLE and first:
            keyed = replace(keyed, before=first)
        elif step.place == TABLE:
            shoe = shoe.plus(Keyed("removed", keyed.id, implied=True))
            keyed = replace(keyed, id=0)
    given = shoe.plus(keyed)
    if _arrived(given, to):
        return given
    # In the deal, a hand that is full already takes the card in exchange for its last.
    at = shoe.kept.index(step) if step in shoe.kept else 0
    if at and shoe.kept[at - 1].round.stage == "deal":
        dealt = (each for each in shoe.kept[:at] if each.round.number == step.round.number)
        for other in [each for each in dealt if each.place == to][-1:]:
            swapped = replace(_as_correction(other), to=step.place, implied=True)
            if _arrived(given := shoe.plus(swapped).plus(keyed), to):
                return given
    raise Refused("Can't go there")


def _arrived(shoe: RealShoe, to: str) -> bool:
    """Whether the card that was last given went there. A hand that is not split is hand a."""
    id = shoe.keys[-1].id
    return any(f"{step.place}a".startswith(to) for step in shoe.kept if step.keyed.id == id)


def _sparing_later_rounds(shoe: RealShoe, step: Step) -> RealShoe:
    """A slip that had put the box out of step would have been noticed within a round."""
    number = step.round.number + 2
    first = next((each for each in shoe.kept if each.round.number == number), None)
    if first is None or not first.round.seating.seats:
        return shoe
    return shoe.plus(Keyed("end of round", before=first.keyed.id, implied=True))


def _as_correction(step: Step) -> Keyed:
    return replace(step.keyed, before=None, implied=False)


def _rank(text: str) -> Card:
    return name_of(rank_of(parse_card(text)))
