"""A table of real browsers, against the installed command."""

import random
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tests.drivers.browser import PHONE, Tab, VideoCamera
from tests.drivers.remote import Served
from vision.synthetic.clips import Studio

COMMAND = shutil.which("tableside", path=Path(sys.executable).parent)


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
        self._studio, self.tabs = Studio(), []
        self._camera = VideoCamera(video)
        self.serve()

    def serve(self):
        self.served = Served(self.data, self._port, [COMMAND])

    def open(self, role, *size):
        self.tabs.append(Tab(self._browser, self.served.links[role], *size, reduced_motion="reduce"))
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
            phone.page.get_by_placeholder("Name").fill(name)
            phone.page.keyboard.press("Enter")
            phone.sees("You're in")
        self.table.tap(f"seat {names[-1]}", "Start")
        self.table.tap("Play")
        return phones

    def show(self, *cards):
        held = list(islice(self._studio.show([str(card) for card in cards], 0.6), 3, 7))
        self._camera.play(held, self.table.page)

    def record(self):
        return subprocess.check_output([COMMAND, "export", "--data", self.data], text=True)

    def close(self):
        for tab in self.tabs:
            tab.context.close()
        self.served.close()
