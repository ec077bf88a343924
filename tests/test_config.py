import json
import re

import pytest

from bjbox import config
from bjbox.cli import invoke
from bjbox.errors import BadConfig
from bjbox.game.commands import Set
from bjbox.overrides import Override

CLEAN = '[rules]\ndecks = 2\nsurrender = true\ndouble = "any"\n\n[table]\nseats = 3\n'


@pytest.fixture
def load(tmp_path):
    def load(content, *rules):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return config.load(path, rules)

    return load


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", " \t\n\n").rstrip(),
        CLEAN.replace("rules", "Rules").replace("decks", "DECKS").replace("any", "Any"),
        CLEAN.replace("2", '"2"').replace("true", '"Yes"'),
    ],
    ids=["windows line ends", "byte order mark", "blanks", "letter case", "quoted values"],
)
def test_the_file_reads_the_same_however_it_was_saved(load, saved):
    settings = load(saved).settings
    assert settings == load(CLEAN).settings
    assert (settings.rules.decks, settings.rules.surrender, settings.table.seats) == (2, True, 3)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[rules]\ndeks = 2", "'rules.deks' is not a setting; did you mean rules.decks?"),
        ("[table]\ndecks = 2", "did you mean rules.decks?"),
        ("[usb_pad]\nenabled = true", "did you mean usb_pad.device?"),
        ("[rulez]", "did you mean rules?"),
        ("rules = 6", "rules is a section"),
        ("[rules]\ndecks = 9", "rules.decks cannot be 9; use 1, 2, 3, 4, 5, 6, 7 or 8"),
        ("[rules]\ndecks = true", "rules.decks cannot be true"),
        ("[rules]\ndecks = 1\nDecks = 2", "rules.decks is set twice"),
        ("[table]\npace = nan", "table.pace cannot be NaN; use a number from 0 to 5"),
        ("[table]\nmin_bet = 10\nmax_bet = 5", "table.min_bet is above table.max_bet"),
        ("[keypad]\nrows = [1, 2]", "a list of 4, each a whole number from 0 to 27"),
        ("[leds]\nwin = 17", "GPIO17 is both leds.win and buttons.hit"),
        ('[advisor]\ncount = "custom"', "advisor.tags needs ten numbers"),
        ('[indices.hi-lo]\n"16 against T" = 0', "'16 against T' is not a play"),
        ('[indices.hilow]\n"insurance" = 3', "[indices.hilow] must name one of hi-lo"),
        ('[indices.hi-lo]\n"16 v T stand" = "high"', "'16 v T stand' cannot be 'high'"),
        ("advisor.bankroll = 10.000", "decimals or thousands, so write 10 or 10000"),
        ('advisor.bankroll = "2.500"', "decimals or thousands"),
        ("advisor.bankroll = 10,000\n", "write a number plainly"),
        ("advisor.kelly = 0,5", "write a number plainly"),
        ('advisor.start = "low"', 'a whole number from -500 to 500, or "usual"'),
        ("lcd.address = 27", "addresses are in hex, so write 0x27"),
        ('digits.address = "70"', "so write 0x70"),
        ("lcd.address = 0x99", "use an address from 0x20 to 0x3F"),
        ("rules.decks" + ".a" * 2000 + " = 1", "line 1 is over 2,000 characters"),
        ("[rules.decks" + ".a" * 990 + "]\na" + ".a" * 990 + " = 1", "rules.decks cannot be"),
        ("[indices.ko.insurance" + ".a" * 980 + "]", "'insurance' cannot be"),
        ("rules.decks = 0x" + "f" * 5000, "line 1 is over"),
        ("table.pace = 0x" + "f" * 1900, "table.pace cannot be"),
        ("[rules]\nsurrender = True", "(at line 2, column 13)"),
        ("\nkeypad.rows = [5,\n6,\n", "(from line 2)"),
        ("keypad.rows = [\n" + "5,\n" * 300_000, "(from line 1)"),
        ("keypad.rows = [5, 6\n[lcd]\n", "(at line 2, column 1)"),
        ("[[rules]]\ndecks = 2", "rules is a section"),
        (CLEAN.encode("utf-16"), "save it again as UTF-8"),
        ("#" * 1_000_001, "over 1,000,000 bytes"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_bad_file_is_refused_by_name(load, content, complaint):
    with pytest.raises(BadConfig, match=r"box\.toml: .*" + re.escape(complaint)):
        load(content)


@pytest.mark.parametrize(
    ("name", "value", "forms"),
    [
        ("lcd.address", 0x3F, ["0x3f", "63", '"0x3F"', '" 0X3f"', '"3F"']),
        ("advisor.bankroll", 10_000, ["10_000", "1e4", "10000.0", '"10,000"', '"$10000"']),
        ("table.pace", 1.5, ["1.5", "1.500", '"1.5"']),
        ("advisor.start", 20, ["+20", '"20"', '"+20"']),
        ("advisor.count", "hi-opt-2", ['"Hi-Opt II"', '"hiopt2"', '"HI_OPT_2"']),
        ("rules.blackjack_pays", "6:5", ['"6/5"', '"6 to 5"', '"6-5"']),
        ("advisor.start", "usual", ['"Usual"']),
    ],
)
def test_a_value_reads_the_same_however_it_is_written(load, name, value, forms):
    for form in forms:
        loaded = load(f"{name} = {form}")
        root = loaded.parts if name.startswith("lcd") else loaded.settings
        assert config.SETTINGS[name].of(root) == value, form


def test_the_template_holds_the_defaults_of_every_setting(load):
    text = config.template()
    assert load(text).sources == {}
    live = load(re.sub(r"^# (\w+ = )", r"\1", text, flags=re.MULTILINE))
    assert set(live.sources) == set(config.SETTINGS)
    assert (live.settings.rules, live.parts) == (config.Config().settings.rules, config.Parts())


def test_flags_beat_the_file_and_the_file_beats_the_preset(load):
    loaded = load('preset = "classic"\n[table]\ncredit = 5\n', "Decks=2", "blackjack-pays='6:5'")
    rules, table = loaded.settings.rules, loaded.settings.table
    assert (rules.decks, rules.blackjack_pays, table.credit, table.cut_card) == (2, "6:5", 5, 82)


def test_the_latest_of_the_menu_and_the_file_wins(load):
    chosen = {"rules.decks": Override(4, over=2)}
    assert load(CLEAN).configured.in_force(chosen).rules.decks == 4
    assert load("rules.decks = 8").configured.in_force(chosen).rules.decks == 8


def test_a_choice_that_the_file_now_contradicts_gives_way(load):
    chosen = {"table.max_bet": Override(50, over=9999)}
    assert load("table.min_bet = 100").configured.in_force(chosen).table.max_bet == 9999


def test_the_command_says_where_each_setting_comes_from(load, box, tmp_path, capsys):
    box(state=tmp_path / "state").press("~# 6 1 B A").close()
    where = ["--config", str(load(CLEAN).path), "--state", str(tmp_path / "state")]
    assert invoke(["config", "--json", "--rule", "max_hands=2", *where]) == 0
    shown = json.loads(capsys.readouterr().out)["settings"]
    names = ["decks", "hit_soft_17", "max_hands", "dealer_peeks"]
    assert [tuple(shown[f"rules.{name}"].values()) for name in names] == [
        (2, "file"),
        (True, "menu"),
        (2, "flag"),
        (True, "default"),
    ]


def test_an_installed_box_needs_no_flags(tmp_path):
    assert config.default_config_path() is None
    config.INSTALLED_CONFIG.parent.mkdir()
    config.INSTALLED_CONFIG.touch()
    config.INSTALLED_STATE.mkdir()
    assert config.default_config_path() == tmp_path / "etc" / "config.toml"
    assert config.default_state_path() == tmp_path / "var"


def test_a_list_set_on_the_box_keeps_its_whole_numbers(box, tmp_path, capsys):
    box(state=tmp_path).send(Set({"advisor.mine": (2, 3)}))
    assert invoke(["config", "--state", str(tmp_path)]) == 0
    assert re.search(r"advisor.mine +\[2, 3\] +menu", capsys.readouterr().out)
