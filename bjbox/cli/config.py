"""bjbox config"""

from pathlib import Path

import click

from bjbox import config as configuration
from bjbox.cli import options
from bjbox.config import SETTINGS, Config
from bjbox.overrides import valid
from bjbox.schema import as_toml, settings_of

COLOURS = {"default": None, "preset": "blue", "file": "green", "menu": "yellow", "flag": "magenta"}


@click.command()
@click.option("--template", is_flag=True, help="Print a file with every setting explained.")
@options.rule_option
@options.json_option
@options.config_option
@options.state_option
def command(
    template: bool,
    rules: tuple[str, ...],
    as_json: bool,
    config_path: Path | None,
    state_path: Path | None,
) -> None:
    """Check the configuration, and show each setting: default, file, or the box's own menu."""
    if template:
        click.echo(configuration.template(), nl=False)
        return
    config = configuration.load(config_path, rules)
    menu = valid(config.settings, options.menu_overrides(state_path), config.pinned)
    values = _values(config) | menu
    sources = {name: config.sources.get(name, "default") for name in SETTINGS}
    sources |= dict.fromkeys(menu, "menu")
    folder = options.state_folder(state_path)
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
        click.secho(line, fg=COLOURS[source])


def _values(config: Config) -> dict[str, object]:
    values = {
        name: setting.of(root)
        for root in (config.general, config.settings, config.parts)
        for name, setting in settings_of(type(root)).items()
    }
    for count, plays in config.settings.indices.items():
        values |= {f'indices.{count}."{play}"': index for play, index in plays.items()}
    return values
