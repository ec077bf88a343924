"""Advice by each standard, as the screens ask for it."""

import random
import sys

import pytest

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import DECK, count_ranks, full_shoe, without
from bjbox.blackjack.hand import INSURANCE
from bjbox.strategy import charts, crossovers, curves, indices
from bjbox.strategy.answers import answer
from bjbox.strategy.counts import COUNTS, HI_LO, Count, mean_shoe
from bjbox.strategy.own_indices import parse_index
from bjbox.strategy.questions import Index, Method, Spot, WhatEdge, WhatToPlay
from bjbox.strategy.solver.dealer import dealer_showing
from bjbox.strategy.values import spot_of

STANDARDS = ["exact", "indices", "basic"]
USUAL, SURRENDER = Rules(), Rules(surrender=True)
STAND, HIT, DOUBLE, SPLIT = Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT
OFFER = Spot((1, 2), 1, INSURANCE)
KO = COUNTS["ko"]

# Don Schlesinger's Illustrious 18 and Fab 4, for several decks and a dealer who stands on soft 17.
PUBLISHED = {
    "insurance": 3,
    "16 v T stand": 0,
    "15 v T stand": 4,
    "T,T v 5 split": 5,
    "T,T v 6 split": 4,
    "10 v T double": 4,
    "12 v 3 stand": 2,
    "12 v 2 stand": 3,
    "11 v A double": 1,
    "9 v 2 double": 1,
    "10 v A double": 4,
    "9 v 7 double": 3,
    "16 v 9 stand": 5,
    "13 v 2 stand": -1,
    "12 v 4 stand": 0,
    "12 v 5 stand": -2,
    "12 v 6 stand": -1,
    "13 v 3 stand": -2,
    "14 v T surrender": 3,
    "15 v T surrender": 0,
    "15 v 9 surrender": 2,
    "15 v A surrender": 1,
}


def ask(spot, unseen, standard="indices", rules=USUAL, count=HI_LO, own=None):
    own = tuple(parse_index(*entry) for entry in (own or {}).items())
    return answer(WhatToPlay(rules, spot, unseen, Method(standard, count, own)))


def play(hand, upcard, true_count=None, standard="indices", rules=USUAL, **method):
    """At that true count half way through the shoe, or else off the top."""
    unseen = without(full_shoe(rules.decks), [*hand, upcard])
    if true_count is not None:
        unseen = mean_shoe(method.get("count", HI_LO), 26 * rules.decks, true_count)
    return ask(spot_of(rules, hand, upcard), unseen, standard, rules, **method)


def by_play(listed):
    return {(index.hand, index.dealer, index.action): index.index for index in listed}


def test_hi_lo_comes_within_one_of_the_published_indices():
    derived = by_play(indices.all_indices(SURRENDER, Method("indices", HI_LO)))
    for key, index in by_play(parse_index(*entry) for entry in PUBLISHED.items()).items():
        assert abs(derived[key] - index) <= 1, key


def test_every_listed_index_is_where_the_advice_changes():
    rows = {row.name: row for row in crossovers.index_rows(SURRENDER)}
    for index in indices.all_indices(SURRENDER, Method("indices", HI_LO))[1:]:
        row, upcard = rows[index.hand], "A23456789T".index(index.dealer) + 1
        legal = charts.from_on(index.action, row.spot(SURRENDER, row.hands[0], upcard).legal)
        spot = Spot(row.hands[0], upcard, legal)
        steps = (-0.01, 0) if index.below else (0, -0.01)
        at, below = (mean_shoe(HI_LO, 156, index.index + step) for step in steps)
        assert ask(spot, at, rules=SURRENDER).index == index
        assert ask(spot, at, rules=SURRENDER).action is index.action
        assert ask(spot, below, rules=SURRENDER).action is not index.action


@pytest.mark.parametrize(
    ("hand", "upcard", "true_count", "rules", "action"),
    [
        ("54", "2", 1, USUAL, "double"),
        ("T5", "9", 2, SURRENDER, "surrender"),
        ("T6", "T", 1, SURRENDER, "surrender"),
        ("T24", "T", 1, SURRENDER, "stand"),
        ("T6", "T", -1 / 3, USUAL, "hit"),
        ("88", "T", 7, USUAL, "split"),
        ("88", "T", 9, USUAL, "stand"),
        ("88", "T", 0, SURRENDER, "split"),
        ("77", "T", 5, SURRENDER, "surrender"),
        ("55", "T", 5, USUAL, "double"),
        ("77", "T", 0, Rules(decks=1), "stand"),
        ("T5", "A", 0, Rules(surrender=True, hit_soft_17=True), "surrender"),
        ("T5", "A", -3, Rules(surrender=True, hit_soft_17=True), "hit"),
        ("88", "A", -3, Rules(decks=2, surrender=True, hit_soft_17=True), "surrender"),
    ],
)
def test_play_by_indices(hand, upcard, true_count, rules, action):
    assert play(hand, upcard, true_count, rules=rules).action == action


@pytest.mark.parametrize("standard", STANDARDS)
class TestEveryStandard:
    def test_15_against_an_ace_depends_on_the_soft_17_rule(self, standard):
        stands = play("T5", "A", None, standard, SURRENDER)
        assert (stands.action, round(stands.values[HIT], 3)) == (HIT, -0.483)
        hits = play("T5", "A", None, standard, Rules(surrender=True, hit_soft_17=True))
        assert hits.action is Action.SURRENDER

    def test_jack_and_king_are_twenty(self, standard):
        assert play("JK", "6", None, standard).action is STAND

    def test_aces_that_cannot_be_split_are_soft_12(self, standard):
        assert ask(Spot((1, 1), 6, (STAND, HIT)), full_shoe(5), standard).action is HIT

    @pytest.mark.parametrize(("ranks", "action"), [((1, 7), STAND), ((1, 6), HIT), ((6, 5), HIT)])
    def test_a_double_that_cannot_be_made(self, standard, ranks, action):
        assert ask(Spot(ranks, 5, (STAND, HIT)), full_shoe(5), standard).action is action

    def test_split_aces_resplit_rather_than_stand_on_12(self, standard):
        spot, poor = Spot((1, 1), 1, (STAND, SPLIT), hands=2), mean_shoe(HI_LO, 156, -6)
        assert ask(spot, poor, standard, Rules(resplit_aces=True)).action is SPLIT

    def test_whole_rounds_get_legal_advice_and_a_value_for_each_legal_action(self, standard):
        dice, rules = random.Random(3), Rules(decks=1, surrender=True, resplit_aces=True)
        for _ in range(60):
            round = Round.start(rules, {0: 100}, {0: dice.choice([100, 200, 900])})
            unseen = count_ranks(dice.sample(DECK, dice.randint(0, 30)))
            while round.need is not Need.NOTHING:
                if round.legal:
                    advice = ask(Spot.of(round), unseen, standard, rules)
                    assert tuple(advice.values) == round.legal
                    round = round.choose(advice.action)
                elif round.need is Need.HOLE_CARD:
                    round = round.hole_dealt()
                elif round.need is Need.PEEK:
                    round = round.peeked(False)
                else:
                    round = round.dealt(dice.choice("AA2488T"))


@pytest.mark.parametrize(
    ("standard", "tens", "action"),
    [("exact", 11, "insure"), ("exact", 10, "decline"), ("basic", 20, "decline")],
)
def test_insurance_needs_over_a_third_of_the_cards_to_be_tens(standard, tens, action):
    advice = ask(OFFER, (0,) * 8 + (30 - tens, tens), standard)
    assert advice.action == action
    assert advice.values["insure"] == pytest.approx(tens / 30 - (30 - tens) / 30 / 2)


def test_a_soft_hand_insures_at_the_index():
    assert ask(OFFER, mean_shoe(HI_LO, 156, 3)).action is Action.INSURE
    assert ask(OFFER, mean_shoe(HI_LO, 156, 2.9)).action is Action.DECLINE


def test_advice_says_what_it_gives_up():
    advice = play("T2", "4", None, "basic")
    assert (advice.action, advice.best, round(advice.cost, 6)) == (STAND, HIT, 0.000751)


def test_an_own_index_replaces_the_derived_one():
    assert play("T6", "T", 1).action is STAND
    advice = play("T6", "T", 1, own={"16 v T stand": 2})
    assert (advice.action, advice.index) == (HIT, Index("16", "T", STAND, 2, own=True))
    assert play("88", "T", 1, rules=SURRENDER, own={"16 v T surrender": -5}).action is SPLIT
    assert play("77", "T", 1, own={"7,7 v T stand": 0}).action is STAND


def test_own_indices_are_listed_once_and_only_where_the_rules_allow():
    own = parse_index("16 v T stand", 2), parse_index("15 v T surrender", 0)
    listed = indices.all_indices(USUAL, Method("indices", HI_LO, own))
    sixteen = [index for index in listed if (index.hand, index.dealer) == ("16", "T")]
    assert sixteen == [index for index in listed if index.own] and len(sixteen) == 1


def test_an_unbalanced_counts_own_index_is_a_running_count():
    at_two, at_three = (mean_shoe(KO, 52, count) for count in (2.01, 3.01))
    for unseen, action in ((at_two, "decline"), (at_three, "insure")):
        assert ask(OFFER, unseen, count=KO, own={"insurance": 3}).action == action
    early = mean_shoe(KO, 260, 3.5)
    assert KO.running(early) < 3
    assert ask(OFFER, early, count=KO, own={"insurance": 3}).action == "decline"


def test_an_unbalanced_counts_index_is_shown_as_the_running_count_that_reaches_it():
    index = Index("16", "T", STAND, 0)
    assert [index.shown(KO, left) for left in (312, 156, 20)] == [-20, -8, 3]
    assert index.shown(HI_LO, 156) == 0


def test_doubling_the_tags_doubles_the_indices():
    doubled = Count("Double", tuple(2 * tag for tag in HI_LO.tags))
    assert play("T5", "A", 0, count=doubled).index.index in (19, 20)


def test_tags_too_small_to_move_the_count_follow_the_chart():
    advice = play("T6", "T", count=Count("Tiny", (1e-200,) + (0,) * 9))
    assert (advice.action, advice.index) == (HIT, None)


def test_one_hand_derives_only_its_own_cell():
    crossovers.conditions.cache_clear()
    curves._play_curves.cache_clear()
    play("T6", "T", 0)
    assert curves._play_curves.cache_info().currsize == 1


def test_an_answer_cut_short_anywhere_can_be_asked_again():
    unseen = without(full_shoe(2), "996")
    question = WhatToPlay(Rules(decks=2), spot_of(USUAL, "99", "6"), unseen, Method("indices", KO))

    def answer_afresh(most_steps):
        """Returns how many steps it took."""
        for cached in (crossovers.conditions, curves._play_curves, dealer_showing):
            cached.cache_clear()
        steps, tracer = 0, sys.gettrace()

        def trace(*_):
            nonlocal steps
            steps += 1
            if steps > most_steps:
                raise TimeoutError
            return trace

        sys.settrace(trace)
        try:
            answer(question)
        finally:
            sys.settrace(tracer)
        return steps

    expected, steps = answer(question), answer_afresh(float("inf"))
    for most_steps in range(1, steps * 9 // 10, steps // 11):
        with pytest.raises(TimeoutError):
            answer_afresh(most_steps)
        assert answer(question) == expected


def test_the_edge_follows_the_cards():
    poor, rich = (answer(WhatEdge(USUAL, mean_shoe(HI_LO, 156, count))) for count in (-3, 3))
    assert poor < -0.015 and rich > 0.01
