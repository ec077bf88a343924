"""Nobody is blamed for what they could not know or did not do, and nothing stale is acted on."""

from random import Random

import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import full_shoe
from bjbox.game.commands import Answer, Bet, BuyIn, Choose, Deal, Next, Set, Start
from bjbox.game.grading import graded
from bjbox.game.state.game import Game
from bjbox.record.entries import Decision
from bjbox.record.record import LEARNT_AFTER
from bjbox.settings import Settings
from bjbox.strategy import action_values
from bjbox.strategy.answers import answer
from bjbox.strategy.charts import basic_play
from bjbox.strategy.questions import Advice, Spot, WhatToPlay
from tests.game.playing import Playing

HIT, STAND, DOUBLE = (Choose(each) for each in (Action.HIT, Action.STAND, Action.DOUBLE))
LOW_CARDS = "2 3 4 5 6 6 5 4"
NEARLY_OVER = {"rules_decks": 1, "table_cut_card": 15, "trainer_grade_bets": True}


def playing(cards, bet=10, **settings):
    return Playing(cards, **settings).send(BuyIn(1, 1000), Bet(1, bet))


def test_the_result_says_that_a_shuffle_is_next_and_the_bets_are_on_the_new_shoe():
    game = playing(LOW_CARDS, **NEARLY_OVER).send(HIT, HIT, STAND)
    assert game.status.shuffle_next and game.status.running_count >= 7
    betting = game.send(Next()).status
    assert (betting.running_count, betting.cards_seen, betting.unseen) == (0, 0, full_shoe(1))
    assert game.send(Bet(1, 10)).game.records.totals.sources["bets"].right == 2


def test_the_lcd_says_so_before_a_bet_can_be_typed(box):
    toml = "rules.decks = 1\ntable.cut_card = 15"
    box = box(LOW_CARDS, mode="play", toml=toml).press("1000A 10A A A B")
    assert box.lcd[1].strip() == "Shuffle next"
    assert box.press("80").lcd[1] == "Bet=$80 New shoe"


@pytest.mark.parametrize(
    ("change", "asked_again"),
    [
        ({"rules.blackjack_pays": "6:5"}, True),
        ({"rules.decks": 2}, True),
        ({"table.cut_card": 1}, True),
        ({"table.cut_card": 70}, False),
        ({"table.sound": False}, False),
    ],
)
def test_a_bet_on_a_shoe_that_will_not_be_dealt_is_asked_for_again(change, asked_again):
    game = Playing("T T 9 T T 9", table_seats=2).send(BuyIn(1, 100), BuyIn(2, 100))
    game.send(Bet(1, 5), Bet(2, 5), STAND, STAND, Bet(1, 80), Set(change))
    assert game.status.players[0].state == ("betting" if asked_again else "ready")
    assert game.status.shuffle_next == asked_again


@pytest.mark.parametrize("second", [DOUBLE, STAND, HIT])
def test_a_mistake_that_the_coach_held_up_costs_what_the_second_play_does(second):
    values = action_values("6 5", "6")
    game = playing("6 6 5 T T T", 100, trainer_coach=True).send(STAND, second)
    score = game.game.records.totals.decisions
    assert (score.asked, score.right) == (1, 0)
    assert score.cents == pytest.approx(10_000 * (values["double"] - values[second.action]))
    [shown] = game.engine.view.record(1).mistakes
    assert (shown.given, shown.taken_back) == (Action.STAND, second is DOUBLE)


def after_a_run(cards, then, **settings):
    """The shoe is as it would be after these cards, and the next hand is dealt from it."""
    game = playing(f"T 9 T T {then} {cards}", trainer_grade_by="indices", **settings).send(STAND)
    table, gone = game.game.play.table, len(cards.split())
    left = (*table.shoe.cards[: len(then.split())], *table.shoe.cards[len(then.split()) + gone :])
    shoe = replace(table.shoe, cards=left)
    game.engine.resume(game.game.with_play(table=replace(table, shoe=shoe)))
    return game.send(Deal())


@pytest.mark.parametrize(("low", "fair"), [(13, True), (12, False)])
def test_an_index_play_is_right_if_it_is_for_the_half_deck_on_either_side(low, fair):
    # With a running count of +11 and 290 cards left it is +1.97 to the card, and +2 by 5.5 decks.
    game = after_a_run(" ".join("23456"[at % 5] for at in range(low)) + " 8 7", "T 3 2 9")
    assert game.status.true_count < 2
    game.send(STAND)
    decision = next(each for each in reversed(game.engine.entries) if isinstance(each, Decision))
    assert decision.correct == fair


@pytest.mark.parametrize("setting", ['trainer.grade_by = "indices"', "trainer.grade_bets = true"])
def test_the_lcd_shows_the_decks_left_before_each_bet_that_depends_on_them(box, setting):
    box = box("T 9 T T", mode="play", toml=f"rules.decks = 2\n{setting}").press("100A")
    assert box.lcd[1].endswith("2 decks")
    assert box.press("10A B").lcd[1].endswith("2 decks")


def test_a_miss_that_depended_on_the_count_is_listed_and_drilled_with_a_count():
    game = after_a_run(" ".join("456" * 9), "T 3 2 9").send(HIT)
    record = game.game.records.of(1)
    assert (list(record.index.lapses), list(record.flash.lapses)) == (["12 v 3"], [])
    [weak] = game.engine.view.record(1).weakest
    assert (weak.name, weak.count) == ("12 v 3", "TC+4")
    trainer = Playing(game=Game("trainer", records=game.game.records))
    assert trainer.send(Start("flash", "weakest")).status.drill.count.startswith("TC")
    assert trainer.send(HIT).logged.source == "index"


@pytest.mark.parametrize("seed", range(3))
def test_most_cards_are_weak_hands_until_they_are_learnt(seed):
    missed = playing("2 2 2 T 6 5 T").send(HIT, STAND).game.records
    game = Playing(game=Game("trainer", records=missed), seed=seed)
    game.send(Start("flash", "weakest"))
    hands = []
    while game.engine.view.record(1).weakest:
        spot = game.game.drills[1].card.spot(Rules())
        hands.append(sorted(spot.ranks))
        game.send(Choose(basic_play(Rules(), spot)))
    # Both misses were against a 2: the pair that was not split, and three cards that stood on 10.
    assert hands.count([2, 2]) == hands.count([2, 2, 6]) == LEARNT_AFTER
    assert len(hands) < 4 * LEARNT_AFTER
    assert game.status.drill.stage == "card"


def test_no_wrong_answer_costs_nothing():
    random, rules = Random(1), Rules(decks=1)
    for _ in range(60):
        ranks = tuple(random.sample(range(2, 11), 2))
        spot = Spot(ranks, random.randint(1, 10), (Action.STAND, Action.HIT, Action.DOUBLE))
        advice = answer(WhatToPlay(rules, spot, full_shoe(1), Settings().method("exact")))
        for standard in spot.legal:
            for chosen in spot.legal:
                decision = graded("flash", "basic", spot, Advice(standard, advice.values), chosen)
                assert decision.correct == (advice.values[chosen] >= advice.values[standard])
                assert decision.correct == (decision.cost == 0)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("change", [{"rules.decks": 1}, {"advisor.count": "zen"}])
def test_a_question_does_not_outlive_its_count_or_its_decks(change, restart):
    game = Playing(mode="trainer").send(Start("true count"), Answer(99))
    assert game.status.correction
    [kept] = game.engine.view.record(1).mistakes
    asked = game.status.question
    assert (kept.count, kept.decks_left) == (f"RC{asked.running_count:+g}", asked.decks_left)
    if restart:
        game = Playing(game=game.game, **{k.replace(".", "_"): v for k, v in change.items()})
    else:
        game.send(Set(change))
    assert game.status.correction is None
    assert game.status.question.decks_left < game.engine.settings.rules.decks


def test_a_setting_that_has_no_bearing_on_a_question_leaves_it_alone():
    game = Playing(mode="trainer").send(Start("counting"), Next())
    run = game.game.drills[1]
    assert game.send(Set({"rules.blackjack_pays": "6:5"})).game.drills[1] == run
    assert game.send(Set({"advisor.count": "zen"})).status.drill.stage == "ready"


@pytest.mark.parametrize(
    ("cards", "asked"), [("T 6 T", True), ("T 6 9", True), ("T 6 8", False), ("A 6 9", False)]
)
def test_the_keypad_asks_before_a_hit_on_hard_19_or_20(box, cards, asked):
    box = box(f"{cards} T A", mode="play").press("100A 10A A")
    assert ("Hit on hard" in box.text, len(box["hands"][0]["cards"])) == (asked, 3 - asked)


@pytest.mark.parametrize(
    ("key", "cards", "over"), [("A", 3, True), ("C", 2, False), ("B", 2, True)]
)
def test_that_question_takes_yes_no_or_a_stand(box, key, cards, over):
    box = box("T 6 T T 5 T", mode="play").press(f"100A 10A A {key}")
    assert (len(box["hands"][0]["cards"]), box["hands"][0]["outcome"] is not None) == (cards, over)


def test_neither_a_command_nor_quick_game_is_asked(box):
    assert playing("T 6 T T 5").send(HIT).status.hands[0].outcome == "bust"
    assert len(box("T 6 T T 5", mode="quick").press("R H")["hands"][0]["cards"]) == 3
