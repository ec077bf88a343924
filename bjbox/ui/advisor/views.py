"""How the advisor looks. The bottom right corner always says where the next card goes."""

from msgspec.structs import replace

from bjbox.blackjack import Action, Round
from bjbox.game.advisor.reading import Reading
from bjbox.game.state.my_hand import MyHand
from bjbox.game.state.real_shoe import RealShoe, group_of
from bjbox.strategy import bets
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offers, View
from bjbox.ui.widgets import (
    card_of,
    card_offers,
    cards_row,
    faces,
    percent,
    signed,
    total_words,
)

SPELLED = {
    Action.HIT: "HIt ",
    Action.STAND: "Stnd",
    Action.DOUBLE: "dbL ",
    Action.SPLIT: "SPLt",
    Action.SURRENDER: "Surr",
    Action.INSURE: "InS ",
}
TO_TABLE = ">TBL"
ECHOES = {"T": "10", "L": "Lo", "Z": "nIL", "H": "HI"}
ORDINALS = ("1st", "2nd")


def advisor(ctx: FaceContext, reading: Reading) -> View:
    hand = reading.hand
    keys = reading.shoe.keys
    digits = echo(
        reading.shoe.recent[-1] if keys and keys[-1].cards and keys[-1].what != "retype" else ""
    )
    if hand is None:
        rows = _between_hands(ctx, reading)
    elif hand.parked:
        rows = _parked(ctx, reading)
    elif hand.round is None:
        rows = _opening(ctx, reading, hand)
    elif hand.shown is None:
        rows = _next_split_hand(ctx, reading, hand.round)
    else:
        rows, digits = _advice(ctx, reading, hand, hand.round, hand.shown)
    headline = ctx.status.advice.upper() if ctx.status.advice else ""
    return View(tuple(rows), ("player",) if hand else (), digits, headline=headline)


def count_row(ctx: FaceContext, reading: Reading) -> str:
    count, unseen = reading.method.count, reading.shoe.unseen
    running = f"RC{signed(count.running(unseen))}"
    decks = f"{sum(unseen) / 52:.1f}d"
    if count.by_running:
        # Those who use an unbalanced count go by the running count alone.
        return ctx.row((running, f"{decks} left"), (running, decks))
    fine = f"{running} TC{signed(count.tenths(unseen), 1)}"
    whole = f"{running} TC{signed(count.floored(unseen))}"
    return ctx.row((fine, decks), (whole, decks), whole)


def _between_hands(ctx: FaceContext, reading: Reading) -> list[str]:
    shoe = reading.shoe
    if not round(sum(shoe.unseen)):
        return [count_row(ctx, reading), ctx.tip("Shoe is empty", f"{ctx.menu_key}, then 1")]
    edge, (long_bet, bet) = reading.edge(), _bet(ctx, reading)
    odds = "" if edge is None else percent(edge, 2 if ctx.tall else 1)
    last, busted = "".join(shoe.recent), _just_busted(shoe)
    tips = (f"{ctx.legend(my_hand='me')}  0-9=table", "1=ace  0=ten")
    if ctx.settings.advisor.entry == "tags":
        tips = ("5=low 8=7-9 0=hi", ctx.legend(my_hand="my hand"))
    if ctx.tall:
        money = ctx.row((long_bet, odds and f"Edge {odds}"), (long_bet, odds))
        seen = ctx.row((f"{'BUST' if busted else 'Seen'} {last}", TO_TABLE))
        return [
            count_row(ctx, reading),
            money,
            seen,
            ctx.tip(*tips, ctx.legend(back="undo", explain="why")),
        ]
    if not shoe.keys:
        top = ctx.row((long_bet, odds), (bet, odds))
        return [ctx.tip(top, top, count_row(ctx, reading)), ctx.tip(*tips)]
    if busted:
        return [
            count_row(ctx, reading),
            ctx.row(*((words, "BUST" + TO_TABLE) for words in (long_bet, bet))),
        ]
    left = f"{bet} {odds}" if odds else long_bet
    wordings = [(left, last[-many:] + TO_TABLE) for many in (3, 2, 1)]
    row = ctx.row(*wordings, (left, TO_TABLE), (bet, TO_TABLE))
    # Once a hand has been opened the keys are known, and the bet can keep its row.
    keys = ctx.row((ctx.legend(my_hand="me", back="undo").replace("  ", " "), TO_TABLE))
    return [count_row(ctx, reading), row if shoe.hand else ctx.tip(row, row, row, keys)]


def _just_busted(shoe: RealShoe) -> bool:
    hand = shoe.hand
    return bool(hand and hand.round and hand.round.hands[-1].bust and shoe.keys[-1].what == "mine")


def _bet(ctx: FaceContext, reading: Reading) -> tuple[str, str]:
    """The bet in a long and a short wording."""
    if ctx.settings.advisor.bet == "factor":
        factor = bets.factor(reading.method.count, reading.shoe.rules.decks, reading.shoe.unseen)
        shown = "X" if factor is None else signed(factor)
        return f"Factor {shown}", f"F{shown}"
    if (bet := reading.bet()) == 0:
        return "Sit out", "Out"
    amount = "$.." if bet is None else f"${bet}"
    return f"Bet {amount}", amount


def _parked(ctx: FaceContext, reading: Reading) -> list[str]:
    last = "".join(reading.shoe.recent)
    if ctx.tall:
        seen = ctx.row((f"Seen {last}", TO_TABLE))
        return [count_row(ctx, reading), "My hand is parked", seen, f"{ctx.key('park')} to resume"]
    corner = last[-1:] + TO_TABLE
    return [count_row(ctx, reading), ctx.row((ctx.tip("Parked", ctx.legend(park="me")), corner))]


def _opening(ctx: FaceContext, reading: Reading, hand: MyHand) -> list[str]:
    mine = " ".join([*hand.first_cards, "_", "_"][:2])
    cards = ctx.row((f"Me {mine}", f"Dlr {hand.upcard or '_'}  "))
    if hand.next_place == "upcard":
        asked, tip = "Dealer's upcard?", ""
    else:
        asked = f"Your {ORDINALS[len(hand.first_cards)]} card?"
        tip = (
            ""
            if hand.upcard
            else ctx.row(ctx.legend(upcard="upcard first"), ctx.legend(upcard="upcard"))
        )
    return (
        [cards, asked, count_row(ctx, reading), tip or ctx.legend(back="undo")]
        if ctx.tall
        else [cards, asked]
    )


def _next_split_hand(ctx: FaceContext, reading: Reading, round: Round) -> list[str]:
    assert round.turn is not None
    earlier = round.hands[round.turn - 1]
    top = f"Hand {round.turn}: " + ("BUST" if earlier.bust else str(earlier.total.points))
    asked = ctx.row((f"Card to {faces(round.hand.cards)}?", _to_me(round)))
    return (
        [top, asked, count_row(ctx, reading), ctx.legend(back="undo")] if ctx.tall else [top, asked]
    )


def _advice(
    ctx: FaceContext, reading: Reading, hand: MyHand, round: Round, shown: int
) -> tuple[list[str], str]:
    advice, insurance = reading.advice(), reading.insurance()
    insures = insurance is not None and insurance.action is Action.INSURE
    even_money = round.hands[0].natural and round.rules.has_even_money
    corner = "INSURE" if insures else "No ins" if insurance else _count_corner(reading)
    top = _my_cards(ctx, round, shown, "" if ctx.tall else corner)
    if advice is None:
        return [top, "Thinking..."], "    "
    followed = hand.following(hand.amended or advice.action)
    assert followed.round
    place = _to_me(followed.round) if followed.next_place == "mine" else TO_TABLE
    word = advice.action.upper()
    if hand.amended and hand.amended is not advice.action:
        did = hand.amended.upper()
        play = ctx.row(
            (f"{did}, not {advice.action}", place), (f"You {did}", place), (f"You {did[:4]}", place)
        )
    elif insures and even_money:
        play = ctx.row(("EVEN MONEY", place))
    else:
        play = ctx.row((word, place))
    spelled = SPELLED[advice.action]
    digits = ctx.cycle((SPELLED[Action.INSURE], spelled), 1.0) if insures else spelled
    if not ctx.tall:
        return [top, play], digits
    last = ctx.tip(
        "Key the next card",
        ctx.legend(hit="hit", stand="stand"),
        ctx.legend(explain="why"),
        ctx.legend(park="park"),
    )
    if insurance:
        last = ("Take " if insures else "No ") + ("even money" if even_money else "insurance")
    return [top, play, count_row(ctx, reading), last], digits


def _my_cards(ctx: FaceContext, round: Round, place: int, corner: str) -> str:
    hand, upcard = round.hands[place], round.dealer[0]
    label = f"{place + 1}:" if hand.split else ""
    cards, total = label + faces(hand.cards), total_words(hand.total)[-1]
    wide, tight = f"{cards} {total} v {upcard}", f"{cards} {total}v{upcard}"
    if len(tight) > ctx.columns:
        return cards_row(ctx, label, hand.cards, (f"{total} v {upcard}",))
    return ctx.row((wide, corner), (tight, corner), wide, tight)


def _count_corner(reading: Reading) -> str:
    count, unseen = reading.method.count, reading.shoe.unseen
    if count.by_running:
        return f"RC{signed(count.running(unseen))}"
    return f"TC{signed(count.floored(unseen))}"


def _to_me(round: Round) -> str:
    assert round.turn is not None
    return f">ME{round.turn + 1}" if len(round.hands) > 1 else ">ME"


def echo(card: str) -> str:
    return f"{ECHOES.get(card, card):>4}"


def card_keys(ctx: FaceContext, *, by_rank: bool = False) -> Offers:
    offers = card_offers()
    if by_rank or ctx.settings.advisor.entry != "tags":
        return offers
    return {
        key: replace(card, label=group_of(card_of(key)).title()) for key, card in offers.items()
    }
