"""Options that several commands share, and what they lead to."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import islice
from pathlib import Path
from typing import get_args

import click
import msgspec
from click.core import ParameterSource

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
    "folder",
    type=click.Path(path_type=Path, file_okay=False, readable=False),
    metavar="DIR",
    callback=lambda _, __, path: (path or configuration.default_state_path()).absolute(),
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


def was_given(name: str) -> bool:
    """Whether this option is on the command line, and not left to its default."""
    return click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Add --rule, --config and --state, and pass the command the `settings` that they give."""

    @wraps(command)
    def run(config_path: Path | None, folder: Path, rules: Sequence[str], **others: object) -> None:
        command(settings=load_settings(config_path, folder, rules), **others)

    return rule_option(config_option(state_option(run)))


def load_settings(config_path: Path | None, folder: Path, rules: Sequence[str] = ()) -> Settings:
    """The settings that the box itself would use: the file, then its menu, then the flags."""
    return configuration.load(config_path, rules).configured.in_force(menu_overrides(folder))


def mention_set_aside(settings: Settings) -> None:
    """For the commands that show bets, or the settings behind them."""
    if settings.set_aside:
        click.echo(f"bjbox: {settings.set_aside.sentence}", err=True)


def menu_overrides(folder: Path) -> Overrides:
    """Saved data that cannot be read is no reason to withhold an answer, but it is mentioned."""
    try:
        file = SavedFile.inside(folder)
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
