"""All that a screen may know besides itself, and its tools for filling a row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

from bjbox.frame import Key
from bjbox.game.answers import Waits
from bjbox.game.grades import ShownRecord
from bjbox.game.status import ShownInput, ShownPlayer, Status
from bjbox.record.entries import PlayerId
from bjbox.settings import Settings
from bjbox.strategy.planner import Planning, WhatPlan
from bjbox.ui.invitation import WaysToConnect, Wish
from bjbox.ui.keymap import BUTTONS, MENU_KEY, Keymap, Role, spoken

T = TypeVar("T")

TIP_SECONDS = 1.5
TIPS_FOR = 60
"""Tips stop turning after this long, so that a box left alone is still."""


@dataclass(kw_only=True)
class FaceContext(Waits):
    status: Status
    settings: Settings
    record: Callable[[PlayerId | None], ShownRecord]
    inputs: Callable[[], Sequence[ShownInput]]
    """All that has been entered at the real table, of which the status has only the latest."""
    columns: int
    rows: int
    keymap: Keymap
    key_names: Mapping[Key, str]
    keys: dict[Key, Role] = field(default_factory=dict)
    """What each key stands for on the screen that is being drawn."""
    can_power_off: bool
    invitation: WaysToConnect | None = None
    wish: Wish | None = None
    planning: Planning | None = None
    """The latest plan that a screen asked for."""
    plan_wanted: WhatPlan | None = None

    @property
    def tall(self) -> bool:
        return self.rows > 2

    @property
    def menu_key(self) -> str:
        return spoken(MENU_KEY, self.key_names)

    def player(self, player: PlayerId) -> ShownPlayer:
        shown = (each for each in self.status.players if each.player == player)
        return next(shown, ShownPlayer(player, f"P{player}", None))

    def who_is(self, *states: str) -> list[PlayerId]:
        """The people at the table who are in one of these states, in the order of their seats."""
        return [each.player for each in self.status.players if each.player and each.state in states]

    def plan(self, what: WhatPlan) -> Planning:
        """The plan is worked on for as long as the screen keeps asking for it."""
        self.plan_wanted = what
        return self.planning if self.planning and self.planning.what == what else Planning(what)

    def key(self, role: Role) -> str:
        """The key that has this role, as it is written for people: "A", or "Hold B"."""
        keys = [key for key, has in self.keys.items() if has == role]
        keys = keys or [*self.keymap.get(role, "").split(), BUTTONS.get(role, role)]
        return spoken(keys[0], self.key_names)

    def legend(self, **words: str) -> str:
        """`legend(ok="yes", back="no")` is "A=yes  C=no". What does not fit is left off the end."""
        parts = [f"{self.key(cast(Role, role))}={word}" for role, word in words.items()]
        kept = (parts[:many] for many in range(len(parts), 0, -1))
        return self.row(*(gap.join(some) for some in kept for gap in ("  ", " "))).rstrip()

    def cycle(self, items: Sequence[T], seconds: float) -> T:
        return items[self.beat(seconds) % len(items)] if len(items) > 1 else items[0]

    def tip(self, *tips: T) -> T:
        """Show in turn what a row has no room to show at once."""
        return self.cycle(tips, TIP_SECONDS) if self.elapsed < TIPS_FOR else tips[0]

    def row(self, *wordings: str | tuple[str, str]) -> str:
        """The first wording that fits. A pair goes to the two ends of the row."""
        for wording in wordings:
            left, right = (wording, "") if isinstance(wording, str) else wording
            gap = max(self.columns - len(left) - len(right), int(bool(left and right)))
            row = left + " " * gap + right
            if len(row) == self.columns:
                break
        return row
