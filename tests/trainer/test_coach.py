import pytest

from bjbox.game.commands import Set
from bjbox.strategy import action_values
from tests.harness import TALL
from tests.trainer.learner import both_lcds, count_of, every_count, keys_for, score, tells_nothing

COACH = "trainer.coach = true\n"
SIXTEEN = "T 6 6 T 9 5"
TWENTY = "T 9 T T "


def play(box, cards, toml, bet=10, **more):
    return box(cards, mode="play", toml=toml, **more).press(f"9000A {bet}A")


def test_the_coach_is_off_until_it_is_chosen(box):
    assert "YOU LOSE" in play(box, SIXTEEN, "").press("A").text
    box = box(SIXTEEN, mode="trainer").press("7 A ~# 1 100A 10A A")
    assert box.lcd[0] == "Chart says STAND"


@both_lcds
@pytest.mark.parametrize("bet", [1, 10, 4000])
@pytest.mark.parametrize(("key", "action"), [("A", "hit"), ("D", "double")])
def test_a_mistake_is_priced_in_dollars_before_its_card_comes(box, lcd, bet, key, action):
    values = action_values("T 6", "6")
    cost = bet * (values["stand"] - values[action])
    box = play(box, SIXTEEN, lcd + COACH, bet).press(key)
    assert "Chart says STAND" in box.text and f"${cost:.2f}" in box.text
    assert len(box["hands"][0]["cards"]) == 2
    assert box.press(key)["banks"] == [9000 - bet * (2 if key == "D" else 1)]
    assert box.box.engine.game.records.totals.decisions.cents == pytest.approx(100 * cost)
    assert score(box, "play") == (0, 1)


def test_a_right_play_is_not_interrupted(box):
    assert "YOU WIN" in play(box, SIXTEEN, COACH).press("B").text


def test_insurance_is_priced_too(box):
    # $5 at 2 to 1, with 95 tens in 309 cards.
    box = play(box, "T A 9 7", COACH).press("A")
    assert box.lcd == ["Chart: NO INSURE", f"Cost ${5 * (1 - 3 * 95 / 309):.2f}  C=no"]


@pytest.mark.parametrize(
    ("standard", "key", "said"),
    [
        ("indices", "A", "Index says STAND"),
        ("exact", "A", "Exact says STAND"),
    ],
)
def test_the_coach_names_its_standard(box, standard, key, said):
    box = play(box, "5 T 7 9 4", f'{COACH}trainer.grade_by = "{standard}"').press("A" + key)
    assert box.lcd[0] == said
    assert list(box.press("B").box.engine.game.records.of(1).index.lapses) == ["16 v T"]


def test_a_correction_survives_a_restart_and_the_right_play_can_be_taken(box, tmp_path):
    box = play(box, SIXTEEN, COACH, state=tmp_path)
    said = box.press("A").text
    assert box.restart().text == said
    assert box.watch(2)[-1] == "Chart says STAND\nB=stand    A=hit"
    assert (box["keys"]["A"], box["keys"]["B"]) == ("Hit", "Stand")
    assert box.press("B")["banks"] == [9010]
    assert score(box, "play") == (0, 1)


@pytest.mark.parametrize("hint", ["", "#"])
def test_the_exactly_best_play_is_no_mistake_although_the_chart_differs(box, hint):
    box = play(box, "TS 4D 2H 9C 5S TD", COACH).press(hint + "A B")
    assert score(box, "play") == (2, 2)
    assert box.box.engine.game.records.of(1).flash.lapses == {}


@pytest.mark.parametrize(("hint", "right"), [("#", 1), ("", 0)])
def test_a_play_that_was_hinted_is_no_mistake_by_any_standard(box, hint, right):
    toml = 'advisor.play = "basic"\ntrainer.grade_by = "exact"'
    assert score(play(box, "TS 4D 2H 9C 5S TD", toml).press(hint + "B"), "play") == (right, 1)


def test_bets_are_graded_against_the_ramp_only_when_that_is_asked_for(box):
    assert score(play(box, TWENTY, "", bet=40), "bets") == (0, 0)
    assert score(play(box, TWENTY, "trainer.grade_bets = true"), "bets") == (1, 1)
    box = box(TWENTY, toml="trainer.grade_bets = true").press("100A 40").tap("A")
    assert box.watch(2)[-1] == "Ramp says $10\nP1 bet $40"
    assert score(box, "bets") == (0, 1)


def test_mistakes_are_listed_with_the_hand_the_count_the_answer_and_the_cost(box):
    box = play(box, SIXTEEN, TALL).press("A ~# 4 8")
    assert box.lcd[:3] == ["T6 v 6          TC+0", "STAND, not hit", "Cost $2.68"]


def test_double_presses_neither_skip_the_coach_nor_hit_again(box):
    box = play(box, "T 6 3 T 2", COACH).tap("A").tap("A").wait(1)
    assert "Cost" in box.text
    assert box.tap("A").tap("A").wait(1)["hands"][0]["total"] == 15
    assert score(box, "play") == (0, 1)


@both_lcds
@every_count
def test_the_count_is_asked_every_few_rounds(box, lcd, count):
    toml = f'{lcd}{COACH}trainer.ask_count = 2\nadvisor.count = "{count}"'
    box = play(box, TWENTY + "T 7 9 T", toml).press("B")
    assert "A=again" in box.text
    assert "A=count" in box.press("A B").text
    assert "Count comes 1st" in box.press("5").text
    assert box.press("A").lcd[0] == "Running count?"
    box.press(keys_for(count_of("T9TTT79T", count) - 20 * (count == "ko")))
    assert score(box, "coach") == (1, 1) and "Bet=$10" in box.text and "A=deal" in box.text


def test_nothing_that_leaves_the_box_gives_the_count_away(box):
    box = box(TWENTY, mode="play", toml="trainer.ask_count = 1")
    for key in [*"100A10A#B#A", "~#", *"C9AA"]:
        box.rig.press(key[-1])
        for step in range(40):
            if step == (9 if key == "~#" else 1):
                box.rig.release(key[-1])
            assert tells_nothing(box.wait(0.1))
    assert score(box, "coach") == (0, 1)


def test_the_question_survives_a_restart_and_can_be_skipped(box, tmp_path):
    box = play(box, TWENTY, "trainer.ask_count = 1", state=tmp_path).press("B A")
    assert box.restart().press("A").lcd[0] == "Type a number"
    assert box.press("C").lcd == ["Bank=$9010", "Bet=$10   A=deal"]
    assert score(box, "coach") == (0, 0)


def test_every_seat_may_change_its_bet_after_the_count(box):
    box = box("T T 9 T T T", mode="play", toml="trainer.ask_count = 1\ntable.seats = 2")
    box.press("100A 100A 10A 10A B B A *5A 20A 30A")
    assert [hand["stake"] for hand in box["hands"]] == [20, 30]


@pytest.mark.parametrize(("bet", "right"), [(5, True), (4, False)])
def test_a_bank_that_cannot_cover_the_ramps_bet_is_right_to_bet_it_all(box, bet, right):
    player = box(SIXTEEN, toml="trainer.grade_bets = true").press(f"5A {bet}A")
    assert player.box.engine.game.records.totals.sources["bets"].right == right


def test_a_refusal_at_the_result_points_to_the_count_that_is_due(box):
    player = box(SIXTEEN, toml="trainer.ask_count = 1").press("100A 10A B 5")
    assert player.lcd == ["Count comes 1st", "A=count"]


def test_a_wrong_count_is_listed_with_the_right_one_once_the_coach_has_stopped_asking(box):
    player = box("T 6 T T 9", toml="trainer.ask_count = 1").press("100A 10A B A 3A ~# 4 8")
    assert player.lcd == ["Running count", "It is not +3"]
    player.send(Set({"trainer.ask_count": 0})).wait(0.2)
    assert player.lcd == ["Running count", "-2, not +3"]


@pytest.mark.parametrize(("every", "row"), [(0, "T6 v T      TC-1"), (5, "T6 v T")])
def test_the_list_of_mistakes_hides_the_count_while_the_coach_asks_for_it(box, every, row):
    player = box("T T 6 9", toml=f"trainer.ask_count = {every}").press("100A 10A D ~# 4 8")
    assert player.lcd[0] == row
