"""What version 1 stored must open whole for ever. These samples are never written again.

bjbox 0.1.0 wrote them. shown.jsonl has what it showed for each line of screens.jsonl.
"""

import json

import msgspec
import pytest

from bjbox.game.commands import Set
from bjbox.store import version_1
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import Saver
from tests.store.files import HERE, from_dump, holds, logged, put_version_1_row, saved_state, sql

SCREENS = [json.loads(line) for line in (HERE / "version-1/screens.jsonl").open()]
SHOWN = [json.loads(line) for line in (HERE / "version-1/shown.jsonl").open(encoding="utf-8")]


@pytest.fixture
def folder(tmp_path):
    return from_dump(tmp_path, "version-1/bjbox.sql")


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
    # If a play was entered in place of the advice, 0.1.0 showed that play as the advice.
    assert (status["played"] or status["advice"]) == shown["advice"]
    for field in ("banks", "running_count", "cards_seen"):
        assert status[field] == shown[field]
    assert status["mode"] == screen["mode"]
    if screen["mode"] == "trainer" and not screen["trainer"]["type"].endswith("Menu"):
        assert player.lcd[0] == shown["lcd"][0]


def of_kind(kind):
    return [screen for screen in SCREENS if screen[screen["mode"]]["type"] == kind]


def test_a_held_correction_is_not_graded_again(box, folder):
    player = box(state=with_screen(folder, *of_kind("Corrected")))
    assert player.lcd[0] == "Chart says HIT"
    player.press("B")
    [played] = logged(folder)
    assert [(mistake.chosen, mistake.player) for mistake in played.mistakes] == [("double", 1)]


@pytest.mark.parametrize("kind", ["CountCheck", "Result"])
def test_a_count_that_was_due_is_still_asked(box, folder, kind):
    player = box(state=with_screen(folder, of_kind(kind)[0]), toml="trainer.ask_count = 1")
    assert player.press("A").lcd[0] == "Running count?"


def test_seats_beyond_the_table_keep_their_banks_and_bets(box, folder):
    [four] = [screen for screen in of_kind("Result") if len(screen["play"]["game"]["banks"]) == 4]
    player = box(state=with_screen(folder, four))
    assert player["banks"] == [109]
    player.send(Set({"table.seats": 4}))
    banks_and_bets = [(each["bank"], each["bet"]) for each in player["players"]]
    assert banks_and_bets == [(109, 10), (79, 20), (99, 5), (114, 15)]


def test_bets_already_placed_are_not_asked_again(box, folder):
    game = {"banks": [100, 200, 300], "bets": {"0": 100, "1": 100, "2": 100}, "table": None}
    play = {"type": "Betting", "game": game | {"true_count": 0, "mistakes": []}, "asking": [1, 2]}
    player = box(state=with_screen(folder, {"mode": "play", "play": play}), toml="table.seats = 3")
    assert [each["state"] for each in player["players"]] == ["ready", "betting", "betting"]


def test_the_advisors_keys_can_still_be_undone_one_by_one(box, folder):
    player = box(state=folder)
    assert [player.press("C")["cards_seen"] for _ in range(5)] == [3, 2, 1, 1, 0]


def test_the_totals_and_the_flash_pile_are_kept_even_with_no_log(folder):
    sql(folder, "DELETE FROM log")
    rows = {name: json.loads(text) for name, text in sql(folder, "SELECT name, json FROM state")}
    with Saver(folder):
        records = saved_state(folder).game.records
    assert holds(as_json(records.totals), version_1._totals(rows["tally"]))
    assert holds(as_json(records.of(1).flash), version_1._piles(rows["memory"])["flash/1"])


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


def migrated(folder, screen):
    with Saver(with_screen(folder, screen)) as saver:
        return saver.saved.game


@pytest.mark.parametrize("kind", ["DeckAside", "DeckResult"])
def test_a_real_deck_keeps_its_time_and_the_count_given(folder, kind):
    drill = migrated(folder, *of_kind(kind)).drills[1]
    assert (drill.seconds, drill.given) == (0.5, 1)


def test_a_true_count_that_had_reached_its_bet_goes_on_with_the_bet(folder):
    screen = of_kind("TrueCount")[0]
    assert (
        migrated(folder, screen | {"trainer": screen["trainer"] | {"betting": True}})
        .drills[1]
        .betting
    )


@pytest.mark.parametrize("kind", ["Betting", "Result"])
def test_bets_are_open_only_if_they_were(folder, kind):
    assert migrated(folder, of_kind(kind)[0]).play.betting == (kind == "Betting")
