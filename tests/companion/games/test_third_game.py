"""A game that only registers itself gets all that the other two share."""

import json

import pytest

from companion.games import CATALOGUE, register
from companion.referee.registry import GAMES
from tests import red_or_black


@pytest.fixture(autouse=True)
def registered():
    kind = red_or_black.KIND
    register(kind)
    yield
    del GAMES[kind.name], CATALOGUE.kinds[kind.name]


@pytest.fixture
def table(launch):
    driver = launch("frames")
    driver.start("colours", ["Ann", "Bo"], "Ann")
    return driver


def test_it_has_a_set_up_with_its_house_rule_and_its_rules(launch):
    driver = launch(size=(1280, 800))
    assert "Red or Black" in driver.text
    driver.tap("colours", "sips more", "How to play")
    assert "take 4" in driver.text
    driver.tap("Back", "Add", "Add", "Start")
    assert driver.game.rules.sips == 4


def test_it_reads_the_camera_speaks_and_undoes(table, studio):
    table.tap("Red")
    table.film(studio.show(["9S"]))
    assert "Ann 3, Bo 0" in table.text and table.voice.said == ["read", "3"]
    assert all(sound.clip.exists() for sound in table.voice.heard)
    table.tap("Undo")
    assert "Ann 0, Bo 0" in table.text


@pytest.mark.parametrize(("answer", "cards"), [("Count it anyway", 3), ("Ignore", 2)])
def test_a_repeated_card_gets_its_keys(table, studio, answer, cards):
    table.tap("Red", "Tap in card", "9S", "Red", "Tap in card", "2H", "Black")
    table.film(studio.show(["9S"]))
    assert "Already played" in table.text and table.voice.said[-1] == "card already played"
    table.tap(answer)
    assert len(table.game.out) == cards and "Already played" not in table.text


def test_its_sips_are_scaled_alike_at_the_table_and_in_tonight(table):
    table.prefer(scale=50)
    for card in ("9S", "2H", "4C"):
        table.tap("Red", "Tap in card", card)
    assert "Ann 4, Bo 0" in table.text
    table.tap("Menu", "Tonight")
    assert table.nodes["panel total Ann"].words.text == "4 sips"


def test_ending_it_speaks_of_no_pot(table):
    table.tap("Menu", "End early")
    assert "The scores stand" in table.text and "pot" not in table.text
    table.tap("End the game", "Switch game")
    assert table.voice.said == ["finale", "game over"] and "Fuck the Dealer" in table.text


def test_it_is_saved_exported_and_replayed(table, launch, run, tmp_path):
    table.tap("Red", "Tap in card", "9S", "Black")
    game, again = table.game, launch()
    again.tap("Carry on")
    assert again.game == game
    record = tmp_path / "game.jsonl"
    assert run("export", "-o", record, "--data", tmp_path / "data")[0] == 0
    assert json.loads(run("replay", record, "--json")[1]) == {"over": False, "sips": {"Ann": 3, "Bo": 0}}


def test_it_plays_its_demo_through_the_reader(run):
    status, printed, _ = run("demo", "colours", "--no-window", "--json")
    result = json.loads(printed)
    assert (status, result["over"], result["cards_read"], result["tapped_in"]) == (0, True, 6, 0)
