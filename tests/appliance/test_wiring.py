import shutil
from xml.etree import ElementTree

import msgspec
import pytest
from gpiozero.pins.mock import MockFactory

from bjbox.frame import KEYPAD
from bjbox.hardware.parts import Leds, Parts
from scripts.wiring import __main__ as wiring
from scripts.wiring import diagrams, header
from tests.needs import needs

STALE = "wiring/ is stale: run python -m scripts.wiring"
SVG = "{http://www.w3.org/2000/svg}"
TEXTS = wiring.texts(Parts())
SHEETS = diagrams.sources(Parts())


def committed(name):
    return (wiring.FOLDER / name).read_text(encoding="utf-8")


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("name", TEXTS)
def test_the_files_follow_the_default_configuration(name):
    assert committed(name) == TEXTS[name], STALE


@pytest.mark.parametrize("stem", SHEETS)
def test_each_picture_was_drawn_from_its_source(stem):
    assert committed(f"{stem}.svg").endswith(wiring.stamp(SHEETS[stem])), STALE


def test_a_moved_pin_changes_the_table_and_its_sheet():
    usual, moved = TEXTS, wiring.texts(Parts(leds=Leds(win=1)))
    assert {name for name in usual if usual[name] != moved[name]} == {"README.md", "leds.yml"}


def test_the_header_agrees_with_gpiozero():
    with MockFactory() as factory:
        pins = factory.board_info.headers["J8"].pins
    spelling = {"3.3 V": "3V3", "5 V": "5V"}
    ours = {place: header.signal_at(place) for place in header.HEADER}
    assert {place: spelling.get(name, name) for place, name in ours.items()} == {
        place: pin.name for place, pin in pins.items()
    }


def test_the_supplies_are_what_their_names_say():
    assert header.signal_at(header.SHIFTER_3V3) == "3.3 V"
    assert header.signal_at(header.SHIFTER_5V) == header.signal_at(header.BUZZER_5V) == "5 V"
    assert header.signal_at(header.SHIFTER_GROUND) == header.signal_at(header.RAIL_GROUND) == "GND"


def wired_places(*stems):
    return [
        start[diagrams.PI]
        for stem in stems
        for start, _, _ in msgspec.yaml.decode(SHEETS[stem])["connections"]
        if diagrams.PI in start
    ]


def test_the_sheets_of_the_full_box_wire_every_pin_once():
    wired = wired_places("displays", "keys", "leds", "buzzer")
    expected = [*header.places(Parts()).values(), *header.SUPPLIES]
    assert sorted([*wired, header.RAIL_GROUND]) == sorted(expected)


@pytest.mark.parametrize("stem", diagrams.alternatives(Parts()))
def test_each_other_part_fits_the_default_box_and_its_sheet_has_its_wires(stem):
    box, part = diagrams.alternatives(Parts())[stem]
    assert part in box.fitted()
    assert len(set(box.pins().values())) == len(box.pins())
    expected = [f"GPIO{wire.pin}" for wire in box.wires(part)]
    expected += ["GPIO2", "GPIO3"] * bool(part.addresses) + ["GND", part.supply] * bool(part.supply)
    expected += ["3.3 V"] * (bool(part.addresses) and part.supply == "5 V")  # for the level shifter
    assert sorted(map(header.signal_at, wired_places(stem))) == sorted(expected)


def test_wireviz_draws_a_sheet():
    needs(bool(shutil.which("dot")), "Graphviz")
    assert {"Shifter", "HV1", "LCD", "GPIO2"} <= set(words(wiring.render(SHEETS["displays"])))


def labels(name):
    """For each key of an overlay, in reading order, the words on it."""
    pad = ElementTree.fromstring(TEXTS[name]).find(f"{SVG}g")
    keys = sorted(pad.findall(f"{SVG}g"), key=lambda key: [float(key[0].get(at)) for at in "yx"])
    return {key[1].text: [text.text for text in key[2:]] for key in keys}


@pytest.mark.parametrize(
    ("name", "keys", "hit", "menu"),
    [
        ("overlay.svg", "".join(KEYPAD), "A", "#"),
        ("overlay-3x4.svg", "123456789*0#", "1", "#"),
        ("overlay-usb.svg", "/*-789+456123↵0.", "↵", "/"),
    ],
)
def test_an_overlay_has_its_keys_in_order_with_their_meanings(name, keys, hit, menu):
    found = labels(name)
    assert "".join(found) == keys
    assert found[hit][0].startswith("hit")
    assert found[menu][-1] == "hold: menu"
