"""One step makes a plan the advisor's bets: on the keypad, or from the command line."""

import asyncio

import pytest
from msgspec.structs import replace

from bjbox.cli import options
from bjbox.daemon.plans import Planner
from bjbox.errors import Refused
from bjbox.game.commands import Set
from bjbox.remote.client import Client
from bjbox.remote.panel import requests
from bjbox.remote.panel.plans import Plans
from bjbox.strategy.bets import Ramp
from bjbox.strategy.planner.planning import plan
from bjbox.strategy.planner.plans import QUICK_ERROR
from scripts.running import NOTHING_WIRED, Running
from tests.harness import TALL
from tests.strategy.shell import Shell

PLAN_MENU = "~# 6 8"
USE = "plan --play basic --error 0.3 --unit 25 --use"


@pytest.fixture
def shell(capsys):
    return Shell(capsys)


def test_the_box_plans_shows_and_keeps_the_bets(box, tmp_path):
    player = box(mode="play", toml=TALL, state=tmp_path).press(f"{PLAN_MENU} 4 1").wait(3)
    assert player.lcd[0].startswith("Planning") and player.lcd[0].endswith("30%")
    settings = player.box.engine.settings
    expected = plan(settings.what_plan(method=settings.method("basic"), risk=5, error=QUICK_ERROR))

    assert player.wait(10).lcd[0] == "Can be beaten"
    assert player.press("#").lcd[0].split() == ["TC", "<=0", f"${expected.unit}"]
    settings = player.press("A").restart().box.engine.settings
    assert settings.own_ramp(settings.count) == expected.ramp
    assert settings.advisor.unit == expected.unit


def test_the_box_and_the_page_say_when_the_bankroll_is_too_small(box):
    player = box(mode="play", toml="table.min_bet = 10").press(f"{PLAN_MENU} 4 1").wait(13)
    assert player.lcd[0] == "Bank too small"
    plans = made_in_a_browser(player, bankroll=20, ramp="1 4 8 12")
    [made] = plans.shown(player.box.engine.settings).made
    assert made.answer.startswith("A bankroll of $20 is too small")


def test_a_changed_choice_stays_on_show(box):
    player = box(mode="play").press(PLAN_MENU)
    assert "3=Risk 10%" in player.press("3").text
    assert "5=Others 2" in player.press("5 5").text
    assert "2=Bet 1-12" in player.press("2").text


def test_leaving_the_screen_stops_the_plan_and_a_failure_is_shown(box):
    player, events = box(mode="play"), []

    class Failing(Planner):
        async def plan(self, what, progress):
            try:
                await asyncio.sleep(5)
            except asyncio.CancelledError:
                events.append("stopped")
                raise
            raise Refused("no")

    player.daemon.planner.plan = Failing().plan
    player.press(f"{PLAN_MENU} 1").wait(1).press("A")
    assert player.lcd[0] == "Still planning"
    assert "1=Go" in player.press("C").text and events == ["stopped"]
    assert player.press("1").wait(6).lcd[0] == "Planning failed"


def test_a_stopped_box_starts_with_the_plan_and_its_game_as_it_was(shell, box, tmp_path):
    player = box(mode="play", state=tmp_path).press("100A")
    screen = player.lcd
    player.close()
    made = shell.json(f"{USE} --count ko --state {tmp_path}")
    settings = player.restart().box.engine.settings
    assert (settings.count.title, settings.advisor.unit) == ("KO", 25)
    assert settings.own_ramp(settings.count) == Ramp.parse(made["ramp"])
    assert player.lcd == screen


def test_a_running_box_takes_the_plan_at_once(shell, tmp_path):
    async def advised_bet(folder):
        async with Client(folder) as client:
            return await anext(status["bet"] async for status in client.watch() if status["bet"])

    with Running(tmp_path, NOTHING_WIRED, "--mock", "--mode", "advisor") as running:
        shell.text(f"{USE} --ramp 3 --config {running.config} --state {running.state}")
        assert asyncio.run(asyncio.wait_for(advised_bet(running.state), 60)) == 75


def test_a_plan_brings_its_arithmetic_and_is_set_aside_without_it(shell, box, tmp_path):
    made = shell.json(f"{USE} --hands 2 --rounding nearest --state {tmp_path}")
    settings = options.load_settings(None, tmp_path)
    assert (settings.advisor.rounding, settings.advisor.ramp) == ("nearest", made["ramp"])
    player = box(state=tmp_path).send(Set({"advisor.decks_to": "half"}))
    player.close()
    assert '"Decks to" was' in options.load_settings(None, tmp_path).set_aside.sentence


def test_what_cannot_be_used_is_refused(shell, tmp_path):
    assert "one plan" in shell.refusal(f"{USE} --count ko --count zen")
    assert "box's rules" in shell.refusal(f"{USE} --rule decks=2")
    (tmp_path / "locked.toml").write_text("table.locked = true\n")
    assert "Settings locked" in shell.refusal(f"{USE} --config {tmp_path}/locked.toml")


@pytest.mark.parametrize(("count", "start"), [("ko", 0), ("red-7", "usual")])
def test_a_plan_brings_the_start_that_its_running_counts_are_from(box, count, start):
    player = box(toml='advisor.count = "ko"\nadvisor.start = 0')
    plans = made_in_a_browser(player, count=count)
    player.send(Set({"advisor.start": 20})).send(plans.command_to_use(only_plan(plans, player)))
    advisor = player.box.engine.settings.advisor
    assert (advisor.count, advisor.start) == (count, start)


def test_a_browsers_plan_is_not_used_under_other_rules(box):
    player = box()
    plans = made_in_a_browser(player)
    player.send(Set({"rules.blackjack_pays": "6:5"}))
    with pytest.raises(Refused, match="for another game"):
        player.send(plans.command_to_use(only_plan(plans, player)))


def made_in_a_browser(player, **fields):
    async def roughly(what, progress):
        return plan(replace(what, error=1))

    async def start():
        plans.start(requests.MakePlan(play="basic", **fields))

    plans, player.daemon.planner.plan = Plans(player.daemon), roughly
    player.sim.run(start())
    player.wait(1)
    return plans


def only_plan(plans, player):
    [made] = plans.shown(player.box.engine.settings).made
    return made.id


@pytest.mark.parametrize(
    "command",
    ["edge", "plan --play basic --error 1", "plan --play basic --count ko --count zen --error 1"],
)
def test_amounts_are_in_the_tables_currency(shell, tmp_path, command):
    (tmp_path / "euros.toml").write_text('table.currency = "€"\n', encoding="utf-8")
    said = shell.text(f"{command} --config {tmp_path}/euros.toml")
    assert "€10" in said and "$" not in said
