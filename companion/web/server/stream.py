"""One browser tab's server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from companion.web.limits import PING


class SceneStream:
    """A slow tab gets only the latest event of each kind, so nothing piles up for it.

    It is made on the server's thread, and may then be sent to from any.
    """

    def __init__(self) -> None:
        self._loop, self._stirred = asyncio.get_running_loop(), asyncio.Event()
        self._waiting: dict[str, str] = {}
        self._ending = False

    def send(self, event: str, data: str, last: bool = False) -> None:
        def post() -> None:
            self._waiting[event] = data
            self._ending |= last
            self._stirred.set()

        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(post)

    async def events(self) -> AsyncIterator[str]:
        ping_at = self._loop.time() + PING
        while self._waiting or not self._ending:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(ping_at):
                    await self._stirred.wait()
            self._stirred.clear()
            waiting, self._waiting = self._waiting, {}
            if self._loop.time() >= ping_at:
                waiting["ping"], ping_at = "{}", self._loop.time() + PING
            yield "".join(f"event: {event}\ndata: {data}\n\n" for event, data in waiting.items())
