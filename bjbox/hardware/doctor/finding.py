"""The verdict on one part."""

from typing import Literal

from msgspec import Struct

from bjbox.hardware.faults import Cause

DoctorsCause = Literal[
    "daemon running", "miswired", "dead keys", "not seen", "storage", "power saving"
]


class Finding(Struct, frozen=True):
    part: str
    status: Literal["ok", "unconfirmed", "off", "failed"]
    """A part is unconfirmed if it could be reached but nobody looked at it or pressed it."""
    detail: str
    cause: Cause | DoctorsCause | None = None
    settings: dict[str, object] = {}
    """For keys that are wired in another order, the settings that fit their wiring."""
