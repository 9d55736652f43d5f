"""A registered game may bring its own player limits, questions and free text, and there may be many games."""

import json
from dataclasses import dataclass, replace

import pytest

from companion.games import CATALOGUE, register
from companion.pages.shell.catalogue import QuestionText
from companion.referee.actions import Action, Flip, Join, Leave, SitOut
from companion.referee.cards import ACE
from companion.referee.errors import Refused
from companion.referee.game import Offer
from companion.referee.house import rule, text_rule
from companion.referee.record import begin, replay
from companion.referee.registry import GAMES
from companion.referee.text import Name
from tests.companion.ui.test_layout import faults, stage_for
from tests.helpers import NAMES, header
from tests.red_or_black import KIND, RedOrBlack, Rules


@pytest.fixture
def add():
    """Registers Red or Black again, under another name and with some changes to its referee or its kind."""
    before = set(GAMES)

    def add(name, kind=None, base=RedOrBlack, **referee):
        game = type(name, (base,), {"name": name, **referee})
        register(replace(KIND, game=game, title=f"Game of {name}", **kind or {}))

    yield add
    for name in set(GAMES) - before:
        del GAMES[name], CATALOGUE.kinds[name]


def test_the_referee_keeps_to_a_games_player_limits(add):
    add("few", fewest_players=3, most_players=4)
    for players in (2, 5):
        with pytest.raises(Refused, match=f"needs 3 to 4 players, not {players}"):
            begin(header("few", players))
    three, four = begin(header("few", 3)).game, begin(header("few", 4)).game
    assert three.can(Join("Zed")) and str(four.refusal(Join("Zed"))) == "the table is full"
    for going in (Leave("Ann"), SitOut("Ann")):
        assert four.can(going) and "3 players must stay" in str(three.refusal(going))


def test_set_up_keeps_to_them_too(add, launch):
    add("few", fewest_players=3, most_players=4)
    table = launch()
    table.tap("few", "Add", "Add")
    assert "Random dealer" not in table.keys
    table.tap("Add", "Random dealer", "Add", "Add")
    assert "The table is full" in table.text
    table.tap("Back")
    table.start("dealer", NAMES[:6])
    table.tap("Menu", "Home", "few", "Start")
    assert table.game.seats.names == tuple(NAMES[:4]) and "Newcomer" not in table.keys


@pytest.mark.parametrize(("fewest", "most"), [(1, 4), (5, 4), (2, 13)])
def test_limits_that_no_table_has_are_refused_at_registration(add, fewest, most):
    with pytest.raises(ValueError, match="a table seats 2 to 12"):
        add("odd", fewest_players=fewest, most_players=most)
    assert "odd" not in GAMES and "odd" not in CATALOGUE.kinds


def test_a_unit_that_no_table_has_is_refused_at_registration(add):
    with pytest.raises(ValueError, match="has the unit 'beans': use chips or sips"):
        add("odd", unit="beans")
    assert "odd" not in GAMES and "odd" not in CATALOGUE.kinds


def asks_about_aces(game, cards, subject=None):
    return Offer((Flip(cards[0]),), "ace" if cards[0].rank == ACE else None)


@pytest.mark.parametrize("by_camera", [True, False])
@pytest.mark.parametrize(("answer", "cards_out"), [("It counts", 1), ("Put it back", 0)])
def test_a_games_own_question_is_asked_in_its_own_words(add, launch, studio, by_camera, answer, cards_out):
    question = QuestionText("An ace! Does it count?", "It counts", "Put it back", call="fanfare")
    add("aces", {"questions": {"ace": question}}, offer=asks_about_aces)
    table = launch("frames")
    table.start("aces", NAMES[:2])
    table.tap("Red")
    if by_camera:
        table.film(studio.show(["AS"]))
        assert table.voice.said == ["fanfare"]
    else:
        table.tap("Tap in card", "AS")
    assert question.words in table.text and not table.game.out
    table.tap(answer)
    assert question.words not in table.text and len(table.game.out) == cards_out


@dataclass(frozen=True)
class Toasts(Rules):
    toast: str = text_rule("", "The toast")
    loser: str = rule("Sings", "The loser", ("Sings", "dances"))


@dataclass(frozen=True)
class Say(Action):
    do = "say"
    player: Name
    words: str


@dataclass(frozen=True, kw_only=True)
class Talking(RedOrBlack):
    house_rules, actions = Toasts, (*RedOrBlack.actions, Say)
    said: Say | None = None

    def _play(self, action):
        return replace(self, said=action) if isinstance(action, Say) else super()._play(action)


LONG = "To ABSENT  Friends, =SUM(A1) <b>and</b> everyone 李 who could not make it tonight"


def talk(*lines, **rules):
    return replay("\n".join(map(json.dumps, [header("talk", **rules), *lines])))


def test_free_text_stays_as_typed_and_a_choice_is_taken_in_any_case(add):
    add("talk", base=Talking)
    game = talk({"do": "say", "player": " Ann ", "words": LONG}, toast=LONG, loser="SINGS")
    assert (game.said, game.rules.toast, game.rules.loser) == (Say("Ann", LONG), LONG, "Sings")
    assert begin(header("dealer", ace="LOW")).game.rules.ace == "low"


@pytest.mark.parametrize(
    ("bad", "cause"), [("x" * 201, "at most 200"), ("one\ntwo", "cannot be shown"), (7, "7 is not text")]
)
def test_bad_free_text_is_refused_with_its_cause(add, bad, cause):
    add("talk", base=Talking)
    with pytest.raises(Refused, match=f"line 1: .*{cause}"):
        talk(toast=bad)
    with pytest.raises(Refused, match=f'line 2: "words": .*{cause}'):
        talk({"do": "say", "player": "Ann", "words": bad})


def test_a_name_is_still_held_to_a_names_limits(add):
    add("talk", base=Talking)
    with pytest.raises(Refused, match="a name can have at most 40"):
        talk({"do": "say", "player": LONG, "words": ""})


def test_a_rule_in_words_is_typed_at_set_up_then_saved_and_remembered(add, launch):
    add("talk", base=Talking)
    table = launch()
    table.tap("talk", "House rules", "toast")
    table.type("The toast", "x" * 201)
    table.tap("Done")
    assert "at most 200" in table.text
    table.type("The toast", LONG)
    table.tap("Done")
    assert "To ABSENT" in table.text
    table.tap("Back", "Add", "Add", "Start")
    again = launch()
    again.tap("Carry on")
    assert again.game.rules.toast == LONG
    again.tap("Menu", "Home", "talk", "Start")
    assert again.game.rules.toast == LONG


@pytest.mark.parametrize("size", [(800, 480), (480, 800), (1280, 800), (1200, 1920)])
@pytest.mark.parametrize("more", [1, 2, 9])
def test_the_first_screen_and_switch_game_reach_any_number_of_games(add, launch, size, more):
    for number in range(more):
        add(f"number {number}")
    table = launch(size=size)
    table.start("dealer", NAMES[:2])
    table.tap("Menu", "Home")
    stage = stage_for(table, size)
    for kind in CATALOGUE:
        table.tap(kind.name)
        assert table.nodes["text title"].words.text == kind.title
        table.tap("Back")
        stage.show(table.scene)
        assert list(faults(stage, size, density=1)) == []
    table.tap("Carry on", "Menu", "End early", "End the game")
    for kind in list(CATALOGUE)[1:]:
        table.tap("Switch game")
        assert "dealer" not in table.keys
        table.tap(kind.name)
        assert table.nodes["text title"].words.text == kind.title
        table.tap("Back")
