"""Who each browser is, which browsers are connected, and who is waiting for a host's yes."""

import asyncio
import secrets
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.game.actors import PLAY
from bjbox.game.play import people
from bjbox.game.view import GameView
from bjbox.reasons import Why
from bjbox.record.entries import PlayerId
from bjbox.remote.pairings import Pairings
from bjbox.remote.panel.parts import Browser, Claim, ShownPhone
from bjbox.ui.invitation import Wish
from bjbox.ui.phones import Phones


class Roster:
    def __init__(self, pairings: Pairings, *, must_pair: bool) -> None:
        self._pairings, self._must_pair = pairings, must_pair
        self._sockets: Counter[str] = Counter()
        self._last_heard: dict[str, float] = {}
        self._elsewhere: dict[PlayerId, float] = {}
        """When each player whose phone is in another mode left Play."""
        self._claims: dict[str, Claim] = {}
        """By the id of the browser that made each."""

    def browser(self, id: str, *, guest: bool) -> Browser:
        pairings = self._pairings
        return Browser(
            id=id,
            guest=guest,
            player=pairings.player_of(id),
            paired=self._must_pair,
            held=sorted(pairings.seats),
            connected=sorted(who for who, its in pairings.seats.items() if self._sockets[its]),
            elsewhere=sorted(self._elsewhere),
            shared=id in pairings.shared,
            was=next((who for who, its in pairings.former.items() if its == id), None),
            alone=not {*self._sockets, *pairings.seats.values()} - {id},
            claim=self._claims.get(id),
            to_answer=[] if guest else self.unanswered,
        )

    def phones(self) -> list[ShownPhone]:
        pairings = self._pairings
        return [
            ShownPhone(
                id=each.id,
                name=each.name,
                guest=each.guest,
                player=pairings.player_of(each.id),
                shared=each.id in pairings.shared,
                connected=each.id in self._sockets,
            )
            for each in pairings.all
        ]

    @property
    def unanswered(self) -> list[Claim]:
        return [it for id, it in self._claims.items() if self._sockets[id] and not it.refused]

    def note_arrival(self, id: str) -> None:
        self._sockets[id] += 1

    def note_departure(self, id: str, last_heard: float) -> None:
        self._sockets -= Counter([id])
        if self._pairings.player_of(id):
            self._last_heard[id] = max(last_heard, self._last_heard.get(id, last_heard))

    async def keep_the_game_told(self, daemon: Daemon) -> None:
        """Tell it whose phones have gone, or have left Play, for as long as the daemon runs."""
        clock = asyncio.get_running_loop().time
        started = clock()
        while True:
            since = self._elsewhere
            self._elsewhere = {who: since.get(who, clock()) for who in _in_other_modes(daemon)}
            gone = self._elsewhere | {
                who: self._last_heard.get(id, started)
                for who, id in self._pairings.seats.items()
                if not self._sockets[id]
            }
            if gone != daemon.engine.view.absences.gone:
                daemon.engine.note_gone(gone)
                daemon.wake()
            await daemon.next_snapshot()

    async def ask_on(self, daemon: Daemon) -> None:
        """Put each claim to the box's Phones screen, and act on what is answered there."""
        box = daemon.box
        while True:
            if isinstance(top := box.face.top, Phones) and top.answered:
                with suppress(Refused):
                    await self.answer(top.answered[0], yes=top.answered[1])
            wish = next((Wish(it.id, it.phone, it.name) for it in self.unanswered), None)
            if wish != box.wish:
                box.wish = wish
                daemon.wake()
            await daemon.next_snapshot()

    async def sit(self, browser: Browser, name: str, view: GameView) -> None:
        who = people.named(view.game, name)
        if who is None or who not in [each.player for each in view.status().players]:
            raise Why.NO_SUCH_PLAYER()
        holder = self._pairings.seats.get(who)
        if holder and holder != browser.id and self._sockets[holder]:
            raise Why.SEAT_IS_HELD()
        own = who in (browser.player, browser.was)
        if not own and (holder or people.has_a_bank_or_record(view.game, who)):
            self._ask_if_a_guest(browser, who, view.game.name(who))
        await self._grant(browser.id, who)

    async def share(self, browser: Browser) -> None:
        if not browser.shared:
            self._ask_if_a_guest(browser, None, None)
        await self._grant(browser.id, None)

    async def free(self, browser: Browser, player: PlayerId | None) -> None:
        """With no player, the browser gives up whatever it is, or has asked to be."""
        holder = self._pairings.seats.get(player) if player else browser.id
        if holder and holder != browser.id:
            browser.check_host()
        if holder:
            self._claims.pop(holder, None)
            await self._pairings.release(holder)

    async def answer(self, claim_id: str, *, yes: bool) -> None:
        for id, claim in self._claims.items():
            if claim.id == claim_id and not claim.refused:
                self._claims[id] = replace(claim, refused=True)
                return await self._grant(id, claim.player) if yes else None
        raise Refused("that phone is no longer asking")

    def _ask_if_a_guest(self, browser: Browser, player: PlayerId | None, name: str | None) -> None:
        if browser.guest:
            phone = next(each.name for each in self._pairings.all if each.id == browser.id)
            self._claims[browser.id] = Claim(secrets.token_hex(4), phone, player, name)
            raise Why.NEEDS_A_YES()

    async def _grant(self, id: str, player: PlayerId | None) -> None:
        self._claims.pop(id, None)
        await (self._pairings.seat(player, id) if player else self._pairings.share(id))


def _in_other_modes(daemon: Daemon) -> set[PlayerId]:
    """A player with two tabs open is at the table if either one shows it."""
    on_keypad = daemon.view.game.on_keypad
    looks = {(each.actor.player, each.activity or on_keypad) for each in daemon.watchers}
    return {who for who, _ in looks if who and (who, PLAY) not in looks}
