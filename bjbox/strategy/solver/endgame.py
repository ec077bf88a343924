"""A shoe so short that it may run dry, solved one card at a time.

Once it is empty, cards come in the proportions of a full deck, as reshuffled discards nearly do.
That makes the order of dealing matter, which the arrays cannot follow; but so few cards have few
subsets. Figures are weighted by the chance that the round is still on, as in the tree.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, reduce
from typing import NamedTuple

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import ACE, RANKS, TEN, Counts, Rank, Total, full_shoe
from bjbox.strategy.solver.split import TERMS, hands_allowed
from bjbox.strategy.solver.tree import TIE

_DISCARDS = tuple(cards / 52 for cards in full_shoe(1))
_NO_CARDS = Total(0, False)
_BLACKJACK = {ACE: TEN, TEN: ACE}


class HandSoFar(NamedTuple):
    total: Total
    cards: int
    doubling: bool
    """It may double after a hit, if its total allows."""


def may_run_dry(shoe: Counts, allowed: dict[Rank, int]) -> bool:
    """Whether this shoe, before the deal, is too short for the arrays. Pairs map to their hands."""
    other_hands = [
        pair * min(shoe[pair - 1] - 1, len(TERMS[hands][0])) for pair, hands in allowed.items()
    ]
    # Whoever finds it empty, the player has at most 21 pips and the dealer at most two tens.
    pips = sum(rank * cards for rank, cards in zip(RANKS, shoe, strict=True))
    return pips <= 41 + max([0, *other_hands])


@cache
def _plus(total: Total, rank: Rank) -> Total:
    hard = total.points - 10 * total.soft + rank
    soft = (total.soft or rank == ACE) and hard <= 11
    return Total(hard + 10 * soft, soft)


@cache
def _with_card(hand: HandSoFar, rank: Rank) -> HandSoFar:
    return HandSoFar(_plus(hand.total, rank), hand.cards + 1, hand.doubling)


@cache
def _returns(dealers: int, wins_ties: bool) -> list[float]:
    """What comes back to 16 to 21 points."""
    return [
        2.0 if dealers > 21 or mine > dealers else float(mine == dealers and not wins_ties)
        for mine in range(16, 22)
    ]


def _changed(left: Counts, rank: Rank, by: int) -> Counts:
    return (*left[: rank - 1], max(left[rank - 1] + by, 0), *left[rank:])


def _likewise(as_if: Counts, left: Counts, rest: Counts, rank: Rank) -> Counts:
    """Take the card from `as_if` too, unless it came from the discards."""
    return as_if if rest == left else _changed(as_if, rank, -1)


def _deal(left: Counts, reserved: int = 0) -> Iterator[tuple[Rank, float, Counts]]:
    """Each next card, its chance, and what it leaves. A hole card is `reserved` for the dealer."""
    cards = sum(left)
    for rank in RANKS:
        if cards < reserved + 0.5:
            yield rank, _DISCARDS[rank - 1], left
        elif left[rank - 1]:
            yield rank, left[rank - 1] / cards, _changed(left, rank, -1)


class Endgame:
    """For one upcard. `left` includes the hole card."""

    def __init__(self, rules: Rules, upcard: Rank) -> None:
        self.rules, self.upcard = rules, upcard
        self._ends: dict[tuple[Counts, Total], list[float]] = {}
        self._hits: dict[tuple[Counts, HandSoFar], float] = {}
        self._stands: dict[Counts, list[float]] = {}
        self._followed: dict[tuple[Counts, Counts, HandSoFar], float] = {}

    def no_blackjack(self, left: Counts) -> float:
        if self.upcard not in _BLACKJACK:
            return 1
        shoe = left if sum(left) >= 0.5 else _DISCARDS
        return 1 - shoe[_BLACKJACK[self.upcard] - 1] / sum(shoe)

    def stake(self, left: Counts) -> float:
        return self.no_blackjack(left) if self.rules.blackjack_takes_one_bet else 1

    def hand(self, ranks: tuple[Rank, ...], split_from: Rank | None = None) -> HandSoFar:
        empty = HandSoFar(_NO_CARDS, 0, self.rules.doubles_after_hit(split_from))
        return reduce(_with_card, ranks, empty)

    def natural(self, left: Counts) -> float:
        """What one wins, before any peek."""
        paid = self.no_blackjack(left)
        return float(self.rules.payout) * paid - self.rules.dealer_wins_ties * (1 - paid)

    def plays(self, left: Counts, hand: HandSoFar) -> dict[Action, float]:
        stake = self.stake(left)
        saved = 1 if self.rules.surrenders_early(self.upcard) else self.no_blackjack(left)
        return {
            Action.STAND: self._stand(left, hand) - stake,
            Action.HIT: self._hit(left, hand) - stake,
            Action.DOUBLE: self._double(left, hand) - stake,
            Action.SURRENDER: saved / 2 - stake,
        }

    def dealt(self, first: Rank, second: Rank, left: Counts) -> float:
        """What two cards win with best play, counting what a peek takes."""
        rules, hand = self.rules, self.hand((first, second))
        if hand.total.points == 21:
            return self.natural(left)
        plays = self.plays(left, hand)
        if rules.why_not_double(hand.total, 2, None):
            del plays[Action.DOUBLE]
        if rules.why_not_surrender(self.upcard, 2, None):
            del plays[Action.SURRENDER]
        if first == second and not rules.why_not_split(first, 1):
            plays[Action.SPLIT] = self.split(left, first, hands_allowed(rules, first))
        return max(plays.values()) - (1 - self.stake(left))

    def split(self, left: Counts, pair: Rank, allowed: int) -> float:
        """By the same terms as the arrays: exact unless the hands do run the shoe dry."""
        # With too few cards even to start both hands, one put back would only mislead their play.
        unsplit = _changed(left, pair, +1) if sum(left) >= 3 else left
        won, weight = 0.0, 1.0
        for unpaired, paired in zip(*TERMS[allowed], strict=True):
            draws = {rank: (chance, rest) for rank, chance, rest in self._draw(left)}
            for rank, (chance, rest) in draws.items():
                hand = self._split_hand(rest, _likewise(unsplit, left, rest, rank), pair, rank)
                won += weight * (paired if rank == pair else unpaired) * chance * hand
            if pair not in draws:
                break
            chance, left = draws[pair]
            weight *= chance
        return won

    def _split_hand(self, left: Counts, as_if: Counts, pair: Rank, second: Rank) -> float:
        """Played as it would be with no other hands, when the cards left would be `as_if`."""
        hand = self.hand((pair, second), split_from=pair)
        if self.rules.why_not_hit(pair):
            return self._stand(left, hand) - self.stake(left)
        may_double = not self.rules.why_not_double(hand.total, 2, pair)
        return self._follow(left, as_if, hand, may_double) - self.stake(left)

    def _follow(self, left: Counts, as_if: Counts, hand: HandSoFar, may_double: bool) -> float:
        if not self._has_choice(hand):
            return self._stand(left, hand)
        stand, hit = self._stand(as_if, hand), self._hit(as_if, hand)
        if may_double and self._double(as_if, hand) > max(stand, hit) + TIE:
            return self._double(left, hand)
        if hit <= stand + TIE:
            return self._stand(left, hand)
        if (left, as_if, hand) not in self._followed:
            returns = 0.0
            for rank, chance, rest in self._draw(left):
                more, imagined = _with_card(hand, rank), _likewise(as_if, left, rest, rank)
                returns += chance * self._follow(rest, imagined, more, self._doubles_now(more))
            self._followed[left, as_if, hand] = returns
        return self._followed[left, as_if, hand]

    def _draw(self, left: Counts) -> Iterator[tuple[Rank, float, Counts]]:
        return _deal(left, reserved=self.rules.dealer_peeks)

    def _has_choice(self, hand: HandSoFar) -> bool:
        return hand.total.points < 21 and not self.rules.is_charlie(hand.cards)

    def _doubles_now(self, hand: HandSoFar) -> bool:
        """Whether a hand that has hit may double."""
        return hand.doubling and not self.rules.why_not_double(hand.total, hand.cards, None)

    def _double(self, left: Counts, hand: HandSoFar) -> float:
        """What comes back, less the second bet."""
        return sum(
            chance * (2 * self._stand(rest, _with_card(hand, rank)) - self.stake(rest))
            for rank, chance, rest in self._draw(left)
        )

    def _best(self, left: Counts, hand: HandSoFar) -> float:
        best = self._stand(left, hand)
        if not self._has_choice(hand):
            return best
        best = max(best, self._hit(left, hand))
        return max(best, self._double(left, hand)) if self._doubles_now(hand) else best

    def _hit(self, left: Counts, hand: HandSoFar) -> float:
        if (left, hand) not in self._hits:
            self._hits[left, hand] = sum(
                chance * self._best(rest, _with_card(hand, rank))
                for rank, chance, rest in self._draw(left)
            )
        return self._hits[left, hand]

    def _stand(self, left: Counts, hand: HandSoFar) -> float:
        points = hand.total.points
        if points > 21:
            return 0
        if self.rules.is_charlie(hand.cards):
            return 2 * self.no_blackjack(left)
        if left not in self._stands:
            alone = _plus(_NO_CARDS, self.upcard)
            self._stands[left] = self._dealer(left, alone, _BLACKJACK.get(self.upcard))
        return self._stands[left][max(points, 16) - 16]

    def _dealer(self, left: Counts, dealer: Total, blackjack: Rank | None = None) -> list[float]:
        """What comes back to 16 to 21 points, once the dealer has drawn on from here."""
        returns = [0.0] * 6
        for rank, chance, rest in _deal(left):
            if rank != blackjack:
                then = self._ending(rest, _plus(dealer, rank))
                returns = [sum_ + chance * one for sum_, one in zip(returns, then, strict=True)]
        return returns

    def _ending(self, left: Counts, dealer: Total) -> list[float]:
        if not self.rules.dealer_hits(dealer):
            return _returns(dealer.points, self.rules.dealer_wins_ties)
        if (left, dealer) not in self._ends:
            self._ends[left, dealer] = self._dealer(left, dealer)
        return self._ends[left, dealer]


def round_value(rules: Rules, shoe: Counts) -> float:
    deals: dict[Rank, dict[tuple[Rank, Rank, Counts], float]] = {}
    for first, p, after_first in _deal(shoe):
        for upcard, q, after_upcard in _deal(after_first):
            for second, r, left in _deal(after_upcard):
                hand = (min(first, second), max(first, second), left)
                deals.setdefault(upcard, defaultdict(float))[hand] += p * q * r
    won = 0.0
    # One upcard at a time, so that only one's subsets are in memory.
    for upcard, hands in deals.items():
        game = Endgame(rules, upcard)
        won += sum(chance * game.dealt(*hand) for hand, chance in hands.items())
    return won
