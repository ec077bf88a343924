"""Options that several commands share, and what they lead to."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import get_args

import click
import msgspec

from bjbox import config as configuration
from bjbox.errors import Refused
from bjbox.game.commands import Mode
from bjbox.overrides import Overrides
from bjbox.settings import Settings
from bjbox.store.saved_file import SavedFile

config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    default=configuration.default_config_path,
    help="The configuration file.",
)
checked_config_option = click.option(
    "--config",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    callback=lambda _context, _option, path: configuration.load(path),
    expose_value=False,
    help="A configuration file to check. This command uses nothing from it.",
)
state_option = click.option(
    "--state",
    "state_path",
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    metavar="DIR",
    help="The folder of saved data.",
)
rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="KEY=VALUE", help="Change one rule. Repeatable."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
mode_option = click.option(
    "--mode",
    type=click.Choice(get_args(Mode), case_sensitive=False),
    help="Start in this mode instead of the saved one.",
)


def state_folder(state_path: Path | None) -> Path:
    return (state_path or configuration.default_state_path()).absolute()


def load_settings(
    config_path: Path | None, state_path: Path | None, rules: Sequence[str] = ()
) -> Settings:
    """The settings that the box itself would use: the file, then its menu, then the flags."""
    return configuration.load(config_path, rules).configured.in_force(menu_overrides(state_path))


def mention_set_aside(settings: Settings) -> None:
    """For the commands that show bets, or the settings behind them."""
    if settings.set_aside:
        click.echo(f"bjbox: {settings.set_aside.sentence}", err=True)


def menu_overrides(state_path: Path | None) -> Overrides:
    """Saved data that cannot be read is no reason to withhold an answer, but it is mentioned."""
    try:
        file = SavedFile.inside(state_folder(state_path))
    except Refused as error:
        click.echo(f"bjbox: ignoring the settings made on the box's menu: {error}", err=True)
        return {}
    if file and file.rows.damaged:
        click.echo(f"bjbox: {file.damage}", err=True)
    return file.game.overrides if file else {}


def print_json(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=0))


def print_json_array(values: Iterable[object]) -> None:
    """One to a line, as they come, so that there can be any number."""

    def pieces() -> Iterator[str]:
        before = "[\n"
        for value in values:
            yield before + msgspec.json.encode(value).decode()
            before = ",\n"
        yield "[]\n" if before == "[\n" else "\n]\n"

    print_all(pieces())


def print_all(pieces: Iterator[str]) -> None:
    """A few hundred at a time, since a write for each is slow where output is not buffered."""
    while text := "".join(islice(pieces, 200)):
        sys.stdout.write(text)
