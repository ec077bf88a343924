"""What became of numbered commands, so that one which is sent again does not act again."""

import zlib
from typing import Self

import msgspec
from msgspec import Struct

# The receipts are written again with every numbered command, so they are kept small.
BUSY_SENDERS, COMMANDS_KEPT = 8, 64
"""The BUSY_SENDERS that were heard from last keep the outcomes of COMMANDS_KEPT commands each."""
SENDERS_KEPT = 64
"""The other recent senders, up to this many in all, keep only their last command's outcome."""
FORGOTTEN_KEPT = 256
"""For this many earlier senders, only the last number is kept."""

REUSED = "Not done: that number was used for another command; use a new sender"
UNKNOWN = "Not done now: that number is too old to tell whether it was done before"


class Receipt(Struct, frozen=True):
    last: int
    refusals: dict[int, str] = {}
    commands: dict[int, int] = {}
    """A checksum of each command whose outcome is still known, by its number."""

    def latest(self, many: int) -> Self:
        commands = dict([*self.commands.items()][-many:])
        refusals = {number: why for number, why in self.refusals.items() if number in commands}
        return type(self)(self.last, refusals, commands)


class Receipts(Struct, frozen=True):
    """They are saved in the same commit as the changes that the commands made."""

    senders: dict[str, Receipt] = {}
    """The one heard from last is at the end."""
    forgotten: dict[int, int] = {}
    """The last number of each earlier sender, by a checksum of its name."""

    def has(self, sender: str, number: int) -> bool:
        """Whether the sender has reached this number already, so that nothing may act under it."""
        return number <= self._of(sender).last

    def refusal(self, sender: str, number: int, command: Struct) -> str | None:
        """The answer to a number that was used before. None means that this command was done."""
        receipt = self._of(sender)
        if number not in receipt.commands:
            return UNKNOWN
        if receipt.commands[number] != _checksum(command):
            return REUSED
        return receipt.refusals.get(number)

    def plus(self, sender: str, number: int, command: Struct, refusal: str | None) -> Self:
        before = self._of(sender)
        refusals = before.refusals | ({number: refusal} if refusal else {})
        receipt = Receipt(number, refusals, before.commands | {number: _checksum(command)})
        others = [(name, each) for name, each in self.senders.items() if name != sender]
        heard = [*others, (sender, receipt.latest(COMMANDS_KEPT))]
        quiet = [(name, each.latest(1)) for name, each in heard[-SENDERS_KEPT:-BUSY_SENDERS]]
        forgotten = dict(self.forgotten)
        forgotten.pop(_checksum(sender), None)
        forgotten |= {_checksum(name): each.last for name, each in heard[:-SENDERS_KEPT]}
        senders = dict([*quiet, *heard[-BUSY_SENDERS:]])
        return type(self)(senders, dict([*forgotten.items()][-FORGOTTEN_KEPT:]))

    def _of(self, sender: str) -> Receipt:
        return self.senders.get(sender) or Receipt(self.forgotten.get(_checksum(sender), 0))


def _checksum(value: object) -> int:
    return zlib.crc32(msgspec.json.encode(value, order="deterministic"))
