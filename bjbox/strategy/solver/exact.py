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
    game, peeked = endgame.Endgame(rules, spot.upcard), is_after_peek(rules, spot)
    if peeked and game.stake(unseen) < 1e-9:
        # The dealer has peeked and plays on, so these cannot be the cards. Assume none are known.
        unseen = (0,) * len(RANKS)
    if spot.hands == 1 and sorted(spot.ranks) == [ACE, TEN]:
        return {Action.STAND: float(rules.payout) if peeked else game.natural(unseen)}

    won, stake = _plays(rules, spot, unseen), game.stake(unseen)
    # The stake leaves out a blackjack that takes one bet. A seat's hands share that loss.
    values = {
        action: won[action] / stake if peeked else won[action] - (1 - stake) / spot.hands
        for action in spot.legal
    }
    # Fractions of the last few cards can overshoot what there is to win or lose.
    most = {Action.HIT: 1.0 + rules.double_after_hit, Action.DOUBLE: 2.0}
    most = dict.fromkeys(values, 1.0) | most | {Action.SPLIT: 2.0 * rules.max_hands}
    return {action: min(max(won, -most[action]), most[action]) for action, won in values.items()}


def is_after_peek(rules: Rules, spot: Spot) -> bool:
    """Whether this spot's values take it as known that the dealer has no blackjack."""
    early = Action.SURRENDER in spot.legal and rules.surrenders_early(spot.upcard)
    return rules.dealer_peeks and not early


def _plays(rules: Rules, spot: Spot, unseen: Counts) -> dict[Action, float]:
    """What each play wins, times the chance that the bet is still at stake."""
    first = spot.ranks[0]
    split_from = first if spot.hands > 1 else None
    splits = {first: hands_allowed(rules, first, spot.hands)} if Action.SPLIT in spot.legal else {}
    if endgame.may_run_dry(_with(unseen, spot.upcard, *spot.ranks), splits):
        game = endgame.Endgame(rules, spot.upcard)
        won = game.plays(unseen, game.hand(spot.ranks, split_from))
        if splits:
            won[Action.SPLIT] = game.split(unseen, first, splits[first])
        return won

    # A split needs the play of every hand that holds one of the pair, so its tree starts there.
    held, put_back = ((first,), (first,)) if splits else (spot.ranks, ())
    tree = Tree(rules, _with(unseen, spot.upcard, *put_back), (spot.upcard,), held)
    row = np.array([WITH[NOTHING, first - 1] if splits else NOTHING])
    plays = tree.plays(row, split_from)
    if Action.SURRENDER in spot.legal:
        plays[Action.SURRENDER] = tree.surrender(row)
    if splits:
        plays[Action.SPLIT] = split(tree, first, splits[first])
    weight = tree.dealt(row).item()
    return {action: won.item() / weight for action, won in plays.items()}


def round_value(rules: Rules, shoe: Counts) -> float:
    """What the next round wins for each unit bet, with best play and no insurance."""
    pairs = [pair for pair in RANKS if shoe[pair - 1] > 1 and not rules.why_not_split(pair, 1)]
    splits = {pair: hands_allowed(rules, pair) for pair in pairs}
    if endgame.may_run_dry(shoe, splits):
        return endgame.round_value(rules, shoe)

    tree = Tree(rules, shoe, tuple(RANKS), held=())
    rows = np.flatnonzero(SIZE == 2)
    plays, dealt = tree.plays(rows), tree.dealt(rows)
    plays[Action.SURRENDER], plays[Action.SPLIT] = tree.surrender(rows), np.zeros_like(dealt)
    paired = np.zeros((len(rows), 1), bool)
    for pair, hands in splits.items():
        row = DRAWS[rows, pair - 1] == 2
        plays[Action.SPLIT][row], paired[row] = split(tree, pair, hands), True
    allowed: dict[Action, Bools | bool] = {
        Action.HIT: True,
        Action.DOUBLE: tree.may_double(rows),
        Action.SPLIT: paired,
        Action.SURRENDER: np.array([not rules.why_not_surrender(up, 2, None) for up in RANKS]),
    }
    best = plays[Action.STAND]
    for play, where in allowed.items():
        best = np.where(beats(plays[play], best, dealt) & where, plays[play], best)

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
    return tuple(cards + ranks.count(rank) for rank, cards in zip(RANKS, shoe, strict=True))
