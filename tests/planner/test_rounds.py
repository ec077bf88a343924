"""The arrays against the game's own engine, round for round on the same shoes."""

import random
from collections import defaultdict

import numpy as np
import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action, Round, Rules, Table
from bjbox.blackjack.cards import DECK, name_of, total_of
from bjbox.blackjack.hand import PLAYS
from bjbox.blackjack.payouts import nets
from bjbox.schema import settings_of
from bjbox.settings import AdvisorSettings, Settings
from bjbox.strategy.charts import basic_play
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.indices import index_play
from bjbox.strategy.planner.kinds import Kinds
from bjbox.strategy.planner.next_card import NextCardValues
from bjbox.strategy.planner.players import ChartPlayer, IndexPlayer
from bjbox.strategy.planner.rounds import Rounds
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Shoes
from bjbox.strategy.questions import Spot

CHOICES = {name: rule.options for name, rule in settings_of(Rules).items()}


def whim(rules, spot):
    """Any legal play, but always the same in one spot. It splits and hits far more than a chart."""
    total = total_of(tuple(map(name_of, spot.ranks)))
    cards = min(len(spot.ranks), rules.charlie or 3)
    eager = [play for play in spot.legal if play in (Action.SPLIT, Action.HIT)] * 3
    dice = random.Random(f"{total} {cards} {spot.upcard} {spot.legal}")
    return dice.choice([*spot.legal, *eager * (total.points < 17 or total.soft)])


class WhimsicalPlayer:
    def __init__(self, game, insuring):
        self.game, self.insuring = game, insuring

    def insures(self, shoes, tables):
        return (shoes.cards_unseen(tables) % 2 == 0) & self.insuring

    def play(self, shoes, tables, spots):
        hands = self.game.hands
        upcards, states = np.divmod(spots, len(hands))
        for at in np.flatnonzero(hands.choosing[states]):
            play = whim(self.game.rules, hands.spot(states[at], upcards[at]))
            states[at] = hands.after_play[states[at], PLAYS.index(play)]
        return states


def kinds_left(shoes, table):
    """The order of the cards that the table's shoe holds, from its next card on."""
    return shoes.cards.ravel()[shoes._first[table] :][: shoes.size]


def by_arrays(game, players, shoes, cut_card, two_hands):
    """For each shoe, what each round won and how many cards it left; and its orders of cards."""
    worths, rounds = NextCardValues(game), defaultdict(list)
    orders = [[cards[:-1]] for cards in shoes.cards]
    while len(shoes):
        won = Rounds(game, worths, players, shoes, two_hands(shoes.remaining)).play()
        assert np.isfinite(shoes.luck).all()
        for table, shoe in enumerate(shoes.numbers):
            rounds[shoe].append((round(1000 * won[table]), shoes.remaining[table]))
            orders[shoe] += [kinds_left(shoes, table)] * int(shoes._refilled[table])
        shoes.begin_round(cut_card)
    return [(rounds[shoe], orders[shoe]) for shoe in sorted(rounds)]


def by_engine(game, others, choose, orders, cut_card, two_hands):
    """`orders` are the kinds as they were first shuffled, and as they were if the shoe ran dry."""
    orders = iter(orders)

    def shuffle(cards):
        piles = defaultdict(list)
        for card in cards:
            piles[game.kinds.deck[DECK.index(card)]].append(card)
        return [piles[kind].pop() for kind in next(orders)[: len(cards)]]

    table, rounds = None, []
    while table is None or not table.needs_shuffle(game.rules, cut_card):
        left = len(table.shoe.cards) if table else 52 * game.rules.decks
        mine = range(others, others + 1 + two_hands(left))
        bets = dict.fromkeys(range(mine.stop), 1000)
        table = Table.deal(table, Round.start(game.rules, bets, {}), cut_card, shuffle)[-1]
        while not table.over:
            table = table.choose(choose(table, table.round.hand.seat in mine), shuffle)[-1]
        rounds.append((sum(nets(table.round)[seat] for seat in mine), len(table.shoe.cards)))
    return rounds


def assert_agree(game, players, choose, cut_card, many, seed, hands):
    def two_hands(cards_left):
        """In two rounds of three, so that the tables of one batch differ."""
        return (cards_left % 3 > 0) & (hands == 2)

    shoes = Shoes.shuffled(many, game.rules.decks, game.kinds, np.random.default_rng(seed))
    for rounds, orders in by_arrays(game, players, shoes, cut_card, two_hands):
        assert rounds == by_engine(game, len(players) - 1, choose, orders, cut_card, two_hands)


def mixes(many):
    """Rules mixed at random, in which every value of every rule has its turn."""
    dice = random.Random(1)
    columns = [dice.sample((list(each) * many)[:many], many) for each in CHOICES.values()]
    return [Rules(**dict(zip(CHOICES, row, strict=True))) for row in zip(*columns, strict=True)]


RULES = [
    Rules(),
    Rules(decks=2, dealer_peeks=False, original_bets_only=True, resplit_aces=True),
    Rules(decks=2, early_surrender="any", hit_split_aces=True, double_after_hit=True),
    *mixes(16),
]


@pytest.mark.parametrize("case", range(len(RULES)))
@pytest.mark.parametrize("hands", [1, 2])
def test_any_way_of_playing_agrees_under_every_rule(case, hands):
    rules, others, cut_card = RULES[case], (0, 1, 3)[case % 3], (75, 100)[case % 2]
    game = RuleArrays(rules, Kinds(HI_LO))
    players = [WhimsicalPlayer(game, insuring=seat == others) for seat in range(others + 1)]

    def choose(table, mine):
        if Action.INSURE in table.round.legal:
            return Action.INSURE if mine and sum(table.unseen) % 2 == 0 else Action.DECLINE
        return whim(rules, Spot.of(table.round))

    assert_agree(game, players, choose, cut_card, 2 * (12 // rules.decks), case, hands)


OWN = {"16 v T stand": "> 0", "12 v 4 stand": 0.5, "13 v 2 hit": "-2-", "12 v 2 stand": "> 2"}


@pytest.mark.parametrize(
    ("advisor", "own", "others"),
    [
        ({}, OWN, 0),
        ({"decks_to": "whole", "rounding": "toward-zero"}, OWN, 0),
        ({"decks_to": "half", "rounding": "nearest"}, OWN, 1),
        ({"count": "red-7"}, {"insurance": 2, "15 v T stand": -3, "12 v 3 stand": -6}, 2),
    ],
)
def test_the_chart_and_the_indices_agree(advisor, own, others):
    advisor = AdvisorSettings(**advisor)
    settings = Settings(advisor=advisor, indices={advisor.count: own})
    rules, method = settings.rules, settings.method("indices")
    game = RuleArrays(rules, Kinds(method.count))
    me = IndexPlayer(game, method)

    def choose(table, mine):
        if not mine:
            return basic_play(rules, Spot.of(table.round))
        seen_by = replace(method, count=method.count.with_unseen([*table.shoe.cards, table.hole]))
        return index_play(rules, Spot.of(table.round), table.unseen, seen_by)[0]

    assert_agree(game, [*[ChartPlayer(game)] * others, me], choose, 90, 20, seed=1, hands=2)


@pytest.mark.parametrize("depth", [1, 30, 44])
def test_a_round_that_is_dealt_again_uses_the_same_cards_from_another_cut(depth):
    kinds = Kinds(HI_LO)
    shoes = Shoes.shuffled(2, 1, kinds, np.random.default_rng(1))
    for _ in range(depth):
        shoes.draw()
    shoes.begin_round(100)
    assert shoes.repeat(np.array([1, 4])).tolist() == [0, 1, 1, 1, 1]
    left = shoes.cards[1, depth:-1]
    drawn = np.array([shoes.draw() for _ in left]).T
    for turn, cards in enumerate(drawn[1:]):
        assert cards.tolist() == np.roll(left, -(turn * len(left) // 4)).tolist()
    # Each then runs dry, and goes on with the cards of the earlier rounds.
    discards = np.array([shoes.draw() for _ in range(depth)]).T
    assert all(sorted(cards) == sorted(shoes.cards[1, :depth]) for cards in discards[1:])
