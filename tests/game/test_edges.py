"""Each comparison and sum that decides money or a grade, tried on both sides of its edge."""

import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.game.actors import A_COMPUTER
from bjbox.game.commands import (
    Answer,
    Bet,
    BuyIn,
    Choose,
    Deal,
    Hint,
    Leave,
    NewGame,
    Rename,
    Set,
    SitOut,
)
from tests.game.playing import Playing

HIT, STAND = Choose(Action.HIT), Choose(Action.STAND)


def dealt(cards, bet=10, **settings):
    return Playing(cards, **settings).send(BuyIn(1, 100), Bet(1, bet))


@pytest.mark.parametrize(("last", "bank"), [("5", 90), ("6", 110)], ids=["21", "22"])
def test_the_dealer_busts_at_22(last, bank):
    assert dealt(f"T T 3 6 {last}").send(STAND).status.banks == (bank,)


def test_lost_insurance_costs_half_the_bet():
    assert dealt("T A T 7").send(Choose(Action.INSURE), STAND).status.banks == (105,)


@pytest.mark.parametrize(
    ("dealers", "hits_soft_17", "cards"),
    [("6 A", True, 3), ("6 A", False, 2), ("7 T", True, 2), ("7 A", True, 2)],
)
def test_the_dealer_hits_only_a_soft_17_and_only_by_the_rule(dealers, hits_soft_17, cards):
    table = dealt("T {} T {} 2".format(*dealers.split()), rules_hit_soft_17=hits_soft_17)
    assert len(table.send(STAND).status.dealer.cards) == cards


@pytest.mark.parametrize(("cut_card", "seen"), [(25, 3), (26, 16)])
def test_the_shoe_is_shuffled_when_the_cut_card_is_reached(cut_card, seen):
    # The first round takes 13 of the 52 cards.
    table = dealt("2 T 2 T 2 2 3 3 3 A A A T 5 6 7", rules_decks=1, table_cut_card=cut_card)
    table.send(*[HIT] * 9)
    assert table.status.cards_seen == 13
    table.engine.resume(replace(table.game, on_top=("5", "6", "7")))
    assert table.send(Deal()).status.cards_seen == seen


def test_a_round_keeps_its_rules_when_the_settings_change():
    status = dealt("T 9 T 8").send(Set({"rules.decks": 1})).status
    assert (status.rules.decks, status.cards_seen) == (6, 3)


def test_a_lock_holds_all_but_itself_and_the_counting_drill():
    table = Playing().send(Set({"table.locked": True}), Set({"trainer.pairs": True}))
    assert table.refusal(Set({"rules.decks": 1, "table.locked": False})) == "Settings locked"
    table.send(Set({"table.locked": False}), Set({"rules.decks": 1}))
    assert Playing(table_locked=True).refusal(Set({"table.locked": False})) == "Settings locked"


@pytest.mark.parametrize(
    ("hinted", "hints_by", "grade_by", "play", "verdict"),
    [
        (False, "exact", "basic", HIT, (True, "basic")),
        (False, "exact", "basic", STAND, (True, "basic")),
        (True, "basic", "exact", STAND, (True, "exact")),
        (False, "basic", "exact", STAND, (False, "exact")),
        (True, "basic", "exact", Choose(Action.DOUBLE), (False, "exact")),
    ],
)
def test_a_play_is_right_by_its_standard_its_hint_or_the_cards(
    hinted, hints_by, grade_by, play, verdict
):
    # The chart stands on 12 against a 4, but T,2 is better hit.
    table = dealt("T 4 2 9 5", advisor_play=hints_by, trainer_grade_by=grade_by)
    decision = table.send(*[Hint()] * hinted, play).engine.entries[0]
    assert (decision.correct, decision.standard, decision.player, decision.bet) == (
        *verdict,
        1,
        1000,
    )


def test_a_right_count_leads_straight_to_the_bets():
    table = dealt("T 9 T T", trainer_ask_count=1).send(STAND)
    assert {"answer", "quit"} <= {each.do for each in table.status.legal}
    assert table.send(Answer(-3)).status.question is None


def test_leaving_or_sitting_out_takes_back_only_ones_own_bet_and_keeps_the_others_seats():
    table = Playing(table_seats=4).send(*(BuyIn(who, 9) for who in (1, 2, 3, 4)))
    table.send(Bet(1, 1), Bet(2, 1), Bet(3, 1), SitOut(1), SitOut(1, out=False), Leave(2))
    seats = [(each.player, each.state) for each in table.status.players if each.seat]
    assert seats == [(1, "betting"), (3, "ready"), (4, "betting")]


def test_a_new_game_ends_the_round_in_play():
    assert dealt("T 9 T 8").send(NewGame()).status.hands == ()


def test_each_hand_is_named_and_nobody_may_play_a_computers():
    table = Playing("T T 9 T T 8", table_computers=1).send(Rename(1, "Ann"), BuyIn(1, 9), Bet(1, 1))
    assert [hand.name for hand in table.status.hands] == ["C1", "Ann"]
    assert "choose" not in {each.do for each in table.status.legal}
    table.engine.send(A_COMPUTER, STAND)
    assert table.send(STAND).status.banks == (None, 10)


def test_money_on_insurance_cannot_be_staked_again():
    table = dealt("5 A 6 7", bet=44).send(Choose(Action.INSURE))
    assert table.refusal(Choose(Action.DOUBLE)) == "Need $10 more"


def test_insurance_is_lost_once_however_the_hand_is_split():
    table = dealt("8 A 8 7 T T").send(Choose(Action.INSURE), Choose(Action.SPLIT), STAND, STAND)
    assert table.status.banks == (95,)


def test_the_next_seat_plays_after_split_aces():
    table = Playing("A T 9 A 8 8 5 5", table_seats=2).send(BuyIn(1, 9), BuyIn(2, 9))
    table.send(Bet(1, 1), Bet(2, 1), Choose(Action.SPLIT))
    assert [(hand.total, hand.turn) for hand in table.status.hands] == [
        (16, False),
        (16, False),
        (18, True),
    ]
