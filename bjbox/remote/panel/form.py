"""The settings as a page shows them: a form made from their declarations, and their values."""

from functools import cache
from typing import Any

from msgspec import inspect

from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.game.drill_names import DRILLS
from bjbox.overrides import KNOWN, Configured, Value
from bjbox.presets import PRESETS
from bjbox.remote.panel.parts import Form, FormField, ShownSettings
from bjbox.schema import Setting, settings_of
from bjbox.settings import NEVER_LOCKED, Settings
from bjbox.strategy.counts import COUNTS
from bjbox.ui.picker import CODE

KINDS: dict[type, Any] = {
    inspect.BoolType: "switch",
    inspect.LiteralType: "choice",
    inspect.IntType: "whole",
    inspect.FloatType: "number",
    inspect.VarTupleType: "list",
}


@cache
def form() -> Form:
    fields = [_field(setting) for setting in settings_of(Settings).values()]
    return Form(fields, {name: preset.title for name, preset in PRESETS.items()}, DRILLS, CODE)


def values(settings: Settings) -> dict[str, Value]:
    return {name: setting.of(settings) for name, setting in KNOWN.items()}


def shown(settings: Settings, configured: Configured, edge: float | None) -> ShownSettings:
    now = values(settings)
    preset = next((name for name, it in PRESETS.items() if it.values.items() <= now.items()), None)
    defaults, pinned = values(configured.settings), sorted(configured.pinned)
    return ShownSettings(now, defaults, pinned, preset, settings.rules.in_words(), edge)


def _field(setting: Setting) -> FormField:
    lockable = setting.name not in NEVER_LOCKED
    options = [(option, _word(setting, option)) for option in setting.options or setting.members]
    kind: Any = "several" if setting.members else KINDS.get(type(setting.kind), "text")
    return FormField(setting.name, setting.title, setting.description, lockable, kind, options)


def _word(setting: Setting, option: object) -> str:
    titles: dict[object, str] = {name: count.title for name, count in COUNTS.items()}
    titles |= {name: kind.title for name, kind in SIDE_BETS.items()}
    word = titles.get(option) or setting.word(option)
    return word[:1].upper() + word[1:]
