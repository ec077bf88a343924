"""The quick search of the log gives what a plain reading of all of it would."""

from itertools import product

import pytest

from bjbox.record.entries import Played
from bjbox.store import history
from bjbox.store.saved_file import LOG_KINDS, SavedFile, entry_of
from tests.store.files import long_version_1, sql

HARMS = {
    "none": "SELECT 1",
    "a row that is gone": "DELETE FROM log WHERE id = 20",
    "the last rows gone": "DELETE FROM log WHERE id > 50",
    "a kind that is changed": "UPDATE log SET kind = 'decisiom' WHERE id % 9 = 0",
    "a column of another type": "UPDATE log SET at = 'now' WHERE id % 5 = 0",
}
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
    for kinds, wanted, last in product((["round"], LOG_KINDS[1:]), FILTERS, (None, 1, 9, 999)):
        plain = [(row.at, entry_of(row)) for row in log if row.kind in kinds]
        plain = [(at, entry) for at, entry in plain if wanted(entry)][-(last or 999) :]
        assert [*history.entries(SavedFile.inside(folder), kinds, wanted, last)] == plain


def test_a_search_counts_each_lost_entry_once(full, shell, monkeypatch):
    monkeypatch.setattr(history, "BATCH", 17)
    sql(full, "DELETE FROM log WHERE id IN (3, 4, 40)")
    status, _, err = shell(full, "mistakes", "--last", "999")
    assert (status, "(lost: 3 log entries)" in err) == (2, True)
