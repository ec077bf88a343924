"""Looks for the parts that can be found without driving a pin: on the I2C bus, and on USB."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial

from bjbox.frame import Contact, Frame
from bjbox.hardware import backpacks, faults
from bjbox.hardware.catalogue import CATALOGUE
from bjbox.hardware.connections import EMPTY_ADDRESS, Connections, I2cChip, open_bus
from bjbox.hardware.devices import Backend
from bjbox.hardware.keys import IDLE_SCAN
from bjbox.hardware.pacing import Clock
from bjbox.hardware.parts import Parts, UsbPad
from bjbox.hardware.supervisor import Supervisor

BACKPACK = next(part for part in CATALOGUE if part.chosen_by.get("interface") == "i2c")
PAD = next(part for part in CATALOGUE if part.section == "usb_pad")


def answering(backend: Backend, parts: Parts, addresses: Iterable[int]) -> list[int]:
    """The addresses at which a chip answers. No data is sent, so an unknown chip is not harmed."""
    found = []
    with closing(open_bus(backend, parts)) as bus:
        for address in (EMPTY_ADDRESS, *addresses):
            try:
                bus.write_quick(address)
            except OSError as error:
                if (fault := faults.write_fault(error, BACKPACK, [address])).cause == "jammed":
                    raise fault from error
            else:
                found.append(address)
    if EMPTY_ADDRESS in found:
        raise faults.jammed_fault("SDA")
    return found


def expander_at(backend: Backend, parts: Parts, address: int) -> backpacks.Expander:
    """This does send data, so it is only for a chip that is believed to be an LCD's backpack."""
    with closing(open_bus(backend, parts)) as bus:
        return backpacks.identify(I2cChip(bus, BACKPACK, [address], greeting=0))


def keyboards(backend: Backend) -> dict[str, str]:
    """The name of each that is plugged in, by its id. A keyboard's first node has the best name."""
    return {node.id: node.name for node in reversed(backend.input_nodes()) if node.is_keyboard}


def pressed_keyboard(
    backend: Backend, clock: Clock, wait: Callable[[float], None], seconds: float
) -> str | None:
    """The id of the first keyboard on which a key is pressed and let go.

    Every keyboard is grabbed meanwhile, so that the key reaches no login prompt. If none is
    pressed and one could not be read, its Fault is raised.
    """
    pressed: list[str] = []

    def note(device_id: str, contact: Contact) -> None:
        if contact.edge == "up":
            pressed.append(device_id)

    troubles = {device_id: faults.Faults() for device_id in keyboards(backend)}
    with ExitStack() as stack:
        pads = []
        for device_id, trouble in troubles.items():
            connections = Connections(
                PAD, Parts(usb_pad=UsbPad(device_id)), backend, clock, trouble
            )
            pad = Supervisor(connections, partial(note, device_id))
            pads.append(stack.enter_context(closing(pad)))
        deadline = clock.monotonic() + seconds
        while not pressed and clock.monotonic() < deadline:
            for pad in pads:
                pad.step(Frame())
            wait(IDLE_SCAN)
    if pressed:
        return pressed[0]
    for trouble in troubles.values():
        if fault := trouble.by_part.get(PAD.section):
            raise fault
    return None
