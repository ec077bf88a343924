"""Which key has which role, for each kind of keypad. No screen knows the name of a key."""

from collections.abc import Iterable, Mapping
from typing import Literal

from bjbox.frame import HOLD, Key

Digit = Literal["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]
Role = Literal[
    Digit,
    "ok", "back", "more", "next", "previous", "minus", "half", "reset", "course",
    "hit", "stand", "double", "split", "surrender", "hint",
    "hands", "cards", "standings", "standings_in_round", "players",
    "two_hands", "side_bets", "meanings",
    "my_hand", "upcard", "park", "retype", "explain",
    "sit_out", "face_down", "turn_up", "onward", "insure",
    "shuffled", "not_shuffled", "shuffled_here",
    "review", "earlier", "later", "done", "remove", "insert", "give", "dealer",
]  # fmt: skip
Keymap = Mapping[Role, str]
"""For each role the keys that would suit it, best first. It gets the first that is still free."""

MENU_KEY = HOLD + "#"
BUTTONS: dict[Role, Key] = {"hit": "H", "stand": "S", "reset": "R", "retype": "R"}

FOUR_COLUMNS: Keymap = {
    "ok": "A",
    "back": "C",
    "more": "#",
    "next": "B",
    "previous": "*",
    "minus": "*",
    "half": "D",
    "course": "A",
    "hit": "A",
    "stand": "B",
    "double": "D",
    "split": "*",
    "surrender": "0 ~A",
    "hint": "#",
    "hands": "C 8",
    "cards": "#",
    "standings": "D",
    "standings_in_round": "9",
    "players": "B",
    "two_hands": "#",
    "side_bets": "~D",
    "meanings": "7",
    "my_hand": "#",
    "upcard": "D",
    "park": "~B",
    "retype": "~C",
    "explain": "~D",
    "sit_out": "B",
    "face_down": "D",
    "turn_up": "A",
    "onward": "#",
    "insure": "~9",
    "shuffled": "A ~1",
    "not_shuffled": "*",
    "shuffled_here": "~A",
    "review": "~*",
    "earlier": "*",
    "later": "B",
    "done": "C",
    "remove": "D",
    "insert": "#",
    "give": "A",
    "dealer": "D",
}

# With no letters, # and * are yes and no as on a telephone. Digits do the rest, and are held where
# a tap means a number or a card.
THREE_COLUMNS: Keymap = {
    "ok": "#",
    "back": "*",
    "more": "# 0 ~0",
    "next": "6 ~6",
    "previous": "4 ~4",
    "minus": "~0",
    "half": "~5",
    "course": "~1",
    "hit": "1 ~1",
    "stand": "2 # ~2 ~8",
    "double": "3 ~3",
    "split": "4 ~4",
    "surrender": "0 ~6",
    "hint": "# 5",
    "hands": "8 ~8",
    "cards": "8 ~8",
    "standings": "9 ~9",
    "standings_in_round": "9",
    "players": "7 ~7",
    "two_hands": "~2",
    "side_bets": "~3",
    "meanings": "7",
    "my_hand": "#",
    "upcard": "~3",
    "park": "~5",
    "retype": "~*",
    "explain": "~0",
    "sit_out": "#",
    "face_down": "~3",
    "turn_up": "~1",
    "onward": "~8",
    "insure": "~9",
    "shuffled": "~1 ~2 ~8",
    "not_shuffled": "~2",
    "shuffled_here": "~4",
    "review": "~7",
    "earlier": "*",
    "later": "~6",
    "done": "#",
    "remove": "~3",
    "insert": "~5",
    "give": "~1",
    "dealer": "#",
}

# A pad has the 4x4's keys under other names. People type a count with its own minus and point.
NUMBER_PAD: Keymap = {**FOUR_COLUMNS, "minus": "C", "half": "B", "back": "C *"}

KEYMAPS = {4: FOUR_COLUMNS, 3: THREE_COLUMNS}


def assign(keymap: Keymap, roles: Iterable[Role]) -> dict[Key, Role]:
    """Give these roles their keys: a digit its own, the rest in order, and the buttons too."""
    roles = list(roles)
    keys: dict[Key, Role] = {role: role for role in roles if role.isdigit()}
    for role in roles:
        free = [key for key in keymap.get(role, "").split() if key not in keys]
        keys |= dict.fromkeys(free[:1], role)
    if keymap is THREE_COLUMNS:
        # A USB pad, a browser or a script beside it still has the letters.
        usual = assign(FOUR_COLUMNS, roles)
        keys |= {key: role for key, role in usual.items() if key[-1] in "ABCD"}
    return keys | {BUTTONS[role]: role for role in roles if role in BUTTONS}


def spoken(key: Key, names: Mapping[Key, str]) -> str:
    """As a legend writes it. `names` has the keys that have something else printed on them."""
    name = names.get(key[-1], key[-1])
    return f"Hold {name}" if key.startswith(HOLD) else name
