"""All that a daemon saves besides the log."""

from typing import Self

from msgspec import Struct

from bjbox.game.state.game import Game

SENDERS_KEPT = 64
REFUSALS_KEPT = 16


class Receipt(Struct, frozen=True):
    last: int
    refusals: dict[int, str] = {}
    """The latest, by number, in case their answers were lost on the way."""


class Receipts(Struct, frozen=True):
    """How far each sender's numbered commands have got. They are saved with what they changed."""

    senders: dict[str, Receipt] = {}

    def has(self, sender: str, number: int) -> bool:
        return sender in self.senders and number <= self.senders[sender].last

    def refusal(self, sender: str, number: int) -> str | None:
        return self.senders[sender].refusals.get(number)

    def plus(self, sender: str, number: int, refusal: str | None) -> Self:
        senders = dict(self.senders)
        refusals = senders.pop(sender, Receipt(0)).refusals | ({number: refusal} if refusal else {})
        senders[sender] = Receipt(number, dict([*refusals.items()][-REFUSALS_KEPT:]))
        return type(self)(dict([*senders.items()][-SENDERS_KEPT:]))


class Saved(Struct, frozen=True):
    game: Game
    face: bytes = b""
    """JSON that only the LCD's face can read. Losing it loses nothing but half-typed digits."""
    receipts: Receipts = Receipts()
    mode_lost: bool = False
    """Damage took the mode, so the box starts in the one that suits its keys."""
