import random
from collections import Counter

from companion.referee.errors import Refused
from companion.table import restore
from tests.helpers import check_invariants
from vision.deck import CARDS
from vision.sight import Sight, Sighting

NEVER = ("Choose a camera",)  # it would open this machine's real one
RARELY = ("Home", "End early", "Three left now", "Camera", "Settings", "Tonight", "Rules", "Past games")


def refusals(driver, monkeypatch):
    """Collects each refusal of a key that needs nothing typed."""
    from companion.ui.setup import Setup
    from companion.ui.sheets import Typing

    refused, run = [], driver.app.stage._run

    def watched(tap):
        typed = isinstance(driver.app.page, Typing | Setup)
        try:
            tap()
        except Refused as refusal:
            if not typed:
                refused.append(str(refusal))
            raise

    monkeypatch.setattr(driver.app.stage, "_run", lambda tap: run(lambda: watched(tap)))
    return refused


def test_random_touches_raise_nothing_are_never_refused_and_break_no_invariant(launch, request, monkeypatch):
    rng, driver, played = random.Random(4), launch("frames"), Counter()
    refused = refusals(driver, monkeypatch)
    touches = request.config.getoption("--touches")
    for number in range(touches):
        if number % 250 == 0:
            driver.app.tap(driver.app.go_home)
            driver.resize(rng.choice([(800, 480), (480, 800), (1280, 800)]))
            driver.start(("dealer", "jacks")[number // 250 % 2], [f"P{n}" for n in range(rng.randint(2, 8))])
            driver.tap("Menu", "Back")
        keys = {name: key for name, key in driver.keys.items() if name not in NEVER}
        weights = [
            0.1 if name in RARELY else 1 + len(keys) / 8 * (name in ("Back", "Confirm")) for name in keys
        ]
        x, y = rng.choices(list(keys.values()), weights)[0].center
        if rng.random() < 0.15 and not set(NEVER) & set(driver.keys):
            x, y = (rng.uniform(0, side) for side in driver.app.stage.size)
        match = driver.app.table.match
        driver.touch(x, y, after=rng.choice([0.1, 1, 1, 1]))
        if rng.random() < 0.2 and driver.app.page.wants_camera:
            seen = [
                Sighting(card, number * 9 + i, 20, (0, 0), 0.1)
                for i, card in enumerate(rng.sample(CARDS, rng.choice([1, 1, 2, 4])))
            ]
            driver.app.page.see(
                Sight(driver.now, tuple(seen), tuple(seen), likeliest=tuple(rng.sample(CARDS, 3)))
            )
            driver.app.draw()
        if driver.app.table.match is not match:
            played[driver.game.name] += 1
            check_invariants(driver.game)
    assert refused == []
    journal = driver.app.journal
    stored = next(game for game in journal.games() if game.id == driver.app.table.id)
    assert restore(stored, journal.steps(stored.id)).game == driver.game
    assert min(played["dealer"], played["jacks"]) > touches / 30
