"""Starting a tournament and ending one, from the Players menu."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.game.commands import MAX_CHIPS, MAX_ROUNDS, Quit, Tournament
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import ConfirmByCode
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import digit_offers, on_digits

USUAL = Tournament()


def menu_items(ctx: FaceContext) -> list[Offer]:
    under_way = ctx.status.tournament and not ctx.status.tournament.winners
    if not under_way:
        return [Offer("Tournament", open=NewTournament())]
    return [Offer("End it", open=ConfirmEnd())] if ctx.status.mode == "play" else []


class NewTournament(Screen, frozen=True):
    """Asks for the rounds, and then for the chips. Each has an answer ready."""

    rounds: int | None = None
    typed: str | None = None

    def offers(self, ctx: FaceContext) -> Offers:
        number, most = int(self._number or 0), MAX_CHIPS if self.rounds else MAX_ROUNDS
        refusal = None if 1 <= number <= most else f"Use 1 to {most}"
        if self.rounds:
            ok = Offer("Start", Tournament(self.rounds, number), refusal=refusal)
        else:
            ok = Offer("Next", go=NewTournament(number), refusal=refusal)
        clear = Offer("Clear", go=replace(self, typed=None))
        return digit_offers(self.typed or "", lambda typed: replace(self, typed=typed)) | {
            "ok": ok,
            "back": clear if self.typed else Offer("Back", close=True),
        }

    def draw(self, ctx: FaceContext) -> View:
        entry = f"Chips=${self._number}" if self.rounds else f"Rounds={self._number}"
        keys = ctx.legend(ok="start" if self.rounds else "next", back="back")
        rows = ("Tournament", entry, "0-9=change", keys)
        rows_on_two = (entry, ctx.tip(keys, "0-9=change"))
        return View(rows if ctx.tall else rows_on_two, digits=on_digits(self._number), prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"Type, then {ctx.key('ok')}"

    @property
    def _number(self) -> str:
        return self.typed or str(USUAL.chips if self.rounds else USUAL.rounds)


class ConfirmEnd(ConfirmByCode, frozen=True):
    title: ClassVar[str] = "End it?"
    detail: ClassVar[str] = "Nobody wins"

    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("", Quit(mode="play"))
