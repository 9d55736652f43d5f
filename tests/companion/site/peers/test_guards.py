"""Keys, roles and limits, over real connections. `web/protocol/test_gate.py` has each rule's edges."""

import signal
from pathlib import Path

import pytest

from companion.host.link import Role
from companion.site.building import packages, peers
from companion.web import limits
from tests.drivers import site
from tests.drivers.site.relay import OWN_SERVERS

SCREEN = {"width": 390, "height": 844}


@pytest.fixture
def party(new_party):
    return new_party()


@pytest.fixture
def stranger(party, hosting):
    """Opens a link with a page of the stranger's own, which connects and then says only what it is told."""
    script = {"stranger.js": Path(site.__file__).with_name("stranger.js")}
    (hosting.folder / "stranger.js").write_bytes(
        peers.bundled(script, packages.fetch(), OWN_SERVERS)["stranger.js"]
    )
    (hosting.folder / "stranger.html").write_text('<script type="module" src="stranger.js"></script>')

    def stranger(link):
        page = party.phone(link.replace("join/", "stranger.html"))
        page.run("connect()")
        page.say = lambda verb, body: page.run("([verb, body]) => say(verb, body)", [verb, body])
        return page

    return stranger


def test_keys_roles_and_new_links(party, stranger):
    tablet, seat_link = party.tablet, party.let_phones_join()
    tablet.tap("TV")
    tv = stranger(party.link(Role.WATCH))
    seat_key, tv_key = seat_link.split(".")[-2], tv.run("peers.key")
    assert [tv.say("join", {"key": key}) for key in ("", seat_key)] == [403, 403]
    assert [tv.say(verb, SCREEN) for verb in ("open", "here", "tap", "frame")] == [403] * 4
    assert tv.run("heard") == []

    assert tv.run("peers.join()")["status"] == tv.say("open", SCREEN) == 200
    assert [tv.say(verb, {}) for verb in ("tap", "frame", "sight", "line closed")] == [403, 403, 404, 404]
    for role in ("seat", "table"):
        tv.run("(role) => { peers.role = role; }", role)
        assert [tv.say("here", {}), tv.say("join", {"key": tv_key})] == [403, 403]

    ann = party.seat(seat_link, "Ann")
    tablet.tap("New links", "Make new links", "Seat")
    ann.sees("This link no longer works")
    new_link = party.link(other_than=seat_link)
    old_key_at_the_new_table = f"{seat_link.rpartition('.')[0]}.{new_link.rpartition('.')[2]}"
    party.phone(old_key_at_the_new_table).sees("This link no longer works")
    party.phone(new_link).sees("Who are you?")


def test_limits_on_size_rate_and_devices(party, stranger):
    tablet, seat_link = party.tablet, party.let_phones_join()
    ann = party.seat(seat_link, "Ann")
    tablet.tap("Camera")
    camera = stranger(party.link(Role.CAMERA))
    camera.run("peers.join()")
    sizes = [
        ("here", limits.BODY),
        ("here", limits.BODY + 1),
        ("frame", limits.FRAME),
        ("frame", limits.FRAME + 1),
    ]
    assert [camera.say(verb, size) for verb, size in sizes] == [200, 413, 400, 413]  # zeros are no JPEG

    flood = camera.run("Promise.all(Array.from({ length: 500 }, () => say('here', {})))")
    assert set(flood) == {200, 429}
    join_as_new = "() => { peers.token = ''; return say('join', { key: peers.key }); }"
    statuses = [camera.run(join_as_new) for _ in range(limits.DEVICES)]
    assert statuses[-1] == 503 and statuses.count(200) >= limits.DEVICES - 2
    ann.tap("Me")
    ann.sees("That's not me")


def test_someone_with_a_link_cannot_take_a_seat_that_is_awake_or_pass_for_the_table(party, stranger):
    tablet, link = party.tablet, party.let_phones_join()
    ann = party.start("dealer", link, ["Ann", "Bo"])["Ann"]
    rival = party.phone(link)
    rival.tap("I am Ann")
    rival.sees("Another phone has Ann's seat")

    impostor = stranger(link)
    impostor.run("passForTheTable()")
    tablet.signal(signal.SIGSTOP)  # so that only the impostor answers
    ann.reload()
    impostor.until(lambda: ["hung up"] in impostor.run("heard"))
    tablet.signal(signal.SIGCONT)
    ann.tap("7")
    tablet.sees("Ann guessed 7")
    assert {event for event, *_ in impostor.run("heard")} == {"hung up"}
