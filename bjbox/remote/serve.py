"""What runs beside the daemon so that it can be reached."""

from pathlib import Path

from bjbox.config import PanelSettings
from bjbox.daemon.live import Companion
from bjbox.remote.control import Control
from bjbox.remote.pairings import Pairings


def companions(
    folder: Path | None, settings: PanelSettings, *, patient: bool = False
) -> list[Companion]:
    """The control socket if there is a state folder, and the panel if it is on.

    Call this with the folder claimed. The panel's port is taken now, or Refused is raised; but
    a `patient` box plays on without its panel, and keeps trying.
    """
    pairings, panel = Pairings(folder), None
    if settings.enabled:
        from bjbox.remote.panel.server import Panel  # A box with no panel never pays for aiohttp.

        panel = Panel(settings, pairings, patient=patient)
    served: list[Companion] = [panel.serve] if panel else []
    if folder:
        served.append(lambda daemon: Control(daemon, pairings, panel).serve(folder))
    return served
