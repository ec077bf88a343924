"""The advisor's commands. Each one adds keys to the shoe, or is refused."""

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import Card, name_of, parse_cards, rank_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.advisor import corrections, shuffle
from bjbox.game.advisor.reading import Reading
from bjbox.game.commands import Command
from bjbox.game.context import Context
from bjbox.game.state.free_round import FreeRound
from bjbox.game.state.game import Game, Outcome
from bjbox.game.state.keyed import Keyed
from bjbox.game.state.real_shoe import RealShoe
from bjbox.game.state.table_round import TableRound

MOST_CARDS = 52
"""In one command. Each may need an answer from the solver, and only so many are remembered."""


def apply(game: Game, command: Command, ctx: Context) -> Outcome:
    reading = Reading.at_table(game.advisor, ctx)
    if isinstance(command, commands.Card):
        for card in ranks_in(command.card):
            reading = Reading.at_table(dealt(reading, card), ctx)
        shoe = reading.shoe
    else:
        shoe = _follow(reading, command)
    return Outcome(replace(game, advisor=shoe))


def ranks_in(text: str) -> list[Card]:
    cards = parse_cards(text)
    if not 0 < len(cards) <= MOST_CARDS:
        raise Refused(f"Give 1-{MOST_CARDS} cards")
    return [name_of(rank_of(card)) for card in cards]


def dealt(reading: Reading, card: Card) -> RealShoe:
    keyed = Keyed("card", card=card, tag=reading.keys_tags)
    if reading.round.parked:
        return reading.shoe.plus(keyed)
    return _insured(reading).plus(reading.with_advice(keyed))


def _follow(reading: Reading, command: Command) -> RealShoe:
    shoe, round, settings = reading.shoe, reading.round, reading.ctx.settings
    match command:
        case commands.Undo():
            return shoe.undone()
        case commands.NewShoe():
            return shuffle.new_shoe(shoe, settings)
        case commands.Shuffled(after) if after is not None:
            return shuffle.new_shoe(shoe, settings, after)
        case commands.Shuffled() if reading.shuffle:
            return shuffle.new_shoe(shoe, settings, reading.shuffle.after)
        case commands.NotShuffled() if reading.shuffle:
            return corrections.not_shuffled(reading)
        case commands.Shuffled() | commands.NotShuffled():
            raise Refused("Already answered")
        case commands.Correct() | commands.Remove() | commands.Insert() | commands.Give():
            return corrections.apply(reading, command)
    if isinstance(round, TableRound):
        return _with_seats(reading, round, command)
    assert isinstance(round, FreeRound)
    return _in_free_entry(reading, round, command)


def _in_free_entry(reading: Reading, round: FreeRound, command: Command) -> RealShoe:
    shoe = reading.shoe
    match command:
        case commands.MyHand():
            return shoe.plus(Keyed("same upcard" if round.can_share_upcard else "new hand"))
        case commands.WereMine():
            return corrections.were_mine(shoe)
        case commands.Retype() if round.ended:
            raise Refused("Round is over")
        case commands.Retype() if round.can_retype:
            return shoe.plus(Keyed("retype"))
        case _ if round.stage == "between":
            raise Refused("No hand yet")
        case commands.Park():
            return shoe.plus(Keyed("resume" if round.parked else "park"))
        case commands.Upcard() if round.stage == "deal" and not round.parked:
            if round.dealer:
                raise Refused("Upcard is in")
            return shoe.plus(Keyed("upcard key"))
        case commands.Choose(action) if action not in INSURANCE:
            return _amend(reading, round, action)
    raise Refused("Key the card")


def _amend(reading: Reading, round: FreeRound, play: Action) -> RealShoe:
    shoe, mine, keyed = reading.shoe, round.seats[-1].round, Keyed("play", play=play)
    if round.parked and (play is not Action.STAND or round.shown is None):
        raise Refused("Resume it first")
    if mine is None or round.shown is None:
        raise Refused("Key the card")
    if not round.choosing:
        if play is Action.STAND:
            return shoe.plus(keyed) if round.parked else shoe
        hand = mine.hands[round.shown]
        if mine.is_charlie(hand):
            raise Refused("Charlie stands")
        raise Refused(shoe.rules.why_not_hit(hand.split_from) or "21 stands")
    mine.choose(play)  # refuses what the rules do not allow
    if not round.parked and play is (
        round.amended or reading.assumed(reading.advice(reading.waiting))
    ):
        return shoe
    return shoe.plus(keyed)


def _with_seats(reading: Reading, round: TableRound, command: Command) -> RealShoe:
    shoe = reading.shoe
    match command:
        case commands.Park():
            return shoe.plus(Keyed("resume" if round.parked else "park"))
        case _ if round.parked:
            raise Refused("Resume it first")
        case commands.EmptySeat() if round.can_sit_out:
            return shoe.plus(Keyed("empty seat"))
        case commands.FaceDown() if round.can_deal_face_down:
            return shoe.plus(Keyed("face down"))
        case commands.TurnUp() if round.can_turn_up:
            return shoe.plus(Keyed("turn up"))
        case commands.DealersTurn() if round.can_turn_to_dealer:
            return _insured(reading).plus(Keyed("dealer's turn"))
        case commands.EndRound() if not round.at_rest:
            return _insured(reading).plus(Keyed("end of round"))
        case commands.Choose(action) if action in INSURANCE:
            if not round.offers_insurance:
                raise Refused("No insurance now")
            return shoe.plus(Keyed("insurance", play=action))
        case commands.Choose(action) if action is round.amended:
            return shoe
        case commands.Choose(action) if action in round.plays:
            return _insured(reading).plus(Keyed("play", play=action))
        case commands.Choose(action) if round.choosing and round.seat.round:
            round.seat.round.choose(action)  # refuses, with the rule
    raise Refused("Dealer's card" if round.stage == "dealer" else "Key the card")


def _insured(reading: Reading) -> RealShoe:
    """Play begins, and I am taken to have followed the advice on insurance."""
    round = reading.round
    if round.seating.seats and round.insured is None:
        advice = reading.insurance(reading.waiting)
        if advice and advice.action is Action.INSURE:
            return reading.shoe.plus(Keyed("insurance", play=advice.action, implied=True))
    return reading.shoe
