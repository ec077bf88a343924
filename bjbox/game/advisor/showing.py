"""The advisor's part of the status."""

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.payouts import nets, outcome
from bjbox.game.advisor.real_table import RealTable
from bjbox.game.context import Context
from bjbox.game.grading import count_said, index_said
from bjbox.game.real.round import ONE_BET
from bjbox.game.real.seat import FACE_DOWN
from bjbox.game.real.shoe import RealShoe, ShoeStep
from bjbox.game.status import DEALER, TABLE, ShownAdvisor, ShownHand, ShownInput, Status
from bjbox.record.entries import cell_of
from bjbox.strategy import bets
from bjbox.strategy.counts import group_of
from bjbox.strategy.questions import Spot

INPUTS_SHOWN = 80
UNDONE = {
    "park": "parking",
    "resume": "resuming",
    "not shuffled": "answer",
    "same upcard": "extra hand",
    "dealer's turn": "dealer",
    "empty seat": "sit out",
    "end of round": "round end",
}


def show(ctx: Context, status: Status) -> Status:
    table = RealTable.of(ctx)
    shoe, round, count, unseen = table.shoe, table.round, table.method.count, table.shoe.unseen
    advice, insurance, held = table.advice(), table.insurance(), hands(table)
    insure = insurance.action is Action.INSURE if insurance else None
    insured = insure if round.insured is None else round.insured
    shown = ShownAdvisor(
        seats=round.layout.seats,
        mine=table.mine,
        stage=round.stage,
        between_rounds=table.before_a_round,
        next=round.next_place(table.assumed(advice)),
        parked=round.parked,
        same_upcard=round.can_share_upcard,
        turning_up=round.turning_up,
        chosen=round.chosen,
        places=(*(hand.place for hand in held if hand.place), *[DEALER] * bool(held), TABLE),
        keyed=tuple(map(shown_input, shoe.listed[-INPUTS_SHOWN:])),
        more_keyed=len(shoe.listed) > INPUTS_SHOWN,
        shuffle=table.shuffle,
        groups=shoe.groups if table.by_tags else None,
        count=count_said(count, unseen),
        factor=bets.factor(count, shoe.rules.decks, unseen),
        insurance_values=insurance.values if insurance else {},
        insurance_index=index_said(insurance, count, unseen),
        insured=bool(round.follows_every_seat and insured),
        net=my_net(table),
        new_rules=shoe.rules != ctx.settings.rules,
    )
    choice = round.seat.round if round.choosing else None
    instead = advice is None or round.chosen is not advice.action
    bet = table.bet()
    # Free entry counts the hole card as one of the table's, so it is not drawn as still to come.
    has_hole = shoe.rules.dealer_peeks and len(round.dealer) == 1 and round.stage != "between"
    return replace(
        status.with_shoe(shoe.rules, count, unseen).with_count(count, unseen).with_advice(advice),
        unseen=None if table.by_tags else unseen,
        hands=held,
        dealer=replace(ShownHand.of(round.dealer), face_down=int(has_hole)) if held else None,
        cell=cell_of(Spot.of(choice)) if choice else None,
        standard=table.method.standard,
        index=index_said(advice, count, unseen),
        played=round.chosen if instead and round.turn in table.mine else None,
        insure=insure,
        edge=table.edge(),
        bet=bet.amount if bet else None,
        bet_hands=bet.hands if bet else 1,
        undo=what_undo_takes(shoe),
        advisor=shown,
    )


def shown_input(step: ShoeStep) -> ShownInput:
    if step.place:
        return ShownInput(step.input.id, step.face, step.place)
    return ShownInput(step.input.id, key=step.input.play or step.input.what)


def what_undo_takes(shoe: RealShoe) -> str | None:
    input = shoe.last_input
    if shoe.just_shuffled or input is None:
        return "new shoe" if shoe.just_shuffled else None
    if input.before or sum(each.id == input.id for each in shoe.inputs) > 1:
        return "removal" if input.what == "removed" else "the fix"
    step = next((step for step in reversed(shoe.steps) if step.input.id == input.id), None)
    if not (step and input.card):
        return input.play or UNDONE.get(input.what, input.what)
    if step.tagged:
        return f"{group_of(input.card)} card"
    if step.round.follows_every_seat:
        place = step.place if step.place in (TABLE, DEALER) else f"S{step.place}"
    else:
        place = {TABLE: "table", DEALER: "upcard"}.get(step.place or "", "mine")
    return f"{input.card} ({place})"


def my_net(table: RealTable) -> float | None:
    """In bets, once the round is over."""
    paid = table.round.paid(table.mine)
    mine = [net for seat, net in nets(paid).items() if seat in table.mine] if paid else []
    return sum(mine) / ONE_BET if mine else None


def hands(table: RealTable) -> tuple[ShownHand, ...]:
    round, paid, shown = table.round, table.round.paid(table.mine), []
    for number, seat in enumerate(round.seats_on_show, start=1):
        if seat.round is None and not seat.empty:
            seen = tuple(card for card in seat.cards if card != FACE_DOWN)
            hand = ShownHand.of(seen, number, turn=round.hand_on_show == (number, 0))
            shown.append(replace(hand, place=str(number), face_down=len(seat.cards) - len(seen)))
        for at, held in enumerate(seat.round.hands if seat.round else ()):
            assert seat.round
            hand = ShownHand.in_round(seat.round, at)
            if paid and paid.hands_of(number):
                hand = replace(hand, outcome=outcome(paid, paid.hands_of(number)[at]))
            owed = seat.passed and held.doubled and len(held.cards) == held.doubled_on
            turn, place = round.hand_on_show == (number, at), seat.place(number, at)
            shown.append(replace(hand, seat=number, turn=turn, place=place, face_down=int(owed)))
    return tuple(shown)
