"""A simulated I2C bus. It takes as long as a real one, and can be made to fail."""

import errno
import os
import threading
from collections.abc import Sequence
from typing import Literal, Protocol, runtime_checkable

from bjbox.hardware.pacing import Clock
from bjbox.sim.violations import Violations

TIMEOUT_SECONDS = 1.0
NO_ANSWER = 121  # EREMOTEIO, which Python's errno has only on Linux.
BATCH_SECONDS = 0.005


class Target(Protocol):
    plugged: bool

    def receive(self, data: Sequence[int], now: float) -> None: ...

    def disturb(self) -> None:
        """A write was lost, so nonsense that the chip gets next is not the driver's fault."""


@runtime_checkable
class Readable(Protocol):
    def transmit(self) -> int: ...


class I2cBus:
    def __init__(self, clock: Clock, violations: Violations) -> None:
        self.clock = clock
        self.violations = violations
        self.targets: dict[int, Target] = {}
        self.hertz = 100_000
        self.jammed = False
        """A line is shorted to ground, on a Pi 5."""
        self.shorted: Literal["SDA", "SCL", None] = None
        """A line is shorted to ground, on any older Pi."""
        self.writes = 0
        self.connections = 0
        self.failing_write = 0
        """The value of `writes` at which one write is lost."""
        self.in_use = threading.Lock()


class OpenBus:
    """One open /dev/i2c-N, with the methods of smbus2's SMBus.

    A write takes 0.2 ms, and so short a sleep would overshoot. So the time of each write is added
    to a debt, which is slept off in batches. Chips are told the time with the debt added. To them a
    gap between writes can look longer than on a real bus, but never shorter.
    """

    def __init__(self, bus: I2cBus) -> None:
        self._bus = bus
        self._owed = 0.0
        self._open = True
        bus.connections += 1

    def write_quick(self, address: int, /) -> None:
        self._transfer(address, ())

    def read_byte(self, address: int, /) -> int:
        self._transfer(address, ())
        self._owed += 9 / self._bus.hertz
        target = self._bus.targets.get(address)
        return target.transmit() if isinstance(target, Readable) and not self._bus.shorted else 0

    def write_byte(self, address: int, value: int, /) -> None:
        self._transfer(address, (value,))

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None:
        if len(data) > 32:
            self._bus.violations.fail("an SMBus block holds 32 bytes at most")
        self._transfer(address, (register, *data))

    def close(self) -> None:
        if self._open:
            self._pay()
            self._open = False
            self._bus.connections -= 1

    def _transfer(self, address: int, data: Sequence[int]) -> None:
        bus = self._bus
        if not self._open:
            bus.violations.fail("a write to a closed bus")
        bus.writes += 1
        # Start, stop, and nine bits for the address and for each byte.
        self._owed += (11 + 9 * len(data)) / bus.hertz
        if self._owed >= BATCH_SECONDS:
            self._pay()
        target = bus.targets.get(address)
        lost = bus.jammed or bus.shorted or bus.writes == bus.failing_write
        if target and target.plugged and not lost:
            if data:
                target.receive(data, bus.clock.monotonic() + self._owed)
            return
        if target:
            target.disturb()
        if bus.shorted == "SDA":
            return  # The Pi takes the low line for an answer.
        code = errno.EIO if bus.shorted else NO_ANSWER
        if bus.jammed:
            bus.clock.sleep(TIMEOUT_SECONDS)
            code = errno.ETIMEDOUT
        raise OSError(code, os.strerror(code))

    def _pay(self) -> None:
        with self._bus.in_use:
            self._bus.clock.sleep(self._owed)
        self._owed = 0.0
