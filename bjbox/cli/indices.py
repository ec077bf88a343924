"""bjbox indices: the counts at which plays change, for the rules in force."""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import name_of
from bjbox.cli import advising, options
from bjbox.strategy.charts import UPCARDS, chart_play, from_on
from bjbox.strategy.counts import CountName, half_shoe, signed
from bjbox.strategy.crossovers import ROWS
from bjbox.strategy.indices import all_indices
from bjbox.strategy.questions import Index, Method


@click.command()
@advising.count_option
@options.rule_option
@options.config_option
@options.state_option
@options.json_option
def command(
    count_name: CountName | None,
    rules: Sequence[str],
    config_path: Path | None,
    state_path: Path | None,
    as_json: bool,
) -> None:
    """A count's indices, derived for the rules in force. Your own replace them."""
    settings = options.load_settings(config_path, state_path, rules)
    house, method = settings.rules, advising.method_of(settings, "indices", count_name)
    indices = all_indices(house, method, lambda rows: advising.deriving(rows, "indices"))
    if as_json:
        left = half_shoe(house)
        options.print_json([advising.index_fields(i, method.count, left) for i in indices])
    else:
        _show(house, method, indices)


def _show(rules: Rules, method: Method, indices: Sequence[Index]) -> None:
    count = method.count
    learnt = {(index.hand, index.dealer, index.action) for index in indices if index.own}
    cells = {}
    for index in indices:
        key = (index.hand, index.dealer, index.action)
        number = index.shown(count, half_shoe(rules))
        colour = "green" if index.index > 0 else "yellow"
        cells[key] = Text(
            f"{'*' * (key in learnt)}{index.when * (index.when != '>=')}{signed(number)}",
            style=colour,
        )

    console = Console(highlight=False)
    console.print(f"[bold]{count.title} indices:[/] {', '.join(rules.in_words())}\n")
    kind = "running count, half way through the shoe" if count.imbalance else "true count"
    console.print(f"Make the play at or above this {kind}. Settle the tables in order.")
    console.print("Y is always and - is never. A pair that is not split goes by its total.")
    if learnt:
        console.print("* marks your own index.")
    console.print("\n[bold]Insure", cells.get(("insurance", "A", Action.INSURE), "-"))
    for play in (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND):
        if (table := _table(rules, play, cells)).rows:
            console.print("", table)


def _table(rules: Rules, play: Action, cells: dict[tuple[str, str, Action], Text]) -> Table:
    table = Table(box=None, padding=0)
    table.add_column(play.title(), width=9)
    for upcard in advising.UPCARD_NAMES:
        table.add_column(upcard, width=6, justify="right")
    for row in ROWS:
        found = [cells.get((row.name, name_of(upcard), play)) for upcard in UPCARDS]
        charted = [chart_play(rules, row, upcard, from_on(play)) is play for upcard in UPCARDS]
        as_its_total = row.pair and play in (Action.DOUBLE, Action.STAND)
        if any(found) or (any(charted) and not as_its_total):
            fixed = (Text("Y" if always else "-", style="dim") for always in charted)
            table.add_row(
                row.name, *(cell or mark for cell, mark in zip(found, fixed, strict=True))
            )
    return table
