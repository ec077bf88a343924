"""The solver's two answers: one decision, and a whole round. The cards are taken as possible."""

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, Counts, Rank, full_shoe
from bjbox.strategy.questions import Spot
from bjbox.strategy.solver import endgame
from bjbox.strategy.solver.draws import DRAWS, NOTHING, SIZE, WITH, Bools
from bjbox.strategy.solver.split import hands_allowed, split
from bjbox.strategy.solver.tree import Tree, beats


def spot_values(rules: Rules, spot: Spot, unseen: Counts) -> dict[Action, float]:
    """What each legal action wins for each unit of the hand's bet."""
    if Action.INSURE in spot.legal:
        return {Action.DECLINE: 0.0, Action.INSURE: _insurance(unseen)}
    game = endgame.Endgame(rules, spot.upcard)
    if game.stake(unseen) < 1e-9:
        # The dealer has peeked and plays on, so these cannot be the cards. Assume none are known.
        unseen = (0,) * len(RANKS)
    if spot.hands == 1 and sorted(spot.ranks) == [ACE, TEN]:
        return {Action.STAND: float(rules.payout) * game.no_blackjack(unseen) / game.stake(unseen)}

    pair = spot.ranks[0]
    splits = {pair: hands_allowed(rules, pair, spot.hands)} if Action.SPLIT in spot.legal else {}
    if endgame.may_run_dry(_with(unseen, spot.upcard, *spot.ranks), splits):
        won = game.plays(unseen, endgame.total(*spot.ranks))
        if splits:
            won[Action.SPLIT] = game.split(unseen, pair, splits[pair])
        return {action: won[action] / game.stake(unseen) for action in spot.legal}

    # A split needs the play of every hand that holds one of the pair, so its tree starts there.
    held, put_back = ((pair,), (pair,)) if splits else (spot.ranks, ())
    tree = Tree(rules, _with(unseen, spot.upcard, *put_back), (spot.upcard,), held)
    row = np.array([WITH[NOTHING, pair - 1] if splits else NOTHING])
    plays = tree.plays(row)
    if splits:
        plays[Action.SPLIT] = split(tree, pair, splits[pair])
    stake = tree.stake(row).item()
    # Fractions of the last few cards can overshoot what there is to win or lose.
    most = dict.fromkeys(plays, 1.0) | {Action.DOUBLE: 2.0, Action.SPLIT: 2.0 * rules.max_hands}
    values = {action: plays[action].item() / stake for action in spot.legal}
    return {action: min(max(won, -most[action]), most[action]) for action, won in values.items()}


def round_value(rules: Rules, shoe: Counts) -> float:
    """What the next round wins for each unit bet, with best play and no insurance."""
    splits = {pair: hands_allowed(rules, pair) for pair in RANKS if shoe[pair - 1] > 1}
    if endgame.may_run_dry(shoe, splits):
        return endgame.round_value(rules, shoe)

    tree = Tree(rules, shoe, tuple(RANKS), held=())
    rows = np.flatnonzero(SIZE == 2)
    plays, stake = tree.plays(rows), tree.stake(rows)
    plays[Action.SPLIT] = np.zeros_like(stake)
    paired = np.zeros((len(rows), 1), bool)
    for pair, hands in splits.items():
        row = DRAWS[rows, pair - 1] == 2
        plays[Action.SPLIT][row], paired[row] = split(tree, pair, hands), True
    allowed: dict[Action, Bools | bool] = {
        Action.HIT: True,
        Action.DOUBLE: tree.may_double(rows),
        Action.SPLIT: paired,
        Action.SURRENDER: rules.surrender,
    }
    best = plays[Action.STAND]
    for play, where in allowed.items():
        best = np.where(beats(plays[play], best, stake) & where, plays[play], best)

    # What a peek takes before any play; a natural only pushes.
    won = best - (tree.odds.weigh(rows, tree.dealer.dealt) - stake)
    natural = tree.points[rows] == 21
    won[natural] = float(rules.payout) * tree.odds.weigh(rows[natural], tree.dealer.no_blackjack)
    orders = np.count_nonzero(DRAWS[rows], axis=1)
    return float(orders @ won.sum(axis=1))


def _insurance(unseen: Counts) -> float:
    """Half a bet at 2 to 1. Even money is the same wager."""
    cards = unseen if sum(unseen) else full_shoe(1)
    return round(3 * cards[TEN - 1] - sum(cards), 9) / sum(cards) / 2


def _with(shoe: Counts, *ranks: Rank) -> Counts:
    return tuple(cards + ranks.count(rank) for rank, cards in zip(RANKS, shoe, strict=True))
