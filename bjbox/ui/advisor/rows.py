"""What both ways of entering cards share on the LCD. A corner says where the next card goes."""

from collections.abc import Iterable

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game.commands import Undo
from bjbox.game.status import DEALER, TABLE, ShownAdvisor, ShownHand
from bjbox.strategy.counts import group_of, tenths
from bjbox.ui.context import FaceContext
from bjbox.ui.screen import Offer, Offers
from bjbox.ui.widgets import card_of, card_offers, cards_row, faces, percent, signed, total_words

SPELLED = {
    Action.HIT: ("HIt ", "U.HIt"),
    Action.STAND: ("Stnd", "U.Std"),
    Action.DOUBLE: ("dbL ", "U.dbL"),
    Action.SPLIT: ("SPLt", "U.SPL"),
    Action.SURRENDER: ("Surr", "U.Sur"),
}
"""On the digits: as advice, and as what you did instead."""
ECHOES = {"T": "10", "L": "Lo", "Z": "nIL", "H": "HI"}


def shown(ctx: FaceContext) -> ShownAdvisor:
    assert ctx.status.advisor
    return ctx.status.advisor


def name_of(ctx: FaceContext, place: str) -> str:
    """S2 is seat 2, and S2b its second split hand. In free entry that hand is ME2."""
    if place in (TABLE, DEALER):
        return "TBL" if place == TABLE else "DLR"
    if not shown(ctx).seats:
        return "ME" + place[1:].translate(str.maketrans("abcd", "1234"))
    if int(place[0]) not in shown(ctx).mine:
        return f"S{place}"
    return "ME" + (place if len(shown(ctx).mine) > 1 else place[1:])


def corner(ctx: FaceContext) -> str:
    return ">" + name_of(ctx, shown(ctx).next)


def beside_corner(ctx: FaceContext, *tips: str) -> str:
    """Each of these in turn, if it leaves room for the corner."""
    fitting = [tip for tip in tips if fits_beside_corner(ctx, tip)]
    return ctx.row((ctx.tip(*fitting or [""]), corner(ctx)))


def fits_beside_corner(ctx: FaceContext, words: str) -> bool:
    return len(words + corner(ctx)) < ctx.columns


def row_with_tips(ctx: FaceContext, row: str, *tips: str) -> str:
    """Mostly the row itself, but each tip takes its place for a moment in turn."""
    return ctx.tip(row, *(each for tip in tips for each in (row, row, tip)))


def slip_tips(ctx: FaceContext) -> tuple[str, ...]:
    return ctx.legend(back="undo"), ctx.legend(review="fix")


def count_row(ctx: FaceContext) -> str:
    status, said = ctx.status, shown(ctx).count
    running, decks = f"RC{signed(status.running_count or 0)}", f"{status.cards_left / 52:.1f}d"
    if said.startswith("RC"):
        # Those who use an unbalanced count go by the running count alone.
        return ctx.row((running, f"{decks} left"), (running, decks))
    fine, whole = f"{running} TC{signed(tenths(status.true_count or 0), 1)}", f"{running} {said}"
    return ctx.row((fine, decks), (whole, decks), whole)


def bet_words(ctx: FaceContext) -> tuple[str, str]:
    """The bet in a long and a short wording."""
    factor = shown(ctx).factor
    # A high factor asks for a large bet, so it gives way when the cards favour the house.
    overruled = (factor or 0) > 1 and (ctx.status.edge or 0) < 0
    if ctx.settings.advisor.bet == "factor" and not overruled:
        figure = "X" if factor is None else signed(factor)
        return f"Factor {figure}", f"F{figure}"
    if ctx.status.bet == 0:
        return "Sit out", "Out"
    amount = "$.." if ctx.status.bet is None else f"${ctx.status.bet}"
    amount = f"{ctx.status.bet_hands}x" * (ctx.status.bet_hands > 1) + amount
    return f"Bet {amount}", amount


def edge_words(ctx: FaceContext) -> str:
    return "" if ctx.status.edge is None else percent(ctx.status.edge, 2 if ctx.tall else 1)


def hand_row(ctx: FaceContext, hand: ShownHand, label: str) -> str:
    """A hand and the upcard. With only two rows, insurance or the count goes beside them."""
    cards, total, up = label + faces(hand.cards), total_words(hand)[-1], upcard(ctx)
    whole, aside = f"{cards} {total} v {up}", "" if ctx.tall else beside_cards(ctx)
    if len(whole) > ctx.columns:
        return cards_row(ctx, label, hand.cards, (f"{total} v {up}",))
    if len(whole + aside) < ctx.columns or not aside:
        return ctx.row((whole, aside))
    # With no room for both they take turns, and advice on insurance has the first.
    brief = ctx.row((f"{cards} v {up}", aside), (cards, aside), (label.strip(), aside))
    return ctx.tip(whole, whole, brief) if ctx.status.insure is None else ctx.tip(brief, whole)


def upcard(ctx: FaceContext) -> str:
    return "".join(ctx.status.dealer.cards[:1]) if ctx.status.dealer else ""


def beside_cards(ctx: FaceContext) -> str:
    if ctx.status.insure is not None:
        return "INSURE" if ctx.status.insure else "No ins"
    return "Shuf?" if shown(ctx).shuffle else shown(ctx).count


def is_even_money(ctx: FaceContext, hands: Iterable[ShownHand]) -> bool:
    naturals = all(hand.remark == "blackjack" for hand in hands)
    return naturals and ctx.status.rules is not None and ctx.status.rules.has_even_money


def advice_row(ctx: FaceContext, *words: str) -> str:
    """The advice in these words, unless something else was played."""
    advice, played = ctx.status.advice, ctx.status.played
    if played:
        did = played.upper()
        words = (*[f"You {did}, not {advice}"] * bool(advice), f"You {did}", f"You {did[:4]}")
    elif advice is None:
        if not ctx.answers.solver_is_down:
            return "Thinking..."
        words = ("No advice",)
    return ctx.row(*((each, corner(ctx)) for each in (*words, words[-1][:4])))


def insurance_row(ctx: FaceContext, *, even_money: bool) -> str:
    return ("Take " if ctx.status.insure else "No ") + ("even money" if even_money else "insurance")


def advice_digits(ctx: FaceContext, otherwise: str = "    ") -> str:
    advice, played = ctx.status.advice, ctx.status.played
    words = ["InS "] if ctx.status.insure else []
    words += [SPELLED[played][1]] if played else []
    return ctx.cycle([*words, SPELLED[advice][0] if advice else otherwise], 1.0)


def headline(ctx: FaceContext) -> str:
    advice = ctx.status.advice.upper() if ctx.status.advice else ""
    return ctx.cycle(("INSURE", advice or "INSURE"), 1.0) if ctx.status.insure else advice


def echo(card: str) -> str:
    return f"{ECHOES.get(card, card):>4}"


def last_card(ctx: FaceContext) -> str:
    """The last thing entered if it was a card, and otherwise an empty string."""
    return "".join(input.card or "" for input in shown(ctx).keyed[-1:])


def recent_cards(ctx: FaceContext) -> str:
    return "".join(input.card or "" for input in shown(ctx).keyed)[-8:]


def undo(ctx: FaceContext) -> Offer:
    return Offer("Undo", Undo(), notice=f"Undid {ctx.status.undo}")


def card_keys(ctx: FaceContext, *, by_rank: bool = False) -> Offers:
    offers = card_offers()
    if by_rank or ctx.settings.advisor.entry != "tags":
        return offers
    return {
        key: replace(card, label=group_of(card_of(key)).title()) for key, card in offers.items()
    }


def legend_rows(ctx: FaceContext, **words: str) -> list[str]:
    """One legend for these keys if it fits a row, or else one for each."""
    each = [ctx.legend(**{role: word}) for role, word in words.items()]
    return [ctx.legend(**words)] if len(" ".join(each)) <= ctx.columns else each


def parked(ctx: FaceContext, title: str, resume: str) -> list[str]:
    count, last = count_row(ctx), recent_cards(ctx)
    if ctx.tall:
        return [
            count,
            title,
            ctx.row((f"Seen {last}", corner(ctx))),
            f"{ctx.key('park')} to resume",
        ]
    said = ctx.tip("Parked", ctx.legend(park=resume))
    return [count, ctx.row((said, last[-1:] + corner(ctx)), (said, corner(ctx)))]
