from contextlib import ExitStack

import pytest

from tests.remote.running import NOTHING_WIRED, Running


@pytest.fixture
def run(tmp_path):
    """Starts real daemons, with nothing wired and no mock pins: run(PANEL, "--mode", "play")."""
    with ExitStack() as daemons:

        def start(toml="", *flags, **options):
            box = daemons.enter_context(Running(tmp_path, NOTHING_WIRED + toml, *flags, **options))
            daemons.callback(lambda: "Traceback" not in box.log or pytest.fail(box.log))
            return box

        yield start
