"""What the box gives the loop to show."""

from msgspec import Struct

from bjbox.frame import Frame, Key, Sound
from bjbox.game.status import Status
from bjbox.strategy.planner import WhatPlan
from bjbox.strategy.questions import Question


class Snapshot(Struct, frozen=True, kw_only=True):
    """The box at one moment, and what it is waiting for."""

    frame: Frame
    keys: dict[Key, str]
    status: Status
    refused: str | None
    """Why the latest key was refused."""
    sound: Sound | None
    questions: tuple[Question[object], ...]
    """What the solver should be working on."""
    ready: bool
    """The screen is complete, and a key would be taken."""
    ignored: Key | None
    """This key would be a double press just now."""
    redraw_at: float
    plan: WhatPlan | None
    """What the planner should be working on."""
    hosts_only: bool = False
    """A guest's browser must not be sent the display's rows."""
