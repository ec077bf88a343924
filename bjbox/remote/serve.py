"""What runs beside the daemon so that it can be reached."""

from pathlib import Path

from bjbox.config import PanelSettings
from bjbox.daemon.live import Companion
from bjbox.remote.control import Control


def companions(folder: Path | None, panel: PanelSettings) -> list[Companion]:
    """The control socket, if there is a state folder. Call this with the folder claimed."""
    return [lambda daemon: Control(daemon).serve(folder)] if folder else []
