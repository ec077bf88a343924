"""The settings screens, so that the box never needs a computer."""

from typing import ClassVar, Self

from msgspec import inspect
from msgspec.structs import replace

from bjbox.blackjack.cards import full_shoe
from bjbox.errors import Refused
from bjbox.game.commands import Set
from bjbox.overrides import Value, changed
from bjbox.presets import PRESETS
from bjbox.schema import Setting, settings_of
from bjbox.settings import Settings
from bjbox.strategy.counts import COUNTS
from bjbox.strategy.questions import WhatEdge
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import ConfirmByCode, Picker, YesOrNo
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import digit_offers, plain, question

MY_SEATS = "advisor.mine"
"""The one list that can be typed, since each of its numbers is one digit."""

# A keypad can step through choices or type a whole number. Lists are left to the file and browser.
SECTIONS = {
    section: [
        setting
        for name, setting in settings_of(Settings).items()
        if name.startswith(section + ".")
        and (
            setting.options
            or setting.steps
            or isinstance(setting.kind, inspect.IntType)
            or name == MY_SEATS
        )
    ]
    for section in ("rules", "table", "advisor", "trainer")
}


class Presets(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        return [preset_offer(name) for name in PRESETS]


def preset_offer(name: str) -> Offer:
    return Offer(PRESETS[name].title, open=ConfirmPreset(name))


class ConfirmPreset(YesOrNo, frozen=True):
    name: str

    def __post_init__(self) -> None:
        if self.name not in PRESETS:
            raise ValueError("saved by a version with other presets")

    def agreed(self, ctx: FaceContext) -> Offer:
        values: dict[str, Value] = {**PRESETS[self.name].values}
        notice = _when_it_applies(ctx, "rules") or "Table is set"
        return Offer("Yes", Set(values), close=True, notice=notice)

    def draw(self, ctx: FaceContext) -> View:
        preset = PRESETS[self.name]
        title = ctx.row(f"{preset.title} table?", f"{preset.title}?")
        return question(ctx, title if ctx.tall else ctx.tip(title, preset.detail), preset.detail)


class Unlock(ConfirmByCode, frozen=True):
    title: ClassVar[str] = "Unlock?"
    detail: ClassVar[str] = "Settings locked"

    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("", Set({"table.locked": False}), close=True, notice="Unlocked")


class Edit(Screen, frozen=True):
    """One setting at a time."""

    section: str
    place: int = 0
    typed: str = ""
    alone: bool = False
    """It was opened for this one setting, and closes when that is set."""

    def __post_init__(self) -> None:
        if self.place >= len(SECTIONS.get(self.section, ())):
            raise ValueError("saved by a version with other settings")

    @classmethod
    def of(cls, name: str) -> Self:
        section = name.partition(".")[0]
        return cls(section, [setting.name for setting in SECTIONS[section]].index(name), alone=True)

    @property
    def setting(self) -> Setting:
        return SECTIONS[self.section][self.place]

    def offers(self, ctx: FaceContext) -> Offers:
        options = self._options(ctx)
        offers: Offers = {}
        if not options or int in map(type, options):
            offers |= digit_offers(self.typed, lambda typed: replace(self, typed=typed))
        if self.typed:
            clear = Offer("Clear", go=replace(self, typed=""))
            seats = tuple(sorted(set(map(int, self.typed))))
            typed = seats if self.setting.name == MY_SEATS else int(self.typed)
            return offers | {"ok": self._set("Set", typed, ctx), "back": clear}
        if options:
            value = self.setting.of(ctx.settings)
            later = options[options.index(value) + 1 :] if value in options else ()
            offers["ok"] = self._set("Change", (later or options)[0], ctx)
        if ctx.settings.table.locked:
            offers = {"ok": Offer("Unlock", open=Unlock())}
        many = len(SECTIONS[self.section])
        after, before = (Edit(self.section, (self.place + step) % many) for step in (1, -1))
        return offers | {
            "back": Offer("Back", close=True),
            "next": Offer("Next", go=after),
            "previous": Offer("Previous", go=before),
            "more": Offer(None, go=after),
        }

    def draw(self, ctx: FaceContext) -> View:
        label, value = self.setting.short, self.typed or _word(self.setting.of(ctx.settings))
        shown = self.setting.word(value)
        # If there is no room, the unit is dropped. Only an impossibly long number cuts the label.
        ways = [(label, shown), (label, shown.replace(" ", "")), (label, str(value))]
        setting = ctx.row(*ways, (label[: ctx.columns - len(str(value)) - 1], str(value)))
        how = ctx.legend(ok="change") if self._options(ctx) else "0-9=new"
        how = ctx.legend(ok="unlock") if ctx.settings.table.locked else how
        onward, back = ctx.legend(next="next"), ctx.legend(back="back")
        tips = [ctx.row((how, onward), how), ctx.row((ctx.legend(previous="prev"), back), back)]
        tips += [] if onward in tips[0] else [onward]
        tips = [ctx.legend(ok="set", back="clear")] if self.typed else tips
        edge = self._house_edge(ctx)
        if ctx.tall:
            title = ctx.row(
                (self.section.title(), f"{self.place + 1}/{len(SECTIONS[self.section])}")
            )
            return View((title, setting, edge or "", ctx.tip(*tips)), prompt=tips[0])
        below = ctx.tip(tips[0], edge, edge, *tips[1:]) if edge else ctx.tip(*tips)
        return View((setting, below), prompt=tips[0])

    def refusal(self, ctx: FaceContext) -> str:
        if ctx.settings.table.locked:
            return "Settings locked"
        if self.typed:
            return "Set or clear it"
        return f"{ctx.key('ok')} changes it" if self._options(ctx) else "Type a number"

    def _options(self, ctx: FaceContext) -> tuple[Value, ...]:
        if self.setting.name == "advisor.count":
            return (*COUNTS, "custom") if ctx.settings.advisor.tags else tuple(COUNTS)
        return self.setting.steps or self.setting.options

    def _set(self, label: str, value: Value, ctx: FaceContext) -> Offer:
        """The file's own messages are too long for the LCD, so a bad value is refused here."""
        values = {self.setting.name: value}
        try:
            self.setting.convert(value)
        except Refused:
            kind = self.setting.kind
            if isinstance(kind, inspect.IntType):
                return Offer(label, refusal=f"Use {kind.ge} to {kind.le}")
            return Offer(label, refusal="Out of range")
        try:
            changed(ctx.settings, values)
        except Refused:
            if self.setting.name in (MY_SEATS, "advisor.seats"):
                return Offer(label, refusal="Too few seats")
            limits = "Min bet too high" if "min" in self.setting.name else "Below min bet"
            return Offer(label, refusal=limits if self.section == "table" else "Others forbid it")
        if self.alone:
            return Offer(label, Set(values), close=True)
        return Offer(
            label,
            Set(values),
            go=replace(self, typed=""),
            notice=_when_it_applies(ctx, self.section),
        )

    def _house_edge(self, ctx: FaceContext) -> str | None:
        if self.section != "rules":
            return None
        rules = ctx.settings.rules
        edge = ctx.ask_in_background(WhatEdge(rules, full_shoe(rules.decks)))
        figure = "..." if edge is None else f"{-100 * edge:.2f}%"
        return ctx.row(("House edge", figure), ("House", figure))


def _when_it_applies(ctx: FaceContext, section: str) -> str | None:
    if section != "rules":
        return None
    if ctx.status.mode == "play" and ctx.who_is("playing"):
        return "From next deal"
    return "From next shoe" if ctx.status.advisor and ctx.status.advisor.keyed else None


def _word(value: Value) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "".join(map(str, value))
    if isinstance(value, str) and len(value) == 1 and not value.isascii():
        return f"$ {plain(value, 3)}"  # The currency: its sign, if the LCD has it, and its name.
    return next((count.title for name, count in COUNTS.items() if name == value), value)
