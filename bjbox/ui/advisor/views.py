"""How the advisor looks. The bottom right corner always says where the next card goes."""

from bjbox.blackjack import Action, Round
from bjbox.frame import Key
from bjbox.strategy import bets
from bjbox.ui.advisor.hand import Keyed, MyHand
from bjbox.ui.advisor.reading import Reading
from bjbox.ui.advisor.shoe import RealShoe, group_of
from bjbox.ui.context import Context
from bjbox.ui.screen import View
from bjbox.ui.widgets import (
    DIGITS,
    PLAY_KEYS,
    card_of,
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
RANK_TIPS = ("#=me  0-9=table", "1=ace  0=ten")
TAG_TIPS = ("5=low 8=7-9 0=hi", "#=my hand")
ECHOES = {"T": "10", "L": "Lo", "Z": "nIL", "H": "HI"}
ORDINALS = ("1st", "2nd")


def advisor(reading: Reading) -> View:
    hand = reading.hand
    digits = echo(reading.shoe.keys)
    if hand is None:
        rows = _between_hands(reading)
    elif hand.parked:
        rows = _parked(reading)
    elif hand.round is None:
        rows = _opening(reading, hand)
    elif hand.shown is None:
        rows = _next_split_hand(reading, hand.round)
    else:
        rows, digits = _advice(reading, hand, hand.round, hand.shown)
    return View(tuple(rows), _keys(reading), ("player",) if hand else (), digits)


def count_row(reading: Reading) -> str:
    count, unseen = reading.method.count, reading.shoe.unseen
    running = f"RC{signed(count.running(unseen))}"
    decks = f"{sum(unseen) / 52:.1f}d"
    if count.imbalance:
        # Those who use an unbalanced count go by the running count alone.
        return reading.ctx.row((running, f"{decks} left"), (running, decks))
    fine = f"{running} TC{signed(count.tenths(unseen), 1)}"
    whole = f"{running} TC{signed(count.floored(unseen))}"
    return reading.ctx.row((fine, decks), (whole, decks), whole)


def _between_hands(reading: Reading) -> list[str]:
    ctx, shoe = reading.ctx, reading.shoe
    if not round(sum(shoe.unseen)):
        return [count_row(reading), ctx.tip("Shoe is empty", "Hold #, then 1")]
    edge, (long_bet, bet) = reading.edge(), _bet(reading)
    odds = "" if edge is None else percent(edge, 2 if ctx.tall else 1)
    last, busted = recent(shoe.keys), _just_busted(shoe)
    tips = TAG_TIPS if ctx.settings.advisor.entry == "tags" else RANK_TIPS
    if ctx.tall:
        money = ctx.row((long_bet, odds and f"Edge {odds}"), (long_bet, odds))
        seen = ctx.row((f"{'BUST' if busted else 'Seen'} {last}", TO_TABLE))
        return [count_row(reading), money, seen, ctx.tip(*tips, "C=undo  Hold D=why")]
    if not shoe.keys:
        top = ctx.row((long_bet, odds), (bet, odds))
        return [ctx.tip(top, top, count_row(reading)), ctx.tip(*tips)]
    if busted:
        return [
            count_row(reading),
            ctx.row(*((words, "BUST" + TO_TABLE) for words in (long_bet, bet))),
        ]
    left = f"{bet} {odds}" if odds else long_bet
    wordings = [(left, last[-many:] + TO_TABLE) for many in (3, 2, 1)]
    row = ctx.row(*wordings, (left, TO_TABLE), (bet, TO_TABLE))
    # Once a hand has been opened the keys are known, and the bet can keep its row.
    return [count_row(reading), row if shoe.hand else ctx.tip(row, row, row, "#=me C=undo >TBL")]


def _just_busted(shoe: RealShoe) -> bool:
    hand = shoe.hand
    return bool(hand and hand.round and hand.round.hands[-1].bust and shoe.keys[-1].what == "mine")


def _bet(reading: Reading) -> tuple[str, str]:
    """The bet in a long and a short wording."""
    if reading.ctx.settings.advisor.bet == "factor":
        factor = bets.factor(reading.method.count, reading.shoe.rules.decks, reading.shoe.unseen)
        shown = "X" if factor is None else signed(factor)
        return f"Factor {shown}", f"F{shown}"
    amount = "$.." if (bet := reading.bet()) is None else f"${bet}"
    return f"Bet {amount}", amount


def _parked(reading: Reading) -> list[str]:
    ctx, last = reading.ctx, recent(reading.shoe.keys)
    if ctx.tall:
        seen = ctx.row((f"Seen {last}", TO_TABLE))
        return [count_row(reading), "My hand is parked", seen, "Hold B to resume"]
    corner = last[-1:] + TO_TABLE
    return [count_row(reading), ctx.row((ctx.tip("Parked", "Hold B=me"), corner))]


def _opening(reading: Reading, hand: MyHand) -> list[str]:
    ctx = reading.ctx
    mine = " ".join([*hand.first_cards, "_", "_"][:2])
    cards = ctx.row((f"Me {mine}", f"Dlr {hand.upcard or '_'}  "))
    if hand.next_place == "upcard":
        asked, tip = "Dealer's upcard?", ""
    else:
        asked = f"Your {ORDINALS[len(hand.first_cards)]} card?"
        tip = "" if hand.upcard else "D=upcard first"
    return [cards, asked, count_row(reading), tip or "C=undo"] if ctx.tall else [cards, asked]


def _next_split_hand(reading: Reading, round: Round) -> list[str]:
    assert round.turn is not None
    ctx = reading.ctx
    earlier = round.hands[round.turn - 1]
    top = f"Hand {round.turn}: " + ("BUST" if earlier.bust else str(earlier.total.points))
    asked = ctx.row((f"Card to {faces(round.hand.cards)}?", _to_me(round)))
    return [top, asked, count_row(reading), "C=undo"] if ctx.tall else [top, asked]


def _advice(reading: Reading, hand: MyHand, round: Round, shown: int) -> tuple[list[str], str]:
    ctx, advice, insurance = reading.ctx, reading.advice(), reading.insurance()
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
        play = ctx.row((f"{did}, not {advice.action}", place), (f"You {did}", place))
    elif insures and even_money:
        play = ctx.row(("EVEN MONEY", place))
    else:
        play = ctx.row((word, place))
    spelled = SPELLED[hand.amended or advice.action]
    digits = ctx.cycle((SPELLED[Action.INSURE], spelled), 1.0) if insures else spelled
    if not ctx.tall:
        return [top, play], digits
    last = ctx.tip("Key the next card", "Or A B D * to amend", "Hold D=why B=park")
    if insurance:
        last = ("Take " if insures else "No ") + ("even money" if even_money else "insurance")
    return [top, play, count_row(reading), last], digits


def _my_cards(ctx: Context, round: Round, place: int, corner: str) -> str:
    hand, upcard = round.hands[place], round.dealer[0]
    label = f"{place + 1}:" if hand.split else ""
    cards, total = label + faces(hand.cards), total_words(hand.total)[-1]
    wide, tight = f"{cards} {total} v {upcard}", f"{cards} {total}v{upcard}"
    if len(tight) > ctx.columns:
        return cards_row(ctx, label, hand.cards, (f"{total} v {upcard}",))
    return ctx.row((wide, corner), (tight, corner), wide, tight)


def _count_corner(reading: Reading) -> str:
    count, unseen = reading.method.count, reading.shoe.unseen
    if count.imbalance:
        return f"RC{signed(count.running(unseen))}"
    return f"TC{signed(count.floored(unseen))}"


def _to_me(round: Round) -> str:
    assert round.turn is not None
    return f">ME{round.turn + 1}" if len(round.hands) > 1 else ">ME"


def recent(keys: tuple[Keyed, ...]) -> str:
    cards = [keyed for keyed in keys[-8:] if keyed.cards and keyed.what != "retype"]
    return "".join(
        group_of(keyed.cards[0])[0].upper() if keyed.what == "tag" else keyed.cards[0]
        for keyed in cards
    )


def echo(keys: tuple[Keyed, ...]) -> str:
    last = recent(keys[-1:])
    return f"{ECHOES.get(last, last):>4}"


def card_keys(reading: Reading) -> dict[Key, str]:
    hand = reading.hand
    keys = dict.fromkeys(DIGITS, "") | {"1": "Ace", "0": "Ten"}
    if reading.ctx.settings.advisor.entry == "tags" and (hand is None or hand.parked):
        keys |= {digit: group_of(card_of(digit)).title() for digit in DIGITS}
    return keys


def _keys(reading: Reading) -> dict[Key, str]:
    hand = reading.hand
    keys = card_keys(reading) | {"#": "My hand"}
    keys |= {"~D": "Explain"} | ({"C": "Undo"} if reading.shoe.keys else {})
    if reading.shoe.hand and reading.shoe.hand.cards:
        keys |= {"R": "Retype", "~C": "Retype"}
    if hand:
        keys["~B"] = "Resume" if hand.parked else "Park"
    if hand and not hand.parked:
        if hand.round:
            keys |= {key: do.title() for key, do in PLAY_KEYS.items() if do in hand.round.legal}
        elif not hand.upcard:
            keys["D"] = "Upcard"
    return keys
