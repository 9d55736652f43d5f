"""A page is left open on one device while another plays on."""

import random
from functools import partial

import pytest

from companion.games import CATALOGUE
from companion.host.link import BrowserCamera
from companion.pages.first.home import Home
from companion.pages.first.seat import SeatPage
from companion.pages.shell.device import Device
from companion.pages.toolkit.scene import Key
from companion.referee.jacks.actions import Declare
from tests.drivers.scenes import BETWEEN_TAPS, SceneDriver
from tests.helpers import NAMES, check_invariants, sight_of
from tests.tour.devices import FreeClaim

SHOWDOWN = ("Tap in card", "7H", "seat Ann", "seat Bo", "seat Cy", "Confirm", "All check")
A_HAND = ("Tap in a hand", "AC", "AS", "4D", "8S")


class Beside(SceneDriver):
    """Another device at the same host. It is drawn afresh at each look, as a browser would be."""

    def __init__(self, table, home=None):
        self.host, self.now, self._table = table.host, 0, table
        home = home or partial(Home, games=CATALOGUE)
        self.device = Device(table.host, home, table.voice, BrowserCamera(True, "shown"))
        self.device.show_game(table.session)

    @property
    def scene(self):
        return self.device.scene()

    def touch(self, x, y, after=BETWEEN_TAPS):
        self._table.now += after
        super().touch(x, y)
        self._table.draw()


def two(launch, game):
    table = launch("frames")
    table.start(game, NAMES[:3])
    return table, Beside(table)


@pytest.mark.parametrize(
    ("game", "first", "opened", "meanwhile"),
    [
        ("jacks", SHOWDOWN[:2], ("History", "hand 1"), ("Undo",)),
        ("jacks", SHOWDOWN, ("Tap in a hand", "AC"), ("pay Bo",)),
        ("jacks", (*SHOWDOWN, *A_HAND), ("hand 1",), ("hand 1", "Not a hand")),
        ("jacks", (*SHOWDOWN, *A_HAND), ("hand 1", "slot 0"), ("hand 1", "Not a hand")),
        ("jacks", (*SHOWDOWN, *A_HAND), ("hand 1", "slot 0"), ("Undo",)),
        ("jacks", SHOWDOWN[:-1], ("Other…", "9", "9", "Done"), ("Check",)),
        ("dealer", ("5", "Tap in card", "5H"), ("History", "turn 1", "First guess"), ("Undo",)),
        ("dealer", ("5", "Tap in card", "5H"), ("last card",), ("last card", "5S")),
        ("dealer", ("5",), ("Tap in card",), ("Tap in card", "5H")),
        ("dealer", (), ("seat Cy", "Adjust total"), ("5", "Tap in card", "5H")),
        ("dealer", (), ("Menu", "Camera", "How to hold"), ("5",)),
    ],
)
def test_a_question_closes_when_another_device_changes_what_it_is_about(
    launch, game, first, opened, meanwhile
):
    table, other = two(launch, game)
    table.tap(*first)
    other.tap(*opened)
    left_open = other.device.page
    table.tap(*meanwhile)
    assert left_open not in other.device.pages and "The table has moved on" in other.text


def test_an_old_turn_can_be_corrected_while_play_goes_on(launch):
    table, other = two(launch, "dealer")
    table.tap("5", "Tap in card", "5H")
    other.tap("History", "turn 1")
    table.tap("9", "Tap in card", "9H")
    other.tap("Void the turn")
    assert [turn.void for turn in table.game.turns] == [True, False]


def test_undoing_the_end_shows_no_browser_the_secret_and_a_trial_is_no_mystery(launch):
    table, other = two(launch, "dealer")
    table.tap("5", "Tap in card", "QH", "Menu", "End early", "End the game")
    other.tap("Menu", "Camera")
    table.tap("Undo")
    table.see(sight_of("QH"))
    assert "Q♥" not in other.text
    other.tap("Menu", "Camera")
    assert "Another screen is trying the camera" in table.text


def test_someone_selected_who_says_out_is_not_counted(launch):
    table, _ = two(launch, "jacks")
    table.tap(*SHOWDOWN[:4])
    table.run(lambda: table.session.do(Declare("Ann", False)))
    assert "Only Bo is in: ends the game" in table.text


def test_a_tick_is_for_the_payment_that_was_seen_and_shows_on_every_screen(launch):
    table, other = two(launch, "jacks")
    table.tap(*SHOWDOWN[:2], "seat Bo", "Confirm")
    phone = Beside(table, partial(SeatPage, games=CATALOGUE, claim=FreeClaim(table, "Ann")))
    phone.tap("My night")
    other.tap("Tonight", "Who pays")
    seen = other.device.scene_keys
    other.tap("payment 1")
    other.device.tap("key payment 1", (0, 0), seen)
    assert "Ann has paid 1 to Bo" in other.text and "Nothing to pay" in phone.text
    assert "Ann pays" not in table.text and "Cy pays 1 to Bo" in table.text


def test_opening_an_old_game_asks_first_while_others_are_playing(launch):
    table = launch()
    table.start("jacks", NAMES[:3])
    table.tap("Menu", "Home")
    table.start("dealer", NAMES[:3])
    other = Beside(table)
    other.tap("Menu", "Home", "Past games", "game 1")
    assert table.game.name == "dealer"
    other.tap("Open it for everyone")
    assert "Antes are in" in table.text


@pytest.mark.parametrize("game", ["dealer", "jacks"])
def test_random_taps_on_two_tables_and_three_phones_raise_nothing(launch, game):
    rng, table, moves = random.Random(2), launch(data=None), 0
    table.start(game, NAMES[:3])
    phones = [
        Beside(table, partial(SeatPage, games=CATALOGUE, claim=FreeClaim(table, name))) for name in NAMES[:3]
    ]
    devices = [table.device, Beside(table).device, *(phone.device for phone in phones)]
    avoided = ("Home", "Camera", "Add a device", "Settings", "Share", "Play again", "Switch game", "Rules")
    for _ in range(900):
        device, table.now = rng.choices(devices, (3, 3, 1, 1, 1))[0], table.now + 1
        keys = [
            node.name
            for node in device.scene().nodes
            if isinstance(node, Key) and node.name[4:] not in avoided
        ]
        weights = [len(keys) / 4 if name[4:] in ("Back", "Undo", "Confirm") else 1 for name in keys]
        before = table.game
        device.tap(rng.choices(keys, weights)[0], (0, 0))
        moves += table.game is not before
        check_invariants(table.game)
    assert moves > 50
