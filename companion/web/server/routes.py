"""Serves the page, which is the same for all and holds no data, and the routes that need a key."""

import mimetypes
from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from companion.pages.toolkit import scene
from companion.web import addresses
from companion.web.call_queue import CallQueue
from companion.web.hub import Hub
from companion.web.protocol.downloads import Downloads
from companion.web.protocol.gate import Gate, role_named
from companion.web.protocol.rejected import Rejected
from companion.web.server.downloads import download_routes
from companion.web.server.guards import OwnPagesOnly
from companion.web.server.transport import HttpTransport

PAGE = Path(__file__).parents[1] / "page"
# Windows' registry may have these wrong, and a browser refuses a script or a style of the wrong type.
_FILE_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
    ".mp3": "audio/mpeg",
}


async def _front(request: Request) -> Response:
    return PlainTextResponse("This is Tableside. To join, scan a QR code at the table.")


async def _page(request: Request) -> Response:
    role_named(request.path_params["role"])
    return FileResponse(PAGE / "index.html")


async def _sound(clips: dict[str, Path], request: Request) -> Response:
    clip = clips.get(request.path_params["call"])
    if clip is None or not clip.exists():
        raise HTTPException(HTTPStatus.NOT_FOUND)
    return FileResponse(clip)


async def _rejection(request: Request, error: Exception) -> Response:
    assert isinstance(error, Rejected)
    is_too_large = error.status is HTTPStatus.REQUEST_ENTITY_TOO_LARGE  # hang up, rather than read the rest
    return PlainTextResponse(str(error), error.status, {"Connection": "close"} if is_too_large else None)


def application(hub: Hub, calls: CallQueue, address: str) -> ASGIApp:
    for suffix, file_type in _FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    clips = {call: clip.with_suffix(".mp3") for call, clip in hub.games.clips().items()}
    app = Starlette(
        routes=[
            Route("/", _front),
            Mount("/page", StaticFiles(directory=PAGE)),
            Mount("/fonts", StaticFiles(directory=scene.FONTS)),
            Route("/sounds/{call}", partial(_sound, clips)),
            *download_routes(Downloads(hub), calls),
            Route("/{role}/", _page),
            *HttpTransport(Gate(hub), calls).routes(),
        ],
        exception_handlers={Rejected: _rejection},
    )
    return OwnPagesOnly(app, partial(addresses.own_names, address))
