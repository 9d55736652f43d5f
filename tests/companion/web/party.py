"""A table of real browsers, against `tableside serve`."""

import random
import socket
import subprocess
from contextlib import suppress

from tests.drivers.browser import PHONE, VideoCamera, join
from tests.drivers.remote import FROM_SOURCE, Served


def free_port():
    """With the next one free too. Both are below those that the system hands to outgoing connections."""
    while True:
        port = random.SystemRandom().randrange(10_000, 30_000, 2)
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", port)),
            socket.create_server(("127.0.0.1", port + 1)),
        ):
            return port


class Party:
    def __init__(self, folder, browser, video):
        self.data, self._port, self._browser = folder / "data", free_port(), browser
        self._camera, self.tabs = VideoCamera(video), []
        self.serve()

    def serve(self):
        self.served = Served(self.data, self._port)

    def open(self, role, size, first=""):
        self.tabs.append(join(self._browser, self.served.links[role], size, first, self._camera))
        return self.tabs[-1]

    def start(self, game, names):
        """Everyone joins from their own phone. The last deals."""
        self.table = self.open("table", (800, 480))
        self.table.sees("Camera ready")
        self.table.tap(game)
        phones = {}
        for name in names:
            phones[name] = phone = self.open("seat", PHONE)
            phone.tap("I'm new")
            phone.type("Name", name)
            phone.tap("Done")
            phone.sees("You're in")
        self.table.tap(f"seat {names[-1]}", "Start", "Play")
        return phones

    def record(self):
        return subprocess.check_output([*FROM_SOURCE, "export", "--data", self.data], text=True)

    def close(self):
        for tab in self.tabs:
            tab.close()
        self.served.close()
