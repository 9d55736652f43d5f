"""Firefox and WebKitGTK as the phone."""

from contextlib import closing

import pytest

from tests.drivers.browser import PHONE
from tests.drivers.site.webdriver import PROGRAMS, Driven, missing


@pytest.mark.parametrize("engine", PROGRAMS)
def test_it_deals_with_its_own_camera_and_reloads_or_else_says_that_it_cannot_connect(engine, new_party):
    if programs := missing(engine):
        pytest.skip(f"there is no {' or '.join(programs)} on the PATH")
    party = new_party(reads=True)
    link = party.let_phones_join()
    party.tablet.tap("Back", "dealer")
    ann = party.seat(link, "Ann")
    with closing(Driven(engine, link)) as bo:
        bo.resize((600, PHONE[1]))  # these windows go no narrower
        bo.open()
        if not bo.run("() => 'RTCPeerConnection' in window"):
            assert engine == "webkit"  # WebKitGTK is usually built without WebRTC
            bo.sees("This browser cannot connect to the tablet")
            return
        bo.tap("I'm new")
        bo.type("Name", "Bo")
        bo.tap("Done", "Use my camera")
        party.begin("Bo")
        ann.tap("7")
        bo.sees("Show the card to this phone")
        bo.show("QH")
        ann.sees("HIGHER")
        bo.reload()
        ann.tap("9")
        bo.sees("Ann sips 3")
