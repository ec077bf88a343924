"""How a real shoe is stored, for the advisor and for the real-table drill. Part of the format."""

from typing import Any

from msgspec import Struct

from bjbox.game.state.keyed import Keyed, Seating
from bjbox.game.state.real_shoe import OldShoe, RealShoe

FIELDS: dict[type[Struct], str] = {
    RealShoe: "rules keys last_id old depth",
    OldShoe: "rules keys inherited depth",
    Keyed: "what id card play advised tag to before seating implied",
    Seating: "seats face_down",
}
TYPES: dict[type[Struct], str] = {}

VERSION_1_CARDS = ("table", "mine", "upcard", "tag")
VERSION_1_NAMES = {"open": "new hand", "mark": "upcard key", "amend": "play"}


def from_version_1(shoe: dict[str, Any]) -> object:
    """Version 1 kept the rules and every key since the shuffle, so the undo carries over too."""
    keys = [_from_version_1(key) | {"id": id} for id, key in enumerate(shoe["keys"], start=1)]
    return {"rules": shoe["rules"], "keys": keys, "last_id": len(keys)}


def _from_version_1(key: dict[str, Any]) -> dict[str, object]:
    """It named the place of each card, which now follows from the keys before it."""
    what, play = key["what"], key.get("play")
    if what in VERSION_1_CARDS:
        return {"what": "card", "card": key["cards"][0], "play": play, "tag": what == "tag"}
    return {"what": VERSION_1_NAMES.get(what, what), "play": play}
