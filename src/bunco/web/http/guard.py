"""Checks on every request, before any route sees it, and the headers on every answer."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bunco.live.errors import NO_SUCH_PAGE
from bunco.web.http.errors import answer
from bunco.web.http.site import Hosting

_LONGEST_PATH = 2_000  # also keeps out a number too long for Python to read
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self' {sockets}; form-action 'self'; base-uri 'none'; frame-src 'self'; frame-ancestors 'self'"
)


@lru_cache(64)
def _is_ours(host: str, public_url: str | None) -> bool:
    """Any other name could be a stranger's, pointed at this laptop to get round the browser's own checks."""
    try:
        parts = urlsplit(f"//{host}")
        if parts.username is not None or parts.netloc != host or parts.port == 0 or not parts.hostname:
            return False
        return parts.hostname in ("localhost", urlsplit(public_url or "").hostname) or bool(
            ipaddress.ip_address(parts.hostname)
        )
    except ValueError:
        return False


@lru_cache(64)
def _headers(host: str) -> list[tuple[bytes, bytes]]:
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    sockets = f"ws://{host} wss://{host}" if host and "[" not in host else ""
    policy = _POLICY.format(sockets=sockets)
    return [
        (b"content-security-policy", policy.encode("latin-1")),
        (b"referrer-policy", b"same-origin"),
        (b"x-content-type-options", b"nosniff"),
    ]


class Guard:
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app = app
        self._hosting = hosting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        public_url, headers = self._hosting.network.public_url, dict(scope["headers"])
        host, origin = headers.get(b"host", b"").decode("latin-1"), headers.get(b"origin", b"").decode("latin-1")
        known = _is_ours(host, public_url)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_headers(host if known else "")]
            await send(message)

        if not known:
            refusal = "bad_host", "Bunco isn't at that address. Use its own link, or start it with --public-url."
        elif len(scope["path"]) > _LONGEST_PATH:
            refusal = "not_found", NO_SUCH_PAGE
        elif origin and origin not in (f"http://{host}", f"https://{host}", public_url):
            refusal = "bad_origin", "That request came from another site's page."
        else:
            sending = send_with_headers if scope["type"] == "http" else send
            return await self._hosting.serve(self._app, scope, receive, sending)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        return await answer(HTTPConnection(scope), *refusal)(scope, receive, send_with_headers)
