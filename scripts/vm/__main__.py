"""python -m scripts.vm: build the guest if need be, and run the appliance's tests in it."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import platformdirs

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
FILES = ("life", "setting_up", "other_parts", "upgrading")
LAST_RELEASE = "0104334"
FROM_APT = ("numpy", "gpiozero", "smbus2", "evdev", "pillow", "cbor2")
"""The guest gets no wheel of these, which proves that the installer takes them from apt."""
TOOLS = ("qemu-system-aarch64", "mmdebstrap", "fdtput", "mke2fs", "git")
PACKAGES = "qemu-system-arm ipxe-qemu mmdebstrap device-tree-compiler e2fsprogs git"


def build(suite: str, cache: Path) -> None:
    """Build the guest's image, unless it is there and its recipe has not changed."""
    image = cache / "image"
    recipe = b"".join(script.read_bytes() for script in sorted(HERE.glob("*.sh")))
    stamp = image / hashlib.sha256(recipe).hexdigest()
    if not stamp.exists():
        if os.geteuid() != 0:
            raise click.ClickException("building the guest needs root: run this with sudo")
        click.echo(f"Building the {suite} guest; the log is {cache}/build.log")
        _empty(image)
        with (cache / "build.log").open("w") as log:
            environment = os.environ | {"PYTHON": sys.executable}
            command = [str(HERE / "build.sh"), suite, str(image)]
            if subprocess.run(command, env=environment, stdout=log, stderr=log).returncode:
                raise click.ClickException(f"the build failed; see {cache}/build.log")
        stamp.touch()


def copy_checkout(to: Path) -> None:
    """The work tree as it stands, committed or not, less what Git ignores."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (to / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, to / name)


def copy_last_release(to: Path) -> None:
    """Version 0.2.0, for the tests to upgrade from."""
    to.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", LAST_RELEASE], cwd=CHECKOUT)
    subprocess.run(["tar", "--extract", "--directory", to], input=archive, check=True)


def download_wheels(suite: str, to: Path) -> None:
    """The guest has no network, so its pip is pointed at this folder."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"] + project["build-system"]["requires"]
    wanted = [each for each in wanted if not each.lower().startswith(FROM_APT)]
    options = [
        "--quiet",
        "--only-binary=:all:",
        f"--dest={to}",
        f"--constraint={CHECKOUT}/requirements.lock",
        f"--python-version={PYTHONS[suite]}",
        "--platform=manylinux2014_aarch64",
        "--platform=manylinux_2_28_aarch64",
    ]
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "download", *options, *wanted], capture_output=True, text=True
    )
    if pip.returncode:
        raise click.ClickException(f"pip could not fetch the guest's wheels:\n{pip.stderr}")
    for wheel in to.iterdir():
        if wheel.name.lower().startswith(FROM_APT):
            wheel.unlink()


def _empty(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--suite", type=click.Choice(list(PYTHONS)), default="trixie", show_default=True)
@click.option("--only", type=click.Choice(FILES), multiple=True, help="Run only this file.")
@click.argument("pytest_options", nargs=-1, type=click.UNPROCESSED)
def main(suite: str, only: tuple[str, ...], pytest_options: tuple[str, ...]) -> None:
    """Install this work tree in a QEMU guest and test it under real systemd."""
    if platform.machine() != "aarch64":
        raise click.ClickException("the guest is built natively, so this needs an arm64 host")
    if not all(map(shutil.which, TOOLS)):
        raise click.ClickException(f"tools are missing: sudo apt install {PACKAGES}")
    cache = platformdirs.user_cache_path("bjbox-vm") / suite
    build(suite, cache)
    run = cache / "run"
    _empty(run)
    copy_checkout(run / "share/bjbox")
    copy_last_release(run / "share/last-release")
    download_wheels(suite, run / "share/wheels")
    click.echo(f"The guest's disk, console and journal are kept in {run}")
    # Each test leaves the guest as the next one needs it, so the first failure ends the run.
    tests = [f"tests/appliance/in_guest/{name}.py" for name in only or FILES]
    tests += ["--verbose", "--exitfirst", *pytest_options]
    environment = os.environ | {"BJBOX_VM": str(cache)}
    pytest = subprocess.run([sys.executable, "-m", "pytest", *tests], cwd=CHECKOUT, env=environment)
    sys.exit(pytest.returncode)


if __name__ == "__main__":
    main()
