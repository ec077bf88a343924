"""`bjbox config --set`, and lines that are pasted into the file."""

import json
import os
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bjbox import config
from bjbox.cli import invoke
from bjbox.game.commands import Set

GUIDE = (Path(__file__).parents[2] / "docs/build.md").read_text(encoding="utf-8")
PASTED = [
    'usb_pad.device = "1a2c:0e24"\nkeypad.enabled = false\npanel.enabled = true\n',
    '[panel]\nenabled = true\nhost = "0.0.0.0"\n',
    'preset = "vegas"\nkeypad.columns = [\n  12, # left\n  16,\n  20,\n]\n',
    *re.findall(r"^```toml\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "box.toml"


def set_in(file, *changes):
    return invoke(["config", "--config", str(file), *(f"--set={change}" for change in changes)])


@pytest.mark.parametrize("pasted", PASTED)
def test_lines_mean_the_same_wherever_they_are_pasted_and_however_often(file, pasted):
    wanted, lines = config.from_table(tomllib.loads(pasted)), config.template().splitlines(True)
    for place in range(len(lines) + 1):
        file.write_text("".join([*lines[:place], pasted, *lines[place:], pasted * (place % 2)]))
        loaded = config.load(file)
        assert loaded.values == wanted.values and not any(loaded.settings.indices.values())


def test_a_misspelt_line_at_the_end_is_not_taken_for_an_index(file, capsys):
    file.write_text(config.template() + "pannel.enabled = true\n")
    assert invoke(["config", "--config", str(file)]) == 78
    assert "did you mean panel.enabled?" in capsys.readouterr().err


def test_indices_may_be_spread_over_headings(file):
    file.write_text(
        '[indices]\nko.insurance = 3\n[indices.ko]\n"16 v T stand" = 1\n'
        '[rules]\nindices.hi-lo.insurance = 2\n[indices.ko]\n"12 v 3 stand" = 4\n'
    )
    assert config.load(file).settings.indices == {
        "ko": {"insurance": 3, "16 v T stand": 1, "12 v 3 stand": 4},
        "hi-lo": {"insurance": 2},
    }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[Rules] # mine\n  Decks=6 # usual\n", "[Rules] # mine\n  Decks=2 # usual\n"),
        ("[lcd]\r\nrules.decks = 6  # x\r\n", "[lcd]\r\nrules.decks = 2  # x\r\n"),
        ("rules = { decks = 6, surrender = true }", "rules = { decks = 2, surrender = true }"),
        ("[rules]\n## Decks\n# decks = 6\n", "[rules]\n## Decks\n# decks = 6\ndecks = 2\n"),
        ("rules.surrender = true", "rules.surrender = true\nrules.decks = 2\n"),
        ("[lcd]\r\n# decks = 6\r\n", "[lcd]\r\n# decks = 6\r\n\r\n[rules]\r\ndecks = 2\r\n"),
        ("rules.decks = 99\n[rules]\ndecks = 1\n", "rules.decks = 2\n[rules]\ndecks = 2\n"),
        ('"rules.decks" = 1\n', '"rules.decks" = 2\n'),
        ("", "[rules]\ndecks = 2\n"),
    ],
)
def test_only_that_value_changes(file, before, after):
    file.write_bytes(before.encode())
    assert set_in(file, "rules.decks=2") == 0
    assert file.read_bytes().decode() == after


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("Panel.Enabled = Yes", True),
        ("panel.host=0.0.0.0", "0.0.0.0"),
        ('panel.name="123"', "123"),
        ("lcd.address=0x3f", 0x3F),
        ("keypad.columns=[12, 16, 20]", (12, 16, 20)),
        ("keypad.columns=12,16,20", (12, 16, 20)),
        ("advisor.ramp=1 2 4", (1, 2, 4)),
        ("advisor.ramp=RC -3:1 1:4", "RC -3:1 1:4"),
        ("advisor.ramp=", ()),
        ("advisor.bankroll=$10,000", 10_000),
        ("table.currency=€", "€"),
        ('table.currency="', '"'),
        ("table.currency=🂡", "🂡"),
        ("table.pace=0.5", 0.5),
        ("preset=Double deck", "double-deck"),
    ],
)
def test_a_value_is_taken_as_it_is_typed(file, typed, value):
    assert set_in(file, typed) == 0
    assert config.load(file).values[typed.partition("=")[0].strip().lower()] == value


@settings(max_examples=15)
@given(st.permutations(list(config.SETTINGS)), st.booleans())
def test_any_settings_in_any_order_leave_strict_toml_with_every_comment(
    tmp_path_factory, names, from_template
):
    file, text = tmp_path_factory.mktemp("set") / "box.toml", config.template() * from_template
    file.write_text(text)
    values = {name: config.Config().values[name] for name in names[:20]}
    for _ in range(2):
        config.save(file, values)
    assert config.from_table(tomllib.loads(file.read_text())).sources.keys() == values.keys()
    assert re.findall("#.*", file.read_text()) == re.findall("#.*", text)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (["table.seats=3", "rules.decks=9"], "rules.decks cannot be"),
        (["decks=2"], "did you mean rules.decks?"),
        (["rules.decks"], "--set takes KEY=VALUE"),
        (["leds.win=17"], "was not changed: GPIO17 is both"),
        (["panel.host=everywhere"], "must be an address"),
        (["panel.name=a\n[x]"], "cannot be that"),
        (["keypad.rows=5 6"], "a list of 4"),
        (["table.seats=3", "table.seats=4"], "two values"),
        (["indices.hi-lo.insurance=3"], "write them in the file"),
    ],
)
def test_a_bad_value_is_refused_in_one_line_and_nothing_is_written(
    file, changes, complaint, capsys
):
    file.write_text("# mine\n")
    assert set_in(file, *changes) == 78
    [line] = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert [each.read_text() for each in file.parent.iterdir()] == ["# mine\n"]


def test_a_link_and_a_mode_are_kept_and_a_device_is_refused(file, tmp_path):
    real, fifo = tmp_path / "real.toml", tmp_path / "fifo"
    real.touch(0o600)
    file.symlink_to(real)
    assert set_in(file, "rules.decks=2") == 0
    assert (file.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    os.mkfifo(fifo)
    assert (set_in(fifo, "rules.decks=2"), fifo.is_fifo()) == (2, True)


def test_with_no_file_the_users_own_is_made(capsys):
    assert invoke(["config", "--json", "--set", "rules.decks=2"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert shown["file"] == str(config.user_config_path())
    assert shown["settings"]["rules.decks"] == {"value": 2, "source": "file"}


def test_it_says_when_the_menu_still_overrules_the_file(box, tmp_path, capsys):
    box(state=tmp_path, decks=6).send(Set({"rules.decks": 2}))
    assert invoke(["config", "--state", str(tmp_path), "--set", "rules.decks=6"]) == 0
    assert "The box's menu has it as 2" in capsys.readouterr().out
