"""The 3x4 keypad and the USB pad can do all that the 4x4 can, press for press."""

import ast
import re
from contextlib import closing
from pathlib import Path

import pytest

from bjbox.frame import HOLD
from bjbox.ui import keymap
from scripts.soak.monkey import Monkey, check_screen
from tests.harness import TALL, Player, config_from

SMALL = "keypad.columns = [12, 16, 20]\n"
PAD = 'keypad.enabled = false\nusb_pad.device = "1a2c:0e24"\n'
SIXTEEN = "KS TD 6H 6C 9H"
TABLE = """
    table = { seats = 2, computers = 1, pace = 0.1 }
    rules.surrender = true
    trainer = { coach = true, ask_count = 2 }
    advisor.count = "halves"
"""
LETTER_LEGEND = re.compile(r"(?<![\w,])[A-D]=(?!\d)|(?:then|Hold) [A-D]\b")


def keys_by_role(monkey):
    """This box's key for each role on the screen, and the roles that a 4x4 has keys for."""
    box = monkey.box
    offers = box.face.top.offers(box.context(monkey.now))
    lacking = "HSR" + "ABCD" * (box.keymap is keymap.THREE_COLUMNS)
    assigned = keymap.assign(box.keymap, offers)
    keys = {role: key for key, role in assigned.items() if key[-1] not in lacking}
    usual = keymap.assign(keymap.FOUR_COLUMNS, offers)
    wanted = [role for key, role in usual.items() if key not in "HSR"]
    return keys, [role for role in wanted if offers[role].label is not None]


def check_legends(frame, lcd):
    check_screen(frame, lcd)
    assert not any(map(LETTER_LEGEND.search, frame.lcd)), frame.lcd


@pytest.mark.parametrize("size", ["", TALL], ids=["16x2", "20x4"])
@pytest.mark.parametrize(
    ("mode", "more"),
    [
        *((mode, "") for mode in ("play", "quick", "trainer")),
        ("advisor", "rules.decks = 1"),
        ("advisor", "advisor.seats = 3\nadvisor.face_down = true"),
    ],
)
@pytest.mark.parametrize("keys", [SMALL, PAD], ids=["3x4", "pad"])
def test_whatever_a_screen_offers_has_a_key_that_its_legends_name(keys, mode, more, size):
    monkey = Monkey(config_from(keys + size + TABLE + more), mode, seed=1)
    for _ in range(120):
        found, wanted = keys_by_role(monkey)
        assert set(wanted) <= set(found), monkey.snapshot.frame.lcd
        others = [role for role in found if not role.isdigit()]
        luck = monkey.random.random()
        role = monkey.random.choice(others if others and luck < 0.6 else [*found])
        monkey.press(found[role] if luck < 0.98 else keymap.MENU_KEY, check_legends)


@pytest.mark.parametrize(
    ("mode", "cards", "usual", "small"),
    [
        ("play", "5S TD 6H 6C 2H 9H", "100A 10A A B A", "100# 10# 1 2 #"),
        ("play", "8S 6D 8H TC 3D KC TH 9S", "100A 15C 10A * D B", "100# 15* 10# 4 3 2"),
        ("play", "KS AD 6H 6C", "100A 10A A # 0A", "100# 10# # # 0#"),
        ("quick", "5S TD 6H 6C 2H 9H", "A A B A", "# 1 2 #"),
        ("advisor", "", "5 3 # 8 8 6 3 9 0 4 C # 0 6 0 5", "5 3 # 8 8 6 3 9 0 4 * # 0 6 0 5"),
    ],
)
def test_play_quick_and_following_advice_take_the_same_taps(mode, cards, usual, small):
    assert HOLD not in small
    assert len(usual.replace(" ", "")) == len(small.replace(" ", ""))
    seen = []
    for toml, script in (("", usual), (SMALL, small), (PAD, usual)):
        with closing(Player(cards, mode=mode, toml=toml, surrender=True)) as player:
            for key in script.replace(" ", ""):
                assert not player.press(key)["refused"]
            seen.append([player[field] for field in ("hands", "dealer", "banks", "advice")])
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.parametrize(
    ("mode", "script", "legends"),
    [
        ("trainer", "4", ["Hold 0=minus"]),
        ("play", "100# 100# 10#", ["Hold 4=back", "Hold 7=players"]),
        ("play", "100# 100# 10# 10# 2 2", ["Hold 8=cards", "Hold 9=scores", "Hold 7=players"]),
    ],
)
def test_a_16x2_finds_room_to_name_the_held_keys(mode, script, legends):
    toml = SMALL + "table.seats = 2"
    with closing(Player("KS KH 9D QS QH 8C", mode=mode, toml=toml).press(script)) as player:
        screens = "\n".join(player.watch(12))
    assert [legend for legend in legends if legend not in screens] == []


def legends_with_no_shorter_wording():
    """The first role and words of each `ctx.legend(...)` in the screens' source."""
    for path in Path(keymap.__file__).parent.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text()))
        calls = [(getattr(n.func, "attr", ""), n) for n in nodes if isinstance(n, ast.Call)]
        have_shorter = [each for name, call in calls if name == "row" for each in call.args[:-1]]
        for name, call in calls:
            if name == "legend" and call not in have_shorter:
                first = call.keywords[0]
                if isinstance(first.value, ast.Constant):
                    yield first.arg, first.value.value


@pytest.mark.parametrize("keys", keymap.KEYMAPS.values(), ids=keymap.KEYMAPS)
def test_every_legend_fits_16_columns_though_its_key_is_held(keys):
    legends = [
        f"{keymap.spoken(keys[role].split()[0], {})}={words}"
        for role, words in legends_with_no_shorter_wording()
    ]
    assert len(legends) > 50
    assert [legend for legend in legends if len(legend) > 16] == []


def test_the_legends_name_what_is_printed_on_a_pad():
    with closing(Player(SIXTEEN, toml=PAD + TALL).press("100A 10A")) as player:
        assert player.lcd[-1] == "↵=hit .=stand"


def test_a_count_is_typed_with_the_pads_own_minus_and_point():
    toml = PAD + TALL + 'advisor.count = "halves"'
    with closing(Player(mode="trainer", toml=toml).press("3 A #")) as player:
        for code in (74, 80, 83, 76):  # - 2 . 5
            for down in (1, 0):
                player.rig.usb_pad.send(code, down)
            player.wait(0.6)
        assert "-2.5_" in player.text


def test_a_pad_beside_a_3x4_keeps_its_enter_key():
    toml = SMALL + 'usb_pad.device = "1a2c:0e24"'
    with closing(Player(SIXTEEN, toml=toml).press("100A 10# B")) as player:
        assert "YOU WIN" in player.text
