"""The errors that a person is meant to read."""


class Refused(ValueError):
    """A key, card or request that cannot be accepted. The message names the cause and the fix.

    The game's own refusals (see reasons.py) have a message short enough for the LCD, and a
    `sentence` that says the same in full. For any other, the two are the same.
    """

    def __init__(self, message: str, sentence: str = "", code: str = "bad_input") -> None:
        super().__init__(message)
        self.sentence, self.code = sentence or message, code


class BadConfig(Refused):
    """A setting that cannot be used. Starting again will not help until someone changes it."""
