"""The whole status: what may be seen of the game, and of the box that it runs on."""

from typing import Self

from msgspec.structs import asdict

from bjbox.frame import Key, Led
from bjbox.game.status import Status
from bjbox.ui.snapshot import Snapshot


class BoxStatus(Status, frozen=True, kw_only=True):
    lcd: tuple[str, ...]
    leds: tuple[Led, ...]
    digits: str
    dark: bool
    keys: dict[Key, str]
    refused: str | None
    """Why the latest key was refused. None if it was taken."""
    faults: dict[str, str]

    @classmethod
    def of(cls, snapshot: Snapshot, faults: dict[str, str]) -> Self:
        frame = snapshot.frame
        return cls(
            **asdict(snapshot.status),
            lcd=frame.lcd,
            leds=frame.leds,
            digits=frame.digits,
            dark=frame.dark,
            keys=snapshot.keys,
            refused=snapshot.refused,
            faults=faults,
        )
