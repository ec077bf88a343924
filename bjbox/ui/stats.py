"""The record, as far as it fits an LCD."""

from collections.abc import Iterator

from bjbox.blackjack import Action
from bjbox.blackjack.cards import name_of
from bjbox.game.grades import ShownAnswer, ShownRecord
from bjbox.record.entries import PlayerId
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import Pages
from bjbox.ui.quiz import bet_on
from bjbox.ui.widgets import money, price, share_of_bet, short_word, written

RESULTS = {"Won": ("win", "blackjack"), "Lost": ("lose", "bust", "surrender"), "Pushed": ("push",)}


class Stats(Pages, frozen=True):
    player: PlayerId | None = None
    """None for everyone together."""

    def lines(self, ctx: FaceContext) -> list[str]:
        record = ctx.record(self.player)
        lines = list(_lines(ctx, record)) if record.outcomes or record.drills else []
        for finish in record.finishes[:5]:
            place = f"{finish.place} of {finish.entrants}"
            lines.append(ctx.row(("Tournament", place), ("Finished", place)))
        return lines or ["No record yet"]


class Mistakes(Pages, frozen=True):
    """The student's latest, newest first, a page each."""

    def lines(self, ctx: FaceContext) -> list[str]:
        mistakes = ctx.record(ctx.status.student).mistakes
        return [line for each in mistakes for line in _mistake(ctx, each)] or ["No mistakes yet"]


def _lines(ctx: FaceContext, record: ShownRecord) -> Iterator[str]:
    (rounds, net), (asked, right) = record.net[-1], record.right[-1]
    yield ctx.row(("Rounds", str(rounds)))
    yield ctx.row(("Net", money(net, signed=True)), money(net))
    for side in record.side_bets:
        yield ctx.row((side.short, money(side.net, signed=True)), money(side.net))
    if asked:
        yield _accuracy(ctx, "Right", right, asked)
        cost = money(-record.mistakes_cost)
        yield ctx.row(("Mistakes", cost), ("Errs", cost), cost)
    for name, outcomes in RESULTS.items():
        yield ctx.row((name, str(sum(record.outcomes.get(outcome, 0) for outcome in outcomes))))
    for score in (*record.kinds, *record.drills):
        yield _accuracy(ctx, score.name.capitalize(), score.right, score.asked)
    for drill, seconds in record.best_decks.items():
        name, took = "Real deck" if drill == "real deck" else "Deck", f"{seconds:g}s"
        yield ctx.row((f"{name}, best", took), (name, took))
    if tests := [test for day in record.days for test in day.tests]:
        passed = f"{sum(test.passed for test in tests)}/{len(tests)}"
        yield ctx.row(("Tests passed", passed), ("Tests", passed))
    for score in record.weakest[:3]:
        cell, times = score.name, score.count or f"x{score.asked}"
        yield ctx.row((f"Miss {cell}", times), (cell, times), (cell, "count"), cell)


def _accuracy(ctx: FaceContext, name: str, right: int, asked: int) -> str:
    # Rounded down, so that 100% means no mistake at all.
    share = f"{100 * right // asked}%"
    return ctx.row((name, f"{share} of {asked}"), (name, share), (name[:10], share))


def _mistake(ctx: FaceContext, mistake: ShownAnswer) -> list[str]:
    """The right answer comes first, as in a correction, since the row reads as advice."""
    asked, cost = mistake.asked.capitalize(), ""
    if isinstance(mistake.given, Action) and isinstance(mistake.right, Action) and mistake.upcard:
        cards = f"{''.join(map(name_of, mistake.hand))[:8]} v {name_of(mistake.upcard)}"
        asked, cost = "Insurance?" if mistake.asked == "insurance" else cards, _cost(ctx, mistake)
        given, right = short_word(mistake.given), short_word(mistake.right).upper()
    elif mistake.asked == "bet":
        given = bet_on(mistake.given_hands, mistake.given)
        right = bet_on(mistake.right_hands, mistake.right)
    else:
        given, right = (written(mistake.asked, each) for each in (mistake.given, mistake.right))
    top = ctx.row((asked, mistake.count), asked)
    if mistake.decks_left and mistake.count:
        top = ctx.tip(top, ctx.row((mistake.count, f"{mistake.decks_left:g} decks")))
    said = ctx.row(f"{right}, not {given}", f"{right} not {given}", f"It is {right}")
    said = f"It is not {given}" if mistake.right is None else said
    return [top, said, cost] if ctx.tall else [top, ctx.tip(said, cost) if cost else said]


def _cost(ctx: FaceContext, mistake: ShownAnswer) -> str:
    if mistake.taken_back:
        return "Taken back"
    if mistake.cost is not None:
        return f"Cost {price(mistake)}"
    share = share_of_bet(mistake)
    return ctx.row(f"Cost {share} of bet", f"Cost {share}")
