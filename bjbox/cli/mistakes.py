"""bjbox mistakes"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, get_args

import click
from rich.cells import cell_len, set_cell_size

from bjbox.blackjack.cards import name_of
from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.cli import options
from bjbox.cli.saved_data import Report, time_of, with_report
from bjbox.errors import Refused
from bjbox.game.commands import DrillName
from bjbox.record.entries import FROM_PLAY, Decision, Entry, Guess, cell_of
from bjbox.store import history
from bjbox.strategy.questions import Spot

SHOWN = 20
HEADINGS = ("Player", "Drill", "Asked", "Count", "Given", "Right", "Cost")
SOURCES = {"coach": FROM_PLAY} | {drill: (drill,) for drill in get_args(DrillName)}


@click.command()
@click.option("--drill", metavar="NAME", help=f"Only one of: {', '.join(SOURCES)}.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N.")
@options.json_option
@with_report
def command(drill: str | None, last: int | None, as_json: bool, report: Report) -> None:
    """List wrong plays and answers, oldest first: the last 20, or all as JSON."""
    sources = None if drill is None else _sources(drill)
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
    who = report.player

    def wanted(entry: Entry) -> bool:
        return (
            isinstance(entry, Decision | Guess)
            and (sources is None or entry.source in sources)
            and (who is None or entry.player == who)
        )

    logged = history.mistakes(report.file, wanted, last) if report.file else ()
    for at, entry in logged:
        assert isinstance(entry, Decision | Guess)
        yield {
            "time": time_of(at),
            "player": entry.player and report.name(entry.player),
            "drill": entry.source,
            "count": entry.count or None,
            "decks_left": None if isinstance(entry, Decision) else entry.decks_left,
            **(_of_play(entry) if isinstance(entry, Decision) else _of_number(entry)),
        }


def _of_play(decision: Decision) -> dict[str, Any]:
    return {
        **_of_spot(decision.spot),
        "given": decision.chosen,
        "right": decision.right,
        "cost_in_bets": round(decision.cost, 4),
        "cost": in_dollars(round(decision.cents)) if decision.bet else None,
    }


@lru_cache(maxsize=4096)
def _of_spot(spot: Spot) -> dict[str, Any]:
    hand = [name_of(rank) for rank in spot.ranks]
    return {"asked": cell_of(spot), "hand": hand, "upcard": name_of(spot.upcard)}


def _of_number(guess: Guess) -> dict[str, Any]:
    no_hand = dict.fromkeys(("hand", "upcard", "cost_in_bets", "cost"))
    fields = {"asked": guess.asked, "given": guess.given, "right": guess.right, **no_hand}
    hands = {"given_hands": guess.given_hands, "right_hands": guess.right_hands}
    return fields | hands if guess.asked == "bet" else fields


def _bet(amount: float, hands: int, report: Report) -> str:
    return "2x" * (hands > 1) + report.money(round(amount * DOLLAR)) if amount else "sit out"


def _print_table(mistakes: Iterable[dict[str, Any]], report: Report) -> None:
    if not (rows := [*_table_rows(mistakes, report)]):
        click.echo("No mistakes on record.")
        return
    widths = [max(map(cell_len, {*column})) for column in zip(HEADINGS, *rows, strict=True)]
    padded = (map(set_cell_size, row, widths) for row in (HEADINGS, *rows))
    heading, *lines = ("  ".join(cells).rstrip() for cells in padded)
    click.echo("\n".join([click.style(heading, bold=True), *lines]))


def _table_rows(mistakes: Iterable[dict[str, Any]], report: Report) -> Iterator[tuple[str, ...]]:
    for each in mistakes:
        asked, answers, cost = each["asked"], [each["given"], each["right"]], ""
        if each["hand"]:
            asked = f"{','.join(each['hand'])} v {each['upcard']}"
            cost = f"{each['cost_in_bets']:.1%}"
        elif asked == "bet":
            answers = [_bet(each[it], each[f"{it}_hands"], report) for it in ("given", "right")]
        else:
            signed = asked.endswith(("count", "tag"))
            answers = [f"{number:{'+g' if signed and number else 'g'}}" for number in answers]
        if each["cost"] is not None:
            cost += f" {report.money(round(each['cost'] * DOLLAR))}"
        count = each["count"] or ""
        if each["decks_left"]:
            count += f", {each['decks_left']:g} decks"
        cells = (each["player"] or "?", each["drill"], asked, count, *answers, cost)
        yield tuple(map(str, cells))
