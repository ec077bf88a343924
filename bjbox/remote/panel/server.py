"""The panel's routes, and running them beside the daemon."""

import asyncio
import logging
from functools import partial
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from msgspec import Struct
from msgspec.structs import replace

from bjbox.config import PanelSettings
from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.remote import codes, own_wifi
from bjbox.remote.pairings import Pairings
from bjbox.remote.panel import guard, limits, viewer
from bjbox.remote.panel.actions import Actions
from bjbox.remote.panel.feed import Feed
from bjbox.remote.panel.listener import Listener
from bjbox.remote.panel.parts import Browser, Invitation
from bjbox.remote.panel.plans import Plans
from bjbox.remote.panel.roster import Roster

log = logging.getLogger(__name__)

PAGE = Path(__file__).with_name("page")
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers keep one."""
PING_SECONDS = 10.0
CLOSE_SECONDS = 1.0


class TypedCode(Struct):
    code: str
    name: str = ""


class Panel:
    def __init__(
        self, settings: PanelSettings, pairings: Pairings, *, patient: bool = False
    ) -> None:
        self.listener = Listener(settings, patient=patient)
        self.codes = codes.Codes()
        self._must_pair, self._pairings = settings.must_pair, pairings
        self.roster = Roster(pairings, must_pair=settings.must_pair)
        self._connections = limits.ConnectionLimit()
        self._viewers = 0

    def invitation(self, *, host: bool = False) -> dict[str, object]:
        """A new code, and where to type it."""
        if not self._must_pair:
            raise Refused(
                f"no code is needed at {self.listener.url}; "
                'to reach the panel from another machine, set panel.host = "0.0.0.0"'
            )
        self._pairings.check_room()
        self.codes.issue(for_host=host)
        url, *other_urls = self.listener.urls
        return {
            "code": self.codes.current,
            "seconds": codes.SECONDS,
            "url": url,
            "other_urls": other_urls,
            "link": self.codes.link(url),
            "guest": not host and bool(self._pairings.listed()),
            "wifi": (wifi := own_wifi.running()) and wifi.described(),
        }

    async def serve(self, daemon: Daemon) -> None:
        listener = await self.listener.bound()
        log.addFilter(_is_our_fault)
        plans = Plans(daemon)
        app = self._application(daemon, plans)
        runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=CLOSE_SECONDS)
        await runner.setup()
        assert runner.server
        loop = asyncio.get_running_loop()
        server = await loop.create_server(self._connections.guarding(runner.server), sock=listener)
        log.info("the panel is at %s", self.listener.url)
        if self._must_pair and self._pairings.fault:
            log.error("no browser can pair: %s", self._pairings.fault)
        try:
            async with asyncio.TaskGroup() as jobs:
                jobs.create_task(self.roster.keep_the_game_told(daemon))
                if self._must_pair:
                    jobs.create_task(self.roster.ask_on(daemon))
                    await self.codes.show_on(daemon, lambda: self.listener.reachable_urls)
        finally:
            plans.stop()
            server.close()
            self._connections.close()
            await runner.cleanup()

    def _application(self, daemon: Daemon, plans: Plans) -> web.Application:
        app = web.Application(middlewares=[self._check_request], client_max_size=limits.MAX_MESSAGE)
        app.on_response_prepare.append(guard.add_headers)
        # Read now: an upgrade cannot then mix two versions, nor a slow card hold up the loop.
        for file in PAGE.rglob("*"):
            if file.suffix in TYPES:
                path = "/" + file.relative_to(PAGE).as_posix().removesuffix("index.html")
                app.router.add_get(path, partial(_file, file.read_bytes(), TYPES[file.suffix]))
        app.router.add_get("/awake.mp4", _video)
        app.router.add_get("/api/status", partial(self._status, daemon))
        feed = Feed(daemon, self.roster, plans)
        app.router.add_get("/api/live", partial(self._live, daemon, feed, plans))
        app.router.add_post("/api/code", self._want_code)
        app.router.add_post("/api/pair", partial(self._pair, daemon))
        return app

    @web.middleware
    async def _check_request(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        cost = limits.PAGE_FILE if request.path.endswith((".js", ".css")) else 1
        if not self._connections.allows_request(request.remote or "", cost):
            return guard.refusal(429, "too many requests; wait a moment")
        self._keep_alive(request)
        if (objection := guard.objection(request, self.listener)) is not None:
            return objection
        return await handler(request)

    async def _status(self, daemon: Daemon, request: web.Request) -> web.Response:
        if not (browser := self._browser(request)):
            return guard.refusal(401, "this browser is not paired; run `bjbox pair` on the box")
        return guard.answer(daemon.status(browser.actor))

    async def _live(
        self, daemon: Daemon, feed: Feed, plans: Plans, request: web.Request
    ) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            max_msg_size=limits.MAX_MESSAGE,
            heartbeat=PING_SECONDS,
            timeout=CLOSE_SECONDS,
            compress=False,  # It would take more memory than all else that a viewer does.
        )
        # Refusals are close codes, since a page cannot see why a handshake failed.
        await socket.prepare(request)
        if not (arrived := self._browser(request)):
            code, reason = viewer.UNPAIRED
        elif self._viewers >= limits.MAX_VIEWERS:
            code, reason = viewer.FULL
        else:
            self._viewers += 1
            self.roster.note_arrival(arrived.id)
            daemon.wake()
            try:
                browser, invite = partial(self._browser, request), partial(self._invite, request)
                actions = Actions(daemon, self._pairings, self.roster, self.codes, plans, invite)
                served = viewer.Viewer(socket, daemon, feed, actions, browser)
                code, reason = await served.serve(partial(self._keep_alive, request))
            finally:
                self._viewers -= 1
                # A phone that sleeps or leaves the network closes nothing. aiohttp gives up on it
                # when a ping has gone unanswered for half of the time between pings.
                silence = 1.5 * PING_SECONDS * isinstance(socket.exception(), TimeoutError)
                self.roster.note_departure(arrived.id, asyncio.get_running_loop().time() - silence)
                daemon.wake()
        await socket.close(code=code, message=reason.encode())
        return socket

    async def _want_code(self, request: web.Request) -> web.Response:
        if self._must_pair:
            self.codes.want()
        return guard.answer({})

    async def _pair(self, daemon: Daemon, request: web.Request) -> web.Response:
        try:
            typed = msgspec.json.decode(await request.read(), type=TypedCode)
            self.codes.redeem(typed.code)
            address = request.remote or ""
            token = await self._pairings.add(typed.name, address, host=self.codes.for_host)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return guard.refusal(400, 'send JSON such as {"code": "123456", "name": "My phone"}')
        except Refused as refusal:
            return guard.refusal(403, str(refusal))
        log.info("paired a browser at %s", request.remote)
        daemon.wake()
        response = guard.answer({})
        response.set_cookie(
            self._cookie, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict"
        )
        return response

    @property
    def _cookie(self) -> str:
        """All the ports of a host share its cookies, and two boxes may run on one."""
        return f"bjbox-{self.listener.port}"

    def _browser(self, request: web.Request) -> Browser | None:
        """Where nobody pairs, every page is a host, and names itself so that it can hold a seat."""
        id, guest = "page " + request.query.get("browser", "")[: limits.MAX_SENDER], False
        if self._must_pair:
            if (pairing := self._pairings.find(request.cookies.get(self._cookie, ""))) is None:
                return None
            id, guest = pairing.id, pairing.guest
        return replace(self.roster.browser(id, guest=guest), codes=self.codes.fates)

    def _invite(self, request: web.Request) -> Invitation:
        """For a page to show. The address that it came by is known to work on this network."""
        import segno

        invitation = self.invitation()
        tunnelled = guard.name_in(request.host) in ("localhost", "127.0.0.1", "::1")
        url = self.listener.url if tunnelled else request.headers.get("Origin", self.listener.url)
        url = url.removesuffix("/") + "/"
        link = self.codes.link(url)
        rows = ["".join(map(str, row)) for row in segno.make(link, micro=False).matrix]
        invitation |= {"id": self.codes.id, "url": url, "link": link, "qr": rows}
        return msgspec.convert(invitation, Invitation)

    def _keep_alive(self, request: web.Request) -> None:
        if request.transport:
            self._connections.keep_alive(request.transport)


async def _file(body: bytes, kind: str, request: web.Request) -> web.Response:
    return web.Response(body=body, content_type=kind, charset="utf-8")


async def _video(request: web.Request) -> web.FileResponse:
    """Safari plays a video only from a server that sends ranges of it, as FileResponse does."""
    return web.FileResponse(PAGE / "awake.mp4")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for a garbled or abandoned request, which anyone can send."""
    theirs = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))
