"""The exact value of each side bet, found by weighing every set of cards that wins it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import comb, perm, prod

from bjbox.blackjack.cards import ACE, DECK, TEN, CardName, full_shoe, rank_of, without
from bjbox.blackjack.side_bets import SIDE_BETS, Cards


def side_edges(names: Iterable[str], decks: int, seen: Cards = ()) -> dict[str, float]:
    """What each bet wins for each unit, once these cards have left the shoe.

    A card that is given with no suit is as likely to have had any, and a plain T may have been any
    card worth ten. The value is then the exact average over all of those cases.
    """
    shoe = _ShoeLeft(decks, seen)
    return {name: _edge(name, shoe) for name in names}


class _ShoeLeft:
    def __init__(self, decks: int, seen: Cards) -> None:
        self.ranks = without(full_shoe(decks), seen)
        self.size = round(sum(self.ranks))
        self._cards = Counter(DECK * decks) - Counter(seen)
        self._vague: list[tuple[set[CardName], int, int]] = []
        """For each name with no suit: the cards it may mean, their number, and how many went."""
        for face, gone in Counter(card for card in seen if len(card) == 1).items():
            if face == "T":
                meant = {card for card in DECK if rank_of(card) == TEN}
                self._vague.append((meant, round(self.ranks[TEN - 1]) + gone, gone))
            else:
                meant = {card for card in DECK if card[0] == face}
                self._vague.append((meant, sum(self._cards[card] for card in meant), gone))

    def chance(self, cards: Cards) -> float:
        """That the next cards are these, in any order."""
        ways: float = prod(comb(self._cards[card], cards.count(card)) for card in set(cards))
        for meant, pool, gone in self._vague:
            needed = sum(card in meant for card in cards)
            ways *= perm(pool - gone, needed) / (perm(pool, needed) or 1)
        return ways / (comb(self.size, len(cards)) or 1)

    def blackjack_after(self, cards: Cards) -> float:
        left = without(self.ranks, cards)
        return left[ACE - 1] * left[TEN - 1] / (comb(max(0, self.size - len(cards)), 2) or 1)


def _edge(name: str, shoe: _ShoeLeft) -> float:
    returned = 0.0
    for cards, odds, bonus in _winners(name):
        paid = 1 + odds + (bonus * shoe.blackjack_after(cards) if bonus else 0)
        returned += shoe.chance(cards) * paid
    return returned - 1


@cache
def _winners(name: str) -> list[tuple[Cards, int, int]]:
    """Each set of cards that can win, with its odds, and what a dealer's blackjack adds to them."""
    kind, winners = SIDE_BETS[name], []
    for cards in combinations_with_replacement(DECK, kind.cards):
        if best := kind.line_for(cards, blackjack=True):
            usual = kind.line_for(cards, blackjack=False)
            odds = usual.odds if usual else -1
            winners.append((cards, odds, best.odds - odds))
    return winners
