"""A real shoe, known only from what has been entered since it was shuffled.

How it works. `inputs` only ever grows, or loses its last by undo: a correction is one more input.
The inputs, as corrected, are followed from the start of the shoe to give the `steps`, and the cards
left and the round on the table come from those. So after a correction, all is as if it had been
entered right. No id is ever used twice, in this shoe or a later one.
"""

from collections import Counter
from functools import cached_property
from typing import NamedTuple, Self

from msgspec import Struct, field
from msgspec.structs import replace

from bjbox.blackjack import Rules
from bjbox.blackjack.cards import RANKS, Counts, full_shoe, name_of, rank_of
from bjbox.game.real.every_seat import EverySeat
from bjbox.game.real.free_entry import FreeEntry
from bjbox.game.real.inputs import Input, Layout, corrected
from bjbox.game.real.round import RealRound
from bjbox.game.status import DEALER, TABLE
from bjbox.reasons import Why
from bjbox.strategy.counts import GROUPS, group_of

MAX_INPUTS = 5000
OLD_SHOE_KEPT_FOR = 20
"""For this many inputs, a shuffle that was agreed to by mistake can still be undone."""

_RANKS_IN = {
    group: [rank - 1 for rank in RANKS if group_of(name_of(rank)) == group]
    for group in GROUPS.values()
}


class ShoeStep(NamedTuple):
    input: Input
    place: str | None
    """Where it went, if it is a card."""
    round: RealRound
    """As it stood afterwards."""

    @property
    def tagged(self) -> bool:
        return self.input.tag and self.place == TABLE

    @property
    def face(self) -> str:
        """The card, or L, Z or H for one that is known only by its group."""
        return group_of(self.input.card)[0].upper() if self.tagged else self.input.card


class Impossible(NamedTuple):
    step: ShoeStep
    kind: str
    """What the shoe has no more of: "ace", "5" or "low"."""


class CardsLeft(NamedTuple):
    by_rank: tuple[int, ...]
    """A card that was entered only as low, zero or high has not been taken off these."""
    tagged: Counter[str]
    """How many such cards have gone from each group."""
    impossible: Impossible | None
    """The first card that the shoe cannot hold. No such card is counted."""


class OldShoe(Struct, frozen=True):
    """The shoe before a shuffle, for undo."""

    rules: Rules
    inputs: tuple[Input, ...] = field(name="keys")
    inherited: int = 0
    """How many inputs the new shoe began with."""
    depth: int = 0


class RealShoe(Struct, frozen=True, dict=True):
    rules: Rules
    inputs: tuple[Input, ...] = field(default=(), name="keys")
    last_id: int = 0
    old: OldShoe | None = None
    depth: int = 0
    """How many cards this table deals before it shuffles, if it goes on past the cut card."""

    @cached_property
    def steps(self) -> tuple[ShoeStep, ...]:
        return self._steps_from(())

    @cached_property
    def kept(self) -> tuple[ShoeStep, ...]:
        """The steps, less the cards that were taken back to be retyped."""
        kept: list[ShoeStep] = []
        for step in self.steps:
            if step.input.what == "retype" and kept:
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
    def cards(self) -> tuple[ShoeStep, ...]:
        return tuple(step for step in self.kept if step.place)

    @property
    def round(self) -> RealRound:
        return self.steps[-1].round if self.steps else FreeEntry(self.rules, Layout())

    @property
    def last_input(self) -> Input | None:
        return next((input for input in reversed(self.inputs) if not input.implied), None)

    @property
    def just_shuffled(self) -> bool:
        """Undo would bring the old shoe back."""
        if self.old is None:
            return False
        return all(input.implied for input in self.inputs[self.old.inherited :])

    @property
    def listed(self) -> list[ShoeStep]:
        """What can be corrected: all that a person entered."""
        return [step for step in self.kept if step.place or not step.input.implied]

    @property
    def recent(self) -> tuple[str, ...]:
        return tuple(step.face for step in self.cards[-8:])

    @cached_property
    def left(self) -> CardsLeft:
        by_rank, tagged, impossible = list(full_shoe(self.rules.decks)), Counter[str](), None
        room = {group: sum(by_rank[at] for at in ranks) for group, ranks in _RANKS_IN.items()}
        for step in self.cards:
            card, group = step.input.card, group_of(step.input.card)
            if not step.tagged and not by_rank[rank_of(card) - 1]:
                name = {"A": "ace", "T": "ten"}.get(card, card)
                impossible = impossible or Impossible(step, name)
            elif not room[group]:
                impossible = impossible or Impossible(step, group)
            else:
                room[group] -= 1
                if step.tagged:
                    tagged[group] += 1
                else:
                    by_rank[rank_of(card) - 1] -= 1
        return CardsLeft(tuple(by_rank), tagged, impossible)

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

    def step(self, id: int) -> ShoeStep:
        for step in self.kept:
            if step.input.id == id:
                return step
        raise Why.CARD_IS_GONE()

    def plus(self, input: Input) -> Self:
        """A correction keeps the id of the input that it replaces. Any other gets the next id."""
        if len(self.inputs) >= MAX_INPUTS and not input.implied:
            raise Why.SHOE_IS_FULL()
        input = input if input.id else replace(input, id=self.last_id + 1)
        shoe = replace(self, inputs=(*self.inputs, input), last_id=max(self.last_id, input.id))
        if self.old and len(shoe.inputs) > self.old.inherited + OLD_SHOE_KEPT_FOR:
            shoe = replace(shoe, old=None)
        return shoe._reusing_steps_of(self)

    def undone(self) -> Self:
        if self.old and self.just_shuffled:
            return type(self)(self.old.rules, self.old.inputs, self.last_id, depth=self.old.depth)
        inputs, floor = list(self.inputs), self.old.inherited if self.old else 0
        while inputs.pop().implied:
            pass
        while len(inputs) > floor and inputs[-1].implied:
            inputs.pop()
        return replace(self, inputs=tuple(inputs))._reusing_steps_of(self)

    def emptied(self, rules: Rules) -> Self:
        """A new shoe at the same table."""
        depth = self.depth if rules.decks == self.rules.decks else 0
        return type(self)(rules, last_id=self.last_id, depth=depth)

    def shuffled(self, after: int, rules: Rules) -> Self:
        """A new shoe, which starts with all that was entered after this id."""
        at = self.kept.index(self.step(after))
        layout = Input("seating", self.last_id + 1, layout=self.kept[at].round.layout, implied=True)
        since = [replace(step.input, before=None) for step in self.kept[at + 1 :]]
        inputs = (layout, *(input for input in since if input.what != "not shuffled"))
        old = OldShoe(self.rules, self.inputs, len(inputs), self.depth)
        return replace(self.emptied(rules), inputs=inputs, last_id=layout.id, old=old)

    def _reusing_steps_of(self, earlier: "RealShoe") -> Self:
        """Reuse the earlier shoe's steps, so that a new input need not replay the whole shoe."""
        vars(self)["steps"] = self._steps_from(earlier.steps)
        return self

    def _steps_from(self, known: tuple[ShoeStep, ...]) -> tuple[ShoeStep, ...]:
        inputs, same = corrected(self.inputs), 0
        while same < min(len(inputs), len(known)) and inputs[same] == known[same].input:
            same += 1
        steps = list(known[:same])
        round = steps[-1].round if steps else FreeEntry(self.rules, Layout())
        for input in inputs[same:]:
            place = None
            if input.card:
                round, place = round.dealt(input)
            elif input.layout and input.layout.seats:
                round = EverySeat.start(self.rules, input.layout, round.number + 1)
            elif input.layout:
                round = FreeEntry(self.rules, input.layout, round.number + 1)
            else:
                round = round.after(input)
            steps.append(ShoeStep(input, place, round))
        return tuple(steps)
