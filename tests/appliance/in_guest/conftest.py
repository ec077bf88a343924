"""Run these with `python -m scripts.vm`.

Each file gets a new card. Its tests run in order, and each leaves the guest as the next expects.
"""

import os
import subprocess
from pathlib import Path

import pytest

from scripts.vm.guest import Guest
from tests.appliance.in_guest.installed import InstalledBox


@pytest.fixture(scope="module")
def guest(request):
    cache = Path(os.environ["BJBOX_VM"])
    guest = Guest(cache / "image", cache / "run")
    subprocess.run(["cp", "--sparse=always", guest.image / "root.img", guest.folder], check=True)
    try:
        guest.power_on()
        yield guest
        if guest.is_on():
            journal = guest.run("journalctl --no-pager; sync")
            (guest.folder / f"{request.path.stem}.journal").write_text(journal)
    finally:
        guest.cut_power()


@pytest.fixture
def box(guest):
    return InstalledBox(guest)
