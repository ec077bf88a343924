"""Damage costs only what was damaged, and is named."""

import csv
import io
import json
import shutil
import zlib
from random import Random

import pytest

from bjbox.game import commands as do
from bjbox.store import parts, version_1
from bjbox.store.codec import pack, unpack
from bjbox.store.format import LOST, PAGE_SIZE, VERSION, StateRow, with_checksum
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import Saver
from scripts.soak.monkey import Monkey
from tests.harness import config_from
from tests.store.files import (
    flip,
    long_version_1,
    overwrite,
    put_version_1_row,
    round_numbers,
    saved_state,
    sql,
    started,
)


def copies(folder):
    """A function that gives a fresh copy of the folder each time."""

    def fresh():
        shutil.rmtree(folder.with_name("copy"), ignore_errors=True)
        return shutil.copytree(folder, folder.with_name("copy"))

    return fresh


def endings(folder):
    """The last bytes of each row as they lie in the file, by its name or its id."""
    rows = sql(folder, "SELECT * FROM state") + sql(folder, "SELECT * FROM log")
    return {
        key: (data.encode() if isinstance(data, str) else data)
        + crc.to_bytes(3 if crc < 2**23 else 4 if crc < 2**31 else 6)
        for key, *_, data, crc in rows
    }


def log_of(folder):
    return {row.id: row for row in SavedFile.inside(folder).log() if row.kind != LOST}


def plays_on(saved):
    """Every mode can be shown, and Play can finish its round with money conserved."""
    monkey = Monkey(config_from(), None, saved=saved)
    for mode in ("quick", "advisor", "trainer", "play"):
        assert monkey.send(do.Switch(mode))
    while monkey.box.engine.game.play.in_round:
        game = monkey.box.engine.game
        assert monkey.send(do.Choose(game.play.table.round.legal[0], game.play.whose_turn))
    return {who: player.bank for who, player in monkey.box.engine.game.play.players.items()}


def test_a_bit_in_any_state_row_costs_that_row_alone(full):
    whole, fresh, random = saved_state(full), copies(full), Random(1)
    before, banks = parts.of_game(whole), plays_on(whole)
    rows = {name: data for name, data in endings(full).items() if isinstance(name, str)}
    assert {"player/2", "setting/rules.decks", "totals", "flash/1", "drill/1", "face"} < rows.keys()
    for name, data in rows.items():
        flip((folder := fresh()) / "bjbox.db", data, random)
        saved, news = started(folder)
        after = parts.of_game(saved)
        assert {each for each in before if before[each] != after.get(each)} <= {name}
        assert saved.game.records == whole.game.records
        spared = "spare" in parts.tables_for(name)
        assert not spared or after == before
        loss = [] if spared else parts.in_words([name])
        assert news == [("Damage! Lost:", *loss) if loss else ("Save repaired:", "nothing is lost")]
        assert name == "play" or plays_on(saved) == banks
        assert started(folder) == (saved, [])
        assert log_of(folder) == log_of(full)


def test_a_bit_in_a_spare_row_costs_nothing(full):
    whole = saved_state(full)
    sql(full, "UPDATE spare SET logged = logged + 1 WHERE name = 'player/1'")
    assert started(full) == (whole, [("Save repaired:", "nothing is lost")])


def test_rows_that_vanish_with_no_error_are_reported_as_lost(full):
    players = saved_state(full).game.play.players
    sql(full, "DELETE FROM state")
    saved, news = started(full)
    assert saved.game.play.players == players
    assert [loss for _, loss in news] == ["Play's shoe", "Quick's shoe", "and 6 more"]


def test_a_lost_round_in_play_gives_every_bet_back(full):
    flip(full / "bjbox.db", endings(full)["play"], Random(0))
    saved, news = started(full)
    assert news == [("Damage! Lost:", "Play's shoe")]
    assert plays_on(saved) == {who: player.bank for who, player in saved.game.play.players.items()}


def test_a_box_with_only_buttons_that_loses_its_mode_starts_in_quick(box, full):
    for table in ("state", "spare"):
        sql(full, f"DELETE FROM {table} WHERE name = 'mode'")
    player = box(state=full, toml="keypad.enabled = false\nbuttons.enabled = true")
    assert player["mode"] == "quick"


def test_a_bit_in_any_log_row_costs_that_row_alone(full):
    whole, log, fresh, random = saved_state(full), log_of(full), copies(full), Random(2)
    rows = endings(full)
    for id in log:
        flip((folder := fresh()) / "bjbox.db", rows[id], random)
        file = SavedFile.inside(folder)
        assert [row for row in file.log() if row.kind != LOST] == [
            row for row in log.values() if row.id != id
        ]
        assert (file.rows.damaged, file.losses) == (True, ["1 log entry"])
        assert parts.of_game(file.saved) == parts.of_game(whole)


@pytest.mark.parametrize("version", [1, VERSION])
def test_a_ruined_page_costs_no_more_than_it_held(full, tmp_path, version):
    source = full if version == VERSION else long_version_1(tmp_path / "old", 30)
    image, fresh, random = (source / "bjbox.db").read_bytes(), copies(source), Random(3)
    rows, log, whole = endings(source), log_of(source), saved_state(source)
    before, game, costs = parts.of_game(whole), whole.game, []
    for start in range(0, len(image), PAGE_SIZE):
        page = image[start : start + PAGE_SIZE]
        held = {key for key, data in rows.items() if data[:40] in page or data[-40:] in page}
        junk = random.choice((bytes(PAGE_SIZE), random.randbytes(PAGE_SIZE)))
        overwrite((folder := fresh()) / "bjbox.db", start, junk)
        told = SavedFile.inside(folder)
        told.check()
        saved, news = started(folder)
        lost = log.keys() - log_of(folder).keys()
        assert lost <= held
        assert told.lost_entries == len(lost)
        after = parts.of_game(saved)
        changed = {name for name in before if before[name] != after.get(name)}
        if version == VERSION:
            assert changed <= held
            assert (saved.game.play.players, saved.game.overrides) == (
                game.play.players,
                game.overrides,
            )
        assert not changed or (held & {*version_1.ROWS, *before} and news[0][0] == "Damage! Lost:")
        plays_on(saved)
        costs.append(len(lost) + len(changed))
    assert costs[0] == 0, "the first page holds no row"
    assert sum(map(bool, costs)) > 4


def test_any_bit_of_the_files_own_structure_costs_a_page_at_most(full):
    image, fresh, random = (full / "bjbox.db").read_bytes(), copies(full), Random(4)
    log = log_of(full)
    heads = [start + at for start in range(0, len(image), PAGE_SIZE) for at in range(14)]
    for at in random.sample(sorted({*range(100, 110), *heads}), 60):
        folder = fresh()
        overwrite(folder / "bjbox.db", at, bytes([image[at] ^ 1 << random.randrange(8)]))
        saved, _ = started(folder)
        assert saved.game.records.totals.net.steps >= 30
        found = log_of(folder)
        assert found.items() <= log.items()
        assert len(log) - len(found) < PAGE_SIZE / 50


def test_a_long_row_is_read_across_its_pages(full):
    long = StateRow("later", 0, Random(5).randbytes(3 * PAGE_SIZE + 700))
    sql(full, "INSERT INTO state VALUES (?, ?, ?, ?)", *with_checksum(long))
    overwrite(full / "bjbox.db", 0, bytes(PAGE_SIZE))
    assert SavedFile.inside(full).state["later"] == long


def test_what_is_only_in_the_write_ahead_log_outlives_a_ruined_header(box, folder, tmp_path):
    player = box(state=folder).press("B")
    cut = shutil.copytree(folder, tmp_path / "cut", ignore=shutil.ignore_patterns("*-shm"))
    overwrite(cut / "bjbox.db", 0, bytes(PAGE_SIZE))
    assert started(cut)[0].game == player.box.engine.game
    assert round_numbers(cut) == [1, 2]


WHOLESALE = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:5000]),
    "emptied": lambda file: file.write_bytes(b""),
    "another kind of file": lambda file: file.write_text("hello\n" * 2000),
}


@pytest.mark.parametrize("damage", WHOLESALE.values(), ids=WHOLESALE)
def test_with_nothing_left_the_file_is_kept_and_the_box_starts(box, folder, damage, caplog):
    (folder / "before-repair-1.db").write_text("from an earlier accident")
    damage(folder / "bjbox.db")
    damaged = (folder / "bjbox.db").read_bytes()
    player = box(state=folder)
    assert (folder / "before-repair-2.db").read_bytes() == damaged
    assert "lost: banks and games" in caplog.text
    assert player.wait(4).press("5A").restart()["banks"] == [5]


def test_a_ruined_log_page_met_in_play_costs_that_page(box, full):
    player, log = box(state=full), log_of(full)
    player.saver._disconnect()  # Or SQLite would still have the page in memory.
    last_row = endings(full)[max(log)]
    last_page = (full / "bjbox.db").read_bytes().rindex(last_row) // PAGE_SIZE * PAGE_SIZE
    overwrite(full / "bjbox.db", last_page, b"\xff" * PAGE_SIZE)
    player.tap("B")
    [said, *_] = player.watch(1)
    lost = log.keys() - log_of(full).keys()
    assert said == f"Damage! Lost:\n{len(lost)} log entries"
    assert 0 < len(lost) < PAGE_SIZE / 50
    game = player.wait(30).box.engine.game
    assert player.restart().box.engine.game == game


def test_a_card_that_damages_new_files_is_given_up_on(box, folder, monkeypatch):
    monkeypatch.setattr("bjbox.store.writer.PRAGMAS", "DROP TABLE log")
    player = box(state=folder).press("B").wait(20)
    assert player["faults"]["saving"].endswith("replace the card")
    assert len([*folder.glob("before-repair-*.db")]) == 1


@pytest.mark.parametrize("column", ["data", "kind"])
def test_an_export_has_every_other_round_and_names_the_missing(full, shell, column):
    with Saver(full) as saver:
        saver.save(saver.saved, ())  # which brings the stored totals up to date
    ids = [id for [id] in sql(full, "SELECT id FROM log WHERE kind = 'round'")]
    sql(full, f"UPDATE log SET {column} = 'rounf' WHERE id = ?", ids[9])
    status, out, err = shell(full, "history", "--csv")
    numbers = {int(row["round"]) for row in csv.DictReader(io.StringIO(out))}
    assert numbers == set(range(1, len(ids) + 1)) - {10}
    assert (status, "so round 10 is missing" in err) == (2, True)
    sql(full, "DELETE FROM log WHERE id IN (?, ?)", *ids[-2:])
    status, out, err = shell(full, "history", "--json")
    assert len(json.loads(out)) == len(ids) - 3
    assert f"rounds 10, {len(ids) - 1} to {len(ids)} are missing" in err
    assert shell(full, "recover")[0] == 0
    assert shell(full, "history", "--json") == (
        0,
        out,
        "bjbox: round 10 is missing, lost to earlier damage\n",
    )
    assert shell(full, "recover")[1].startswith("Nothing is damaged")


def test_a_lost_round_never_has_its_number_used_again(full):
    rounds = saved_state(full).game.records.totals.net.steps
    sql(full, "DELETE FROM log WHERE id = (SELECT min(id) FROM log WHERE kind = 'round')")
    sql(full, "DELETE FROM state WHERE name = 'totals'")
    assert started(full)[0].game.records.totals.net.steps == rounds


def test_a_bit_in_version_1s_open_menu_costs_no_bank_or_round(tmp_path):
    folder = long_version_1(tmp_path / "old", 20)
    whole = saved_state(folder)
    flip(folder / "bjbox.db", b"overlaynull", Random(0))
    assert started(folder) == (whole, [("Damage! Lost:", "the open screen")])
    assert round_numbers(folder) == [*range(1, 21)]


def test_a_screen_that_has_been_renamed_or_dropped_loses_nothing(box, full):
    player = box(state=full).wait(1).press("~#")
    game, face = player.box.engine.game, player.box.face.saved
    player.close()
    for other in (face.replace(b'"Menu"', b'"Carte"'), b"", b"{"):
        assert other != face
        row = with_checksum(StateRow("face", 0, pack(other)))
        sql(full, "UPDATE state SET (name, logged, data, crc) = (?, ?, ?, ?) WHERE name = ?1", *row)
        player = box(state=full)
        assert (player.box.engine.game, player.box.face.menus) == (game, ())
        player.close()
    assert not [*full.glob("before-*")]


def test_what_this_version_does_not_know_is_kept(box, full):
    unknown = {
        "drill/1": pack({"type": "juggling"}),
        "raffle": pack([3, 4]),
        "setting/table.colour": pack({"value": "red", "over": "green"}),
        "tournament": pack([1, 2]),
    }
    for name, data in unknown.items():
        sql(full, "DELETE FROM state WHERE name = ?", name)
        sql(full, "INSERT INTO state VALUES (?, ?, ?, ?)", *with_checksum(StateRow(name, 0, data)))
    players, player = saved_state(full).game.play.players, box(state=full)
    assert player.box.engine.game.play.players == players
    player.send(do.Set({"table.sound": False})).send(do.Switch("trainer"))
    player.send(do.Start("counting")).restart()
    kept = {name.removeprefix("unread/"): data for name, data in sorted(raw_state(full).items())}
    assert unknown.items() <= kept.items()
    assert player.box.engine.game.drills[1] is not None


def raw_state(folder):
    return dict(sql(folder, "SELECT name, data FROM state"))


def test_a_screen_or_setting_unknown_to_version_1s_migration_is_kept(box, tmp_path):
    folder = long_version_1(tmp_path / "old", 2)
    put_version_1_row(folder, "trainer", {"type": "Juggling"})
    put_version_1_row(folder, "overlay", {"type": "Carte"})
    put_version_1_row(folder, "choices", {"table.colour": {"value": 1, "over": 2}})
    sql(folder, "INSERT INTO log VALUES (NULL, 0, 'toast', '[1]', ?)", zlib.crc32(b"toast[1]"))
    player = box(state=folder)
    assert unpack(log_of(folder)[5].data) == [1]
    assert (player["cards_seen"], player.box.engine.game.play.player(1).bank) == (4, 9000)
    assert {"unread/trainer", "setting/table.colour"} < raw_state(folder).keys()
