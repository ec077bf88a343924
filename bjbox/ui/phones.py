"""The menu's Phones screen: the box's own Wi-Fi, its name, its IP address and a pairing code."""

from bjbox.frame import wrap_address
from bjbox.ui.context import FaceContext
from bjbox.ui.invitation import Address, WaysToConnect, Wifi
from bjbox.ui.screen import Offer, Offers, Screen, View

TURN_SECONDS = 3.0


class Phones(Screen, frozen=True):
    """One page for each QR code. Only a key turns the page, so a camera has time to read it."""

    page: int = 0

    def offers(self, ctx: FaceContext) -> Offers:
        onward = Phones((self.page + 1) % max(1, len(_pages(ctx))))
        # The panel makes a code after any key that is pressed here while there is none.
        renew = Offer(None if ctx.invitation and ctx.invitation.code else "New code", go=self)
        return {"more": Offer("More", go=onward), "ok": renew, "back": Offer("Back", close=True)}

    def draw(self, ctx: FaceContext) -> View:
        ctx.beat(TURN_SECONDS)  # The code expires, and the network changes, with no key pressed.
        if not (pages := _pages(ctx)):
            return View(("No network", ctx.legend(back="back")))
        page, legend = pages[self.page % len(pages)], ctx.legend(more="more", back="back")
        lines = _wifi(page) if isinstance(page, Wifi) else _address(ctx, page)
        # The legend goes above the secret, which must be the last row for an OLED to keep it.
        if len(lines) % ctx.rows:
            lines.insert(-2 if isinstance(page, Wifi) else -1, legend)
        screenfuls = [lines[at : at + ctx.rows] for at in range(0, len(lines), ctx.rows)]
        rows = ctx.cycle(screenfuls, TURN_SECONDS)
        if legend not in lines:
            rows[-1] = ctx.tip(rows[-1], rows[-1], rows[-1], legend)
        return View(tuple(rows), prompt=legend, qr=page.link)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('back')} goes back"


def _pages(ctx: FaceContext) -> list[Wifi | Address]:
    invitation = ctx.invitation or WaysToConnect()
    return [*([invitation.wifi] if invitation.wifi else []), *invitation.addresses]


def _wifi(wifi: Wifi) -> list[str]:
    return [f"Wi-Fi {wifi.name}", "Password:", wifi.password]


def _address(ctx: FaceContext, address: Address) -> list[str]:
    code = ctx.invitation.code if ctx.invitation else ""
    last = f"Pair: {code}" if code else ctx.row(ctx.legend(ok="new code"), ctx.legend(ok="code"))
    return [*wrap_address(address.typed, ctx.columns), last]
