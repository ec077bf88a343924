"""The course and its drills, by commands."""

import pytest

from bjbox.blackjack import Action
from bjbox.game.actors import KEYPAD
from bjbox.game.commands import Answer, Choose, Continue, Next, Practise, Quit, Replay, Set, Start
from bjbox.game.events import DrillLeft
from bjbox.game.state.game import Game
from bjbox.record.course import Course
from bjbox.record.entries import cell_of
from bjbox.record.pile import Pile
from bjbox.record.record import Record, Records
from bjbox.strategy.answers import answer
from bjbox.strategy.planner import wording
from bjbox.strategy.questions import Spot
from tests.game.playing import Playing
from tests.harness import Player
from tests.trainer.learner import by_the_book, count_of, keys_for, rank

PLAYS = {"A": Action.HIT, "B": Action.STAND, "D": Action.DOUBLE, "*": Action.SPLIT}


def trainer(**settings):
    return Playing(mode="trainer", **settings)


def states(table):
    return {stage.name: stage.state for stage in table.status.course}


def play_the_book(table, cards, seconds=1):
    for _ in range(cards):
        ranks = tuple(rank(card[0]) for card in table.status.hands[0].cards)
        play = PLAYS[by_the_book(ranks, rank(table.status.dealer.cards[0][0]))]
        table.at(seconds).send(Choose(play))


def count_a_run(table, off=0):
    """Returns the pace at which it was shown."""
    pace = table.status.drill.pace
    cards = table.send(Next()).game.drills[table.game.student].cards
    table.send(Answer(count_of(card[0] for card in cards) + off))
    return pace


def cells_dealt(table, many):
    cells = set()
    for _ in range(many):
        card = table.status.hands[0].cards, table.status.dealer.cards[0]
        ranks, legal = tuple(rank(each[0]) for each in card[0]), tuple(table.status.actions)
        cells.add(cell_of(Spot(ranks, rank(card[1][0]), legal)))
        if table.send(Choose(legal[0])).status.correction:
            table.send(Next())
    return cells


def test_a_stage_needs_its_accuracy_and_its_speed_and_then_one_press_goes_on():
    table = trainer().send(Continue())
    play_the_book(table, 50, seconds=4)
    assert states(table)["chart"] == "next"
    play_the_book(table, 15)
    assert states(table)["chart"] == "next"
    play_the_book(table, 1)
    assert (states(table)["chart"], states(table)["tags"]) == ("passed", "next")
    assert table.send(Quit()).status.event == DrillLeft("flash", 66, 66)
    assert table.send(Continue()).status.drill.name == "tags"


def test_an_easy_pack_passes_no_stage():
    table = trainer().send(Start("flash", cells=("20 v 6",)))
    play_the_book(table, 55)
    assert (table.status.course[0].asked, table.status.drill.score) == (0, (55, 55))


def test_stages_that_the_strategy_has_no_use_for_are_left_out():
    table = trainer(advisor_count="ko", advisor_indices="own")
    unneeded = [name for name, state in states(table).items() if state == "not needed"]
    assert unneeded == ["decks left", "true count", "indices"]
    assert table.refusal(Start("index")) == "No indices known"


def test_the_tags_are_taught_and_then_asked_on_the_keypad():
    box = Player(mode="trainer", toml='advisor.count = "halves"').press("0 2")
    assert "+1.5 for 5" in "".join(box.watch(6))
    box.press("A")
    for _ in range(29):
        box.press(keys_for(count_of(box.lcd[0].strip()[0], "halves")))
    box.press(keys_for(count_of(box.lcd[0].strip()[0], "halves"))[:-1]).tap("A")
    assert "Tags passed!" in "".join(box.watch(3))
    assert "2=Tags*" in box.press("C 0").text
    box.close()


def test_counting_speeds_up_for_one_player_and_waits_at_the_pass_mark():
    table = trainer(table_seats=2).send(Start("counting"))
    paces = [count_a_run(table) for _ in range(12)]
    assert paces == [1.5, 1.27, 1.08, 0.92, 0.78, 0.67, *[0.57] * 5, 0.48]
    assert states(table)["running count"] == "passed"
    assert table.engine.view.record(1).best_decks == {"counting": 25.0}
    count_a_run(table, off=1)
    assert table.send(Next()).status.drill.pace == 0.57
    assert table.send(Practise(2), Start("counting")).status.drill.pace == 1.5
    assert table.send(Practise(1), Set({"trainer.pace": 2.0})).status.drill.pace == 2


def test_a_run_that_was_seen_twice_is_not_timed():
    table = trainer().send(Start("counting"), Next()).at(40).send(Replay())
    right = count_of(card[0] for card in table.game.drills[1].cards)
    assert (table.send(Answer(right)).logged.seconds, table.status.drill.pace) == (0, 1.5)


def test_after_a_miss_each_card_has_the_running_count_under_it():
    box = Player(mode="trainer", toml='advisor.count = "ko"').press("3 A # 99A")
    faces, counts = [], []
    for _ in range(5):
        top, below = box.press("#").lcd
        faces += [card[0] for card in top.split()]
        counts += map(int, below.split())
    assert counts == [count_of(faces[: at + 1], "ko") - 20 for at in range(20)]
    assert str(counts[-1]) in box.press("#").lcd[0]
    box.close()


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_bar_of_the_tray_is_enough_to_judge_the_decks_left(decks):
    box = Player(mode="trainer", toml=f"rules.decks = {decks}").press("0 4")
    for _ in range(20):
        bar = box.lcd[0]
        left = decks * (bar.count(".") + bar.count(":") / 2) / 16
        box.press(keys_for(round(2 * left) / 2))
    assert box["drill"]["score"][0] >= 19
    box.close()


def test_the_bets_are_asked_from_memory_and_the_ramp_is_shown_after_a_miss():
    table = trainer(advisor_ramp="1 3").send(Start("ramp"))
    for _ in range(5):
        assert not table.status.question.ramp
        assert table.send(Answer(30 if table.status.question.true_count > 1 else 10)).logged.correct
    assert table.send(Answer(7)).status.question.ramp == ("TC<=+1: 1", "TC>=+2: 3")


def test_chosen_cells_are_the_only_ones_dealt():
    table = trainer().send(Start("flash", cells=("16 v T", "a,7 VS 10", "8,8v6")))
    assert cells_dealt(table, 30) == {"16 v T", "A,7 v T", "8,8 v 6"}
    for cell in ("21 v 2", "16", "16 v 11", "", "A,T v 5"):
        assert table.refusal(Start("flash", cells=(cell,))) == "Not in the chart"


def test_the_surrender_pack_needs_surrender_and_deals_the_hands_near_it():
    assert trainer().refusal(Start("flash", "surrender")) == "No surrender"
    cells = cells_dealt(trainer(rules_surrender=True).send(Start("flash", "surrender")), 90)
    assert {cell.split()[0] for cell in cells} == {"14", "15", "16", "17", "7,7", "8,8"}
    assert {cell[-1] for cell in cells} == set("89TA")


def test_the_index_drill_deals_only_the_indices_that_are_known():
    table = trainer(advisor_indices=2).send(Start("index"))
    assert cells_dealt(table, 20) == {"insurance", "16 v T"}
    fresh = trainer(advisor_indices="own").send(Set({"indices.hi-lo": "12 v 3 stand 2"}))
    assert cells_dealt(fresh.send(Start("index")), 10) == {"12 v 3"}


def test_a_right_number_is_in_the_score_while_it_is_praised():
    box = Player(mode="trainer").press("0 2 A")
    box.press(keys_for(count_of(box["drill"]["cards"][0][0]))[:-1]).tap("A").wait(0.1)
    assert box.lcd[0].startswith("Right") and list(box["drill"]["score"]) == [1, 1]
    box.close()


@pytest.mark.parametrize(
    ("ramp", "said"), [("TC 0:0 2:4", "0 to sit out"), ("TC 0:0 2:2x4", "Each hand, 0=out")]
)
def test_the_bets_say_how_to_sit_out(ramp, said):
    assert trainer(advisor_ramp=ramp).send(Start("ramp")).status.question.standard == said


def test_a_plan_by_no_index_at_all_says_that_it_plays_the_chart():
    settings = trainer(advisor_indices="own").engine.view.settings
    assert wording.method(settings.method("indices")) == "Hi-Lo, the chart"


def test_the_index_drill_goes_on_to_the_other_indices_once_its_stage_is_passed():
    def dealt(passed):
        record = Record(index=Pile(answers=1000), course=Course(passed=passed))
        table = trainer(game=Game("trainer", records=Records(players={1: record})))
        assert table.send(Start("index")).status.hands
        for question in table.engine.view.look(KEYPAD, None).waits.background:
            table.engine.add_answer(question, answer(question))
        return cells_dealt(table, 60)

    famous = dealt(())
    assert len(famous) <= 18 < len(dealt(("indices",)) - famous)
