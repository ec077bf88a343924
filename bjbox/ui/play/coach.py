"""The coach: prices a mistake as it is made, and asks for the count between rounds."""

from msgspec.structs import replace

from bjbox.blackjack import Round, Table
from bjbox.blackjack.money import dollars
from bjbox.record.entries import Decision
from bjbox.ui import dealing
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.screen import View
from bjbox.ui.trainer.correction import play_word, right_play
from bjbox.ui.widgets import DIGITS, cards_row, faces

ASK_FIRST = "A=count"


def correction(ctx: Context, round: Round, mistake: Decision) -> View:
    assert round.turn is not None
    play, cost = right_play(ctx, mistake), _price(mistake)
    label, against = dealing.label_of(round, round.turn) + " ", f"v {faces(round.dealer)}"
    hand, keys = cards_row(ctx, label, round.hand.cards, (against,)), "A=go on"
    if ctx.tall:
        priced = ctx.row(f"Mistake cost {cost}", f"Cost {cost}")
        chosen = play_word(mistake.chosen)
        rows: tuple[str, ...] = (hand, play, priced, ctx.row(f"A={chosen} anyway", keys))
    else:
        priced = ctx.row((f"Cost {cost}", "A=ok"), (cost, "A=ok"))
        rows = (ctx.tip(play, play, hand), priced)
    digits = dealing.both_totals(round, round.turn)
    return View(rows, {"A": "Go on", "C": "Go on", "R": "New game"}, ("player",), digits, keys)


def wants_count(ctx: Context, table: Table) -> bool:
    """Not once a shoe has run dry, as the count of its reshuffled discards means nothing."""
    every = ctx.settings.trainer.ask_count
    return bool(every) and ctx.state.tally.net.steps % every == 0 and not table.shoe.last_round


def before_count(view: View) -> View:
    """A result whose A leads to the count, and not to a deal."""
    keys = {key: label for key, label in view.keys.items() if key not in DIGITS}
    return replace(view, keys=keys | {"A": "Count"}, prompt=ASK_FIRST)


def hiding(ctx: Context, facts: Facts) -> Facts:
    """Without whatever would give the count away, if it is going to be asked for."""
    if not ctx.settings.trainer.ask_count:
        return facts
    return replace(facts, running_count=None, true_count=None, unseen=None, advice=None, values={})


def _price(mistake: Decision) -> str:
    cents = round(mistake.cost * mistake.bet)
    return "<$0.01" if mistake.cost and not cents else dollars(cents)
