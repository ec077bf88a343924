"""What a script or a remote screen may know of the game: only what a player at the table could."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action, Need, Round, Rules
from bjbox.blackjack.cards import Card, Counts, total_of
from bjbox.blackjack.money import in_dollars
from bjbox.blackjack.payouts import Outcome, outcome
from bjbox.record.entries import cell_of
from bjbox.strategy.counts import Count
from bjbox.strategy.questions import Advice, Spot


class ShownHand(Struct, frozen=True):
    cards: tuple[Card, ...]
    total: int
    soft: bool
    seat: int | None = None
    """From 1. The dealer has none."""
    stake: float | None = None
    turn: bool = False
    face_down: int = 0
    outcome: Outcome | None = None


class Facts(Struct, frozen=True):
    banks: tuple[float, ...] = ()
    rules: Rules | None = None
    count: str | None = None
    running_count: float | None = None
    true_count: float | None = None
    cards_seen: int | None = None
    unseen: Counts | None = None
    hands: tuple[ShownHand, ...] = ()
    dealer: ShownHand | None = None
    cell: str | None = None
    """The chart cell of the choice at hand, such as "16 v T"."""
    advice: Action | None = None
    values: dict[Action, float] = {}
    insure: bool | None = None
    edge: float | None = None
    bet: int | None = None

    def with_shoe(self, rules: Rules, count: Count, unseen: Counts) -> Self:
        running = count.running(unseen)
        return replace(
            self,
            rules=rules,
            count=count.title,
            running_count=int(running) if running == int(running) else running,
            true_count=count.true(unseen),
            cards_seen=max(0, 52 * rules.decks - round(sum(unseen))),
            unseen=unseen,
        )

    def with_round(self, round: Round, *, paid: bool = False) -> Self:
        hands = tuple(
            ShownHand(
                hand.cards,
                *hand.total,
                seat=hand.seat + 1,
                stake=in_dollars(hand.stake) or None,
                turn=place == round.turn,
                outcome=outcome(round, hand) if paid or hand.bust else None,
            )
            for place, hand in enumerate(round.hands)
        )
        face_down = int(round.hole != "none")
        dealer = ShownHand(round.dealer, *total_of(round.dealer), face_down=face_down)
        cell = cell_of(Spot.of(round)) if round.need is Need.PLAY else None
        return replace(self, hands=hands, dealer=dealer, cell=cell)

    def with_advice(self, advice: Advice | None) -> Self:
        return replace(self, advice=advice.action, values=advice.values) if advice else self
