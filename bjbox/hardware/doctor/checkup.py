"""Reaches each part in turn, and has a person look at it, listen to it or press it."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Protocol

from bjbox.frame import LEDS, Frame, Key
from bjbox.hardware.backend import Backend
from bjbox.hardware.board import Board
from bjbox.hardware.doctor import wiring
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.doctor.wiring import Link, Probe
from bjbox.hardware.faults import Fault
from bjbox.hardware.keys import key_name
from bjbox.hardware.pacing import Clock, Job, Pacer
from bjbox.hardware.parts import Parts
from bjbox.hardware.wires import Wires

POLL_SECONDS = 0.01
KEY_SECONDS = 10.0
GIVE_UP_AFTER = 5
"""Stop asking if this many keys do nothing at first. One broken wire accounts for four."""

ADDRESSES = {"lcd": [*range(0x20, 0x28), *range(0x38, 0x40)], "digits": [*range(0x70, 0x78)]}


class Person(Protocol):
    def sees(self, question: str, frame: Frame) -> bool: ...

    def hears(self, question: str) -> bool: ...

    def is_asked_for(self, key: Key) -> None: ...


class Checkup:
    """With no person, it finds only what can be found without one. `wait` lets the jobs run."""

    def __init__(
        self,
        parts: Parts,
        backend: Backend,
        person: Person | None,
        clock: Clock,
        pace: Callable[[Job], Pacer],
        wait: Callable[[float], None],
    ) -> None:
        self._parts = parts
        self._backend = backend
        self._person = person
        self._clock = clock
        self._wait = wait
        # The keys are probed pin by pin, since a scan would assume the wiring that is in doubt.
        self._board = Board(parts.outputs(), backend, lambda _: None, clock=clock, pace=pace)

    def findings(self) -> Iterator[Finding]:
        """One for each part, as it is made. Every output is off at the end."""
        checks = {
            "lcd": self._lcd,
            "digits": self._digits,
            "leds": self._leds,
            "buzzer": self._buzzer,
        }
        with closing(self._board):
            for part in (*checks, "keypad", "buttons"):
                if not getattr(self._parts, part).enabled:
                    yield Finding(part, "off", "switched off in the configuration")
                elif part in checks:
                    yield self._output(part, checks[part])
                else:
                    yield self._keys(part)

    def _output(self, part: str, check: Callable[[Person], str | None]) -> Finding:
        """`check` returns what to do about it, if the person did not get what they should."""
        self._show(Frame(("bjbox doctor",), LEDS, "8.8.8.8."))
        complaint = None
        if self._person and part not in self._board.faults:
            complaint = check(self._person)
        if fault := self._board.fault(part):
            return Finding(part, "failed", self._explained(part, fault), fault.cause)
        if complaint:
            return Finding(part, "failed", complaint, "not seen")
        if self._person:
            return Finding(part, "ok", "works")
        return Finding(part, "unconfirmed", "can be reached")

    def _lcd(self, person: Person) -> str | None:
        lcd = self._parts.lcd
        filled = Frame(("█" * lcd.columns,) * lcd.rows)
        if not self._seen(person, f"Are all {lcd.rows} rows of the LCD solid blocks?", filled):
            wires = "the backpack's soldering" if lcd.on_i2c else "RS, E, D4 to D7, RW to ground"
            return f"turn the contrast screw, then check lcd.size and {wires}"
        rows = tuple(
            f"Row {row + 1} ♠♥♦♣".ljust(lcd.columns - 3) + "end" for row in range(lcd.rows)
        )
        if not self._seen(person, f"Does its top row read '{rows[0]}'?", Frame(rows)):
            return "turn the contrast screw until the text is clear, and check lcd.size"
        return None

    def _digits(self, person: Person) -> str | None:
        if not self._seen(person, "Do the digits read 8888, all lit?", Frame(digits="8.8.8.8.")):
            return "check the display's supply and soldering, and raise digits.brightness"
        if not self._seen(person, "Do they read 1234?", Frame(digits="1234")):
            return "the digits are wired in an unusual order; use a common four-digit module"
        return None

    def _leds(self, person: Person) -> str | None:
        wrong = [
            f"{led} (GPIO{getattr(self._parts.leds, led)})"
            for led in LEDS
            if not self._seen(person, f"Is the {led} LED the only one lit?", Frame(leds=(led,)))
        ]
        fix = "the long leg goes through its resistor to that pin, the short leg to ground"
        return f"wrong or dark: {', '.join(wrong)}; {fix}" if wrong else None

    def _buzzer(self, person: Person) -> str | None:
        self._show(Frame())
        self._board.play("blackjack")
        if person.hears("Did the buzzer sound four times and stop?"):
            return None
        pin = self._parts.buzzer.pin
        return f"check the transistor on GPIO{pin}, then buzzer.kind and buzzer.active_low"

    def _keys(self, part: str) -> Finding:
        expected = wiring.expected_links(self._parts, part)
        with closing(Wires(self._parts, self._backend, self._clock)) as wires:
            try:
                probe = Probe(wires, sorted(Link().union(*expected.values())))
            except Fault as fault:
                return Finding(part, "failed", str(fault), fault.cause)
            if closed := probe.links():
                return wiring.judge_at_rest(part, expected, closed)
            if self._person is None:
                return Finding(part, "unconfirmed", "can be reached, and nothing is stuck")
            seen: dict[Key, Link] = {}
            for asked, key in enumerate(expected, start=1):
                self._show(Frame(("Press", key_name(key))))
                self._person.is_asked_for(key)
                if pressed := self._steady(probe, count=1):
                    seen[key] = pressed.pop()
                    if self._steady(probe, count=0) is None:
                        return wiring.judge_at_rest(part, expected, {seen[key]})
                elif asked == GIVE_UP_AFTER and not seen:
                    break
            return wiring.judge(part, expected, seen)

    def _steady(self, probe: Probe, count: int) -> set[Link] | None:
        """Wait for the same reading of that many links twice over; None if it does not come."""
        deadline = self._clock.monotonic() + KEY_SECONDS
        last = None
        while self._clock.monotonic() < deadline:
            links = probe.links()
            if links == last and len(links) == count:
                return links
            last = links
            self._wait(POLL_SECONDS)
        return None

    def _seen(self, person: Person, question: str, frame: Frame) -> bool:
        self._show(frame)
        return person.sees(question, frame)

    def _show(self, frame: Frame) -> None:
        self._board.show(frame)
        while not self._board.settled:
            self._wait(POLL_SECONDS)

    def _explained(self, part: str, fault: Fault) -> str:
        """The fault's line; or a better one, if a chip of that kind answers somewhere else."""
        if fault.cause == "no answer" and getattr(self._parts, part).on_i2c:
            with closing(self._backend.bus()) as bus:
                for address in ADDRESSES[part]:
                    with suppress(OSError):
                        bus.write_quick(address)  # No data, so a stranger's chip comes to no harm.
                        if address != getattr(self._parts, part).address:
                            return f"a chip answers at 0x{address:02X}; set {part}.address to that"
        return str(fault)
