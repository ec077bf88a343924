"""Works out which parts a box has, for `bjbox setup`: each guess is put to the doctor's checkup."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple, Protocol

from bjbox.errors import BadConfig
from bjbox.hardware.backpacks import SHARED_ADDRESSES, wrong_chip
from bjbox.hardware.catalogue import CATALOGUE, SECTIONS, Part
from bjbox.hardware.doctor import search
from bjbox.hardware.doctor.checkup import KEY_SECONDS, Bench, Checkup
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.faults import Fault
from bjbox.hardware.parts import I2C_PINS, Parts
from bjbox.schema import build, settings_of

SETTINGS = settings_of(Parts)
PartSettings = dict[str, Any]
"""Settings by their dotted names."""

ENTER_SECONDS = 0.5
"""Time to let go of Enter, before the keyboard that it is on is grabbed."""
ANYTHING_WIRED = "Is anything else wired to the pins: keys, LEDs, a buzzer, a bare display?"


class Owner(Protocol):
    """Whoever runs the setup. When it runs unattended, each question gets its default answer."""

    def tell(self, text: str) -> None: ...

    def show(self, finding: Finding) -> None: ...

    def confirm(self, question: str, default: bool) -> bool: ...

    def choose(self, question: str, options: Sequence[str], default: int = 0) -> int: ...


class Candidate(NamedTuple):
    part: Part
    values: PartSettings


def switch_of(section: str) -> str:
    """The setting that says whether the box has this part."""
    return "usb_pad.device" if section == "usb_pad" else f"{section}.enabled"


class Survey:
    """Finds the parts, one section of the settings at a time.

    `confirmed` has the sections that the file itself switches on, which usually means that an
    earlier setup found them. No other part's pins are driven until the owner says that it is there.
    """

    def __init__(
        self, parts: Parts, confirmed: Collection[str], bench: Bench, owner: Owner
    ) -> None:
        self._before = parts
        self._confirmed = confirmed
        self._bench = bench
        self._owner = owner
        self._values: PartSettings = {name: setting.of(parts) for name, setting in SETTINGS.items()}
        self._decided: set[str] = set()
        self._touched: set[str] = set()

    def run(self) -> PartSettings:
        """Returns the settings to save.

        They are those that have changed, and the switch of each part that a person has confirmed.
        Writing the switch even where it is the default is what makes the part `confirmed` next
        time.
        """
        fitted = self._before.fitted()
        if self._bench.person is None:
            self._decided = {part.section for part in fitted if not part.addresses}
        elif known := [part for part in fitted if part.section in self._confirmed]:
            self._owner.tell("Already set up:" + "".join(f"\n  {part.name}" for part in known))
            if self._owner.confirm("Keep these as they are?", True):
                self._decided = {part.section for part in known}
        self._search_the_bus()
        wired = [section for section in SECTIONS if self._wired_kinds(section)]
        wired = [section for section in wired if section not in self._decided]
        had_some = any(part.pins and part.section in self._confirmed for part in fitted)
        if wired and self._bench.person and self._owner.confirm(ANYTHING_WIRED, had_some):
            for section in wired:
                self._ask_about(section)
        if self._bench.person and "usb_pad" not in self._decided:
            self._find_the_pad()
        for section in set(SECTIONS) - self._decided:
            self._settle(section, _off(section))
        switches = {switch_of(section) for section in self._touched if self._bench.person}
        return {
            name: value
            for name, value in self._values.items()
            if value != SETTINGS[name].of(self._before) or (name in switches and value)
        }

    def _search_the_bus(self) -> None:
        kinds = [part for part in CATALOGUE if part.addresses and part.section not in self._decided]
        bus_pins = I2C_PINS.get(self._before.i2c.bus, ())
        wires = (wire for part in self._before.fitted() for wire in self._before.wires(part))
        if not kinds or any(wire.pin in bus_pins for wire in wires):
            return
        addresses = sorted({address for part in kinds for address in part.addresses})
        try:
            found = search.answering(self._bench.backend(self._parts(())), self._before, addresses)
        except Fault as fault:
            self._owner.show(Finding("i2c", "failed", str(fault), fault.cause))
            if fault.cause != "no bus":
                # The displays may well be there, so they stay as they are.
                self._decided |= {part.section for part in self._before.fitted() if part in kinds}
            return
        if not found:
            self._owner.tell("No new display answers on the I2C bus.")
        for address in sorted(found, key=lambda address: not self._is_expected(address)):
            here = [part for part in kinds if address in part.addresses]
            question = f"A chip answers at I2C address 0x{address:02X}. Is it a display?"
            if here[0].section not in self._decided and (
                self._is_expected(address) or self._owner.confirm(question, False)
            ):
                self._try(self._guesses_at(address, here))

    def _is_expected(self, address: int) -> bool:
        usual = any(address in part.usual_addresses for part in CATALOGUE)
        return usual or address in (self._before.lcd.address, self._before.digits.address)

    def _guesses_at(self, address: int, kinds: list[Part]) -> list[Candidate]:
        """The likeliest first. An OLED's chip cannot be read, so only its picture tells which."""
        if address in SHARED_ADDRESSES:
            try:
                chip = search.expander_at(
                    self._bench.backend(self._parts(())), self._before, address
                )
                if not (kinds := [part for part in kinds if chip in part.name]):
                    raise wrong_chip(chip, address)
            except Fault as fault:
                self._owner.show(Finding("lcd", "failed", str(fault), fault.cause))
                return []

        def unlikeliness(part: Part) -> tuple[bool, bool, bool]:
            section = getattr(self._before, part.section)
            as_before = part.is_chosen(section) and section.address == address
            return not as_before, address not in part.usual_addresses, not part.is_chosen(section)

        return [
            Candidate(part, self._choosing(part) | {f"{part.section}.address": address})
            for part in sorted(kinds, key=unlikeliness)
        ]

    def _wired_kinds(self, section: str) -> list[Part]:
        return [part for part in CATALOGUE if part.section == section and part.pins]

    def _ask_about(self, section: str) -> None:
        guesses = [Candidate(part, self._choosing(part)) for part in self._wired_kinds(section)]
        names = [f"{guess.part.name} on GPIO {self._pins_of(guess)}" for guess in guesses]
        had = [guess.part in self._before.fitted() for guess in guesses]
        default = had.index(True) + 1 if any(had) and section in self._confirmed else 0
        if len(guesses) == 1:
            choice = int(self._owner.confirm(f"{names[0]}?", bool(default)))
        else:
            choice = self._owner.choose("Which of these is wired?", ["Neither", *names], default)
        if choice:
            self._try([guesses[choice - 1]])

    def _pins_of(self, guess: Candidate) -> str:
        parts = self._parts([guess.part.section], guess.values)
        return ", ".join(str(wire.pin) for wire in parts.wires(guess.part))

    def _choosing(self, part: Part) -> PartSettings:
        """The settings that choose this part. Pins that the owner has moved stay where they are."""
        chosen: dict[str, object] = {"enabled": True}
        if not part.is_chosen(getattr(self._before, part.section)):
            if part.chosen_by.keys() & part.pins.keys():
                # A keypad of the other size gets the default columns. The present rows may be on
                # those pins, so the rows go back to their defaults too.
                chosen |= {
                    name: getattr(getattr(Parts(), part.section), name) for name in part.pins
                }
            chosen |= part.chosen_by
        return {f"{part.section}.{name}": value for name, value in chosen.items()}

    def _try(self, guesses: Sequence[Candidate]) -> None:
        """Check the first guess, and go on for as long as it fails and the owner wants to."""
        untried = list(guesses)
        guess = untried.pop(0) if untried else None
        while guess:
            part, section = guess.part, guess.part.section
            address = guess.values.get(f"{section}.address")
            if address:
                self._owner.tell(f"At I2C address 0x{address:02X}: {part.name}")
            values = guess.values | self._answers_about(part)
            try:
                self._parts([*self._decided, section], values)
            except BadConfig as clash:
                detail = f"{clash} with `bjbox config --set`, then run this again"
                self._owner.show(Finding(section, "failed", detail, "busy"))
                return
            finding = self._check(part, values)
            if finding.settings:
                finding = Finding(section, "ok", "works, in its own order", None, finding.settings)
            self._owner.show(finding)
            if finding.status != "failed" or self._bench.person is None:
                self._settle(section, values | finding.settings)
                return
            others = [other for other in guesses if other != guess]
            options = [f"Try it as: {other.part.name}" for other in others]
            options += ["Try again", "Switch it off", "Keep it on, and fix it later"]
            default = (
                others.index(untried.pop(0)) if untried and untried[0] in others else len(others)
            )
            choice = self._owner.choose("What now?", options, default)
            if choice == len(options) - 1:
                self._settle(section, values)
            guess = [*others, guess, None, None][choice]

    def _answers_about(self, part: Part) -> PartSettings:
        answers = {}
        for key, question in part.asks.items():
            name = f"{part.section}.{key}"
            options, value = SETTINGS[name].options, self._values[name]
            if isinstance(value, bool):
                answers[name] = self._owner.confirm(question, value)
            else:
                answers[name] = options[self._owner.choose(question, options, options.index(value))]
        return answers

    def _check(self, part: Part, values: PartSettings) -> Finding:
        # A display that works names each key to press, for an owner who is away from the terminal.
        display = {"lcd"} & self._decided if part.role == "keys" else set()
        checkup = Checkup(self._parts({part.section, *display}, values), self._bench)
        with closing(checkup.findings([part.section])) as findings:
            return next(findings)

    def _find_the_pad(self) -> None:
        bench, owner = self._bench, self._owner
        backend = bench.backend(self._parts(()))
        question, default = "Play on a USB number pad?", "usb_pad" in self._confirmed
        while search.keyboards(backend) and owner.confirm(question, default):
            bench.wait(ENTER_SECONDS)
            assert bench.person
            bench.person.is_asked_for(search.PAD, "5", "5 on the pad")
            try:
                if found := search.pressed_keyboard(backend, bench.clock, bench.wait, KEY_SECONDS):
                    owner.show(Finding("usb_pad", "ok", f"it is {found}"))
                    self._settle("usb_pad", {"usb_pad.device": found})
                    return
                owner.show(Finding("usb_pad", "failed", "no press arrived", "dead keys"))
            except Fault as fault:
                owner.show(Finding("usb_pad", "failed", str(fault), fault.cause))
            question, default = "Try again?", False

    def _settle(self, section: str, values: PartSettings) -> None:
        self._values |= values
        self._decided.add(section)
        self._touched.add(section)

    def _parts(self, sections: Collection[str], values: Mapping[str, object] = {}) -> Parts:
        """A box with these sections only, so that checking it drives no other part's pins."""
        chosen = self._values | dict(values)
        for section in set(SECTIONS) - set(sections):
            chosen |= _off(section)
        return build(Parts, chosen)


def _off(section: str) -> PartSettings:
    return {switch_of(section): "" if section == "usb_pad" else False}
