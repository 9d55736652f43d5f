"""What only HTTP needs checked: a request's origin and its stated length. And what every answer says."""

import asyncio
import time
from collections.abc import Callable, Collection
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.web import limits

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_NAMES_KEPT = 5  # seconds; the machine may change networks while it serves


class OwnPagesOnly:
    """Refuses requests from another site's page, even under a name that it has pointed at this server."""

    def __init__(self, app: ASGIApp, names: Callable[[], Collection[str]]) -> None:
        self._app, self._find_names = app, names
        self._names, self._found_at = names(), time.monotonic()

    def _is_ours(self, host: str) -> bool:
        name = (host if host.endswith("]") else host.rsplit(":", 1)[0]).strip("[]").lower()
        if name not in self._names and time.monotonic() - self._found_at > _NAMES_KEPT:
            self._names, self._found_at = self._find_names(), time.monotonic()
        return name in self._names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                answer.update(_HEADERS)
                answer.setdefault("Cache-Control", "no-cache" if "etag" in answer else "no-store")
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own_origin = f"{scope['scheme']}://{host}"
        allowed = self._is_ours(host) and headers.get("origin", own_origin) == own_origin
        app = (
            self._app
            if allowed
            else PlainTextResponse("Open the address in the QR code", HTTPStatus.FORBIDDEN)
        )
        await app(scope, receive, send_with_headers)


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def stated_length(request: Request) -> int:
    """Give the length of a request's body, so that one that is too long is refused before it is read."""
    length = request.headers.get("content-length", "")
    if not length.isdigit() or "transfer-encoding" in request.headers:
        raise HTTPException(HTTPStatus.LENGTH_REQUIRED, "The body must state its length")
    return int(length)


async def read_body(request: Request) -> bytes:
    try:
        return await asyncio.wait_for(request.body(), limits.BODY_SECONDS)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The body did not arrive") from None
