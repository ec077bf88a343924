"""Rare states of the file and its folder."""

import errno
import os
import shutil
import stat

import pytest

from bjbox.errors import Refused
from bjbox.record.entries import Played
from bjbox.store import rewrite
from bjbox.store.format import PAGE_SIZE, VERSION
from bjbox.store.receipts import Receipts
from bjbox.store.saved_file import SavedFile
from bjbox.store.saver import NEWER, UNREADABLE, Saver
from tests.store.files import as_version, contents, logged, overwrite, saved_state, sql


def test_a_new_state_folder_is_private_since_it_holds_the_next_card(tmp_path):
    with Saver(tmp_path / "not" / "there") as saver:
        assert stat.S_IMODE(saver.folder.stat().st_mode) == 0o700


def test_a_one_seat_round_with_its_decision_takes_under_200_bytes_of_data(folder):
    [[size]] = sql(folder, "SELECT sum(length(data)) FROM log")
    assert len(logged(folder)) == 2 and size < 200


@pytest.mark.parametrize("harm", [lambda path: overwrite(path, 0, bytes(PAGE_SIZE)), os.unlink])
def test_an_old_write_ahead_log_never_reaches_the_new_file(box, full, folder, tmp_path, harm):
    box(state=folder).press("B")
    cut = shutil.copytree(folder, tmp_path / "cut", ignore=shutil.ignore_patterns("*-shm"))
    harm(cut / "bjbox.db")
    backup = SavedFile.inside(full)
    rewrite.replace_file(cut, rewrite.state_of(backup), backup.log())
    assert contents(cut) == contents(full)


def test_a_restore_by_someone_who_cannot_change_the_files_owner(full, folder, shell, monkeypatch):
    def forbidden(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chown", forbidden)
    assert shell(folder, "restore", full / "bjbox.db")[0] == 0
    assert contents(folder) == contents(full)


def test_totals_that_are_counted_again_are_the_same(full):
    totals = saved_state(full).game.records.totals
    sql(full, "DELETE FROM state WHERE name = 'totals'")
    assert saved_state(full).game.records.totals == totals


def test_a_lost_round_adds_nothing_to_totals_that_are_counted_again(full):
    _, *rest = (entry for entry in logged(full) if isinstance(entry, Played))
    sql(full, "DELETE FROM log WHERE id = (SELECT min(id) FROM log WHERE kind = 'round')")
    sql(full, "DELETE FROM state WHERE name = 'totals'")
    net = saved_state(full).game.records.totals.net.total
    assert net == sum(sum(played.nets.values()) for played in rest)


def test_lost_receipts_are_empty_ones(full):
    sql(full, "DELETE FROM state WHERE name = 'receipts'")
    assert saved_state(full).receipts == Receipts()


def test_the_lcd_tells_a_newer_file_from_one_that_cannot_be_read(folder):
    as_version(folder, VERSION + 1)
    with Saver(folder) as saver:
        assert saver.news == [NEWER]
    (folder / "bjbox.db").unlink()
    (folder / "bjbox.db").symlink_to("bjbox.db")
    with Saver(folder) as saver:
        assert saver.news == [UNREADABLE]
    with pytest.raises(Refused, match=r"cannot read .*bjbox.db \(Too many levels"):
        SavedFile.inside(folder)
