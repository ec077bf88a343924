"""Makes a frame of a view: notices and warnings over it, the currency, and going dark."""

import math

from bjbox.blackjack.money import in_currency
from bjbox.frame import GLYPHS, Frame, Picture
from bjbox.game.status import ShownHand, Status
from bjbox.ui.context import FaceContext
from bjbox.ui.face import Face
from bjbox.ui.invitation import WaysToConnect
from bjbox.ui.menu import Menu
from bjbox.ui.screen import View
from bjbox.ui.timeline import Timeline

WARNING_SECONDS = 1.5
CODE_SECONDS = 1.5


class Framing:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.invitation: WaysToConnect | None = None
        """None if no phone can pair. Only menus show it, so that it never hides the game."""
        self._warning: str | None = None
        self._warned_at = 0.0
        self._used_at = math.inf

    def warn(self, warning: str | None, now: float) -> None:
        """Flash this on the bottom row until it is withdrawn."""
        if warning != self._warning:
            self._warning, self._warned_at = warning, now

    def wake(self) -> None:
        """The wait before going dark starts again with the next frame."""
        self._used_at = math.inf

    def frame(
        self,
        view: View,
        ctx: FaceContext,
        timeline: Timeline,
        now: float,
        face: Face,
    ) -> Frame:
        self._used_at = min(self._used_at, now)
        rows = [*view.rows, *[""] * (self.rows - len(view.rows))]
        picture = Picture(qr=view.qr) if face.menus else _picture(view, ctx.status)
        if self.invitation and self.invitation.code and isinstance(face.top, Menu):
            code = f"Pair: {self.invitation.code}"
            rows[-1] = ctx.cycle((code, code, rows[-1]), CODE_SECONDS)
            picture = Picture(qr=next((each.link for each in self.invitation.addresses), ""))
        # A notice covers the row that matters least: the legend, or a scene's second row.
        passing = timeline.scenes or (ctx.status.paused and not face.menus)
        if (notice := timeline.message) and (ctx.tall or passing):
            rows[-1] = notice
        elif notice:
            rows = [notice, view.prompt if timeline.refused and view.prompt else rows[1]]
        if self._warning and self._flashes(now) % 3 == 0:
            rows[-1] = self._warning
        sign = ctx.settings.table.currency
        sign = sign if sign in GLYPHS or (sign.isascii() and sign not in "\\~") else " "
        lcd = tuple(in_currency(row, sign).ljust(self.columns) for row in rows)
        picture = picture._replace(headline=in_currency(picture.headline, sign))
        return Frame(lcd, view.leds, view.digits, dark=now >= self._dark_at(ctx), picture=picture)

    def next_change(self, ctx: FaceContext, now: float) -> float:
        if not self._warning:
            return self._dark_at(ctx)
        return min(self._dark_at(ctx), self._warned_at + (self._flashes(now) + 1) * WARNING_SECONDS)

    def _dark_at(self, ctx: FaceContext) -> float:
        return self._used_at + (60 * ctx.settings.table.dark_after or math.inf)

    def _flashes(self, now: float) -> int:
        return int((now - self._warned_at) / WARNING_SECONDS)


def _picture(view: View, status: Status) -> Picture:
    """The cards that the rows are about. After a round of Play, only if the view names a hand."""
    if status.drill and status.drill.stage == "running":
        return Picture(status.drill.cards)
    if view.tray:
        return Picture(tray=(view.tray.cards, view.tray.decks))
    if status.drill and status.drill.name == "tags":
        return Picture(status.drill.cards, headline=view.headline)
    hands = [hand for hand in status.hands if hand.turn]
    if view.hand is not None:
        hands = list(status.hands[view.hand :])
    elif not hands and (status.mode == "play" or (status.drill and status.drill.seats)):
        return Picture(headline=view.headline)
    elif not hands and status.advisor and status.advisor.seats:
        hands = [hand for hand in status.hands if hand.seat in status.advisor.mine]
    hand = hands[0] if hands else next(reversed(status.hands), None)
    return Picture(_faces(hand), _faces(status.dealer), view.headline)


def _faces(hand: ShownHand | None) -> tuple[str, ...]:
    return (*hand.cards, *["??"] * hand.face_down) if hand else ()
