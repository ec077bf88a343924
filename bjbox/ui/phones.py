"""The menu's Phones screen: the box's own Wi-Fi, its name, its IP address and a pairing code."""

from bjbox.frame import wrap_address
from bjbox.ui.context import FaceContext
from bjbox.ui.invitation import Address, WaysToConnect, Wifi
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import plain, question

TURN_SECONDS = 3.0


class Phones(Screen, frozen=True):
    """One page for each QR code. Only a key turns the page, so a camera has time to read it."""

    page: int = 0
    for_host: bool = False
    """The code on show makes a host."""
    answered: tuple[str, bool] | None = None
    """The id of a phone's wish, and whether it was granted here. The panel reads it from here."""

    @property
    def hosts_only(self) -> bool:
        return self.for_host or self.answered is not None

    def offers(self, ctx: FaceContext) -> Offers:
        if wish := ctx.wish:
            yes = Offer("Yes", go=Phones(answered=(wish.id, True)), notice="Allowed")
            no = Offer("No", go=Phones(answered=(wish.id, False)), notice="Refused")
            return {"ok": yes, "back": no}
        onward = Phones((self.page + 1) % max(1, len(self._pages(ctx))), self.for_host)
        # The panel makes a code after any key that is pressed here while there is none.
        renew = Offer(None if self._ways(ctx).code else "New code", go=self)
        other = Offer(
            "Guest code" if self.for_host else "Host code", go=Phones(0, not self.for_host)
        )
        back = Offer("Back", close=True)
        return {"more": Offer("More", go=onward), "ok": renew, "back": back, "1": other}

    def draw(self, ctx: FaceContext) -> View:
        ctx.beat(TURN_SECONDS)  # The code expires, and the network changes, with no key pressed.
        if wish := ctx.wish:
            name = plain(wish.player or "", ctx.columns - len("As ?"))
            wants = ctx.row(f"Play as {name}?", f"As {name}?") if wish.player else "Shared screen?"
            return question(ctx, wants, f"{plain(wish.phone, ctx.columns - len(' asks'))} asks")
        if not (pages := self._pages(ctx)):
            return View(("No network", ctx.legend(back="back")))
        page, legend = pages[self.page % len(pages)], ctx.legend(more="more", back="back")
        lines = _wifi(page) if isinstance(page, Wifi) else self._address(ctx, page)
        other = ctx.legend(**{"1": "guest code" if self.for_host else "host code"})
        # The legend goes above the secret, which must be the last row for an OLED to keep it.
        if has_room := len(lines) % ctx.rows:
            lines.insert(-2 if isinstance(page, Wifi) else -1, ctx.tip(*[legend] * 4, other))
        screenfuls = [lines[at : at + ctx.rows] for at in range(0, len(lines), ctx.rows)]
        rows = ctx.cycle(screenfuls, TURN_SECONDS)
        if not has_room:
            rows[-1] = ctx.tip(*[rows[-1]] * 3, legend, *[rows[-1]] * 3, other)
        return View(tuple(rows), prompt=legend, qr=page.link)

    def refusal(self, ctx: FaceContext) -> str:
        return "Yes or no?" if ctx.wish else f"{ctx.key('back')} goes back"

    def _ways(self, ctx: FaceContext) -> WaysToConnect:
        ways = ctx.invitation or WaysToConnect()
        return ways.for_a_host or WaysToConnect() if self.for_host else ways

    def _pages(self, ctx: FaceContext) -> list[Wifi | Address]:
        ways = self._ways(ctx)
        return [*([ways.wifi] if ways.wifi else []), *ways.addresses]

    def _address(self, ctx: FaceContext, address: Address) -> list[str]:
        code = self._ways(ctx).code
        renew = ctx.row(ctx.legend(ok="new code"), ctx.legend(ok="code"))
        last = f"{'Host' if self.for_host else 'Pair'}: {code}" if code else renew
        return [*wrap_address(address.typed, ctx.columns), last]


def _wifi(wifi: Wifi) -> list[str]:
    return [f"Wi-Fi {wifi.name}", "Password:", wifi.password]
