"""serve: the referee with no screen of its own. Every screen is a browser."""

import gc
import signal
import sys
import time
from argparse import Namespace
from contextlib import closing, suppress

import segno

from companion.commands import Failure, data_folder, explained, tell, usual_folder
from companion.commands.unsaved import rescue
from companion.games import CATALOGUE
from companion.host.host import POLL_EVERY, Host
from companion.host.link import NETWORK_ADVICE, Joined, Role
from companion.host.saving import RETRY_EVERY
from companion.referee.errors import Refused
from companion.storage.journal import Journal
from companion.web.addresses import EVERYWHERE
from companion.web.link import PORT, WebLink

_ADVICE_AFTER = 45  # seconds with nobody here
_HIGHEST_PORT = 65534
_LONGEST_TURN = 0.001  # seconds that a busy thread keeps a tap waiting, each time it changes threads
_USES = {
    Role.TABLE: "the tablet on the table",
    Role.SEAT: "a player's phone",
    Role.CAMERA: "a phone as the camera",
    Role.WATCH: "a TV",
}
_WARNING = """\
The tablet will warn you once, because this machine vouches for itself:

    +------------------------------------+
    |  This connection is not private    |
    |  1. Show Details, or Advanced      |
    |  2. Visit this website, or Proceed |
    +------------------------------------+
"""


def _announce(options: Namespace, link: WebLink) -> None:
    links = {role: link.address(role) for role in Role}
    lines = (f"{role:<7}{address}  ({_USES[role]})" for role, address in links.items())
    tell(options, links, "\n".join(lines))
    if options.json:
        return
    print("\nScan this with the tablet. Its Add a device page has the other codes.\n")
    # Half blocks make a code small enough for the window, where the terminal has them.
    segno.make_qr(links[Role.TABLE], error="l").terminal(
        compact=sys.stdout.encoding.startswith("utf"), border=2
    )
    print(f"\n{_WARNING}\nCtrl+C stops.", flush=True)


def _report(before: list[Joined], now: list[Joined]) -> None:
    for device in now:
        if device.present and device not in before:
            print(f"Joined: {device.role} {device.seat}".rstrip(), flush=True)


def _run(options: Namespace, host: Host, link: WebLink) -> None:
    chatty, keys, warning = not options.json, link.hub.roster.keys, ""
    advise_at: float | None = time.monotonic() + _ADVICE_AFTER
    save_at, joined = 0.0, link.joined
    while True:
        link.call_queue.wait(POLL_EVERY)
        host.poll()
        if time.monotonic() > save_at:
            host.saving.retry()
            save_at = time.monotonic() + RETRY_EVERY
        if chatty and link.hub.roster.keys != keys:
            keys = link.hub.roster.keys
            print("\nThe links are new.")
            _announce(options, link)
        if chatty and host.saving.warning != warning:
            warning = host.saving.warning
            print(warning or "Saving again.", flush=True)
        if chatty and link.joined != joined:
            _report(joined, link.joined)
            joined, advise_at = link.joined, None
        if chatty and advise_at and time.monotonic() > advise_at:
            print(f"Nobody has joined yet. {NETWORK_ADVICE}", flush=True)
            advise_at = None


def serve(options: Namespace) -> None:
    port = PORT if options.port is None else options.port
    if not 0 <= port <= _HIGHEST_PORT:
        raise Failure(f"--port must be from 0 to {_HIGHEST_PORT}")
    journal = Journal(data_folder(options))
    with closing(Host(journal, options.camera or "none", options.mode)) as host, suppress(KeyboardInterrupt):
        if journal.trouble:  # with no screen to warn on, it is better not to start
            raise Failure(f"{data_folder(options)}: {journal.trouble}")
        host.saving.usual_folder = usual_folder()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        host.camera.use(host.camera.choice)
        host.current_game.resume_tonight()
        host.link = link = WebLink(host, CATALOGUE, options.host or EVERYWHERE, port)
        with explained(Refused):
            link.open()
        sys.setswitchinterval(_LONGEST_TURN)
        gc.freeze()  # or sweeping the journal's rows would hold up a tap now and then
        _announce(options, link)
        with suppress(KeyboardInterrupt):
            _run(options, host, link)
        rescue(journal)
