"""A setting made on the box stops applying when the file, the count or the game changes."""

from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from types import SimpleNamespace

import pytest
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from bjbox.cli import invoke
from bjbox.config import SETTINGS, from_table, load
from bjbox.daemon.start import open_box
from bjbox.game.actors import KEYPAD
from bjbox.game.commands import Card, NewShoe, Restore, Set
from bjbox.overrides import Override, to_bet_by
from bjbox.presets import PRESETS
from bjbox.schema import as_toml
from bjbox.settings import Settings
from bjbox.store.codec import pack, unpack
from bjbox.store.saved import Saved
from bjbox.strategy.answers import answer
from tests.game.playing import send_solving
from tests.strategy.shell import Shell

TWELVE_LOW = "2 3 4 5 6 2 3 4 5 6 2 3"
solve = cache(answer)


@pytest.fixture
def planned(box, tmp_path, capsys):
    """Makes an advisor that bets by a real plan."""

    def make(options=""):
        use = f"plan --play basic --error 0.3 --unit 14 --use --state {tmp_path} {options}"
        Shell(capsys).text(use)
        return box(mode="advisor", state=tmp_path)

    return make


def advised(player, cards=""):
    player.send(NewShoe())
    if cards:
        player.send(Card(cards))
    player.sim.settle(background=True)
    return player["bet"]


def test_a_plan_is_set_aside_while_the_game_differs(planned):
    player = planned()
    by_the_plan = advised(player, TWELVE_LOW)
    assert by_the_plan > 14 and player["set_aside"] is None
    player.send(Set({"rules.blackjack_pays": "6:5"}))
    assert advised(player.restart(), TWELVE_LOW) == 10
    assert '"Blackjack pays" was 3:2' in player["set_aside"]
    player.send(Set({"rules.blackjack_pays": "3:2"}))
    assert (advised(player, TWELVE_LOW), player["set_aside"]) == (by_the_plan, None)


@pytest.mark.parametrize("change", [{"advisor.count": "hi-lo"}, {"rules.decks": 1}])
def test_a_ko_plan_is_not_applied_to_another_count(planned, change):
    assert advised(planned("--count ko").send(Set(change))) == 10


def test_the_lcd_says_so_at_once_and_at_a_start(planned):
    player = planned().press("~# 7 1").tap("A")
    assert "Plan set aside\nUsual bets apply" in player.watch(1)
    at_a_start = open_box(from_table({}), Saved(player.box.engine.game)).snapshot(0).frame.lcd
    assert at_a_start[0].strip() == "Plan set aside"


@pytest.mark.parametrize("command", ["edge", "config", "sim --keys 2"])
def test_the_shell_says_so(planned, tmp_path, capsys, command):
    planned().close()
    assert invoke([*command.split(), "--rule", "decks=2", "--state", str(tmp_path)]) == 0
    assert '"Decks" was 6' in "".join(capsys.readouterr())


def test_a_shoe_begun_under_other_rules_is_not_bet_by_the_plan(box):
    player = box(mode="advisor", decks=1).send(Card("2 3 4 5 6"))
    derived = player.wait(5)["bet"]
    player.send(Set({"rules.decks": 6}))
    plan = SimpleNamespace(settings={"advisor.ramp": "TC 0:1 +1:20"})
    player.send(Set(*to_bet_by(plan, player.box.engine.settings, "hi-lo")))
    assert player.wait(5)["bet"] == derived > 10


def started(lines, game=None, flags=()):
    """The engine after a restart with this file, its overrides having been stored meanwhile."""
    if game:
        stored = {name: unpack(pack(each), Override) for name, each in game.overrides.items()}
        game = replace(game, overrides=stored)
    with NamedTemporaryFile("w") as file:
        file.writelines(f"{name} = {as_toml(value)}\n" for name, value in lines.items())
        file.flush()
        config = load(Path(file.name), [f"{name}={value}" for name, value in dict(flags).items()])
    return open_box(config, game and Saved(game), "advisor").engine


@pytest.mark.parametrize(
    "edits",
    [
        [{"rules.decks": 8}, {"rules.decks": 6}],
        [{"rules.decks": 8}, {}],
        [{"rules.decks": 6}],
        [{"preset": "vegas"}],
    ],
)
def test_writing_or_changing_a_line_takes_the_setting_back_for_good(edits):
    engine = started({})
    engine.send(KEYPAD, Set({"rules.decks": 2}))
    for lines in edits:
        engine = started(lines, engine.game)
    assert engine.settings.rules.decks == 6


@pytest.mark.parametrize(("ramp", "planned"), [("TC 0:1 +1:3", True), ("1 3", False)])
def test_what_0_2_0_stored_applies_and_is_then_kept_with_its_game(ramp, planned):
    stored = {"advisor.ramp": (ramp, []), "advisor.unit": (14, 10), "rules.decks": (2, 6)}
    overrides = {
        name: unpack(pack({"value": value, "over": over}), Override)
        for name, (value, over) in stored.items()
    }
    engine = started({"rules.decks": 6}, replace(started({}).game, overrides=overrides))
    now = engine.settings
    assert (now.advisor.ramp, now.advisor.unit, now.rules.decks) == (ramp, 14, 2)
    engine.send(KEYPAD, Set({"rules.blackjack_pays": "6:5"}))
    assert engine.settings.advisor.ramp == (() if planned else ramp)
    engine.send(KEYPAD, Set({"advisor.count": "zen"}))
    assert engine.settings.advisor.ramp == ()


CHOICES = {
    "rules.decks": [1, 6],
    "rules.blackjack_pays": ["3:2", "6:5"],
    "table.cut_card": [65, 75],
    "table.min_bet": [1, 25],
    "table.max_bet": [50, 9999],
    "advisor.count": ["hi-lo", "ko"],
    "advisor.start": ["usual", 0],
    "advisor.unit": [5, 10],
    "advisor.bet": ["ramp", "factor", "kelly"],
    "advisor.ramp": [(), (3, 9), "RC -9:2 0:7"],
}
GAME = [name for name in PRESETS["casino"].values if name != "table.credit"]
GAME += ["table.min_bet", "table.max_bet", "advisor.count"]
DEFAULTS = {name: SETTINGS[name].of(Settings()) for name in (*CHOICES, *PRESETS["casino"].values)}
presets = st.sampled_from(["casino", "classic"])
choices = st.sampled_from([(name, value) for name in CHOICES for value in CHOICES[name]])


def count_behind(ramp, values):
    running = ["advisor.start", "rules.decks"] if "RC" in str(ramp) else []
    return {name: values[name] for name in ("advisor.count", *running)}


class AnyChanges(RuleBasedStateMachine):
    """Compares the box with a plain model of the order of settings that docs/settings.md gives."""

    def __init__(self):
        super().__init__()
        self.lines, self.menu, self.plan, self.flags = {}, {}, {}, {}
        self.typed_for, self.plan_for = {}, {}
        self.engine = started({})

    @property
    def by_file(self):
        return DEFAULTS | PRESETS[self.lines.get("preset", "casino")].values | self.lines

    @property
    def by_hand(self):
        return self.by_file | self.menu | self.flags

    @property
    def plan_applies(self):
        return self.plan_for.items() <= self.by_hand.items()

    @property
    def typed_ramp(self):
        ramp = self.by_hand["advisor.ramp"]
        made_for = (
            self.typed_for if "advisor.ramp" in self.menu else count_behind(ramp, self.by_file)
        )
        return ramp if made_for.items() <= self.by_hand.items() else ()

    def choose(self, values):
        if not self.plan_applies and self.plan.keys() & values.keys():
            self.plan = {}
        for name in values.keys() - self.flags.keys():
            self.plan.pop(name, None)
            self.menu[name] = value = values[name]
            if name == "advisor.ramp":
                self.typed_for = count_behind(value, self.by_hand)
                if value and self.typed_for != count_behind(value, self.by_file):
                    continue
            if value == self.by_file[name]:
                del self.menu[name]

    @rule(
        values=choices.map(lambda choice: dict([choice]))
        | presets.map(lambda name: PRESETS[name].values)
    )
    def change_on_the_box(self, values):
        values = values | {name: self.flags[name] for name in values.keys() & self.flags.keys()}
        self.engine.send(KEYPAD, Set(values))
        self.choose(values)

    @rule(count=st.sampled_from(CHOICES["advisor.count"]))
    def use_a_plan(self, count):
        """These bets are reckless, so that they are noticed wherever they should not apply."""
        ramp = "RC -30:6 -10:8" if count == "ko" else "TC 0:4 +1:8"
        plan = {"advisor.bet": "ramp", "advisor.ramp": ramp, "advisor.unit": 14}
        self.engine.send(
            KEYPAD, Set(*to_bet_by(SimpleNamespace(settings=plan), self.engine.settings, count))
        )
        if count != self.by_hand["advisor.count"]:
            self.choose({"advisor.count": count, "advisor.start": "usual"})
        self.plan = plan
        self.plan_for = {name: self.by_hand[name] for name in GAME} | count_behind(
            ramp, self.by_hand
        )

    @rule(section=st.sampled_from(["rules", "table", "advisor"]))
    def restore(self, section):
        self.engine.send(KEYPAD, Restore(section))
        self.forget(
            [name for name in DEFAULTS.keys() - self.flags.keys() if name.startswith(section)]
        )

    @rule(line=choices | presets.map(lambda name: ("preset", name)), removed=st.booleans())
    def edit_the_file(self, line, removed):
        (name, value), before = line, self.lines
        self.lines = before | {name: value}
        if removed:
            del self.lines[name]
        if self.lines != before:
            by_preset = PRESETS["casino"].values.keys() - self.lines.keys()
            self.forget(by_preset if name == "preset" else [name])
        self.restart(self.flags)

    @rule(flags=st.sampled_from([{}, {"rules.decks": 1}]))
    def restart(self, flags):
        self.flags, self.engine = flags, started(self.lines, self.engine.game, flags)

    def forget(self, names):
        for name in names:
            self.menu.pop(name, None)
            self.plan.pop(name, None)

    @invariant()
    def the_settings_are_in_the_manuals_order(self):
        expected = self.by_hand | {"advisor.ramp": self.typed_ramp}
        expected |= self.plan if self.plan_applies else {}
        in_force = {name: SETTINGS[name].of(self.engine.settings) for name in DEFAULTS}
        assert in_force == {name: expected[name] for name in DEFAULTS}
        if self.plan and not self.plan_applies:
            assert "plan is set aside" in self.status().set_aside

    @invariant()
    def every_bet_is_sound(self):
        table, advisor = self.engine.settings.table, self.engine.settings.advisor
        planned = self.plan_applies and "advisor.ramp" in self.plan
        as_typed = self.typed_ramp and advisor.bet == "ramp" and not planned
        # The second shoe counts high, but has lost its aces.
        for command in (NewShoe(), Card("2 2 2 2 3 3 3 A A A A")):
            send_solving(self.engine, command, solve)
            status = self.status()
            assert table.min_bet <= status.bet <= table.max_bet
            if status.edge < 0 and not as_typed:
                assert status.bet <= max(advisor.unit, table.min_bet)

    def status(self):
        while True:
            status, waits, _ = self.engine.view.look(KEYPAD, None)
            if not waits.questions:
                return status
            self.engine.add_answer(waits.questions[0], solve(waits.questions[0]))


TestAnyChanges = AnyChanges.TestCase
TestAnyChanges.settings = hypothesis_settings(max_examples=60, stateful_step_count=25)
