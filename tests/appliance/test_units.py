"""What can be checked without a running systemd. in_guest/ has the rest."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.needs import needs

CHECKOUT = Path(__file__).parents[2]
UNITS = CHECKOUT / "systemd"


def analyze(*arguments):
    needs(bool(shutil.which("systemd-analyze")), "systemd-analyze")
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


@pytest.fixture
def units(tmp_path):
    """The units, with a command that exists here: verify insists on that."""
    for unit in UNITS.iterdir():
        text = re.sub(r"/opt/bjbox/current/\S+", "/bin/true", unit.read_text())
        (tmp_path / unit.name).write_text(text)
    return tmp_path


def test_systemd_has_no_complaint(units):
    verify = analyze("verify", "--recursive-errors=no", *units.iterdir())
    assert (verify.returncode, verify.stderr) == (0, "")


def test_a_misspelt_setting_would_be_caught(units):
    service = units / "bjbox.service"
    service.write_text(service.read_text().replace("WatchdogSec", "WatchDogSec"))
    assert analyze("verify", "--recursive-errors=no", service).returncode != 0


@pytest.mark.parametrize("pad", [False, True])
def test_the_exposure_is_at_most_2(units, pad):
    service = units / "bjbox.service"
    if pad:
        granted = re.search(r"DeviceAllow=[^']+", (CHECKOUT / "scripts/prepare.sh").read_text())
        service.write_text(f"{service.read_text()}[Service]\n{granted[0]}\n")
    report = analyze("security", "--offline=true", service).stdout
    assert ("char-input" in report) == pad
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_the_path_unit_watches_the_file_that_the_daemon_is_given():
    given = re.search(r"BJBOX_POWEROFF=(\S+)", (UNITS / "bjbox.service").read_text())[1]
    assert f"PathExists={given}\n" in (UNITS / "bjbox-poweroff.path").read_text()


def test_shellcheck_has_no_complaint():
    needs(bool(shutil.which("shellcheck")), "shellcheck")
    scripts = list(CHECKOUT.glob("scripts/**/*.sh"))
    check = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert (check.returncode, check.stdout) == (0, "")
