"""bjbox advise: the play for one hand, and what each action is worth."""

from typing import get_args

import click
from rich.console import Console
from rich.table import Table

from bjbox.blackjack import Action
from bjbox.blackjack.cards import ACE, CardName, is_blackjack, parse_card, total_of
from bjbox.blackjack.hand import INSURANCE
from bjbox.cli import advising, options
from bjbox.cli.card_words import CardsCommand
from bjbox.settings import Settings
from bjbox.strategy.answers import answer
from bjbox.strategy.counts import Count, CountName
from bjbox.strategy.questions import Advice, Spot, Standard, WhatToPlay
from bjbox.strategy.solver.exact import is_after_peek
from bjbox.strategy.values import spot_of

_SOURCES = {"exact": "the cards left", "indices": "{} indices", "basic": "basic strategy"}


@click.command(cls=CardsCommand)
@advising.hand_argument
@click.option("--vs", "upcard", required=True, metavar="CARD", help="The dealer's upcard.")
@advising.seen_option
@advising.tc_option
@advising.rc_option
@click.option(
    "--play",
    "standard",
    type=click.Choice(get_args(Standard), case_sensitive=False),
    help="Advise by this instead of the configured standard.",
)
@advising.count_option
@options.with_settings
@options.json_option
def command(
    hand: list[CardName],
    upcard: str,
    seen: list[CardName],
    tc: float | None,
    rc: float | None,
    standard: Standard | None,
    count_name: CountName | None,
    settings: Settings,
    as_json: bool,
) -> None:
    """The play for a hand, and each action's value: bjbox advise T 6 --vs T"""
    method = advising.method_of(settings, standard or settings.advisor.play, count_name)
    dealer = parse_card(upcard)
    spot = spot_of(settings.rules, hand, dealer)
    unseen, method = advising.shoe_of(settings.rules, method, [*hand, dealer], seen, tc, rc)

    play = answer(WhatToPlay(settings.rules, spot, unseen, method))
    insurance = None
    if spot.upcard == ACE and len(hand) == 2 and settings.rules.insurance:
        offer = Spot(spot.ranks, ACE, INSURANCE)
        insurance = answer(WhatToPlay(settings.rules, offer, unseen, method))

    count, left, total = method.count, sum(unseen), total_of(tuple(hand))
    if as_json:
        options.print_json(
            {"hand": hand, "dealer": dealer, "total": total.points, "soft": total.soft}
            | {"standard": method.standard, **_fields(play, count, left)}
            | {"insurance": insurance and _fields(insurance, count, left)}
            | advising.count_fields(count, unseen)
        )
        return

    console = Console(highlight=False)
    natural = is_blackjack(tuple(hand))
    name = "blackjack" if natural else f"{'soft' if total.soft else 'hard'} {total.points}"
    source = _SOURCES[method.standard].format(count.title)
    console.print(f"{' '.join(hand)} ({name}) against {dealer}, by {source}\n")
    if insurance:
        wager = "even money" if natural and settings.rules.has_even_money else "insurance"
        verdict = "TAKE" if insurance.action is Action.INSURE else "DECLINE"
        worth = insurance.values[Action.INSURE]
        console.print(f"[bold]{verdict} {wager.upper()}[/] (taking it is worth {worth:+.4f})")
        _explain(console, insurance, count, left)
        console.print()
    console.print(f"[bold]{play.action.upper()}")
    _explain(console, play, count, left)
    console.print(_values(play))
    if settings.rules.dealer_peeks and not is_after_peek(settings.rules, spot):
        console.print("These values are for before any peek, as an early surrender is.")
    console.print(advising.count_line(count, unseen), style="dim")


def _fields(advice: Advice, count: Count, left: float) -> dict[str, object]:
    return {
        "action": advice.action,
        "values": advice.values,
        "best": advice.best,
        "cost": advice.cost,
        "index": advice.index and advising.index_fields(advice.index, count, left),
    }


def _explain(console: Console, advice: Advice, count: Count, left: float) -> None:
    if index := advice.index:
        console.print(f"The index: {index.action} {index.condition(count, left, words=True)}.")
    if advice.cost:
        console.print(
            f"The exact play is to {advice.best}, better by {advice.cost:.2%} of the bet.",
            style="yellow",
        )


def _values(advice: Advice) -> Table:
    table = Table(box=None, padding=(0, 1, 0, 2))
    table.add_column()
    table.add_column("per unit bet", justify="right", header_style="dim")
    for action, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        table.add_row(action, f"{value:+.4f}", style="green" if action is advice.best else None)
    return table
