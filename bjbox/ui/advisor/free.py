"""The keys and the screens of free entry."""

from bjbox.blackjack import Round
from bjbox.blackjack.cards import TEN
from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.game.state.free_round import FreeRound
from bjbox.game.state.real_round import DEALER
from bjbox.ui.advisor import rows
from bjbox.ui.advisor.rows import count_row, if_legal
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers, View
from bjbox.ui.widgets import PLAYS, choices, faces

ORDINALS = ("1st", "2nd")


def offers(ctx: FaceContext, round: FreeRound) -> Offers:
    mine = "Same upcard" if round.can_share_upcard else "My hand"
    offers: Offers = {
        **rows.card_keys(ctx, by_rank=round.stage != "between" and not round.parked),
        "my_hand": Offer(mine, commands.MyHand(), repeats=True),
        "retype": if_legal(ctx, "Retype", commands.Retype()),
    }
    if round.stage == "deal" and not round.parked:
        offers["upcard"] = if_legal(ctx, "Upcard", commands.Upcard())
    elif round.stage == "between":
        offers["upcard"] = if_legal(ctx, "Were mine", commands.WereMine())
    return offers | choices(ctx, PLAYS if _can_surrender(round) else PLAYS[:-1], None)


def draw(ctx: FaceContext, reading: Reading, round: FreeRound) -> View:
    digits = rows.echo(rows.last_card(reading))
    if round.stage == "between":
        lines = _between_hands(ctx, reading, round)
        return View(tuple(lines), digits=digits, prompt=ctx.legend(my_hand="my hand"))
    mine = round.seats[-1].round
    if round.parked:
        lines = rows.parked(ctx, reading, "My hand is parked", "me")
    elif mine is None:
        lines = _opening(ctx, reading, round)
    elif round.shown is None:
        lines = _next_split_hand(ctx, reading, mine)
    else:
        lines, digits = _advice(ctx, reading, mine, round.shown), rows.advice_digits(ctx)
    headline = "" if round.parked else rows.headline(ctx)
    return View(tuple(lines), ("player",), digits, headline=headline)


def _can_surrender(round: FreeRound) -> bool:
    """A key that can be held acts only on release, so it is not offered where it is of no use."""
    return round.stage == "play" and not round.rules.why_not_surrender(TEN, 2, None)


def _between_hands(ctx: FaceContext, reading: Reading, round: FreeRound) -> list[str]:
    shoe, count, corner = reading.shoe, count_row(ctx, reading), rows.corner(ctx)
    if sum(shoe.unseen) < 0.5:
        return [count, ctx.tip("Shoe is empty", f"{ctx.menu_key}, then 1")]
    odds, (long_bet, bet) = rows.edge_words(ctx), rows.bet_words(ctx, reading)
    last, busted = "".join(shoe.recent), _just_busted(round)
    tips = (f"{ctx.legend(my_hand='me')}  0-9=table", "1=ace  0=ten")
    if reading.keys_tags:
        tips = ("5=low 8=7-9 0=hi", ctx.legend(my_hand="my hand"))
    slips = [*rows.slip_tips(ctx)] if last else []
    if rows.is_legal(ctx, commands.WereMine):
        slips += [ctx.row(ctx.legend(upcard="last 3 mine"), ctx.legend(upcard="mine"))]
    if ctx.tall:
        money = ctx.row((long_bet, odds and f"Edge {odds}"), (long_bet, odds))
        seen = ctx.row((f"{'BUST' if busted else 'Seen'} {last}", corner))
        return [count, money, seen, ctx.tip(*tips, *slips, ctx.legend(explain="why"))]
    if not shoe.last_key:
        top = ctx.row((long_bet, odds), (bet, odds))
        return [ctx.tip(top, top, count), ctx.tip(*tips)]
    if busted:
        return [count, ctx.row(*((words, "BUST" + corner) for words in (long_bet, bet)))]
    left = f"{bet} {odds}" if odds else long_bet
    wordings = [(left, last[-many:] + corner) for many in (3, 2, 1)]
    row = ctx.row(*wordings, (left, corner), (bet, corner))
    # Once a hand has been opened the keys are known, and the bet can keep its row.
    if round.seats:
        return [count, row]
    keys = ctx.row((ctx.legend(my_hand="me", back="undo").replace("  ", " "), corner))
    return [rows.now_and_then(ctx, count, *slips[1:]), ctx.tip(row, row, row, keys)]


def _just_busted(round: FreeRound) -> bool:
    mine = round.seats[-1].round if round.seats else None
    return bool(mine and mine.hands[-1].bust and not round.later and not round.ended)


def _opening(ctx: FaceContext, reading: Reading, round: FreeRound) -> list[str]:
    mine, upcard = round.seats[-1].cards, "".join(round.dealer)
    cards = ctx.row((f"Me {' '.join([*mine, '_', '_'][:2])}", f"Dlr {upcard or '_'}  "))
    tips = []
    if rows.shown(ctx).next == DEALER:
        asked = "Dealer's upcard?"
    else:
        asked = f"Your {ORDINALS[len(mine)]} card?"
        if round.can_share_upcard:
            tips += [ctx.legend(my_hand="same upcard")]
        if not upcard:
            tips += [ctx.row(ctx.legend(upcard="upcard first"), ctx.legend(upcard="upcard"))]
    if ctx.tall:
        return [cards, asked, count_row(ctx, reading), ctx.tip(*tips, ctx.legend(back="undo"))]
    return [rows.now_and_then(ctx, cards, *tips), asked]


def _next_split_hand(ctx: FaceContext, reading: Reading, mine: Round) -> list[str]:
    assert mine.turn is not None
    earlier = mine.hands[mine.turn - 1]
    top = f"Hand {mine.turn}: " + ("BUST" if earlier.bust else str(earlier.total.points))
    asked = ctx.row((f"Card to {faces(mine.hand.cards[:1])}?", rows.corner(ctx)))
    below = [count_row(ctx, reading), ctx.legend(back="undo")] if ctx.tall else []
    return [top if mine.turn else "Split", asked, *below]


def _advice(ctx: FaceContext, reading: Reading, mine: Round, at: int) -> list[str]:
    even_money = mine.hands[0].natural and mine.rules.has_even_money
    top = rows.hand_row(ctx, reading, mine, at, f"{at + 1}:" if mine.hands[at].split else "")
    word = "EVEN MONEY" if even_money and ctx.status.insure else (ctx.status.advice or "").upper()
    play = rows.advice_row(ctx, "CHARLIE" if mine.is_charlie(mine.hands[at]) else word)
    tips = (
        "Key next card",
        ctx.legend(back="undo"),
        ctx.legend(park="park"),
        *rows.in_rows(ctx, hit="hit", stand="stand"),
        *rows.in_rows(ctx, double="double", split="split"),
        ctx.legend(review="fix"),
        ctx.legend(explain="why"),
    )
    if not ctx.tall:
        return [rows.now_and_then(ctx, top, *tips), play]
    insurance = (
        [] if ctx.status.insure is None else [rows.insurance_row(ctx, even_money=even_money)]
    )
    last = rows.now_and_then(ctx, *insurance, *tips) if insurance else ctx.tip(*tips)
    return [top, play, count_row(ctx, reading), last]
