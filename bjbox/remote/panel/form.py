"""The settings as a page shows them: a form made from their declarations, and their values."""

from msgspec import inspect

from bjbox.game.engine import NEVER_LOCKED
from bjbox.presets import PRESETS
from bjbox.schema import Setting, settings_of
from bjbox.settings import Settings
from bjbox.strategy.counts import COUNTS


def form() -> dict[str, object]:
    return {
        "fields": [_field(setting) for setting in settings_of(Settings).values()],
        "presets": [{"name": name, "title": each.title} for name, each in PRESETS.items()],
    }


def values(settings: Settings) -> dict[str, object]:
    return {name: setting.of(settings) for name, setting in settings_of(Settings).items()}


def preset_of(settings: Settings) -> str | None:
    now = values(settings).items()
    return next((name for name, each in PRESETS.items() if each.values.items() <= now), None)


def _field(setting: Setting) -> dict[str, object]:
    field: dict[str, object] = {
        "name": setting.name,
        "label": setting.label,
        "help": setting.description,
        "lockable": setting.name not in (*NEVER_LOCKED, "table.locked"),
    }
    match setting.kind:
        case inspect.BoolType():
            return field | {"kind": "switch"}
        case inspect.LiteralType():
            options = [(option, _word(setting, option)) for option in setting.options]
            return field | {"kind": "choice", "options": options}
        case inspect.IntType() | inspect.FloatType():
            kind = "whole" if isinstance(setting.kind, inspect.IntType) else "number"
            return field | {"kind": kind, "least": setting.kind.ge, "most": setting.kind.le}
        case inspect.VarTupleType():
            return field | {"kind": "list"}
    return field | {"kind": "text"}


def _word(setting: Setting, option: object) -> str:
    titles: dict[object, str] = {name: count.title for name, count in COUNTS.items()}
    word = titles.get(option) or setting.word(option)
    return word[:1].upper() + word[1:]
