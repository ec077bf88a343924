"""SIGKILL a real daemon at random moments of play, and check what it resumes."""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from bjbox import config
from bjbox.errors import Refused
from bjbox.remote.client import Client
from bjbox.store.history import entries
from bjbox.store.lock import daemon_is_running
from bjbox.store.saved import Saved
from bjbox.store.saved_file import SavedFile
from scripts.soak.monkey import Monkey

SETTINGS = "table = { pace = 0, credit = 999999, ceiling = 999999, max_bet = 99 }"
FIELDS = ("mode", "banks", "hands", "dealer", "running_count", "cards_seen")


@asynccontextmanager
async def running(
    folder: Path, *flags: str
) -> AsyncIterator[tuple[subprocess.Popen[bytes], Client]]:
    command = [sys.executable, "-m", "bjbox", "run", "--mock", "--state", str(folder), *flags]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as daemon:
        try:
            while not daemon_is_running(folder):
                assert daemon.poll() is None, "the daemon did not start"
                await asyncio.sleep(0.02)
            async with Client(folder) as client:
                yield daemon, client
        finally:
            daemon.kill()


async def kill_often(folder: Path, times: int, seed: int) -> int:
    """Returns how many keys were pressed."""
    random, keys, file = Random(seed), 0, folder / "config.toml"
    file.write_text(SETTINGS)
    for life in range(times):
        mode = "advisor" if life % 3 == 2 else "play"
        async with running(folder, "--config", str(file), "--mode", mode) as (daemon, client):
            lifetime = _Lifetime(folder, config.load(file), random)
            assert _game(await client.status()) == lifetime.saved_game(), "it resumed another game"
            asyncio.get_running_loop().call_later(random.uniform(0.05, 1.5), daemon.kill)
            await asyncio.gather(lifetime.watch(client), lifetime.play(client))
        lifetime.check()
        keys += lifetime.keys
    return keys


class _Lifetime:
    def __init__(self, folder: Path, settings: config.Config, random: Random) -> None:
        self._folder, self._settings, self._random = folder, settings, random
        self._shown: list[Any] | None = None
        self._before_key = self._state()
        self.keys = 0

    def saved_game(self, state: Saved | None = None) -> list[Any]:
        snapshot = Monkey(self._settings, None, saved=state or self._state()).snapshot
        return _game(msgspec.to_builtins(snapshot.status))

    async def watch(self, client: Client) -> None:
        with suppress(Refused):
            async for status in client.watch():
                if not status["lcd"][0].startswith("Shuffling"):  # a moment inside one change
                    self._shown = _game(status)

    async def play(self, client: Client) -> None:
        with suppress(Refused):
            status = await client.status()
            while True:
                offered = [key for key in status["keys"] if key[0] not in "~R"]
                letters = [key for key in offered if not key.isdigit()]
                key = self._random.choice(self._random.choice((offered, letters)) or offered)
                [status] = [answer async for answer in client.play(key)]
                self._before_key, self.keys = self._state(), self.keys + 1
                assert _game(status) == self.saved_game(self._before_key), "shown, but not saved"

    def check(self) -> None:
        # The last key may have been saved and not yet shown, but never the other way round.
        saved, before_key = self.saved_game(), self.saved_game(self._before_key)
        assert self._shown in (None, saved, before_key), "a shown change was lost"
        tally, earlier = self._state().game.records.totals, self._before_key.game.records.totals
        file = SavedFile.inside(self._folder)
        assert file
        assert sum(1 for _ in entries(file, ["round"])) == tally.net.steps >= earlier.net.steps
        assert tally.rights.steps >= earlier.rights.steps
        assert not file.rows.damaged

    def _state(self) -> Saved:
        file = SavedFile.inside(self._folder)
        assert file and file.saved
        return file.saved


def _game(status: dict[str, Any]) -> list[Any]:
    game: list[Any] = msgspec.json.decode(msgspec.json.encode([status[name] for name in FIELDS]))
    return game
