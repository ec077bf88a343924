"""Banks and bets, and the end of a game."""

from msgspec.structs import replace

from bjbox.game.commands import Bet, Deal, SitOut, Switch, TakeBack, UndoNewGame
from bjbox.game.status import Legal
from bjbox.record.entries import PlayerId
from bjbox.ui.context import FaceContext
from bjbox.ui.play import scoreboard
from bjbox.ui.play.endings import ended, hands_to_show
from bjbox.ui.play.shoe import shoe_note
from bjbox.ui.play.standings import between_rounds, has_company, may_sit_out
from bjbox.ui.players import BuyingIn, goes_by_name, name_of, undo_new_game
from bjbox.ui.screen import Offer, Offers, Screen, View
from bjbox.ui.widgets import digit_offers, money, on_digits, percent


class BankEntry(BuyingIn, frozen=True):
    then: tuple[PlayerId, ...] = ()
    """The others who are to be asked, when a whole table buys in again."""

    def offers(self, ctx: FaceContext) -> Offers:
        offers = super().offers(ctx)
        offers |= {"ok": replace(offers["ok"], go=self._next()), **between_rounds(ctx)}
        return offers if self.typed else offers | {"more": Offer("Learn", Switch("lesson"))}

    def other_keys(self, ctx: FaceContext) -> list[str]:
        return [ctx.row(ctx.legend(more="learn to play"), ctx.legend(more="learn")).rstrip()]

    def leave(self, ctx: FaceContext) -> Offer:
        if ctx.status.allows(UndoNewGame()):
            return undo_new_game()
        has_bank = ctx.player(self.player).bank is not None
        return Offer("Skip" if has_bank else "Clear", go=self._next())

    def _next(self) -> Screen | None:
        return BankEntry(self.then[0], then=self.then[1:]) if self.then else None


class BetEntry(Screen, frozen=True):
    """What has not been changed here is None, and stays as in the player's last bet."""

    player: PlayerId
    typed: str | None = None
    hands: int | None = None
    sides: dict[str, int] | None = None

    def offers(self, ctx: FaceContext) -> Offers:
        typed, hands = self._bet(ctx), self._hands(ctx)
        sides = {} if typed == "0" else self.side_stakes(ctx)
        bet = Bet(self.player, int(typed or 0), 2 if hands > 1 else 1, sides)
        # Nothing typed must not be taken for 0, which would sit the round out.
        blank = "Type your bet" if not typed and may_sit_out(ctx) else None
        offers: Offers = {
            **digit_offers(self.typed or "", lambda typed: replace(self, typed=typed)),
            "ok": Offer(self._leads_to(ctx).title(), bet, refusal=blank, owner=self.player),
            "back": Offer("Clear", go=replace(self, typed="")),
        }
        if ctx.player(self.player).most_hands > 1:
            label = "One hand" if hands > 1 else "Two hands"
            offers["two_hands"] = Offer(label, go=replace(self, hands=3 - hands))
        if ctx.status.side_bets:
            first = SideBetEntry(self, ctx.status.side_bets[0].name)
            offers["side_bets"] = Offer("Side bets", go=first)
        if earlier := self._earlier(ctx):
            offers["previous"] = Offer("Last seat", TakeBack(earlier), owner=earlier)
        return offers | between_rounds(ctx)

    def draw(self, ctx: FaceContext) -> View:
        typed, player, tournament = self._bet(ctx), ctx.player(self.player), ctx.status.tournament
        bank, bet = money(player.funds), f"Bet={'2x' * (self._hands(ctx) > 1)}${typed or '_'}"
        if on_the_side := sum(self.side_stakes(ctx).values()):
            main = bet.removeprefix("Bet=")
            bet = ctx.row(f"{main}+${on_the_side}", f"{main}+side").rstrip()
        bet = "Sit out" if typed == "0" and may_sit_out(ctx) else bet
        name = name_of(ctx, self.player, max(2, ctx.columns - len(bank) - 1))
        who = f"{name} " if goes_by_name(ctx, self.player) else ""
        onward, others = ctx.legend(ok=self._leads_to(ctx)), self._other_keys(ctx)
        shoe, corners = shoe_note(ctx), [onward] if ctx.tall else [onward, onward, *others]
        entries = [ctx.row((bet, each), bet if each == onward else ("", each)) for each in corners]
        noted = [ctx.row(*((bet, note) for note in shoe), bet)] if shoe else []
        own = ctx.row(f"{who}{'Chips' if tournament else 'Bank'}={bank}", who + bank)
        news = [*scoreboard.progress(ctx), *scoreboard.open_bets(ctx)]
        # Whose bet it is comes back between the other rows, and stays once typing begins.
        in_turn = [row for each in news for row in (own, each)]
        rows = [
            own if self.typed else ctx.tip(*in_turn or [own]),
            ctx.tip(*noted, *entries),
        ]
        if ctx.tall:
            table = ctx.settings.table
            least, most = tournament.limits if tournament else (table.min_bet, table.max_bet)
            rows += [f"Limits ${least}-${most}"]
            rows += [ctx.tip(f"0-9=amount  {ctx.legend(back='clear')}", *others)]
        prompt = ctx.row((bet, ctx.legend(back="clr")), bet)
        return View(tuple(rows), digits=on_digits(typed), prompt=prompt)

    def refusal(self, ctx: FaceContext) -> str:
        return f"Type, then {ctx.key('ok')}"

    @property
    def typing_for(self) -> Legal | None:
        return None if self == BetEntry(self.player) else Legal(Bet.name(), player=self.player)

    def side_stakes(self, ctx: FaceContext) -> dict[str, int]:
        player = ctx.player(self.player)
        last = player.sides if player.can_repeat else {}
        stakes = last if self.sides is None else self.sides
        offered = [each.name for each in ctx.status.side_bets]
        return {name: int(stakes[name]) for name in offered if stakes.get(name)}

    def _bet(self, ctx: FaceContext) -> str:
        if self.typed is None and ctx.player(self.player).can_repeat:
            return str(ctx.player(self.player).bet)
        return self.typed or ""

    def _hands(self, ctx: FaceContext) -> int:
        player = ctx.player(self.player)
        return min(self.hands or player.hands, player.most_hands)

    def _other_keys(self, ctx: FaceContext) -> list[str]:
        keys = [ctx.legend(side_bets="side bets")] if ctx.status.side_bets else []
        keys += [ctx.legend(previous="back")] if self._earlier(ctx) else []
        keys += [ctx.legend(standings="scores")] if ctx.status.tournament else []
        keys += [ctx.legend(players="players")] if has_company(ctx) else []
        if ctx.player(self.player).most_hands > 1:
            keys += [ctx.legend(two_hands="1 hand" if self._hands(ctx) > 1 else "2 hands")]
        return [*keys, "0=sit out"] if may_sit_out(ctx) else keys

    def _leads_to(self, ctx: FaceContext) -> str:
        waiting = ctx.who_is("no bank", "betting", "waiting")
        return "next" if set(waiting) - {self.player} else "deal"

    def _earlier(self, ctx: FaceContext) -> PlayerId | None:
        ready = [who for who in ctx.who_is("ready") if ctx.status.allows(TakeBack(who))]
        return next((who for who in reversed(ready) if who != self.player), None)


class SideBetEntry(Screen, frozen=True):
    """Asks for each side bet in turn, and then goes back to the main bet."""

    main: BetEntry
    name: str
    typed: str | None = None

    def offers(self, ctx: FaceContext) -> Offers:
        stakes = self.main.side_stakes(ctx) | {self.name: int(self._stake(ctx) or 0)}
        main, names = replace(self.main, sides=stakes), [it.name for it in ctx.status.side_bets]
        later = names[names.index(self.name) + 1 :] if self.name in names else []
        onward = SideBetEntry(main, later[0]) if later else main
        return digit_offers(self.typed or "", lambda typed: replace(self, typed=typed)) | {
            "ok": Offer("OK", go=onward, owner=self.name),
            "back": Offer("Clear", go=replace(self, typed="")),
        }

    def draw(self, ctx: FaceContext) -> View:
        offered = next((each for each in ctx.status.side_bets if each.name == self.name), None)
        if offered is None:  # A phone has just turned it off.
            return View(("No longer on", ctx.legend(ok="ok")))
        edge = "" if offered.edge is None else percent(offered.edge)
        top = ctx.row((offered.title, edge), (offered.short, edge))
        stake, keys = f"Side=${self._stake(ctx) or '_'}", ctx.legend(ok="ok", back="none")
        entry = ctx.row((stake, ctx.tip(ctx.legend(ok="ok"), ctx.legend(back="none"))), stake)
        pays = [ctx.row((line, f"{odds}:1"), (line, str(odds))) for line, odds in offered.pays]
        rows = (top, stake, ctx.tip(*pays), keys) if ctx.tall else (top, entry)
        return View(rows, digits=on_digits(self._stake(ctx)), prompt=keys)

    def refusal(self, ctx: FaceContext) -> str:
        return f"Type, then {ctx.key('ok')}"

    @property
    def typing_for(self) -> Legal | None:
        return Legal(Bet.name(), player=self.main.player)

    def _stake(self, ctx: FaceContext) -> str:
        return (
            str(self.main.side_stakes(ctx).get(self.name, "")) if self.typed is None else self.typed
        )


class GameOver(Screen, frozen=True):
    """Nobody can bet. No bank is wiped, since new limits or a buy-in can put that right."""

    def offers(self, ctx: FaceContext) -> Offers:
        if resting := ctx.who_is("sitting out"):
            sit_in = Offer("Sit in", SitOut(resting[0], out=False))
            watch = Offer("Watch", Deal(), owner=ctx.status.position)
            return {"ok": sit_in, "more": watch, **between_rounds(ctx)}
        first, *others = ctx.who_is("sitting out", "broke", "ceiling")
        buy_in = Offer("Buy in", go=BankEntry(first, then=tuple(others)))
        return {"ok": buy_in, **between_rounds(ctx), "reset": buy_in}

    def draw(self, ctx: FaceContext) -> View:
        reasons = [why_out(ctx, who) for who in ctx.who_is("sitting out", "broke", "ceiling")]
        resting = ctx.who_is("sitting out")
        title, again = ("Nobody is in", "sit in") if resting else ("Game Over", "buy in again")
        again, players = ctx.legend(ok=again), ctx.legend(players="players")
        reasons += [ctx.legend(more="watch")] if ctx.status.allows(Deal()) else []
        rows = (title, ctx.tip(*reasons, again))
        view = View((title, ctx.tip(*reasons), again, players) if ctx.tall else rows, prompt=again)
        if not ctx.status.hands:
            return view
        last = ended(ctx, hands_to_show(ctx)[-1], ())
        return replace(view, leds=last.leds, digits=last.digits)

    def refusal(self, ctx: FaceContext) -> str:
        return "Nobody can bet"


def why_out(ctx: FaceContext, who: PlayerId) -> str:
    state, bank = ctx.player(who).state, ctx.player(who).bank
    if state == "ceiling":
        long, short = "passed the ceiling", "hit ceiling"
    elif state == "broke":
        long, short = ("is under min bet", "< min bet") if (bank or 0) >= 1 else ("is broke",) * 2
    else:
        long = short = "sits out"
    brief = name_of(ctx, who, ctx.columns - len(short) - 1)
    return ctx.row(f"{name_of(ctx, who)} {long}", f"{brief} {short}")
