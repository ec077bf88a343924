"""The keypad and the buttons: reading their contacts, and one debouncer for both."""

from collections.abc import Callable, Set
from itertools import permutations
from typing import Protocol

from bjbox.frame import BUTTONS, HOLD_SECONDS, Contact, Frame, Key
from bjbox.hardware.connections import Connections
from bjbox.hardware.faults import Fault

IDLE_SCAN = 0.010
BUSY_SCAN = 0.004
PRESS_SCANS = 3
RELEASE_SCANS = 5
"""A change counts after this many scans in a row: 8 ms for a press, 16 ms for a release."""

STUCK_SECONDS = 30.0
SETTLE_SECONDS = 50e-6
"""A column's weak pull-up needs this long to lift the capacitance of a long lead."""

NONE: Set[Key] = frozenset()


class Switches(Protocol):
    def read(self) -> tuple[Set[Key], Set[Key]]:
        """The keys that read as closed, and those among them that may be phantoms."""


class ButtonSwitches:
    def __init__(self, connections: Connections) -> None:
        wiring = connections.parts.buttons
        self._pins = [
            (key, connections.input(getattr(wiring, name))) for name, key in BUTTONS.items()
        ]

    def read(self) -> tuple[Set[Key], Set[Key]]:
        return {key for key, pin in self._pins if not pin.state}, NONE


class Matrix:
    """A row is driven low or left as an input, never high, so no keys can short two outputs."""

    def __init__(self, connections: Connections) -> None:
        self._sleep = connections.clock.sleep
        self._layout = connections.parts.keypad.layout
        self._columns = [connections.input(pin) for pin in connections.parts.keypad.columns]
        # With every row low any key pulls its column down, so an idle scan only reads those.
        self._rows = [connections.output(pin, False) for pin in connections.parts.keypad.rows]

    def read(self) -> tuple[Set[Key], Set[Key]]:
        live = {place for place, pin in enumerate(self._columns) if not pin.state}
        if not live:
            return NONE, NONE
        for row in self._rows:
            row.function = "input"
        live -= self._still_low(live)  # With no row low, that is a wire touching ground.
        found: dict[str, set[int]] = {}
        for row, legends in zip(self._rows, self._layout, strict=True):
            row.output_with_state(False)
            places = self._low(live)
            row.function = "input"
            if places:
                found[legends] = places
                live -= self._still_low(places)
        for row in self._rows:
            row.output_with_state(False)
        closed = {legends[place] for legends, places in found.items() for place in places}
        # Three corners of a rectangle close the fourth, and nothing says which one is false.
        unsure = {
            legends[place]
            for legends, other in permutations(found, 2)
            if len(shared := found[legends] & found[other]) > 1
            for place in shared
        }
        return closed, unsure

    def _low(self, places: set[int]) -> set[int]:
        return {place for place in places if not self._columns[place].state}

    def _still_low(self, places: set[int]) -> set[int]:
        """Give columns time to rise, but only if they need it: on a busy Pi any sleep is long."""
        if slow := self._low(places):
            self._sleep(SETTLE_SECONDS)
        return self._low(slow)


class Scanner:
    """Turns readings into contacts. Each key stands alone, so a bad one spoils no other."""

    def __init__(
        self, switches: Switches, connections: Connections, on_contact: Callable[[Contact], None]
    ) -> None:
        self._switches = switches
        self._section = connections.part.section
        self._on_contact = on_contact
        self._faults = connections.faults
        self._clock = connections.clock
        self._pin_errors = connections.pin_errors
        self._down = dict.fromkeys(switches.read()[0], self._clock.monotonic())
        self._unannounced = set(self._down)  # Nobody pressed a key that was down from the start.
        self._held = set(self._down)
        self._changing: dict[Key, int] = {}
        self._stuck: list[Key] = []

    def step(self, frame: Frame) -> float:
        now = self._clock.monotonic()
        try:
            closed, unsure = self._switches.read()
        except self._pin_errors:
            for key in list(self._down):  # The next driver will not know that these were down.
                self._release(key, now)
            raise
        if not (closed or self._down or self._changing):
            return IDLE_SCAN
        changing, self._changing = self._changing, {}
        for key in sorted((self._down.keys() ^ closed) - unsure):
            scans = changing.get(key, 0) + 1
            if key in closed and scans >= PRESS_SCANS:
                self._down[key] = now
                self._on_contact(Contact(key, "down", now))
            elif key not in closed and scans >= RELEASE_SCANS:
                self._release(key, now)
            else:
                self._changing[key] = scans
        for key, since in self._down.items():
            if now - since >= HOLD_SECONDS and key in closed and key not in self._held:
                self._held.add(key)
                self._on_contact(Contact(key, "held", now))
        self._report_stuck(now)
        return BUSY_SCAN if self._changing else IDLE_SCAN

    def off(self) -> None:
        """Keys have nothing to switch off."""

    def _release(self, key: Key, now: float) -> None:
        del self._down[key]
        self._held.discard(key)
        if key in self._unannounced:
            self._unannounced.remove(key)
        else:
            self._on_contact(Contact(key, "up", now))

    def _report_stuck(self, now: float) -> None:
        stuck = [key for key, since in self._down.items() if now - since >= STUCK_SECONDS]
        if stuck == self._stuck:
            return
        self._stuck = stuck
        if stuck:
            self._faults.report(self._section, stuck_fault(stuck))
        else:
            self._faults.clear(self._section)


class KeypadDriver(Scanner):
    def __init__(self, connections: Connections, on_contact: Callable[[Contact], None]) -> None:
        super().__init__(Matrix(connections), connections, on_contact)


class ButtonsDriver(Scanner):
    def __init__(self, connections: Connections, on_contact: Callable[[Contact], None]) -> None:
        super().__init__(ButtonSwitches(connections), connections, on_contact)


def key_name(key: Key) -> str:
    buttons = {letter: f"the {name} button" for name, letter in BUTTONS.items()}
    return buttons.get(key, f"key {key}")


def stuck_fault(keys: list[Key]) -> Fault:
    names = ", ".join(map(key_name, sorted(keys)))
    return Fault("stuck", f"stuck down: {names}; free it, or look for a short in its wires")
