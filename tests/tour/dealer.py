"""The pages of Fuck the Dealer."""

from collections.abc import Iterator, Sequence

from tests.drivers.scenes import SceneDriver
from tests.tour.devices import as_lending_seat, as_seat, on_tv
from tests.tour.visit import visit
from vision.synthetic.clips import Studio

_TURNS = "7 9 9C|8 4 3H|7 7S|9 Q KD|6 2 7H|8 J JC|7 7D|5 8 10S|8 6 7C|9 4 2D|8 Q AH|6 9 9H".split("|")
_SIGHTS = {2: "dealer miss", 3: "dealer first try", 5: "dealer passes", 9: "dealer closed"}  # by the turn


def walk(driver: SceneDriver, players: Sequence[str], studio: Studio) -> Iterator[str]:
    driver.start("dealer", players)
    yield "dealer start"
    yield from as_seat(driver, "choosing", "")
    yield from as_seat(driver, "outside", "Someone")
    for number, turn in enumerate(_TURNS, 1):
        *guesses, card = turn.split()
        driver.tap(*guesses, "Tap in card", card)
        if number in _SIGHTS:
            yield _SIGHTS[number]
    yield "dealer verdict"
    yield from as_seat(driver, "drinking", driver.game.called(driver.game.turns[-1].drinker))
    yield from as_lending_seat(driver, "dealing", driver.game.dealer)
    yield from as_lending_seat(driver, "lending", driver.game.guesser, "Use my camera")
    driver.tap("8")
    yield "dealer waiting"
    yield from visit(driver, "card picker", "Tap in card")
    driver.film(studio.show(["QS"], 0.7))
    yield "dealer hint"
    yield from on_tv(driver, "dealer")
    yield from as_seat(driver, "guessing", driver.game.called(driver.game.guesser))
    yield from as_seat(driver, "menu", players[0], "Me")
    driver.film(studio.show(["4S"], 0.7))
    yield "dealer was that a turn"
    yield from visit(driver, "waiting", "Waiting")
    driver.tap("The new card was a mistake", "3")
    yield "dealer nudge"
    driver.tap("Menu", "Burn a card")
    yield "dealer burning"
    driver.tap("Cancel", "J")
    driver.film(studio.show(["3H"], 0.7))
    yield "dealer already played"
    driver.tap("Ignore")
    driver.prefer(odds=True)
    yield "dealer odds"
    driver.prefer(odds=False)
    yield from visit(driver, "false hint", "last card", "2S")
    yield from visit(driver, "turns", "History")
    yield from visit(driver, "turn", "History", "turn 12")
    yield from visit(driver, "second guess", "History", "card 7", "5D")
    yield from visit(driver, "menu", "Menu")
    for entry in ("Players", "Cards left", "Rules", "Settings", "End early"):
        yield from visit(driver, f"dealer {entry.lower()}", "Menu", entry)
    yield from visit(driver, "player", "Menu", "Players", f"player {players[0]}")
    yield from visit(driver, "rename", "Menu", "Players", f"player {players[0]}", "Rename")
    yield from visit(driver, "swap", "Menu", "Players", f"player {players[0]}", "Swap seats")
    driver.film(frame for card in ("5S", "6S", "KS", "2C") for frame in studio.show([card], 0.7))
    yield "dealer aloud"
    yield from visit(driver, "open turn", f"open turn {len(driver.game.turns)}")
    yield from visit(driver, "role", f"seat {players[0]}")
    driver.tap("First try")
    yield "dealer presumed"
    yield from visit(driver, "who played", "Someone else")
    yield from visit(driver, "open turns", "History")
    driver.tap("Yes", "Menu", "Three left now", "End the game")
    yield "dealer over"
