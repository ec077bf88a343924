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

from bjbox.config import PanelSettings
from bjbox.daemon.loop import Daemon
from bjbox.errors import Refused
from bjbox.remote import codes
from bjbox.remote.pairings import Pairings
from bjbox.remote.panel import guard, limits, viewer
from bjbox.remote.panel.feed import Feed
from bjbox.remote.panel.port import Port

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


class Guess(Struct):
    code: str
    name: str = ""


class Panel:
    def __init__(
        self, settings: PanelSettings, pairings: Pairings, *, patient: bool = False
    ) -> None:
        self.port = Port(settings, patient=patient)
        self.codes = codes.Codes()
        self._must_pair, self._pairings = settings.must_pair, pairings
        self._door = limits.Door()
        self._viewers = 0

    def invitation(self) -> dict[str, object]:
        """A new code, and where to type it."""
        if not self._must_pair:
            raise Refused(
                f"no code is needed at {self.port.url}; "
                'to reach the panel from another machine, set panel.host = "0.0.0.0"'
            )
        self._pairings.check_room()
        self.codes.issue()
        return {"code": self.codes.current, "seconds": codes.SECONDS, "url": self.port.url}

    async def serve(self, daemon: Daemon) -> None:
        listener = await self.port.listener()
        log.addFilter(_is_our_fault)
        runner = web.AppRunner(
            self._application(daemon), access_log=None, logger=log, shutdown_timeout=CLOSE_SECONDS
        )
        await runner.setup()
        assert runner.server
        loop = asyncio.get_running_loop()
        server = await loop.create_server(self._door.before(runner.server), sock=listener)
        log.info("the panel is at %s", self.port.url)
        if self._must_pair and self._pairings.fault:
            log.error("no browser can pair: %s", self._pairings.fault)
        try:
            await self.codes.show_on(daemon, lambda: self.port.url)
        finally:
            server.close()
            self._door.close()
            await runner.cleanup()

    def _application(self, daemon: Daemon) -> web.Application:
        app = web.Application(middlewares=[self._screen], client_max_size=limits.MAX_MESSAGE)
        app.on_response_prepare.append(guard.add_headers)
        # Read now: an upgrade cannot then mix two versions, nor a slow card hold up the loop.
        for file in PAGE.iterdir():
            if file.suffix in TYPES:
                path = "/" + file.name.removesuffix("index.html")
                app.router.add_get(path, partial(_file, file.read_bytes(), TYPES[file.suffix]))
        app.router.add_get("/api/status", partial(self._status, daemon))
        app.router.add_get("/api/live", partial(self._live, daemon, Feed(daemon)))
        app.router.add_post("/api/code", self._want_code)
        app.router.add_post("/api/pair", self._pair)
        return app

    @web.middleware
    async def _screen(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._door.spend(request.remote or ""):
            return guard.refusal(429, "too many requests; wait a moment")
        self._renew(request)
        if (objection := guard.objection(request, self.port)) is not None:
            return objection
        return await handler(request)

    async def _status(self, daemon: Daemon, request: web.Request) -> web.Response:
        if not self._admits(request):
            return guard.refusal(401, "this browser is not paired; run `bjbox pair` on the box")
        return guard.answer(daemon.status())

    async def _live(self, daemon: Daemon, feed: Feed, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            max_msg_size=limits.MAX_MESSAGE,
            heartbeat=PING_SECONDS,
            timeout=CLOSE_SECONDS,
            compress=False,  # It would take more memory than all else that a viewer does.
        )
        # Refusals are close codes, since a page cannot see why a handshake failed.
        await socket.prepare(request)
        if not self._admits(request):
            code, reason = viewer.UNPAIRED
        elif self._viewers >= limits.MAX_VIEWERS:
            code, reason = viewer.FULL
        else:
            self._viewers += 1
            try:
                served = viewer.Viewer(socket, daemon, partial(self._admits, request))
                code, reason = await served.serve(feed, partial(self._renew, request))
            finally:
                self._viewers -= 1
        await socket.close(code=code, message=reason.encode())
        return socket

    async def _want_code(self, request: web.Request) -> web.Response:
        if self._must_pair:
            self.codes.want()
        return guard.answer({})

    async def _pair(self, request: web.Request) -> web.Response:
        try:
            guess = msgspec.json.decode(await request.read(), type=Guess)
            self.codes.redeem(guess.code)
            token = await self._pairings.add(guess.name, request.remote or "")
        except (msgspec.DecodeError, UnicodeDecodeError):
            return guard.refusal(400, 'send JSON such as {"code": "123456", "name": "My phone"}')
        except Refused as refusal:
            return guard.refusal(403, str(refusal))
        log.info("paired a browser at %s", request.remote)
        response = guard.answer({})
        response.set_cookie(
            self._cookie, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict"
        )
        return response

    @property
    def _cookie(self) -> str:
        """All the ports of a host share its cookies, and two boxes may run on one."""
        return f"bjbox-{self.port.number}"

    def _admits(self, request: web.Request) -> bool:
        return not self._must_pair or self._pairings.admits(request.cookies.get(self._cookie, ""))

    def _renew(self, request: web.Request) -> None:
        if request.transport:
            self._door.renew(request.transport)


async def _file(body: bytes, kind: str, request: web.Request) -> web.Response:
    return web.Response(body=body, content_type=kind, charset="utf-8")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for a garbled or abandoned request, which anyone can send."""
    theirs = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
    return not (record.exc_info and isinstance(record.exc_info[1], theirs))
