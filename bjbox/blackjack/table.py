"""The dealer: answers a round's needs from the shoe, and keeps the hole card to itself."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack.cards import CardName, count_ranks, is_blackjack
from bjbox.blackjack.hand import Action
from bjbox.blackjack.round import Need, Round
from bjbox.blackjack.rules import Rules
from bjbox.blackjack.shoe import Shoe, Shuffler


class Table(Struct, frozen=True):
    """`deal` and `choose` return the table after each step, so that cards can be shown in turn."""

    shoe: Shoe
    round: Round
    hole: CardName | None = None
    shuffled: bool = False
    """The step that led here was a shuffle."""

    @classmethod
    def deal(
        cls, last: "Table | None", round: Round, cut_card: int, shuffle: Shuffler
    ) -> list[Self]:
        """Deal a round that has its bets and no cards yet."""
        if last is None or last.needs_shuffle(round.rules, cut_card):
            return cls(Shoe.new(round.rules.decks, shuffle), round, shuffled=True)._run(shuffle)
        return cls(last.shoe, round)._run(shuffle)

    def choose(self, action: Action, shuffle: Shuffler) -> list[Self]:
        return replace(self, round=self.round.choose(action))._run(shuffle)

    def needs_shuffle(self, rules: Rules, cut_card: int) -> bool:
        return rules != self.round.rules or self.shoe.past(cut_card)

    @property
    def over(self) -> bool:
        return self.round.need is Need.NOTHING

    @property
    def unseen(self) -> tuple[int, ...]:
        """The ranks that no player has seen: the shoe, and the hole card until it is turned."""
        return count_ranks(self.shoe.cards + self._face_down)

    @property
    def _face_down(self) -> tuple[CardName, ...]:
        return (self.hole,) if self.hole else ()

    def _run(self, shuffle: Shuffler) -> list[Self]:
        steps = [self]
        while steps[-1].round.need not in (Need.INSURANCE, Need.PLAY, Need.NOTHING):
            steps.append(steps[-1]._step(shuffle))
        return steps

    def _step(self, shuffle: Shuffler) -> Self:
        round = self.round
        if round.need is Need.PEEK:
            blackjack = is_blackjack(round.dealer + self._face_down)
            return replace(self, round=round.peeked(blackjack))
        if round.need is Need.HOLE_TURNED:
            assert self.hole
            return replace(self, round=round.dealt(self.hole), hole=None)
        if not self.shoe.cards:
            shoe = self.shoe.refilled(round.cards + self._face_down, shuffle)
            return replace(self, shoe=shoe, shuffled=True)
        card, shoe = self.shoe.draw()
        if round.need is Need.HOLE_CARD:
            return replace(self, shoe=shoe, round=round.hole_dealt(), hole=card, shuffled=False)
        return replace(self, shoe=shoe, round=round.dealt(card), shuffled=False)
