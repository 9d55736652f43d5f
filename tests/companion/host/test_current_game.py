"""Which game comes back after a reload or a restart."""

from contextlib import closing

import pytest

from companion.host.host import Host
from companion.site.table.table import PageTable
from companion.storage.contents import BREAK
from companion.storage.journal import Journal
from tests.helpers import NAMES, header


@pytest.fixture
def table(launch):
    """It has two unfinished games, and the older is on its screen."""
    table = launch()
    for game in ("kings", "dealer"):
        table.start(game, NAMES[:3])
        table.tap("Menu", "Home")
    table.tap("Past games", "game 1")
    return table


def carried_on(table):
    table.tap("Carry on")
    return table.game.name


def test_the_site_reloads_into_the_game_that_was_on_its_screen(table, tmp_path):
    table.close()
    for _ in range(2):
        with closing(PageTable(str(tmp_path / "data"), 1180, 820).host) as host:
            assert host.session.game.name == "kings"


def test_after_a_restart_the_first_screen_carries_on_with_the_game_that_was_on_the_screen(table, launch):
    assert carried_on(launch()) == "kings"


def test_a_game_that_was_only_looked_at_and_left_does_not_come_back(table, launch):
    table.tap("Menu", "Home")
    assert carried_on(launch()) == "dealer"


def test_a_game_that_is_opened_or_started_later_takes_its_place(table, launch):
    table.tap("Menu", "Home", "Past games", "game 2")
    table = launch()
    assert carried_on(table) == "dealer"
    table.tap("Menu", "Home")
    table.start("jacks", NAMES[:3])
    assert carried_on(launch()) == "jacks"


def test_a_look_at_a_finished_game_does_not_hide_the_unfinished_one(table, launch):
    table.tap("Menu", "End early", "End the game", "Menu", "Home", "Past games", "game 2", "7")
    table.tap("Menu", "Home", "Past games", "game 1")
    assert carried_on(launch()) == "dealer"


def test_a_host_comes_back_to_an_old_game_only_on_the_night_that_it_was_opened(tmp_path, clock):
    def restarted():
        host = Host(Journal(tmp_path, clock), "none")
        host.current_game.resume_tonight()
        return closing(host)

    with restarted() as host:
        for game in ("kings", "dealer"):
            host.current_game.switch_to(host.current_game.start(header(game)))
    clock.now += 2 * BREAK
    with restarted() as host:
        assert host.session is None
        host.current_game.switch_to(host.current_game.reopen(host.history.games()[1]))
    clock.now += 0.75 * BREAK
    with restarted() as host:
        assert host.session.game.name == "kings"
    clock.now += 0.75 * BREAK
    with restarted() as host:
        assert host.session is None
