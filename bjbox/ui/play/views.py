"""How each moment of Play looks."""

import textwrap
from collections.abc import Sequence

from msgspec.structs import replace

from bjbox.blackjack import Action, Round
from bjbox.blackjack.cards import ACE, TEN, rank_of
from bjbox.blackjack.money import DOLLAR, Cents, dollars
from bjbox.blackjack.payouts import nets, outcome, winnings
from bjbox.strategy.questions import Advice
from bjbox.ui import dealing
from bjbox.ui.context import Context
from bjbox.ui.play.game import Game
from bjbox.ui.screen import View
from bjbox.ui.widgets import (
    BUTTON_KEYS,
    DIGITS,
    KEY_FOR,
    PLAY_TIPS,
    YES_OR_NO,
    exact_difference,
    faces,
    flow,
    question,
    suited,
)

STEP_SECONDS = 1.2
PAGE_SECONDS = 2.4
ONWARD = ("A=again", "A=again", "0-9=bet", "#=cards")
RESET = {"R": "New game"}
NUMBER_KEYS = dict.fromkeys(DIGITS, "") | {"C": "Clear"} | RESET


def bank_entry(ctx: Context, game: Game, typed: str) -> View:
    who = f"P{len(game.banks) + 1} " if ctx.settings.table.seats > 1 else ""
    prompt = "A=ok  C=clear" if typed else ctx.tip("Type it, then A", "Hold # for menu")
    entry = f"{who}Bank=${typed}_"
    tall = ("Play blackjack", entry, "Type it, then A", "Hold # for the menu")
    rows = tall if ctx.tall else (entry, prompt)
    return View(rows, NUMBER_KEYS | {"A": "OK"}, digits=f"{typed:>4}", prompt="0-9, A=ok C=clr")


def bet_entry(ctx: Context, game: Game, seat: int, typed: str, *, deals: bool) -> View:
    limits = ctx.settings.table
    who = f"P{seat + 1} " if limits.seats > 1 else ""
    bank, word = dollars(game.banks[seat]), "deal" if deals else "next"
    bet = f"Bet=${typed or '_'}"
    rows = [ctx.row(f"{who}Bank={bank}", who + bank), ctx.row((bet, f"A={word}"))]
    if ctx.tall:
        rows += [f"Limits ${limits.min_bet}-${limits.max_bet}", "0-9=amount  C=clear"]
    keys = NUMBER_KEYS | {"A": word.title()}
    return View(tuple(rows), keys, digits=f"{typed:>4}", prompt=ctx.row((bet, "C=clr")))


def turn(ctx: Context, game: Game, round: Round, hint: Advice | None) -> View:
    assert round.turn is not None
    legal = [action for action in PLAY_TIPS if action in round.legal]
    tips = [PLAY_TIPS[action] for action in legal] + ["#=hint"]
    prompt = "  ".join(tips[:2])
    hints = _hints(ctx, round, hint) if hint else []
    rows = [dealing.hand_row(ctx, round, round.turn)]
    if ctx.tall:
        hand = round.hand
        bet, bank = dollars(hand.bet), dollars(game.banks[hand.seat])
        money = ctx.row((f"Bet {bet}", f"Bank {bank}"), (f"Bet {bet}", bank))
        rows += [dealing.dealer_row(ctx, round), ctx.tip(*hints or [money])]
        rows += [ctx.tip(*textwrap.wrap(" ".join(tips), ctx.columns))]
    else:
        rows += [ctx.tip(*hints) if hints else dealing.dealer_row(ctx, round, ctx.tip(*tips))]
    keys = {KEY_FOR[action]: action.title() for action in legal}
    keys |= {key: action.title() for key, action in BUTTON_KEYS.items() if action in legal}
    digits = dealing.both_totals(round, round.turn)
    return View(tuple(rows), keys | {"#": "Hint"} | RESET, ("player",), digits, prompt)


def insurance(ctx: Context, round: Round, hint: Advice | None) -> View:
    assert round.turn is not None
    hand = round.hand
    even_money = hand.natural and round.rules.has_even_money
    cost = dollars(hand.bet // 2)
    asked = "Even money?" if even_money else ctx.row(f"Insurance {cost}?", f"Insure {cost}?")
    who = f"P{hand.seat + 1}"
    answer = ctx.row((YES_OR_NO, who), (YES_OR_NO.replace("  ", " "), who))
    if hint:
        answer = "Hint: A=YES" if hint.action is Action.INSURE else "Hint: C=NO"
        answer = ctx.tip(answer, *exact_difference(ctx, hint))
    cards = (dealing.hand_row(ctx, round, round.turn), dealing.dealer_row(ctx, round))
    if ctx.tall:
        rows: tuple[str, ...] = (*cards, asked, answer)
    else:
        rows = (
            ctx.tip(asked, asked, f"{who} {suited(hand.cards)} v {suited(round.dealer)}"),
            answer,
        )
    keys = {"A": "Even money" if even_money else "Insure", "C": "No", "#": "Hint"} | RESET
    return View(rows, keys, ("player",), dealing.both_totals(round, round.turn), YES_OR_NO)


def surrender(ctx: Context, round: Round) -> View:
    assert round.turn is not None
    cost = f"You lose {dollars(round.hand.bet // 2)}"
    may_lose_all = not round.rules.dealer_peeks and rank_of(round.dealer[0]) in (ACE, TEN)
    view = question(ctx, "Surrender?", "Half, unless BJ" if may_lose_all else cost)
    return replace(view, leds=("player",), digits=dealing.both_totals(round, round.turn))


def result(ctx: Context, game: Game, round: Round, onward: Sequence[str]) -> View:
    """`onward` names the keys that lead on. They take turns in the corner."""
    won, corner = nets(round), ctx.tip(*onward)
    place = ctx.cycle(range(len(round.hands)), STEP_SECONDS)
    if len(won) == 1:
        [(seat, net)] = won.items()
        bank = dollars(game.banks[seat])
        rows = [_verdict(ctx, round, net), ctx.row((bank, corner), (bank, onward[0][:1]))]
    else:
        spelt = [f"P{seat + 1} {dollars(net, signed=True)}" for seat, net in won.items()]
        pages = flow(ctx, spelt, corner, rows=2)
        if len(pages) > 1:
            terse = [f"{seat + 1}{_change(net)}" for seat, net in won.items()]
            pages = flow(ctx, terse, corner, rows=2)
        rows = ctx.cycle(pages, PAGE_SECONDS)
    if ctx.tall:
        rows = [dealing.dealer_row(ctx, round), dealing.hand_row(ctx, round, place), *rows]
    return _ended(round, place, tuple(rows))


def review(ctx: Context, round: Round, place: int, onward: str) -> View:
    rows = (dealing.dealer_row(ctx, round), dealing.hand_row(ctx, round, place))
    net = dollars(winnings(round, round.hands[place]), signed=True)
    if ctx.tall:
        return _ended(round, place, (*rows, f"This hand {net}", f"#=next  {onward}"))
    keys = ctx.row((net, onward), (net, onward[0]))
    return _ended(round, place, (rows[0], ctx.tip(rows[1], rows[1], keys)))


def seat_out(ctx: Context, game: Game, seat: int) -> View:
    bank = game.banks[seat]
    why = "broke the bank" if bank > ctx.settings.table.ceiling * DOLLAR else "is broke"
    return View((ctx.row(f"P{seat + 1} {why}", f"P{seat + 1} cashes out"), dollars(bank)))


def shut_out(ctx: Context) -> View:
    advice = ("Change limits in", "hold #, Settings", "or A=new game")
    rows = (
        "No seat can bet",
        *(advice if ctx.tall else [ctx.tip("A=new game, or", "change limits")]),
    )
    return View(rows, {"A": "New game"} | RESET, prompt="A=new game")


def game_over(ctx: Context, game: Game) -> View:
    view = View(("Game Over", "Press Reset"), {"A": "New game"} | RESET, prompt="A or Reset: new")
    if game.table:
        round = game.table.round
        last = _ended(round, len(round.hands) - 1, ())
        view = replace(view, leds=last.leds, digits=last.digits)
    if ctx.tall:
        best = dollars(max(game.banks, default=0))
        return replace(view, rows=("Game Over", "Press Reset or A", "", f"Bank {best}"))
    return replace(view, rows=("Game Over", ctx.tip("Press Reset", "or press A")))


def _ended(round: Round, place: int, rows: tuple[str, ...]) -> View:
    keys = dict.fromkeys(DIGITS, "Bet") | {"A": "Deal", "#": "Cards"} | RESET
    led = dealing.result_led(winnings(round, round.hands[place]))
    return View(rows, keys, (led,), dealing.both_totals(round, place), "A=again 0-9=bet")


def _verdict(ctx: Context, round: Round, net: Cents) -> str:
    amount = dollars(net, signed=True)
    if net == 0:
        pushed = all(outcome(round, hand) == "push" for hand in round.hands)
        return "Insured: even" if round.hands[0].insurance else "PUSH" if pushed else "Broke even"
    word = "WIN" if net > 0 else "LOSE"
    return ctx.row(f"YOU {word}!!! {amount}", f"YOU {word} {amount}", f"{word} {amount}")


def _change(net: Cents) -> str:
    return dollars(net, signed=True).replace("$", "") if net else "=0"


def _hints(ctx: Context, round: Round, hint: Advice) -> list[str]:
    play = f"{KEY_FOR[hint.action]}={hint.action.upper()}"
    against = f"v{faces(round.dealer)}"
    row = ctx.row((f"Hint: {play}", against), f"Hint: {play}", f"Hint {play}")
    return [row, *exact_difference(ctx, hint)]
