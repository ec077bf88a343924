"""What the advise, edge, chart and indices commands share."""

from collections.abc import Iterable, Sequence
from typing import get_args

import click
from rich.console import Console
from rich.progress import track

from bjbox.blackjack.cards import Card, Counts, name_of, parse_cards
from bjbox.errors import Refused
from bjbox.settings import Settings
from bjbox.strategy.charts import UPCARDS, Row
from bjbox.strategy.counts import Count, CountName
from bjbox.strategy.questions import Index, Method, Standard

UPCARD_NAMES = [name_of(upcard) for upcard in UPCARDS]


def _cards(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> list[Card]:
    return parse_cards(" ".join(texts))


hand_argument = click.argument("hand", nargs=-1, required=True, callback=_cards)
seen_option = click.option(
    "--seen",
    multiple=True,
    callback=_cards,
    metavar="CARDS",
    help='Other cards seen since the shuffle, as in "5 5 K". Repeatable.',
)
count_option = click.option(
    "--count",
    "count_name",
    type=click.Choice(get_args(CountName), case_sensitive=False),
    help="Use this count instead of the configured one.",
)


def method_of(settings: Settings, standard: Standard, name: CountName | None) -> Method:
    if name == "custom" and not settings.advisor.tags:
        raise Refused("there is no custom count yet; set advisor.tags in the configuration")
    return settings.method(standard, name)


def deriving(rows: Sequence[Row], what: str) -> Iterable[Row]:
    """Shows a bar on stderr while the rows are worked out, if a person is watching."""
    console = Console(stderr=True)
    if not console.is_terminal:
        return rows
    return track(rows, f"Deriving {what}", console=console, transient=True)


def count_fields(count: Count, unseen: Counts) -> dict[str, object]:
    return {
        "count": count.title,
        "running_count": count.running(unseen),
        "true_count": count.true(unseen),
        "cards_left": round(sum(unseen)),
    }


def index_fields(index: Index, count: Count, cards_left: float) -> dict[str, object]:
    shown = index.shown(count, cards_left)
    return {"hand": index.hand, "dealer": index.dealer, "action": index.action, "index": shown}


def count_line(count: Count, unseen: Counts) -> str:
    true = "" if count.imbalance else f", true count {count.tenths(unseen):+}"
    running = f"running count {count.running(unseen):+g}"
    return f"{count.title} {running}{true}; cards unseen: {sum(unseen):g}"
