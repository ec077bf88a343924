"""What version 1 stored must open whole for ever. These samples are never written again.

bjbox 0.1.0 wrote them. shown.jsonl has what it showed for each line of screens.jsonl.
"""

import json

import msgspec
import pytest

from bjbox.store.saved_file import SavedFile
from tests.store.files import HERE, from_dump, logged, put_version_1_row, sql

SCREENS = [json.loads(line) for line in (HERE / "version-1/screens.jsonl").open()]
SHOWN = [json.loads(line) for line in (HERE / "version-1/shown.jsonl").open(encoding="utf-8")]


@pytest.fixture
def folder(tmp_path):
    return from_dump(tmp_path, "version-1/bjbox.sql")


def holds(new, old):
    """There may be more fields now, but all that was there must be."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def with_screen(folder, screen):
    sql(folder, "DELETE FROM log")
    empty = {"play": SCREENS[0]["play"], "trainer": {"type": "TrainerMenu"}, "choices": {}}
    for name, value in (empty | screen).items():
        put_version_1_row(folder, name, value)
    return folder


@pytest.mark.parametrize("line", range(len(SCREENS)))
def test_every_screen_shows_what_it_showed(box, folder, line):
    screen, shown = SCREENS[line], SHOWN[line]
    seats = max(1, len(shown["banks"]))
    player = box(state=with_screen(folder, screen), toml=f"table.seats = {seats}")
    assert not [name for name in SavedFile.inside(folder).state if name.startswith("unread/")]
    status = as_json(player.sim.status())
    hands = [
        hand and [hand["cards"], hand["total"]] for hand in (*status["hands"], status["dealer"])
    ]
    assert hands == [*shown["hands"], shown["dealer"]]
    # The play keyed instead of the advice was then given as the advice.
    assert (status["played"] or status["advice"]) == shown["advice"]
    for field in ("banks", "running_count", "cards_seen"):
        assert status[field] == shown[field]
    assert status["mode"] == screen["mode"]
    if screen["mode"] == "trainer" and screen["trainer"]["type"] != "FlashMenu":
        assert player.lcd[0] == shown["lcd"][0]


def test_every_kind_of_entry_opens_whole(folder):
    rows = [json.loads(entry) for [entry] in sql(folder, "SELECT json FROM log")]
    assert {row["type"] for row in rows} == {"round", "decision", "guess"}
    assert holds(as_json(logged(folder)), rows)


def test_the_games_go_on(box, folder):
    player = box(state=folder)
    assert (player["mode"], player["advice"], player["cards_seen"]) == ("advisor", "hit", 4)
    assert player.box.engine.settings.rules.decks == 1
    assert player.press("~# 2").lcd[0] == "P1b 8♥T♥      18"
    assert player.press("B")["banks"] == [120]
    nets = [entry.nets for entry in logged(folder) if hasattr(entry, "nets")]
    assert nets == [{0: -1000}, {0: 3000}]
