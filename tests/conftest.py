import pytest
from hypothesis import settings

from bjbox import config
from tests.harness import Player

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    """No test may read or change the configuration or saved data of whoever runs it."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg-config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "xdg-state"))
    monkeypatch.setattr(config, "INSTALLED_CONFIG", tmp_path / "etc" / "config.toml")
    monkeypatch.setattr(config, "INSTALLED_STATE", tmp_path / "var")
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "JOURNAL_STREAM", "BJBOX_POWEROFF"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def box():
    """Makes boxes: box("T 9 2 5", mode="play", surrender=True). See tests/harness.py."""
    players = []

    def make(*args, **kwargs):
        players.append(Player(*args, **kwargs))
        return players[-1]

    yield make
    for player in players:
        player.close()
