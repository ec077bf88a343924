"""The arrays against the game's own engine, round for round on the same shoes."""

import random
from collections import defaultdict

import numpy as np
import pytest
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules, Table
from bjbox.blackjack.cards import DECK, name_of, total_of
from bjbox.blackjack.hand import PLAYS
from bjbox.blackjack.payouts import nets
from bjbox.schema import settings_of
from bjbox.settings import AdvisorSettings, Settings
from bjbox.strategy.charts import basic_play
from bjbox.strategy.counts import HI_LO
from bjbox.strategy.indices import all_indices, index_play
from bjbox.strategy.planner.players import ChartPlayer, IndexPlayer
from bjbox.strategy.planner.rounds import Rounds
from bjbox.strategy.planner.rule_arrays import RuleArrays
from bjbox.strategy.planner.shoes import Kinds, Shoes
from bjbox.strategy.planner.worths import Worths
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


def by_arrays(game, players, shoes, cut_card):
    """For each shoe, what each round won and how many cards it left."""
    worths, rounds = Worths(game), defaultdict(list)
    while len(shoes):
        won = Rounds(game, worths, players, shoes, np.zeros(len(shoes), int)).play()
        assert np.isfinite(shoes.luck).all()
        for shoe, net, left in zip(shoes.numbers, won, shoes.remaining, strict=True):
            rounds[shoe].append((round(1000 * net), left))
        shoes.begin_round(cut_card)
    return [rounds[shoe] for shoe in sorted(rounds)]


def by_engine(game, seats, choose, orders, cut_card):
    """`orders` are the kinds as they were first shuffled, and as they were if the shoe ran dry."""
    orders = iter(orders)

    def shuffle(cards):
        piles = defaultdict(list)
        for card in cards:
            piles[game.kinds.deck[DECK.index(card)]].append(card)
        return [piles[kind].pop() for kind in next(orders)[: len(cards)][::-1]]

    table, bets, rounds = None, dict.fromkeys(range(seats), 1000), []
    while table is None or not table.needs_shuffle(game.rules, cut_card):
        table = Table.deal(table, game.rules, cut_card, bets, {}, shuffle)[-1]
        while not table.over:
            table = table.choose(choose(table, table.round.hand.seat == seats - 1), shuffle)[-1]
        rounds.append((nets(table.round)[seats - 1], len(table.shoe.cards)))
    return rounds


def assert_agree(game, players, choose, cut_card, many, seed):
    shoes = Shoes.shuffled(many, game.rules.decks, game.kinds, np.random.default_rng(seed))
    first = shoes.cards.copy()
    for shoe, rounds in enumerate(by_arrays(game, players, shoes, cut_card)):
        orders = first[:, shoe], shoes.cards[:, shoe]
        assert rounds == by_engine(game, len(players), choose, orders, cut_card)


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
def test_any_way_of_playing_agrees_under_every_rule(case):
    rules, others, cut_card = RULES[case], (0, 1, 3)[case % 3], (75, 100)[case % 2]
    game = RuleArrays(rules, Kinds(HI_LO))
    players = [WhimsicalPlayer(game, insuring=seat == others) for seat in range(others + 1)]

    def choose(table, mine):
        if Action.INSURE in table.round.legal:
            return Action.INSURE if mine and sum(table.unseen) % 2 == 0 else Action.DECLINE
        return whim(rules, Spot.of(table.round))

    assert_agree(game, players, choose, cut_card, 2 * (20 // rules.decks), seed=case)


@pytest.mark.parametrize(
    ("name", "own", "others"),
    [
        ("hi-lo", {"16 v T stand": "> 0", "12 v 4 stand": 0.5}, 0),
        ("red-7", {"insurance": 2, "15 v T stand": -3, "12 v 3 stand": -6}, 2),
    ],
)
def test_the_chart_and_the_indices_agree(name, own, others):
    settings = Settings(advisor=AdvisorSettings(count=name), indices={name: own})
    rules, method = settings.rules, settings.method("indices")
    game = RuleArrays(rules, Kinds(method.count))
    me = IndexPlayer(game, method, all_indices(rules, method))

    def choose(table, mine):
        if not mine:
            return basic_play(rules, Spot.of(table.round))
        seen_by = replace(method, count=method.count.with_unseen([*table.shoe.cards, table.hole]))
        return index_play(rules, Spot.of(table.round), table.unseen, seen_by)[0]

    assert_agree(game, [*[ChartPlayer(game)] * others, me], choose, 90, 30, seed=1)
