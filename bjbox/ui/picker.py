"""The shapes that the menus share: a numbered list, pages to read, a question, and a code."""

from abc import abstractmethod
from typing import ClassVar

from msgspec.structs import replace

from bjbox.ui.context import TIPS_FOR, FaceContext
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import DIGITS, flow

PICKS = (*DIGITS[1:], DIGITS[0])
PAGE_SECONDS = 3.0
CODE = "2580"
"""Down the middle of the keypad. No run of random or repeated presses is likely to spell it."""


class Picker(Screen, frozen=True):
    """A numbered list. A digit picks from any page."""

    page: int = 0
    first: int = 0
    """In a list with more items than there are digits, the item that 1 picks."""

    @abstractmethod
    def items(self, ctx: FaceContext) -> list[Offer]: ...

    def back(self, ctx: FaceContext) -> Offer:
        return Offer("Back", close=True)

    def offers(self, ctx: FaceContext) -> Offers:
        offers: Offers = dict(zip(PICKS, self._numbered(ctx), strict=False))
        pages = len(self._pages(ctx))
        more = Offer("More" if pages > 1 else None, go=replace(self, page=(self.page + 1) % pages))
        return offers | {"back": self.back(ctx), "more": more}

    def draw(self, ctx: FaceContext) -> View:
        pages = self._pages(ctx)
        return View(
            tuple(pages[self.page % len(pages)]), prompt=ctx.legend(more="more", back="back")
        )

    def refusal(self, ctx: FaceContext) -> str:
        many = len(self._numbered(ctx))
        return f"Pick 1 to {many}" if many < len(PICKS) else "Pick 0 to 9"

    def words(self, ctx: FaceContext) -> list[str]:
        picks = zip(PICKS, self._numbered(ctx), strict=False)
        return [f"{digit}={item.label}" for digit, item in picks]

    def _numbered(self, ctx: FaceContext) -> list[Offer]:
        """If the digits run out, the last of them leads to the other items."""
        items = self.items(ctx)
        if len(items) <= len(PICKS):
            return items
        after = self.first + len(PICKS) - 1
        others = replace(self, page=0, first=after if after < len(items) else 0)
        return [*items[self.first : after], Offer("Others", go=others)]

    def _pages(self, ctx: FaceContext) -> list[list[str]]:
        return flow(ctx, self.words(ctx), ctx.legend(more="more"), ctx.legend(back="back"))


class Pages(Screen, frozen=True):
    """Lines to read, a screenful at a time."""

    turns_by_itself: ClassVar[bool] = False

    page: int = 0

    @abstractmethod
    def lines(self, ctx: FaceContext) -> list[str]: ...

    def offers(self, ctx: FaceContext) -> Offers:
        more = replace(self, page=self._page_on_show(ctx) + 1)
        also = Offer(None, go=more)
        return {
            "more": Offer("More", go=more),
            "back": Offer("Back", close=True),
            "ok": also,
            "next": also,
        }

    def draw(self, ctx: FaceContext) -> View:
        pages = self._pages(ctx)
        prompt = ctx.legend(more="more", back="back") if len(pages) > 1 else ctx.legend(back="back")
        rows = pages[self._page_on_show(ctx)]
        if len(rows) < ctx.rows and ctx.legend(back="back") not in rows:
            rows += [""] * (ctx.rows - 1 - len(rows)) + [prompt]
        elif not self.turns_by_itself:
            rows[-1] = ctx.tip(rows[-1], rows[-1], prompt)
        return View(tuple(rows), prompt=prompt)

    def refusal(self, ctx: FaceContext) -> str:
        return f"{ctx.key('back')} goes back"

    def _pages(self, ctx: FaceContext) -> list[list[str]]:
        lines, size = self.lines(ctx), 3 if ctx.tall else 2
        if self.turns_by_itself and not ctx.tall and len(lines) % 2 == 0:
            lines.append(ctx.legend(back="back"))  # No page would otherwise have room to say so.
        return [lines[at : at + size] for at in range(0, len(lines), size)]

    def _page_on_show(self, ctx: FaceContext) -> int:
        turned = ctx.beat(PAGE_SECONDS) if self.turns_by_itself and ctx.elapsed < TIPS_FOR else 0
        return (self.page + turned) % len(self._pages(ctx))


class YesOrNo(Screen, frozen=True):
    @abstractmethod
    def agreed(self, ctx: FaceContext) -> Offer: ...

    def offers(self, ctx: FaceContext) -> Offers:
        yes = self.agreed(ctx)
        return {"ok": yes, "back": Offer("No", close=yes.close)}

    def refusal(self, ctx: FaceContext) -> str:
        return "Yes or no?"


class ConfirmByCode(Screen, frozen=True):
    """For what must not happen by accident: it takes a code, and any other digit calls it off."""

    title: ClassVar[str]
    detail: ClassVar[str]

    typed: int = 0

    @abstractmethod
    def agreed(self, ctx: FaceContext) -> Offer: ...

    def offers(self, ctx: FaceContext) -> Offers:
        offers: Offers = dict.fromkeys(DIGITS, Offer(None, close=True, notice="Nothing changed"))
        last = self.typed + 1 == len(CODE)
        onward = self.agreed(ctx) if last else Offer("", go=replace(self, typed=self.typed + 1))
        return offers | {DIGITS[int(CODE[self.typed])]: onward, "back": Offer("No", close=True)}

    def draw(self, ctx: FaceContext) -> View:
        code, no = f"Type {CODE}", ctx.legend(back="no")
        if ctx.tall:
            return View((self.title, self.detail, f"{code}: {CODE[: self.typed]}_", no))
        top = (
            f"{self.title} {CODE[: self.typed]}" if self.typed else ctx.tip(self.title, self.detail)
        )
        return View((top, ctx.row((code, no))), prompt=ctx.row((code, no)))

    def refusal(self, ctx: FaceContext) -> str:
        return self.title
