"""A whole transport, in memory, and a table that it leads to. There is no thread, socket or real clock."""

import json
from types import SimpleNamespace

from companion.games import CATALOGUE
from companion.host.host import Host
from companion.web.frame_reader import FrameReader
from companion.web.hub import Hub
from companion.web.protocol.gate import Gate, Sender


class Line:
    """The transport: one tab's line to the gate. `received` is every byte of every event."""

    def __init__(self, gate, address, role):
        self.gate, self.sender = gate, Sender(address, role, token="", is_secure=True, tab=self)
        self.events, self.received = {}, ""

    def say(self, verb, body):
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        answer = self.gate.accept(self.sender, verb, len(sent))(sent)
        if verb == "join":
            self.sender = self.sender._replace(token=answer["token"])
        return answer

    def send(self, event, data, last=False):
        self.events[event] = json.loads(data)
        self.received += data

    def close(self):
        self.gate.close(self)


class Guest(Line):
    """A page on such a line."""

    def __init__(self, room, role):
        super().__init__(room.gate, f"address {len(room.guests)}", role)
        self.room = room

    def open(self):
        self.say("open", {"width": 800, "height": 480})
        self.room.wait(0)
        return self

    @property
    def nodes(self):
        return {node["name"]: node for node in self.events["scene"]["scene"]["nodes"]}

    @property
    def text(self):
        return "\n".join(node["words"]["text"] for node in self.nodes.values() if node.get("words"))

    def touch_on(self, key, **typed):
        assert f"key {key}" in self.nodes, f"no {key} among {list(self.nodes)}"
        fields = {f"field {hint}": text for hint, text in typed.items()}
        return {
            "edition": self.events["scene"]["edition"],
            "node": f"key {key}",
            "x": 0,
            "y": 0,
            "typed": fields,
        }

    def tap(self, *keys, **typed):
        for key in keys:
            self.say("tap", self.touch_on(key, **typed))
            self.room.wait(1)


class Room:
    """`frames` has all that would have been read, each with its camera's label."""

    def __init__(self, journal=None):
        self.now, self.guests, self.frames = 0.0, [], []
        self.host = Host(journal, "none", clock=lambda: self.now)
        self.hub = Hub(self.host, CATALOGUE, self.host.clock, self._start_reading)
        self.gate = Gate(self.hub)

    def _start_reading(self, label):
        camera = SimpleNamespace(label=label, reading=True, fault=None, detail="", picture=None, sights=list)
        camera.pause = camera.stop = lambda *_, **__: None
        return FrameReader(lambda jpeg: self.frames.append((label, jpeg)), camera)

    def wait(self, seconds):
        """Let time pass. Every guest whose tab is open says meanwhile that it is still here."""
        self.now += seconds
        for guest in self.guests if seconds else ():
            if "scene" in guest.events and "ended" not in guest.events:
                guest.say("here", {})
        self.host.poll()
        self.hub.sync()

    def stranger(self, role):
        self.guests.append(Guest(self, role))
        return self.guests[-1]

    def join(self, role):
        guest = self.stranger(role)
        guest.say("join", {"key": self.hub.roster.keys[role]})
        return guest.open()

    def seat(self, name):
        phone = self.join("seat")
        phone.tap(f"I am {name}")
        return phone
