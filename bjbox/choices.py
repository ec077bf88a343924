"""Settings chosen on the box's own menu, laid over those of the configuration file."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict, replace

from bjbox.errors import Refused
from bjbox.schema import settings_of
from bjbox.settings import Settings

Value = bool | int | float | str


class Choice(Struct, frozen=True):
    value: Value
    over: Value
    """What the file said at the time. Editing that line later takes the setting back."""


Choices = dict[str, Choice]


def changed(settings: Settings, values: Mapping[str, Value]) -> Settings:
    """The settings with these values, by dotted name. Refuses values that contradict."""
    sections: dict[str, dict[str, Value]] = {}
    for name, value in values.items():
        section, key = name.split(".")
        sections.setdefault(section, {})[key] = settings_of(Settings)[name].convert(value)
    for section, fields in sections.items():
        # Built afresh, since older msgspec runs no checks in `replace`.
        old = getattr(settings, section)
        settings = replace(settings, **{section: type(old)(**asdict(old) | fields)})
    return settings


def standing(base: Settings, choices: Choices, pinned: Collection[str] = ()) -> dict[str, Value]:
    """The choices that neither a flag nor a later edit of the file has overruled."""
    known = settings_of(Settings)
    fresh = {
        name: choice.value
        for name, choice in choices.items()
        if name not in pinned and known[name].of(base) == choice.over
    }
    kept: dict[str, Value] = {}
    for section in Settings.__struct_fields__:
        values = {name: value for name, value in fresh.items() if name.startswith(section + ".")}
        # The file may since have come to contradict them, with a higher minimum bet, say.
        with suppress(Refused):
            changed(base, values)
            kept |= values
    return kept


def in_force(base: Settings, choices: Choices, pinned: Collection[str] = ()) -> Settings:
    return changed(base, standing(base, choices, pinned))
