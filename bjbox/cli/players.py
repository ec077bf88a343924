"""bjbox players"""

from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bjbox import config as configuration
from bjbox.blackjack.money import DOLLAR, dollars
from bjbox.cli import options
from bjbox.cli.sending import StatusJson, send
from bjbox.errors import Refused
from bjbox.game.commands import Command, Join, Leave, Practise, Rename
from bjbox.names import clean_name, same_name
from bjbox.reasons import Why


@click.command()
@click.option(
    "--join", "joining", multiple=True, metavar="NAME", help="Seat this player. Repeatable."
)
@click.option("--leave", "leaving", multiple=True, metavar="NAME", help="Free this player's seat.")
@click.option(
    "--rename",
    "renaming",
    nargs=2,
    multiple=True,
    metavar="NAME NEW",
    help="As in --rename P1 Ann. Repeatable.",
)
@click.option("--practise", metavar="NAME", help="Put the drills on this player's record.")
@options.json_option
@options.config_option
@options.state_option
def command(
    joining: tuple[str, ...],
    leaving: tuple[str, ...],
    renaming: tuple[tuple[str, str], ...],
    practise: str | None,
    as_json: bool,
    config_path: Path | None,
    folder: Path,
) -> None:
    """List the players with their seats and banks, after any changes. The box may be running."""

    def arrivals(status: StatusJson) -> list[Command]:
        # Checked first, so that a running box is not left with half of the changes.
        new = [*joining, *(name for _, name in renaming)]
        for name in new:
            clean_name(name)
        for name in filter(None, [*leaving, practise]):
            if not any(same_name(name, each) for each in new):
                _id(status, name)
        return [*_renames(status, renaming), *map(Join, joining)]

    def by_their_new_names(status: StatusJson) -> list[Command]:
        commands: list[Command] = [Leave(_id(status, name)) for name in leaving]
        return commands + ([Practise(_id(status, practise))] if practise else [])

    status = send(configuration.load(config_path), folder, arrivals, by_their_new_names)
    if as_json:
        options.print_json(status["players"])
    else:
        Console(highlight=False).print(_table(status))


def _renames(status: StatusJson, renaming: Sequence[tuple[str, str]]) -> list[Rename]:
    """Each old name is one that a player had before this command."""
    names = {each["player"]: each["name"] for each in status["players"] if each["player"]}
    renames = [Rename(_id(status, old), new) for old, new in renaming]
    for rename in renames:
        who, others = rename.player, names.keys() - {rename.player}
        if any(each.player == who and each.to != rename.to for each in renames):
            raise Refused(f"--rename gives {names[who]} two names; give one")
        if any(
            same_name(rename.to, name) for other in others for name in (names[other], f"P{other}")
        ):
            raise Why.NAME_TAKEN()
        names[who] = rename.to
    return renames


def _id(status: StatusJson, name: str) -> int:
    people = [each for each in status["players"] if each["player"]]
    for each in people:
        if same_name(name, each["name"]) or same_name(name, f"P{each['player']}"):
            return int(each["player"])
    known = ", ".join(each["name"] for each in people)
    raise Refused(f"nobody is called {name[:20]!r}; the players are {known}")


def _table(status: StatusJson) -> Table:
    def money(amount: float | None, *, signed: bool = False) -> str:
        if amount is None:
            return ""
        return dollars(round(amount * DOLLAR), signed=signed, currency=status["currency"])

    table = Table("Seat", "Name", "Bank", "Net", "", box=None, pad_edge=False)
    for each in status["players"]:
        notes = [each["state"] or ("away" if each["player"] else "computer")]
        notes += ["practising"] * (each["player"] == status["student"])
        net = money(each["net"], signed=True) if each["player"] else ""
        # As Text, so that brackets in a name are not taken for markup.
        row = (str(each["seat"] or ""), each["name"], money(each["bank"]), net, ", ".join(notes))
        table.add_row(*map(Text, row))
    return table
