"""Mending a slip anywhere in the shoe, with everything after it kept."""

from itertools import pairwise

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import Card, name_of, parse_card, rank_of
from bjbox.blackjack.hand import PLAYS
from bjbox.errors import Refused
from bjbox.game.advisor import shuffle
from bjbox.game.advisor.reading import Reading
from bjbox.game.commands import Correct, Give, Insert, Remove
from bjbox.game.state.keyed import Keyed
from bjbox.game.state.real_round import DEALER, TABLE, RealRound
from bjbox.game.state.real_shoe import RealShoe, Step
from bjbox.game.state.table_round import TableRound

MOST_READ_AGAIN = 40
"""Each key may need an answer from the solver, and only so many are remembered."""


def apply(reading: Reading, command: Correct | Remove | Insert | Give) -> RealShoe:
    shoe = _corrected(reading, command)
    correction = shoe.keys[-1]
    for _ in range(MOST_READ_AGAIN):
        if not (keyed := _read_again(reading, shoe)):
            break
        # The correction stays the last key, so that one undo takes back all of this.
        shoe = replace(shoe, keys=shoe.keys[:-1])
        if keyed.id == correction.id:
            correction = replace(keyed, before=correction.before)
        else:
            shoe = shoe.plus(replace(keyed, implied=True))
        shoe = shoe.plus(correction)
    return shoe


def _read_again(slipped: Reading, shoe: RealShoe) -> Keyed | None:
    """The first key of the last two rounds that means something else since the correction."""
    came_in = {step.keyed.id: earlier.round.stage for earlier, step in pairwise(slipped.shoe.steps)}
    for at, (earlier, step) in enumerate(pairwise(shoe.steps), start=1):
        round, keyed = earlier.round, _as_correction(step)
        if round.number < shoe.round.number - 1 or round.parked or step.keyed.implied:
            continue
        mine = round.turn in slipped.ctx.settings.advisor.mine or not round.seating.seats
        if keyed.card and mine and _needs_advice(round, keyed):
            then = RealShoe(shoe.rules, tuple(map(_as_correction, shoe.steps[:at])))
            keyed = Reading(slipped.ctx, then).with_advice(keyed)
        elif isinstance(round, TableRound) and came_in.get(keyed.id) != round.stage:
            keyed = _same_key(round, keyed)
        if keyed != _as_correction(step):
            return keyed
    return None


def _needs_advice(round: RealRound, card: Keyed) -> bool:
    """It now comes at another choice. A card stored by version 1 has only the play."""
    moved = card.advised != round.choice and bool(card.advised or not card.play)
    return round.choosing and moved and not card.to


def _same_key(round: TableRound, keyed: Keyed) -> Keyed:
    """One key sits out or stands, another deals face down or doubles, and a third ends the round
    or the play. A slip may have had it taken for the wrong one of the two."""
    match keyed.what, keyed.play:
        case "empty seat", _ if Action.STAND in round.plays:
            return Keyed("play", keyed.id, play=Action.STAND)
        case "face down", _ if Action.DOUBLE in round.plays and not round.can_deal_face_down:
            return Keyed("play", keyed.id, play=Action.DOUBLE)
        case "end of round", _ if round.stage == "play":
            return Keyed("dealer's turn", keyed.id)
        case "play", Action.STAND if round.can_sit_out:
            return Keyed("empty seat", keyed.id)
        case "play", Action.DOUBLE if round.can_deal_face_down:
            return Keyed("face down", keyed.id)
    return keyed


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
    # The one answer does for the cut card too.
    if shuffle.past_the_cut(shoe.plus(removal), reading.ctx.settings.table.cut_card):
        shoe = shoe.plus(Keyed("not shuffled", implied=True))
    return shoe.plus(removal)


def _given(shoe: RealShoe, step: Step, to: str) -> RealShoe:
    keyed, round = replace(_as_correction(step), to=to), shoe.round
    if not round.seating.seats and step.place == TABLE != to and step.round.number < round.number:
        # My card was keyed before my hand was opened, so it moves to just after that.
        mine = [each for each in shoe.cards if each.round.number == round.number]
        if mine:
            keyed = replace(keyed, before=mine[0].keyed.id)
        else:
            shoe, keyed = shoe.plus(Keyed("removed", keyed.id, implied=True)), replace(keyed, id=0)
    elif other := _dealt_in_its_place(shoe, step, to):
        shoe = shoe.plus(replace(_as_correction(other), to=step.place, implied=True))
    if not _arrived(shoe := shoe.plus(keyed), to):
        raise Refused("Can't go there")
    return shoe


def _dealt_in_its_place(shoe: RealShoe, step: Step, to: str) -> Step | None:
    """In the deal, a hand that has had its card already gives that one up in exchange."""
    earlier = shoe.kept[: shoe.kept.index(step)]
    if to == TABLE or not earlier or earlier[-1].round.stage != "deal":
        return None
    dealt = [each for each in earlier if each.round.number == step.round.number]
    theirs, own = ([each for each in dealt if each.place == place] for place in (to, step.place))
    full = len(theirs) == (1 if to == DEALER else 2)
    ahead = step.round.seating.seats and step.place != TABLE and len(theirs) > len(own)
    return theirs[-1] if full or ahead else None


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
