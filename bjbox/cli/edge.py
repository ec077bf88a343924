"""bjbox edge: what the next round is worth, and what to bet on it."""

import click
from rich.console import Console
from rich.text import Text

from bjbox.blackjack.cards import CardName
from bjbox.blackjack.money import DOLLAR, dollars, in_currency
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.cli import advising, options
from bjbox.cli.card_words import CardsCommand
from bjbox.settings import Settings
from bjbox.strategy.answers import answer
from bjbox.strategy.counts import CountName
from bjbox.strategy.questions import WhatEdge, WhatRamp
from bjbox.strategy.side_edges import side_edges


@click.command(cls=CardsCommand)
@advising.seen_option
@advising.tc_option
@advising.rc_option
@advising.count_option
@options.with_settings
@options.json_option
def command(
    seen: list[CardName],
    tc: float | None,
    rc: float | None,
    count_name: CountName | None,
    settings: Settings,
    as_json: bool,
) -> None:
    """The next round's exact value, with best play and no insurance, and the advised bet."""
    options.mention_set_aside(settings)
    method = advising.method_of(settings, "exact", count_name)
    unseen, method = advising.shoe_of(settings.rules, method, [], seen, tc, rc)
    count = method.count
    edge = answer(WhatEdge(settings.rules, unseen))
    ramp = settings.own_ramp(count) or answer(WhatRamp(settings.rules, count))
    bet, hands = settings.bet(count, settings.rules.decks, unseen, ramp, edge)
    system = settings.advisor.bet
    # A count alone says nothing about pairs and suits.
    known = tc is None and rc is None
    names = SIDE_BETS if as_json else settings.table.side_bets
    sides = side_edges(names, settings.rules.decks, tuple(seen)) if known else None
    if as_json:
        fields = {"edge": edge, "bet": bet, "hands": hands, "bet_by": system, "ramp": str(ramp)}
        options.print_json(fields | advising.count_fields(count, unseen) | {"side_bets": sides})
        return

    console = Console(highlight=False)
    colour, side = ("green", "you") if edge > 0 else ("red", "the house")
    console.print(f"Edge [bold {colour}]{edge:+.3%}[/], in favour of {side}")
    amount, unit = (
        dollars(each * DOLLAR, currency=settings.table.currency)
        for each in (bet, settings.advisor.unit)
    )
    amount += " on each of two hands" * (hands > 1)
    stake = (amount if bet else "nothing: sit out", "bold")
    console.print(Text.assemble("Bet  ", stake, f", by {system}"))
    if system == "ramp":
        steps = ", ".join(f"{units} at {counts}" for counts, units in ramp.rows())
        scale = "" if ramp.money else f", in units of {unit}"
        steps = in_currency(steps, settings.table.currency)
        console.print(f"Ramp by {ramp.kind}{scale}: {steps}", markup=False)
    by_count = settings.bet(count, settings.rules.decks, unseen, ramp)
    if system != "kelly" and (bet, hands) != by_count:
        console.print("The count asks for more, but these cards favour the house.", style="yellow")
    for name, worth in (sides or {}).items():
        console.print(f"Side bet {SIDE_BETS[name].title}: {worth:+.3%}")
    console.print()
    console.print(advising.count_line(count, unseen), style="dim")
    console.print(", ".join(settings.rules.in_words()), style="dim")
