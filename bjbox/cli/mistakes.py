"""bjbox mistakes"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bjbox.blackjack.cards import name_of
from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.cli import options
from bjbox.cli.saved_data import Report, player_option, time_of
from bjbox.errors import Refused
from bjbox.game.commands import DrillName
from bjbox.record.entries import FROM_PLAY, Decision, Entry, Guess, Played, cell_of
from bjbox.store.history import entries

SHOWN = 20
SOURCES = {"coach": FROM_PLAY} | {drill: (drill,) for drill in get_args(DrillName)}


@click.command()
@click.option("--drill", metavar="NAME", help=f"Only one of: {', '.join(SOURCES)}.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N.")
@player_option
@options.json_option
@options.config_option
@options.state_option
def command(
    drill: str | None,
    last: int | None,
    player: str | None,
    as_json: bool,
    config_path: Path | None,
    state_path: Path | None,
) -> None:
    """List wrong plays and answers, oldest first: the last 20, or all as JSON."""
    sources = None if drill is None else _sources(drill)
    report = Report(config_path, state_path, player)
    mistakes = _mistakes(report, sources, last or (None if as_json else SHOWN))
    if as_json:
        options.print_json_array(mistakes)
    else:
        _print_table(mistakes, report)
    report.finish()


def _sources(drill: str) -> tuple[str, ...]:
    name = drill.lower().replace("-", " ").replace("_", " ")
    if sources := SOURCES.get("coach" if name == "play" else name):
        return sources
    raise Refused(f"no drill is called {drill!r}; use one of {', '.join(SOURCES)}")


def _mistakes(
    report: Report, sources: tuple[str, ...] | None, last: int | None
) -> Iterator[dict[str, Any]]:
    def wanted(entry: Entry) -> bool:
        if isinstance(entry, Played) or entry.correct:
            return False
        return report.player in (None, entry.player) and entry.source in (sources or [entry.source])

    logged = entries(report.file, ["decision", "guess"], wanted, last) if report.file else ()
    for at, entry in logged:
        assert not isinstance(entry, Played)
        yield {
            "time": time_of(at),
            "player": entry.player and report.game.name(entry.player),
            "drill": entry.source,
            "count": entry.count or None,
            **(_of_play(entry) if isinstance(entry, Decision) else _of_number(entry)),
        }


def _of_play(decision: Decision) -> dict[str, Any]:
    spot = decision.spot
    return {
        "asked": cell_of(spot),
        "hand": [name_of(rank) for rank in spot.ranks],
        "upcard": name_of(spot.upcard),
        "given": decision.chosen,
        "right": decision.right,
        "cost_in_bets": round(decision.cost, 4),
        "cost": in_dollars(round(decision.cost * decision.bet)) if decision.bet else None,
    }


def _of_number(guess: Guess) -> dict[str, Any]:
    no_hand = dict.fromkeys(("hand", "upcard", "cost_in_bets", "cost"))
    return {"asked": guess.asked, "given": guess.given, "right": guess.right, **no_hand}


def _print_table(mistakes: Iterable[dict[str, Any]], report: Report) -> None:
    headings = ("Player", "Drill", "Asked", "Count", "Given", "Right", "Cost")
    table = Table(*headings, box=None, pad_edge=False)
    for each in mistakes:
        asked, answers, cost = each["asked"], [each["given"], each["right"]], ""
        if each["hand"]:
            asked = f"{','.join(each['hand'])} v {each['upcard']}"
            cost = f"{each['cost_in_bets']:.1%}"
        elif asked == "bet":
            answers = [report.money(round(number * DOLLAR)) for number in answers]
        else:
            signed = asked.endswith("count")
            answers = [f"{number:{'+g' if signed and number else 'g'}}" for number in answers]
        if each["cost"] is not None:
            cost += f" {report.money(round(each['cost'] * DOLLAR))}"
        cells = (each["player"] or "?", each["drill"], asked, each["count"] or "", *answers, cost)
        table.add_row(*(Text(str(cell)) for cell in cells))
    Console(highlight=False).print(table if table.rows else "No mistakes on record.")
