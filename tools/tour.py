"""A walk through every page of the app. The layout tests and the screenshots both take it."""

from collections.abc import Iterator, Sequence

from companion.pages.words import short
from companion.referee.cards import DECK
from tools.player import Player
from vision.synthetic.clips import Studio, at

_TURNS = "7 9 9C|8 4 3H|7 7S|9 Q KD|6 2 7H|8 J JC|7 7D|5 8 10S|8 6 7C|9 4 2D|8 Q AH|6 9 9H".split("|")


def _visit(driver: Player, name: str, *keys: str) -> Iterator[str]:
    """Open a page, go through its leaves, and come back."""
    depth = len(driver.device.pages)
    driver.tap(*keys)
    yield name
    while "▼" in driver.keys:
        driver.tap("▼")
        yield f"{name}, further"
    while len(driver.device.pages) > depth:
        driver.tap("Back")


def _dealer(driver: Player, players: Sequence[str], studio: Studio) -> Iterator[str]:
    driver.start("dealer", players)
    yield "dealer start"
    for turn in _TURNS:
        *guesses, card = turn.split()
        driver.tap(*guesses, "Tap in card", card)
    yield "dealer verdict"
    driver.tap("8")
    yield "dealer waiting"
    yield from _visit(driver, "card picker", "Tap in card")
    driver.film(studio.show(["QS"]))
    yield "dealer hint"
    driver.film(studio.show(["4S"]))
    yield "dealer different card"
    driver.tap("Keep it", "J")
    driver.film(studio.show(["3H"]))
    yield "dealer already played"
    driver.tap("Ignore")
    driver.prefer(odds=True, quick=True)
    yield "dealer quick with odds"
    driver.prefer(odds=False, quick=False)
    yield from _visit(driver, "false hint", "last card", "2S")
    yield from _visit(driver, "turns", "History")
    yield from _visit(driver, "turn", "History", "turn 12")
    yield from _visit(driver, "second guess", "History", "card 7", "5D")
    yield from _visit(driver, "menu", "Menu")
    for entry in ("Players", "Cards left", "Rules", "Settings", "End early"):
        yield from _visit(driver, f"dealer {entry.lower()}", "Menu", entry)
    yield from _visit(driver, "player", "Menu", "Players", f"player {players[0]}")
    yield from _visit(driver, "rename", "Menu", "Players", f"player {players[0]}", "Rename")
    yield from _visit(driver, "swap", "Menu", "Players", f"player {players[0]}", "Swap seats")
    driver.tap("Menu", "Three left now", "End the game")
    yield "dealer over"


def _jacks(driver: Player, players: Sequence[str]) -> Iterator[str]:
    driver.tap("Switch game")
    yield "setup"
    yield from _visit(driver, "house rules", "House rules")
    yield from _visit(driver, "jacks rules", "How to play")
    driver.tap(f"seat {players[-1]}", "Start")
    yield "jacks start"
    driver.tap("Tap in card", "10H", *(f"seat {name}" for name in players[:3]))
    driver.prefer(odds=True)
    yield "jacks declare"
    driver.tap("Confirm")
    yield "jacks bet"
    driver.tap("Bet 2")
    yield "jacks call"
    driver.tap("Call", "Call", "slot 0", "AC", "JS", "10D", "2S", "slot 0", "KH", "QH", "Back")
    yield "jacks show"
    yield from _visit(driver, "winners", "Pick winner")
    driver.tap("slot 2", "4H", "7H", "slot 0", "9C", "9D", "5S", "3D")
    yield "jacks showdown"
    yield from _visit(driver, "hands", "History")
    yield from _visit(driver, "hand", "History", "hand 1")
    yield from _visit(driver, "move chips", "Menu", "Move chips")
    driver.tap("Tap in card", "AS", *(f"seat {name}" for name in players), "Confirm", "All check")
    for place in range(len(players)):
        driver.tap("slot 0", *map(str, DECK[place:48:12]))
    yield "jacks full showdown"
    driver.tap("Tap in card", "2C", *(f"seat {name}" for name in players[:2]), "Confirm", "Fold")
    winner = short(driver.game.called(driver.game.hands[-1].winners[0]))
    yield from _visit(driver, "who won then", "History", "hand 3", f"part {winner}", "Was out")
    yield from _visit(
        driver, "amount refused", "Menu", "Move chips", "The pot", f"player {players[0]}", "+1,000"
    )
    driver.tap("Undo", "Undo", "Undo")
    driver.tap("Tap in card", "5C", f"seat {players[1]}")
    yield "jacks alone"
    driver.tap("Confirm")
    yield "jacks over"


def tour(driver: Player, players: Sequence[str]) -> Iterator[str]:
    """Yields each page's name while it is on screen. Needs a "frames" camera and three players."""
    studio = Studio()
    yield "home"
    driver.tap("Camera")
    driver.film(studio.frame([("7H", at())]) for _ in range(6))
    yield "camera"
    yield from _visit(driver, "cameras", "Choose a camera")
    yield from _visit(driver, "stream", "Choose a camera", "A stream…")
    yield from _visit(driver, "how to", "How to hold")
    driver.tap("Check a deck")
    for card in ("AS", "KD"):
        driver.film(studio.show([card]))
    yield "deck check"
    driver.tap("Back", "Back")
    yield from _visit(driver, "empty setup", "dealer")
    yield from _dealer(driver, players, studio)
    yield from _jacks(driver, players)
    for tab in ("Totals", "Who pays", "Sips", "Chips"):
        yield from _visit(driver, f"night {tab.lower()}", "Tonight", tab)
    driver.tap("Undo", "Menu", "Home")
    yield "home with a game"
    yield from _visit(driver, "past games", "Past games")
