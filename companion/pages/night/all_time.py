"""Everyone's totals over every night, and the records."""

from functools import partial
from math import ceil

from companion.pages.night import standings
from companion.pages.shell.catalogue import Catalogue
from companion.pages.shell.device import Device
from companion.pages.shell.sheet import Sheet, listed
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import GAP, TOUCH, Box
from companion.pages.toolkit.pieces import ROUND, avatar, fitted
from companion.pages.toolkit.sketch import Sketch
from companion.pages.toolkit.theme import Size
from companion.pages.toolkit.words import counted, signed
from companion.recap.boards import Career
from companion.referee.ledger import UNITS

_AT_FIRST, _A_TICK, _ON_A_TAP = 0.15, 0.02, 1  # seconds of counting, during which the screen waits
_REDRAW_AFTER = 25  # games
_ROW, _TALLEST_ROW, _STATUS = 34, 52, 22
_RECORDS_SHARE, _TABLE_SHARE = 0.32, 0.6  # of the width, and of an upright screen's height
_NAME_SHARE = 0.27
_FIRST = ("nights", "games", *UNITS, "points")  # any others follow
_MONEY = {unit.name for unit in UNITS.values() if unit.is_money}  # columns whose figures have a sign
_MONEY_SHARE = 1.2  # of another column's width


class AllTime(Sheet):
    title = "All time"

    def __init__(self, device: Device, games: Catalogue) -> None:
        super().__init__(device)
        self._totals, self._by = self.host.history.all_time(games), "games"
        self._totals.count(_AT_FIRST)

    @property
    def ground(self) -> theme.Ground:
        return theme.BAIZE

    def tick(self) -> None:
        """Count a few more games between frames."""
        batches = ceil(self._totals.left / _REDRAW_AFTER)
        self._totals.count(_A_TICK)
        if ceil(self._totals.left / _REDRAW_AFTER) != batches:
            self.device.request_redraw()

    def _sort(self, by: str) -> None:
        self._by, self.list_page = by, 0

    def _status(self) -> str:
        tally = self._totals
        if tally.left:
            return f"The latest {tally.games - tally.left:,} of {tally.games:,} games. Tap to count on"
        damaged = f", of which {tally.damaged:,} damaged" if tally.damaged else ""
        return f"{counted(tally.games, 'game')}{damaged}. Tap a heading to rank by it"

    def _cells(self, row: Box, columns: list[str]) -> tuple[Box, list[Box]]:
        name, figures = row.left(row.w * _NAME_SHARE, 0)
        figures = figures.right(theme.HAIR, 0)[1]
        return name, figures.columns([_MONEY_SHARE if column in _MONEY else 1 for column in columns])

    def _row(self, sketch: Sketch, box: Box, career: Career, columns: list[str]) -> None:
        sketch.panel(box, theme.ROW, radius=ROUND, name=f"career {career.name}")
        who, cells = self._cells(box, columns)
        face, name = who.inset(theme.HAIR * 2).left(min(who.h - theme.PAD, who.w / 4))
        avatar(sketch, face, career.name, theme.player_colour(career.person.colour), career.name)
        called = fitted(career.name, name)
        sketch.text(name, called, Size.LARGE, align="left", name=f"name {career.name}")
        for cell, column in zip(cells, columns, strict=True):
            figure = career.figures[column]
            words, ink = f"{figure:,}", theme.GOLD if column == self._by else theme.CHALK
            if column not in career.figures:
                words, ink = "–", theme.DIM
            elif column in _MONEY:
                words, ink = signed(figure), standings.chips_ink(figure)
            sketch.text(cell, words, Size.LARGE, ink, name=f"{column} {career.name}")

    def _table(self, sketch: Sketch, box: Box, careers: list[Career]) -> None:
        counted_now = dict.fromkeys(figure for career in careers for figure in career.figures)
        columns = [column for column in dict.fromkeys([*_FIRST, *counted_now]) if column in counted_now]
        careers.sort(key=lambda career: (self._by not in career.figures, -career.figures[self._by]))
        headings, box = box.top()
        rows = listed(self, sketch, box, careers, tall=_ROW, most=_TALLEST_ROW)
        _, cells = self._cells(headings._replace(w=rows[0][0].w), columns)
        for cell, column in zip(cells, columns, strict=True):
            label = column.capitalize()
            look = theme.CHOSEN if column == self._by else theme.ROW
            if cell.w >= TOUCH:
                sketch.key(cell, label, partial(self._sort, column), look, Size.FINE, name=f"by {column}")
            else:
                sketch.text(cell, label, Size.FINE)
        for cell, career in rows:
            self._row(sketch, cell, career, columns)

    def body(self, sketch: Sketch, box: Box) -> None:
        careers, records = self._totals.careers(), self._totals.records()
        if not self._totals.games:
            sketch.text(box, "No games yet", Size.BIG, theme.DIM)
            return
        if self._totals.left:
            status, box = box.bottom()
            hurry = partial(self._totals.count, _ON_A_TAP)
            sketch.key(status, self._status(), hurry, name="Count on", repeats=True, radius=ROUND)
        else:
            status, box = box.bottom(_STATUS)
            sketch.text(status, self._status(), Size.SMALL, bold=False, name="status")
        if records and sketch.upright:
            table = TOUCH + len(careers) * (_TALLEST_ROW + GAP)
            box, side = box.top(min(table, box.h * _TABLE_SHARE))
            standings.tile_column(sketch, side, records)
        elif records:
            side, box = box.right(box.w * _RECORDS_SHARE, 2 * GAP)
            standings.tile_column(sketch, side, records)
        if careers:
            self._table(sketch, box, careers)
