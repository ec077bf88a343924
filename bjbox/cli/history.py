"""bjbox history"""

import csv
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import msgspec

from bjbox.blackjack.cards import SUITS, Card, total_of
from bjbox.blackjack.money import DOLLAR, dollars, in_dollars
from bjbox.blackjack.payouts import outcome, winnings
from bjbox.cli import options
from bjbox.errors import Refused
from bjbox.record.entries import Decision, cell_of
from bjbox.store.record import LoggedRound, read_rounds

SHOWN = 20
COLUMNS = (
    *("round", "time", "seat", "cards", "total", "dealer", "dealer_total", "bet", "doubled"),
    *("insurance", "outcome", "net", "bank", "true_count", "mistakes"),
)


@click.command()
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N rounds.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV: a row for each hand.")
@options.json_option
@options.checked_config_option
@options.state_option
def command(last: int | None, as_csv: bool, as_json: bool, state_path: Path | None) -> None:
    """List the finished rounds of Play, oldest first: the last 20, or all as CSV or JSON."""
    if as_csv and as_json:
        raise Refused("--csv and --json cannot be combined; choose one")
    rounds = read_rounds(
        options.state_folder(state_path), last or (None if as_csv or as_json else SHOWN)
    )
    (_print_csv if as_csv else _print_json if as_json else _print_text)(rounds)


def _described(logged: LoggedRound) -> dict[str, Any]:
    played, round_ = logged.played, logged.played.round
    hands = [
        {
            "seat": hand.seat + 1,
            "cards": hand.cards,
            "total": hand.total.points,
            "bet": in_dollars(hand.bet),
            "doubled": hand.doubled,
            "insurance": in_dollars(hand.insurance or 0),
            "outcome": outcome(round_, hand),
            "net": in_dollars(winnings(round_, hand)),
            "bank": in_dollars(played.banks[hand.seat]),
        }
        for hand in round_.hands
    ]
    return {
        "round": played.number,
        "time": datetime.fromtimestamp(logged.at).isoformat(" "),
        "true_count": round(played.true_count, 2),
        "dealer": round_.dealer,
        "dealer_total": total_of(round_.dealer).points,
        "hands": hands,
        "net": in_dollars(sum(played.nets.values())),
        "mistakes": [_mistake(decision) for decision in played.mistakes],
    }


def _mistake(decision: Decision) -> str:
    cost = dollars(round(decision.cost * decision.bet))
    return f"{cell_of(decision.spot)}: {decision.chosen} instead of {decision.right} cost {cost}"


def _print_json(rounds: Iterable[LoggedRound]) -> None:
    before = "[\n"
    for logged in rounds:
        sys.stdout.write(before + msgspec.json.encode(_described(logged)).decode())
        before = ",\n"
    sys.stdout.write("[]\n" if before == "[\n" else "\n]\n")


def _print_csv(rounds: Iterable[LoggedRound]) -> None:
    """Plain ASCII, so that a spreadsheet needs no telling of the encoding."""
    writer = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for round_ in map(_described, rounds):
        round_ |= {"dealer": " ".join(round_["dealer"]), "mistakes": "; ".join(round_["mistakes"])}
        for hand in round_["hands"]:
            writer.writerow(round_ | hand | {"cards": " ".join(hand["cards"])})
            round_["mistakes"] = ""  # they belong to the round, so its first row has them


def _print_text(rounds: Iterable[LoggedRound]) -> None:
    lines = (line for logged in rounds for line in _lines(_described(logged)))
    click.echo(next(lines, "No rounds yet. Those of Play will show here."))
    for line in lines:
        click.echo(line)


def _lines(round_: dict[str, Any]) -> Iterator[str]:
    title = click.style(f"Round {round_['round']:,}", bold=True)
    yield f"{title}  {round_['time']}  true count {round_['true_count']:+.1f}"
    yield f"  Dealer {_cards(round_['dealer']):<21}{round_['dealer_total']:>3}"
    for hand in round_["hands"]:
        net = round(hand["net"] * DOLLAR)
        extras = " doubled" * hand["doubled"] + " insured" * bool(hand["insurance"])
        result = f"{hand['outcome']} {dollars(net, signed=True)}"
        result = click.style(result, fg="green" if net > 0 else "red" if net else None)
        cards = f"{_cards(hand['cards']):<21}{hand['total']:>3}"
        yield f"  P{hand['seat']}     {cards}  ${hand['bet']}{extras}, {result}"
    yield from (click.style(f"  ! {mistake}", fg="yellow") for mistake in round_["mistakes"])


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card[0] + SUITS[card[1]] for card in cards)
