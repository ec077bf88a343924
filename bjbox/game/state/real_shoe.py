"""A real shoe, known only from the keys pressed since it was shuffled."""

from collections import Counter
from functools import cached_property, reduce
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Rules
from bjbox.blackjack.cards import RANKS, Card, Counts, full_shoe, name_of, rank_of
from bjbox.errors import Refused
from bjbox.game.state.my_hand import Keyed, MyHand
from bjbox.strategy.counts import HI_LO

GROUPS = {1.0: "low", 0.0: "zero", -1.0: "high"}
MAX_KEYS = 5000


def group_of(card: Card) -> str:
    return GROUPS[HI_LO.tags[rank_of(card) - 1]]


_RANKS_IN = {
    group: [rank - 1 for rank in RANKS if group_of(name_of(rank)) == group]
    for group in GROUPS.values()
}


class RealShoe(Struct, frozen=True, dict=True):
    """Everything follows from `keys`, so undoing is dropping the last."""

    rules: Rules
    keys: tuple[Keyed, ...] = ()

    @cached_property
    def hand(self) -> MyHand | None:
        """My latest hand, finished or not."""
        for start in range(len(self.keys), 0, -1):
            if self.keys[start - 1].what in ("open", "retype"):
                return reduce(MyHand.after, self.keys[start:], MyHand(self.rules))
        return None

    @cached_property
    def tagged(self) -> Counter[str]:
        """The cards known only as low, zero or high."""
        return Counter(group_of(keyed.cards[0]) for keyed in self.keys if keyed.what == "tag")

    @cached_property
    def unseen(self) -> Counts:
        """A tagged card comes off the ranks of its group in proportion."""
        left: list[float] = list(self._unseen_by_rank)
        for group, gone in self.tagged.items():
            there = sum(left[at] for at in _RANKS_IN[group])
            for at in _RANKS_IN[group]:
                left[at] *= (there - gone) / there
        return tuple(left)

    @cached_property
    def _unseen_by_rank(self) -> tuple[int, ...]:
        left = list(full_shoe(self.rules.decks))
        for keyed in self.keys:
            if keyed.what != "tag":
                for card in keyed.cards:
                    left[rank_of(card) - 1] += 1 if keyed.what == "retype" else -1
        return tuple(left)

    @property
    def recent(self) -> tuple[str, ...]:
        """The last cards keyed. One known only by its group is L, Z or H."""
        cards = [keyed for keyed in self.keys[-8:] if keyed.cards and keyed.what != "retype"]
        return tuple(
            group_of(keyed.cards[0])[0].upper() if keyed.what == "tag" else keyed.cards[0]
            for keyed in cards
        )

    def plus(self, keyed: Keyed) -> Self:
        if len(self.keys) >= MAX_KEYS:
            raise Refused("Start a new shoe")
        return replace(self, keys=(*self.keys, keyed))

    def undone(self) -> Self:
        if not self.keys:
            raise Refused("Nothing to undo")
        return replace(self, keys=self.keys[:-1])

    def dealt(self, card: Card, play: Action | None, *, as_tag: bool) -> Self:
        """Count a card, which goes where it must after `play` settles any choice on show."""
        place = self.hand.following(play).next_place if self.hand else "table"
        tag = as_tag and place == "table"
        if not tag and not self._unseen_by_rank[rank_of(card) - 1]:
            raise Refused(f"No {({'A': 'ace', 'T': 'ten'}).get(card, card)}s left")
        group = group_of(card)
        if sum(self._unseen_by_rank[at] for at in _RANKS_IN[group]) <= self.tagged[group]:
            raise Refused(f"No {group}s left")
        return self.plus(Keyed("tag" if tag else place, (card,), play))
