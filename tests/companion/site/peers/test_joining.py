"""From Add a device to the night's end, as the people at the table meet it."""

import re
import signal

import pytest

from tests.companion.site.page.steps import look_for_a_new_version, titled
from tests.drivers.access import announced, serious_faults
from tests.drivers.site.party import WIRETAP
from tests.helpers import eventually


def clock_out_by(seconds):
    return f"{{ const now = Date.now; Date.now = () => now() + {seconds * 1000}; }}"


def test_no_server_is_called_until_someone_asks_or_after_they_stop(new_party):
    party = new_party(first=WIRETAP)
    tablet, relay = party.tablet, party.relay
    tablet.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tablet.tap("Add a device")
    tablet.sees("Public servers introduce")
    assert (relay.clients, tablet.run("sent")) == ({}, "")
    tablet.tap("Let phones join")
    link = party.link()
    tablet.tap("Copy")
    tablet.sees("Copied")
    assert tablet.run("navigator.clipboard.readText()") == link

    ann = party.seat(link, "Ann")
    tablet.sees("Joined: Ann")
    assert tablet.run("connections[0].getConfiguration().iceServers") == []
    key, name = link.split(".")[-2:]
    assert not any(secret in "".join(relay.heard) for secret in (key, name, "fingerprint", "192.0.2.1"))

    tablet.tap("Stop")
    ann.sees("The table has stopped phones from joining")
    eventually(lambda: not relay.clients)
    tablet.until(lambda: tablet.run("connections.every((one) => one.connectionState === 'closed')"))


def test_a_phone_is_only_a_screen_and_meets_no_other_whatever_its_clock_says(new_party):
    party = new_party()
    link, asked = party.let_phones_join(), []
    ann = party.seat(link, "Ann", WIRETAP + clock_out_by(-300))
    bo = party.seat(link, "Bo", WIRETAP + clock_out_by(300))
    assert [phone.run("connections.length") for phone in (ann, bo)] == [1, 1]
    ann.page.on("request", lambda request: asked.append(request.url))
    ann.reload()
    ann.sees("You're in")
    assert asked and not [address for address in asked if re.search(r"/lib/|\.zip|service-worker", address)]
    assert ann.run("indexedDB.databases()") == ann.run("navigator.serviceWorker.getRegistrations()") == []


def test_without_a_relay_play_goes_on_and_whoever_cannot_join_is_told_what_to_try(new_party):
    party = new_party()
    tablet, link = party.tablet, party.let_phones_join()
    ann = party.start("dealer", link, ["Ann", "Bo"])["Ann"]
    party.relay.close()
    ann.tap("7")
    tablet.sees("Ann guessed 7")
    tablet.tap("Menu", "Add a device")
    tablet.sees("No internet")
    late, cut_short = party.phone(link), party.phone(link[:-5])
    lost = party.phone(f"{link[:-32]}{'0' * 32}")
    late.sees("cannot reach the internet")
    cut_short.sees("This link is not whole")
    party.relay.start()
    assert party.link() == link
    late.sees("Who are you?")
    lost.sees("The table is not answering")


def test_a_network_that_keeps_devices_apart_is_named(new_party):
    party = new_party()
    only_by_turn = """window.RTCPeerConnection = class extends RTCPeerConnection {
        constructor(settings) { super({ ...settings, iceTransportPolicy: "relay" }); }
    }"""
    party.phone(party.let_phones_join(), first=only_by_turn).sees("this network keeps devices apart")


@pytest.mark.parametrize(("step", "advice"), [(-1, "has an older Tableside"), (1, "Reload this page")])
def test_a_phone_and_a_tablet_that_cannot_agree_say_what_to_do(new_party, step, advice):
    another_protocol = f"""{{
        const write = JSON.stringify;
        JSON.stringify = (value, ...rest) =>
            write(value?.protocol ? {{ ...value, protocol: value.protocol + {step} }} : value, ...rest);
    }}"""
    party = new_party(first=another_protocol)
    party.phone(party.let_phones_join()).sees(advice)


def test_a_tap_on_a_frozen_tablet_is_made_once_and_one_that_never_left_is_told(new_party):
    party = new_party()
    tablet, link = party.tablet, party.let_phones_join()
    tablet.tap("Back", "dealer")
    ann, _ = party.seat(link, "Ann", WIRETAP), party.seat(link, "Bo")
    party.begin("Bo")
    ann.find("key 7")
    ann.run("() => connections.forEach((one) => one.close())")
    ann.tap("7")
    ann.sees("Your tap did not arrive")
    assert "guessed" not in tablet.text
    tablet.signal(signal.SIGSTOP)
    ann.tap("9")
    ann.sees("That tap has not reached the table")
    tablet.signal(signal.SIGCONT)
    ann.until(lambda: "You said 9" in ann.text or "Your tap did not arrive" in ann.text)
    assert ("You said 9" in ann.text) != ("did not arrive" in ann.text)


def test_phones_follow_a_tablet_that_updates_and_one_that_was_about_to_close(new_party, hosting, site_files):
    party = new_party(reads=True)
    tablet, link = party.tablet, party.let_phones_join()
    ann = party.seat(link, "Ann")
    tablet.page.wait_for_function("() => navigator.serviceWorker.controller")
    hosting.publish(titled(site_files, "Newer"))
    assert look_for_a_new_version(tablet) == "activated"
    tablet.open()
    tablet.page.wait_for_function("() => document.title === 'Newer'")
    tablet.tap("Add a device")
    assert party.link() == link
    tablet.run("() => dispatchEvent(new Event('beforeunload'))")  # and its user then chooses to stay
    party.seat(link, "Bo")
    tablet.tap("Back", "dealer")
    party.begin("Bo")
    ann.sees("Your guess")


def test_phones_keep_their_seats_through_a_reload_and_get_the_recap_as_the_night_ends(new_party):
    party = new_party()
    tablet = party.tablet
    ann, bo = party.start("dealer", party.let_phones_join(), ["Ann", "Bo"]).values()
    tablet.tap("7")
    tablet.sees("Ann guessed 7")
    tablet.open()
    tablet.tap("Tap in card", "7H")
    ann.sees("Bo sips")
    ann.tap("Me", "My night", "Share the night")
    with ann.page.expect_download() as shared:
        ann.tap("Share")
    tablet.tap("Menu", "End early", "End the game", "Tonight", "Start a new night", "Start from nothing")
    bo.sees("The night is over")
    with bo.page.expect_download() as kept:
        bo.page.get_by_role("button", name="Keep the night's recap").click()
    assert all(one.value.path().read_bytes().startswith(b"\x89PNG") for one in (shared, kept))
    eventually(lambda: not party.relay.clients)


def test_a_phone_has_its_back_and_its_announcements_and_axe_finds_no_serious_fault(new_party):
    party = new_party()
    ann = party.start("dealer", party.let_phones_join(), ["Ann", "Bo"])["Ann"]
    ann.until(lambda: announced(ann) == ["Your turn."])
    assert serious_faults(ann) == []
    ann.tap("Me")
    ann.sees("Sit out")
    ann.go_back()
    ann.tap("7")
    party.tablet.sees("Ann guessed 7")
