"""A choice to make: insurance, or how to play a hand."""

import textwrap

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, TEN, rank_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.game.commands import Choose, Hint
from bjbox.ui import dealing
from bjbox.ui.context import FaceContext
from bjbox.ui.dealing import dealer, in_turn
from bjbox.ui.explaining import Meanings, hint_rows, reason_rows
from bjbox.ui.picker import YesOrNo
from bjbox.ui.play.shoe import shoe_note
from bjbox.ui.play.standings import has_company, in_a_round
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import (
    PLAYS,
    cards_row,
    choices,
    exact_difference,
    faces,
    money,
    play_legend,
    price,
    question,
    right_play,
    suited,
)


class Turn(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        offers: Offers = {**_choices(ctx), "hint": Offer("Hint", Hint())}
        if ctx.status.confirm_hit:
            offers["hit"] = Offer("Hit", go=Hitting())
        if Action.SURRENDER in ctx.status.actions:
            offers["surrender"] = Offer("Surrender", go=Surrendering())
        return offers | in_a_round(ctx) | {"meanings": Offer("Help", open=Meanings())}

    def draw(self, ctx: FaceContext) -> View:
        return _lit(ctx, _insurance(ctx) if _is_insuring(ctx) else _turn(ctx))

    def refusal(self, ctx: FaceContext) -> str:
        return "Yes or no?" if _is_insuring(ctx) else "Hit or stand?"


class Hitting(YesOrNo, frozen=True):
    """The key that deals also hits, so one press too many would throw a made hand away."""

    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", Choose(Action.HIT))

    def offers(self, ctx: FaceContext) -> Offers:
        plays = _choices(ctx)
        return super().offers(ctx) | {"hit": plays["hit"], "stand": plays["stand"]}

    def draw(self, ctx: FaceContext) -> View:
        return _lit(ctx, question(ctx, f"Hit on hard {in_turn(ctx).total}?"))


class Surrendering(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", Choose(Action.SURRENDER))

    def draw(self, ctx: FaceContext) -> View:
        rules, upcard = ctx.status.rules, rank_of(dealer(ctx).cards[0])
        assert rules
        certain = rules.dealer_peeks or rules.surrenders_early(upcard) or upcard not in (ACE, TEN)
        cost = f"You lose {_half_the_bet(ctx)}" if certain else "Half, unless BJ"
        return _lit(ctx, question(ctx, "Surrender?", cost))


class Corrected(Screen, frozen=True):
    """The coach holds up a wrong play before its card comes, so that luck cannot excuse it.

    Each key then makes its own play, the right one or any other. The mistake stays on record.
    """

    def offers(self, ctx: FaceContext) -> Offers:
        return _choices(ctx) | in_a_round(ctx)

    def draw(self, ctx: FaceContext) -> View:
        mistake, hand = ctx.status.correction, in_turn(ctx)
        assert mistake and isinstance(mistake.right, Action) and isinstance(mistake.given, Action)
        label, against = dealing.label_of(ctx, hand) + " ", f"v {faces(dealer(ctx).cards)}"
        cards = cards_row(ctx, label, hand.cards, (against,))
        play, cost = right_play(ctx, mistake), price(mistake)
        right, chosen = play_legend(ctx, mistake.right), play_legend(ctx, mistake.given)
        keys = ctx.row((right, chosen), right)
        if ctx.tall:
            priced = ctx.row(f"Mistake cost {cost}", f"Cost {cost}")
            rows: tuple[str, ...] = (cards, play, priced, keys)
        else:
            priced = ctx.row((f"Cost {cost}", right), f"Cost {cost}")
            rows = (ctx.tip(play, play, cards), ctx.tip(priced, keys))
        return _lit(ctx, View(rows, prompt=keys, headline=mistake.right.upper()))

    def refusal(self, ctx: FaceContext) -> str:
        return "Pick your play"


class ComputerTurn(Screen, frozen=True):
    def offers(self, ctx: FaceContext) -> Offers:
        return in_a_round(ctx)

    def draw(self, ctx: FaceContext) -> View:
        return _lit(ctx, View((dealing.hand_row(ctx, in_turn(ctx)), dealing.dealer_row(ctx))))

    def refusal(self, ctx: FaceContext) -> str:
        return f"{in_turn(ctx).name} is playing"


def _is_insuring(ctx: FaceContext) -> bool:
    return Action.INSURE in ctx.status.actions


def _choices(ctx: FaceContext) -> Offers:
    # A second hit on the same hand is meant. The same key for the next hand is not.
    hand = (in_turn(ctx).seat, in_turn(ctx).split, len(ctx.status.hands))
    offers = choices(INSURANCE if _is_insuring(ctx) else PLAYS, hand)
    if ctx.status.even_money:
        offers["ok"] = replace(offers["ok"], label="Even money")
    return offers


def _half_the_bet(ctx: FaceContext) -> str:
    return money((in_turn(ctx).stake or 0) / 2)


def _lit(ctx: FaceContext, view: View) -> View:
    return replace(view, leds=("player",), digits=dealing.totals(ctx, in_turn(ctx)))


def _turn(ctx: FaceContext) -> View:
    hand, hint = in_turn(ctx), ctx.status.advice
    tips = [play_legend(ctx, action) for action in PLAYS if action in ctx.status.actions]
    tips += [] if ctx.status.tournament else [ctx.legend(hint="hint"), *shoe_note(ctx)[:1]]
    if has_company(ctx):
        tips += [ctx.legend(hands="table"), ctx.legend(standings_in_round="scores")]
    tips += [ctx.legend(meanings="help")]
    hints = hint_rows(ctx, hint) if hint else []
    rows = [dealing.hand_row(ctx, hand)]
    if ctx.tall:
        bet, bank = f"Bet {money(hand.stake)}", money(ctx.player(hand.player or 0).funds)
        stakes = ctx.row(
            (bet, f"{'Chips' if ctx.status.tournament else 'Bank'} {bank}"), (bet, bank), bet
        )
        rows += [dealing.dealer_row(ctx), ctx.tip(*hints or [stakes])]
        rows += [ctx.tip(*textwrap.wrap(" ".join(tips), ctx.columns))]
    else:
        rows += [ctx.tip(*hints) if hints else dealing.dealer_row(ctx, ctx.tip(*tips))]
    prompt = ctx.row("  ".join(tips[:2]), " ".join(tips[:2]))
    return View(tuple(rows), prompt=prompt, headline=hint.upper() if hint else "")


def _insurance(ctx: FaceContext) -> View:
    hand, cost, keys = in_turn(ctx), _half_the_bet(ctx), ctx.legend(ok="yes", back="no")
    who = dealing.label_of(ctx, hand)
    asked = (
        "Even money?" if ctx.status.even_money else ctx.row(f"Insurance {cost}?", f"Insure {cost}?")
    )
    answer = ctx.row((keys, who), (keys.replace("  ", " "), who))
    if hint := ctx.status.advice:
        exact = [*exact_difference(ctx, hint, ctx.status.values), *reason_rows(ctx)]
        answer = ctx.tip(f"Hint: {play_legend(ctx, hint).upper()}", *exact)
    cards = (dealing.hand_row(ctx, hand), dealing.dealer_row(ctx))
    brief = f"{who} {suited(hand.cards)} v {suited(dealer(ctx).cards)}"
    # A hint's sentence passes through the lower row, and is hard to read if the upper one moves.
    top = asked if hint else ctx.tip(asked, asked, brief, ctx.legend(meanings="help"))
    rows = (*cards, asked, answer) if ctx.tall else (top, answer)
    return View(rows, prompt=keys)
