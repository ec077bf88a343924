"""The test. `python -m scripts.bench course` makes the first two checks over 5,000 rounds."""

import pytest

from bjbox.blackjack import Action
from bjbox.game.actors import PLAY, Activity, Actor
from bjbox.game.commands import Answer, Bet, BuyIn, Choose, Continue, Hint, Quit, Set, Start, Switch
from bjbox.record.entries import Played
from bjbox.strategy.planner.planning import plan_bets
from scripts.student import STRATEGIES, Box, Strategy, Student, as_planted, take_the_test
from tests.game.playing import Playing
from tests.harness import Player
from tests.trainer.learner import SECRETS

# The others need indices for other counts and rules, which take seconds each to derive.
QUICK = [each for each in STRATEGIES.values() if each.count == "hi-lo"]
PLAIN = Strategy(indices=0)
# The computers get T 9 and 9 9. The student has T 6 against a ten, with a 7 under it.
SIXTEEN = "TS 9H KD TC 9S 9D 6C 7D 4H"


def sitting(cards=SIXTEEN, **settings):
    table = Playing(cards, "trainer", advisor_indices=0, advisor_ramp="1 2 4", **settings)
    return table.send(Start("test"))


@pytest.mark.parametrize("strategy", QUICK, ids=lambda each: str(each.indices))
def test_a_faultless_student_passes_with_no_error(strategy):
    student = Student(strategy)
    report = take_the_test(student, shoes=4)
    assert (report["errors"], report["passed"], report["cost_per_100"]) == ([], True, 0)
    assert report["rounds"] == student.rounds > 70 and student.departures


@pytest.mark.parametrize("strategy", QUICK, ids=lambda each: str(each.indices))
def test_the_report_lists_exactly_the_errors_that_were_planted(strategy):
    student = Student(strategy, slips=0.4)
    report = take_the_test(student, shoes=2, seed=1)
    assert as_planted(report) == student.planted
    assert {error["kind"] for error in student.planted} == {"play", "bet", "count"}
    lost = sum(error["cost"] for error in report["errors"])
    assert report["cost_per_100"] == pytest.approx(100 * lost / report["rounds"], abs=0.01)
    assert not report["passed"] and lost > 0


def test_the_perfect_win_is_the_planners_for_that_table():
    report = take_the_test(Student(PLAIN), shoes=1)
    plan = plan_bets(play="basic", ramp="TC 1:1 2:2 3:4 5:8", others=2, error=0.03, seed=1)
    assert report["win_per_100"] == pytest.approx(10 * plan.win_per_100, abs=1.5)


def test_nothing_on_the_way_tells_the_count_or_whether_an_answer_was_right():
    box, student = Box(PLAIN.toml(1), 0), Student(PLAIN, slips=0.5)
    box.send({"do": "start", "drill": "test"})
    for status in box.statuses(student):
        assert not any(status[field] for field in (*SECRETS, "advice", "correction"))
        assert not status["drill"]["score"] and "hint" not in str(status["legal"])
        assert "Graded" not in str(box.engine.view.clocks.values())
        record = box.engine.view.record(1)
        telling = record.mistakes, record.weakest, record.cells, record.kinds, record.drills
        telling += record.right[-1][0], any(day.drills for day in record.days)
        assert set(map(bool, telling)) == {bool(status["drill"]["report"])}


def test_an_error_has_its_cards_its_count_and_its_cost():
    table = sitting().send(Bet(1, 50, hands=1), Choose(Action.STAND))
    assert table.refusal(Hint()) == "Not now"
    bet, play = table.send(Quit()).status.drill.report.errors
    assert (bet.given, bet.right, bet.count, bet.cost) == (50, 10, "TC+0", 0.16)
    assert (play.cards, play.upcard, play.right) == (("KD", "6C"), "TC", Action.HIT)
    assert (play.running_count, play.count) == (-2, "TC-1") and 0 < play.cost < 1


def test_play_goes_on_beside_it_and_its_rounds_reach_no_bank_or_history():
    table = Playing("T 9 6 8", advisor_indices=0, advisor_ramp="1 2").send(BuyIn(1, 100), Bet(1, 5))
    before, shown = table.game.play, table.status
    table.send(Switch("trainer"), Start("test"), Bet(1, 500))
    while table.status.actions:
        table.send(Choose(table.status.actions[-1]))
    assert table.game.play == before
    assert table.engine.view.status(activity=PLAY).hands == shown.hands
    assert not any(isinstance(entry, Played) for entry in table.engine.entries)
    assert table.engine.view.record(1).mistakes_cost == 0
    assert table.status.players[0].bank == 100 != table.status.drill.seats[-1].bank


def test_only_its_student_may_answer():
    legal = sitting().engine.view.status(Actor(2, host=False), Activity("trainer", 1)).legal
    assert not {"bet", "deal", "quit", "start"} & {each.do for each in legal}


def test_it_keeps_its_settings_and_survives_a_stray_continue():
    table = sitting().send(Bet(1, 10))
    hands = table.status.hands
    table.send(Set({"rules.decks": 1, "advisor.count": "zen", "advisor.unit": 5}), Continue())
    assert (table.status.hands, table.status.rules.decks) == (hands, 6)
    table.send(Choose(Action.HIT), Choose(Action.STAND))
    if table.status.question:
        table.send(Answer(-1))
    assert table.send(Bet(1, 10), Quit()).status.drill.report.errors == ()


@pytest.mark.parametrize(("seconds", "passed"), [(5, True), (7, False)])
def test_a_pass_needs_the_speed_too(seconds, passed):
    table = sitting(trainer_test_shoes=1, table_cut_card=2)
    for command in (Bet(1, 10), Choose(Action.HIT), Choose(Action.STAND), Answer(-1)):
        table.at(seconds).send(command)
    report = table.status.drill.report
    assert (report.errors, report.seconds, report.passed) == ((), seconds, passed)
    assert (table.status.course[-1].state == "passed") == passed


def test_on_the_keypad_with_a_restart_in_mid_hand(tmp_path):
    toml = 'trainer.test_shoes = 1\ntable.cut_card = 2\nadvisor = {indices = 0, ramp = "1 2"}'
    box = Player(SIXTEEN, mode="trainer", toml=toml, state=tmp_path).press("0 8 A")
    assert box.lcd[0] == "Type your bet"
    assert box.press("10A").restart().lcd[0].startswith("P1 K♦6♣")
    assert box.press("#").lcd[0] == "." * 16
    assert box.press("B A 5 C C").lcd[0].startswith("YOU LOSE")
    assert box.press("C C A *2A").lcd == ["Not passed", "1 error in 3"]
    assert box.restart().press("# # # #").lcd == ["K6 v T      TC-1", "HIT, not stand"]
    assert box.press("C")["drill"] is None
    box.close()


def test_a_missed_index_is_named():
    own = {"advisor.indices": "own", "indices.hi-lo": "16 v T stand -4"}
    table = Playing(SIXTEEN, "trainer", advisor_ramp="1 2").send(Set(own), Start("test"))
    table.send(Bet(1, 10), Choose(Action.HIT), Choose(Action.HIT))
    errors = table.send(Quit()).status.drill.report.errors
    assert [error.index for error in errors] == ["Stand if TC>=-4", ""]


def test_a_bet_on_too_many_hands_keeps_their_number_in_the_record():
    table = sitting().send(Bet(1, 10, hands=2), Quit())
    for error in (*table.status.drill.report.errors, *table.engine.view.record(1).mistakes):
        assert (error.asked, error.given, error.right) == ("bet", 10, 10)
        assert (error.given_hands, error.right_hands) == (2, 1)
    assert table.status.drill.report.errors[0].cost == 0.04


def test_one_that_is_left_for_another_drill_is_on_record_as_given_up():
    table = sitting().send(Bet(1, 10), Start("flash"))
    (test,) = table.engine.view.record(1).days[0].tests
    assert (test.finished, test.passed, test.rounds) == (False, False, 1)


def test_the_help_that_the_insurance_screen_names_is_there():
    toml = 'advisor = {indices = 0, ramp = "1 2"}'
    box = Player("5S 4H KD AC 3S 2D 6C TD", mode="trainer", toml=toml).press("0 8 10A")
    assert "7=help" in " ".join(box.watch(6))
    assert box.press("7").lcd[0].startswith("Yes: It costs") and not box["reason"]
    box.close()
