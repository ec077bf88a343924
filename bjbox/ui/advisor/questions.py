"""What the advisor asks between rounds. Cards can be keyed all the while, and answer nothing."""

from msgspec.structs import replace

from bjbox.game import commands
from bjbox.game.advisor.reading import Reading
from bjbox.ui.advisor import rows
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import YesOrNo
from bjbox.ui.screen import Offer, Offers, View
from bjbox.ui.widgets import question


class NewShoe(YesOrNo, frozen=True):
    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("Yes", commands.NewShoe())

    def draw(self, ctx: FaceContext) -> View:
        return question(ctx, "New shoe?", "The count is wiped")


def with_answers(offers: Offers, ctx: FaceContext, reading: Reading) -> Offers:
    """The usual keys for yes and no would be undo, and on three columns my hand."""
    answers: Offers = {"shuffled": Offer("Shuffled", commands.Shuffled())}
    if reading.shuffle and not _asks_of_shuffle(reading):
        return offers | answers  # The plays come first, and so keep their keys.
    if reading.shuffle:
        answers["not_shuffled"] = Offer("Not shuffled", commands.NotShuffled())
        if reading.shuffle.cards:
            just_now = commands.Shuffled(reading.shoe.kept[-1].keyed.id)
            answers["shuffled_here"] = Offer("Shuffled now", just_now)
        return answers | offers
    if _tells_of_rules(ctx, reading):
        return {"shuffled": Offer("New shoe", open=NewShoe()), **offers}
    return offers


def over(view: View, ctx: FaceContext, reading: Reading) -> View:
    if _asks_of_shuffle(reading):
        return _shuffled(view, ctx, reading)
    lines, at = [*view.rows, *[""] * (ctx.rows - len(view.rows))], -1 if ctx.tall else 0
    if reading.shuffle:
        lines[at] = ctx.tip(lines[at], "Shuffled?", ctx.legend(shuffled="yes"), lines[at])
        word = "ShuF"
    elif _tells_of_rules(ctx, reading):
        result = [lines[at]] * 2 if reading.round.stage == "over" else []
        told = ("New rules wait", ctx.legend(shuffled="new shoe"))
        lines[at] = ctx.tip(*result, *told, *[lines[at]] * (2 - len(result)))
        word = "rULE"
    else:
        return view
    return replace(view, rows=tuple(lines), digits=ctx.tip(view.digits, word, *[view.digits] * 2))


def _asks_of_shuffle(reading: Reading) -> bool:
    """A hand that is being played keeps the screen, unless it has an impossible card."""
    round = reading.round
    dealing = round.stage == "deal" and round.seating.seats > 0
    has_time = reading.before_a_round or dealing or reading.shoe.left.impossible
    return bool(reading.shuffle and has_time)


def _tells_of_rules(ctx: FaceContext, reading: Reading) -> bool:
    return rows.shown(ctx).new_rules and reading.before_a_round


def _shuffled(view: View, ctx: FaceContext, reading: Reading) -> View:
    shuffle = reading.shuffle
    assert shuffle
    asked, keys, none = "Shuffled?", rows.in_rows(ctx, shuffled="yes", not_shuffled="no"), []
    if shuffle.cards:
        asked = ctx.row(f"Shuffled? Keep {shuffle.cards}", f"Shuffled?Keep {shuffle.cards}", asked)
        none = [ctx.legend(shuffled_here="keep none")]
    digits = ctx.tip("ShuF", "ShuF", view.digits)
    if reading.shoe.left.impossible:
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
