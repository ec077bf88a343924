"""The people at the table: joining, leaving, names, buying in, and a new game."""

from typing import ClassVar

from msgspec.structs import replace

from bjbox.game import commands
from bjbox.game.status import Legal
from bjbox.names import MAX_NAME
from bjbox.record.entries import PlayerId
from bjbox.ui import tournament
from bjbox.ui.context import FaceContext
from bjbox.ui.picker import ConfirmByCode, Picker
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.stats import Stats
from bjbox.ui.widgets import DIGITS, digit_offers, money, on_digits, short_name

LETTERS = dict(
    zip(
        DIGITS,
        (" 0", ".-'1", "abc2", "def3", "ghi4", "jkl5", "mno6", "pqrs7", "tuv8", "wxyz9"),
        strict=True,
    )
)
SAME_LETTER_SECONDS = 1.0


def name_of(ctx: FaceContext, player: PlayerId, most: int = MAX_NAME) -> str:
    return short_name(ctx, ctx.player(player).name, most)


def goes_by_name(ctx: FaceContext, player: PlayerId) -> bool:
    """One person alone, who has taken no name, need not be told that they are P1."""
    return len(_seated(ctx)) > 1 or ctx.player(player).name != f"P{player}"


def _seated(ctx: FaceContext) -> list[PlayerId]:
    return [each.player for each in ctx.status.players if each.player and each.seat]


class Players(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        items = [Offer(name_of(ctx, who, 7), open=OnePlayer(player=who)) for who in _seated(ctx)]
        items += [Offer("Join", open=Joining()), Offer("New game", open=ConfirmNewGame())]
        items += [undo_new_game()] if ctx.status.allows(commands.UndoNewGame()) else []
        return items + tournament.menu_items(ctx)


class OnePlayer(Picker, frozen=True):
    player: PlayerId = 1

    def items(self, ctx: FaceContext) -> list[Offer]:
        who, name = self.player, name_of(ctx, self.player, 7)
        out = ctx.player(who).state != "sitting out"
        sits = f"{name} sits {'out' if out else 'in'}"
        return [
            Offer("Name", open=Naming(who)),
            Offer("Buy in", open=Rebuy(who)),
            Offer("Sit out" if out else "Sit in", commands.SitOut(who, out), notice=sits),
            Offer("Leave", commands.Leave(who), notice=f"{name} has left"),
            Offer("Seat", open=Seats(player=who)),
            Offer("Stats", open=Stats(player=who)),
        ]


class Seats(Picker, frozen=True):
    """The player takes the place of whoever is picked, and the others move along."""

    player: PlayerId = 1

    def items(self, ctx: FaceContext) -> list[Offer]:
        return [
            Offer(
                short_name(ctx, each.name, 7),
                commands.Move(self.player, each.seat),
                notice=f"Now in seat {each.seat}",
            )
            for each in ctx.status.players
            if each.seat
        ]


class Joining(Picker, frozen=True):
    def items(self, ctx: FaceContext) -> list[Offer]:
        seated = _seated(ctx)
        return [Offer("New player", open=Naming(None))] + [
            Offer(name, commands.Join(f"P{who}"), notice=f"{name} is back")
            for who, name in _everyone(ctx)
            if who not in seated
        ]


class Students(Picker, frozen=True):
    """Who is practising."""

    def items(self, ctx: FaceContext) -> list[Offer]:
        return [
            Offer(name, commands.Practise(who), notice=f"Hello, {name}")
            for who, name in _everyone(ctx)
        ]


def _everyone(ctx: FaceContext) -> list[tuple[PlayerId, str]]:
    return [(it.player, name_of(ctx, it.player, 7)) for it in ctx.status.players if it.player]


class Naming(Screen, frozen=True):
    """Letters as on a telephone: a key pressed again at once gives its next letter."""

    player: PlayerId | None
    """None for someone who is joining."""
    typed: str = ""
    fresh: bool = False
    """The last letter can still be changed."""

    def offers(self, ctx: FaceContext) -> Offers:
        fresh = self.fresh and ctx.elapsed < SAME_LETTER_SECONDS
        offers: Offers = {}
        for digit, letters in LETTERS.items():
            typed = self.typed + letters[0]
            if fresh and self.typed[-1] in letters:
                typed = (
                    self.typed[:-1] + letters[(letters.index(self.typed[-1]) + 1) % len(letters)]
                )
            too_long = f"{MAX_NAME} letters max" if len(typed) > MAX_NAME else None
            label = letters[:-1].upper().strip() or "Space"
            offers[digit] = Offer(
                label, go=Naming(self.player, typed, True), refusal=too_long, repeats=True
            )
        name = self.typed.title()
        command = commands.Rename(self.player, name) if self.player else commands.Join(name)
        ok = Offer("OK", command, notice=f"Hi, {name}".removesuffix(", "))
        if self.player and not name.strip():
            ok = Offer("OK", close=True, notice="Nothing changed")
        delete = Offer("Delete", go=Naming(self.player, self.typed[:-1]))
        return offers | {
            "ok": ok,
            "back": delete if self.typed else Offer("Back", close=True),
            "next": Offer("Next letter", go=replace(self, fresh=False)),
        }

    def draw(self, ctx: FaceContext) -> View:
        fresh = self.fresh and not ctx.beat(SAME_LETTER_SECONDS) if ctx.elapsed < 2 else False
        typed = self.typed.title() + ("" if fresh else "_")
        top, keys = ctx.row(f"Name: {typed}", typed), ctx.legend(ok="ok", back="delete")
        letters = ("2abc 3def 4ghi", "5jkl 6mno 7pqrs", "8tuv 9wxyz 0sp")
        if ctx.tall:
            return View(
                (top, "2abc 3def 4ghi 5jkl", ctx.tip("6mno 7pqrs 8tuv", "9wxyz 0space"), keys)
            )
        return View((top, ctx.tip(*letters, keys)), prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return "Type a name"


class BuyingIn(Screen, frozen=True):
    """Typing a bank, or more money for one."""

    player: PlayerId
    typed: str = ""

    def leave(self, ctx: FaceContext) -> Offer:
        return Offer("Back", close=True)

    def other_keys(self, ctx: FaceContext) -> list[str]:
        return []

    def offers(self, ctx: FaceContext) -> Offers:
        buy = commands.BuyIn(self.player, int(self.typed or 0))
        return digit_offers(self.typed, lambda typed: replace(self, typed=typed)) | {
            "ok": Offer(
                "OK", buy, refusal=None if self.typed else "Type your bank", owner=self.player
            ),
            "back": Offer("Clear", go=replace(self, typed="")) if self.typed else self.leave(ctx),
        }

    def draw(self, ctx: FaceContext) -> View:
        bank = ctx.player(self.player).bank
        adding = bank is not None and 0 < bank <= ctx.settings.table.ceiling
        entry = f"{'Add' if adding else 'Bank'}=${self.typed}_"
        if goes_by_name(ctx, self.player):
            entry = ctx.row(
                f"{name_of(ctx, self.player, max(2, ctx.columns - len(entry) - 1))} {entry}", entry
            )
        how, keys = f"Type it, then {ctx.key('ok')}", ctx.legend(ok="ok", back="clear")
        leave = (self.leave(ctx).label or "").lower()
        notes = [_what_becomes_of(ctx, bank, adding=adding)] if bank else []
        notes += [f"{ctx.menu_key} for menu" if leave == "clear" else ctx.legend(back=leave)]
        notes += self.other_keys(ctx)
        rows: tuple[str, ...] = (entry, keys if self.typed else ctx.tip(how, *notes))
        if ctx.tall:
            title = "Play blackjack" if bank is None else "Buy in again"
            rows = (title, entry, how, keys if self.typed else ctx.tip(*notes))
        return View(rows, digits=on_digits(self.typed), prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"Type, then {ctx.key('ok')}"

    @property
    def typing_for(self) -> Legal | None:
        return Legal(commands.BuyIn.name(), player=self.player) if self.typed else None


def _what_becomes_of(ctx: FaceContext, bank: float, *, adding: bool) -> str:
    words = "You have" if adding else "Cash out" if bank > 0 else "Pay back"
    return ctx.row(f"{words} {money(abs(bank))}", f"{words} {money(int(abs(bank)))}", words)


class Rebuy(BuyingIn, frozen=True):
    pass


class ConfirmNewGame(ConfirmByCode, frozen=True):
    title: ClassVar[str] = "New game?"
    detail: ClassVar[str] = "Banks are wiped"

    def agreed(self, ctx: FaceContext) -> Offer:
        return Offer("", commands.NewGame())


def undo_new_game() -> Offer:
    return Offer("Undo new game", commands.UndoNewGame(), notice="Banks are back")
