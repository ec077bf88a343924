"""bjbox config"""

from pathlib import Path

import click
from msgspec.structs import replace

from bjbox import config as configuration
from bjbox.cli import options
from bjbox.config import SETTINGS, Config, is_installed
from bjbox.errors import BadConfig, Refused
from bjbox.schema import as_toml

COLOURS = {"preset": "blue", "file": "green", "menu": "yellow", "plan": "cyan", "flag": "magenta"}


@click.command()
@click.option("--template", is_flag=True, help="Print a file with every setting explained.")
@click.option(
    "--set", "changes", multiple=True, metavar="KEY=VALUE", help="Change the file. Repeatable."
)
@options.rule_option
@options.json_option
@options.config_option
@options.state_option
def command(
    template: bool,
    changes: tuple[str, ...],
    rules: tuple[str, ...],
    as_json: bool,
    config_path: Path | None,
    folder: Path,
) -> None:
    """Check the configuration, and show each setting: default, file, or the box's own menu."""
    if changes and (template or rules):
        raise Refused("--set changes the file, so give it without --template or --rule")
    if changes:
        config_path = config_path or configuration.user_config_path()
        values = _assignments(changes)
        configuration.save(config_path, values)
        if not as_json:
            _report(config_path, folder, values)
            return
    if template:
        click.echo(configuration.template(), nl=False)
        return
    config = configuration.load(config_path, rules)
    overrides = options.menu_overrides(folder)
    settings = config.configured.in_force(overrides)
    options.mention_set_aside(settings)
    values = _values(replace(config, settings=settings))
    sources: dict[str, str] = {name: config.sources.get(name, "default") for name in SETTINGS}
    sources |= config.configured.sources(overrides)
    # A count's own indices are all the file's, or else all typed on the page.
    sources |= {name: sources.get(name.partition('."')[0], "file") for name in values}
    if as_json:
        listed = {
            name: {"value": values[name], "source": sources.get(name, "file")} for name in values
        }
        file = config.path and str(config.path)
        options.print_json({"file": file, "state": str(folder), "settings": listed})
        return
    click.echo(f"File:  {config.path or 'none (`bjbox config --template` prints one)'}")
    click.echo(f"State: {folder}\n")
    for name, value in values.items():
        source = sources.get(name, "file")
        spelled = SETTINGS[name].spelled(value) if name in SETTINGS else as_toml(value)
        line = f"{name:<26} {spelled:<18} {source}"
        click.secho(line, fg=COLOURS.get(source))


def _assignments(changes: tuple[str, ...]) -> dict[str, object]:
    values: dict[str, object] = {}
    for name, value in map(configuration.assignment, changes):
        if values.setdefault(name, value) != value:
            raise BadConfig(f"--set gives {name} two values; give one")
    return values


def _report(path: Path, folder: Path, values: dict[str, object]) -> None:
    configured, overrides = configuration.load(path).configured, options.menu_overrides(folder)
    settings, sources = configured.in_force(overrides), configured.sources(overrides)
    menu = {name: SETTINGS[name].of(settings) for name in sources.keys() & values.keys()}
    for name, value in values.items():
        click.echo(f"{name} = {SETTINGS[name].spelled(value)}")
        if menu.get(name, value) != value:
            click.echo(f"  The box's menu has it as {as_toml(menu[name])}; change it there too.")
    restart = "run `sudo systemctl restart bjbox`" if is_installed(path) else "start the box again"
    click.echo(f"Saved in {path}. For it to take effect, {restart}.")


def _values(config: Config) -> dict[str, object]:
    values = config.values
    for count, plays in config.settings.indices.items():
        values |= {f'indices.{count}."{play}"': index for play, index in plays.items()}
    return values
