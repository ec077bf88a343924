"""bjbox indices: the counts at which plays change, for the rules in force."""

from collections.abc import Sequence

import click
from msgspec.structs import replace
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from bjbox.blackjack import Action, Rules
from bjbox.cli import advising, options
from bjbox.settings import Settings
from bjbox.strategy.charts import PRECEDENCE, UPCARDS, Row, grid
from bjbox.strategy.counts import CountName, half_shoe, signed
from bjbox.strategy.crossovers import Condition, conditions, index_rows, total_row
from bjbox.strategy.gains import Gain, ranked
from bjbox.strategy.indices import all_indices, condition_of, when_to_insure
from bjbox.strategy.questions import Index, Method


@click.command()
@click.option("--by-gain", is_flag=True, help="List them by what each wins, best first.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N that win most.")
@advising.count_option
@options.with_settings
@options.json_option
def command(
    by_gain: bool, top: int | None, count_name: CountName | None, settings: Settings, as_json: bool
) -> None:
    """A count's indices, derived for the rules in force. Your own replace them."""
    house, method = settings.rules, advising.method_of(settings, "indices", count_name)
    method, every = replace(method, top=top) if top else method, replace(method, top=None)
    derived = all_indices(house, every, lambda cells: advising.deriving(cells, "indices"))
    _name_the_unused(method, derived)
    if by_gain or method.top is not None:
        # A gain is over the chart. What is derived here is remembered, and `ranked` finds it.
        grid(house, lambda cells: advising.deriving(cells, "the chart"))
    indices, gains = all_indices(house, method), ranked(house, method) if by_gain or top else None

    def fields(index: Index) -> dict[str, object]:
        return advising.index_fields(index, method.count, half_shoe(house))

    if as_json and gains is None:
        options.print_json([fields(index) for index in indices])
    elif as_json:
        options.print_json([fields(i) | {"gain": won} for each, won in gains or () for i in each])
    else:
        console = Console(highlight=False)
        console.print(f"[bold]{method.count.title} indices:[/] {', '.join(house.in_words())}\n")
        if method.count.by_running:
            start = signed(method.count.start(house.decks))
            console.print(f"These are running counts from {start}, half way through the shoe.")
        if method.top is not None and not top:
            console.print("These are the ones that advisor.indices keeps.")
        if any(index.own for index in indices):
            console.print("* marks your own index.")
        if gains is None:
            _show_tables(console, house, method)
        else:
            _show_gains(console, house, method, gains)


def _name_the_unused(method: Method, indices: Sequence[Index]) -> None:
    used = {(index.hand, index.dealer, index.index) for index in indices if index.own}
    for own in method.own:
        if (own.hand, own.dealer, own.index) not in used:
            click.echo(
                f'bjbox: your "{own.hand} v {own.dealer} {own.action}" is not used: these rules '
                "do not offer that play, or a later index replaces it",
                err=True,
            )


def _show_gains(console: Console, rules: Rules, method: Method, gains: Sequence[Gain]) -> None:
    everything = sum(gain.per_100 for gain in ranked(rules, replace(method, top=None)))
    console.print(
        "The gain is in units per 100 rounds, over the chart, betting the default ramp.\n"
    )
    numbers = (Column(title, justify="right") for title in ("Gain", "Of all so far"))
    table = Table(Column(justify="right"), "Hand", "Play", "When", *numbers, box=None)
    so_far = 0.0
    for place, (indices, won) in enumerate(gains, start=1):
        first, so_far = indices[0], so_far + won
        hand = "any" if first.action is Action.INSURE else first.hand
        when = " and ".join(index.condition(method.count, half_shoe(rules)) for index in indices)
        share = f"{so_far / everything:.0%}" if everything > 0 else ""
        play = first.action + "*" * first.own
        table.add_row(str(place), f"{hand} v {first.dealer}", play, when, f"{won:.4f}", share)
    console.print(table)


def _show_tables(console: Console, rules: Rules, method: Method) -> None:
    kind = "running" if method.count.by_running else "true"
    console.print(
        f"Make the play at or above this {kind} count, or below it if marked <.\n"
        "Y is always and - is never. Settle the tables in order.\n"
        "A pair, or a hand of more cards, that has no row goes by its total."
    )
    if rules.insurance:
        console.print("\n[bold]Insure", _cell(rules, method, when_to_insure(rules, method)))
    for play in PRECEDENCE[:-1]:
        upcards = (Column(name, justify="right", min_width=4) for name in advising.UPCARD_NAMES)
        table = Table(Column(play.title(), min_width=9), *upcards, box=None, padding=(0, 1, 0, 0))
        for row in index_rows(rules):
            if _has_a_row(rules, method, row, play):
                line = (condition_of(rules, method, row, upcard, play) for upcard in UPCARDS)
                table.add_row(row.name, *(_cell(rules, method, condition) for condition in line))
        if table.rows:
            console.print("", table)


def _has_a_row(rules: Rules, method: Method, row: Row, play: Action) -> bool:
    cells = [conditions(rules, method, row, upcard) for upcard in UPCARDS]
    if row == total_row(row) or play is Action.SPLIT:
        return any(cell.get(play) is not None for cell in cells)
    return any(play in cell for cell in cells)


def _cell(rules: Rules, method: Method, condition: Condition) -> Text:
    if not condition:
        return Text("-" if condition is None else "Y", style="dim")
    words = (
        index.when.replace(">=", "") + signed(index.shown(method.count, half_shoe(rules)))
        for index in condition
    )
    first = condition[0]
    colour = "magenta" if condition[-1].below else "green" if first.index > 0 else "yellow"
    return Text("*" * first.own + "\n".join(words), style=colour)
