"""How `bjbox plan` shows one plan, or several side by side."""

from collections.abc import Mapping
from typing import Any

from rich.bar import Bar
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bjbox.blackjack.money import in_currency
from bjbox.cli.plot import plot
from bjbox.strategy.bets import Wager
from bjbox.strategy.planner import Plan, WhatPlan, wording

COLOURS = {"wins": "green", "bankroll too small": "red", "too close": "yellow", "loses": "red"}
BAR = 16
"""Columns for the largest bet, where there is room."""


class _ConsoleWithCurrency(Console):
    """The planner words its amounts in dollars. This gives them the table's own sign."""

    def __init__(self, sign: str) -> None:
        super().__init__(highlight=False, markup=False)
        self._sign = sign

    def render_str(self, text: str, **style: Any) -> Text:
        return super().render_str(in_currency(text, self._sign), **style)


def show(plans: Mapping[WhatPlan, Plan], currency: str) -> None:
    console = _ConsoleWithCurrency(currency)
    what, plan = next(iter(plans.items()))
    console.print(", ".join(wording.game(what)), "", sep="\n", style="dim")
    if len(plans) > 1:
        _side_by_side(console, plans)
    else:
        _alone(console, what, plan)
    console.print("\n± is one standard error.", style="dim")


def _alone(console: Console, what: WhatPlan, plan: Plan) -> None:
    console.print(wording.method(what.method), style="bold")
    console.print(_by_count(plan), "")
    if len(plan.counts) > 1:
        edges = [(row.count, row.edge) for row in plan.counts]
        console.print(f"The edge by {wording.BY[plan.by].lower()}", style="bold")
        console.print(plot(edges, "{:+.1%}".format, min(console.width - 10, 48), 6, zero=True))
        console.print()
    table = Table.grid(padding=(0, 2))
    for label, text in {"Ramp": str(plan.ramp), **wording.figures(plan)}.items():
        table.add_row(label, text)
    console.print(table, "")
    console.print(plan.summary, style=f"bold {COLOURS[plan.verdict]}")


def _by_count(plan: Plan) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in (wording.BY[plan.by], "Frequency", "Edge", "Variance", "Units", "Bet"):
        table.add_column(heading, justify="right", no_wrap=True)
    most = max(row.units * row.hands for row in plan.counts)
    for row in plan.counts:
        table.add_row(
            wording.count(plan, row),
            *wording.row(row),
            wording.units(row),
            wording.bet(Wager(row.bet, row.hands)),
            Bar(most, 0, row.units * row.hands, width=BAR),
        )
    return table


def _side_by_side(console: Console, plans: Mapping[WhatPlan, Plan]) -> None:
    """As many columns at a time as the terminal has room for."""
    columns = [(wording.method(what.method), wording.figures(plan)) for what, plan in plans.items()]
    labels = list(columns[0][1])
    widest = max(len(text) for _, figures in columns for text in figures.values())
    across = max((console.width - max(map(len, labels))) // (widest + 2), 1)
    for start in range(0, len(columns), across):
        some = columns[start : start + across]
        table = Table("", box=None, pad_edge=False)
        for title, _ in some:
            table.add_column(title.replace(", ", "\n"), justify="right")
        for label in labels:
            table.add_row(label, *(figures[label] for _, figures in some))
        console.print(table, "")
    for what, plan in plans.items():
        console.print(f"{wording.method(what.method)}: {plan.ramp}", style="bold")
        console.print(Padding.indent(plan.summary, 2), style=COLOURS[plan.verdict])
