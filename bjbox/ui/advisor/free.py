"""The keys and the screens of free entry."""

from bjbox.blackjack.cards import TEN
from bjbox.game import commands
from bjbox.game.status import DEALER, TABLE, ShownHand
from bjbox.ui.advisor import rows
from bjbox.ui.advisor.rows import count_row, shown
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, View
from bjbox.ui.widgets import PLAYS, choices, faces

ORDINALS = ("1st", "2nd")


def offers(ctx: FaceContext) -> Offers:
    table, rules = shown(ctx), ctx.status.rules
    mine = "Same upcard" if table.same_upcard else "My hand"
    offers: Offers = {
        **rows.card_keys(ctx, by_rank=table.stage != "between" and not table.parked),
        "my_hand": Offer(mine, commands.MyHand(), repeats=True),
        "retype": Offer("Retype", commands.Retype()),
    }
    if table.stage == "deal" and not table.parked:
        offers["upcard"] = Offer("Upcard", commands.Upcard())
    elif table.stage == "between":
        offers["upcard"] = Offer("Were mine", commands.WereMine())
    # A key that can be held acts only on release, so surrender needs rules that allow it.
    surrenders = table.stage == "play" and rules and not rules.why_not_surrender(TEN, 2, None)
    return offers | choices(PLAYS if surrenders else PLAYS[:-1], None)


def draw(ctx: FaceContext) -> View:
    table, hand, digits = shown(ctx), ctx.status.hand_in_turn, rows.echo(rows.last_card(ctx))
    if hand is None:
        return View(tuple(_between_hands(ctx)), digits=digits, prompt=ctx.legend(my_hand="my hand"))
    if table.parked:
        lines = rows.parked(ctx, "My hand is parked", "me")
    elif table.stage == "deal":
        lines = _opening(ctx, hand)
    elif len(hand.cards) == 1:
        lines = _next_split_hand(ctx, hand)
    else:
        lines, digits = _advice(ctx, hand), rows.advice_digits(ctx)
    headline = "" if table.parked else rows.headline(ctx)
    return View(tuple(lines), ("player",), digits, headline=headline)


def _between_hands(ctx: FaceContext) -> list[str]:
    table, count, corner = shown(ctx), count_row(ctx), rows.corner(ctx)
    if not ctx.status.cards_left:
        return [count, ctx.tip("Shoe is empty", f"{ctx.menu_key}, then 1")]
    odds, (long_bet, bet) = rows.edge_words(ctx), rows.bet_words(ctx)
    last, busted = rows.recent_cards(ctx), _just_busted(ctx)
    tips = (f"{ctx.legend(my_hand='me')}  0-9=table", "1=ace  0=ten")
    if ctx.settings.advisor.entry == "tags":
        tips = ("5=low 8=7-9 0=hi", ctx.legend(my_hand="my hand"))
    slips = [*rows.slip_tips(ctx)] if last else []
    if ctx.status.allows(commands.WereMine()):
        slips += [ctx.row(ctx.legend(upcard="last 3 mine"), ctx.legend(upcard="mine"))]
    if ctx.tall:
        money = ctx.row((long_bet, odds and f"Edge {odds}"), (long_bet, odds))
        seen = ctx.row((f"{'BUST' if busted else 'Seen'} {last}", corner))
        return [count, money, seen, ctx.tip(*tips, *slips, ctx.legend(explain="why"))]
    if not table.keyed:
        top = ctx.row((long_bet, odds), (bet, odds))
        return [ctx.tip(top, top, count), ctx.tip(*tips)]
    if busted:
        return [count, ctx.row(*((words, "BUST" + corner) for words in (long_bet, bet)))]
    left = f"{bet} {odds}" if odds else long_bet
    wordings = [(left, last[-many:] + corner) for many in (3, 2, 1)]
    row = ctx.row(*wordings, (left, corner), (bet, corner))
    # Once a hand has been opened the keys are known, and the bet can keep its row.
    if any(input.key == "new hand" for input in table.keyed):
        return [count, row]
    keys = ctx.row((ctx.legend(my_hand="me", back="undo").replace("  ", " "), corner))
    return [rows.row_with_tips(ctx, count, *slips[1:]), ctx.tip(row, row, row, keys)]


def _just_busted(ctx: FaceContext) -> bool:
    places = [input.place for input in shown(ctx).keyed if input.card]
    return any(hand.outcome == "bust" for hand in ctx.status.hands[-1:]) and places[-1] != TABLE


def _opening(ctx: FaceContext, hand: ShownHand) -> list[str]:
    mine, upcard = hand.cards, rows.upcard(ctx)
    cards = ctx.row((f"Me {' '.join([*mine, '_', '_'][:2])}", f"Dlr {upcard or '_'}  "))
    tips = []
    if shown(ctx).next == DEALER:
        asked = "Dealer's upcard?"
    else:
        asked = f"Your {ORDINALS[len(mine)]} card?"
        if shown(ctx).same_upcard:
            tips += [ctx.legend(my_hand="same upcard")]
        if not upcard:
            tips += [ctx.row(ctx.legend(upcard="upcard first"), ctx.legend(upcard="upcard"))]
    if ctx.tall:
        return [cards, asked, count_row(ctx), ctx.tip(*tips, ctx.legend(back="undo"))]
    return [rows.row_with_tips(ctx, cards, *tips), asked]


def _next_split_hand(ctx: FaceContext, hand: ShownHand) -> list[str]:
    earlier = ctx.status.hands[ctx.status.hands.index(hand) - 1]
    top = f"Hand {hand.split - 1}: {'BUST' if earlier.outcome == 'bust' else earlier.total}"
    asked = ctx.row((f"Card to {faces(hand.cards)}?", rows.corner(ctx)))
    below = [count_row(ctx), ctx.legend(back="undo")] if ctx.tall else []
    return [top if hand.split > 1 else "Split", asked, *below]


def _advice(ctx: FaceContext, hand: ShownHand) -> list[str]:
    even_money = rows.is_even_money(ctx, [hand])
    top = rows.hand_row(ctx, hand, f"{hand.split}:" if hand.split else "")
    word = "EVEN MONEY" if even_money and ctx.status.insure else (ctx.status.advice or "").upper()
    play = rows.advice_row(ctx, "CHARLIE" if hand.remark == "charlie" else word)
    tips = (
        "Enter next card",
        ctx.legend(back="undo"),
        ctx.legend(park="park"),
        *rows.legend_rows(ctx, hit="hit", stand="stand"),
        *rows.legend_rows(ctx, double="double", split="split"),
        ctx.legend(review="fix"),
        ctx.legend(explain="why"),
    )
    if not ctx.tall:
        return [rows.row_with_tips(ctx, top, *tips), play]
    insurance = (
        [] if ctx.status.insure is None else [rows.insurance_row(ctx, even_money=even_money)]
    )
    last = rows.row_with_tips(ctx, *insurance, *tips) if insurance else ctx.tip(*tips)
    return [top, play, count_row(ctx), last]
