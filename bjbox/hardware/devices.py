"""What the drivers need of a machine. A Raspberry Pi provides it, and so does the simulator."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Pin(Protocol):
    """What the drivers use of a gpiozero pin."""

    function: str
    state: float
    frequency: float | None

    def output_with_state(self, state: float) -> None: ...

    def input_with_pull(self, pull: str) -> None: ...

    def close(self) -> None: ...


class Bus(Protocol):
    """What the drivers use of smbus2's SMBus."""

    def write_quick(self, address: int, /) -> None: ...

    def read_byte(self, address: int, /) -> int: ...

    def write_byte(self, address: int, value: int, /) -> None: ...

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


class InputEvent(Protocol):
    @property
    def type(self) -> int: ...

    @property
    def code(self) -> int: ...

    @property
    def value(self) -> int: ...

    def timestamp(self) -> float:
        """When the kernel saw it, in seconds."""


class InputDevice(Protocol):
    """What the drivers use of evdev's InputDevice."""

    def grab(self) -> None: ...

    def read_one(self) -> InputEvent | None: ...

    def active_keys(self) -> Iterable[int]: ...

    def close(self) -> None: ...


class InputNode(NamedTuple):
    """One /dev/input/eventN, as the kernel describes it. A keyboard often has two or three."""

    node: str
    id: str
    """Vendor and product, as lsusb prints them: "1a2c:0e24"."""
    name: str
    socket: str
    """Where it is plugged in, which is the same for all the nodes of one keyboard."""
    is_keyboard: bool


class Backend(Protocol):
    """Opening raises OSError: ENOENT with no device, EACCES or EPERM with no right to it."""

    pin_errors: tuple[type[Exception], ...]
    """What a pin may raise after it has been claimed."""

    def pin(self, number: int) -> Pin:
        """Claim a pin. If it is taken the error is EBUSY, and its text is the holder's name."""

    def bus(self) -> Bus:
        """Open a connection to the I2C bus, for the caller to close."""

    def input_nodes(self) -> list[InputNode]:
        """What is plugged in. Finding out opens none of them."""

    def input_device(self, node: str) -> InputDevice:
        """Open an input node, for the caller to close."""

    def close(self) -> None:
        """Give back every pin."""
