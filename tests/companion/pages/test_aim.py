"""Aiming, through the real reader, on every page that asks for a card."""

import pytest

from companion.games import CATALOGUE
from companion.host.link import BrowserCamera
from companion.pages.first.seat import SeatPage
from companion.pages.toolkit.scene import Key
from tests.companion.games.test_third_game import registered  # noqa: F401
from tests.drivers.scenes import SceneDriver
from tests.tour.devices import FreeClaim
from vision.synthetic.clips import FPS, Studio, at
from vision.watcher import Watcher

PLAYERS = ["Ann", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal"]
TOO_CLOSE, ON_THE_LEFT = at(tall=1.6), at(-0.4, 0, 0.55)


def held(card, place, seconds=1.8):
    studio = Studio()
    return [*studio.empty(1.2), *studio.hold([(card, place)], seconds, slide=0)]


def keys(driver):
    return {node.name: node.box for node in driver.scene.nodes if isinstance(node, Key)}


def overlap(one, other):
    across = one.x < other.x + other.w and other.x < one.x + one.w
    return across and one.y < other.y + other.h and other.y < one.y + one.h


def outlines_across(driver):
    """The middle of each outline, as a share of the frame's width. The corner marks are open lines."""
    closed = (stroke.points for stroke in driver.nodes["lines aim"].strokes)
    return [(points[0][0] + points[1][0]) / 2 for points in closed if points[0] == points[-1]]


@pytest.mark.parametrize(
    ("game", "taps"), [("dealer", []), ("jacks", []), ("kings", []), ("colours", ["Red"])]
)
def test_any_game_says_that_a_card_is_too_close_and_no_key_moves_or_is_hidden(launch, game, taps):
    driver = launch("frames")
    driver.start(game, PLAYERS)
    driver.tap(*taps)
    sizes, before = [(800, 480), (1280, 800), (390, 750)], {}
    for size in sizes:
        driver.resize(size)
        before[size] = keys(driver)
        assert outlines_across(driver) == [] and "Camera watching" in driver.text
    driver.film(held("2H", TOO_CLOSE))
    for size in sizes:
        driver.resize(size)
        frame = driver.nodes["panel aim"].box
        assert (
            driver.nodes["text status"].words.text == driver.nodes["panel distance"].words.text == "Too close"
        )
        assert outlines_across(driver) == [0.5] and keys(driver) == before[size]
        assert not any(
            overlap(frame, box) for box in [*keys(driver).values(), driver.nodes["panel status"].box]
        )


def test_the_table_shows_a_mirrored_outline_until_the_card_is_lowered(launch):
    driver = launch("frames")
    driver.start("kings", PLAYERS[:3])
    driver.film(held("9C", ON_THE_LEFT, 0.7))
    assert outlines_across(driver) == [pytest.approx(2 / 3, abs=0.01)]
    driver.film(Studio().empty(1.2))
    assert outlines_across(driver) == []


@pytest.mark.parametrize("place", [ON_THE_LEFT, TOO_CLOSE])
def test_two_secret_cards_at_one_place_give_the_same_scene(place):
    def scene(card):
        driver = SceneDriver(None, "frames")
        driver.start("dealer", PLAYERS[:3])
        driver.film(held(card, place, 2.2))
        driver.close()
        assert outlines_across(driver)
        return driver.scene

    assert scene("2H") == scene("KS")


def test_with_no_camera_there_is_nothing_to_aim_at(launch):
    driver = launch()
    driver.start("kings", PLAYERS[:3])
    assert "panel aim" not in driver.nodes


def test_the_practice_page_shows_the_outline_in_place_of_its_picture(launch):
    driver = launch("frames")
    driver.set_up("dealer", PLAYERS[:3])
    driver.film(held("2H", TOO_CLOSE))
    assert outlines_across(driver) == [0.5] and "Too close" in driver.text and "30 cm" not in driver.text
    driver.film(Studio().empty(1.5))
    assert "30 cm" in driver.text and "Too close" not in driver.text


@pytest.mark.parametrize(("front", "across"), [(True, 2 / 3), (False, 1 / 3)])
def test_a_seats_phone_shows_its_own_aim_and_only_its_front_lens_is_a_mirror(launch, front, across):
    driver, watcher = launch(), Watcher()
    driver.start("dealer", PLAYERS[:3])
    dealer, session = driver.game.dealer, driver.session
    driver.device.browser_camera = BrowserCamera(front=front, mode="shown", can_be_lent=True, lent=True)
    session.use_phones(frozenset([dealer]))
    for number, frame in enumerate(held("9C", ON_THE_LEFT, 0.7)):
        session.see(watcher.see(frame, number / FPS), dealer)
    driver.device.open(SeatPage(driver.device, CATALOGUE, FreeClaim(driver, driver.game.called(dealer))))
    driver.draw()
    assert outlines_across(driver) == [pytest.approx(across, abs=0.01)]
    assert session.watching.aim.outlines == ()
