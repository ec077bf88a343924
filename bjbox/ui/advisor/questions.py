"""What the advisor asks between rounds. Cards can still be entered while it asks."""

from msgspec.structs import replace

from bjbox.game import commands
from bjbox.plurals import plural
from bjbox.ui.advisor import rows
from bjbox.ui.advisor.rows import shown
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import YesOrNo
from bjbox.ui.screen import Offer, Offers, View
from bjbox.ui.widgets import question


class ConfirmNewShoe(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", commands.NewShoe())

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "New shoe?", "The count is wiped")


def with_answers(offers: Offers, ctx: FaceContext) -> Offers:
    """Yes and no have keys of their own here, since the usual ones are undo and My hand."""
    table = shown(ctx)
    shuffle = table.shuffle
    answers: Offers = {"shuffled": shuffled("Shuffled", None, shuffle.cards if shuffle else 0)}
    if shuffle and not _asks_of_shuffle(ctx):
        return offers | answers  # The plays come first, and so keep their keys.
    if shuffle:
        removed = shuffle.impossible and f"Removed {shuffle.impossible}"
        answers["not_shuffled"] = Offer("Not shuffled", commands.NotShuffled(), notice=removed)
        if shuffle.cards:
            answers["shuffled_here"] = shuffled("Shuffled now", table.keyed[-1].id, 0)
        return answers | offers
    if _tells_of_rules(ctx):
        return {"shuffled": Offer("New shoe", open=ConfirmNewShoe()), **offers}
    return offers


def with_question(view: View, ctx: FaceContext) -> View:
    if _asks_of_shuffle(ctx):
        return _shuffle_question(view, ctx)
    lines, at = [*view.rows, *[""] * (ctx.rows - len(view.rows))], -1 if ctx.tall else 0
    if shown(ctx).shuffle:
        lines[at] = ctx.tip(lines[at], "Shuffled?", ctx.legend(shuffled="yes"), lines[at])
        word = "ShuF"
    elif _tells_of_rules(ctx):
        result = [lines[at]] * 2 if shown(ctx).stage == "over" else []
        told = ("New rules wait", ctx.legend(shuffled="new shoe"))
        lines[at] = ctx.tip(*result, *told, *[lines[at]] * (2 - len(result)))
        word = "rULE"
    else:
        return view
    return replace(view, rows=tuple(lines), digits=ctx.tip(view.digits, word, *[view.digits] * 2))


def shuffled(label: str, after: int | None, kept: int) -> Offer:
    notice = f"Kept {plural(kept, 'card')}" if kept else "New shoe"
    return Offer(label, commands.Shuffled(after), notice=notice)


def _asks_of_shuffle(ctx: FaceContext) -> bool:
    """A hand that is being played keeps the screen, unless it has an impossible card."""
    table = shown(ctx)
    dealing = table.stage == "deal" and table.seats > 0
    return bool(table.shuffle and (table.between_rounds or dealing or table.shuffle.impossible))


def _tells_of_rules(ctx: FaceContext) -> bool:
    return shown(ctx).new_rules and shown(ctx).between_rounds


def _shuffle_question(view: View, ctx: FaceContext) -> View:
    shuffle = shown(ctx).shuffle
    assert shuffle
    asked, keys, none = "Shuffled?", rows.legend_rows(ctx, shuffled="yes", not_shuffled="no"), []
    if shuffle.cards:
        when = f"{plural(shuffle.cards, 'card')} ago?"
        asked = f"Shuffled {when}" if len(when) + 9 <= ctx.columns else "Shuffled?"
        none = [when] * (asked == "Shuffled?") + [ctx.legend(shuffled_here="just now")]
    digits = ctx.tip("ShuF", "ShuF", view.digits)
    if shuffle.impossible:
        no = ctx.row(ctx.legend(not_shuffled="no: drop card"), ctx.legend(not_shuffled="drop card"))
        tips = [no, *rows.slip_tips(ctx)]
        if ctx.tall:
            return View((shuffle.reason, asked, ctx.tip(*keys), ctx.tip(*tips)), digits=digits)
        first = (shuffle.reason, ctx.legend(shuffled="shuffled", not_shuffled="no"))
        pages = (first, *((asked, key) for key in keys), *((shuffle.reason, tip) for tip in tips))
        return View(ctx.tip(*pages), digits=digits)
    usual = view.rows[0]
    if ctx.tall:
        lines: tuple[str, ...] = (asked, ctx.row((shuffle.reason, rows.corner(ctx))), usual)
        lines += (ctx.tip(*keys, *none),)
    else:
        keys = [ctx.legend(shuffled="yes"), ctx.legend(not_shuffled="no")]
        keys = [both] if rows.fits_beside_corner(ctx, both := " ".join(keys)) else keys
        lines = (
            ctx.tip(asked, *none, usual, asked, shuffle.reason),
            rows.beside_corner(ctx, *keys),
        )
    return replace(view, rows=lines, digits=digits, headline="")
