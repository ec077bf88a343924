"""The advisor's commands."""

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import name_of, parse_cards, rank_of
from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.game.commands import Command
from bjbox.game.context import Context
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.my_hand import Keyed
from bjbox.game.state.real_shoe import RealShoe
from bjbox.game.status import Legal, ShownHand, Status, legal, legal_choices


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    return Outcome(replace(game, advisor=follow(game.advisor, command, ctx)))


def follow(shoe: RealShoe | None, command: Command, ctx: Context) -> RealShoe | None:
    """The shoe after a command. With nothing keyed it is None, and takes any new rules."""
    if isinstance(command, commands.NewShoe):
        return None
    after = _follow(Reading.of(shoe, ctx), command)
    return after if after.keys else None


def show(game: Game, ctx: Context, status: Status) -> Status:
    reading = Reading.of(game.advisor, ctx)
    shoe, hand, count = reading.shoe, reading.shoe.hand, reading.method.count
    status = status.with_shoe(shoe.rules, count, shoe.unseen).with_count(count, shoe.unseen)
    if hand and hand.round:
        status = status.with_round(hand.round)
    elif hand:
        mine, up = (
            ShownHand.of(hand.first_cards, 1, turn=True),
            (hand.upcard,) if hand.upcard else (),
        )
        status = replace(status, hands=(mine,), dealer=ShownHand.of(up))
    insurance = reading.insurance()
    return replace(
        status.with_advice(reading.advice()).allowing(*_legal(reading)),
        played=hand.amended if hand else None,
        insure=insurance.action is Action.INSURE if insurance else None,
        edge=reading.edge(),
        bet=reading.bet(),
    )


def _legal(reading: Reading) -> tuple[Legal, ...]:
    shoe, hand = reading.shoe, reading.hand
    allowed = legal(commands.Card, commands.MyHand, commands.NewShoe)
    allowed += legal(commands.Undo) if shoe.keys else ()
    allowed += legal(commands.Retype) if shoe.hand and shoe.hand.cards else ()
    allowed += legal(commands.Park) if hand else ()
    if hand is None or hand.parked:
        return allowed
    if hand.round:
        return allowed + legal_choices(hand.round.legal if hand.shown is not None else ())
    return allowed + (() if hand.upcard else legal(commands.Upcard))


def _follow(reading: Reading, command: Command) -> RealShoe:
    shoe, hand = reading.shoe, reading.shoe.hand
    match command:
        case commands.Card(text):
            for card in parse_cards(text):
                shoe = _dealt(Reading(reading.ctx, shoe), name_of(rank_of(card)))
            return shoe
        case commands.MyHand():
            return shoe.plus(Keyed("open"))
        case commands.Undo():
            return shoe.undone()
        case commands.Retype() if hand and hand.cards:
            return shoe.plus(Keyed("retype", hand.cards))
        case _ if hand is None or hand.finished:
            raise Refused("No hand yet")
        case commands.Park() if hand:
            return shoe.plus(Keyed("resume" if hand.parked else "park"))
        case commands.Upcard() if hand and hand.round is None and not hand.parked:
            if hand.upcard:
                raise Refused("Upcard is in")
            return shoe.plus(Keyed("mark"))
        case commands.Choose(action):
            return _amend(action, reading)
    raise Refused("Key the card")


def _dealt(reading: Reading, card: str) -> RealShoe:
    hand = reading.shoe.hand
    choosing = hand is not None and hand.choosing and not hand.parked
    play = reading.play_followed() if choosing else None
    return reading.shoe.dealt(card, play, as_tag=reading.ctx.settings.advisor.entry == "tags")


def _amend(play: Action, reading: Reading) -> RealShoe:
    shoe, hand = reading.shoe, reading.shoe.hand
    assert hand
    if hand.parked and (play is not Action.STAND or hand.shown is None):
        raise Refused("Resume it first")
    if hand.round is None or hand.shown is None:
        raise Refused("Key the card")
    if not hand.choosing:
        if play is Action.STAND:
            return shoe.plus(Keyed("amend", play=play)) if hand.parked else shoe
        raise Refused(
            hand.rules.why_not_hit(hand.round.hands[hand.shown].split_from) or "21 stands"
        )
    hand.round.choose(play)  # refuses what the rules do not allow
    if not hand.parked and play is reading.play_followed():
        return shoe
    return shoe.plus(Keyed("amend", play=play))
