"""A tablet and six phones. Between Start and the end, the tablet is touched only to pay."""

import json
import random

import pytest

from companion.referee.cards import DECK, rank_text
from companion.referee.record import replay

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


@pytest.fixture
def seated(new_party):
    def seated(game):
        party = new_party(reads=True)
        party.tablet.sees("Camera off until a game starts")
        phones = party.start(game, party.let_phones_join(), NAMES)
        for phone in phones.values():
            phone.tap("Use my camera")
        return party, phones

    return seated


def test_fuck_the_dealer(seated):
    party, phones = seated("dealer")
    lines, dealers = [{"game": "dealer", "players": NAMES, "dealer": "Flo"}], set()

    def expected():
        return replay("\n".join(map(json.dumps, lines))).summary()

    def guess(phone, rank):
        phone.tap(rank_text(rank))
        lines.append({"do": "guess", "rank": rank_text(rank)})

    for turn, card in enumerate(random.Random(5).sample(DECK, 49)):
        guesser, dealer = phones[expected()["guesser"]], phones[expected()["dealer"]]
        first = card.rank if turn % 5 == 4 else (7 if card.rank != 7 else 9)
        guesser.sees("Your guess")
        guess(guesser, first)
        dealer.sees("Show the card to this phone")
        dealer.show(card)
        lines.append({"do": "card", "card": str(card)})
        if first != card.rank:
            guesser.sees("HIGHER" if card.rank > first else "LOWER")
            guess(guesser, 14 if card.rank > first else 2)
        party.tablet.sees(f"{51 - turn} cards left" if turn < 48 else "does a shot")
        dealer.put_cards_down()
        dealers.add(dealer)
    assert len(dealers) == len(NAMES) and expected()["over"]
    assert party.saved_game().summary() == expected()


def test_jacks_and_piss(seated):
    party, phones = seated("jacks")
    hands = {"Ann": "AC AS 4D 8S", "Cy": "KC 9S 4H 2H", "Flo": "QD 6C 5S 3D"}

    def declare(*going_in):
        for _ in phones:
            party.tablet.until(lambda: any("In" in phone.keys for phone in phones.values()))
            name, phone = next((name, phone) for name, phone in phones.items() if "In" in phone.keys)
            phone.tap("In" if name in going_in else "Out")
            phone.until(lambda phone=phone: "In" not in phone.keys)

    phones["Flo"].sees("Show the card to this phone")
    phones["Flo"].show("7H")
    phones["Ann"].sees("In or out?")
    phones["Flo"].put_cards_down()
    declare(*hands)
    for name, key in (("Ann", "Bet 1"), ("Cy", "Call"), ("Flo", "Call")):
        phones[name].tap(key)
    for name, hand in hands.items():
        phones[name].sees("Show your hand to this phone")
        phones[name].show(*hand.split())
    party.tablet.sees("Best, Ann")
    for name in hands:
        phones[name].put_cards_down()
    party.tablet.tap("pay Ann")
    phones["Ann"].sees("Show the card to this phone")
    phones["Ann"].show("3C")
    declare("Di")
    phones["Di"].sees("pays you")
    game = party.saved_game()
    shown = {NAMES[player]: set(map(str, cards)) for player, cards in game.hands[0].shown.items()}
    assert shown == {name: set(hand.split()) for name, hand in hands.items()}
    assert game.summary()["net"] == {"Ann": 7, "Bo": -1, "Cy": -8, "Di": 11, "Ed": -1, "Flo": -8}


def test_kings_cup(seated):
    party, phones = seated("kings")
    cards = "AS 2H 3C KD 4S 5H 6C KS 7D 8S 9H 10C KH JD QS KC".split()
    for card in cards:
        party.tablet.until(lambda: any("panel lamp" in phone.nodes for phone in phones.values()))
        drawer = next(phone for phone in phones.values() if "panel lamp" in phone.nodes)
        drawer.show(card)
        drawer.until(lambda drawer=drawer: "panel lamp" not in drawer.nodes)
        drawer.put_cards_down()
    drawer.sees("You drink the cup")
    game = party.saved_game()
    assert game.over and [str(draw.card) for draw in game.draws] == cards
    assert len({draw.drawer for draw in game.draws}) == len(NAMES)
