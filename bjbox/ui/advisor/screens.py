"""The advisor's keys."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.blackjack import Action
from bjbox.errors import Refused
from bjbox.frame import Key
from bjbox.ui.advisor import views
from bjbox.ui.advisor.explain import explanation
from bjbox.ui.advisor.hand import Keyed
from bjbox.ui.advisor.reading import Reading
from bjbox.ui.advisor.shoe import RealShoe, group_of
from bjbox.ui.context import Context
from bjbox.ui.facts import Facts
from bjbox.ui.screen import Mode, Screen, Step, View
from bjbox.ui.widgets import BUTTON_KEYS, DIGITS, PLAY_KEYS, agrees, card_of, question

UNDONE = {
    "open": "new hand",
    "retype": "retype",
    "mark": "D (upcard)",
    "park": "parking",
    "resume": "resuming",
}


class Advisor(Screen, frozen=True):
    mode: ClassVar[Mode] = "advisor"
    holds: ClassVar[str] = "BCD"

    shoe: RealShoe | None = None
    """None until the first key, so that a new shoe takes the rules then in force."""
    explaining: int | None = None
    """The page of the explanation that is on show."""

    def press(self, key: Key, ctx: Context) -> Step:
        if key == "~D":
            page = 0 if self.explaining is None else self.explaining + 1
            return Step(replace(self, explaining=page))
        if key == "C" and self.explaining is not None:
            return Step(Advisor(self.shoe))
        reading = self._reading(ctx)
        shoe = follow(key, reading)
        notice = undid(reading.shoe.keys[-1]) if key == "C" else None
        return Step(Advisor(shoe if shoe.keys else None), notice=notice)

    def draw(self, ctx: Context) -> View:
        view = views.advisor(self._reading(ctx))
        if self.explaining is None:
            return view
        rows = explanation(self._reading(ctx), self.explaining)
        return replace(view, rows=rows, keys=view.keys | {"C": "Back", "~D": "More"})

    def facts(self, ctx: Context) -> Facts:
        return self._reading(ctx).facts()

    def _reading(self, ctx: Context) -> Reading:
        return Reading(ctx, self.shoe or RealShoe(ctx.settings.rules))


class NewShoe(Screen, frozen=True):
    def press(self, key: Key, ctx: Context) -> Step:
        return Step(Advisor(), sound="shuffle") if agrees(key) else Step(ctx.state.advisor)

    def draw(self, ctx: Context) -> View:
        return question(ctx, "New shoe?", "The count is wiped")


def follow(key: Key, reading: Reading) -> RealShoe:
    """The shoe after one key."""
    shoe, hand = reading.shoe, reading.shoe.hand
    if key in DIGITS:
        choosing = hand is not None and hand.choosing and not hand.parked
        play = reading.play_followed() if choosing else None
        as_tag = reading.ctx.settings.advisor.entry == "tags"
        return shoe.dealt(card_of(key), play, as_tag=as_tag)
    if key == "#":
        return shoe.plus(Keyed("open"))
    if key == "C":
        return shoe.undone()
    if key in ("R", "~C"):
        if hand is None or not hand.cards:
            raise Refused("No hand yet")
        return shoe.plus(Keyed("retype", hand.cards))
    if hand is None or hand.finished:
        raise Refused("# opens a hand")
    if key == "~B":
        return shoe.plus(Keyed("resume" if hand.parked else "park"))
    if key == "D" and hand.round is None and not hand.parked:
        if hand.upcard:
            raise Refused("Upcard is in")
        return shoe.plus(Keyed("mark"))
    return _amend((PLAY_KEYS | BUTTON_KEYS)[key], reading)


def _amend(play: Action, reading: Reading) -> RealShoe:
    shoe, hand = reading.shoe, reading.shoe.hand
    assert hand
    if hand.parked and (play is not Action.STAND or hand.shown is None):
        raise Refused("Hold B to resume")
    if hand.round is None or hand.shown is None:
        raise Refused("Key the card")
    if not hand.choosing:
        if play is Action.STAND:
            return shoe.plus(Keyed("amend", play=play)) if hand.parked else shoe
        raise Refused(
            hand.rules.why_not_hit(hand.round.hands[hand.shown].split_from) or "21 stands"
        )
    hand.round.choose(play)  # refuses what the rules do not allow
    if not hand.parked and play is reading.play_followed():
        return shoe
    return shoe.plus(Keyed("amend", play=play))


def undid(keyed: Keyed) -> str:
    match keyed.what:
        case "table" | "mine" | "upcard":
            return f"Undid {keyed.cards[0]} ({keyed.what})"
        case "tag":
            return f"Undid {group_of(keyed.cards[0])} card"
        case "amend":
            return f"Undid {keyed.play}"
    return f"Undid {UNDONE[keyed.what]}"
