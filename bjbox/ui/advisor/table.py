"""The keys and the screens for following every seat."""

from bjbox.blackjack import Action
from bjbox.blackjack.cards import Total, is_blackjack
from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.game.state.real_round import DEALER
from bjbox.game.state.table_round import TableRound
from bjbox.game.status import ShownHand
from bjbox.ui.advisor import rows
from bjbox.ui.advisor.rows import beside_corner, count_row, if_legal, name_of, shown
from bjbox.ui.context import FaceContext
from bjbox.ui.dealing import result_of
from bjbox.ui.screen import Offer, Offers, View
from bjbox.ui.widgets import PLAYS, card_offers, cards_row, choices, faces, role_of, total_digits


def offers(ctx: FaceContext, round: TableRound) -> Offers:
    offers = card_offers()
    if round.can_sit_out:
        offers["sit_out"] = if_legal(ctx, "Sits out", commands.EmptySeat())
    if round.can_deal_face_down:
        offers["face_down"] = Offer("Face down", commands.FaceDown(), repeats=round.stage != "play")
    if round.can_turn_up:
        offers["turn_up"] = if_legal(ctx, "Turn up", commands.TurnUp())
    if round.can_turn_to_dealer:
        offers["onward"] = if_legal(ctx, "Dealer's turn", commands.DealersTurn())
    elif not round.at_rest:
        offers["onward"] = if_legal(ctx, "Round over", commands.EndRound())
    if ctx.status.insure is not None:
        other = Action.DECLINE if shown(ctx).insured else Action.INSURE
        offers["insure"] = Offer(
            "Not insured" if shown(ctx).insured else "Insured", commands.Choose(other)
        )
    # No hand owns these keys: standing several seats in quick succession is no double press.
    plays = PLAYS if Action.SURRENDER in round.plays else PLAYS[:-1]
    return offers | choices(ctx, plays, None)


def draw(ctx: FaceContext, reading: Reading, round: TableRound) -> View:
    if round.parked:
        lines = rows.parked(ctx, reading, "Cards for no hand", "back")
        return View(tuple(lines), digits=rows.echo(rows.last_card(reading)))
    if round.stage == "over":
        return _result(ctx, reading, round)
    if round.stage == "deal":
        return _deal(ctx, reading, round)
    if round.stage == "dealer":
        return _dealers_turn(ctx, reading)
    return _turn(ctx, reading, round)


def _lines(
    ctx: FaceContext, reading: Reading, top: str, asked: str, tips: tuple[str, ...]
) -> tuple[str, ...]:
    tips = (*tips, *rows.slip_tips(ctx))
    if not ctx.tall:
        tips = (*_insurance_tip(ctx), *tips)
        long = [tip for tip in tips if not rows.fits_beside_corner(ctx, tip)]
        return rows.now_and_then(ctx, top, *long), beside_corner(ctx, asked, *tips)
    return top, beside_corner(ctx, asked), count_row(ctx, reading), _tip_row(ctx, reading, tips)


def _tip_row(ctx: FaceContext, reading: Reading, tips: tuple[str, ...]) -> str:
    if ctx.status.insure is None:
        return ctx.tip(*tips)
    advice = rows.insurance_row(ctx, even_money=_even_money(reading))
    return rows.now_and_then(ctx, advice, *_insurance_tip(ctx), *tips)


def _insurance_tip(ctx: FaceContext) -> tuple[str, ...]:
    tip = ctx.legend(insure="decline" if shown(ctx).insured else "insure")
    return () if ctx.status.insure is None else (tip,)


def _even_money(reading: Reading) -> bool:
    mine = (reading.round.seats[number - 1] for number in reading.mine)
    return reading.shoe.rules.has_even_money and all(
        is_blackjack(seat.cards) for seat in mine if seat.round
    )


def _deal(ctx: FaceContext, reading: Reading, round: TableRound) -> View:
    tips: tuple[str, ...] = (ctx.legend(sit_out="sits out"),) if round.can_sit_out else ()
    tips += (ctx.legend(face_down="face down"),) if round.turn else ()
    card = rows.last_card(reading)
    digits = f"{rows.echo(card)[-2:]}-{round.turn or 'd'}" if card else _next_digits(ctx)
    if round.begun:
        asked = "Upcard" if not round.turn else "2nd card" if round.seat.cards else "1st card"
        return View(_lines(ctx, reading, _dealt_so_far(ctx, round), asked, tips), digits=digits)
    keys = ("Key each card", "as it is dealt", "1=ace  0=ten", *tips)
    if ctx.tall:
        lines = (count_row(ctx, reading), _bet_row(ctx, reading), _dealt_so_far(ctx, round))
        return View((*lines, ctx.tip(*keys)), digits=digits)
    top = rows.now_and_then(ctx, count_row(ctx, reading), "Key cards dealt", *keys[2:])
    return View((top, _bet_row(ctx, reading)), digits=digits)


def _next_digits(ctx: FaceContext) -> str:
    return "dL.--" if shown(ctx).next == DEALER else f"P{shown(ctx).next[0]}.--"


def _dealt_so_far(ctx: FaceContext, round: TableRound) -> str:
    """Every seat if there is room, or else those nearest to the one that is due a card."""
    seats = [
        f"{number}:{'-' if seat.empty else faces(seat.cards)}{'_' * (number == round.turn)}"
        for number, seat in enumerate(round.seats, start=1)
    ]
    dealer = f"D:{faces(round.dealer)}{'_' * (round.turn is None)}"
    turn, fit = round.turn or len(seats), (ctx.columns - 3) // 5
    fit = len(seats) if len(" ".join([*seats, dealer])) <= ctx.columns else fit
    start = max(0, turn - fit)
    return ctx.row((" ".join(seats[start : start + fit]), dealer))


def _turn(ctx: FaceContext, reading: Reading, round: TableRound) -> View:
    assert round.turn
    seat, amended = round.seat, round.amended
    name = name_of(ctx, seat.place(round.turn))
    if seat.round:
        top = rows.hand_row(ctx, reading, seat.round, seat.round.turn or 0, f"{name} ")
        digits = f"P{round.turn}.{seat.round.hand.total.points:2}"
    else:
        aside = "" if ctx.tall else rows.beside_cards(ctx, reading)
        cards = f"{name} {faces(seat.cards)[:8]} v {round.dealer[0]}"
        top, digits = ctx.row((cards, aside), cards), f"P{round.turn}.--"
    tips = tuple(
        ctx.legend(**{role_of(play): "surr." if play is Action.SURRENDER else play.value})
        for play in round.plays
        if play is not Action.HIT
    )
    tips += (ctx.legend(turn_up="turn up"),) if round.can_turn_up else ()
    tips += (ctx.legend(onward="dealer"),)
    digits, headline = rows.advice_digits(ctx, digits), rows.headline(ctx)
    if round.turn in reading.mine and round.choosing:
        lines = _advice(ctx, reading, top, (*tips, *rows.slip_tips(ctx), ctx.legend(explain="why")))
        return View(lines, ("player",), digits, headline=headline)
    if round.stage == "showdown":
        asked, tips = "Turn up", (ctx.legend(stand="skip"), ctx.legend(onward="skip all"))
    elif round.turning_up:
        asked = "Turn up"
    else:
        asked = amended.title() if amended else "Next card"
    return View(_lines(ctx, reading, top, asked, tips), digits=digits, headline=headline)


def _advice(ctx: FaceContext, reading: Reading, top: str, tips: tuple[str, ...]) -> tuple[str, ...]:
    advice = ctx.status.advice
    words = [(advice or "").upper()]
    if advice in (Action.STAND, Action.SURRENDER):  # These two have to be keyed.
        key = ctx.key(role_of(advice))
        words = [f"{words[0]} ({key})", f"{words[0][:4]} ({key})", f"{words[0][:4]} {key}", *words]
    elif reading.round.amended:  # Or its key would seem to have done nothing.
        words = [f"You {words[0]}", f"You {words[0][:4]}"]
    play = rows.advice_row(ctx, *words)
    if ctx.tall:
        return top, play, count_row(ctx, reading), _tip_row(ctx, reading, tips)
    return rows.now_and_then(ctx, top, *_insurance_tip(ctx), *tips), play


def _dealers_turn(ctx: FaceContext, reading: Reading) -> View:
    dealer = ctx.status.dealer
    assert dealer
    tail = "INSURE" if ctx.status.insure and not ctx.tall else str(dealer.total)
    top = cards_row(ctx, "Dealer ", dealer.cards, (tail,))
    lines = _lines(ctx, reading, top, "Next card", (ctx.legend(onward="end round"),))
    digits = rows.advice_digits(ctx, f"dL.{dealer.total:2}")
    return View(lines, ("dealer",), digits, headline=rows.headline(ctx))


def _result(ctx: FaceContext, reading: Reading, round: TableRound) -> View:
    """My hands first, and then the others, while the bet stays on show."""
    hands, dealer, net = ctx.status.hands, ctx.status.dealer, shown(ctx).net
    count, bet = count_row(ctx, reading), _bet_row(ctx, reading)
    mine = [at for at, hand in enumerate(hands) if hand.seat in reading.mine and hand.outcome]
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
    if round.can_turn_to_dealer:
        rest.insert(0, ctx.row(ctx.legend(onward="dealer draws"), ctx.legend(onward="dealer")))
    if ctx.tall:
        lines: tuple[str, ...] = (ctx.tip(*first, *total or ["You sat out"]), bet, count)
        lines += (ctx.tip(*rest) if rest else ctx.legend(back="undo"),)
    else:
        lines = (ctx.tip(*first[:1], *first, *total, *rest, count), bet)
    hand = hands[(mine + others)[0]]
    sums = "".join(total_digits(Total(each.total, soft=False)) for each in (hand, dealer))
    amount = () if ctx.status.bet is None else ("bEt ", f"{ctx.status.bet:4}")
    leds = () if net is None else (result_of(net),)
    headline = "".join(leds).upper()
    return View(
        lines, leds, ctx.tip(sums, sums, *amount), headline=headline, hand=hands.index(hand)
    )


def _outcome_row(ctx: FaceContext, hand: ShownHand, dealer: ShownHand) -> str:
    assert hand.place and hand.outcome
    name, word = name_of(ctx, hand.place), hand.outcome.upper()
    if hand.outcome == "win" and ctx.status.rules and ctx.status.rules.is_charlie(len(hand.cards)):
        return ctx.row((f"{name} Charlie", word))
    if hand.outcome in ("bust", "surrender", "blackjack"):  # The dealer's total has no part in it.
        return ctx.row((f"{name} {hand.total}", word), (name, word))
    theirs = "BJ" if is_blackjack(dealer.cards) else dealer.total
    return ctx.row(
        (f"{name} {hand.total} v {theirs}", word), (f"{name} {hand.total}v{theirs}", word)
    )


def _bet_row(ctx: FaceContext, reading: Reading) -> str:
    (long_bet, bet), odds = rows.bet_words(ctx, reading), rows.edge_words(ctx)
    wordings = (f"{long_bet} {odds}", f"{bet} {odds}", long_bet, bet)
    return ctx.row(*((words.strip(), rows.corner(ctx)) for words in wordings))
