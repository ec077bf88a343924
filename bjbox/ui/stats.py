"""The record, as far as it fits an LCD."""

from collections.abc import Iterator

from bjbox.blackjack.cards import name_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.blackjack.money import dollars
from bjbox.game.play.coach import hides_count_of
from bjbox.record.entries import Decision, Guess, PlayerId
from bjbox.record.tally import Score, Tally
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Pages
from bjbox.ui.widgets import price, short_word, written

RESULTS = {"Won": ("win", "blackjack"), "Lost": ("lose", "bust", "surrender"), "Pushed": ("push",)}


class Stats(Pages, frozen=True):
    player: PlayerId | None = None
    """None for everyone together."""

    def lines(self, ctx: FaceContext) -> list[str]:
        records = ctx.game.records
        tally = records.of(self.player).tally if self.player else records.totals
        return list(_lines(ctx, tally)) if tally.net.steps or tally.sources else ["No record yet"]


class Mistakes(Pages, frozen=True):
    """The student's latest, newest first, a page each."""

    def lines(self, ctx: FaceContext) -> list[str]:
        recent = ctx.game.records.of(ctx.game.student).recent
        return [line for each in recent[::-1] for line in _mistake(ctx, each)] or [
            "No mistakes yet"
        ]


def _lines(ctx: FaceContext, tally: Tally) -> Iterator[str]:
    yield ctx.row(("Rounds", str(tally.net.steps)))
    yield ctx.row(("Net", dollars(tally.net.total, signed=True)), dollars(tally.net.total))
    if tally.answers.asked:
        yield _accuracy(ctx, "Right", tally.answers)
        cost = dollars(-round(tally.decisions.cents))
        yield ctx.row(("Mistakes", cost), ("Errs", cost), cost)
    for name, outcomes in RESULTS.items():
        yield ctx.row((name, str(sum(tally.outcomes.get(outcome, 0) for outcome in outcomes))))
    for name, score in (tally.kinds | tally.sources).items():
        yield _accuracy(ctx, name.capitalize(), score)
    for cell, score in tally.costliest(3):
        yield ctx.row((f"Miss {cell}", f"x{score.asked}"), (cell, f"x{score.asked}"), cell)


def _accuracy(ctx: FaceContext, name: str, score: Score) -> str:
    # Rounded down, so that 100% means no mistake at all.
    share = f"{100 * score.right // score.asked}%"
    return ctx.row((name, f"{share} of {score.asked}"), (name, share), (name[:10], share))


def _mistake(ctx: FaceContext, entry: Decision | Guess) -> list[str]:
    """The right answer comes first, as in a correction, since the row reads as advice."""
    if isinstance(entry, Guess):
        asked, cost = entry.asked.capitalize(), ""
        given, right = written(entry.asked, entry.given), written(entry.asked, entry.right)
    else:
        hand = "".join(map(name_of, entry.spot.ranks))[:8]
        asked = f"{hand} v {name_of(entry.spot.upcard)}"
        asked, cost = "Insurance?" if entry.right in INSURANCE else asked, _cost(ctx, entry)
        given, right = short_word(entry.chosen), short_word(entry.right).upper()
    count = "" if hides_count_of(entry, ctx.game, ctx.settings) else entry.count
    top = ctx.row((asked, count), asked)
    said = ctx.row(f"{right}, not {given}", f"{right} not {given}", f"It is {right}")
    return [top, said, cost] if ctx.tall else [top, ctx.tip(said, cost) if cost else said]


def _cost(ctx: FaceContext, entry: Decision) -> str:
    if entry.bet:
        return f"Cost {price(entry)}"
    return ctx.row(f"Cost {entry.cost:.1%} of bet", f"Cost {entry.cost:.1%}")
