"""What version 2 stored must open whole for ever. These samples are never written again.

bjbox.sql is a whole file. parts.jsonl has state rows, from random play, in their different shapes.
"""

import json

import pytest

from bjbox.record.entries import Entry
from bjbox.record.record import Records
from bjbox.store import parts, version_2
from bjbox.store.codec import pack, unpack
from bjbox.store.format import StateRow
from bjbox.store.saved_file import SavedFile
from tests.store.files import HERE, from_dump, holds, round_numbers

UNUSED_IN_AN_INPUT = {"card": "", "advised": "", "tag": False, "implied": False}
UNUSED_IN_AN_INPUT |= dict.fromkeys(("play", "to", "before", "seating"))


@pytest.fixture
def folder(tmp_path):
    return from_dump(tmp_path, "version-2/bjbox.sql")


def migrated(**rows):
    """The parts that these rows of version 2 open as."""
    old = {name: StateRow(name, 0, pack(value)) for name, value in rows.items()}
    new = version_2.upgraded_state(old, 0)
    return {name: unpack(row.data, parts.type_of(name)) for name, row in new.items()}


def as_it_was(name, old):
    """The same row, put together again from what it opens as now."""
    new = unpack(pack(migrated(**{name: old})))
    match name.split("/"):
        case ["position"]:
            return new["positions"]["keypad"]
        case ["drill"]:
            return new.get("drill/1")
        case ["player", number]:
            return new[name] | {"name": new.get(f"name/{number}", "")}
        case ["play"]:
            return new[name] | {"count_due": new[name]["asked"] is not None}
        case ["wiped"] if old:
            # Undoing New game has never brought back the names, which it does not wipe.
            banks = new[name]["players"]
            players = {who: banks[who] | {"name": it["name"]} for who, it in old["players"].items()}
            return {"players": players, "play": new[name] | {"count_due": bool(new[name]["asked"])}}
    return new[name]


def with_defaults(stored):
    """What is entered at a real table is now stored without the fields that it does not use."""
    if isinstance(stored, list):
        return [with_defaults(each) for each in stored]
    if not isinstance(stored, dict):
        return stored
    unused = UNUSED_IN_AN_INPUT if "what" in stored else {}
    return unused | {name: with_defaults(each) for name, each in stored.items()}


def test_every_part_opens_whole():
    for line in (HERE / "version-2/parts.jsonl").read_text(encoding="utf-8").splitlines():
        name, stored = json.loads(line)
        assert holds(with_defaults(as_it_was(name, stored)), stored), line


def test_every_row_of_the_file_opens_whole(folder):
    file = SavedFile.inside(folder)
    assert not file.check() and file.parts.keys() == file.state.keys() - {parts.CONTENTS}
    assert {row.kind for row in file.log()} == {"round", "decision", "guess"}
    assert all(holds(unpack(pack(unpack(it.data, Entry))), unpack(it.data)) for it in file.log())
    for name, row in file.rows.state.items():
        if name != parts.CONTENTS:
            assert holds(with_defaults(as_it_was(name, unpack(row.data))), unpack(row.data)), name


@pytest.mark.parametrize(("dealt_to", "asked"), [({"0": 1, "1": 2}, 2), ({"0": 3}, 3)])
def test_the_drill_and_the_coachs_question_go_to_whoever_was_practising(dealt_to, asked):
    drill = {"type": "real deck", "stage": "asking", "seconds": 31.5}
    new = migrated(student=2, drill=drill, play={"dealt_to": dealt_to, "count_due": True})
    game = parts.saved_from(new, Records()).game
    assert ([*game.drills], game.drills[2].seconds, game.play.asked) == ([2], 31.5, asked)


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
    assert player.box.engine.game.advisor.unseen == (8, 8, 8, 8, 6, 8, 8, 8, 8, 31)
    player.press("B B")
    assert round_numbers(folder) == [1, 2, 3, 4, 5, 6]
