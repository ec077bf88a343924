"""The advisor's part of the status."""

from msgspec.structs import replace

from bjbox.blackjack import Action, Round
from bjbox.blackjack.hand import INSURANCE
from bjbox.blackjack.payouts import Outcome, nets, outcome
from bjbox.game import commands
from bjbox.game.advisor.corrections import could_be_mine
from bjbox.game.advisor.reading import Reading
from bjbox.game.commands import Command
from bjbox.game.context import Context
from bjbox.game.state.free_round import FreeRound
from bjbox.game.state.game import Game
from bjbox.game.state.real_round import BET, DEALER, TABLE
from bjbox.game.state.real_seat import FACE_DOWN
from bjbox.game.state.real_shoe import RealShoe, Step
from bjbox.game.state.table_round import TableRound
from bjbox.game.status import ShownAdvisor, ShownHand, ShownKey, Status, legal, legal_choices
from bjbox.record.entries import cell_of
from bjbox.strategy.questions import Spot

KEYS_SHOWN = 80


def show(game: Game, ctx: Context, status: Status) -> Status:
    reading = Reading.at_table(game.advisor, ctx)
    shoe, round, count = reading.shoe, reading.round, reading.method.count
    advice, insurance, paid = reading.advice(), reading.insurance(), _paid(reading)
    insure = insurance.action is Action.INSURE if insurance else None
    hands = _hands(reading, paid)
    shown = ShownAdvisor(
        seats=round.seating.seats,
        mine=reading.mine,
        stage=round.stage,
        next=round.next_place(reading.assumed(advice)),
        parked=round.parked,
        same_upcard=isinstance(round, FreeRound) and round.can_share_upcard,
        places=(*(hand.place for hand in hands if hand.place), *[DEALER] * bool(hands), TABLE),
        keyed=tuple(map(shown_key, listed(shoe)[-KEYS_SHOWN:])),
        shuffle=reading.shuffle,
        groups=shoe.groups if reading.by_tags else None,
        insured=bool(round.seating.seats and (insure if round.insured is None else round.insured)),
        net=_net(reading, paid),
        new_rules=shoe.rules != ctx.settings.rules,
    )
    status = status.with_shoe(shoe.rules, count, shoe.unseen).with_count(count, shoe.unseen)
    choice = round.seat.round if round.choosing else None
    instead = advice is None or round.amended is not advice.action
    has_hole = shoe.rules.dealer_peeks and len(round.dealer) == 1
    return replace(
        status.with_advice(advice).allowing(
            *legal(*_commands(reading)), *legal_choices(_plays(reading))
        ),
        unseen=None if reading.by_tags else shoe.unseen,
        hands=hands,
        dealer=replace(ShownHand.of(round.dealer), face_down=int(has_hole)) if hands else None,
        cell=cell_of(Spot.of(choice)) if choice else None,
        played=round.amended if instead and round.turn in reading.mine else None,
        insure=insure,
        edge=reading.edge(),
        bet=reading.bet(),
        advisor=shown,
    )


def listed(shoe: RealShoe) -> list[Step]:
    """What can be corrected: all that a person keyed."""
    return [step for step in shoe.kept if step.place or not step.keyed.implied]


def shown_key(step: Step) -> ShownKey:
    keyed = step.keyed
    if step.place:
        return ShownKey(keyed.id, step.face, step.place)
    return ShownKey(keyed.id, key=keyed.play or keyed.what)


def _paid(reading: Reading) -> Round | None:
    round = reading.round
    return round.paid(reading.mine) if isinstance(round, TableRound) and round.settled else None


def _net(reading: Reading, paid: Round | None) -> float | None:
    mine = [net for seat, net in nets(paid).items() if seat in reading.mine] if paid else []
    return sum(mine) / BET if mine else None


def _hands(reading: Reading, paid: Round | None) -> tuple[ShownHand, ...]:
    round, hands = reading.round, list[ShownHand]()
    if round.ended and not round.seating.seats:
        return ()
    for number, seat in enumerate(round.seats, start=1):
        seen = tuple(card for card in seat.cards if card != FACE_DOWN)
        if seat.round is None and not seat.empty:
            shown = ShownHand.of(seen, number, turn=round.hand_on_show == (number, 0))
            hands.append(replace(shown, place=str(number), face_down=len(seat.cards) - len(seen)))
        for at, hand in enumerate(seat.round.hands if seat.round else ()):
            shown = ShownHand.of(hand.cards, number, turn=round.hand_on_show == (number, at))
            result: Outcome | None = "bust" if hand.bust else None
            if paid and paid.hands_of(number):
                result = outcome(paid, paid.hands_of(number)[at])
            owed = seat.passed and hand.doubled and len(hand.cards) == hand.doubled_on
            hands.append(
                replace(shown, place=seat.place(number, at), outcome=result, face_down=int(owed))
            )
    return tuple(hands)


def _commands(reading: Reading) -> list[type[Command]]:
    shoe, round = reading.shoe, reading.round
    allowed: dict[type[Command], object] = {
        commands.Card: True,
        commands.NewShoe: True,
        commands.Undo: shoe.last_key or shoe.just_shuffled,
        commands.Shuffled: reading.shuffle,
        commands.NotShuffled: reading.shuffle,
        commands.Park: round.stage != "between",
    }
    allowed |= dict.fromkeys(
        (commands.Correct, commands.Remove, commands.Insert, commands.Give), shoe.cards
    )
    if isinstance(round, FreeRound):
        allowed |= {
            commands.MyHand: True,
            commands.WereMine: could_be_mine(shoe),
            commands.Retype: round.can_retype,
            commands.Upcard: round.stage == "deal" and not (round.dealer or round.parked),
        }
    elif isinstance(round, TableRound) and not round.parked:
        allowed |= {
            commands.EmptySeat: round.can_sit_out,
            commands.FaceDown: round.can_deal_face_down,
            commands.TurnUp: round.can_turn_up,
            commands.DealersTurn: round.can_turn_to_dealer,
            commands.EndRound: not round.at_rest,
        }
    return [command for command, is_allowed in allowed.items() if is_allowed]


def _plays(reading: Reading) -> tuple[Action, ...]:
    round = reading.round
    if round.parked:  # In free entry, a stand ends a parked hand.
        return (Action.STAND,) if isinstance(round, FreeRound) and round.shown is not None else ()
    if isinstance(round, TableRound):
        return round.plays + (INSURANCE if round.offers_insurance else ())
    return round.seat.round.legal if round.choosing and round.seat.round else ()
