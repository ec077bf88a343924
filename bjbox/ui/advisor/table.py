"""The keys and the screens for following every seat."""

from bjbox.blackjack import Action
from bjbox.game import commands
from bjbox.game.events import result_of
from bjbox.game.status import DEALER, ShownHand
from bjbox.ui.advisor import rows
from bjbox.ui.advisor.rows import beside_corner, count_row, name_of, shown
from bjbox.ui.context import FaceContext
from bjbox.ui.dealing import in_turn
from bjbox.ui.screen import Offer, Offers, View
from bjbox.ui.widgets import PLAYS, card_offers, cards_row, choices, faces, play_legend, role_of


def offers(ctx: FaceContext) -> Offers:
    table, allows = shown(ctx), ctx.status.allows
    wanted: Offers = {
        "sit_out": Offer("Sits out", commands.EmptySeat()),
        "face_down": Offer("Face down", commands.FaceDown(), repeats=table.stage != "play"),
        "turn_up": Offer("Turn up", commands.TurnUp()),
        "onward": Offer("Round over", commands.EndRound()),
    }
    if allows(commands.DealersTurn()):
        wanted["onward"] = Offer("Dealer's turn", commands.DealersTurn())
    # These share their keys with the plays, so each takes its key only while it is legal.
    offers = card_offers()
    offers |= {role: it for role, it in wanted.items() if it.command and allows(it.command)}
    if ctx.status.insure is not None and table.insured:
        offers["insure"] = Offer(
            "Not insured", commands.Choose(Action.DECLINE), notice="You declined"
        )
    elif ctx.status.insure is not None:
        offers["insure"] = Offer("Insured", commands.Choose(Action.INSURE), notice="You insured")
    # These have no `owner`, so that standing several seats quickly is not taken for a double press.
    return offers | choices(PLAYS if Action.SURRENDER in ctx.status.actions else PLAYS[:-1], None)


def draw(ctx: FaceContext) -> View:
    if shown(ctx).parked:
        lines = rows.parked(ctx, "Cards for no hand", "back")
        return View(tuple(lines), digits=rows.echo(rows.last_card(ctx)))
    return {"over": _result, "deal": _deal, "dealer": _dealers_turn}.get(shown(ctx).stage, _turn)(
        ctx
    )


def _lines(ctx: FaceContext, top: str, asked: str, tips: tuple[str, ...]) -> tuple[str, ...]:
    tips = (*tips, *rows.slip_tips(ctx))
    if not ctx.tall:
        tips = (*_insurance_tip(ctx), *tips)
        long = [tip for tip in tips if not rows.fits_beside_corner(ctx, tip)]
        return rows.row_with_tips(ctx, top, *long), beside_corner(ctx, asked, *tips)
    return top, beside_corner(ctx, asked), count_row(ctx), _tip_row(ctx, tips)


def _tip_row(ctx: FaceContext, tips: tuple[str, ...]) -> str:
    if ctx.status.insure is None:
        return ctx.tip(*tips)
    advice = rows.insurance_row(ctx, even_money=rows.is_even_money(ctx, _my_hands(ctx)))
    return rows.row_with_tips(ctx, advice, *_insurance_tip(ctx), *tips)


def _insurance_tip(ctx: FaceContext) -> tuple[str, ...]:
    tip = ctx.legend(insure="decline" if shown(ctx).insured else "insure")
    return () if ctx.status.insure is None else (tip,)


def _my_hands(ctx: FaceContext) -> list[ShownHand]:
    return [hand for hand in ctx.status.hands if hand.seat in shown(ctx).mine]


def _cards_of(hand: ShownHand) -> str:
    return faces(hand.cards) + "?" * hand.face_down


def _deal(ctx: FaceContext) -> View:
    hand, card = ctx.status.hand_in_turn, rows.last_card(ctx)
    sits_out = ctx.status.allows(commands.EmptySeat())
    tips: tuple[str, ...] = (ctx.legend(sit_out="sits out"),) if sits_out else ()
    tips += (ctx.legend(face_down="face down"),) if hand else ()
    digits = f"{rows.echo(card)[-2:]}-{hand.seat if hand else 'd'}" if card else _next_digits(ctx)
    if not shown(ctx).between_rounds:
        asked = "Upcard" if not hand else "2nd card" if _cards_of(hand) else "1st card"
        return View(_lines(ctx, _dealt_so_far(ctx), asked, tips), digits=digits)
    keys = ("Enter each card", "as it is dealt", "1=ace  0=ten", *tips)
    if ctx.tall:
        lines = (count_row(ctx), _bet_row(ctx), _dealt_so_far(ctx))
        return View((*lines, ctx.tip(*keys)), digits=digits)
    top = rows.row_with_tips(ctx, count_row(ctx), "Enter each card", *keys[2:])
    return View((top, _bet_row(ctx)), digits=digits)


def _next_digits(ctx: FaceContext) -> str:
    return "dL.--" if shown(ctx).next == DEALER else f"P{shown(ctx).next[0]}.--"


def _dealt_so_far(ctx: FaceContext) -> str:
    """Every seat if there is room, or else those nearest to the one that is due a card."""
    in_turn = ctx.status.hand_in_turn
    cards = {hand.seat: _cards_of(hand) + "_" * hand.turn for hand in ctx.status.hands}
    seats = [f"{seat}:{cards.get(seat, '-')}" for seat in range(1, shown(ctx).seats + 1)]
    dealer = f"D:{rows.upcard(ctx)}{'_' * (in_turn is None)}"
    turn, fit = (in_turn and in_turn.seat) or len(seats), (ctx.columns - 3) // 5
    fit = len(seats) if len(" ".join([*seats, dealer])) <= ctx.columns else fit
    start = max(0, turn - fit)
    return ctx.row((" ".join(seats[start : start + fit]), dealer))


def _turn(ctx: FaceContext) -> View:
    table, hand = shown(ctx), in_turn(ctx)
    name = name_of(ctx, hand.place or "")
    if hand.face_down:
        cards = f"{name} {_cards_of(hand)[:8]} v {rows.upcard(ctx)}"
        top = ctx.row((cards, "" if ctx.tall else rows.beside_cards(ctx)), cards)
        digits = f"P{hand.seat}.--"
    else:
        top, digits = rows.hand_row(ctx, hand, f"{name} "), f"P{hand.seat}.{hand.total:2}"
    plays = [play for play in PLAYS[1:] if play in ctx.status.actions]
    tips = tuple(play_legend(ctx, play) for play in plays)
    tips += (ctx.legend(turn_up="turn up"),) if ctx.status.allows(commands.TurnUp()) else ()
    tips += (ctx.legend(onward="dealer"),)
    digits, headline = rows.advice_digits(ctx, digits), rows.headline(ctx)
    if hand.seat in table.mine and ctx.status.cell:
        lines = _advice(ctx, top, (*tips, *rows.slip_tips(ctx), ctx.legend(explain="why")))
        return View(lines, ("player",), digits, headline=headline)
    if table.stage == "showdown":
        asked, tips = "Turn up", (ctx.legend(stand="skip"), ctx.legend(onward="skip all"))
    elif table.turning_up:
        asked = "Turn up"
    else:
        asked = table.chosen.title() if table.chosen else "Next card"
    return View(_lines(ctx, top, asked, tips), digits=digits, headline=headline)


def _advice(ctx: FaceContext, top: str, tips: tuple[str, ...]) -> tuple[str, ...]:
    advice = ctx.status.advice
    words = [(advice or "").upper()]
    if advice in (Action.STAND, Action.SURRENDER):  # These two have to be entered.
        key = ctx.key(role_of(advice))
        words = [f"{words[0]} ({key})", f"{words[0][:4]} ({key})", f"{words[0][:4]} {key}", *words]
    elif shown(ctx).chosen:  # Without this, its key would seem to have done nothing.
        words = [f"You {words[0]}", f"You {words[0][:4]}"]
    play = rows.advice_row(ctx, *words)
    if ctx.tall:
        return top, play, count_row(ctx), _tip_row(ctx, tips)
    return rows.row_with_tips(ctx, top, *_insurance_tip(ctx), *tips), play


def _dealers_turn(ctx: FaceContext) -> View:
    dealer = ctx.status.dealer
    assert dealer
    tail = "INSURE" if ctx.status.insure and not ctx.tall else str(dealer.total)
    top = cards_row(ctx, "Dealer ", dealer.cards, (tail,))
    lines = _lines(ctx, top, "Next card", (ctx.legend(onward="end round"),))
    digits = rows.advice_digits(ctx, f"dL.{dealer.total:2}")
    return View(lines, ("dealer",), digits, headline=rows.headline(ctx))


def _result(ctx: FaceContext) -> View:
    """My hands first, and then the others, while the bet stays on show."""
    hands, dealer, net = ctx.status.hands, ctx.status.dealer, shown(ctx).net
    count, bet = count_row(ctx), _bet_row(ctx)
    mine = [at for at, hand in enumerate(hands) if hand.seat in shown(ctx).mine and hand.outcome]
    others = [at for at, hand in enumerate(hands) if hand.outcome and at not in mine]
    if dealer is None or not mine + others:
        return View((count, bet), digits=_next_digits(ctx))
    said = {at: _outcome_row(ctx, hands[at], dealer) for at in mine + others}
    total = (
        []
        if net is None
        else [f"You {net:+g} bet{'s' * (abs(net) != 1)}" if net else "You are even"]
    )
    first, rest = [said[at] for at in mine], [said[at] for at in others]
    if ctx.status.allows(commands.DealersTurn()):
        rest.insert(0, ctx.row(ctx.legend(onward="dealer draws"), ctx.legend(onward="dealer")))
    if ctx.tall:
        lines: tuple[str, ...] = (ctx.tip(*first, *total or ["You sat out"]), bet, count)
        lines += (ctx.tip(*rest) if rest else ctx.legend(back="undo"),)
    else:
        lines = (ctx.tip(*first[:1], *first, *total, *rest, count), bet)
    hand = hands[(mine + others)[0]]
    sums = "".join(f"{each.total:2}" for each in (hand, dealer))
    amount = () if ctx.status.bet is None else ("bEt ", f"{ctx.status.bet:4}")
    leds = () if net is None else (result_of(net),)
    headline = "".join(leds).upper()
    return View(
        lines, leds, ctx.tip(sums, sums, *amount), headline=headline, hand=hands.index(hand)
    )


def _outcome_row(ctx: FaceContext, hand: ShownHand, dealer: ShownHand) -> str:
    assert hand.place and hand.outcome
    name, word = name_of(ctx, hand.place), hand.outcome.upper()
    if hand.outcome == "win" and hand.remark == "charlie":
        return ctx.row((f"{name} Charlie", word))
    if hand.outcome in ("bust", "surrender", "blackjack"):  # The dealer's total has no part in it.
        return ctx.row((f"{name} {hand.total}", word), (name, word))
    theirs = "BJ" if dealer.remark == "blackjack" else dealer.total
    return ctx.row(
        (f"{name} {hand.total} v {theirs}", word), (f"{name} {hand.total}v{theirs}", word)
    )


def _bet_row(ctx: FaceContext) -> str:
    (long_bet, bet), odds = rows.bet_words(ctx), rows.edge_words(ctx)
    wordings = (f"{long_bet} {odds}", f"{bet} {odds}", long_bet, bet)
    return ctx.row(*((words.strip(), rows.corner(ctx)) for words in wordings))
