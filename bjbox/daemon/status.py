"""The whole status: what may be seen of the game, and of the box that it runs on."""

from typing import Self

from msgspec.structs import asdict, replace

from bjbox.blackjack.money import in_currency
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
    def of(cls, status: Status, snapshot: Snapshot, faults: dict[str, str]) -> Self:
        frame = snapshot.frame
        return cls(
            # At rest a status follows from the saved game alone, so a restart changes nothing.
            **asdict(status if status.paused else replace(status, event=None)),
            lcd=frame.lcd,
            leds=frame.leds,
            digits=frame.digits,
            dark=frame.dark,
            keys=snapshot.keys,
            refused=snapshot.refused and in_currency(snapshot.refused, status.currency),
            faults=faults,
        )

    def with_lcd_hidden(self) -> Self:
        rows = ["For hosts only", *[""] * (len(self.lcd) - 1)]
        return replace(self, lcd=tuple(row.ljust(len(self.lcd[0])) for row in rows))
