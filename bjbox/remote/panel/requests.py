"""What comes in on a WebSocket: a key, one of the game's commands, or a request to the panel."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from bjbox.errors import Refused
from bjbox.game import commands
from bjbox.game.commands import Command, Id
from bjbox.presets import PresetName
from bjbox.remote.messages import Allow, Pair, Request, Revoke, check_key
from bjbox.remote.panel.limits import MAX_SENDER
from bjbox.strategy.counts import CountName
from bjbox.strategy.questions import Standard
from bjbox.ui.remote_key import RemoteKey

Topic = Literal["form", "settings", "plans", "browsers", "history"]


class Follow(Request, frozen=True):
    """Send these parts too from now on, in place of any others that were asked for."""

    topics: tuple[Topic, ...] = ()
    player: Id = 1
    """Whose history."""


class Sit(Request, frozen=True):
    """From now on this browser plays for the player of this name, and for nobody else."""

    who: str


class FreeSeat(Request, frozen=True, tag="free_seat"):
    player: Id


class Preset(Request, frozen=True):
    name: PresetName


class Plan(Request, frozen=True):
    """Start a plan. Whatever is left out comes from the box's settings."""

    count: CountName | None = None
    play: Standard = "indices"
    top: Annotated[int, Meta(ge=0, le=999)] | None = None
    ramp: str | None = None
    cut_card: int | None = None
    others: int | None = None
    spread: int | None = None
    sit_out: int | None = None
    bankroll: int | None = None
    unit: int | None = None
    risk: float | None = None
    rounds_per_hour: int | None = None


class StopPlan(Request, frozen=True, tag="stop_plan"):
    pass


class UsePlan(Request, frozen=True, tag="use_plan"):
    id: str


class Envelope(Struct):
    """What any message may carry besides its own fields."""

    sender: Annotated[str, Meta(max_length=MAX_SENDER)] = ""
    n: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    """Rises with each of the sender's messages. One that has it acts once, and is answered."""
    at: float | None = None
    """When a key was pressed, by the daemon's clock."""


Asked = RemoteKey | Command | Request

_REQUESTS = (Follow, Sit, FreeSeat, Preset, Plan, StopPlan, UsePlan, Pair, Allow, Revoke)
_NAMED = reduce(or_, (*_REQUESTS, *commands.ALL))


def opened(text: str) -> tuple[Envelope, dict[str, Any]]:
    """Raises msgspec.DecodeError unless it is a JSON object."""
    fields = msgspec.json.decode(text, type=dict[str, Any])
    outer = {name: fields.pop(name) for name in Envelope.__struct_fields__ if name in fields}
    return msgspec.convert(outer, Envelope), fields


def read(fields: dict[str, Any]) -> Asked:
    try:
        asked: Asked = msgspec.convert(fields, _NAMED if "do" in fields else RemoteKey)
    except msgspec.ValidationError as error:
        raise Refused(str(error)) from None
    if isinstance(asked, RemoteKey):
        check_key(asked.key)
    return asked
