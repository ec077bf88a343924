"""Settings changed on the box or in a browser, laid over those of the configuration file.

From weakest to strongest: the file, a setting made on the box, a plan, and a `--rule` flag.

Each override is kept with what it depends on, so that it cannot outlive that:

- Every override depends on the file's line for its setting. When that line is written, changed or
  removed, the override is deleted.
- A ramp depends on the count that it was typed for, and a plan on the whole game that it was made
  for. While that differs they are set aside, and they apply again when it comes back. They are not
  deleted, because the keypad reaches a choice by stepping through all the others.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, get_args

from msgspec import Struct, inspect
from msgspec.structs import asdict, replace

from bjbox.errors import Refused
from bjbox.presets import PRESETS
from bjbox.reasons import Why
from bjbox.schema import Setting, settings_of, unknown
from bjbox.settings import SetAside, Settings
from bjbox.strategy.bets import Ramp
from bjbox.strategy.counts import CountName
from bjbox.strategy.own_indices import as_lines, read_lines
from bjbox.strategy.planner import Plan

Value = bool | int | float | str | tuple[int | float | str, ...]
Values = dict[str, Value]
"""By dotted name, such as "rules.decks"."""


class OwnIndicesSetting(Setting):
    """The player's own indices for one count, as text, so that they change like any setting."""

    def of(self, root: Any) -> str:
        return as_lines(root.indices.get(self.name.partition(".")[2], {}))


OWN_INDICES = {
    name: OwnIndicesSetting(name, str, inspect.StrType())
    for name in (f"indices.{count}" for count in get_args(CountName))
}
KNOWN = settings_of(Settings) | OWN_INDICES
RAMP = "advisor.ramp"
BETS = (RAMP, "advisor.unit", "advisor.bet")
"""The settings that a plan can hold."""
PLANNED = "plan's "
"""A plan's override is stored under this prefix. So it does not replace the user's own override of
the same setting, which applies again when the plan ends."""


class Override(Struct, frozen=True):
    value: Value
    over: Value
    """The value that the file gave this setting when the override was made."""
    source: str | None = None
    """Where `over` came from: "file", "preset NAME" or "default". 0.2.0 did not store this."""
    made_for: Values = {}
    """For a ramp or a plan, the settings that it was made for."""


Overrides = dict[str, Override]


class Configured(Struct, frozen=True):
    """What the file and the flags say. Its methods lay the box's overrides over that."""

    settings: Settings = Settings()
    written: Values = {}
    """The settings that the file itself gives, including `preset` and any that a flag overrules."""
    pinned: frozenset[str] = frozenset()
    """The settings that a flag gives."""

    def in_force(self, overrides: Overrides) -> Settings:
        overrides = self.standing(overrides)
        own, plan = self._own(overrides), _plan(overrides)
        settings = changed(self.settings, own)
        if plan and not _changes(settings, _game_of(plan)):
            values = {name: override.value for name, override in plan.items()}
            settings = replace(changed(settings, values), planned=RAMP in plan)
        elif plan:
            settings = replace(settings, set_aside=_set_aside("plan", settings, _game_of(plan)))
        typed_for = overrides[RAMP].made_for if RAMP in own else self._files_count()
        if settings.advisor.ramp and not settings.planned and _changes(settings, typed_for):
            set_aside = settings.set_aside or _set_aside("ramp", settings, typed_for)
            settings = replace(changed(settings, {RAMP: ()}), set_aside=set_aside)
        return settings

    def sources(self, overrides: Overrides) -> dict[str, str]:
        """For each setting that the box has changed, whether by its "menu" or by a "plan"."""
        overrides, settings = self.standing(overrides), self.in_force(overrides)
        own, plan = self._own(overrides), _plan(overrides)
        sources = dict.fromkeys(own, "menu")
        if settings.set_aside and not settings.advisor.ramp:
            sources[RAMP] = "default"
        if not _changes(settings, _game_of(plan)):
            sources |= dict.fromkeys(plan, "plan")
        return sources

    def standing(self, overrides: Overrides) -> Overrides:
        """The overrides that no edit of the file has ended. The box saves these when it starts."""
        kept: Overrides = {}
        for key, override in overrides.items():
            name = key.removeprefix(PLANNED)
            if name not in KNOWN:
                kept[key] = override  # It is kept for the version that knows it.
                continue
            source = self._source(name)
            if override.over == self._file_says(name) and override.source in (None, source):
                kept[key] = replace(override, source=source)
        own = self._own(kept)
        contradicted = (kept.keys() & KNOWN.keys()) - own.keys() - self.pinned
        kept = {key: override for key, override in kept.items() if key not in contradicted}
        if RAMP in kept and overrides[RAMP].source is None:
            kept |= _upgraded_ramp(kept.pop(RAMP), changed(self.settings, own))
        return kept

    def with_values(
        self, overrides: Overrides, values: Mapping[str, Value], plan_for: Values | None = None
    ) -> Overrides:
        """The overrides with these values too. Refuses values that cannot be used.

        With `plan_for`, the values are a plan's, as `to_bet_by` gives them.
        """
        overrides = self.standing(overrides)
        settings = changed(self.settings, self._own(overrides) | dict(values))
        if _changes(settings, _values(self.settings, self.pinned)):
            raise Why.SET_BY_A_FLAG()
        if plan_for and _changes(settings, plan_for):
            raise Refused("That plan is for another game; make it again")
        # A new plan ends the old one. So does choosing one's own bets while it is set aside.
        old = _plan(overrides)
        moved_on = old.keys() & values.keys() and _changes(settings, _game_of(old))
        ended = {PLANNED + name for name in (old if plan_for or moved_on else values)}
        kept = {key: override for key, override in overrides.items() if key not in ended}
        for name, value in _values(settings, sorted(values.keys() - self.pinned)).items():
            override = Override(value, self._file_says(name), self._source(name))
            if plan_for and name in BETS and name not in plan_for:
                kept[PLANNED + name] = replace(override, made_for=_game(settings))
                continue
            typed_for = _count_of(settings) if name == RAMP and value else {}
            kept[name] = replace(override, made_for=typed_for)
            if value == override.over and typed_for in ({}, self._files_count()):
                del kept[name]
        return kept

    def without(self, overrides: Overrides, names: Iterable[str]) -> Overrides:
        """The overrides, with these settings given back to the file."""
        gone = {key for name in set(names) - self.pinned for key in (name, PLANNED + name)}
        return {key: override for key, override in overrides.items() if key not in gone}

    def _own(self, overrides: Overrides) -> Values:
        """The values set by hand, except those that a flag overrules or the file contradicts."""
        usable = KNOWN.keys() - self.pinned
        kept: Values = {}
        for section in Settings.__struct_fields__:
            values = {
                name: override.value
                for name, override in overrides.items()
                if name in usable and name.startswith(section + ".")
            }
            # An edit of the file, such as a higher minimum bet, may contradict some of them. So if
            # they do not fit all together, each is tried on its own.
            for some in (values, *({name: value} for name, value in values.items())):
                with suppress(Refused):
                    changed(self.settings, kept | some)
                    kept |= some
                    if some is values:
                        break
        return kept

    def _file_says(self, name: str) -> Value:
        if name in self.pinned:
            return self.written.get(name, PRESETS[self._preset or "casino"].values[name])
        return _values(self.settings, [name])[name]

    def _source(self, name: str) -> str:
        if name in self.written:
            return "file"
        by_preset = self._preset and name in PRESETS[self._preset].values
        return f"preset {self._preset}" if by_preset else "default"

    @property
    def _preset(self) -> str:
        return str(self.written.get("preset", ""))

    def _files_count(self) -> Values:
        """A ramp in the file is for the count that the file gives."""
        return {name: self._file_says(name) for name in _count_of(self.settings)}


def changed(settings: Settings, values: Mapping[str, Value]) -> Settings:
    """The settings with these values, by dotted name. Refuses values that contradict."""
    sections: dict[str, Values] = {}
    for name, value in values.items():
        if name not in KNOWN:
            raise unknown(name, KNOWN)
        section, key = name.split(".")
        sections.setdefault(section, {})[key] = KNOWN[name].convert(value)
    if typed := sections.pop("indices", None):
        tables: Any = {count: read_lines(str(text)) for count, text in typed.items()}
        settings = replace(settings, indices=settings.indices | tables)
    for section, fields in sections.items():
        # Built afresh, since older msgspec runs no checks in `replace`.
        old = getattr(settings, section)
        settings = replace(settings, **{section: type(old)(**asdict(old) | fields)})
    return settings


def to_bet_by(
    plan: Plan, settings: Settings, count: CountName, *, typed: bool = False
) -> tuple[Values, Values]:
    """Returns the values that make the box follow a plan, and the settings that it was made for.

    If the user `typed` the ramp for the planner to judge, the ramp is among those settings too. It
    then stays the user's own, and does not end with the plan.
    """
    # A plan's running counts depend on where the count starts. The player's own start applies only
    # to the count that they have chosen, so any other count has its usual start.
    start = settings.advisor.start if count == settings.advisor.count else "usual"
    values: Values = {**plan.settings, "advisor.count": count, "advisor.start": start}
    own_ramp = {RAMP: values[RAMP]} if typed and RAMP in values else {}
    return values, _game(changed(settings, values)) | own_ramp


def _count_of(settings: Settings) -> Values:
    """The settings that give the counts in a ramp their meaning."""
    advisor, names = settings.advisor, ["advisor.count"]
    if advisor.count == "custom":
        names += ["advisor.tags"]
    if advisor.ramp and Ramp.parse(advisor.ramp).running:
        names += ["advisor.start", "rules.decks"]
    return _values(settings, names)


def _game(settings: Settings) -> Values:
    """The settings that a plan is worked out from."""
    rules = [name for name in KNOWN if name.startswith("rules.")]
    table = ["table.cut_card", "table.min_bet", "table.max_bet"]
    ramp = settings.advisor.ramp
    divides = not settings.count.by_running or (ramp and not Ramp.parse(ramp).running)
    arithmetic = ["advisor.decks_to", "advisor.rounding"] if divides else []
    return _count_of(settings) | _values(settings, [*rules, *table, *arithmetic])


def _upgraded_ramp(ramp: Override, settings: Settings) -> Overrides:
    """0.2.0 did not store what a ramp was made for, so the present settings are assumed."""
    # Only the planner spells a ramp exactly as bjbox prints it.
    if ramp.value and ramp.value == str(Ramp.parse(settings.advisor.ramp)):
        return {PLANNED + RAMP: replace(ramp, made_for=_game(settings))}
    return {RAMP: replace(ramp, made_for=_count_of(settings))}


def _plan(overrides: Overrides) -> Overrides:
    return {name: overrides[PLANNED + name] for name in BETS if PLANNED + name in overrides}


def _game_of(plan: Overrides) -> Values:
    return next((override.made_for for override in plan.values()), {})


def _values(settings: Settings, names: Iterable[str]) -> Values:
    return {name: KNOWN[name].of(settings) for name in names}


def _changes(settings: Settings, made_for: Values) -> list[str]:
    """The settings that no longer have these values."""
    now = _values(settings, [name for name in made_for if name in KNOWN])
    return [name for name in now if now[name] != made_for[name]]


def _set_aside(what: str, settings: Settings, made_for: Values) -> SetAside:
    setting = KNOWN[_changes(settings, made_for)[0]]
    was = made_for[setting.name]
    word = ("off", "on")[was] if isinstance(was, bool) else setting.word(was)
    return SetAside(
        rows=(f"{what.title()} set aside", "Usual bets apply"),
        sentence=f'Your {what} is set aside: when it was made, "{setting.title}" was {word}. '
        f"Change that back, or make a new {what}.",
    )
