"""Runs `tableside serve` on loopback, and joins it as a browser would, with no browser."""

import json
import ssl
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from pathlib import Path
from socket import SHUT_RDWR
from typing import Any
from urllib.parse import urlsplit

from companion.pages.shell.device import DOUBLE_TAP

_PATIENCE = 30  # seconds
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


class Remote:
    """`received` is every byte of every answer and event."""

    def __init__(self, link: str, size: tuple[int, int] = (800, 480)) -> None:
        self.link, self._size = urlsplit(link), size
        self.cookie, self.received = "", bytearray()
        self.showing: dict[str, Any] = {}
        self.ended, self.sounds = "", list[str]()
        self.move: dict[str, Any] = {}  # where it was told to go
        self._changed = threading.Condition()
        self._events: HTTPConnection | None = None
        self._posts = self.connection()
        self._tapped_at = 0.0

    def connection(self) -> HTTPConnection:
        if self.link.scheme == "http":
            return HTTPConnection(self.link.netloc, timeout=_PATIENCE)
        anyone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # as after tapping through the warning
        anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
        return HTTPSConnection(self.link.netloc, timeout=_PATIENCE, context=anyone)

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

    def until(self, condition: Callable[[], object]) -> None:
        with self._changed:
            assert self._changed.wait_for(condition, _PATIENCE), f"it never happened, on {self.text!r}"

    def sees(self, words: str) -> None:
        self.until(lambda: words in self.text)

    @property
    def nodes(self) -> dict[str, Any]:
        return {node["name"]: node for node in self.showing["scene"]["nodes"]} if self.showing else {}

    @property
    def keys(self) -> list[str]:
        return [name.removeprefix("key ") for name in self.nodes if name.startswith("key ")]

    @property
    def text(self) -> str:
        return "\n".join(node["words"]["text"] for node in self.nodes.values() if node.get("words"))

    def touch_on(self, key: str, **typed: str) -> dict[str, Any]:
        """What a tap on this key of the present scene would post."""
        self.until(lambda: key in self.keys)
        with self._changed:
            x, y, width, height = self.nodes[f"key {key}"]["box"]
            place = {"x": round(x + width / 2), "y": round(y + height / 2)}
            fields = {f"field {hint}": text for hint, text in typed.items()}
            return {"edition": self.showing["edition"], "node": f"key {key}", "typed": fields} | place

    def tap(self, *keys: str, **typed: str) -> None:
        """Each in turn, waiting for its scene. It pauses, so that two are not taken for a double tap."""
        for key in keys:
            time.sleep(max(self._tapped_at + DOUBLE_TAP - time.monotonic(), 0))
            touch = self.touch_on(key, **typed)
            assert self.ask("tap", touch) == 204, self.answer
            self._tapped_at = time.monotonic()
            self.until(lambda touch=touch: self.ended or self.showing["edition"] != touch["edition"])  # type: ignore[misc]
