"""The TOML file, and where it and the saved data live."""

import ipaddress
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

import platformdirs
from msgspec import Meta, Struct

from bjbox import config_text
from bjbox.config_text import plain
from bjbox.errors import BadConfig, Refused
from bjbox.files import replace_file
from bjbox.hardware.parts import Parts
from bjbox.overrides import Configured, Values
from bjbox.presets import PRESETS, PresetName
from bjbox.schema import build, settings_of, unknown
from bjbox.settings import OwnIndices, Settings
from bjbox.strategy.counts import CountName

INSTALLED_CONFIG = Path("/etc/bjbox/config.toml")
INSTALLED_STATE = Path("/var/lib/bjbox")
MAX_BYTES = 1_000_000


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
    def is_local(self) -> bool:
        return ipaddress.ip_address(self.host).is_loopback

    @property
    def must_pair(self) -> bool:
        return self.always_pair or not self.is_local

    @property
    def for_phones(self) -> bool:
        return self.enabled and not self.is_local


class General(Struct, frozen=True):
    preset: Annotated[
        PresetName, Meta(description="A well-known table; the settings below change it")
    ] = "casino"
    panel: PanelSettings = PanelSettings()


SETTINGS = settings_of(General) | settings_of(Settings) | settings_of(Parts)
SECTIONS = {name.partition(".")[0] for name in SETTINGS if "." in name}
TOP_LEVEL = {name.partition(".")[0] for name in SETTINGS}


class Config(Struct, frozen=True):
    settings: Settings = Settings()
    parts: Parts = Parts()
    general: General = General()
    path: Path | None = None
    sources: dict[str, Literal["preset", "file", "flag"]] = {}
    """Where each setting that is not at its default came from."""
    written: Values = {}
    """The settings that the file itself gives, without the preset's or the flags'."""

    @property
    def values(self) -> dict[str, Any]:
        """Every setting, by its dotted name."""
        return {
            name: setting.of(root)
            for root in (self.general, self.settings, self.parts)
            for name, setting in settings_of(type(root)).items()
        }

    @property
    def configured(self) -> Configured:
        pinned = frozenset(name for name, source in self.sources.items() if source == "flag")
        return Configured(self.settings, self.written, pinned)


def default_config_path() -> Path | None:
    return next((path for path in (INSTALLED_CONFIG, user_config_path()) if path.exists()), None)


def user_config_path() -> Path:
    return platformdirs.user_config_path("bjbox") / "config.toml"


def is_installed(path: Path) -> bool:
    """Whether this is the file that the installed service reads."""
    return path.exists() and path.resolve() == INSTALLED_CONFIG.resolve()


def default_state_path() -> Path:
    return INSTALLED_STATE if INSTALLED_STATE.exists() else platformdirs.user_state_path("bjbox")


def load(path: Path | None, rules: Sequence[str] = ()) -> Config:
    """Read the file, if there is one, and then apply the `--rule KEY=VALUE` flags."""
    flags: dict[str, object] = {}
    for name, value in map(_rule, rules):
        _set_once(flags, name, value)
    try:
        return _from_text(_read(path) if path else "", path, flags)
    except BadConfig as error:
        raise BadConfig(f"{path}: {error}") from None


def save(path: Path, values: Mapping[str, object]) -> None:
    """Write these settings into the file. If there is no file, one is made from the template.

    Nothing is written unless the result can be loaded.
    """
    check_writable(path)
    try:
        text = _read(path) if path.exists() else template()
        for name, value in values.items():
            text = config_text.with_value(text, name, SETTINGS[name].spelled(value), TOP_LEVEL)
        _from_text(text)
    except BadConfig as error:
        raise BadConfig(f"{path} was not changed: {error}") from None
    replace_file(path, text.encode())


def check_writable(path: Path) -> None:
    real = path.resolve()
    if real.exists() and not real.is_file():
        raise Refused(f"{path} is not a plain file; give --config one that is")
    folder = next(parent for parent in real.parents if parent.exists())
    if not all(os.access(each, os.W_OK) for each in (folder, real) if each.exists()):
        raise Refused(f"no permission to change {path}; run this with sudo")


def assignment(flag: str) -> tuple[str, object]:
    """Read KEY=VALUE as it is typed in a shell, where quotes and brackets are a nuisance."""
    key, equals, text = flag.partition("=")
    name, text = plain(key), text.strip()
    if not equals:
        raise BadConfig(f"--set takes KEY=VALUE, as in --set rules.decks=2, not {flag[:40]!r}")
    if name.startswith("indices."):
        raise BadConfig(
            "--set does not take indices; write them in the file, under [indices.hi-lo]"
        )
    if name not in SETTINGS:
        raise unknown(name, SETTINGS)
    if len(text) > config_text.MAX_LINE or not text.isprintable():
        raise BadConfig(f"{name} cannot be that; use {SETTINGS[name].allowed}")
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    is_list = isinstance(Config().values[name], tuple) and re.fullmatch(r"[][\d\s,.+-]*", text)
    items = [item.removeprefix("+") for item in re.findall(r"[^][\s,]+", text)]
    return name, SETTINGS[name].convert(items if is_list else text)


def template() -> str:
    """The default file: every setting, explained and commented out."""
    lines = ["# bjbox. Change a setting with `bjbox config --set KEY=VALUE`, or remove its # here."]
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


def from_table(table: dict[str, Any]) -> Config:
    return _from_tables([table])


def _from_text(text: str, path: Path | None = None, flags: Mapping[str, object] = {}) -> Config:
    tables = (each.table for each in config_text.statements(text, TOP_LEVEL))
    return _from_tables(tables, path, flags)


def _from_tables(
    tables: Iterable[dict[str, Any]], path: Path | None = None, flags: Mapping[str, object] = {}
) -> Config:
    values: Values = {}
    indices: OwnIndices = {}
    for name, value in (pair for table in tables for pair in _flatten(table)):
        if name.startswith("indices.") and isinstance(value, dict):
            plays = indices.setdefault(_count(name.removeprefix("indices.")), {})
            for play, index in value.items():
                _set_once(plays, play, index)  # Settings checks each, and names a bad one.
        elif name in SETTINGS:
            _set_once(values, name, SETTINGS[name].convert(value))
        elif name in SECTIONS:
            raise BadConfig(f"{name} is a section; write [{name}] with its settings below it")
        else:
            raise unknown(name, [*SETTINGS, *SECTIONS])
    chosen = PRESETS[str(values.get("preset", "casino"))].values
    preset = dict(chosen.items() - PRESETS["casino"].values.items())
    sources: dict[str, Literal["preset", "file", "flag"]] = dict.fromkeys(preset, "preset")
    sources |= dict.fromkeys(values, "file")
    sources |= dict.fromkeys(flags, "flag")
    merged = {**preset, **values, **flags, "indices": indices}
    return Config(
        build(Settings, merged), build(Parts, merged), build(General, merged), path, sources, values
    )


def _set_once(values: dict[str, Any], name: str, value: object) -> None:
    """The same line pasted twice does no harm, but two different values are ambiguous."""
    if name in values and values[name] != value:
        raise BadConfig(f"{name[:60]} is set twice, to different values; remove one")
    values[name] = value


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadConfig(f"{error.strerror}; give --config a file that you can read") from None
    if len(data) > MAX_BYTES:
        raise BadConfig(f"over {MAX_BYTES:,} bytes; this is not a bjbox configuration")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadConfig("not UTF-8 text; save it again as UTF-8") from None


def _flatten(table: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
    for section, content in table.items():
        if not isinstance(content, dict):
            yield plain(section), content
        elif not content and plain(section) not in {*SECTIONS, "indices"}:
            raise unknown(section, SECTIONS)
        else:
            yield from ((plain(f"{section}.{key}"), value) for key, value in content.items())


def _count(name: str) -> CountName:
    count = name.replace("_", "-")
    if count not in get_args(CountName):
        raise BadConfig(f"[indices.{count[:40]}] must name one of {', '.join(get_args(CountName))}")
    return cast(CountName, count)


def _rule(flag: str) -> tuple[str, object]:
    key, equals, value = flag.partition("=")
    name = "rules." + plain(key).removeprefix("rules.")
    if not equals:
        raise BadConfig(f"--rule takes KEY=VALUE, as in --rule decks=2, not {flag[:40]!r}")
    if name not in SETTINGS:
        rules = [other.removeprefix("rules.") for other in SETTINGS if other.startswith("rules.")]
        raise BadConfig(f"{key[:40]!r} is not a rule; use {', '.join(rules)}")
    return name, SETTINGS[name].convert(value.strip().strip("\"'"))
