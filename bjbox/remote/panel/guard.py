"""Keeps other sites out: they can make a browser send requests here, with its cookies."""

from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from bjbox.remote.panel.listener import Listener

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "bjbox",
}


def answer(body: object, status: int = 200) -> web.Response:
    data = msgspec.json.encode(body)
    return web.Response(body=data, status=status, content_type="application/json")


def refusal(status: int, reason: str) -> web.Response:
    response = answer({"error": reason}, status)
    response.force_close()
    return response


def objection(request: web.Request, listener: Listener) -> web.Response | None:
    host = request.headers.get("Host", "").lower()
    if not listener.answers_to(name_in(host)):
        return refusal(421, "the panel does not go by that name; use its address or set panel.name")
    # A browser always names the origin of a WebSocket or a POST. Scripts name none.
    if request.headers.get("Origin") not in (None, f"http://{host}", f"https://{host}"):
        return refusal(403, "another site may not use the panel; open the panel's own page")
    return None


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
