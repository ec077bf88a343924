"""Finds which pins each key really joins, and from that the settings that fit the wiring."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from bjbox.frame import BUTTONS, KEYPAD, Key
from bjbox.hardware.connections import Connections
from bjbox.hardware.doctor.finding import Finding
from bjbox.hardware.keys import SETTLE_SECONDS, key_name, stuck_fault
from bjbox.hardware.parts import Parts
from bjbox.schema import as_toml

Link = frozenset[int]
"""Two pins that are joined, or one that is joined to ground."""


def expected_links(parts: Parts, part: str) -> dict[Key, Link]:
    if part == "buttons":
        return {key: Link({getattr(parts.buttons, name)}) for name, key in BUTTONS.items()}
    return _matrix(parts.keypad.rows, parts.keypad.columns)


class Probe:
    """A continuity tester that does not assume which pins are rows."""

    def __init__(self, connections: Connections, numbers: Iterable[int]) -> None:
        self._sleep = connections.clock.sleep
        self._pins = {number: connections.input(number) for number in numbers}

    def links(self) -> set[Link]:
        grounded = self._low()
        links = {Link({number}) for number in grounded}
        for number, pin in self._pins.items():
            pin.output_with_state(False)
            links |= {Link({number, other}) for other in self._low() - grounded - {number}}
            pin.input_with_pull("up")
        return links

    def _low(self) -> set[int]:
        self._sleep(SETTLE_SECONDS)
        return {number for number, pin in self._pins.items() if not pin.state}


def judge_at_rest(part: str, expected: Mapping[Key, Link], links: set[Link]) -> Finding:
    """What is wrong when some contacts are closed before anyone has touched a key."""
    if links <= set(expected.values()):
        stuck = [key for key, link in expected.items() if link in links]
        return Finding(part, "failed", str(stuck_fault(stuck)), "stuck")
    shorts = ", ".join(sorted(map(_ends, links)))
    fix = "look for a stuck key or a short in the wires"
    return Finding(part, "failed", f"joined with no key pressed: {shorts}; {fix}", "stuck")


def judge(part: str, expected: Mapping[Key, Link], seen: Mapping[Key, Link]) -> Finding:
    """`seen` lacks the keys that did nothing when they were asked for."""
    if seen == expected:
        return Finding(part, "ok", f"all {len(seen)} work, and are wired as configured")
    if not seen:
        pins = _names(frozenset().union(*expected.values()))
        return Finding(part, "failed", f"no press arrived; check the wires to {pins}", "dead keys")
    if dead := [key for key in expected if key not in seen]:
        return Finding(part, "failed", _dead(dead, expected, seen), "dead keys")
    settings = _button_settings(seen) if part == "buttons" else _keypad_settings(seen)
    if not settings:
        detail = "the presses fit no wiring; run this again, pressing only what is asked for"
        return Finding(part, "failed", detail, "miswired")
    lines = (" and " if part == "keypad" else ", ").join(
        f"{name} = {as_toml(pins)}" for name, pins in settings.items()
    )
    detail = f"wired in another order; run `sudo bjbox setup`, or under [{part}] set {lines}"
    dotted = {f"{part}.{name}": pins for name, pins in settings.items()}
    return Finding(part, "failed", detail, "miswired", dotted)


def _keypad_settings(seen: Mapping[Key, Link]) -> dict[str, object]:
    layout = [[key for key in row if key in seen] for row in KEYPAD]
    rows = tuple(_shared_pin(line, seen) for line in layout)
    columns = tuple(_shared_pin(line, seen) for line in zip(*layout, strict=True))
    if len({*rows, *columns}) < len(rows + columns) or _matrix(rows, columns) != seen:
        return {}
    return {"rows": rows, "columns": columns}


def _button_settings(seen: Mapping[Key, Link]) -> dict[str, object]:
    if len(set(seen.values())) < len(seen) or any(len(link) > 1 for link in seen.values()):
        return {}
    return {name: min(seen[key]) for name, key in BUTTONS.items()}


def _shared_pin(line: Sequence[Key], seen: Mapping[Key, Link]) -> int:
    return Counter(pin for key in line for pin in seen[key]).most_common(1)[0][0]


def _dead(dead: list[Key], expected: Mapping[Key, Link], seen: Mapping[Key, Link]) -> str:
    nothing = f"nothing from {', '.join(map(key_name, dead))}"
    if silent := frozenset().union(*expected.values()).difference(*seen.values()):
        return f"{nothing}; check the wire to {_names(silent)}"
    return f"{nothing}; every wire works, so try again or replace the keypad"


def _matrix(rows: Sequence[int], columns: Sequence[int]) -> dict[Key, Link]:
    return {
        key: Link({row, column})
        for row, legends in zip(rows, KEYPAD, strict=True)
        for column, key in zip(columns, legends, strict=False)
    }


def _names(pins: Iterable[int]) -> str:
    return ", ".join(f"GPIO{pin}" for pin in sorted(pins))


def _ends(link: Link) -> str:
    return f"GPIO{min(link)} to " + (f"GPIO{max(link)}" if len(link) > 1 else "ground")
