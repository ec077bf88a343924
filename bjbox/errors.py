"""The errors that a person is meant to read."""


class Refused(ValueError):
    """A key, card or request that cannot be accepted. The message names the cause and the fix."""


class BadConfig(Refused):
    """A setting that cannot be used. Starting again will not help until someone changes it."""
