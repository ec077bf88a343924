"""A real shoe, known only from the keys pressed since it was shuffled.

How it works. `keys` only ever grows, or loses its last by undo: a correction is one more key. The
keys, as corrected, are followed from the start of the shoe to give the `steps`, and the cards left
and the round on the table come from those. So after a correction, all is as if it had been keyed
right. No id is ever used twice, in this shoe or a later one.
"""

from collections import Counter
from functools import cached_property
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import RANKS, Card, Counts, full_shoe, name_of, rank_of
from bjbox.errors import Refused
from bjbox.game.state.free_round import FreeRound
from bjbox.game.state.keyed import Keyed, Seating, corrected
from bjbox.game.state.real_round import DEALER, TABLE, RealRound
from bjbox.game.state.table_round import TableRound
from bjbox.strategy.counts import HI_LO

GROUPS = {1.0: "low", 0.0: "zero", -1.0: "high"}
MAX_KEYS = 5000
OLD_SHOE_KEPT_FOR = 20
"""Keys. Until then, a shuffle that was agreed to by mistake can be undone."""


def group_of(card: Card) -> str:
    return GROUPS[HI_LO.tags[rank_of(card) - 1]]


_RANKS_IN = {
    group: [rank - 1 for rank in RANKS if group_of(name_of(rank)) == group]
    for group in GROUPS.values()
}


class Step(NamedTuple):
    keyed: Keyed
    place: str | None
    """Where it went, if it is a card."""
    round: RealRound
    """As it stood afterwards."""

    @property
    def tagged(self) -> bool:
        return self.keyed.tag and self.place == TABLE

    @property
    def face(self) -> str:
        """The card, or L, Z or H for one that is known only by its group."""
        return group_of(self.keyed.card)[0].upper() if self.tagged else self.keyed.card


class Left(NamedTuple):
    by_rank: tuple[int, ...]
    """With the tagged cards still in."""
    tagged: Counter[str]
    impossible: tuple[Step, str] | None
    """The first card that the shoe cannot hold, and why. No such card is counted."""


class OldShoe(Struct, frozen=True):
    """The shoe before a shuffle, for undo."""

    rules: Rules
    keys: tuple[Keyed, ...]
    inherited: int
    """How many keys the new shoe began with."""
    depth: int = 0


class RealShoe(Struct, frozen=True, dict=True, omit_defaults=True):
    rules: Rules
    keys: tuple[Keyed, ...] = ()
    last_id: int = 0
    old: OldShoe | None = None
    depth: int = 0
    """The cards that this table deals before it shuffles, if it goes on past the cut card."""

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return self._followed(())

    @cached_property
    def kept(self) -> tuple[Step, ...]:
        """The steps, less the cards that were taken back to be retyped."""
        kept: list[Step] = []
        for step in self.steps:
            if step.keyed.what == "retype" and kept:
                round = kept[-1].round
                mine = (DEALER, str(len(round.seats)))
                kept = [
                    each
                    for each in kept
                    if each.round.number != round.number or not (each.place or "").startswith(mine)
                ]
            kept.append(step)
        return tuple(kept)

    @cached_property
    def cards(self) -> tuple[Step, ...]:
        return tuple(step for step in self.kept if step.place)

    @property
    def round(self) -> RealRound:
        return self.steps[-1].round if self.steps else FreeRound(self.rules, Seating())

    @property
    def last_key(self) -> Keyed | None:
        return next((keyed for keyed in reversed(self.keys) if not keyed.implied), None)

    @property
    def just_shuffled(self) -> bool:
        """Undo would bring the old shoe back."""
        if self.old is None:
            return False
        return all(keyed.implied for keyed in self.keys[self.old.inherited :])

    @property
    def recent(self) -> tuple[str, ...]:
        return tuple(step.face for step in self.cards[-8:])

    @cached_property
    def left(self) -> Left:
        by_rank, tagged, impossible = list(full_shoe(self.rules.decks)), Counter[str](), None
        room = {group: sum(by_rank[at] for at in ranks) for group, ranks in _RANKS_IN.items()}
        for step in self.cards:
            card, group = step.keyed.card, group_of(step.keyed.card)
            if not step.tagged and not by_rank[rank_of(card) - 1]:
                name = {"A": "ace", "T": "ten"}.get(card, card)
                impossible = impossible or (step, f"No {name}s left")
            elif not room[group]:
                impossible = impossible or (step, f"No {group}s left")
            else:
                room[group] -= 1
                if step.tagged:
                    tagged[group] += 1
                else:
                    by_rank[rank_of(card) - 1] -= 1
        return Left(tuple(by_rank), tagged, impossible)

    @cached_property
    def unseen(self) -> Counts:
        """A tagged card comes off the ranks of its group in proportion."""
        left: list[float] = list(self.left.by_rank)
        for group, gone in self.left.tagged.items():
            there = sum(left[at] for at in _RANKS_IN[group])
            for at in _RANKS_IN[group]:
                left[at] *= (there - gone) / there
        return tuple(left)

    @property
    def groups(self) -> dict[str, int]:
        """The low, zero and high cards left."""
        return {
            group: round(sum(self.unseen[at] for at in ranks)) for group, ranks in _RANKS_IN.items()
        }

    def step(self, id: int) -> Step:
        for step in self.kept:
            if step.keyed.id == id:
                return step
        raise Refused("Card is gone")

    def plus(self, keyed: Keyed) -> Self:
        """A key that is no correction gets the next id."""
        if len(self.keys) >= MAX_KEYS and not keyed.implied:
            raise Refused("Start a new shoe")
        keyed = keyed if keyed.id else replace(keyed, id=self.last_id + 1)
        shoe = replace(self, keys=(*self.keys, keyed), last_id=max(self.last_id, keyed.id))
        if self.old and len(shoe.keys) > self.old.inherited + OLD_SHOE_KEPT_FOR:
            shoe = replace(shoe, old=None)
        return shoe._following_on(self)

    def undone(self) -> Self:
        if self.old and self.just_shuffled:
            return type(self)(self.old.rules, self.old.keys, self.last_id, depth=self.old.depth)
        if self.last_key is None:
            raise Refused("Nothing to undo")
        keys, floor = list(self.keys), self.old.inherited if self.old else 0
        while keys.pop().implied:
            pass
        while len(keys) > floor and keys[-1].implied:
            keys.pop()
        return replace(self, keys=tuple(keys))._following_on(self)

    def emptied(self, rules: Rules) -> Self:
        """A new shoe at the same table."""
        depth = self.depth if rules.decks == self.rules.decks else 0
        return type(self)(rules, last_id=self.last_id, depth=depth)

    def shuffled(self, after: int, rules: Rules) -> Self:
        """A new shoe, which starts with all that was keyed after this id."""
        at = self.kept.index(self.step(after))
        seating = Keyed(
            "seating", self.last_id + 1, seating=self.kept[at].round.seating, implied=True
        )
        since = [replace(step.keyed, before=None) for step in self.kept[at + 1 :]]
        keys = (seating, *(keyed for keyed in since if keyed.what != "not shuffled"))
        old = OldShoe(self.rules, self.keys, len(keys), self.depth)
        return replace(self.emptied(rules), keys=keys, last_id=seating.id, old=old)

    def _following_on(self, earlier: "RealShoe") -> Self:
        """Saves following the whole shoe again at every key."""
        vars(self)["steps"] = self._followed(earlier.steps)
        return self

    def _followed(self, known: tuple[Step, ...]) -> tuple[Step, ...]:
        keys, same = corrected(self.keys), 0
        while same < min(len(keys), len(known)) and keys[same] == known[same].keyed:
            same += 1
        steps = list(known[:same])
        round = steps[-1].round if steps else FreeRound(self.rules, Seating())
        for keyed in keys[same:]:
            place = None
            if keyed.card:
                round, place = round.dealt(keyed)
            elif keyed.seating and keyed.seating.seats:
                round = TableRound.start(self.rules, keyed.seating, round.number + 1)
            elif keyed.seating:
                round = FreeRound(self.rules, keyed.seating, round.number + 1)
            else:
                round = round.after(keyed)
            steps.append(Step(keyed, place, round))
        return tuple(steps)
