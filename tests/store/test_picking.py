"""The quick search of the log gives what a plain reading of all of it would."""

import json
from itertools import product

import pytest

from bjbox.record.entries import Played
from bjbox.store import history
from bjbox.store.format import with_checksum
from bjbox.store.saved_file import SavedFile, entry_of
from tests.store.files import logged, long_version_1, sql

HARMS = {
    "none": "SELECT 1",
    "a row that is gone": "DELETE FROM log WHERE id = 20",
    "the last rows gone": "DELETE FROM log WHERE id > 50",
    "a kind that is changed": "UPDATE log SET kind = 'decisiom' WHERE id % 9 = 0",
    "a column of another type": "UPDATE log SET at = 'now' WHERE id % 5 = 0",
}
KINDS = (["round"], ["decision", "guess"])
FILTERS = (
    lambda entry: True,
    lambda entry: False,
    lambda entry: entry.number < 4 if isinstance(entry, Played) else not entry.correct,
)


@pytest.mark.parametrize("harm", HARMS.values(), ids=HARMS)
@pytest.mark.parametrize("oldest_version", [False, True])
def test_any_search_agrees_with_a_plain_reading(full, tmp_path, monkeypatch, harm, oldest_version):
    folder = long_version_1(tmp_path / "old", 30) if oldest_version else full
    sql(folder, harm)
    monkeypatch.setattr(history, "BATCH", 17)
    log = [*SavedFile.inside(folder).log()]
    for kinds, wanted, last in product(KINDS, FILTERS, (None, 1, 9, 999)):
        plain = [(row.at, entry_of(row)) for row in log if row.kind.split()[-1] in kinds]
        plain = [(at, entry) for at, entry in plain if wanted(entry)][-(last or 999) :]
        assert [*history.entries(SavedFile.inside(folder), kinds, wanted, last)] == plain


def test_mistakes_are_the_same_before_and_after_right_answers_get_their_own_kind(
    full, shell, tmp_path
):
    def kinds(folder):
        return sql(folder, "SELECT kind FROM log")

    wrong = [it for it in logged(full) if not isinstance(it, Played) and not it.correct]
    labelled, report = kinds(full), shell(full, "mistakes", "--json")
    assert len(json.loads(report[1])) == len(wrong) > 0 < labelled.count(("right decision",))
    for row in [*SavedFile.inside(full).log()]:
        id, _, kind, _, crc = with_checksum(row._replace(kind=row.kind.removeprefix("right ")))
        sql(full, "UPDATE log SET kind = ?, crc = ? WHERE id = ?", kind, crc, id)
    assert shell(full, "mistakes", "--json") == report
    shell(tmp_path / "new", "restore", full / "bjbox.db")
    assert kinds(tmp_path / "new") == labelled


def test_a_search_counts_each_lost_entry_once(full, shell, monkeypatch):
    monkeypatch.setattr(history, "BATCH", 17)
    sql(full, "DELETE FROM log WHERE id IN (3, 4, 40)")
    status, _, err = shell(full, "mistakes", "--last", "999")
    assert (status, "(lost: 3 log entries)" in err) == (2, True)
