"""What a remote end may ask of the daemon. Each is one JSON object, named by its "do"."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from bjbox.errors import Refused
from bjbox.frame import HOLD, KEYS, Key
from bjbox.schema import check_fields

S = TypeVar("S", bound=Struct)


def read(fields: dict[str, Any], kinds: Iterable[type[S]]) -> S:
    """The message of one of these kinds that a JSON object stands for."""
    name = fields.get("do")
    kind = next((each for each in kinds if each.__struct_config__.tag == name), None)
    if kind is None:
        raise Refused(f'{str(name)[:40]!r} is not a request; send one such as {{"do": "status"}}')
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        check_fields(kind, fields)
        raise Refused(str(error)[:200]) from None


def refusal_of(refusal: Refused) -> dict[str, str]:
    return {"error": str(refusal), "sentence": refusal.sentence, "code": refusal.code}


def check_key(key: Key) -> None:
    if key.removeprefix(HOLD) not in set(KEYS):
        raise Refused("that is not a key; use one of 0-9 A-D * # H S R, after ~ to hold it")


class Request(Struct, frozen=True, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    pass


class GetStatus(Request, frozen=True, tag="status"):
    """The status, once."""


class Watch(Request, frozen=True):
    """The status now and on every change, until the connection closes."""


class GetUnsaved(Request, frozen=True, tag="unsaved"):
    """What the box has not been able to save, for `bjbox backup` and the reports."""


class Press(Request, frozen=True):
    """A script. Each key waits until the box is ready, and is answered with the status."""

    keys: str


class Tap(Request, frozen=True):
    """One key, at once, as if from the keypad."""

    key: Key

    def __post_init__(self) -> None:
        check_key(self.key)


class Pair(Request, frozen=True):
    """A new pairing code, in place of any other."""

    host: bool = False


class Paired(Request, frozen=True):
    """The list of pairings."""


class Revoke(Request, frozen=True):
    id: str
    """Or "all"."""


class Allow(Request, frozen=True):
    """Make a paired browser a host, or a guest again."""

    id: str
    host: bool = True
