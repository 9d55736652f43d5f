"""Poker in front of the camera. All of it goes through the real reader."""

import cv2
import pytest

from tests.helpers import cards
from vision.synthetic.clips import FPS, HELD, Studio, at

PLAYERS = ["Ann", "Bo", "Cy"]
HD = (1280, 720)


def sit(launch, game, mode="shown"):
    driver = launch("frames", data=None, mode=mode)
    driver.start(game, PLAYERS)
    return driver


def fan(text, x, y, angle=0.0):
    return [(card, at(x, y, 0.26, angle) @ at(0.2 * (i - 1.5), 0, 1)) for i, card in enumerate(text.split())]


def lie(studio, lying, seconds):
    return [studio.frame(lying)] * round(seconds * FPS)


def hands(driver):
    game = driver.session.foreseen
    hand = game.hand or game.hands[-1]
    return {player: set(shown) for player, shown in hand.shown.items()}


def test_the_result_stays_and_a_held_card_replaces_the_piss_card_until_someone_declares(launch, studio):
    table = sit(launch, "jacks")
    table.tap("Tap in card", "10H", "seat Ann", "seat Bo", "Confirm", "All check")
    table.film([*studio.show(["AC", "AS", "4D", "7S"], 1.2), *studio.show(["KC", "9S", "4H", "2H"], 1.2)])
    table.tap("Pay")
    table.film([*studio.empty(2.2), *studio.show(["AS"], HELD)])
    assert "Ann takes 3" in table.text and "Three aces" in table.text
    table.film([*studio.show(["3C"], 0.5), *studio.show(["6D"], HELD), *studio.show(["QS"], HELD, tall=0.3)])
    assert str(table.game.hand.piss) == "6D" and "Ann takes 3" in table.text
    table.tap("seat Cy")
    table.film(studio.show(["8H"], HELD))
    assert str(table.game.hand.piss) == "6D" and "Ann takes 3" not in table.text


ANN, BO, CY, KITTY = "AC AS 4D 7S", "KC 9S 4H 2H", "QD 8C 5S 3H", "6C 6D 2S 9H"
SEATS = {ANN: (-0.6, 0.25), BO: (0, 0.25), CY: (0.55, -0.1), KITTY: (-0.25, -0.25)}


def showdown(table, studio, names, *laid):
    """Each of `laid` is what lies on the table next."""
    table.tap("Tap in card", "10H", *(f"seat {name}" for name in names), "Confirm", "All check")
    table.film(lie(studio, [], 0.2))
    for lying in laid:
        table.film(lie(studio, lying, 1.6))


def spread(*texts):
    return [placed for text in texts for placed in fan(text, *SEATS[text])]


def say_whose(table):
    keys = {ANN: "seat Ann", BO: "seat Bo", CY: "seat Cy", KITTY: "Kitty"}
    (key,) = (key for text, key in keys.items() if set(cards(text)) == set(table.session.watching.gathered))
    table.tap(key)


def test_hands_that_are_turned_over_two_cards_at_a_time_are_not_mixed(launch):
    table, studio = sit(launch, "jacks", "table"), Studio(size=HD)
    ann, bo = spread(ANN), spread(BO)
    showdown(table, studio, ["Ann", "Bo"], ann[:2] + bo[:2])
    assert not hands(table) and "Whose" not in table.text
    table.film(lie(studio, ann + bo, 1.6))
    assert "Whose hand" in table.text and not hands(table)
    say_whose(table)
    say_whose(table)
    assert hands(table) == {0: set(cards(ANN)), 1: set(cards(BO))} and "Pay Ann" in table.text


def test_three_hands_and_the_kitty_at_once_take_a_tap_each_and_then_none(launch):
    table, studio = sit(launch, "jacks", "table"), Studio(size=HD)
    right = {player: set(cards(text)) for player, text in {0: ANN, 1: BO, 2: CY, -1: KITTY}.items()}
    everything = spread(*SEATS)
    table.tap("Kitty")
    showdown(table, studio, PLAYERS, everything)
    for _ in SEATS:
        say_whose(table)
    table.tap("Pay")
    assert hands(table) == right and table.game.hand is None
    showdown(table, studio, PLAYERS, everything)
    table.tap("Pay")
    assert hands(table) == right and len(table.game.hands) == 2
    table.tap("Undo", "Undo", "Undo")
    table.film(lie(studio, everything, 1))
    assert "Whose hand" in table.text and len(table.session.waiting.hands) == 2
    table.tap("Menu", "Misdeal", "Menu", "Players", "player Ann", "Swap seats", "player Bo", "Back")
    showdown(table, studio, PLAYERS, everything)
    assert "Whose hand" in table.text and not hands(table)


def test_a_hand_on_the_table_with_a_hidden_card_is_finished_by_finger(launch):
    table, studio = sit(launch, "jacks", "table"), Studio(size=HD)
    showdown(table, studio, ["Ann", "Bo"], spread(BO)[1:])
    table.film(lie(studio, spread(BO)[1:], 3))
    assert "spread that hand out" in table.text
    table.tap("slot 3", "KC", "seat Bo")
    assert hands(table) == {1: set(cards(BO))}


def test_on_the_table_cards_that_are_left_lying_are_not_the_next_and_the_screen_says_why(launch):
    table, studio = sit(launch, "jacks", "table"), Studio()
    old, new = ("9C", at(-0.4)), ("4H", at(0.4))
    table.film(lie(studio, [old], HELD))
    assert table.game.hand is None and "Clear the face-up cards" in table.text
    table.film([*lie(studio, [], 6), *lie(studio, [new], HELD)])
    table.tap("Confirm")
    table.film(lie(studio, [new], HELD))
    assert table.game.hand is None and "Clear the face-up cards" in table.text
    table.film([*lie(studio, [], 3.5), *lie(studio, [new], HELD)])
    assert str(table.game.hand.piss) == "4H"


def test_the_lamp_goes_out_between_poker_hands(launch, studio):
    table, dim = sit(launch, "jacks"), cv2.convertScaleAbs(studio.frame(), alpha=0.6)
    table.tap("Tap in card", "10H", "seat Ann", "seat Bo", "Confirm", "All check")
    assert lamp_through(table, [dim] * 10 * FPS)[-1]
    table.tap("Pick winner", "winner Ann", "Done")
    assert not any(lamp_through(table, [dim] * 8 * FPS)[6 * FPS :])


ACES, KING, QUEENS = "AC AS 4D 8S", "KC 9S 4H 2H", "QD QC QS 3H"
LEFT, RIGHT = (-0.55, 0.2), (0.35, 0.2)


def show(table, studio, *showings):
    for cards in showings:
        table.film([*studio.show(cards.split(), 2), *[studio.frame()] * 30])


def net(table):
    return list(table.game.summary()["net"].values())


def worth(table, player):
    return table.nodes[f"text worth {player}"].words.text


def go_in(table):
    table.tap("Tap in card", "10H", "seat Ann", "seat Bo", "Confirm", "All check")
    return table


@pytest.fixture
def poker(launch):
    return go_in(sit(launch, "jacks"))


def test_hands_that_are_shown_out_of_order_are_swapped_before_anything_is_paid(poker, studio):
    show(poker, studio, KING, ACES)
    assert net(poker) == [-1, -1, -1] and "Pay Bo" in poker.text
    poker.tap("hand of Ann", "hand of Bo")
    assert "Pay Ann" in poker.text and (worth(poker, 0), worth(poker, 1)) == ("Three aces", "Pair of kings")
    poker.tap("Pay")
    assert "Ann takes 3. Bo puts in 3." in poker.text


def test_the_hand_of_someone_who_is_out_is_thrown_out_before_any_chip_moves(poker, studio):
    show(poker, studio, ACES, QUEENS, KING)
    assert net(poker) == [-1, -1, -1]
    poker.tap("hand of Bo", "Throw it out")
    show(poker, studio, KING)
    poker.tap("Pay")
    assert net(poker) == [2, -4, -1]


def test_a_hand_that_is_shown_a_card_at_a_time_completes(poker, studio):
    show(poker, studio, *ACES.split())
    assert "Show Bo's hand" in poker.text


def test_a_card_that_was_caught_in_someone_elses_hand_can_be_claimed(poker, studio):
    show(poker, studio, "AC AS 4D", "KC", "9S 4H 2H")
    poker.tap("slot 3", "KC")
    assert "K♣ was read in another hand" in poker.text and "Ann" not in poker.text
    poker.tap("I tapped wrong")
    assert set(poker.session.waiting.hands) == {0}
    poker.tap("KC", "Claim")
    assert "Show Ann's hand" in poker.text
    show(poker, studio, ACES)
    poker.tap("Pay")
    assert net(poker) == [2, -4, -1]


def lay(table, studio, *hands):
    table.film(lie(studio, [placed for text, place in hands for placed in fan(text, *place)], 2))


@pytest.fixture
def taught(launch):
    """Ann's place is on the left, and Bo's on the right."""
    table, studio = go_in(sit(launch, "jacks", "table")), Studio(size=HD)
    table.film(lie(studio, [], 0.2))
    lay(table, studio, (ACES, LEFT), (KING, RIGHT))
    table.tap("seat Ann", "seat Bo", "Pay")
    table.film(lie(studio, [], 4))
    return go_in(table), studio


def test_players_who_swap_chairs_see_it_in_the_reveal_and_the_swap_is_remembered(taught):
    table, studio = taught
    lay(table, studio, (KING, LEFT), (ACES, RIGHT))
    assert "Pay Bo" in table.text and net(table) == [2, -4, -1]
    table.tap("hand of Ann", "hand of Bo", "Pay")
    table.film(lie(studio, [], 4))
    lay(go_in(table), studio, (KING, LEFT), (ACES, RIGHT))
    assert "Pay Ann" in table.text


def test_the_rest_of_a_hand_that_lost_a_card_to_a_claim_is_finished_where_it_lies(taught):
    table, studio = taught
    lay(table, studio, ("AC AS 4D 2H", LEFT), ("KC 9S 4H", RIGHT))
    table.tap("slot 3", "2H", "Claim")
    lay(table, studio, ("AC AS 4D 2H", LEFT), ("KC 9S 4H", RIGHT))
    table.tap("slot 3", "8S", "seat Ann")
    assert (worth(table, 0), worth(table, 1)) == ("Three aces", "Pair of kings")


def test_discards_that_lie_face_up_by_a_seat_are_asked_about(taught):
    table, studio = taught
    discards = (QUEENS, (RIGHT[0], RIGHT[1] - 0.32))
    lay(table, studio, discards)
    lay(table, studio, discards, (ACES, LEFT), (KING, RIGHT))
    assert "Whose hand is this?" in table.text
    while "Whose" in table.text:
        table.tap("Not a hand" if "Q" in str(table.session.watching.gathered[-1]) else "seat Bo")
    assert "Pay Ann" in table.text and worth(table, 1) == "Pair of kings"
