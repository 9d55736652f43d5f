"""Two devices play apart and swap files at random, against a tally that the test keeps itself."""

import random
from collections import Counter

import pytest

from companion.night.debts import debts, mark
from companion.night.totals import nights
from companion.referee.actions import End, Flip, Join, Redo, Undo
from companion.referee.cards import DECK
from companion.referee.jacks.actions import Pay
from companion.storage.recorded_game import RecordedGame
from tests.devices import chips, names, on_disk, owed, plays, poker, send, summary
from tests.helpers import DAY, HOUR, NAMES

SEEDS, DEEDS = range(12), 30


def net(game):
    return (game if game.over else game.play(End())).summary()["net"]


class TwoDevices:
    def __init__(self, journals, clock, seed):
        self.both, self.clock, self.rng = (journals(), journals()), clock, random.Random(seed)
        self.clock.now = 1_800_000_000.5
        self.won = Counter()  # by every step that was taken, on either device

    def start(self, journal):
        self.play(poker(journal, players=self.rng.sample(NAMES[:6], self.rng.randint(2, 4))))

    def resume(self, journal):
        if journal.games():
            self.play(RecordedGame.resume(self.rng.choice(journal.games()[:3]), journal))

    def play(self, table):
        for _ in range(self.rng.randint(1, 5)):
            game, rng = table.public, self.rng
            pay = Pay(rng.randint(1, 9), *rng.sample(game.seats.names, 2))
            move = rng.choice(game.moves() or [Flip(DECK[0])])
            action = rng.choice([pay, pay, pay, move, move, Undo(), Redo(), Join(rng.choice(NAMES)), End()])
            if table.match.can(action):
                self.clock.now += 2
                table.do(action)
                self.won.subtract(net(game))
                self.won.update(net(table.public))

    def pay(self, journal):
        if listed := debts(journal, self.rng.choice([*nights(journal), None])):
            debt = self.rng.choice(listed)
            mark(journal, debt, not debt.paid)

    def new_night(self, journal):
        journal.new_night()

    def wait(self, _):
        self.clock.now += self.rng.choice([HOUR, DAY])

    def load(self, journal):
        other = next(other for other in self.both if other is not journal)
        if not other.games():
            return
        before = {game.id: (game.number, game.header, journal.steps(game.id)) for game in journal.games()}
        people = dict(journal.contents().people.stored)
        send(other, journal)
        after = on_disk(journal)
        for game in after.games():
            if game.id in before:
                number, header, steps = before.pop(game.id)
                assert (game.number, game.header, after.steps(game.id)[: len(steps)]) == (
                    number,
                    header,
                    steps,
                )
        assert not before and people.items() <= after.contents().people.stored.items()
        file = journal.path.read_bytes()
        assert not send(other, journal).changed and journal.path.read_bytes() == file


def by_night(archive):
    played = (night for night in nights(archive) if summary(archive, number=night).games)
    return sorted((sorted(chips(archive, night).items()), sorted(owed(archive, night))) for night in played)


def in_all(archive):
    """What each person has won, and what each has been paid."""
    won, paid = Counter(), Counter()
    for night in nights(archive):
        won.update(chips(archive, night))
        for payer, payee, amount, is_paid in owed(archive, night):
            paid.update({payer: -amount * is_paid, payee: amount * is_paid})
    return won, paid


@pytest.mark.parametrize("same_evening", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_devices_that_swap_files_end_alike_and_count_each_step_once(journals, clock, seed, same_evening):
    two, last = TwoDevices(journals, clock, seed), None
    deeds = [two.start, two.resume, two.resume, two.pay, two.pay, two.load, two.load, two.wait, two.new_night]
    for _ in range(DEEDS):
        deed, journal = two.rng.choice(deeds), two.rng.choice(two.both)
        clock.now += 10 if same_evening or journal is last else DAY
        deed(journal)
        last = journal
    for journal in two.both:
        two.load(journal)
    one, other = map(on_disk, two.both)
    assert plays(one) == plays(other) and names(one) == names(other)
    assert in_all(one) == in_all(other) and in_all(one)[0] == two.won
    if not same_evening:  # otherwise each has its own night last, and a game may be carried between the two
        assert by_night(one) == by_night(other)
