"""What holds for every scene."""

import json
import subprocess
import sys
from functools import partial
from itertools import islice

from companion.games import CATALOGUE
from companion.pages.first.home import Home
from companion.pages.shell.device import Device
from tests.helpers import NAMES, ROOT, record
from tests.tour import tour

WITHOUT_KIVY = """
import json, sys
sys.modules["kivy"] = None  # importing it now fails
from tests.helpers import record
from tests.drivers.scenes import SceneDriver

player = SceneDriver(None)
header, lines, _ = record("dealer-deck-shown")
player.start("dealer", header["players"], header["dealer"])
for line in lines:
    player.tap(*([line["rank"]] if line["do"] == "guess" else ["Tap in card", line["card"]]))
    if "again to mean it" in player.text:
        player.tap(line["rank"])
print(json.dumps(player.game.summary()))

player.tap("Menu", "Home")
player.start("jacks", ["Ann", "Bo", "Cy"])
player.tap("Tap in card", "10H", "seat Ann", "seat Bo", "Confirm", "Bet 2", "Call")
player.tap("Tap in a hand", "AC", "JS", "10D", "2S", "pay Ann")
player.tap("Tap in card", "3C", "seat Cy", "Confirm")
print(json.dumps(player.game.summary()))
"""


def test_a_whole_game_of_each_kind_is_played_with_kivy_impossible_to_import():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_KIVY], cwd=ROOT, text=True)
    dealer, jacks = map(json.loads, printed.splitlines())
    assert dealer == record("dealer-deck-shown")[2]
    assert jacks["over"] and jacks["net"] == {"Ann": 4, "Bo": -6, "Cy": 2}


def state(driver):
    camera, journal = driver.host.camera.in_use, driver.host.journal
    pages = [repr(vars(page)) for page in driver.device.pages]
    return pages, driver.device.notice, repr(vars(camera)), journal.settings(), len(driver.voice.heard)


def test_drawing_changes_nothing_and_every_scene_is_plain_data(launch, amount):
    driver = launch("frames")
    driver.prefer(animate=True)
    for page in islice(tour(driver, NAMES), 0, None, amount(3, long=1)):
        scene, before = driver.scene, state(driver)
        driver.resize((480, 800))
        driver.resize((800, 480))
        assert driver.scene == scene and state(driver) == before, page
        assert hash(scene) == hash(driver.scene) and len(driver.nodes) == len(scene.nodes), page
        kinds = {node["kind"] for node in json.loads(json.dumps(scene.serialised()))["nodes"]}
        assert kinds <= {"panel", "text", "picture", "card", "lines", "field", "key", "code"}, page


def test_what_is_typed_is_in_no_scene(launch):
    driver = launch()
    driver.tap("Camera", "Choose a camera", "A stream…")
    driver.type("Password", "hunter2")
    driver.draw()
    assert driver.nodes["field Password"].secret and "hunter2" not in json.dumps(driver.scene.serialised())


def test_two_devices_have_their_own_pages_over_one_game(launch):
    table = launch()
    table.start("dealer", ["Ann", "Bo"])
    other = Device(table.host, partial(Home, games=CATALOGUE), table.voice)
    other.scene()
    other.tap("key Carry on", (0, 0))
    table.tap("7", "Tap in card", "7H", "Menu")
    assert other.needs_redraw and "Bo sips 5" in other.scene().text and "Bo sips 5" not in table.text
