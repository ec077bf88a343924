"""python -m scripts.soak keys|realtime|kills: ends in a traceback if anything breaks."""

import asyncio
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scripts.soak import checks, keys, kills, realtime

seed_option = click.option("--seed", default=1, show_default=True)


@click.group()
def soak() -> None:
    """Long runs of random use."""


@soak.command("keys")
@click.option("--count", default=1_000_000, show_default=True)
@seed_option
def press_keys(count: int, seed: int) -> None:
    """Taps, holds and chords in simulated time, with faults and restarts, on every core."""
    cores = os.cpu_count() or 1
    shares, seeds = [-(-count // cores)] * cores, range(seed, seed + cores)
    with ProcessPoolExecutor(cores) as pool:
        _report(*pool.map(keys.soak, shares, seeds))


@soak.command("realtime")
@click.option("--minutes", default=30.0, show_default=True)
@seed_option
def run_for(minutes: float, seed: int) -> None:
    """The same on the real-time daemon."""
    _report(realtime.soak(minutes, seed))


@soak.command("kills")
@click.option("--count", default=200, show_default=True)
@seed_option
def kill(count: int, seed: int) -> None:
    """SIGKILL the daemon at random moments of play."""
    with TemporaryDirectory() as folder:
        pressed = asyncio.run(kills.kill_often(Path(folder), count, seed))
    click.echo(f"{count} kills in {pressed:,} keys: nothing that was shown was lost")


def _report(*runs: tuple[Counter[str], list[checks.Usage]]) -> None:
    screens = sum((screens for screens, _ in runs), Counter[str]())
    click.echo(f"{screens.total():,} frames of {len(screens)} screens: {dict(screens)}")
    for _, usage in runs:
        click.echo(checks.flat(usage))


if __name__ == "__main__":
    soak()
