"""What version 1 stored must open whole for ever. These samples are never written again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from bjbox.ui.state import State

from bjbox.record.entries import Entry
from bjbox.store.database import reading
from bjbox.store.record import read_rounds

SAMPLES = Path(__file__).parent / "version-1"


def assert_whole(stored, kind):
    """Reading it and writing it again may add fields, but must keep all that was there."""

    def holds(new, old):
        if isinstance(old, dict):
            return all(name in new and holds(new[name], value) for name, value in old.items())
        if isinstance(old, list):
            return len(new) == len(old) and all(map(holds, new, old))
        return new == old

    rewritten = msgspec.json.encode(msgspec.json.decode(stored, type=kind))
    assert holds(json.loads(rewritten), json.loads(stored))


@pytest.fixture
def folder(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bjbox.db")) as database:
        database.executescript((SAMPLES / "bjbox.sql").read_text())
    return tmp_path


def test_every_screen_opens_whole():
    for line in (SAMPLES / "screens.jsonl").read_text().splitlines():
        assert_whole(line, State)


def test_every_kind_of_entry_opens_whole(folder):
    with reading(folder) as database:
        rows = database.execute("SELECT kind, json FROM log").fetchall()
    assert {kind for kind, _ in rows} == {"round", "decision", "guess"}
    for _, entry in rows:
        assert_whole(entry, Entry)


def test_the_games_go_on(box, folder):
    player = box(state=folder)
    assert (player["mode"], player["advice"], player["cards_seen"]) == ("advisor", "hit", 4)
    assert player.box.engine.settings.rules.decks == 1
    assert player.press("~# 2").lcd[0] == "P1b 8♥T♥      18"
    assert player.press("B")["banks"] == [120]
    assert [logged.played.nets for logged in read_rounds(folder)] == [{0: -1000}, {0: 3000}]
