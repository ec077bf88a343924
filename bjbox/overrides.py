"""Settings changed on the box or in a browser, laid over those of the configuration file."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from bjbox.errors import Refused
from bjbox.schema import settings_of, unknown
from bjbox.settings import Settings

Value = bool | int | float | str | tuple[int | float, ...]


class Override(Struct, frozen=True):
    value: Value
    over: Value
    """What the file said at the time. Editing that line later takes the setting back."""


Overrides = dict[str, Override]


def changed(settings: Settings, values: Mapping[str, Value]) -> Settings:
    """The settings with these values, by dotted name. Refuses values that contradict."""
    known = settings_of(Settings)
    sections: dict[str, dict[str, Value]] = {}
    for name, value in values.items():
        if name not in known:
            raise unknown(name, known)
        section, key = name.split(".")
        sections.setdefault(section, {})[key] = known[name].convert(value)
    for section, fields in sections.items():
        # Built afresh, since older msgspec runs no checks in `replace`.
        old = getattr(settings, section)
        settings = replace(settings, **{section: type(old)(**asdict(old) | fields)})
    return settings


def valid(base: Settings, overrides: Overrides, pinned: Collection[str] = ()) -> dict[str, Value]:
    """The values that neither a flag nor a later edit of the file has overruled."""
    known = settings_of(Settings)
    fresh = {
        name: override.value
        for name, override in overrides.items()
        if name in known and name not in pinned and known[name].of(base) == override.over
    }
    kept: dict[str, Value] = {}
    for section in Settings.__struct_fields__:
        values = {name: value for name, value in fresh.items() if name.startswith(section + ".")}
        # The file may since have come to contradict some, with a higher minimum bet, say.
        for some in (values, *({name: value} for name, value in values.items())):
            with suppress(Refused):
                changed(base, kept | some)
                kept |= some
                if some is values:
                    break
    return kept


def in_force(base: Settings, overrides: Overrides, pinned: Collection[str] = ()) -> Settings:
    return changed(base, valid(base, overrides, pinned))


def overridden(
    base: Settings, overrides: Overrides, values: Mapping[str, Value], pinned: Collection[str] = ()
) -> Overrides:
    """The overrides with these values too. Refuses values that cannot be used."""
    known, old = settings_of(Settings), valid(base, overrides, pinned)
    settings = changed(base, old | dict(values))
    if any(name in pinned and known[name].of(settings) != known[name].of(base) for name in values):
        raise Refused("Set by --rule")
    # Those that the file has overruled go, or they could come back to life beside the new ones.
    # A setting that this version does not know is kept for the version that does.
    kept = {
        name: override
        for name, override in overrides.items()
        if name in old or name in pinned or name not in known
    }
    for name in values.keys() - set(pinned):
        kept[name] = Override(known[name].of(settings), over=known[name].of(base))
    return {name: override for name, override in kept.items() if override.value != override.over}
