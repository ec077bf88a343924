"""Does what a browser asks, if it may."""

from collections.abc import Callable

from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.game.actors import Activity
from bjbox.game.commands import Command, Set
from bjbox.presets import PRESETS
from bjbox.remote.codes import Codes
from bjbox.remote.messages import Allow, Pair, Revoke
from bjbox.remote.pairings import Pairings
from bjbox.remote.panel import requests
from bjbox.remote.panel.parts import Browser, Invitation
from bjbox.remote.panel.plans import Plans
from bjbox.remote.panel.requests import Asked
from bjbox.remote.panel.roster import Roster
from bjbox.ui.remote_key import RemoteKey


class Actions:
    def __init__(
        self,
        daemon: Daemon,
        pairings: Pairings,
        roster: Roster,
        codes: Codes,
        plans: Plans,
        invite: Callable[[], Invitation],
    ) -> None:
        self._daemon, self._pairings, self._codes, self._plans = daemon, pairings, codes, plans
        self._roster, self._invite = roster, invite

    async def do(
        self,
        asked: Asked,
        browser: Browser,
        activity: Activity | None,
        numbered: tuple[str, int] | None,
    ) -> dict[str, object]:
        """Returns what to add to the answer, or raises Refused."""
        match asked:
            case requests.UsePreset(name):
                asked = Set({**PRESETS[name].values})
            case requests.UsePlan(id):
                asked = self._plans.command_to_use(id)
        if isinstance(asked, Command | RemoteKey):
            repeated = numbered and self._daemon.receipts.has(*numbered)
            await self._daemon.send(asked, browser.actor, activity, numbered)
            return {"repeated": True} if repeated else {}
        try:
            return await self._request(asked, browser)
        finally:
            self._daemon.wake()  # Every viewer wakes, and looks for what has changed.

    async def _request(self, asked: Asked, browser: Browser) -> dict[str, object]:
        """None of these does harm if it is sent twice, so they need no receipt."""
        match asked:
            case requests.Sit(name):
                await self._roster.sit(browser, name, self._daemon.engine.view)
            case requests.FreeSeat(player):
                await self._roster.free(browser, player)
            case requests.Share():
                await self._roster.share(browser)
            case requests.Consent(id, yes):
                browser.check_host()
                await self._roster.answer(id, yes=yes)
            case requests.MakePlan():
                self._plans.start(asked)
            case requests.StopPlan():
                self._plans.stop()
            case Pair(host):
                if host:
                    raise Refused("Pair it as a guest, and then make it a host")
                return {"invitation": self._invite()}
            case Allow(id, host):
                browser.check_host()
                await self._pairings.allow(id, host=host)
            case Revoke(id):
                browser.check_host()
                self._codes.withdraw()  # The browser that is going may have seen it.
                await self._pairings.revoke(id)
        return {}
