"""The solver's two answers: one decision, and a whole round. The cards are taken as possible."""

from collections.abc import Sequence

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, Counts, Rank, full_shoe
from bjbox.strategy.questions import Spot
from bjbox.strategy.solver import endgame
from bjbox.strategy.solver.draws import DRAWS, NOTHING, SIZE, WITH, Bools
from bjbox.strategy.solver.split import hands_allowed, pair_rows, split, split_or_not
from bjbox.strategy.solver.tree import Tree, beats

ActionValues = dict[Action, float]


def spot_values(rules: Rules, spot: Spot, unseen: Counts) -> ActionValues:
    """What each legal action wins for each unit of the hand's bet."""
    return spot_values_in(rules, spot, [unseen])[0]


def spot_values_in(
    rules: Rules, spot: Spot, shoes: Sequence[Counts], rough: bool = False
) -> list[ActionValues]:
    """The same for each of several lots of unseen cards. One pass solves them all.

    `rough` values have six good digits, and take half the time.
    """
    if Action.INSURE in spot.legal:
        return [{Action.DECLINE: 0.0, Action.INSURE: _insurance(unseen)} for unseen in shoes]
    game, peeked = endgame.Endgame(rules, spot.upcard), is_after_peek(rules, spot)
    # If the dealer has peeked and plays on, the cards cannot all make a blackjack. Ignore them.
    shoes = [(0,) * len(RANKS) if peeked and game.stake(shoe) < 1e-9 else shoe for shoe in shoes]
    if spot.hands == 1 and sorted(spot.ranks) == [ACE, TEN]:
        return [{Action.STAND: float(rules.payout) if peeked else game.natural(s)} for s in shoes]

    # Fractions of the last few cards can overshoot what there is to win or lose.
    most = {Action.HIT: 1.0 + rules.double_after_hit, Action.DOUBLE: 2.0}
    most = dict.fromkeys(spot.legal, 1.0) | most | {Action.SPLIT: 2.0 * rules.max_hands}

    def value(action: Action, won: float, stake: float) -> float:
        # The stake leaves out a blackjack that takes one bet. A seat's hands share that loss.
        value = won / stake if peeked else won - (1 - stake) / spot.hands
        return min(max(value, -most[action]), most[action])

    return [
        {action: value(action, won[action], stake) for action in spot.legal}
        for won, stake in zip(
            _plays(rules, spot, shoes, rough), map(game.stake, shoes), strict=True
        )
    ]


def is_after_peek(rules: Rules, spot: Spot) -> bool:
    """Whether this spot's values take it as known that the dealer has no blackjack."""
    early = Action.SURRENDER in spot.legal and rules.surrenders_early(spot.upcard)
    return rules.dealer_peeks and not early


def _plays(rules: Rules, spot: Spot, shoes: Sequence[Counts], rough: bool) -> list[ActionValues]:
    """What each play wins, times the chance that the bet is still at stake."""
    first = spot.ranks[0]
    split_from = first if spot.hands > 1 else None
    splits = {first: hands_allowed(rules, first, spot.hands)} if Action.SPLIT in spot.legal else {}
    if any(endgame.may_run_dry(_with(shoe, spot.upcard, *spot.ranks), splits) for shoe in shoes):
        if len(shoes) > 1:
            return [_plays(rules, spot, [shoe], rough)[0] for shoe in shoes]
        game = endgame.Endgame(rules, spot.upcard)
        won = game.plays(shoes[0], game.hand(spot.ranks, split_from))
        if splits:
            won[Action.SPLIT] = game.split(shoes[0], first, splits[first])
        return [won]

    # A split needs the play of every hand that holds one of the pair, so its tree starts there.
    held, put_back = ((first,), (first,)) if splits else (spot.ranks, ())
    shoes = [_with(shoe, spot.upcard, *put_back) for shoe in shoes]
    tree = Tree(rules, shoes, (spot.upcard,), held, rough)
    row = np.array([WITH[NOTHING, first - 1] if splits else NOTHING])
    plays = tree.plays(row, split_from)
    if Action.SURRENDER in spot.legal:
        plays[Action.SURRENDER] = tree.surrender(row)
    if splits:
        plays[Action.SPLIT] = split(tree, first, splits[first])
    by_shoe = (np.vstack(list(plays.values())) / tree.dealt(row)).T
    return [dict(zip(plays, won, strict=True)) for won in by_shoe.tolist()]


def round_value(rules: Rules, shoe: Counts) -> float:
    """What the next round wins for each unit bet, with best play and no insurance."""
    pairs = [pair for pair in RANKS if shoe[pair - 1] > 1 and not rules.why_not_split(pair, 1)]
    splits = {pair: hands_allowed(rules, pair) for pair in pairs}
    if endgame.may_run_dry(shoe, splits):
        return endgame.round_value(rules, shoe)

    tree = Tree(rules, [shoe], tuple(RANKS), held=())
    rows = np.flatnonzero(SIZE == 2)
    plays, dealt = tree.plays(rows), tree.dealt(rows)
    plays[Action.SURRENDER] = tree.surrender(rows)
    allowed: dict[Action, Bools | bool] = {
        Action.HIT: True,
        Action.DOUBLE: tree.may_double(rows),
        Action.SURRENDER: np.array([not rules.why_not_surrender(up, 2, None) for up in RANKS]),
    }
    best = plays[Action.STAND]
    for play, where in allowed.items():
        best = np.where(beats(plays[play], best, dealt) & where, plays[play], best)
    if splits:
        paired = rows.searchsorted(pair_rows(splits))
        best[paired] = split_or_not(tree, splits, best[paired])

    # Take off the one bet that a blackjack wins, where the stake has left it out.
    won = best - (dealt - tree.stake(rows))
    natural = tree.points[rows] == 21
    paid = tree.no_blackjack(rows[natural])
    won[natural] = float(rules.payout) * paid - rules.dealer_wins_ties * (dealt[natural] - paid)
    orders = np.count_nonzero(DRAWS[rows], axis=1)
    return float(orders @ won.sum(axis=1))


def _insurance(unseen: Counts) -> float:
    """Half a bet at 2 to 1. Even money is the same wager."""
    cards = unseen if sum(unseen) else full_shoe(1)
    return round(3 * cards[TEN - 1] - sum(cards), 9) / sum(cards) / 2


def _with(shoe: Counts, *ranks: Rank) -> Counts:
    counts = list(shoe)
    for rank in ranks:
        counts[rank - 1] += 1
    return tuple(counts)
