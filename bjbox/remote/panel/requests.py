"""What comes in on a WebSocket: a key, one of the game's commands, or a request to the panel."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from bjbox.game import commands
from bjbox.game.commands import Command, Id, Mode
from bjbox.presets import PresetName
from bjbox.remote import messages
from bjbox.remote.messages import Allow, Pair, Request, Revoke, check_key
from bjbox.remote.panel.limits import MAX_SENDER
from bjbox.strategy.arithmetic import DecksTo, Rounding
from bjbox.strategy.counts import CountName
from bjbox.strategy.questions import Standard
from bjbox.ui.remote_key import RemoteKey

Topic = Literal["form", "settings", "plans", "browsers", "history", "inputs"]


class Open(Request, frozen=True):
    """Look at this mode from now on, and move nobody else. With none, follow the keypad again."""

    to: Mode | None = None
    player: Id | None = None
    """In the trainer, whose drill to look at, if not this browser's own player's."""


class Follow(Request, frozen=True):
    """Send these parts too from now on, in place of any others that were asked for."""

    topics: tuple[Topic, ...] = ()
    player: Id = 1
    """Whose history."""


class Sit(Request, frozen=True):
    """From now on this browser plays for the player of this name, and for nobody else."""

    who: str


class FreeSeat(Request, frozen=True, tag="free_seat"):
    player: Id | None = None
    """With none, this browser gives up whatever it is, or has asked to be."""


class Share(Request, frozen=True):
    """From now on this browser is a shared screen, which acts for whoever has no phone."""


class Consent(Request, frozen=True):
    """A host's answer to a guest's claim."""

    id: str
    yes: bool = True


class UsePreset(Request, frozen=True, tag="preset"):
    name: PresetName


class MakePlan(Request, frozen=True, tag="plan"):
    """Start a plan. Whatever is left out comes from the box's settings."""

    count: CountName | None = None
    play: Standard = "indices"
    top: Annotated[int, Meta(ge=0, le=999)] | None = None
    decks_to: DecksTo | None = None
    rounding: Rounding | None = None
    ramp: str | None = None
    cut_card: int | None = None
    others: int | None = None
    spread: int | None = None
    hands: int | None = None
    sit_out: int | None = None
    bankroll: int | None = None
    unit: int | None = None
    risk: float | None = None
    rounds_per_hour: int | None = None
    hours: float | None = None
    goal: int | None = None


class StopPlan(Request, frozen=True, tag="stop_plan"):
    pass


class UsePlan(Request, frozen=True, tag="use_plan"):
    id: str


class Envelope(Struct):
    """What any message may carry besides its own fields."""

    sender: Annotated[str, Meta(max_length=MAX_SENDER)] = ""
    n: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    """Rises with each of the sender's messages. One that has it acts once, and is answered."""


Asked = RemoteKey | Command | Request

_REQUESTS = (
    Open,
    Follow,
    Sit,
    FreeSeat,
    Share,
    Consent,
    UsePreset,
    MakePlan,
    StopPlan,
    UsePlan,
    Pair,
    Allow,
    Revoke,
)
_KINDS: tuple[type[Asked], ...] = (RemoteKey, *_REQUESTS, *commands.ALL)


def opened(text: str) -> tuple[Envelope, dict[str, Any]]:
    """Raises msgspec.DecodeError unless it is a JSON object."""
    fields = msgspec.json.decode(text, type=dict[str, Any])
    outer = {name: fields.pop(name) for name in Envelope.__struct_fields__ if name in fields}
    return msgspec.convert(outer, Envelope), fields


def read(fields: dict[str, Any]) -> Asked:
    asked = messages.read(fields, _KINDS)
    if isinstance(asked, RemoteKey):
        check_key(asked.key)
    return asked
