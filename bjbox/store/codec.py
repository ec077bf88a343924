"""Turns the game's values into a row's data and back, by the names that format.py declares."""

from collections.abc import Callable
from functools import cache
from types import SimpleNamespace, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from bjbox.store.format import FIELDS, TYPES, deflated, inflated

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, msgspec.MsgspecError)
"""What a whole row raises if it holds something that this version does not know."""

Rename = Callable[[Any], Any]


def pack(value: object) -> bytes:
    return deflated(msgspec.json.encode(_stored(value)))


def unpack(data: bytes, kind: Any = Any) -> Any:
    """With no `kind`, the JSON as it was stored."""
    stored = msgspec.json.decode(inflated(data))
    return msgspec.convert(_renamer(kind)(stored), kind, from_attributes=True, str_keys=True)


@cache
def attributes(kind: type[Struct]) -> dict[str, str]:
    """The attribute for each stored name."""
    return {field.split("=")[0]: field.split("=")[-1] for field in FIELDS[kind].split()}


@cache
def field_types(kind: type[Struct]) -> dict[str, Any]:
    """The type for each stored name."""
    hints = get_type_hints(kind)
    return {name: hints[attribute] for name, attribute in attributes(kind).items()}


def _stored(value: object) -> object:
    if isinstance(value, Struct):
        kind = type(value)
        fields = {name: getattr(value, at) for name, at in attributes(kind).items()}
        for name in _holding_structs(kind):
            fields[name] = _stored(fields[name])
        return {"type": TYPES[kind], **fields} if kind in TYPES else fields
    if isinstance(value, dict):
        return {key: _stored(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_stored(each) for each in value]
    return value


@cache
def _holding_structs(kind: type[Struct]) -> list[str]:
    """The other fields, such as a shoe's hundreds of cards, can be stored as they are."""
    return [name for name, inner in field_types(kind).items() if _renamer(inner) is not _same]


@cache
def _renamer(kind: Any) -> Rename:
    """A function that gives stored JSON the attributes that msgspec expects of this type."""
    if kind in FIELDS:
        return _struct_renamer(kind)
    origin = get_origin(kind)
    inner = [each for each in get_args(kind) if _renamer(each) is not _same] if origin else []
    if not inner:
        return _same
    rename = _renamer(inner[0])
    if origin is dict:
        return lambda stored: {key: rename(each) for key, each in stored.items()}
    if origin is tuple:
        return lambda stored: [rename(each) for each in stored]
    assert origin in (Union, UnionType), kind
    if len(inner) == 1:
        return lambda stored: None if stored is None else rename(stored)
    by_type = {TYPES[each]: _renamer(each) for each in inner}
    return lambda stored: None if stored is None else by_type[stored["type"]](stored)


def _struct_renamer(kind: type[Struct]) -> Rename:
    types, config = field_types(kind), kind.__struct_config__
    fields = [(name, at, _renamer(types[name])) for name, at in attributes(kind).items()]
    tag = {config.tag_field: config.tag} if config.tag_field else {}
    return lambda stored: SimpleNamespace(
        **tag, **{at: rename(stored[name]) for name, at, rename in fields if name in stored}
    )


def _same(stored: Any) -> Any:
    return stored
