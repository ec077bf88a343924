"""What a player must know of the shoe in order to bet, or to play by the count."""

from bjbox.plurals import plural
from bjbox.strategy.counts import decks_by_eye
from bjbox.ui.context import FaceContext


def shoe_note(ctx: FaceContext) -> list[str]:
    """Its wordings, the longest first, or none if there is nothing to say."""
    status, trainer = ctx.status, ctx.settings.trainer
    if status.shuffle_next:
        return ["New shoe", "New"] if status.betting else ["Shuffle next"]
    if not (status.rules and (trainer.grade_bets or trainer.grade_by == "indices")):
        return []
    # The box has no discard tray to look at, and the true count cannot be had without one.
    left = decks_by_eye(status.rules.decks, status.cards_left)
    return [plural(left, "deck"), f"{left:g}d"]
