"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.referee.cards import parse_card
from companion.referee.errors import Refused
from companion.referee.record import GAMES
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.camera import CameraPage
from companion.ui.games import screen_of, title_of
from companion.ui.night import NightPage, PastGames
from companion.ui.page import Choice, Page, few, keys, sentence
from companion.ui.setup import Setup, settings_page
from companion.ui.stage import Stage
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.app import Tableside


class Home(Page):
    def __init__(self, app: "Tableside") -> None:
        super().__init__(app)
        self._latest = None if app.journal else app.table
        self._warning = ""
        for stored in app.journal.games(most=1) if app.journal else ():
            try:
                self._latest = app.reopen(stored)
                self._warning = self._latest.warning
            except Refused:
                self._warning = f"game {stored.number} is damaged, and cannot be opened"

    def draw(self, stage: Stage, box: Box) -> None:
        app, clean = self.app, self.app.settings.preferences.clean
        heading, box = box.top(64)
        name, status = heading.left(210)
        stage.text(name.inset(6, 0), "Tableside", 40, theme.GOLD, align="left")
        if notice := app.notice or sentence(self._warning):
            stage.tile(status, theme.WARNING, notice, 16, name="notice")
        else:
            trouble = app.camera_trouble
            words = f"{trouble}: you can play by taps" if trouble else "Camera ready"
            stage.text(status.inset(6, 0), words, 18, theme.DIM, align="right", bold=False, name="status")
        row, box = box.bottom(60)
        pages = (
            ("Tonight", NightPage),
            ("Past games", PastGames),
            ("Camera", CameraPage),
            ("Settings", settings_page),
        )
        keys(stage, row, [Choice(label, partial(self._open, page)) for label, page in pages])
        if self._latest and not self._latest.public.over:
            game = self._latest.public
            row, box = box.top(68)
            who = few([game.called(player) for player in game.seats.order])
            words = f"Carry on with {title_of(game.name, clean)}\n{who}"
            stage.key(row, words, partial(app.sit_at, self._latest), theme.NEXT, 24, name="Carry on")
        for cell, kind in zip((box.rows if stage.upright else box.columns)(len(GAMES)), GAMES, strict=True):
            screen = screen_of(kind)
            stage.key(
                cell,
                "",
                partial(self._open, partial(Setup, game=kind)),
                Look(theme.FELT, theme.CHALK),
                name=kind,
            )
            words_box, art = cell.inset(14).bottom(92)
            hand = art.centred(min(art.h, 150) * 2.2, 150)
            for place, card in zip(hand.columns(3), screen.emblem, strict=True):
                stage.card(place, parse_card(card) if card else None, f"{kind} {card}")
            title, blurb = words_box.top(50, 0)
            stage.text(title, screen.titles[clean], 34)
            stage.text(blurb, screen.blurb, 18, theme.DIM, bold=False)

    def _open(self, page: "Callable[[Tableside], Page]") -> None:
        self.app.open(page(self.app))
