"""What version 2 stored must open whole for ever. These samples are never written again.

bjbox.sql is a whole file. parts.jsonl has state rows, from random play, in their different shapes.
"""

import json

import pytest

from bjbox.record.entries import Entry
from bjbox.store import parts
from bjbox.store.codec import pack, unpack
from bjbox.store.saved_file import SavedFile
from tests.store.files import HERE, from_dump, holds, round_numbers


@pytest.fixture
def folder(tmp_path):
    return from_dump(tmp_path, "version-2/bjbox.sql")


def is_whole(data, kind):
    return holds(unpack(pack(unpack(data, kind))), unpack(data))


def test_every_part_opens_whole():
    for line in (HERE / "version-2/parts.jsonl").read_text(encoding="utf-8").splitlines():
        name, stored = json.loads(line)
        assert is_whole(pack(stored), parts.type_of(name)), line


def test_every_row_of_the_file_opens_whole(folder):
    file = SavedFile.inside(folder)
    assert not file.check()
    assert {row.kind for row in file.log()} == {"round", "decision", "guess"}
    assert all(is_whole(row.data, Entry) for row in file.log())
    del file.state[parts.CONTENTS]
    assert all(is_whole(row.data, parts.type_of(name)) for name, row in file.state.items())


def test_the_games_go_on(box, folder):
    player = box(state=folder).press("#")
    assert [(each["name"], each["bank"]) for each in player["players"][1:]] == [
        ("Ann", 8990),
        ("Bob", 5010),
    ]
    assert (player.box.engine.settings.rules.decks, player.daemon.receipts.has("phone", 7)) == (
        2,
        True,
    )
    assert player.box.game.advisor.unseen == (8, 8, 8, 8, 6, 8, 8, 8, 8, 31)
    player.press("B B")
    assert round_numbers(folder) == [1, 2, 3, 4, 5, 6]
