"""The file's header has no checksum, but all that it holds can be rebuilt from the rows."""

import shutil

import pytest
from msgspec.structs import replace

from bjbox.record.entries import Guess
from bjbox.store import header
from bjbox.store.format import VERSION
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import NEWER, Saver
from tests.store.files import as_version, contents, files_in, long_version_1, overwrite

GUESS = Guess("counting", "running count", 1, 1, correct=True, player=1)


def flip_bit(folder, bit):
    byte = (folder / "bjbox.db").read_bytes()[bit // 8]
    overwrite(folder / "bjbox.db", bit // 8, bytes([byte ^ 1 << bit % 8]))


def saves_again(folder, saved, log):
    """Assert that the box starts with all that it had, and can save a page of new entries."""
    records = saved.game.records
    for _ in range(100):
        records = records.after(GUESS)
    later = replace(saved, game=replace(saved.game, records=records))
    with Saver(folder) as saver:
        assert saver.saved == saved
        saver.save(later, [GUESS] * 100)
        assert saver.news in ([], [("Save repaired:", "nothing is lost")])
    assert contents(folder) == (later, log + [GUESS] * 100)
    assert not SavedFile.inside(folder).check()


@pytest.mark.parametrize("first_byte", range(0, header.SIZE, 25))
def test_after_a_flip_of_any_bit_the_box_saves_again_with_nothing_lost(folder, first_byte):
    whole, copy = contents(folder), folder.with_name("copy")
    for bit in range(8 * first_byte, 8 * (first_byte + 25)):
        flip_bit(shutil.copytree(folder, copy), bit)
        saves_again(copy, *whole)
        shutil.rmtree(copy)


@pytest.mark.parametrize("byte", [0, 18, 19, 20, 31, 55, 63, 71])
def test_a_flip_costs_nothing_that_is_only_in_the_write_ahead_log(box, folder, byte):
    box(state=folder).press("B").tap("5")
    cut = shutil.copytree(folder, folder.with_name("cut"))
    assert (cut / "bjbox.db-wal").stat().st_size
    flip_bit(cut, 8 * byte + 2)
    saves_again(cut, *contents(folder))


@pytest.mark.parametrize("byte", [18, 20, 39, 55, 60, 63])
def test_the_commands_see_the_damage_and_get_past_it(folder, shell, tmp_path, byte):
    whole = contents(folder)
    flip_bit(folder, 8 * byte + 2)
    shell(folder, "backup", tmp_path / "games.db")
    for number, source in enumerate((tmp_path / "games.db", folder / "bjbox.db")):
        shell(tmp_path / str(number), "restore", source)
        assert contents(tmp_path / str(number)) == whole
    status, out, _ = shell(folder, "recover")
    assert (status, out.splitlines()[0]) == (0, "Read bjbox.db; lost: nothing")
    saves_again(folder, *whole)


@pytest.mark.parametrize("bit", range(8))
def test_the_oldest_version_is_known_by_its_rows_too(tmp_path, bit):
    folder = long_version_1(tmp_path / "old", 2)
    whole = contents(folder)
    flip_bit(folder, 8 * 63 + bit)
    saves_again(folder, *whole)


@pytest.mark.parametrize("version", [VERSION + 1, VERSION ^ 64])
def test_a_file_that_is_really_newer_is_left_alone(folder, shell, tmp_path, version):
    as_version(folder, version)
    before = files_in(folder)
    with Saver(folder) as saver:
        assert saver.news == [NEWER]
    for command in (["recover"], ["erase", "--yes"], ["backup", tmp_path / "games.db"]):
        assert "from a newer bjbox" in shell(folder, *command)[2]
    assert files_in(folder) == before
