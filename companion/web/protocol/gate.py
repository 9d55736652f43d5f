"""The one way into a hub, for every transport. It checks keys, tokens, rates and sizes."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from companion.host.link import Role
from companion.referee.errors import Refused
from companion.web import limits
from companion.web.browser import Browser, Tab
from companion.web.hub import Hub
from companion.web.protocol import messages
from companion.web.protocol.bodies import read_fields, read_screen, require_length
from companion.web.protocol.messages import Answer
from companion.web.protocol.rates import Rates
from companion.web.protocol.rejected import BadMessage, Rejected

JOIN, OPEN = "join", "open"


class Sender(NamedTuple):
    """Who sent a message, as the transport knows it."""

    address: str  # the transport's name for the sender, by which its tries to join are counted
    role: str  # as its link says
    token: str  # from the answer to "join", or empty
    is_secure: bool  # its page came over HTTPS, so that it may use its camera
    tab: Tab | None = None  # where "open" has the events sent


def role_named(name: str) -> Role:
    try:
        return Role(name)
    except ValueError:
        raise Rejected(HTTPStatus.NOT_FOUND, "There is no such role") from None


class Gate:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._joins = Rates(limits.JOIN_RATE, limits.JOIN_BURST, hub.clock)
        self._messages = Rates(limits.RATE, limits.BURST, hub.clock)

    def accept(self, sender: Sender, verb: str, length: int) -> Callable[[bytes], Answer]:
        """Judge a message before its body is read, and give the function that takes the body.

        Both raise `Rejected`. This one changes nothing at the table, so a server may call it on a thread of
        its own, and a flood never reaches the host. The other must be called where the hub is synced.
        """
        if verb == JOIN:
            self._joins.spend(sender.address)
            require_length(length, limits.BODY)
            return partial(self._join, sender)
        browser = self._joined(sender)
        self._messages.spend(sender.token)
        if verb == OPEN:
            require_length(length, limits.BODY)
            return partial(self._open, sender)
        messages.check(browser, verb, length)
        return partial(self._take, sender, verb)

    def close(self, tab: Tab) -> None:
        """Stop sending to a tab whose connection has ended. Call it where the hub is synced."""
        self._hub.disconnect(tab)

    def _known(self, sender: Sender) -> Browser | None:
        role, browser = role_named(sender.role), self._hub.browsers.get(sender.token)
        return browser if browser and browser.ticket.role is role else None

    def _joined(self, sender: Sender) -> Browser:
        browser = self._known(sender)
        if browser is None:
            raise Rejected(HTTPStatus.FORBIDDEN, "This device has not joined")
        return browser

    def _heard(self, sender: Sender) -> Browser:
        """Look the device up afresh, since it may have been sent away while its body was arriving."""
        browser = self._joined(sender)
        browser.heard_at = self._hub.clock()
        return browser

    def _join(self, sender: Sender, body: bytes) -> Answer:
        [key] = read_fields(body, key=str)
        try:
            browser = self._known(sender) or self._hub.admit(role_named(sender.role), key)
        except Refused as refusal:
            raise Rejected(HTTPStatus.SERVICE_UNAVAILABLE, str(refusal)) from None
        if browser is None:
            raise Rejected(HTTPStatus.FORBIDDEN, "this link no longer works: scan a new code at the table")
        return {"token": browser.ticket.token}

    def _open(self, sender: Sender, body: bytes) -> None:
        if sender.tab is None:
            raise BadMessage("this connection cannot carry events")
        self._hub.connect(self._heard(sender), sender.tab, read_screen(body), sender.is_secure)

    def _take(self, sender: Sender, verb: str, body: bytes) -> Answer:
        return messages.take(self._heard(sender), verb, body)
