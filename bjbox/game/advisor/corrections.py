"""Fixing a slip anywhere in the shoe, and keeping everything that came after it."""

from itertools import pairwise

from msgspec.structs import replace

from bjbox.blackjack.cards import CardName, name_of, parse_card, rank_of
from bjbox.blackjack.hand import PLAYS
from bjbox.game.advisor import shuffle
from bjbox.game.advisor.real_table import RealTable
from bjbox.game.commands import Correct, Give, Insert, NotShuffled, Remove, WereMine
from bjbox.game.real.inputs import Input
from bjbox.game.real.round import RealRound
from bjbox.game.real.shoe import RealShoe, ShoeStep
from bjbox.game.status import DEALER, TABLE
from bjbox.reasons import Why

MOST_REINTERPRETED = 40
"""Each input may need an answer from the solver, and only so many are remembered."""


def apply(table: RealTable, command: Correct | Remove | Insert | Give) -> RealShoe:
    shoe = _corrected(table, command)
    correction = shoe.inputs[-1]
    for _ in range(MOST_REINTERPRETED):
        if not (input := _next_reinterpreted(table, shoe)):
            break
        # The correction stays the last input, so that one undo takes back all of this.
        shoe = replace(shoe, inputs=shoe.inputs[:-1])
        if input.id == correction.id:
            correction = replace(input, before=correction.before)
        else:
            shoe = shoe.plus(replace(input, implied=True))
        shoe = shoe.plus(correction)
    return shoe


def _next_reinterpreted(slipped: RealTable, shoe: RealShoe) -> Input | None:
    """The first input of the last two rounds whose meaning the correction has changed."""
    came_in = {step.input.id: earlier.round.stage for earlier, step in pairwise(slipped.shoe.steps)}
    for at, (earlier, step) in enumerate(pairwise(shoe.steps), start=1):
        round, input = earlier.round, _as_correction(step)
        if round.number < shoe.round.number - 1 or round.parked or step.input.implied:
            continue
        mine = round.turn in round.mine(slipped.ctx.settings.advisor.mine)
        if input.card and mine and _needs_advice(round, input):
            then = RealShoe(shoe.rules, tuple(map(_as_correction, shoe.steps[:at])))
            input = RealTable(slipped.ctx, then).with_advice(input)
        elif came_in.get(input.id) != round.stage:
            input = round.reinterpreted(input)
        if input != _as_correction(step):
            return input
    return None


def _needs_advice(round: RealRound, card: Input) -> bool:
    """Whether the card was entered at some other choice than the one that it has now moved to.

    A card that was saved by release 0.1.0 has the play, but does not name the choice.
    """
    moved = card.advised != round.choice and bool(card.advised or not card.play)
    return round.choosing and moved and not card.to


def _corrected(table: RealTable, command: Correct | Remove | Insert | Give) -> RealShoe:
    step = table.shoe.step(command.before if isinstance(command, Insert) else command.id)
    if step.input.what == "seating":
        raise Why.NOT_A_CARD()
    shoe, input = _protecting_later_rounds(table.shoe, step), _as_correction(step)
    match command:
        case Remove():
            return shoe.plus(Input("removed", input.id))
        case Insert(before, "", action) if action in PLAYS:
            return shoe.plus(Input("play", play=action, before=before))
        case Insert(before, card, None) if card:
            return shoe.plus(Input("card", card=_rank(card), tag=table.enters_tags, before=before))
        case Insert():
            raise Why.CARD_OR_PLAY()
        case Correct(_, card) if input.card:
            return shoe.plus(replace(input, card=_rank(card)))
        case Give(_, to) if input.card:
            return _given(shoe, step, to)
    raise Why.NOT_A_CARD()


def could_be_mine(shoe: RealShoe) -> bool:
    """Whether the last three inputs were cards for the table, with no hand of mine open."""
    places = [step.place for step in shoe.kept[-3:]]
    return shoe.round.stage == "between" and places == [TABLE] * 3


def were_mine(table: RealTable, command: WereMine) -> RealShoe:
    shoe = table.shoe
    for step in (three := shoe.kept[-3:]):
        shoe = shoe.plus(replace(_as_correction(step), to=None, implied=True))
    return shoe.plus(Input("new hand", before=three[0].input.id))


def not_shuffled(table: RealTable, command: NotShuffled) -> RealShoe:
    shoe = table.shoe
    if not shoe.left.impossible:
        return shoe.plus(Input("not shuffled"))
    removal = Input("removed", shoe.left.impossible.step.input.id)
    # The same answer settles the question about the cut card, so that is not asked next.
    if shuffle.past_the_cut(shoe.plus(removal), table.ctx.settings.table.cut_card):
        shoe = shoe.plus(Input("not shuffled", implied=True))
    return shoe.plus(removal)


def _given(shoe: RealShoe, step: ShoeStep, to: str) -> RealShoe:
    input, round = replace(_as_correction(step), to=to), shoe.round
    if (
        not round.follows_every_seat
        and step.place == TABLE != to
        and step.round.number < round.number
    ):
        # My card was entered before my hand was opened, so it moves to just after that.
        mine = [each for each in shoe.cards if each.round.number == round.number]
        if mine:
            input = replace(input, before=mine[0].input.id)
        else:
            shoe, input = shoe.plus(Input("removed", input.id, implied=True)), replace(input, id=0)
    elif other := _dealt_in_its_place(shoe, step, to):
        shoe = shoe.plus(replace(_as_correction(other), to=step.place, implied=True))
    if not _arrived(shoe := shoe.plus(input), to):
        raise Why.CANNOT_GO_THERE()
    return shoe


def _dealt_in_its_place(shoe: RealShoe, step: ShoeStep, to: str) -> ShoeStep | None:
    """In the deal, giving a card to a hand that has had one swaps them. This finds the other."""
    earlier = shoe.kept[: shoe.kept.index(step)]
    if to == TABLE or not earlier or earlier[-1].round.stage != "deal":
        return None
    dealt = [each for each in earlier if each.round.number == step.round.number]
    theirs, own = ([each for each in dealt if each.place == place] for place in (to, step.place))
    full = len(theirs) == (1 if to == DEALER else 2)
    ahead = step.round.follows_every_seat and step.place != TABLE and len(theirs) > len(own)
    return theirs[-1] if full or ahead else None


def _arrived(shoe: RealShoe, to: str) -> bool:
    """Whether the card that was just given reached that place. An unsplit seat 2 counts as "2a"."""
    id = shoe.inputs[-1].id
    return any(f"{step.place}a".startswith(to) for step in shoe.kept if step.input.id == id)


def _protecting_later_rounds(shoe: RealShoe, step: ShoeStep) -> RealShoe:
    """Keep a correction from moving any card beyond the round after its own.

    If the slip had put the box out of step for longer than that, somebody would have noticed.
    """
    number = step.round.number + 2
    first = next((each for each in shoe.kept if each.round.number == number), None)
    if first is None or not first.round.follows_every_seat:
        return shoe
    return shoe.plus(Input("end of round", before=first.input.id, implied=True))


def _as_correction(step: ShoeStep) -> Input:
    return replace(step.input, before=None, implied=False)


def _rank(text: str) -> CardName:
    return name_of(rank_of(parse_card(text)))
