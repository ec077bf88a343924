"""bjbox chart: basic strategy for the rules in force."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bjbox.cli import advising, options
from bjbox.cli.chart_card import COLOURS, card_svg, legend, sections
from bjbox.errors import Refused
from bjbox.strategy import charts
from bjbox.strategy.questions import Chart


@click.command()
@click.option(
    "--card",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.svg",
    help="Also write a card to print, the size of a postcard.",
)
@options.rule_option
@options.config_option
@options.state_option
@options.json_option
def command(
    card: Path | None,
    rules: Sequence[str],
    config_path: Path | None,
    state_path: Path | None,
    as_json: bool,
) -> None:
    """Basic strategy, derived for the rules in force."""
    house = options.load_settings(config_path, state_path, rules).rules
    if card and card.suffix.lower() != ".svg":
        raise Refused("the card is an SVG picture; give --card a name that ends in .svg")
    if card and card.exists():
        raise Refused(f"{card} exists already; remove it, or give --card another name")
    chart = charts.chart(house, lambda rows: advising.deriving(rows, "the chart"))
    if card:
        card.write_text(card_svg(chart, house), encoding="utf-8")
        click.echo(f"Wrote {card}; open it in a browser and print at actual size.", err=True)
    if as_json:
        options.print_json(chart)
    else:
        _show(chart, house.in_words())


def _show(chart: Chart, rules: list[str]) -> None:
    console = Console(highlight=False)
    console.print(f"[bold]Basic strategy:[/] {', '.join(rules)}")
    for title, rows in sections(chart).items():
        table = Table(box=None, padding=0)
        table.add_column(title, width=7)
        for upcard in advising.UPCARD_NAMES:
            table.add_column(f" {upcard}", width=4)
        for name, cells in rows.items():
            table.add_row(name, *map(_cell, cells))
        console.print("", table)
    console.print()
    for code, meaning in legend(chart).items():
        console.print(_cell(code), meaning)


def _cell(code: str) -> Text:
    return Text(f" {code:<3}", style=f"#000000 on {COLOURS[code[0]]}")
