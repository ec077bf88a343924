"""bjbox stats"""

from collections.abc import Iterator
from itertools import pairwise

import click
import msgspec
from msgspec.structs import asdict
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import full_shoe
from bjbox.blackjack.money import DOLLAR, Cents, in_dollars
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.cli import options, side_bet_stats
from bjbox.cli.plot import plot
from bjbox.cli.saved_data import Report, with_report
from bjbox.game.grades import ShownFinish
from bjbox.game.progress import ShownDay, shown_days
from bjbox.plurals import plural
from bjbox.record.days import BY_THE_DECK, best_times
from bjbox.record.luck import Shares, shares
from bjbox.record.tally import RunningTotal, Score, Tally

COSTLIEST = 8
DAYS = 7
PERIODS = 12
SHORTEST_PERIOD = 20


@click.command()
@options.json_option
@with_report
def command(as_json: bool, report: Report) -> None:
    """Results, accuracy, the costliest mistakes, and how much was play and how much luck."""
    who, records = report.player, report.records
    tally = records.of(who).tally if who else records.totals
    split = shares(tally, _edge_of, side_bet_stats.expected(tally))
    if as_json:
        players = [
            {"name": name, "rounds": net.steps, "net": in_dollars(net.total)}
            for name, net in _players(report)
        ]
        finishes = [{"player": name, **asdict(each)} for name, each in _finishes(report)]
        options.print_json(_for_programs(tally, split) | {"players": players, "finishes": finishes})
    elif not (tally.net.steps or tally.sources or _finishes(report)):
        whose = f"for {report.game.name(who)}" if who else f"in {report.folder}"
        click.echo(f"No record yet {whose}. Rounds of Play and the drills will show here.")
    else:
        console = Console(highlight=False)
        for part in _for_people(tally, split, report, max(20, min(console.width - 14, 64))):
            console.print(part)
    report.finish()


def _players(report: Report) -> list[tuple[str, RunningTotal]]:
    game, records = report.game, report.records
    everyone = (
        [report.player]
        if report.player
        else sorted({*game.play.for_money.players, *records.players})
    )
    return [(game.name(who), records.of(who).tally.net) for who in everyone]


def _finishes(report: Report) -> list[tuple[str, ShownFinish]]:
    everyone = [report.player] if report.player else sorted(report.records.players)
    finishes = (each for who in everyone for each in report.records.of(who).finishes)
    return [(report.game.name(each.player), ShownFinish.of(each)) for each in finishes]


def _edge_of(rules: Rules) -> float:
    from bjbox.strategy import round_value

    return round_value(rules=rules, shoe=full_shoe(rules.decks))


def _accuracy_over_time(tally: Tally) -> list[tuple[float, float]]:
    """The share right in each of a dozen runs of decisions, by the number of its last."""
    points = tally.rights.points
    step = max(-(-len(points) // PERIODS), -(-SHORTEST_PERIOD // tally.rights.stride))
    ends = points[::-step][::-1]
    return [(n1, (right1 - right0) / (n1 - n0)) for (n0, right0), (n1, right1) in pairwise(ends)]


def _for_programs(tally: Tally, split: Shares) -> dict[str, object]:
    def score(of: Score) -> dict[str, object]:
        cost = {"cost_in_bets": round(of.cost, 4), "cost": in_dollars(round(of.cents))}
        return {"asked": of.asked, "right": of.right, **cost}

    return {
        "rounds": tally.net.steps,
        "net": in_dollars(tally.net.total),
        "wagered": in_dollars(sum(bets.wagered for bets in tally.exposures)),
        **{name: in_dollars(cents) for name, cents in split._asdict().items()},
        "hands": tally.outcomes,
        "side_bets": side_bet_stats.for_programs(tally),
        "bankroll": [(number, in_dollars(net)) for number, net in tally.net.points],
        "accuracy": {kind: score(each) for kind, each in tally.kinds.items()},
        "drills": {source: score(each) for source, each in tally.sources.items()},
        "accuracy_over_time": _accuracy_over_time(tally),
        "costliest": [{"hand": cell, **score(each)} for cell, each in tally.costliest(COSTLIEST)],
        "days": msgspec.to_builtins(shown_days(tally.days)),
        "best_seconds": best_times(tally.days),
    }


def _for_people(
    tally: Tally, split: Shares, report: Report, width: int
) -> Iterator[RenderableType]:
    def money(amount: Cents) -> Text:
        return Text(report.money(amount, signed=True), "red" if amount < 0 else "green")

    if report.player:
        yield Text(report.game.name(report.player), "bold")
    if rounds := tally.net.steps:
        yield Text.assemble((f"{plural(rounds, 'round')}, net ", "bold"), money(tally.net.total))
        outcomes = sorted(tally.outcomes.items())
        yield "Hands by result: " + ", ".join(f"{result} {many:,}" for result, many in outcomes)
        if len(players := _players(report)) > 1:
            table = _table("By player", "Rounds", "Net")
            for name, net in players:
                # As Text, or rich would take a name such as [red] for markup.
                table.add_row(Text(name), f"{net.steps:,}", money(net.total))
            yield from ("", table)
        if sides := tally.side_bets:
            table = _table("By bet", "Bets", "Net")
            main = tally.net.total - sum(each.net for each in sides.values())
            table.add_row("Main bets", "", money(main))
            for name, each in sides.items():
                table.add_row(SIDE_BETS[name].title, f"{each.bets:,}", money(each.net))
            yield from ("", table)
        yield _heading("Bankroll, by round")
        yield plot(tally.net.points, lambda cents: money(round(cents)).plain, width, 8)
        table = _table("Where the net came from", "")
        table.add_row("These bets, played perfectly", money(split.expected))
        table.add_row("Mistakes", money(split.mistakes))
        table.add_row("Luck", money(split.luck))
        yield from ("", table)
    if finishes := _finishes(report):
        table = _table("Tournaments", "Place", "Rounds")
        for name, finish in finishes:
            table.add_row(Text(name), f"{finish.place} of {finish.entrants}", str(finish.rounds))
        yield from ("", table)
    for title, scores in (("By kind of hand", tally.kinds), ("By drill", tally.sources)):
        if scores:
            table = _table(title, "Asked", "Right")
            for name, score in sorted(scores.items()):
                table.add_row(name, f"{score.asked:,}", f"{score.right / score.asked:.1%}")
            yield from ("", table)
    if len(periods := _accuracy_over_time(tally)) > 1:
        yield _heading("Accuracy, by decision")
        yield plot(periods, "{:.0%}".format, width, 4)
    yield from _practice(tally, report)
    if tally.mistakes:
        table = _table("Costliest mistakes", "Times", "In Play", "In bets, drills too")
        for cell, score in tally.costliest(COSTLIEST):
            table.add_row(cell, f"{score.asked:,}", money(-round(score.cents)), f"{score.cost:.2f}")
        yield from ("", table)


def _practice(tally: Tally, report: Report) -> Iterator[RenderableType]:
    def named(day: ShownDay) -> str:
        return day.date or f"Day {day.day}"

    days = shown_days(tally.days)
    if days:
        table = _table("The latest days", "Drill", "Asked", "Right", "Seconds")
        for day in days[-DAYS:]:
            for place, (drill, it) in enumerate(day.drills.items()):
                figures = f"{it.asked:,}", f"{it.accuracy:.1%}", f"{it.seconds or ''}"
                table.add_row("" if place else named(day), drill, *figures)
        yield from ("", table)
    for drill, seconds in best_times(tally.days).items():
        if drill in BY_THE_DECK:
            yield f"Best in {drill}: a deck counted in {seconds:g} s"
    if tests := [(day, test) for day in days for test in day.tests][-DAYS:]:
        table = _table("The latest tests", "Result", "Errors", "Seconds", "Cost in 100 rounds")
        for day, test in tests:
            result = "passed" if test.passed else "failed" if test.finished else "given up"
            errors = f"{test.asked - test.right} in {test.asked}"
            cost = report.money(round(test.cost_per_100 * DOLLAR))
            table.add_row(named(day), result, errors, f"{test.seconds:g}", cost)
        yield from ("", table)


def _heading(text: str) -> Text:
    return Text("\n" + text, "bold")


def _table(title: str, *headings: str) -> Table:
    columns = (Column(heading, justify="right") for heading in headings)
    return Table(Column(title, min_width=20), *columns, box=None, pad_edge=False)
