"""What was entered at a real table, and how corrections rewrite it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.blackjack.cards import CardName

InputKind = Literal[
    "card", "play", "park", "resume", "seating", "not shuffled", "removed",
    "new hand", "same upcard", "upcard key", "retype",
    "empty seat", "face down", "turn up", "insurance", "dealer's turn", "end of round",
]  # fmt: skip


class Layout(Struct, frozen=True):
    seats: int = 0
    """0 is free entry."""
    face_down: tuple[int, ...] = ()
    """The seats whose first two cards are dealt face down."""


class Input(Struct, frozen=True, omit_defaults=True):
    """One thing that was entered. It holds all that is needed to follow it again later, without
    the solver or the settings."""

    what: InputKind
    id: int = 0
    """A later input with the same id is a correction, and takes this one's place."""
    card: CardName = ""
    play: Action | None = None
    """The play that was entered. With a card, it is the advice that was assumed to be followed."""
    advised: str = ""
    """The choice that this advice was for. If a correction moves the card to some other choice,
    the advice no longer applies."""
    tag: bool = False
    """Unless the card goes to a hand, it stands only for its group: low, zero or high."""
    to: str | None = None
    """The place that the card was given to, instead of the one whose turn it was."""
    before: int | None = None
    """The id of the input that this one was put in front of."""
    layout: Layout | None = field(default=None, name="seating")
    implied: bool = False
    """The box added it, and it is undone together with the input that follows."""


def corrected(inputs: Iterable[Input]) -> list[Input]:
    """The inputs as they would have been, had there been no slips."""
    by_id: dict[int, Input] = {}
    order: list[int] = []
    for input in inputs:
        if input.before is not None:
            if input.id in by_id:
                order.remove(input.id)
            order.insert(order.index(input.before), input.id)
        elif input.id not in by_id:
            order.append(input.id)
        # What a person entered stays theirs, even when it is the box that corrects it.
        theirs = input.implied and input.id in by_id and not by_id[input.id].implied
        by_id[input.id] = replace(input, implied=False) if theirs else input
    return [by_id[id] for id in order if by_id[id].what != "removed"]
