import shutil
from unittest.mock import patch

import pytest

from bjbox.cli import invoke
from bjbox.store import writer
from tests.store.files import evening


@pytest.fixture
def folder(box, tmp_path):
    """Holds one round won, and a second that waits for a choice."""
    box("T T T 7 T 9 6 8", state=tmp_path / "state").press("100A 10A B A").close()
    return tmp_path / "state"


@pytest.fixture(scope="session")
def _evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    # The clock stands still, so that the rows always lie on the same pages.
    with patch("time.time", lambda: 1_800_000_000), patch.object(writer, "UNCOUNTED_ENTRIES", 50):
        evening(folder, rounds=40)
    return folder


@pytest.fixture
def full(_evening, tmp_path):
    """Holds an evening of forty rounds, with every kind of row."""
    return shutil.copytree(_evening, tmp_path / "full")


@pytest.fixture
def shell(capsys):
    """Runs a command on a state folder, and returns its status, its output and its complaint."""

    def shell(folder, *words):
        status = invoke([*map(str, words), "--state", str(folder)])
        return status, *capsys.readouterr()

    return shell
