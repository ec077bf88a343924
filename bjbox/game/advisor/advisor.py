"""The advisor's commands. Each one adds to what has been entered for the shoe."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bjbox.errors import Refused
from bjbox.game import commands, events
from bjbox.game.advisor import corrections, showing, shuffle
from bjbox.game.advisor.real_table import RealTable, ranks_in
from bjbox.game.commands import Command
from bjbox.game.context import Change, Commands, Context, Rule, anyone, only_if
from bjbox.game.real.shoe import RealShoe
from bjbox.game.status import Legal
from bjbox.reasons import Why

ABOUT_THE_ROUND = (
    *(commands.Choose, commands.Park, commands.MyHand, commands.Upcard, commands.Retype),
    *(commands.EmptySeat, commands.FaceDown, commands.TurnUp),
    *(commands.DealersTurn, commands.EndRound),
)
"""The way of entering that is in use decides whether each of these is legal, and what it means."""
CORRECTIONS = (commands.Correct, commands.Remove, commands.Insert, commands.Give)
CLOSES_INSURANCE = ("play", "dealer's turn", "end of round")


def commands_for(ctx: Context) -> Commands:
    """The real table is nobody's own, so anyone may send any of them."""
    table = RealTable.of(ctx)
    shoe = table.shoe

    def rule(
        does: Callable[[RealTable, Any], RealShoe], holds: object = True, why: Why = Why.NOT_NOW
    ) -> Rule:
        when = only_if(lambda ctx: holds, why)
        return Rule(
            anyone, when, lambda ctx, command: _change(table, does(table, command), command)
        )

    def why_not(ctx: Context, asked: Legal) -> Refused | None:
        input = table.round.input_for(asked)
        return input if isinstance(input, Refused) else None

    can_undo, has_cards = shoe.last_input or shoe.just_shuffled, bool(shoe.listed)
    return {
        commands.Card: rule(_cards),
        commands.Undo: rule(lambda *_: shoe.undone(), can_undo, Why.NOTHING_TO_UNDO),
        commands.NewShoe: rule(lambda *_: shuffle.new_shoe(shoe, ctx.settings)),
        commands.Shuffled: rule(_shuffled, has_cards, Why.ALREADY_ANSWERED),
        commands.NotShuffled: rule(corrections.not_shuffled, table.shuffle, Why.ALREADY_ANSWERED),
        commands.WereMine: rule(
            corrections.were_mine, corrections.could_be_mine(shoe), Why.NO_HAND
        ),
        **dict.fromkeys(CORRECTIONS, rule(corrections.apply, has_cards, Why.CARD_IS_GONE)),
        **dict.fromkeys(ABOUT_THE_ROUND, rule(_about_the_round)._replace(when=why_not)),
    }


def _cards(table: RealTable, command: commands.Card) -> RealShoe:
    for card in ranks_in(command.card):
        table = RealTable.of(table.ctx, table.dealt(card))
    return table.shoe


def _shuffled(table: RealTable, command: commands.Shuffled) -> RealShoe:
    if command.after is not None:
        return shuffle.new_shoe(table.shoe, table.ctx.settings, command.after)
    if table.shuffle is None:
        raise Why.ALREADY_ANSWERED()
    return shuffle.new_shoe(table.shoe, table.ctx.settings, table.shuffle.after)


def _about_the_round(table: RealTable, command: Command) -> RealShoe:
    round = table.round
    input = round.input_for(Legal.of(command))
    if input is None or isinstance(input, Refused):
        return table.shoe
    # In free entry the advised play is assumed, so entering it leaves nothing to undo.
    assumes = input.what == "play" and not (
        round.follows_every_seat or round.chosen or round.parked
    )
    if assumes and input.play is table.assumed(table.advice(table.ctx.wait_for)):
        return table.shoe
    return (table.once_play_begins() if input.what in CLOSES_INSURANCE else table.shoe).plus(input)


def _change(before: RealTable, shoe: RealShoe, command: Command) -> Change:
    after = RealTable.of(before.ctx, shoe)
    return Change(replace(before.ctx.game, advisor=shoe), event=_event(before, after, command))


def _event(before: RealTable, after: RealTable, command: Command) -> events.Event | None:
    if isinstance(command, commands.NewShoe | commands.Shuffled):
        return events.Shuffle()
    if isinstance(command, commands.Undo):
        return None
    if after.shoe.left.impossible and not before.shoe.left.impossible:
        return events.ImpossibleCard()
    if (net := showing.my_net(after)) is not None and before.round.stage != "over":
        return events.RoundOver(events.result_of(net))
    in_play = before.round.follows_every_seat and before.round.stage == "play"
    if isinstance(command, commands.Card) and in_play and after.round.stage != "deal":
        # The turn moves on by itself, so the faces are told what became of the hand.
        for at, hand in enumerate(showing.hands(after)):
            if hand.place == after.shoe.steps[-1].place and not hand.turn:
                return events.HandEnded(at)
    return None
