"""Reaches each part in turn, and has a person look at it, listen to it or press it."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple, Protocol

from msgspec.structs import asdict

from bjbox.frame import KEYPAD, LEDS, PAD_KEYS, Contact, Frame, Key
from bjbox.hardware.board import Board
from bjbox.hardware.catalogue import SECTIONS, DoctorQuestion, Part
from bjbox.hardware.connections import Connections
from bjbox.hardware.devices import Backend
from bjbox.hardware.doctor import continuity, search
from bjbox.hardware.doctor.continuity import Link, Probe
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.doctor.timings import Timing, time_parts
from bjbox.hardware.faults import Fault, Faults, pin_failure
from bjbox.hardware.keys import key_name
from bjbox.hardware.pacing import Clock, Job, Pacer
from bjbox.hardware.parts import Parts
from bjbox.hardware.supervisor import Supervisor

POLL_SECONDS = 0.01
KEY_SECONDS = 10.0
GIVE_UP_AFTER = 5
"""Stop asking if the first five keys all do nothing. One broken wire would explain only four."""

PLUGGED_IN = "plugged in: "
"""In a finding, the keyboards' names follow this. A name can be personal, so the report that is
made for sharing looks for this text and leaves them out."""


class Person(Protocol):
    def says_yes(self, part: Part, question: DoctorQuestion) -> bool: ...

    def is_asked_for(self, part: Part, key: Key, name: str) -> None: ...


class Bench(NamedTuple):
    """All that a checkup needs besides the parts: a Pi and real time, or their simulations."""

    backend: Callable[[Parts], Backend]
    person: Person | None
    """With no person, a checkup finds only what can be found without one."""
    clock: Clock
    pace: Callable[[Job], Pacer]
    wait: Callable[[float], None]
    """Lets the jobs run for this many seconds."""


class Checkup:
    def __init__(self, parts: Parts, bench: Bench) -> None:
        self._parts = parts
        self._backend = bench.backend(parts)
        self._person = bench.person
        self._clock = bench.clock
        self._wait = bench.wait
        # The board gets no keys: they are probed pin by pin, since their wiring is in doubt.
        self._board = Board(parts, self._backend, clock=bench.clock, pace=bench.pace)

    def findings(self, sections: Sequence[str] = SECTIONS) -> Generator[Finding, None, None]:
        """One for each section, as it is made. Every output is off at the end."""
        fitted = {part.section: part for part in self._parts.fitted()}
        with closing(self._board):
            for section in sections:
                if (part := fitted.get(section)) is None:
                    yield self._absent(section)
                elif part.role != "keys":
                    yield self._output(part)
                elif part.pins:
                    yield self._wired_keys(part)
                else:
                    yield self._usb_pad(part)

    def timings(self) -> dict[str, Timing]:
        """Call it after the findings, when the board has given the parts back."""
        return time_parts(self._parts, self._backend, self._clock)

    def _absent(self, section: str) -> Finding:
        if section == "usb_pad":
            return Finding(section, "off", f"usb_pad.device is not set; {self._keyboards()}")
        return Finding(section, "off", "switched off in the configuration")

    def _output(self, part: Part) -> Finding:
        self._show(Frame(("bjbox doctor",), LEDS, "8.8.8.8."))
        settings = asdict(getattr(self._parts, part.section))
        fixes = []
        for question in part.questions:
            if self._person and not self._board.fault(part.section):
                self._show(question.frame)
                if question.sound:
                    self._board.play(question.sound)
                if not self._person.says_yes(part, question):
                    fixes.append(question.fix.format_map(settings))
                    if part.section != "leds":
                        break  # The later questions take a yes to this one for granted.
        if fault := self._board.fault(part.section):
            return Finding(part.section, "failed", self._explained(part, fault), fault.cause)
        if fixes:
            return Finding(part.section, "failed", "; ".join(fixes), "not seen")
        tip = ""
        if settings.get("active_low"):
            line = f"gpio={settings['pin']}=op,dh"
            tip = f"; if it sounds while the Pi boots, add `{line}` to /boot/firmware/config.txt"
        if self._person:
            return Finding(part.section, "ok", "works" + tip)
        return Finding(part.section, "unconfirmed", "can be reached" + tip)

    def _wired_keys(self, part: Part) -> Finding:
        with closing(self._connections(part)) as connections:
            try:
                return self._probe(part, connections)
            except Fault as fault:
                return Finding(part.section, "failed", str(fault), fault.cause)
            except connections.pin_errors as error:
                return Finding(part.section, "failed", str(pin_failure(error)), "pin error")

    def _probe(self, part: Part, connections: Connections) -> Finding:
        section = part.section
        expected = continuity.expected_links(self._parts, section)
        probe = Probe(connections, [wire.pin for wire in self._parts.wires(part)])
        if closed := probe.links():
            return continuity.judge_at_rest(section, expected, closed)
        if self._person is None:
            return Finding(section, "unconfirmed", "can be reached, and nothing is stuck")
        seen: dict[Key, Link] = {}
        for asked, key in enumerate(expected, start=1):
            self._ask_for(self._person, part, key, key_name(key))
            if pressed := self._steady(probe, count=1):
                seen[key] = pressed.pop()
                if self._steady(probe, count=0) is None:
                    return continuity.judge_at_rest(section, expected, {seen[key]})
            elif asked == GIVE_UP_AFTER and not seen:
                break
        return continuity.judge(section, expected, seen)

    def _usb_pad(self, part: Part) -> Finding:
        contacts: list[Contact] = []
        connections = self._connections(part)
        with closing(Supervisor(connections, contacts.append)) as pad:
            pad.step(Frame())
            for key in "".join(KEYPAD):
                if self._person is None or connections.faults.by_part:
                    break
                contacts.clear()
                name = f"{PAD_KEYS.get(key, key)} on the pad"
                self._ask_for(self._person, part, key, name)
                deadline = self._clock.monotonic() + KEY_SECONDS
                while not any((contact.key, contact.edge) == (key, "up") for contact in contacts):
                    if self._clock.monotonic() > deadline:
                        detail = f"nothing from {name}; {self._keyboards()}"
                        return Finding(part.section, "failed", detail, "dead keys")
                    self._wait(POLL_SECONDS)
                    pad.step(Frame())
        if fault := connections.faults.by_part.get(part.section):
            detail = str(fault)
            if fault.cause == "unplugged":
                detail = f"{self._parts.usb_pad.id} is not there; {self._keyboards()}"
            return Finding(part.section, "failed", detail, fault.cause)
        if self._person:
            return Finding(part.section, "ok", "all 16 keys work")
        return Finding(part.section, "unconfirmed", "is plugged in, and can be read")

    def _keyboards(self) -> str:
        names = search.keyboards(self._backend)
        choices = [f'"{device_id}" ({name})' for device_id, name in sorted(names.items())]
        return f"{PLUGGED_IN}{', '.join(choices)}" if choices else "no keyboard is plugged in"

    def _ask_for(self, person: Person, part: Part, key: Key, name: str) -> None:
        self._show(Frame(("Press", name)))
        person.is_asked_for(part, key, name)

    def _steady(self, probe: Probe, count: int) -> set[Link] | None:
        """Wait until two readings in a row show the same `count` links. None if time runs out."""
        deadline = self._clock.monotonic() + KEY_SECONDS
        last = None
        while self._clock.monotonic() < deadline:
            links = probe.links()
            if links == last and len(links) == count:
                return links
            last = links
            self._wait(POLL_SECONDS)
        return None

    def _connections(self, part: Part) -> Connections:
        return Connections(part, self._parts, self._backend, self._clock, Faults())

    def _show(self, frame: Frame) -> None:
        self._board.show(frame)
        while not self._board.settled:
            self._wait(POLL_SECONDS)

    def _explained(self, part: Part, fault: Fault) -> str:
        """What to say about a fault. If such a chip answers at another address, that is named."""
        if fault.cause == "no answer" and part.addresses:
            with suppress(Fault):
                for address in search.answering(self._backend, self._parts, part.addresses):
                    if address != getattr(self._parts, part.section).address:
                        fix = f"run `sudo bjbox setup`, or set {part.section}.address to that"
                        return f"a chip answers at 0x{address:02X}; {fix}"
        return str(fault)
