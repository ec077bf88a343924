"""What the box runs on. Nothing here may tell one owner's Pi from another's."""

import os
import platform
import struct
from contextlib import suppress
from importlib import metadata
from pathlib import Path

PACKAGES = (
    *("bjbox", "gpiozero", "lgpio", "smbus2", "RPLCD", "luma.oled", "pillow", "evdev"),
    *("numpy", "msgspec", "aiohttp"),
)


def versions() -> dict[str, str]:
    found = {"python": platform.python_version(), "kernel": platform.release()}
    with suppress(OSError):
        found["os"] = platform.freedesktop_os_release()["PRETTY_NAME"]
    for package in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found


def description() -> dict[str, object]:
    return {
        "model": _read("/proc/device-tree/model"),
        "architecture": platform.machine(),
        "bits": 8 * struct.calcsize("P"),
        "cores": os.cpu_count(),
        "memory_mb": os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") >> 20,
        # Anything but 0 means a weak supply or a hot chip, either of which spoils the timings.
        "throttled": _read("/sys/devices/platform/soc/soc:firmware/get_throttled"),
    }


def _read(path: str) -> str | None:
    try:
        return Path(path).read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
