"""How a real shoe is stored, for the advisor and for the real-table drill. Part of the format."""

from typing import Any

from msgspec import Struct

from bjbox.game.state.my_hand import Keyed
from bjbox.game.state.real_shoe import RealShoe

FIELDS: dict[type[Struct], str] = {RealShoe: "rules keys", Keyed: "what cards play"}
TYPES: dict[type[Struct], str] = {}


def from_version_1(shoe: dict[str, Any]) -> object:
    """Version 1 kept the rules and every key since the shuffle, so the undo carries over too."""
    return {"rules": shoe["rules"], "keys": shoe["keys"]}
