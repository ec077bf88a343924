"""Turns contacts into taps and holds."""

from collections import deque
from collections.abc import Callable, Container

from bjbox.frame import HOLD, Contact, Key


class Gestures:
    """A key that can be held acts on release, or when held; any other acts on contact.

    Contacts queue here until the box is free, since what can be held depends on the screen that
    each one meets.
    """

    def __init__(self) -> None:
        self._contacts: deque[Contact] = deque()
        self._down: Contact | None = None

    def add(self, contact: Contact) -> None:
        self._contacts.append(contact)

    def take(self, holdable: Callable[[], Container[Key]]) -> tuple[Key, float] | None:
        """The next tap or hold, with the time at which its key went down."""
        while self._contacts:
            contact, down = self._contacts[0], self._down
            if down and contact.edge == "down":
                # Rolling on to another key makes the first a tap, and keeps the two in order.
                self._down = None
                return down.key, down.at
            self._contacts.popleft()
            if down and contact.key == down.key:
                self._down = None
                return (HOLD if contact.edge == "held" else "") + down.key, down.at
            if contact.edge == "down":
                if contact.key not in holdable():
                    return contact.key, contact.at
                self._down = contact
        return None
