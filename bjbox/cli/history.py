"""bjbox history"""

import csv
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

import click
from rich.cells import cell_len, set_cell_size

from bjbox.blackjack import Hand, Round
from bjbox.blackjack.cards import SUITS, CardName, total_of
from bjbox.blackjack.money import DOLLAR, in_dollars
from bjbox.blackjack.payouts import outcome, winnings
from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.cli import options
from bjbox.cli.saved_data import Report, time_of, with_report
from bjbox.errors import Refused
from bjbox.game.shown_sides import ShownSideBet
from bjbox.record.entries import Decision, Entry, Played, cell_of
from bjbox.store.history import entries

SHOWN = 20
COLUMNS = (
    *("round", "time", "seat", "cards", "total", "dealer", "dealer_total", "bet", "doubled"),
    *("insurance", "outcome", "net", "bank", "true_count", "mistakes", "player"),
)
SIDE_COLUMNS = ("side_bets", "side_net")
"""They come after the others, and only if the record has a side bet."""
_cell_of = lru_cache(maxsize=4096)(cell_of)


@click.command()
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N rounds.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV: a row for each hand.")
@options.json_option
@with_report
def command(last: int | None, as_csv: bool, as_json: bool, report: Report) -> None:
    """List the finished rounds of Play, oldest first: the last 20, or all as CSV or JSON."""
    if as_csv and as_json:
        raise Refused("--csv and --json cannot be combined; choose one")
    missing: list[range] = []
    rounds = _rounds(report, last or (None if as_csv or as_json else SHOWN), missing)
    if as_csv:
        sides = SIDE_COLUMNS if report.records.totals.side_bets else ()
        options.print_all(_csv_lines(rounds, COLUMNS + sides))
    elif as_json:
        options.print_json_array(rounds)
    else:
        _print_text(rounds, report)
    report.finish(_in_words(missing))


def _rounds(report: Report, last: int | None, missing: list[range]) -> Iterator[dict[str, Any]]:
    """Adds to `missing` each run of numbers that has no round."""
    if report.file is None:
        return
    who, before = report.player, 0

    def wanted(entry: Entry) -> bool:
        return who is None or (isinstance(entry, Played) and who in entry.players.values())

    for at, played in entries(report.file, ["round"], wanted, last):
        assert isinstance(played, Played)
        if who is None and played.number > before + 1 and (before or last is None):
            missing.append(range(before + 1, played.number))
        before = played.number
        yield _described(at, played.seen_by(who) if who else played, report)
    if who is None and report.file.rows.damaged and report.records.totals.net.steps > before:
        missing.append(range(before + 1, report.records.totals.net.steps + 1))


def _in_words(missing: list[range]) -> str | None:
    runs = [f"{run[0]} to {run[-1]}" if run[1:] else f"{run[0]}" for run in missing]
    if sum(map(len, missing)) == 1:
        return f"round {runs[0]} is missing"
    return f"rounds {', '.join(runs)} are missing" if runs else None


def _described(at: int, played: Played, report: Report) -> dict[str, Any]:
    round_ = played.round
    hands = [
        {
            "seat": hand.seat + 1,
            "cards": hand.cards,
            "total": hand.total.points,
            "bet": in_dollars(hand.bet),
            "doubled": hand.doubled,
            "insurance": in_dollars(hand.insurance or 0),
            "outcome": outcome(round_, hand),
            "net": in_dollars(
                winnings(round_, hand) if hand.split or round_.sides else played.nets[hand.seat]
            ),
            "bank": in_dollars(played.banks[hand.seat]),
            "player": report.name(played.players[hand.seat]),
            **({"side_bets": _side_bets(round_, hand)} if round_.sides else {}),
        }
        for hand in round_.hands
        if hand.seat in played.players
    ]
    return {
        "round": played.number,
        "time": time_of(at),
        "true_count": round(played.true_count, 2),
        "dealer": round_.dealer,
        "dealer_total": total_of(round_.dealer).points,
        "hands": hands,
        "net": in_dollars(sum(played.nets.values())),
        "mistakes": [_mistake(decision, report) for decision in played.mistakes],
    }


def _side_bets(round_: Round, hand: Hand) -> list[dict[str, Any]]:
    """After a split, the seat's first hand has them."""
    placed = (side for side in round_.sides if side.seat == hand.seat and not hand.added)
    shown = (ShownSideBet.of(round_, side) for side in placed)
    return [{"name": it.name, "bet": it.stake, "won_with": it.line, "net": it.net} for it in shown]


def _mistake(decision: Decision, report: Report) -> str:
    cost = report.money(round(decision.cents))
    return f"{_cell_of(decision.spot)}: {decision.chosen} instead of {decision.right} cost {cost}"


def _csv_lines(rounds: Iterable[dict[str, Any]], columns: tuple[str, ...]) -> Iterator[str]:
    # A writer returns whatever its file's `write` does, and this one gives the line back.
    line, cells = csv.writer(SimpleNamespace(write=str)).writerow, itemgetter(*columns)
    yield line(columns)
    for round_ in rounds:
        round_["dealer"] = " ".join(round_["dealer"])
        round_["mistakes"] = "; ".join(round_["mistakes"])
        for hand in round_["hands"]:
            hand["cards"], hand["player"] = " ".join(hand["cards"]), _as_text(hand["player"])
            sides = hand.get("side_bets")
            hand["side_net"] = sum(side["net"] for side in sides) if sides else 0
            hand["side_bets"] = "; ".join(map("{name}: {bet}".format_map, sides)) if sides else ""
            yield line(cells(round_ | hand))
            round_["mistakes"] = ""  # They belong to the round, so only its first row has them.


def _as_text(name: str) -> str:
    """A spreadsheet would take =1+1 or @A1 for a formula, and 007 or 1/2 for a number or a date."""
    return name if name[0].isalpha() else f"'{name}"


def _print_text(rounds: Iterable[dict[str, Any]], report: Report) -> None:
    width = max(6, *(cell_len(report.game.name(who)) for who in report.game.known))
    lines = (line for round_ in rounds for line in _lines(round_, report, width))
    click.echo(next(lines, "No rounds yet. Those of Play will show here."))
    for line in lines:
        click.echo(line)


def _lines(round_: dict[str, Any], report: Report, width: int) -> Iterator[str]:
    def row(name: str, cards: Iterable[CardName], total: int) -> str:
        return f"  {set_cell_size(name, width)} {_cards(cards):<21}{total:>3}"

    title = click.style(f"Round {round_['round']:,}", bold=True)
    yield f"{title}  {round_['time']}  true count {round_['true_count']:+.1f}"
    yield row("Dealer", round_["dealer"], round_["dealer_total"])
    for hand in round_["hands"]:
        net, bet = round(hand["net"] * DOLLAR), report.money(round(hand["bet"] * DOLLAR))
        extras = " doubled" * hand["doubled"] + " insured" * bool(hand["insurance"])
        result = f"{hand['outcome']} {report.money(net, signed=True)}"
        result = click.style(result, fg="green" if net > 0 else "red" if net else None)
        yield f"{row(hand['player'], hand['cards'], hand['total'])}  {bet}{extras}, {result}"
        for side in hand.get("side_bets", ()):
            bet, net = report.money(side["bet"] * DOLLAR), side["net"] * DOLLAR
            result = f"{side['won_with'] or 'lose'} {report.money(net, signed=True)}"
            result = click.style(result, fg="green" if net > 0 else "red")
            yield f"  {'':{width}} {SIDE_BETS[side['name']].title:<24}  {bet}, {result}"
    yield from (click.style(f"  ! {mistake}", fg="yellow") for mistake in round_["mistakes"])


def _cards(cards: Iterable[CardName]) -> str:
    return " ".join(card[0] + SUITS[card[1]] for card in cards)
