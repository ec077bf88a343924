"""The settings screens, so that the box never needs a computer."""

from msgspec.structs import replace

from bjbox.blackjack.cards import full_shoe
from bjbox.choices import Value, changed
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.presets import PRESETS
from bjbox.schema import Setting, settings_of
from bjbox.settings import Settings
from bjbox.strategy.counts import COUNTS
from bjbox.strategy.questions import WhatEdge
from bjbox.ui.context import Context
from bjbox.ui.picker import Picker
from bjbox.ui.screen import Screen, Step, View
from bjbox.ui.widgets import DIGITS, agrees, question, typed_after

# A keypad cannot type a list, so those are left to the file.
SECTIONS = {
    section: [
        setting
        for name, setting in settings_of(Settings).items()
        if name.startswith(section + ".")
        and name not in ("advisor.tags", "advisor.ramp", "advisor.start")
    ]
    for section in ("rules", "table", "advisor", "trainer")
}


class SettingsMenu(Picker, frozen=True):
    def items(self, ctx: Context) -> dict[str, Screen]:
        items: dict[str, Screen] = {section.title(): Edit(section) for section in SECTIONS}
        return items | {preset.title: Preset(name) for name, preset in PRESETS.items()}

    def back(self, ctx: Context) -> Screen:
        return ctx.state.beneath


class Preset(Screen, frozen=True):
    name: str

    def press(self, key: Key, ctx: Context) -> Step:
        if not agrees(key):
            return Step(SettingsMenu())
        return Step(SettingsMenu(), choose=PRESETS[self.name].values, notice="Table is set")

    def draw(self, ctx: Context) -> View:
        title, detail = f"{PRESETS[self.name].title} table?", PRESETS[self.name].detail
        return question(ctx, title if ctx.tall else ctx.tip(title, detail), detail)


class Edit(Screen, frozen=True):
    """One setting at a time."""

    section: str
    place: int = 0
    typed: str = ""

    @property
    def setting(self) -> Setting:
        return SECTIONS[self.section][self.place]

    def press(self, key: Key, ctx: Context) -> Step:
        options = self._options(ctx)
        if key == "C":
            # The trainer's menu leads straight to its settings.
            back = (
                ctx.state.trainer if ctx.state.mode == self.section == "trainer" else SettingsMenu()
            )
            return Step(replace(self, typed="") if self.typed else back)
        if key in ("B", "#", "*"):
            if self.typed:
                raise Refused("A=set or C=clear")
            place = (self.place + (-1 if key == "*" else 1)) % len(SECTIONS[self.section])
            return Step(Edit(self.section, place))
        if key in DIGITS and not options:
            return Step(replace(self, typed=typed_after(self.typed, key, most=6)))
        if key in DIGITS and type(options[0]) is int:
            return self._set(int(key), ctx)
        if key == "A" and options:
            value = self.setting.of(ctx.settings)
            later = options[options.index(value) + 1 :] if value in options else ()
            return self._set((later or options)[0], ctx)
        if key == "A" and self.typed:
            return self._set(int(self.typed), ctx)
        raise Refused("A changes it" if options else "Type a number")

    def draw(self, ctx: Context) -> View:
        label, wording = self.setting.label, self.setting.shown
        shown = wording.format(self.typed or _word(self.setting.of(ctx.settings)))
        setting = ctx.row((label, shown), (label[: ctx.columns - len(shown) - 1], shown))
        where = f"{self.place + 1}/{len(SECTIONS[self.section])}"
        keys = {"B": "Next", "*": "Previous", "C": "Back"}
        if self.typed:
            keys = dict.fromkeys(DIGITS, "") | {"A": "Set", "C": "Clear"}
            tips = ["A=set  C=clear"]
        elif options := self._options(ctx):
            keys |= {"A": "Change"} | {str(each): "" for each in options if type(each) is int}
            tips = ["A=change  B=next", "*=prev  C=back"]
        else:
            keys |= dict.fromkeys(DIGITS, "")
            tips = ["0-9=new   B=next", "*=prev  C=back"]
        edge = self._house_edge(ctx)
        if ctx.tall:
            title = ctx.row((self.section.title(), where))
            return View((title, setting, edge or "", ctx.tip(*tips)), keys, prompt=tips[0])
        below = ctx.tip(tips[0], edge, edge, *tips[1:]) if edge else ctx.tip(*tips)
        return View((setting, below), keys, prompt=tips[0])

    def _options(self, ctx: Context) -> tuple[Value, ...]:
        if self.setting.name == "advisor.count":
            return (*COUNTS, "custom") if ctx.settings.advisor.tags else tuple(COUNTS)
        return self.setting.steps or self.setting.options

    def _set(self, value: Value, ctx: Context) -> Step:
        choose = {self.setting.name: value}
        try:
            self.setting.convert(value)
        except Refused:
            raise Refused("Out of range") from None
        try:
            changed(ctx.settings, choose)
        except Refused:
            raise Refused(
                "Min bet too high" if "min" in self.setting.name else "Below min bet"
            ) from None
        waits = self.section == "rules" and ctx.state.mode == "advisor" and ctx.state.advisor.shoe
        return Step(
            replace(self, typed=""), choose=choose, notice="From next shoe" if waits else None
        )

    def _house_edge(self, ctx: Context) -> str | None:
        if self.section != "rules":
            return None
        rules = ctx.settings.rules
        edge = ctx.wish(WhatEdge(rules, full_shoe(rules.decks)))
        figure = "..." if edge is None else f"{-100 * edge:.2f}%"
        return ctx.row(("House edge", figure), ("House", figure))


def _word(value: Value) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return next((count.title for name, count in COUNTS.items() if name == value), value)
