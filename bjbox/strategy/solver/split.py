"""What a split wins, with every resplit, from the value of one hand that is never resplit."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Rank
from bjbox.strategy.solver.dealer import CHARLIE, dealer_showing
from bjbox.strategy.solver.draws import LEVELS, NOTHING, WITH, Bools, Floats, Ints, orderings
from bjbox.strategy.solver.odds import MOST_CARDS, Following, Odds, falling, one_in
from bjbox.strategy.solver.tree import Tree, beats

TERMS = {
    2: ((2,), (2,)),
    3: ((2, 4, -2), (0, 5, -2)),
    4: ((2, 4, 8, -12, 4), (0, 0, 14, -14, 4)),
}
"""By the hands allowed: how often to count a hand with 1, 2, 3... pair cards dealt to the others.

The first terms are for a hand whose second card is of another rank, the second for a new pair.
"""
_SHORT = 4
"""The most cards in a hand that is not long."""
_HIGH_UPCARDS = (7, 8, 9, 10)

SplitPlay = tuple[Bools, Bools]
"""Where a split hand hits, and where it doubles."""


def hands_allowed(rules: Rules, pair: Rank, hands: int = 1) -> int:
    """How many hands this pair may become, when the seat holds so many already."""
    return max(2, rules.most_hands(pair) - hands + 1)


class _Ends(NamedTuple):
    """The hands that some splits may end on, or put a bet down on, one to a line."""

    rows: Ints
    """[line]: where the hand is in the tree."""
    bets: Floats
    """[line, column]: the bets on it, over all the orders of its cards."""
    following: Following
    """Each pair has two cases: a second card of another rank, and one that makes a new pair."""

    def of(self, lines: Bools) -> "_Ends":
        return _Ends(self.rows[lines], self.bets[lines], self.following.of(lines))

    def total(self, amounts: Floats) -> Floats:
        """[pair, column]: the bets times these amounts."""
        pairs = np.arange(len(self.following.ranks) // 2)
        totals: Floats = (self.following.case // 2 == pairs[:, None]) @ (self.bets * amounts)
        return totals


def split(tree: Tree, pair: Rank, allowed: int, play: SplitPlay | None = None) -> Floats:
    """By column, weighted as the pair is. The tree holds one of the pair's cards, or nothing.

    Give `play` if a split hand is not to make the best play.
    """
    stands, stakes = _ends(tree, {pair: allowed}, play)
    returns = stands.total(tree.returns(stands.rows, stands.following))
    won: Floats = (returns - stakes.total(tree.stake(stakes.rows, stakes.following)))[0]
    return won


def split_or_not(tree: Tree, allowed: dict[Rank, int], unsplit: Floats) -> Floats:
    """[pair, upcard]: what each pair wins by the better of splitting and `unsplit`, in one shoe.

    Long hands are rare, but they are most of the work. They are first all taken to win, and are
    solved only for the splits that would then be the better play.
    """
    stands, stakes = _ends(tree, allowed)
    is_long = tree.cards[stands.rows] > _SHORT
    short, long = stands.of(~is_long), stands.of(is_long)
    won = short.total(tree.returns(short.rows, short.following))
    won -= stakes.total(tree.stake(stakes.rows, stakes.following))
    at_most = tree.odds.weigh(long.rows, tree.dealer.returns[CHARLIE], long.following)
    # Drawing past the last fraction of a card makes weights negative, and then no bound holds.
    few_and_fractional = ((tree.shoes < 4) & (tree.shoes % 1 > 0)).any()
    hopeful = (won + long.total(at_most) > unsplit) | few_and_fractional

    # Against the high upcards a hand draws on and on, but the dealer then has few ways to end.
    wanted = (long.bets != 0) & hopeful[long.following.case // 2]
    is_high = np.array([upcard in _HIGH_UPCARDS for upcard in tree.upcards])
    against_any = wanted[:, ~is_high].any(axis=1)
    some, rest = long.of(against_any), long.of(wanted.any(axis=1) & ~against_any)
    won += some.total(tree.returns(some.rows, some.following))
    dealer = dealer_showing(_HIGH_UPCARDS, tree.rules.hit_soft_17, tree.rules.dealer_wins_ties)
    odds, returns = Odds(tree.shoes, dealer, len(tree.cards)), np.zeros_like(rest.bets)
    returns[:, is_high] = odds.returns(rest.rows, tree.strength[rest.rows], rest.following)
    won += rest.total(returns)
    better = hopeful & beats(won, unsplit, tree.dealt(pair_rows(allowed)))
    return np.where(better, won, unsplit)


def pair_rows(pairs: Iterable[Rank]) -> Ints:
    """The draws that are these pairs."""
    ranks = np.array(list(pairs)) - 1
    rows: Ints = WITH[WITH[NOTHING, ranks], ranks]
    return rows


def _ends(tree: Tree, allowed: dict[Rank, int], play: SplitPlay | None = None) -> list[_Ends]:
    """The hands that stand, and those that put a bet down."""
    stands: list[tuple[Ints, Floats, Ints]] = []
    stakes: list[tuple[Ints, Floats, Ints]] = []
    for place, pair in enumerate(allowed):
        # From here on a draw is what joins one pair card, and `rows` finds it in the tree.
        draws = LEVELS[21 - pair].stop
        rows = np.arange(draws) if tree.held else WITH[:draws, pair - 1]
        hits, doubles = play or _play(tree, pair, rows)
        for lines, bets in zip((stands, stakes), _bets(pair, hits, doubles), strict=True):
            draw, paired = np.nonzero(np.einsum("dpc->dp", bets))
            lines.append((rows[draw], bets[draw, paired], 2 * place + paired))
    ranks, tables = np.repeat(list(allowed), 2), _chances(tree, allowed)
    joined = (map(np.concatenate, zip(*lines, strict=True)) for lines in (stands, stakes))
    return [_Ends(rows, bets, Following(ranks, tables, case)) for rows, bets, case in joined]


def _play(tree: Tree, pair: Rank, rows: Ints) -> SplitPlay:
    """The best play, taking no note of the other hands' cards."""
    drawing, seconds = tree.drawing(pair), WITH[NOTHING]
    hits, doubles = drawing.hits[rows] & (not tree.rules.why_not_hit(pair)), drawing.doubles[rows]
    plays = tree.plays(rows[seconds], pair)
    otherwise = np.where(hits[seconds], plays[Action.HIT], plays[Action.STAND])
    better = beats(plays[Action.DOUBLE], otherwise, tree.stake(rows[seconds]))
    doubles[seconds] = better & tree.may_double(rows[seconds], pair)
    return hits & ~doubles, doubles


def _bets(pair: Rank, hits: Bools, doubles: Bools) -> tuple[Floats, Floats]:
    """[draw, whether its first card made a new pair, column]: the bets that stand, and put down."""
    starts = np.zeros((len(hits), 2, hits.shape[1]))
    starts[WITH[NOTHING], (np.array(RANKS) == pair).astype(int)] = 1
    bets = orderings(starts, hits[:, None])
    # A double stands on its next card, with two bets.
    where = np.flatnonzero(np.einsum("dc->d", doubles))
    doubled = bets[where] * doubles[where, None]
    bets[where] -= doubled
    starts[where] += doubled
    before, card = np.nonzero((WITH[where] >= 0) & (WITH[where] < len(hits)))
    np.add.at(bets, WITH[where[before], card], 2 * doubled[before])
    return bets, starts


def _chances(tree: Tree, allowed: dict[Rank, int]) -> Floats:
    """Order does not matter, so the other hands' pair cards are dealt last, and the terms added."""
    gone, cards = np.arange(float(MOST_CARDS)), tree.shoes.sum(axis=1)
    most = max(len(TERMS[hands][0]) for hands in allowed.values())
    terms = np.zeros((2 * len(allowed), 1, most + 1))
    for case, each in enumerate(each for hands in allowed.values() for each in TERMS[hands]):
        terms[case, 0, 1 : len(each) + 1] = each
    pair_cards = falling(tree.shoes[:, np.repeat(list(allowed), 2) - 1, None] - gone, most + 1)
    any_cards = one_in(cards[:, None] - gone, most + 1) * one_in(cards)[..., None]
    chances: Floats = (pair_cards * terms) @ any_cards.swapaxes(1, 2)[:, None]
    return chances
