"""A number with its noun."""


def plural(many: float, noun: str) -> str:
    """As in "1 deck", "2.5 decks" and "1,200 rounds"."""
    return f"{round(many, 2):,.15g} {noun}{'' if many == 1 else 's'}"
