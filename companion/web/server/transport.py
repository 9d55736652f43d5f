"""Carries the protocol over HTTP: a message is a POST, the token is a cookie, and events are server-sent."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from companion.web.browser import Tab
from companion.web.call_queue import CallQueue
from companion.web.protocol.gate import JOIN, OPEN, Gate, Sender, role_named
from companion.web.protocol.messages import MESSAGES, Answer
from companion.web.protocol.rejected import BadMessage
from companion.web.server.guards import address_of, read_body, stated_length
from companion.web.server.stream import SceneStream

_COOKIE_LIFE = 365 * 86400  # seconds


def _sender(request: Request, tab: Tab | None = None) -> Sender:
    role = role_named(request.path_params["role"])
    token = request.cookies.get(f"tableside-{role}", "")
    return Sender(address_of(request), role, token, request.url.scheme == "https", tab)


def _screen(request: Request) -> bytes:
    """Make the body of "open" from the query, since a request for events can have no body of its own."""
    try:
        return json.dumps({side: int(request.query_params[side]) for side in ("width", "height")}).encode()
    except (KeyError, ValueError):
        raise BadMessage("width and height must be whole numbers") from None


class _Events(StreamingResponse):
    """`ended` is called however the response ends, even if the browser left before it began."""

    def __init__(self, stream: SceneStream, ended: Callable[[], object]) -> None:
        super().__init__(stream.events(), media_type="text/event-stream")
        self._ended = ended

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._ended()


class HttpTransport:
    def __init__(self, gate: Gate, calls: CallQueue) -> None:
        self._gate, self._calls = gate, calls

    def routes(self) -> list[Route]:
        return [
            Route("/{role}/events", self._events),
            Route("/{role}/join", self._join, methods=["POST"]),
            *(
                Route(f"/{{role}}/{verb}", partial(self._message, verb), methods=["POST"])
                for verb in MESSAGES
            ),
        ]

    async def _on_host(self, take: Callable[[bytes], Answer], body: bytes) -> Answer:
        return await asyncio.wrap_future(self._calls.ask(partial(take, body)))

    async def _post(self, request: Request, verb: str) -> Answer:
        take = self._gate.accept(_sender(request), verb, stated_length(request))
        return await self._on_host(take, await read_body(request))

    async def _message(self, verb: str, request: Request) -> Response:
        answer = await self._post(request, verb)
        return JSONResponse(answer) if answer else Response(status_code=HTTPStatus.NO_CONTENT)

    async def _join(self, request: Request) -> Response:
        answer, sender = await self._post(request, JOIN), _sender(request)
        response = Response(status_code=HTTPStatus.NO_CONTENT)
        if answer and answer["token"] != sender.token:
            response.set_cookie(
                f"tableside-{sender.role}",
                answer["token"],
                max_age=_COOKIE_LIFE,
                path=f"/{sender.role}/",
                # A secure cookie would shut a seat out of plain HTTP, where the QR code leads.
                secure=sender.is_secure and role_named(sender.role).films,
                httponly=True,
                samesite="strict",
            )
        return response

    async def _events(self, request: Request) -> Response:
        stream, screen = SceneStream(), _screen(request)
        await self._on_host(self._gate.accept(_sender(request, stream), OPEN, len(screen)), screen)
        return _Events(stream, partial(self._calls.ask, partial(self._gate.close, stream)))
