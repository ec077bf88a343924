"""The format is what format.py declares, and the game's classes have no say in it."""

from typing import get_args

import msgspec
import pytest
from msgspec import Struct

from bjbox.game.state.play import Player
from bjbox.record.entries import Entry
from bjbox.store import codec, format
from bjbox.store.receipts import Receipts


def structs_in(kind):
    if isinstance(kind, type) and issubclass(kind, Struct):
        yield kind
    for each in get_args(kind):
        yield from structs_in(each)


@pytest.mark.parametrize("kind", format.FIELDS, ids=lambda kind: kind.__name__)
def test_every_field_is_declared(kind):
    """If this fails, add the field or the class to FIELDS, or it will be lost at a restart."""
    assert sorted(codec.attributes(kind).values()) == sorted(kind.__struct_fields__)
    types = codec.field_types(kind).values()
    inner = {each for kind in (*types, Entry, Receipts) for each in structs_in(kind)}
    assert {each.__name__ for each in inner - format.FIELDS.keys()} <= {"Records"}


def test_a_class_and_its_fields_can_be_renamed(monkeypatch):
    class Guest(Struct, frozen=True, array_like=True):
        chips: int | None = None
        called: str = ""

    monkeypatch.setitem(format.FIELDS, Guest, "name=called bank=chips")
    assert codec.unpack(codec.pack(Player("Ann", 500)), Guest) == Guest(500, "Ann")
    stored = format.inflated(codec.pack(Guest(500, "Ann")))
    assert msgspec.json.decode(stored) == {"name": "Ann", "bank": 500}
