"""Journals that swap files, for the tests of Save the games and Load games."""

import json
from dataclasses import replace

from companion.host.transfer.loading import load
from companion.night.debts import debts
from companion.night.segments import played_in
from companion.night.totals import sum_up
from companion.referee.ledger import CHIPS
from companion.settings import Settings
from companion.storage.archive import Archive
from companion.storage.recorded_game import RecordedGame
from companion.storage.transfer.packing import Packing


def poker(journal, *actions, players=("Ann", "Bo", "Cy")):
    table = RecordedGame.start({"game": "jacks", "players": list(players), "dealer": players[-1]}, journal)
    for action in actions:
        journal.clock.now += 1
        table.do(action)
    return table


def carry_on(journal, *actions, place=0):
    """Play on in the game at this place in Past games."""
    table = RecordedGame.resume(journal.games()[place], journal)
    for action in actions:
        journal.clock.now += 1
        table.do(action)


def saved(journal):
    return Packing(journal.contents(), journal.clock()).finish().data


def send(source, target):
    return load(target, saved(source))


def on_disk(journal):
    return Archive(journal.path.parent)


def plays(archive):
    """Every game's start and steps, without the ids and numbers that may differ between devices."""
    return sorted(
        (game.started, [(step.at, json.dumps(step.lines)) for step in archive.steps(game.id)])
        for game in archive.games()
    )


def at_most(sips):
    """The settings of a table that caps a turn's sips."""
    settings = Settings(None)
    settings.prefer(replace(settings.preferences, most_sips=sips))
    return settings


def summary(archive, number=None):
    """The totals of the night with this number, or of the latest."""
    contents = archive.contents()
    return sum_up(played_in(contents, number or contents.night))


def chips(archive, night=None):
    return {name: total for name, total in summary(archive, number=night).total(CHIPS).items() if total}


def owed(archive, night=None):
    return [(debt.payer.name, debt.payee.name, debt.chips, debt.paid) for debt in debts(archive, night)]


def names(archive):
    return sorted(person.name for person in archive.contents().people.stored.values() if not person.same_as)
