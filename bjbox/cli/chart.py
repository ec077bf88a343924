"""bjbox chart: basic strategy for the rules in force."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bjbox.cli import advising, options
from bjbox.cli.chart_card import COLOURS, card_svg, legend, sections
from bjbox.cli.chart_file import as_csv, read_chart
from bjbox.errors import Refused
from bjbox.settings import Settings
from bjbox.strategy import charts
from bjbox.strategy.compare import Comparison, compare


@click.command()
@click.option(
    "--card",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.svg",
    help="Also write a card to print, the size of a postcard.",
)
@click.option("--csv", "in_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option(
    "--compare",
    "own",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.csv",
    help="List where your own chart differs, and what that costs. Repeat it for several files.",
)
@options.with_settings
@options.json_option
def command(
    card: Path | None, in_csv: bool, own: Sequence[Path], settings: Settings, as_json: bool
) -> None:
    """Basic strategy, derived for the rules in force."""
    house = settings.rules
    if card and card.suffix.lower() != ".svg":
        raise Refused("the card is an SVG picture; give --card a name that ends in .svg")
    if card and card.exists():
        raise Refused(f"{card} exists already; remove it, or give --card another name")
    if in_csv and (as_json or own):
        raise Refused(
            f"--csv and {'--compare' if own else '--json'} cannot be combined; choose one"
        )
    theirs = read_chart(own, house) if own else None
    cells = charts.grid(house, lambda rows: advising.deriving(rows, "the chart"))
    if card:
        card.write_text(card_svg(cells, house), encoding="utf-8")
        click.echo(f"Wrote {card}; open it in a browser and print at actual size.", err=True)
    comparison = compare(house, theirs) if theirs else None
    if as_json:
        options.print_json(comparison or charts.chart(house))
    elif in_csv:
        click.echo(as_csv(cells), nl=False)
    else:
        console = Console(highlight=False)
        console.print(f"[bold]Basic strategy:[/] {', '.join(house.in_words())}")
        if comparison:
            _show_differences(console, comparison)
        else:
            _show(console, cells)


def _show(console: Console, cells: charts.Grid) -> None:
    for title, rows in sections(cells).items():
        table = Table(box=None, padding=0)
        table.add_column(title, width=8)
        for upcard in advising.UPCARD_NAMES:
            table.add_column(f" {upcard}", width=4)
        for name, line in rows.items():
            table.add_row(name, *map(_cell, line))
        console.print("", table)
    console.print()
    for code, meaning in legend(cells).items():
        console.print(_cell(code), meaning)


def _show_differences(console: Console, comparison: Comparison) -> None:
    found, compared = comparison.differences, comparison.compared
    if found:
        table = Table("Hand", "Yours", "Chart", box=None, padding=(0, 2, 0, 0))
        table.add_column("Cost", justify="right")
        for each in found:
            note = "when the first play is not allowed" if each.fallback else ""
            cost = f"{each.cost:.2%}" if each.cost >= 0.00005 else "<0.01%"
            table.add_row(
                f"{each.hand} v {each.dealer}", _cell(each.yours), _cell(each.chart), cost, note
            )
        console.print("", table)
        console.print(f"\n{len(found)} of {compared} cells differ{'s' * (len(found) == 1)}.")
        console.print("A cost is the share of the bet that is lost each time the hand comes up.")
    else:
        console.print(f"\nAll {compared} cells of your chart agree.")
    if comparison.missing:
        console.print(f"Not in your chart: {'; '.join(comparison.missing)}")


def _cell(code: str) -> Text:
    return Text(f" {code:<3}", style=f"#000000 on {COLOURS[code[0]]}")
