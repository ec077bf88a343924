"""bjbox plan: what to bet with a bankroll, what that wins, and the risk of going broke."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import click
import msgspec
from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress

from bjbox import config as configuration
from bjbox.cli import advising, options, plan_report
from bjbox.errors import Refused
from bjbox.game.commands import Set
from bjbox.overrides import to_bet_by
from bjbox.schema import THOUSANDS_OR_DECIMALS
from bjbox.settings import Settings
from bjbox.strategy.answers import answer
from bjbox.strategy.arithmetic import DecksTo, Rounding
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import Count, CountName
from bjbox.strategy.planner import Plan, WhatPlan
from bjbox.strategy.planner.planning import plan
from bjbox.strategy.questions import Method, Standard, WhatRamp

F = TypeVar("F", bound=Callable[..., Any])

MOST_PLANS = 12
TRIP = ("hours", "trip_risk", "trip_ahead", "trip_win", "trip_deviation")
GOAL = ("goal", "goal_chance")


def _number(name: str, metavar: str, marks: str, help: str) -> Callable[[F], F]:
    """An option that may have the marks that people write, as in "$10,000", "5%" and "1-8"."""

    def read(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
        if text is None:
            return None
        bare = re.sub(marks, "", text.strip().lower())
        if metavar == "DOLLARS" and THOUSANDS_OR_DECIMALS.fullmatch(bare):
            raise click.BadParameter(f"the point in {bare} may mark thousands, so leave it out")
        if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]*)?|\.[0-9]+", bare):
            raise click.BadParameter(f"{text[:20]!r} is not a number like 8 or 2.5")
        return int(float(bare)) if float(bare).is_integer() else float(bare)

    return click.option(name, metavar=metavar, callback=read, help=help)


def _choice(names: object) -> "click.Choice[str]":
    return click.Choice(get_args(names), case_sensitive=False)


DOLLARS = "DOLLARS", r"^[$€£¥] ?|[, ](?=[0-9]{3}\b)"
PERCENT = "PERCENT", r" ?%$"
SPREAD = "N", r"^1 ?(-|:|to) ?"
HOURS = "H", r" ?h(ours?|rs?)?$|,(?=[0-9]{3}\b)"


@click.command()
@click.option(
    "--count",
    "counts",
    multiple=True,
    **advising.A_COUNT,
    help="Use this count instead of the configured one. Repeat it to compare.",
)
@click.option(
    "--play",
    "standards",
    multiple=True,
    type=_choice(Standard),
    help="How hands are played: by indices unless given. Repeat it to compare.",
)
@click.option(
    "--top",
    "tops",
    multiple=True,
    type=click.IntRange(0, 999),
    metavar="N",
    help="Use only the N indices that gain most. Repeat it to compare.",
)
@click.option(
    "--decks-to",
    type=_choice(DecksTo),
    help="For a true count, judge the decks left to the nearest of these.",
)
@click.option("--rounding", type=_choice(Rounding), help="How a true count is made whole.")
@_number("--cut-card", *PERCENT, help="How much is dealt before a shuffle.")
@click.option("--others", type=int, metavar="N", help="Other players at the table.")
@_number("--spread", *SPREAD, help="Find the best ramp from 1 unit to so many (8).")
@click.option("--hands", type=int, metavar="1|2", help="With 2, the best ramp may play two hands.")
@click.option(
    "--ramp",
    metavar="RAMP",
    help="Judge these bets: '1 2 4 2x6', '$15 $30 $100', current or factor.",
)
@click.option("--sit-out", type=int, metavar="COUNT", help="Bet nothing at this count and below.")
@_number("--bankroll", *DOLLARS, help="All that you can afford to lose.")
@_number("--unit", *DOLLARS, help="One betting unit.")
@_number("--risk", *PERCENT, help="Find the largest unit with this risk of ruin.")
@_number("--hours", *HOURS, help="Give the chances for a trip of this length.")
@_number("--goal", *DOLLARS, help="Give the chance of winning this before losing the bankroll.")
@click.option("--rounds-per-hour", type=int, metavar="N", help="The table's pace (100).")
@click.option("--error", type=float, metavar="UNITS", help="The error to aim for (0.01).")
@click.option("--seed", type=int, metavar="N", help="Deal other shoes.")
@click.option("--use", is_flag=True, help="Make the plan the advisor's and the trainer's bets.")
@options.rule_option
@options.config_option
@options.state_option
@options.json_option
def command(
    counts: Sequence[CountName],
    standards: Sequence[Standard],
    tops: Sequence[int],
    decks_to: DecksTo | None,
    rounding: Rounding | None,
    ramp: str | None,
    use: bool,
    rules: Sequence[str],
    config_path: Path | None,
    folder: Path,
    as_json: bool,
    **numbers: float | None,
) -> None:
    """The best bets for a bankroll, what they win, and the risk of ruin."""
    given = {name: value for name, value in numbers.items() if value is not None}
    if ramp is not None and "spread" in given:
        raise Refused("--ramp judges a ramp and --spread finds one; give one or the other")
    if "unit" in given and "risk" in given:
        raise Refused("--unit decides the risk and --risk decides the unit; give one or the other")
    settings = options.load_settings(config_path, folder, rules)
    methods = [
        replace(method, count=method.count.worked_out(decks_to, rounding))
        for method in _methods(settings, counts, standards, tops)
    ]
    questions = [
        settings.what_plan(method=method, ramp=_ramp(ramp, settings, method.count), **given)
        for method in methods
    ]
    if use and len(questions) > 1:
        raise Refused("--use takes one plan; give one --count, --play and --top at most")
    if use and settings.rules != options.load_settings(config_path, folder).rules:
        raise Refused("those bets would not suit the box's rules; change its rules, not --rule")
    plans = dict(zip(questions, _plans(questions), strict=True))
    if use:
        count = counts[0] if counts else settings.advisor.count
        typed = ramp is not None and ramp.strip().lower() != "current"
        to_use = Set(*to_bet_by(plans[questions[0]], settings, count, typed=typed))
        _set_on_box(to_use, config_path, folder)
    if as_json:
        fields = [_fields(*each) for each in plans.items()]
        options.print_json(fields if len(fields) > 1 else fields[0])
    else:
        plan_report.show(plans, settings.table.currency)
    if use:
        click.echo("The advisor and the trainer now bet this way.", err=as_json)


def _set_on_box(to_use: Set, config_path: Path | None, folder: Path) -> None:
    from bjbox.cli.sending import send  # brings the whole game, which a plan alone need not load

    config = configuration.load(config_path)
    try:
        send(config, folder, lambda _: [to_use])
    except Refused as error:
        raise Refused(f"the box keeps its old bets: {error}") from None


def _methods(
    settings: Settings,
    counts: Sequence[CountName],
    standards: Sequence[Standard],
    tops: Sequence[int],
) -> list[Method]:
    if tops and standards and "indices" not in standards:
        raise Refused("--top limits the indices, which this play does not use; add --play indices")
    methods: dict[Method, None] = {}
    for name in counts or [settings.advisor.count]:
        for standard in standards or ["indices"]:
            method = advising.method_of(settings, standard, name)
            limited = [replace(method, top=top) for top in tops if standard == "indices"]
            methods |= dict.fromkeys(limited or [method])
    if len(methods) > MOST_PLANS:
        raise Refused(f"that makes {len(methods)} plans; compare {MOST_PLANS} at most")
    return list(methods)


def _ramp(text: str | None, settings: Settings, count: Count) -> Ramp | Literal["factor"] | None:
    if text is None:
        return None
    word = text.strip().lower()
    if word == "current" and settings.advisor.bet == "kelly":
        raise Refused('the advisor bets by "kelly", which is no ramp; write one, like "1 2 4 6 8"')
    if word == "factor" or (word == "current" and settings.advisor.bet == "factor"):
        return "factor"
    if word == "current":
        options.mention_set_aside(settings)
        return settings.own_ramp(count) or answer(WhatRamp(settings.rules, count))
    ramp = Ramp.parse(text)
    # Between double quotes, a shell turns "$15 $30 $100" into "5 0 00", which is also a ramp.
    if not ramp.steps[-1][1].amount:
        raise Refused(
            f"the ramp {text[:40]!r} bets nothing at the best counts; if it had $ signs the shell "
            "has taken them, so put it in single quotes"
        )
    return ramp


def _plans(questions: Sequence[WhatPlan]) -> list[Plan]:
    """Shows a bar on stderr meanwhile, if a person is watching."""
    console = Console(stderr=True)
    if not console.is_terminal:
        return [plan(what) for what in questions]
    with Progress(console=console, transient=True) as bar:
        task = bar.add_task("Planning", total=len(questions))

        def report(done: int, share: float) -> None:
            bar.update(task, completed=done + share)

        return [plan(what, partial(report, done)) for done, what in enumerate(questions)]


def _fields(what: WhatPlan, plan: Plan) -> dict[str, object]:
    fields = msgspec.to_builtins(plan)
    fields["counts"] = [{plan.by: row.pop("count"), **row} for row in fields["counts"]]
    del fields["steps"]
    for asked, names in ((plan.hours, TRIP), (plan.goal, GOAL)):
        fields = {name: value for name, value in fields.items() if asked or name not in names}
    method = {
        "count": what.method.count.title,
        "play": what.method.standard,
        "top": what.method.top,
    }
    return {**method, **fields, "ramp": str(plan.ramp)}
