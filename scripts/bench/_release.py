"""Runs the same thing on release 0.2.0, which is taken from the git history, and on this tree."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

RELEASE = "0104334"
ROOT = Path(__file__).parents[2]
TRIES = 3


class Run(NamedTuple):
    seconds: float
    """Of CPU time, from launch to exit."""
    megabytes: float
    printed: bytes


class Trees(NamedTuple):
    release: Path
    scratch: Path

    def run(self, tree: Path, arguments: Sequence[str]) -> Run:
        """Python on that tree's bjbox. As when installed, its bytecode is kept and nothing else."""
        environment = {"PYTHONPYCACHEPREFIX": f"{self.scratch}/bytecode", "HOME": str(self.scratch)}
        command, printed = [sys.executable, *arguments], self.scratch / "printed"
        with (
            printed.open("wb") as output,
            subprocess.Popen(command, cwd=tree, env=environment, stdout=output) as process,
        ):
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        return Run(
            usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, printed.read_bytes()
        )

    def in_turn(
        self,
        before: Sequence[str],
        now: Sequence[str],
        time: Callable[[Run], float] = lambda run: run.seconds,
    ) -> tuple[Run, float]:
        """This tree's quickest run, and its time as a share of the release's quickest."""
        # They take turns, so that both meet the same noise.
        tries = [(self.run(self.release, before), self.run(ROOT, now)) for _ in range(TRIES)]
        old, new = (min(runs, key=time) for runs in zip(*tries, strict=True))
        return new, time(new) / time(old)


@contextmanager
def trees() -> Iterator[Trees]:
    with TemporaryDirectory() as scratch:
        release = Path(scratch, "release")
        release.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=release, check=True)
        yield Trees(release, Path(scratch))


def bjbox(words: str, state: Path) -> list[str]:
    return ["-m", "bjbox", *words.split(), "--state", str(state)]
