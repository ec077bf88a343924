"""A hint with its reason, and what each choice means."""

import textwrap

from bjbox.blackjack import Action
from bjbox.ui.context import FaceContext
from bjbox.ui.dealing import dealer
from bjbox.ui.picker import Pages
from bjbox.ui.widgets import exact_difference, faces, role_of

ON_OFFER = {Action.INSURE: "Yes", Action.DECLINE: "No"}


class Meanings(Pages, frozen=True):
    def lines(self, ctx: FaceContext) -> list[str]:
        meanings = ctx.status.meanings.items()
        sentences = [f"{ON_OFFER.get(play, play.title())}: {means}" for play, means in meanings]
        size, lines = 3 if ctx.tall else 2, list[str]()
        for sentence in filter(None, [ctx.status.reason, *sentences]):
            lines += textwrap.wrap(sentence, ctx.columns)
            lines += [""] * (-len(lines) % size)  # Each starts a page of its own.
        return lines or ["No choice now"]


def hint_rows(ctx: FaceContext, hint: Action) -> list[str]:
    """To be shown in turn."""
    play, upcard = f"{ctx.key(role_of(hint))}={hint.upper()}", faces(dealer(ctx).cards)
    row = ctx.row((f"Hint: {play}", f"v{upcard}"), f"Hint: {play}", f"Hint {play}")
    return [row, *exact_difference(ctx, hint, ctx.status.values), *reason_rows(ctx)]


def reason_rows(ctx: FaceContext) -> list[str]:
    return textwrap.wrap(ctx.status.reason, ctx.columns)
