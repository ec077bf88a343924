"""One part's pins and bus connection, claimed as it asks for them and given back together."""

from collections.abc import Sequence
from contextlib import ExitStack

from bjbox.hardware.backend import Backend, Bus, Pin
from bjbox.hardware.faults import bus_fault, pin_fault, write_fault
from bjbox.hardware.pacing import Clock
from bjbox.hardware.parts import Parts


class I2cChip:
    """The first of some addresses to take the byte `greeting`. Failed writes raise Fault."""

    def __init__(self, bus: Bus, part: str, addresses: Sequence[int], greeting: int) -> None:
        self._bus = bus
        self._part = part
        self._addresses = addresses
        for address in addresses:
            try:
                bus.write_byte(address, greeting)
            except OSError as error:
                fault = write_fault(error, part, addresses)
                if fault.cause == "jammed":
                    break
            else:
                self._address = address
                return
        raise fault

    def write(self, byte: int) -> None:
        try:
            self._bus.write_byte(self._address, byte)
        except OSError as error:
            raise write_fault(error, self._part, self._addresses) from error

    def write_block(self, register: int, data: list[int]) -> None:
        try:
            self._bus.write_i2c_block_data(self._address, register, data)
        except OSError as error:
            raise write_fault(error, self._part, self._addresses) from error


class Wires:
    """All that a driver is given. What cannot be claimed raises Fault."""

    def __init__(self, parts: Parts, backend: Backend, clock: Clock) -> None:
        self.parts = parts
        self.clock = clock
        self._backend = backend
        self._claimed = ExitStack()

    def input(self, number: int) -> Pin:
        pin = self._pin(number)
        pin.input_with_pull("up")
        return pin

    def output(self, number: int, state: bool = False) -> Pin:
        pin = self._pin(number)
        pin.output_with_state(state)
        return pin

    def chip(self, part: str, addresses: Sequence[int], greeting: int) -> I2cChip:
        try:
            bus = self._backend.bus()
        except OSError as error:
            raise bus_fault(error, self.parts) from error
        self._claimed.callback(bus.close)
        return I2cChip(bus, part, addresses, greeting)

    def close(self) -> None:
        self._claimed.close()

    def _pin(self, number: int) -> Pin:
        try:
            pin = self._backend.pin(number)
        except OSError as error:
            raise pin_fault(error, self.parts, number) from error
        self._claimed.callback(pin.close)
        return pin
