"""The drills and the coach, by commands: what they ask, show and put on record."""

import pytest

from bjbox.blackjack import Action
from bjbox.game.commands import (
    Answer,
    Bet,
    BuyIn,
    Card,
    Choose,
    Deal,
    Hint,
    Join,
    NewShoe,
    Next,
    Practise,
    Quit,
    Replay,
    Start,
    Switch,
    Undo,
)
from bjbox.game.status import ShownQuestion
from bjbox.record.entries import Guess
from bjbox.strategy import action_values
from tests.game.playing import Playing
from tests.trainer.learner import count_of, rank

HIT, STAND = Choose(Action.HIT), Choose(Action.STAND)


def drill(name, pack="all", **settings):
    """Practised by a second player, so that an answer on the wrong record shows."""
    return Playing(mode="trainer", **settings).send(Join(), Practise(2), Start(name, pack))


def test_a_run_shows_each_card_in_its_time_and_then_asks_the_count():
    table = drill("counting", trainer_cards=5, trainer_pace=1.0, trainer_pairs=True)
    assert (table.status.drill.stage, table.status.drill.starts_at) == ("ready", 0)
    assert table.refusal(Answer(0)) == "Not now"
    shown = [
        table.send(Next()).status.drill,
        *(table.at(at).status.drill for at in (1.9, 2, 3, 4.9)),
    ]
    assert [(each.stage, each.progress, len(each.cards)) for each in shown] == [
        ("running", (place, 3), cards) for place, cards in ((0, 0), (0, 0), (1, 2), (2, 2), (3, 1))
    ]
    assert table.at(5).status.question == ShownQuestion("running count", "By Hi-Lo")
    right = count_of(card[0] for each in shown for card in each.cards)
    position = table.status.position
    assert table.send(Replay()).status.position == position + 1
    assert table.send(Next()).status.drill.stage == "asking"
    correction = table.send(Answer(right + 0.5)).status.correction
    assert (correction.given, correction.right) == (right + 0.5, right)
    assert table.logged == Guess(
        "counting", "running count", right + 0.5, right, False, player=2, at=0, pace=1
    )
    assert table.refusal(Answer(right)) == "Go on first"
    assert table.send(Next()).status.drill.stage == "ready"


def test_a_true_count_is_followed_by_its_bet_and_then_by_another_shoe():
    table, bets = drill("true count", advisor_unit=25), set()
    for _ in range(25):
        asked = table.status.question
        true = asked.running_count // asked.decks_left
        assert (asked.asked, 1.5 <= asked.decks_left <= 5.5, asked.decks_left % 0.5) == (
            "true count",
            True,
            0,
        )
        bet = 25 * (1, 2, 4, 6, 8)[int(min(max(true, 1), 5)) - 1]
        asked = table.send(Answer(true)).status.question
        assert (asked.asked, asked.true_count, asked.unit, asked.running_count) == (
            "bet",
            true,
            25,
            None,
        )
        assert table.send(Answer(bet)).logged == Guess(
            "true count", "bet", bet, bet, True, 0.1, 2, f"TC{true:+g}", at=0
        )
        bets.add(bet)
    assert len(bets) > 2


def test_a_bet_by_running_count_may_be_to_sit_out():
    table = drill("true count", advisor_count="ko", advisor_ramp="RC -10:0 -9:3")
    for _ in range(12):
        asked = table.status.question
        assert (asked.asked, asked.true_count) == ("bet", None)
        right = 30 if asked.running_count >= -9 else 0
        correction = table.send(Answer(5)).status.correction
        assert correction.right == right
        assert (
            correction.working == f"RC{asked.running_count:+g}: {'3 units' if right else 'sit out'}"
        )
        table.send(Next())


@pytest.mark.parametrize(
    ("count", "given", "correct"),
    [
        ("hi-lo", -1, True),
        ("hi-lo", 0, False),
        ("ko", 2, True),
        ("red-7", 0, True),
        ("red-7", 1, True),
        ("red-7", 2, False),
    ],
)
def test_a_real_deck_is_timed_and_checked_against_the_cards_aside(count, given, correct):
    table = drill("real deck", advisor_count=count).send(Next(), Undo(), Next())
    assert [table.at(at).status.drill.seconds for at in (20.9, 999)] == [20, 300]
    table.at(31.26).send(Next())
    assert table.send(Answer(given)).refusal(Next()) == "No cards yet"
    assert table.refusal(Card("5 5 5 5 5")) == "A deck has four"
    table.send(Card("K 2 2 2 2 3 3 3 3 4"), *[Undo()] * 9, Card("5 6 7"))
    assert table.status.drill.cards == ("K", "5", "6", "7")
    guess = table.send(Next()).logged
    assert (guess.source, guess.correct, guess.seconds, guess.player) == (
        "real deck",
        correct,
        31.3,
        2,
    )
    assert (table.status.correction is None) == correct
    assert table.send(Next()).status.drill.stage == "ready"


@pytest.mark.parametrize(
    ("decks", "bet", "right"), [(1.5, 40, 3), (2, 60, 3), (1, 20, 1), (2.5, 80, 1)]
)
def test_a_real_table_asks_the_count_the_decks_and_the_bet(decks, bet, right):
    table = drill("real table", rules_decks=2, advisor_ramp="1 2 4 6 8")
    assert table.refusal(Next()) == "No cards yet"
    table.send(
        Card("9"), NewShoe(), Card("5 5 2 7 T 6 4 A 9 3 5 6 2 2"), Undo(), Next(), Quit(), Next()
    )
    asked = []
    for given in (7, decks, bet):
        question = table.status.question
        asked.append(question.asked)
        assert (question.running_count, question.true_count, question.decks_left) == (None,) * 3
        if not table.send(Answer(given)).logged.correct:
            table.send(Next())
    assert (asked, table.status.drill.stage) == (["running count", "decks left", "bet"], "keying")
    assert table.game.records.of(2).tally.sources["real table"].right == right
    assert table.send(Quit()).status.drill is None


def test_a_wrong_flash_card_shows_each_value_and_comes_back():
    table = drill("flash", "pairs", rules_decks=2)
    while True:
        cards, [upcard] = table.status.hands[0].cards, table.status.dealer.cards
        assert rank(cards[0][0]) == rank(cards[1][0]) and not table.status.values
        table.at(2.26).send(Choose(Action.DOUBLE))
        if not table.logged.correct:
            break
    values = action_values(cards, upcard, rules=table.engine.settings.rules)
    correction, decision = table.status.correction, table.logged
    assert correction.values == pytest.approx(values)
    assert correction.cost_in_bets == pytest.approx(values[correction.right] - values["double"])
    assert (correction.given, correction.cost, correction.hand) == (
        "double",
        None,
        decision.spot.ranks,
    )
    assert (decision.source, decision.standard, decision.seconds, decision.player) == (
        "flash",
        "basic",
        2.3,
        2,
    )
    shown = table.status.drill
    assert (shown.stage, shown.progress, shown.to_learn) == ("correction", (0, 1), 1)
    assert table.refusal(HIT) == "Go on first"
    spots = []
    for _ in range(5):
        if table.status.correction:
            table.send(Next())
        assert table.status.drill.stage == "card"
        spots.append(table.send(STAND).logged.spot)
    assert decision.spot in spots[1:] and decision.spot != spots[0]


@pytest.mark.parametrize(("count", "unit", "decks_left"), [("hi-lo", "TC", None), ("ko", "RC", 1)])
def test_an_index_card_is_graded_at_the_count_that_it_shows(count, unit, decks_left):
    table, sides = drill("index", advisor_count=count, rules_decks=2), set()
    for _ in range(25):
        status = table.status
        assert (status.drill.count[:2], status.drill.decks_left) == (unit, decks_left)
        wrong = next(each.action for each in status.legal if each.action in ("hit", "insure"))
        decision = table.send(Choose(wrong)).logged
        assert (decision.source, decision.standard, decision.count) == (
            "index",
            "indices",
            status.drill.count,
        )
        if not decision.correct:
            play, _, index = table.status.correction.working.partition(f" if {unit}>=")
            if index:
                past = int(status.drill.count[2:]) - int(index)
                assert -3 <= past <= 2 and (decision.right == play.lower()) == (past >= 0)
                sides.add(past >= 0)
            table.send(Next())
    assert sides == {True, False}


def test_the_coach_holds_a_wrong_play_up_and_grades_it_once():
    table = Playing("T 6 6 T 9", trainer_coach=True).send(BuyIn(1, 100), Bet(1, 50), HIT)
    values, correction = action_values("T 6", "6"), table.status.correction
    assert correction.values == pytest.approx(values)
    assert (correction.asked, correction.right, correction.count) == ("16 v 6", "stand", "TC+0")
    assert correction.cost == round(50 * (values["stand"] - values["hit"]), 2)
    played = table.send(STAND).logged
    assert (played.number, played.nets, played.banks, played.players) == (
        1,
        {0: 5000},
        {0: 15000},
        {0: 1},
    )
    assert [each.chosen for each in played.mistakes] == ["hit"] and len(table.engine.entries) == 2
    assert table.status.correction is None
    assert (
        table.send(Deal()).game.play.true_count == pytest.approx(0) and not table.game.play.mistakes
    )


def test_a_hint_is_for_one_choice_only():
    table = Playing("2 T 3 9 4").send(BuyIn(1, 100), Bet(1, 10))
    assert (table.status.advice, table.send(Hint()).status.advice) == (None, "hit")
    assert table.send(HIT).status.advice is None


def test_the_count_is_asked_when_due_and_is_hidden_until_then():
    table = Playing("T 9 T T 5 6 6 T T", trainer_ask_count=2, trainer_coach=True)
    table.send(BuyIn(1, 100), Bet(1, 10), STAND, Deal(), Hint(), STAND)
    status = table.status
    assert (
        status.running_count,
        status.advice,
        status.correction.values,
        status.correction.count,
    ) == (None, None, {}, "")
    assert table.send(STAND).refusal(Deal()) == "Count comes 1st"
    assert table.send(Answer(0)).logged == Guess("coach", "running count", 0, -2, False, player=1)
    assert table.status.correction.right == -2
    assert (table.send(Next()).status.question, table.game.play.betting) == (None, True)


@pytest.mark.parametrize(
    ("cut_card", "bet", "correct"), [(75, 30, True), (75, 10, False), (5, 10, True)]
)
def test_a_bet_is_graded_for_the_shoe_that_it_is_dealt_from(cut_card, bet, correct):
    settings = {"rules_decks": 1, "advisor_ramp": "1 3", "table_cut_card": cut_card}
    table = Playing("2 3 4 5 6 6", trainer_grade_bets=True, **settings)
    table.send(BuyIn(1, 100), Bet(1, 10), STAND, Bet(1, bet))
    first, second = [each for each in table.engine.entries if isinstance(each, Guess)]
    assert (first.correct, second.correct, second.source, second.given) == (
        True,
        correct,
        "bets",
        bet,
    )


def test_quick_game_has_no_money_and_no_record():
    table = Playing("T 9 2 8 7").send(Switch("quick"))
    assert table.refusal(HIT) == "Deal first"
    assert table.send(Deal()).refusal(Choose(Action.DOUBLE)) == "Hit or stand?"
    status = table.send(HIT, STAND).status
    [hand] = status.hands
    assert (hand.outcome, hand.stake, hand.net, status.running_count, status.cards_seen) == (
        "win",
        None,
        None,
        0,
        5,
    )
    assert not table.engine.entries
