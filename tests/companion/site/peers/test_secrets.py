"""No secret card, and no hand that is face down, is in any byte that the tablet sends."""

import re

from companion.host.link import Role
from tests.drivers.site.party import WIRETAP

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def is_sent(card, tablet):
    """As a card's node, in words or as its code. The wiretap has all that went to any peer or relay."""
    rank, suit = card[:-1], _SUITS[card[-1]]
    return bool(re.search(rf'{rank}\\u{ord(suit):x}|{rank}{suit}|[ "]{card}[ ",.]', tablet.run("sent")))


def test_the_dealers_card_and_the_hands_of_a_showdown(new_party):
    party = new_party(reads=True, first=WIRETAP)
    tablet, seat_link = party.tablet, party.let_phones_join()
    tablet.tap("TV")
    tv = party.phone(party.link(Role.WATCH), (1280, 720))
    tablet.tap("Camera")
    camera = party.phone(party.link(Role.CAMERA))
    ann, bo = party.start("dealer", seat_link, ["Ann", "Bo"]).values()
    camera.sees("This is the table's camera")
    ann.tap("7")
    camera.show("QC")
    tv.sees("HIGHER")
    bo.tap("Me", "My night")
    bo.sees("My night")
    assert not is_sent("QC", tablet) and tv.keys == {}
    ann.tap("9")
    tv.sees("Ann sips 3")
    assert is_sent("QC", tablet)  # once it is public, this search does find it
    camera.close()

    hands = {ann: "AC AS 4D 8S".split(), bo: "KC 9S 4H 2H".split()}
    tablet.tap("Menu", "Home", "jacks")
    party.begin("Bo")
    tablet.tap("Tap in card", "7H")
    for key in ("Use my camera", "In", "Check"):
        for phone in hands:
            phone.tap(key)
    ann.sees("Show your hand to this phone")
    ann.show(*hands[ann])
    bo.show(*hands[bo][:2])
    ann.sees("Your hand is in")
    bo.sees("2 of 4")
    every_card = hands[ann] + hands[bo]
    assert not any(is_sent(card, tablet) for card in every_card)
    assert "JFIF" not in tablet.run("sent")  # nor is anyone's frame
    bo.show(*hands[bo][2:])
    tv.sees("Best, Ann")
    assert all(is_sent(card, tablet) for card in every_card)
