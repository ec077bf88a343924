"""What was keyed at a real table, and how corrections rewrite it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import Card

What = Literal[
    "card", "play", "park", "resume", "seating", "not shuffled", "removed",
    "new hand", "same upcard", "upcard key", "retype",
    "empty seat", "face down", "turn up", "insurance", "dealer's turn", "end of round",
]  # fmt: skip


class Seating(Struct, frozen=True, omit_defaults=True):
    seats: int = 0
    """0 is free entry."""
    face_down: tuple[int, ...] = ()
    """The seats whose first two cards are dealt face down."""


class Keyed(Struct, frozen=True, omit_defaults=True):
    """One key, with all that is needed to follow it again without the solver or the settings."""

    what: What
    id: int = 0
    """A later key with the same id is a correction, and takes this one's place."""
    card: Card = ""
    play: Action | None = None
    """The play that was keyed or, with a card, the advice that was taken to be followed."""
    advised: str = ""
    """The choice that the advice was for. After a correction the card may come at another."""
    tag: bool = False
    """Unless the card goes to a hand, it stands only for its group: low, zero or high."""
    to: str | None = None
    """The place that the card was given to, in place of the one whose turn it was."""
    before: int | None = None
    """The id of the key that this one was put in front of."""
    seating: Seating | None = None
    implied: bool = False
    """The box added it, and it is undone together with the key that follows."""


def corrected(keys: Iterable[Keyed]) -> list[Keyed]:
    """The keys as they would have been, had there been no slips."""
    by_id: dict[int, Keyed] = {}
    order: list[int] = []
    for keyed in keys:
        if keyed.before is not None:
            if keyed.id in by_id:
                order.remove(keyed.id)
            order.insert(order.index(keyed.before), keyed.id)
        elif keyed.id not in by_id:
            order.append(keyed.id)
        # A person's key stays theirs, even when it is the box that corrects it.
        theirs = keyed.implied and keyed.id in by_id and not by_id[keyed.id].implied
        by_id[keyed.id] = replace(keyed, implied=False) if theirs else keyed
    return [by_id[id] for id in order if by_id[id].what != "removed"]
