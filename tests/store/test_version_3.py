"""What version 3 stored must open whole for ever. These samples are never written again.

bjbox.sql is a whole file, left in the first round of a tournament. parts.jsonl has state rows and
log entries in their different shapes. pairings.json is of the same time, and is still version 2.
"""

import json

import pytest

from bjbox.blackjack import Action
from bjbox.game.commands import Choose, Quit
from bjbox.record.entries import Entry
from bjbox.remote.pairings import Pairings
from bjbox.store import parts
from bjbox.store.codec import pack, unpack
from bjbox.store.saved_file import SavedFile
from tests.store.files import HERE, from_dump, holds

SAMPLES = HERE / "version-3"


@pytest.fixture
def folder(tmp_path):
    return from_dump(tmp_path, "version-3/bjbox.sql")


def opens_whole(name, stored):
    kind = Entry if name == "log" else parts.type_of(name)
    return holds(unpack(pack(unpack(pack(stored), kind))), stored)


def test_every_part_opens_whole():
    for line in (SAMPLES / "parts.jsonl").read_text(encoding="utf-8").splitlines():
        assert opens_whole(*json.loads(line)), line


def test_every_row_of_the_file_opens_whole(folder):
    file = SavedFile.inside(folder)
    assert not file.check() and file.parts.keys() == file.state.keys() - {parts.CONTENTS}
    kinds = {"round", "decision", "right decision", "guess", "right guess", "finish", "test"}
    assert {row.kind for row in file.log()} == kinds
    assert all(opens_whole("log", unpack(row.data)) for row in file.log())
    assert all(opens_whole(name, unpack(file.state[name].data)) for name in file.parts)


def test_the_games_go_on(box, folder):
    player = box(state=folder)
    game = player.box.engine.game
    assert game.advisor.unseen == (8, 8, 8, 8, 6, 8, 8, 8, 8, 31)
    assert ([*game.lessons], [*game.drills]) == ([1], [1, 2])
    assert player.send(Choose(Action.DECLINE))["tournament"]["rounds"] == 5
    people = player.send(Quit())["players"][1:]
    assert [(each["name"], each["bank"]) for each in people] == [("Ann", 8980), ("Bob", 4970)]


def test_each_phone_keeps_its_rights_and_its_seat():
    pairings = Pairings(SAMPLES)
    ann, bob, television = map(pairings.find, ("ann", "bob", "television"))
    assert [each.guest for each in (ann, bob, television)] == [False, True, True]
    assert (pairings.seats, pairings.former) == ({1: ann.id}, {2: bob.id})
    assert pairings.shared == {television.id}
