from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Rules, Shoe, Table
from bjbox.blackjack.cards import DECK, is_blackjack, total_of
from bjbox.blackjack.payouts import nets
from bjbox.blackjack.shoe import stacked
from bjbox.errors import Refused

any_rules = st.builds(Rules, **dict.fromkeys(Rules.__struct_fields__, ...))


def shuffler(seed):
    random = Random(seed)
    return lambda cards: random.sample(cards, len(cards))


def deal(cards, seats=1, **rules):
    bets = dict.fromkeys(range(seats), 1000)
    shuffle = lambda deck: stacked(deck, cards.split())  # noqa: E731
    return Table.deal(None, Round.start(Rules(**rules), bets, {}), 75, shuffle)[-1]


def play(table, *actions):
    for action in actions:
        table = table.choose(Action(action), list)[-1]
    return table


def faces(cards):
    return "".join(card[0] for card in cards)


def paid_by_the_book(round):
    """The payouts again, written from the rule book and sharing nothing with the engine's."""
    dealer, blackjack, net = total_of(round.dealer).points, is_blackjack(round.dealer), Counter()
    rules, tie = round.rules, -round.rules.dealer_wins_ties
    early = rules.early_surrender in (["any"] if round.dealer[0][0] == "A" else ["ten", "any"])
    for hand in round.hands:
        mine, stake = total_of(hand.cards).points, hand.bet * (1 + hand.doubled)
        natural = mine == 21 and len(hand.cards) == 2 and not hand.split
        wins, stakes = map(int, rules.blackjack_pays.split(":"))
        if hand.surrendered and (early or not blackjack):
            won = -stake / 2
        elif blackjack and natural:
            won = tie * stake
        elif blackjack and (rules.dealer_peeks or rules.original_bets_only):
            won = 0 if hand.seat in net else -hand.bet
        elif blackjack or mine > 21:
            won = -stake
        elif natural:
            won = hand.bet * wins / stakes
        elif len(hand.cards) == rules.charlie or not mine <= dealer <= 21:
            won = stake
        else:
            won = tie * stake if mine == dealer else -stake
        net[hand.seat] += won + (hand.insurance or 0) * (2 if blackjack else -1)
    return dict(net)


@settings(max_examples=60)
@given(any_rules, st.integers(1, 7), st.sampled_from([75, 100]), st.integers())
def test_cards_and_money_are_conserved(rules, seats, cut_card, seed):
    random, shuffle, table, discards = Random(seed), shuffler(seed), None, Counter()
    for _ in range(40):
        bets = {seat: 100 * random.randint(1, 25) for seat in range(seats)}
        purses = {seat: bet * random.choice([2, 3, 5, 20]) // 2 for seat, bet in bets.items()}
        steps = Table.deal(table, Round.start(rules, bets, purses), cut_card, shuffle)
        while not steps[-1].over:
            legal = steps[-1].round.legal
            action = Action.SPLIT if Action.SPLIT in legal else random.choice(legal)
            steps += steps[-1].choose(action, shuffle)
        for step in steps:
            if step.shuffled:
                discards.clear()
            if not step.shoe.cards and not discards:
                return  # every card is on the table, and the dealer opens another deck
            out = Counter([*step.round.cards, *([step.hole] if step.hole else [])])
            assert Counter(step.shoe.cards) + out + discards == Counter(DECK * rules.decks)
        table = steps[-1]
        discards += Counter(table.round.cards)
        assert table.hole is None
        assert nets(table.round) == paid_by_the_book(table.round)
        for seat, net in nets(table.round).items():
            assert net >= -purses[seat]
            assert len(table.round.hands_of(seat)) <= rules.max_hands


def test_the_order_of_dealing():
    table = deal("2 3 9 4 5 T 6", seats=2)
    assert [faces(hand.cards) for hand in table.round.hands] == ["24", "35"]
    assert (faces(table.round.dealer), table.hole[0], table.shoe.cards[0][0]) == ("9", "T", "6")


def test_a_split_hand_is_finished_before_the_next_gets_its_second_card():
    table = play(deal("8 6 8 T 2 5 3"), "split", "hit")
    assert [faces(hand.cards) for hand in table.round.hands] == ["825", "8"]


def test_resplits_stop_at_the_limit():
    table = play(deal("8 6 8 T 8 8", max_hands=3), "split", "split")
    assert Action.SPLIT not in table.round.legal
    with pytest.raises(Refused, match="3 hands at most"):
        play(table, "split")


def test_aces_that_may_be_resplit_offer_only_split_or_stand():
    table = play(deal("A 6 A T A", resplit_aces=True), "split")
    assert table.round.legal == (Action.STAND, Action.SPLIT)


@pytest.mark.parametrize(
    ("double", "cards", "allowed"),
    [("9-11", "5 6 4", True), ("10-11", "5 6 4", False), ("9-11", "A 6 8", False)],
)
def test_doubling_limits_are_on_hard_totals(double, cards, allowed):
    assert (Action.DOUBLE in deal(cards, double=double).round.legal) is allowed


@pytest.mark.parametrize(
    ("cards", "actions"), [("T 6 6 5 T", ["hit"]), ("T 6 6 5", ["surrender"]), ("A 6 T 5", [])]
)
def test_the_dealer_turns_the_hole_card_but_draws_only_against_a_live_hand(cards, actions):
    assert faces(play(deal(cards, surrender=True), *actions).round.dealer) == "65"


@pytest.mark.parametrize(
    ("cards", "actions", "net", "dealer"),
    [
        ("6 T 5 9 A", ["double"], -2000, "TA"),
        ("8 T 8 T T A", ["split", "stand", "stand"], -2000, "TA"),
        ("T T 6 A", ["surrender"], -1000, "TA"),
        ("T T 6 9", ["surrender"], -500, "T9"),
        ("A T T A", [], 0, "TA"),
        ("A 6 T", [], 1500, "6"),
        ("T A 6 T T", ["insure", "hit"], 0, "AT"),
        ("T A 6 T", ["decline", "hit"], -1000, "A"),
        ("5 T 6 T A", ["hit"], -1000, "TA"),
    ],
)
def test_no_hole_card(cards, actions, net, dealer):
    table = play(deal(cards, dealer_peeks=False, surrender=True), *actions)
    assert (nets(table.round), faces(table.round.dealer)) == ({0: net}, dealer)


def test_a_shoe_that_runs_dry_goes_on_from_its_discards_and_then_ends():
    rules, last_four = Rules(decks=1), ("TS", "TH", "6S", "6H")
    last = Table(Shoe(1, last_four), Round.start(rules, {}, {}))
    table = Table.deal(last, Round.start(rules, {0: 1000}, {}), 100, shuffler(0))[-1]
    refilled = next(step for step in table.choose(Action.HIT, shuffler(0)) if step.shuffled)
    assert sorted(refilled.shoe.cards) == sorted(set(DECK) - set(last_four))
    assert refilled.needs_shuffle(rules, 100)


def test_the_classic_cut_card_comes_when_fewer_than_ten_cards_remain():
    assert [Shoe(1, DECK[:left]).past(82) for left in (10, 9)] == [False, True]


def test_new_rules_bring_a_new_shoe():
    table = play(deal("T 9 T T"), "stand")
    assert not table.needs_shuffle(Rules(), 75)
    assert table.needs_shuffle(replace(Rules(), hit_soft_17=True), 75)


def test_stacking_moves_cards_and_makes_none():
    cards = stacked(DECK, ["T", "T", "T", "T", "T", "KS", "TH"])
    assert sorted(cards) == sorted(DECK)
    assert cards[5:7] == ["KS", "TH"]
    with pytest.raises(Refused, match="that many of A"):
        stacked(DECK, ["A"] * 5)
