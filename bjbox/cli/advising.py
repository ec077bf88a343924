"""What the advise, edge, chart and indices commands share."""

import math
from collections.abc import Iterable, Sequence
from operator import sub
from typing import Any, get_args

import click
from msgspec.structs import replace
from rich.console import Console

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import CardName, Counts, name_of, parse_cards
from bjbox.errors import Refused
from bjbox.schema import same_choice
from bjbox.settings import Settings
from bjbox.strategy.charts import UPCARDS, ChartCell
from bjbox.strategy.counts import Count, CountName, half_shoe, mean_shoe, tenths
from bjbox.strategy.questions import Index, Method, Standard
from bjbox.strategy.values import remaining

UPCARD_NAMES = [name_of(upcard) for upcard in UPCARDS]


def _cards(
    _context: click.Context, _option: click.Parameter, texts: Sequence[str]
) -> list[CardName]:
    return parse_cards(" ".join(texts))


hand_argument = click.argument("hand", nargs=-1, required=True, callback=_cards)
seen_option = click.option(
    "--seen",
    multiple=True,
    callback=_cards,
    metavar="CARDS",
    help="Other cards seen since the shuffle, as in --seen 5 5 K.",
)
tc_option = click.option(
    "--tc",
    type=float,
    metavar="COUNT",
    help="Instead of --seen: an average shoe, half dealt, at this true count.",
)
rc_option = click.option(
    "--rc", type=float, metavar="COUNT", help="The same, at this running count."
)


def _count_named(typed: str) -> str:
    for name in COUNT_NAMES:
        if same_choice(name, typed):
            return name
    raise click.BadParameter(f"{typed[:40]!r} is not one of {', '.join(COUNT_NAMES)}")


COUNT_NAMES: tuple[str, ...] = get_args(CountName)
A_COUNT: dict[str, Any] = {
    "type": _count_named,
    "metavar": f"[{'|'.join(COUNT_NAMES)}]",
    "shell_complete": lambda _ctx, _option, start: [n for n in COUNT_NAMES if n.startswith(start)],
}
"""What makes an option take a count's name, however it is written."""

count_option = click.option(
    "--count",
    "count_name",
    **A_COUNT,
    help="Use this count instead of the configured one.",
)


def method_of(settings: Settings, standard: Standard, name: CountName | None) -> Method:
    if name == "custom" and not settings.advisor.tags:
        raise Refused("there is no custom count yet; set advisor.tags in the configuration")
    return settings.method(standard, name)


def shoe_of(
    rules: Rules,
    method: Method,
    table: Sequence[CardName],
    seen: Sequence[CardName],
    tc: float | None,
    rc: float | None,
) -> tuple[Counts, Method]:
    """The cards unseen, with those on the table gone, and the method of one who saw the rest."""
    if bool(seen) + (tc is not None) + (rc is not None) > 1:
        raise Refused("--seen, --tc and --rc each say what the shoe holds; give just one of them")
    count, left = method.count, remaining(rules, [*table, *seen])
    if tc is not None:
        # The count that was given has been divided already, so the decks are not judged again.
        method = replace(method, count=count.worked_out("card", None))
    if rc is not None:
        tc = count.true_at(rc, half_shoe(rules))
    if tc is None:
        return left, replace(method, count=count.having_seen([*table, *seen]))
    unseen = mean_shoe(count, half_shoe(rules), tc, among=left)
    if not (
        math.isclose(count.true(unseen), tc, abs_tol=1e-6) and min(map(sub, left, unseen)) >= 0
    ):
        raise Refused(f"no average shoe has so extreme a {count.title} count; give one nearer zero")
    return unseen, method


def deriving(places: Sequence[ChartCell], what: str) -> Iterable[ChartCell]:
    """Shows a bar on stderr while the cells are worked out, if a person is watching."""
    console = Console(stderr=True)
    if not console.is_terminal:
        return places
    from rich.progress import track  # It is slow to load, and a pipe has no use for it.

    return track(places, f"Deriving {what}", console=console, transient=True)


def count_fields(count: Count, unseen: Counts) -> dict[str, object]:
    return {
        "count": count.title,
        "running_count": count.running(unseen),
        "true_count": count.quotient(unseen),
        "cards_left": round(sum(unseen)),
    }


def index_fields(index: Index, count: Count, cards_left: float) -> dict[str, object]:
    shown = index.shown(count, cards_left)
    fields = {"hand": index.hand, "dealer": index.dealer, "action": index.action, "index": shown}
    return fields if index.when == ">=" else fields | {"when": index.when}


def count_line(count: Count, unseen: Counts) -> str:
    true = "" if count.by_running else f", true count {tenths(count.quotient(unseen)):+}"
    running = f"running count {count.running(unseen):+g}"
    return f"{count.title} {running}{true}; cards unseen: {sum(unseen):g}"
