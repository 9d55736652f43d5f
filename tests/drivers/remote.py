"""Runs `tableside serve` on loopback, and joins it as a browser would, with no browser."""

import json
import ssl
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from pathlib import Path
from socket import SHUT_RDWR
from typing import Any
from urllib.parse import urlsplit

import cv2

from companion.pages.toolkit.box import Box
from tests.drivers.driver import Target
from tests.drivers.live import MOMENT, LiveDriver
from vision.arrays import Image

FROM_SOURCE = (sys.executable, "-m", "companion")


class Served:
    def __init__(self, data: Path, port: int = 0, command: Sequence[str | Path] = FROM_SOURCE) -> None:
        flags = ("--host", "127.0.0.1", "--port", str(port), "--data", data, "--json")
        self.errors = data.with_suffix(".errors")
        with self.errors.open("ab") as errors:
            self.process = subprocess.Popen(
                [*command, "serve", *flags], stdout=subprocess.PIPE, stderr=errors
            )
        assert self.process.stdout
        with self.process.stdout as printed:
            line = printed.readline()
        assert line, self.errors.read_text()
        self.links: dict[str, str] = json.loads(line)

    def close(self) -> None:
        """Without warning, as a flat battery would."""
        self.process.kill()
        self.process.wait()


class Remote(LiveDriver):
    """`received` is every byte of every answer and event."""

    def __init__(self, link: str, size: tuple[int, int] = (800, 480)) -> None:
        super().__init__()
        self.link, self._size = urlsplit(link), size
        self.cookie, self.received = "", bytearray()
        self.showing: dict[str, Any] = {}
        self.ended, self.sounds = "", list[str]()
        self.move: dict[str, Any] = {}  # where it was told to go
        self._changed = threading.Condition()
        self._events: HTTPConnection | None = None
        self._posts = self.connection()
        self._typed: dict[str, str] = {}
        self._frames: deque[bytes] = deque()

    def connection(self) -> HTTPConnection:
        if self.link.scheme == "http":
            return HTTPConnection(self.link.netloc, timeout=self.patience)
        anyone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # as after tapping through the warning
        anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
        return HTTPSConnection(self.link.netloc, timeout=self.patience, context=anyone)

    def _ask(
        self, connection: HTTPConnection, route: str, body: object, headers: dict[str, str]
    ) -> HTTPResponse:
        path = route if route.startswith("/") else self.link.path + route
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        connection.request("GET" if body is None else "POST", path, sent, {"Cookie": self.cookie} | headers)
        return connection.getresponse()

    def ask(self, route: str, body: object = None, **headers: str) -> int:
        """Gives the status, and leaves the rest in `answer` and `headers`."""
        response = self._ask(self._posts, route, body, headers)
        assert response.headers.get_content_type() != "text/event-stream", "this answer would never end"
        self.answer, self.headers = response.read(), response.headers
        self.received += self.answer + self.headers.as_bytes()
        self.cookie = response.getheader("set-cookie", self.cookie).split(";")[0]
        return response.status

    def join(self) -> "Remote":
        self._posts.close()
        status = self.ask("join", {"key": self.link.fragment})
        assert status == 204, self.answer
        self.showing, self.ended, self._events = {}, "", self.connection()
        events = self._ask(self._events, "events?width={}&height={}".format(*self._size), None, {})
        self._listener = threading.Thread(target=self._listen, args=(events,), daemon=True)
        self._listener.start()
        self.until(lambda: self.showing)
        return self

    def _listen(self, events: HTTPResponse) -> None:
        event = ""
        with suppress(OSError, HTTPException, ValueError), closing(self.connection()) as pings:
            for line in events:
                self.received += line
                field, _, value = line.decode().strip().partition(": ")
                if field == "event":
                    event = value
                elif field == "data" and event == "ping":
                    self._ask(pings, "here", {}, {}).read()
                elif field == "data":
                    self._take(event, json.loads(value))

    def _take(self, event: str, data: Any) -> None:
        with self._changed:
            if event == "scene":
                self.showing = data
            elif event == "sounds":
                self.sounds += data["clips"]
            elif event == "move":
                self.move = data
            elif event == "ended":
                self.ended = data
            self._changed.notify_all()

    def close(self) -> None:
        self._posts.close()
        if self._events and self._events.sock:
            with suppress(OSError):
                self._events.sock.shutdown(SHUT_RDWR)
            self._listener.join()
            self._events.close()

    @property
    def nodes(self) -> dict[str, Any]:
        return _nodes_in(self.showing)

    @property
    def keys(self) -> dict[str, Target]:
        return {name: Target(box.centre) for name, box in _keys_in(self.showing).items()}

    @property
    def text(self) -> str:
        return "\n".join(node["words"]["text"] for node in self.nodes.values() if node.get("words"))

    @property
    def _screen(self) -> object:
        return self.showing["edition"], self.ended

    def type(self, hint: str, text: str) -> None:
        self.until(lambda: f"field {hint}" in self.nodes)
        self._typed[f"field {hint}"] = text

    def touch_on(self, key: str) -> dict[str, Any]:
        """Wait for this key, and give what a tap on it would post."""
        self.until(lambda: key in self.keys)
        showing = self.showing
        return self._message(showing, key, *_keys_in(showing)[key].centre)

    def _message(self, showing: dict[str, Any], key: str, x: float, y: float) -> dict[str, Any]:
        place = {"x": round(x), "y": round(y)}
        return {"edition": showing["edition"], "node": f"key {key}", "typed": dict(self._typed)} | place

    def touch(self, x: float, y: float) -> None:
        showing = self.showing
        if under := [name for name, box in _keys_in(showing).items() if box.holds(x, y)]:
            assert self.ask("tap", self._message(showing, under[-1], x, y)) == 204, self.answer
            self._typed.clear()

    def _touch_key(self, name: str) -> None:
        """Touch it and wait for the answer, so that a test can look at once."""
        super()._touch_key(name)
        self._await_answer()

    def film(self, images: Iterable[Image]) -> None:
        """Send these round and round, whenever it waits."""
        self._frames = deque(cv2.imencode(".jpg", image)[1].tobytes() for image in images)

    def send_frame(self) -> None:
        self._frames.rotate(-1)
        assert self.ask("frame", self._frames[0]) in (200, 429), self.answer

    def _wait_a_moment(self) -> None:
        if self._frames:
            self.send_frame()
        with self._changed:
            self._changed.wait(MOMENT)


def _nodes_in(showing: dict[str, Any]) -> dict[str, Any]:
    return {node["name"]: node for node in showing["scene"]["nodes"]} if showing else {}


def _keys_in(showing: dict[str, Any]) -> dict[str, Box]:
    keys = (node for node in _nodes_in(showing).values() if node["kind"] == "key")
    return {key["name"].removeprefix("key "): Box(*key["box"]) for key in keys}
