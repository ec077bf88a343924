"""All that can be asked of the game. As JSON, each is an object named by its "do"."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bjbox.blackjack import Action
from bjbox.overrides import Value

Mode = Literal["play", "quick", "advisor", "trainer", "lesson"]
DrillName = Literal[
    "flash",
    "index",
    "counting",
    "true count",
    "real deck",
    "real table",
    "tags",
    "decks",
    "ramp",
    "test",
]
Pack = Literal["all", "hard", "soft", "pairs", "weakest", "surrender"]

MAX_PLAYERS = 50
MAX_SEATS = 7
MAX_ROUNDS = 999
MAX_CHIPS = 999_999

Id = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
Amount = Annotated[int, Meta(ge=0, le=10**9)]
"""Whole dollars."""
Place = Annotated[str, Meta(pattern=r"^(table|dealer|[1-7][a-d]?)\Z")]
"""Where a real card goes: to no hand, the dealer, a seat ("2") or one of its split hands ("2b")."""


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="do",
    tag=snake_case,
):
    position: int | None = None
    """The `position` in the status that the sender saw. If play has moved on, it is refused."""
    mode: Mode | None = None
    """The mode that it is meant for. In any other it is refused, unless it is for the advisor."""
    seen: int | None = None
    """For real cards: the `position` that the sender saw. The command holds however far play has
    moved on since, unless a new shoe has been started."""

    @classmethod
    def name(cls) -> str:
        return str(cls.__struct_config__.tag)


# In any mode.


class Switch(Command, frozen=True):
    """Make the keypad look at another mode. Each keeps its own game."""

    to: Mode


class Set(Command, frozen=True):
    """Change settings, by dotted name: all of them, or none."""

    values: dict[str, Value]
    plan_for: dict[str, Value] | None = None
    """If the values are a plan's, the game that it was made for. They apply only in that game."""


class Restore(Command, frozen=True):
    """Put a section's settings back to what the configuration file or the defaults say."""

    section: Literal["rules", "table", "advisor", "trainer"]


# The people. These too work in any mode.


class Join(Command, frozen=True):
    """Seat the player of this name, who is new if nobody has it. With no name, the next free P."""

    who: str = ""


class Leave(Command, frozen=True):
    """Give up the seat. The bank and the record are kept for next time."""

    player: Id


class Rename(Command, frozen=True):
    player: Id
    to: str


class Move(Command, frozen=True):
    player: Id
    seat: Annotated[int, Meta(ge=1, le=MAX_SEATS)]


class SitOut(Command, frozen=True):
    player: Id
    out: bool = True


class BuyIn(Command, frozen=True):
    """Add to a bank. A player who has passed the ceiling cashes out, and starts from this."""

    player: Id
    amount: Amount


class Practise(Command, frozen=True):
    """Say who is at the keypad: whose drill it shows, and whom the coach asks first."""

    player: Id


class NewGame(Command, frozen=True):
    """Wipe every bank."""


class Tournament(Command, frozen=True):
    """Start one for everyone at the table. `Quit` leaves it."""

    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 20
    chips: Annotated[int, Meta(ge=1, le=MAX_CHIPS)] = 1000


class UndoNewGame(Command, frozen=True):
    """Possible until the next deal."""


# At a table.


class Bet(Command, frozen=True):
    """The cards are dealt as soon as everyone who is playing has bet."""

    player: Id
    amount: Amount
    """On each hand. Where computers play, 0 watches the round."""
    hands: Literal[1, 2] = 1
    sides: Annotated[dict[str, Amount], Meta(max_length=20)] = {}
    """Side bets by name, on each hand."""


class TakeBack(Command, frozen=True):
    """Take a bet back, before the deal."""

    player: Id


class Deal(Command, frozen=True):
    """In Play, everyone who has not bet yet bets the same again."""


class Choose(Command, frozen=True):
    """Make a play, or answer the offer of insurance."""

    action: Action
    player: Id | None = None
    """If given, the command is refused unless it is this player's turn."""


class PassOver(Command, frozen=True):
    """Go on without a player who has gone: stand their hands, and sit them out."""

    player: Id


class Hint(Command, frozen=True):
    player: Id | None = None


# With real cards.


class Card(Command, frozen=True):
    """A card was dealt. Several may be given, in any form that `parse_cards` reads."""

    card: str


class Undo(Command, frozen=True):
    pass


class NewShoe(Command, frozen=True):
    pass


class MyHand(Command, frozen=True):
    """The next cards are mine and the upcard. Sent twice, they are mine against the last upcard."""


class WereMine(Command, frozen=True):
    """`MyHand` was forgotten: the last three cards were my two and the upcard."""


class Upcard(Command, frozen=True):
    """The next card is the upcard, or is not after all."""


class Park(Command, frozen=True):
    """The next cards belong to no hand that is followed. Sent again, it resumes."""


class Retype(Command, frozen=True):
    """Take back my latest hand and its upcard."""


class Shuffled(Command, frozen=True):
    """Start a new shoe from what was entered after this id, or after the box's own guess."""

    after: int | None = None


class NotShuffled(Command, frozen=True):
    pass


# With real cards, when every seat is followed.


class EmptySeat(Command, frozen=True):
    """The seat that is due its first card sits this round out."""


class FaceDown(Command, frozen=True):
    """The next card cannot be seen. It is asked for when the dealer has played."""


class TurnUp(Command, frozen=True):
    """The seat in turn shows its face-down cards, which are entered next."""


class DealersTurn(Command, frozen=True):
    """Every hand that is left stands, as when the dealer has a blackjack."""


class EndRound(Command, frozen=True):
    """The round is over, whatever cards the box still expects."""


# Corrections. An id is never used twice, so one that comes late cannot hit another card.


class Correct(Command, frozen=True):
    id: int
    card: str


class Remove(Command, frozen=True):
    id: int


class Insert(Command, frozen=True):
    """Add a card, or else a play, that was missed."""

    before: int
    card: str = ""
    action: Action | None = None


class Give(Command, frozen=True):
    id: int
    to: Place


# In the drills.


class Start(Command, frozen=True):
    drill: DrillName
    pack: Pack = "all"
    """Which flash cards."""
    cells: Annotated[tuple[str, ...], Meta(max_length=400)] = ()
    """Flash cards from only these cells of the chart, such as "16 v T", in place of a pack."""


class Continue(Command, frozen=True):
    """Start the drill of the first stage of the course that has not been passed."""


class Answer(Command, frozen=True):
    number: Annotated[float, Meta(ge=-(10**6), le=10**6)]


class Next(Command, frozen=True):
    """Go on: from a result to the bets, from a correction, or to a drill's next stage."""


class Quit(Command, frozen=True):
    """Leave a drill or a tournament, or skip a question."""


class Replay(Command, frozen=True):
    """Show a run of counting down again from its first card."""


ALL: tuple[type[Command], ...] = tuple(Command.__subclasses__())
