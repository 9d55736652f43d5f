"""The list of past games."""

from datetime import datetime
from functools import cache, partial

from companion.archive import Stored
from companion.pages import theme
from companion.pages.box import Box
from companion.pages.device import Device
from companion.pages.kind import Catalogue, title_of
from companion.pages.page import Sheet, listed
from companion.pages.sketch import Sketch
from companion.pages.theme import Look, Size
from companion.pages.words import few
from companion.referee.errors import Refused

_ROW = 60


class PastGames(Sheet):
    title = "Past games"

    def __init__(self, device: Device, games: Catalogue) -> None:
        super().__init__(device)
        self._games = games
        self._stored = self.host.journal.games() if self.host.journal else []
        self._describe = cache(self._description)  # each takes a replay

    def _description(self, place: int) -> tuple[str, Look]:
        stored = self._stored[place]
        when = f"{datetime.fromtimestamp(stored.started):%a %d %b %Y, %H:%M}"
        try:
            game, warning = self.host.look_up(stored)
        except Refused:
            return f"{when}\nGame {stored.number} cannot be opened", theme.WARNING
        heading, who = f"{when}  ·  {title_of(self._games[game.name], self.settings)}", few(game.seats.names)
        if warning:
            return f"{heading}\nGame {stored.number}, damaged: {who}", theme.WARNING
        return f"{heading}\n{who}", theme.PLAIN

    def _open(self, stored: Stored) -> None:
        self._games.sit_at(self.device, self.host.reopen(stored))

    def body(self, sketch: Sketch, box: Box) -> None:
        if not self._stored:
            sketch.text(box, "No games yet", Size.BIG, theme.DIM)
        for cell, place in listed(self, sketch, box, range(len(self._stored)), tall=_ROW):
            words, look = self._describe(place)
            stored = self._stored[place]
            sketch.key(
                cell, words, partial(self._open, stored), look, name=f"game {stored.number}", align="left"
            )
