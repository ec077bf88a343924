"""The TOML file, and where it and the saved data live."""

import ipaddress
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

import platformdirs
from msgspec import Meta, Struct

from bjbox.errors import BadConfig
from bjbox.hardware.parts import Parts
from bjbox.presets import PRESETS, PresetName
from bjbox.schema import THOUSANDS_OR_DECIMALS, build, settings_of, unknown
from bjbox.settings import OwnIndices, Settings
from bjbox.strategy.counts import CountName

INSTALLED_CONFIG = Path("/etc/bjbox/config.toml")
INSTALLED_STATE = Path("/var/lib/bjbox")
MAX_BYTES = 1_000_000
MAX_LINE = 2_000


class PanelSettings(Struct, frozen=True):
    enabled: Annotated[bool, Meta(description="Serve the browser panel")] = False
    host: Annotated[str, Meta(description='Where to listen; "0.0.0.0" is everywhere')] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535, description="The panel's TCP port")] = 8021
    name: Annotated[str, Meta(description="A host name to answer to, besides the machine's")] = ""
    always_pair: Annotated[bool, Meta(description="Ask for a code on loopback too")] = False

    def __post_init__(self) -> None:
        try:
            ipaddress.ip_address(self.host)
        except ValueError:
            raise BadConfig('panel.host must be an address such as "0.0.0.0"') from None
        if not re.fullmatch(r"[A-Za-z0-9._-]{0,253}", self.name):
            raise BadConfig('panel.name must be a bare host name, such as "cards.home.arpa"')

    @property
    def must_pair(self) -> bool:
        return self.always_pair or not ipaddress.ip_address(self.host).is_loopback


class General(Struct, frozen=True):
    preset: Annotated[
        PresetName, Meta(description="A well-known table; the settings below change it")
    ] = "casino"
    panel: PanelSettings = PanelSettings()


SETTINGS = settings_of(General) | settings_of(Settings) | settings_of(Parts)
SECTIONS = {name.partition(".")[0] for name in SETTINGS if "." in name}


class Config(Struct, frozen=True):
    settings: Settings = Settings()
    parts: Parts = Parts()
    general: General = General()
    path: Path | None = None
    sources: dict[str, Literal["preset", "file", "flag"]] = {}
    """Where each setting that is not at its default came from."""

    @property
    def pinned(self) -> frozenset[str]:
        return frozenset(name for name, source in self.sources.items() if source == "flag")


def default_config_path() -> Path | None:
    paths = (INSTALLED_CONFIG, platformdirs.user_config_path("bjbox") / "config.toml")
    return next((path for path in paths if path.exists()), None)


def default_state_path() -> Path:
    return INSTALLED_STATE if INSTALLED_STATE.exists() else platformdirs.user_state_path("bjbox")


def load(path: Path | None, rules: Sequence[str] = ()) -> Config:
    """Read the file, if there is one, under the `--rule KEY=VALUE` flags."""
    flags = dict(map(_rule, rules))
    try:
        return from_table(_read(path) if path else {}, path, flags)
    except BadConfig as error:
        raise BadConfig(f"{path}: {error}") from None


def template() -> str:
    """The default file: every setting, explained and commented out."""
    lines = ["# bjbox. To change a setting, remove its #. `bjbox config` checks this file."]
    section = ""
    for root in (General(), Settings(), Parts()):
        for name, setting in settings_of(type(root)).items():
            home, _, key = name.rpartition(".")
            if home != section:
                section = home
                lines += ["", f"[{section}]"]
            lines += [f"## {setting.description} ({setting.allowed})"]
            lines += [f"# {key} = {setting.spelled(setting.of(root))}"]
    lines += ["", "[indices.hi-lo]", "## Indices of your own replace the derived ones."]
    return "\n".join([*lines, '# "16 v T stand" = 0', '# "insurance" = 3', ""])


def from_table(
    table: dict[str, Any], path: Path | None = None, flags: Mapping[str, object] = {}
) -> Config:
    values: dict[str, object] = {}
    indices: OwnIndices = {}
    for name, value in _flatten(table):
        if name in values:
            raise BadConfig(f"{name} is set twice; remove one")
        if name.startswith("indices.") and isinstance(value, dict):
            indices |= _indices(name.removeprefix("indices.").replace("_", "-"), value)
        elif name in SETTINGS:
            values[name] = SETTINGS[name].convert(value)
        elif name in SECTIONS:
            raise BadConfig(f"{name} is a section; write [{name}] with its settings below it")
        else:
            raise unknown(name, [*SETTINGS, *SECTIONS])
    chosen = PRESETS[str(values.get("preset", "casino"))].values
    preset = dict(chosen.items() - PRESETS["casino"].values.items())
    sources: dict[str, Literal["preset", "file", "flag"]] = dict.fromkeys(preset, "preset")
    sources |= dict.fromkeys(values, "file")
    sources |= dict.fromkeys(flags, "flag")
    values = {**preset, **values, **flags, "indices": indices}
    return Config(
        build(Settings, values), build(Parts, values), build(General, values), path, sources
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadConfig(f"{error.strerror}; give --config a file that you can read") from None
    if len(data) > MAX_BYTES:
        raise BadConfig(f"over {MAX_BYTES:,} bytes; this is not a bjbox configuration")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadConfig("not UTF-8 text; save it again as UTF-8") from None
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > MAX_LINE and not line.lstrip().startswith("#"):
            raise BadConfig(f"line {number} is over {MAX_LINE:,} characters; no setting is so long")
    try:
        return tomllib.loads(text, parse_float=_float)
    except (ValueError, RecursionError) as error:
        raise BadConfig(f"{error}; {_syntax_fix(text, str(error))}") from None


def _float(text: str) -> float | str:
    """10.000 stays as it was written, so that a setting for whole numbers can refuse it."""
    return text if THOUSANDS_OR_DECIMALS.fullmatch(text) else float(text)


def _syntax_fix(text: str, error: str) -> str:
    place = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if re.search(r"= *\$?[0-9]+[, .'][0-9]|= *\$", line):
        return "write a number plainly, as 10000 or 0.5, and a list of them as [1, 2, 4]"
    return 'write key = value, with words in straight "quotes" and true or false in lower case'


def _flatten(table: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for section, content in table.items():
        if not isinstance(content, dict):
            yield _plain(section), content
        elif not content and _plain(section) not in {*SECTIONS, "indices"}:
            raise unknown(section, SECTIONS)
        else:
            yield from ((_plain(f"{section}.{key}"), value) for key, value in content.items())


def _plain(name: str) -> str:
    return name.strip().lower().replace("-", "_")


def _indices(count: str, plays: dict[str, Any]) -> OwnIndices:
    """Settings checks each entry, and names the one that it cannot read."""
    if count not in get_args(CountName):
        raise BadConfig(f"[indices.{count[:40]}] must name one of {', '.join(get_args(CountName))}")
    return {cast(CountName, count): plays}


def _rule(flag: str) -> tuple[str, object]:
    key, equals, value = flag.partition("=")
    name = "rules." + _plain(key).removeprefix("rules.")
    if not equals:
        raise BadConfig(f"--rule takes KEY=VALUE, as in --rule decks=2, not {flag[:40]!r}")
    if name not in SETTINGS:
        rules = [other.removeprefix("rules.") for other in SETTINGS if other.startswith("rules.")]
        raise BadConfig(f"{key[:40]!r} is not a rule; use {', '.join(rules)}")
    return name, SETTINGS[name].convert(value.strip().strip("\"'"))
