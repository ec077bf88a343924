"""A choice to make: insurance, or how to play a hand."""

import textwrap

from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round
from bjbox.blackjack.cards import ACE, TEN
from bjbox.blackjack.hand import INSURANCE
from bjbox.blackjack.money import dollars
from bjbox.game.commands import Choose, Hint
from bjbox.game.play import coach
from bjbox.strategy.questions import Advice
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import YesOrNo
from bjbox.ui.play.standings import has_company, in_a_round
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import (
    PLAYS,
    cards_row,
    choices,
    exact_difference,
    faces,
    play_legend,
    price,
    question,
    right_play,
    role_of,
    suited,
)


class Turn(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        offers: Offers = {**_choices(ctx), "hint": Offer("Hint", Hint())}
        if Action.SURRENDER in _round(ctx).legal:
            offers["surrender"] = Offer("Surrender", go=Surrendering())
        return offers | in_a_round()

    def draw(self, ctx: FaceContext) -> View:
        round, hint = _round(ctx), coach.hint(ctx.game, ctx)
        return (_insurance if round.need is Need.INSURANCE else _turn)(ctx, round, hint)

    def refusal(self, ctx: FaceContext) -> str:
        return "Yes or no?" if _round(ctx).need is Need.INSURANCE else "Hit or stand?"


class Surrendering(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", Choose(Action.SURRENDER))

    def draw(self, ctx: FaceContext) -> View:
        round = _round(ctx)
        safe = round.rules.dealer_peeks or round.rules.surrenders_early(round.upcard)
        certain = safe or round.upcard not in (ACE, TEN)
        cost = f"You lose {dollars(round.hand.bet // 2)}" if certain else "Half, unless BJ"
        return _lit(round, question(ctx, "Surrender?", cost))


class Corrected(Screen, frozen=True):
    """The coach holds up a wrong play before its card comes, so that luck cannot excuse it.

    Each key then makes its own play, the right one or any other. The mistake stays on record.
    """

    def offers(self, ctx: FaceContext) -> Offers:
        return _choices(ctx) | in_a_round()

    def draw(self, ctx: FaceContext) -> View:
        round, mistake = _round(ctx), ctx.game.play.held
        assert mistake and round.turn is not None
        label, against = dealing.label_of(ctx, round, round.turn) + " ", f"v {faces(round.dealer)}"
        hand = cards_row(ctx, label, round.hand.cards, (against,))
        play, cost = right_play(ctx, mistake.standard, mistake.right), price(mistake)
        right, chosen = play_legend(ctx, mistake.right), play_legend(ctx, mistake.chosen)
        keys = ctx.row((right, chosen), right)
        if ctx.tall:
            rows: tuple[str, ...] = (
                hand,
                play,
                ctx.row(f"Mistake cost {cost}", f"Cost {cost}"),
                keys,
            )
        else:
            priced = ctx.row((f"Cost {cost}", right), f"Cost {cost}")
            rows = (ctx.tip(play, play, hand), ctx.tip(priced, keys))
        return _lit(round, View(rows, prompt=keys, headline=mistake.right.upper()))

    def refusal(self, ctx: FaceContext) -> str:
        return "Pick your play"


class ComputerTurn(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return in_a_round()

    def draw(self, ctx: FaceContext) -> View:
        round = _round(ctx)
        assert round.turn is not None
        rows = (dealing.hand_row(ctx, round, round.turn), dealing.dealer_row(ctx, round))
        return _lit(round, View(rows))

    def refusal(self, ctx: FaceContext) -> str:
        return f"C{_round(ctx).hand.seat + 1} is playing"


def _round(ctx: FaceContext) -> Round:
    assert ctx.game.play.table
    return ctx.game.play.table.round


def _choices(ctx: FaceContext) -> Offers:
    round = _round(ctx)
    # A second hit on the same hand is meant. The same key for the next hand or round is not.
    hand = (ctx.game.records.totals.net.steps, round.turn, len(round.hands))
    if round.need is not Need.INSURANCE:
        return choices(ctx, PLAYS, hand)
    offers = choices(ctx, INSURANCE, hand)
    return (
        offers | {"ok": replace(offers["ok"], label="Even money")} if _even_money(round) else offers
    )


def _even_money(round: Round) -> bool:
    return round.hand.natural and round.rules.has_even_money


def _lit(round: Round, view: View) -> View:
    assert round.turn is not None
    return replace(view, leds=("player",), digits=dealing.both_totals(round, round.turn))


def _turn(ctx: FaceContext, round: Round, hint: Advice | None) -> View:
    assert round.turn is not None
    tips = [play_legend(ctx, action) for action in PLAYS if action in round.legal]
    tips += [ctx.legend(hint="hint")]
    if has_company(ctx):
        tips += [ctx.legend(hands="table"), ctx.legend(standings_in_round="scores")]
    hints = _hints(ctx, round, hint) if hint else []
    rows = [dealing.hand_row(ctx, round, round.turn)]
    if ctx.tall:
        player = ctx.game.player(ctx.game.play.dealt_to[round.hand.seat])
        bet, bank = dollars(round.hand.bet), dollars(player.bank or 0)
        money = ctx.row((f"Bet {bet}", f"Bank {bank}"), (f"Bet {bet}", bank), f"Bet {bet}")
        rows += [dealing.dealer_row(ctx, round), ctx.tip(*hints or [money])]
        rows += [ctx.tip(*textwrap.wrap(" ".join(tips), ctx.columns))]
    else:
        rows += [ctx.tip(*hints) if hints else dealing.dealer_row(ctx, round, ctx.tip(*tips))]
    prompt = ctx.row("  ".join(tips[:2]), " ".join(tips[:2]))
    return _lit(
        round, View(tuple(rows), prompt=prompt, headline=hint.action.upper() if hint else "")
    )


def _insurance(ctx: FaceContext, round: Round, hint: Advice | None) -> View:
    assert round.turn is not None
    cost, who = dollars(round.hand.bet // 2), dealing.label_of(ctx, round, round.turn)
    asked = (
        "Even money?" if _even_money(round) else ctx.row(f"Insurance {cost}?", f"Insure {cost}?")
    )
    keys = ctx.legend(ok="yes", back="no")
    answer = ctx.row((keys, who), (keys.replace("  ", " "), who))
    if hint:
        answer = ctx.tip(
            f"Hint: {play_legend(ctx, hint.action).upper()}", *exact_difference(ctx, hint)
        )
    cards = (dealing.hand_row(ctx, round, round.turn), dealing.dealer_row(ctx, round))
    hand = f"{who} {suited(round.hand.cards)} v {suited(round.dealer)}"
    rows = (*cards, asked, answer) if ctx.tall else (ctx.tip(asked, asked, hand), answer)
    return _lit(round, View(rows, prompt=keys))


def _hints(ctx: FaceContext, round: Round, hint: Advice) -> list[str]:
    play = f"{ctx.key(role_of(hint.action))}={hint.action.upper()}"
    row = ctx.row((f"Hint: {play}", f"v{faces(round.dealer)}"), f"Hint: {play}", f"Hint {play}")
    return [row, *exact_difference(ctx, hint)]
