"""One part's pins, bus and input devices: claimed as its driver asks, and given back together."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from bjbox.hardware import faults
from bjbox.hardware.catalogue import Part
from bjbox.hardware.devices import Backend, Bus, InputDevice, InputNode, Pin
from bjbox.hardware.pacing import Clock
from bjbox.hardware.parts import Parts

EMPTY_ADDRESS = 0x03
"""The I2C standard reserves this address, so no chip answers at it."""


class I2cChip:
    """The chip at the first address that accepts the byte `greeting`. Failures raise Fault."""

    def __init__(self, bus: Bus, part: Part, addresses: Sequence[int], greeting: int) -> None:
        self._bus = bus
        self._part = part
        self._addresses = addresses
        for address in addresses:
            try:
                bus.write_byte(address, greeting)
            except OSError as error:
                fault = faults.write_fault(error, part, addresses)
                if fault.cause == "jammed":
                    break
            else:
                self.address = address
                self._check_that_the_answer_was_real()
                return
        raise fault

    def write(self, byte: int) -> None:
        try:
            self._bus.write_byte(self.address, byte)
        except OSError as error:
            raise faults.write_fault(error, self._part, self._addresses) from error

    def read(self) -> int:
        try:
            return self._bus.read_byte(self.address)
        except OSError as error:
            raise faults.write_fault(error, self._part, self._addresses) from error

    def write_block(self, register: int, data: list[int]) -> None:
        try:
            self._bus.write_i2c_block_data(self.address, register, data)
        except OSError as error:
            raise faults.write_fault(error, self._part, self._addresses) from error

    def _check_that_the_answer_was_real(self) -> None:
        """A chip answers by pulling SDA low, so SDA shorted to ground answers for everyone."""
        with suppress(OSError):
            self._bus.write_quick(EMPTY_ADDRESS)
            raise faults.jammed_fault("SDA")


def open_bus(backend: Backend, parts: Parts) -> Bus:
    try:
        return backend.bus()
    except OSError as error:
        raise faults.bus_fault(error, parts) from error


class Connections:
    """A driver's only way to the hardware. What cannot be claimed raises Fault."""

    def __init__(
        self, part: Part, parts: Parts, backend: Backend, clock: Clock, current: faults.Faults
    ) -> None:
        self.part = part
        self.parts = parts
        self.clock = clock
        self.faults = current
        self.pin_errors = backend.pin_errors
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

    def chip(self, addresses: Sequence[int], greeting: int) -> I2cChip:
        bus = open_bus(self._backend, self.parts)
        self._claimed.callback(bus.close)
        return I2cChip(bus, self.part, addresses, greeting)

    def input_nodes(self, device_id: str) -> list[InputNode]:
        return [node for node in self._backend.input_nodes() if node.id == device_id]

    def grab(self, node: InputNode) -> InputDevice:
        """Open an input node, and keep its keys from the console and every other program."""
        try:
            device = self._backend.input_device(node.node)
            self._claimed.callback(device.close)
            device.grab()
        except OSError as error:
            raise faults.pad_fault(error, node.id) from error
        return device

    def close(self) -> None:
        # A pin that has just failed may fail to close as well. The stack still closes the rest.
        with suppress(*self.pin_errors):
            self._claimed.close()

    def _pin(self, number: int) -> Pin:
        try:
            pin = self._backend.pin(number)
        except OSError as error:
            raise faults.pin_fault(error, self.parts, number) from error
        self._claimed.callback(pin.close)
        return pin
