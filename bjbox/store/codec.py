"""Turns the game's values into a row's data and back."""

from typing import Any

import msgspec

from bjbox.store.format import deflated, inflated

Json = Any
"""A stored value as plain lists and dictionaries."""

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, msgspec.MsgspecError)
"""What decoding an undamaged row raises, if it holds something that this version does not know."""


def pack(value: object) -> bytes:
    return deflated(msgspec.json.encode(value))


def unpack(data: bytes, kind: Any = Any) -> Any:
    """With no `kind`, the JSON as it was stored."""
    return msgspec.json.decode(inflated(data), type=kind)
