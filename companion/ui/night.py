"""The night's summary, and the list of past games."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from companion.archive import Stored
from companion.debts import as_payments, debts
from companion.night import sum_up, summary
from companion.referee.errors import Refused
from companion.referee.payments import Payment, money, settle_up
from companion.table import recover
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.games import title_of
from companion.ui.page import Choice, Page, Sheet, counted, few, keys, sentence, short, signed
from companion.ui.sheets import Menu, Reading, option
from companion.ui.stage import Stage
from companion.ui.theme import Colour, Look

if TYPE_CHECKING:
    from companion.ui.app import Tableside

_MOST_LINES = 12


def payments(page: Page, stage: Stage, box: Box, due: Sequence[Payment]) -> None:
    """Who pays whom."""
    cents = page.app.settings.preferences.cents
    if not due:
        stage.text(box, "Nobody owes anything", 28)
    across = 2 if len(due) > box.fits(34) and box.w > 440 else 1
    for cell, (payer, payee, chips) in page.listed(stage, box, due, 34, across, 56):
        amount = money(chips, cents) if cents else f"{chips:,}"
        words = f"{short(payer, 12)} pays {amount} to {short(payee, 12)}"
        stage.tile(cell, Look(theme.PANEL, theme.CHALK), words, 28)


class NightPage(Sheet):
    def __init__(self, app: "Tableside") -> None:
        super().__init__(app)
        if app.journal:
            self.night = summary(app.journal, app.settings.poured)
        else:
            self.night = sum_up([app.table.public] if app.table else [], app.settings.poured)
        self.title, self._tab = f"Tonight: {counted(self.night.games, 'game')}", "Totals"
        self._sips = "Points" if app.settings.preferences.points else "Sips"

    @cached_property
    def _due(self) -> list[Payment]:
        if self.app.journal:
            return as_payments([debt for debt in debts(self.app.journal) if not debt.paid])
        return settle_up(self.night.total("chips"))

    def _colour(self, name: str) -> Colour:
        return theme.player_colour(self.night.people[name].colour)

    def _show(self, tab: str) -> None:
        self._tab, self.leaf = tab, 0

    def _afresh(self) -> None:
        assert self.app.journal
        self.app.journal.new_night()
        self.app.back()

    def _ask_afresh(self) -> None:
        note = "For after a practice game, or once debts are paid. The games stay under Past games."
        choices = [Choice("Start from nothing", self._afresh, theme.DANGER)]
        self.app.open(Menu(self.app, "Start a new night?", lambda: choices, note))

    def body(self, stage: Stage, box: Box) -> None:
        row, box = box.top()
        tabs = ("Totals", "Who pays", self._sips, "Chips")
        keys(
            stage,
            row,
            [
                Choice(tab, partial(self._show, tab), theme.CHOSEN if tab == self._tab else theme.PLAIN)
                for tab in tabs
            ],
        )
        if self.night.warnings:
            row, box = box.top()
            warnings = Reading(self.app, "Check the totals", [sentence(text) for text in self.night.warnings])
            words = "Damaged saves: these totals may be wrong"
            stage.key(row, words, partial(self.app.open, warnings), theme.WARNING, name="Damage")
        settings = self.app.settings
        if not self.night.names:
            stage.text(box, "No games yet", 28, theme.DIM)
        elif self._tab == "Totals":
            row, box = box.bottom()
            stage.key(
                row.centred(300, 48), "Start a new night", self._ask_afresh if self.app.journal else None
            )
            self._totals(stage, box)
        elif self._tab == "Who pays":
            row, box = box.bottom()
            option(
                stage,
                row.centred(400, 48),
                settings.preferences,
                "cents",
                partial(settings.keep_options, "preferences"),
            )
            payments(self, stage, box, self._due)
        else:
            self._chart(stage, box, "chips" if self._tab == "Chips" else "sips")

    def _totals(self, stage: Stage, box: Box) -> None:
        night, sips, chips = self.night, self.night.total("sips"), self.night.total("chips")
        across = 2 if len(night.names) > 6 and not stage.upright else 1
        for cell, name in self.listed(stage, box, night.names, 46, across, 64):
            drinking = self.app.settings.drinking(name)
            parts = [counted(sips[name], "sip" if drinking else "point")] * (len(night.courses["sips"]) > 1)
            parts += [counted(night.shots[name], "shot")] * (drinking and night.shots[name] > 0)
            parts += [f"{signed(chips[name])} chips"] * (len(night.courses["chips"]) > 1)
            who, what = cell.columns((1, 2))
            stage.tile(who, Look(self._colour(name), theme.INK), short(name), 24)
            stage.tile(
                what,
                Look(theme.PANEL, theme.CHALK),
                ",  ".join(parts),
                24,
                align="left",
                name=f"total {name}",
            )

    def _chart(self, stage: Stage, box: Box, unit: str) -> None:
        course, total = self.night.courses[unit], self.night.total(unit)
        course = [*course[: -1 : max(len(course) // 150, 1)], course[-1]]
        stage.tile(box, theme.QUIET, "Not played tonight" * (len(course) < 2), 24, name="chart")
        if len(course) < 2:
            return
        names = sorted(
            sorted(total, key=lambda name: -abs(total[name]))[:_MOST_LINES], key=lambda name: -total[name]
        )
        values = [point.get(name, 0) for point in course for name in names]
        low, high = min(values), max(max(values), 1)
        legend, plot = box.inset(10).right(170, 0)
        axis, plot = plot.left(56)
        stage.text(
            axis.top(20)[0], f"{high:.3g}" if high > 99999 else str(high), 14, theme.DIM, align="right"
        )
        stage.text(
            axis.bottom(20)[0], f"{low:.3g}" if low < -99999 else str(low), 14, theme.DIM, align="right"
        )
        zero = high / (high - low)
        strokes = [(theme.DIM, 0.6, [(0.0, 0.0), (0.0, 1.0)]), (theme.DIM, 0.6, [(0.0, zero), (0.9, zero)])]
        for cell, name in zip(legend.rows(len(names)), names, strict=True):
            colour = self._colour(name)
            points = [
                (0.9 * i / (len(course) - 1), (high - at.get(name, 0)) / (high - low))
                for i, at in enumerate(course)
            ]
            # A thin lead joins each line to its name, so colour is not the only guide.
            strokes += [
                (colour, 1.6, points),
                (colour, 0.5, [points[-1], (1.0, (cell.y + cell.h / 2 - plot.y) / plot.h)]),
            ]
            stage.text(cell.inset(3, 0), f"{short(name, 10)}: {total[name]:,}", 20, colour, align="left")
        stage.strokes(plot, strokes)


class PastGames(Sheet):
    title = "Past games"

    def __init__(self, app: "Tableside") -> None:
        super().__init__(app)
        self._games = app.journal.games() if app.journal else []
        self._describe = cache(self._description)  # each takes a replay

    def _description(self, place: int) -> tuple[str, Look]:
        assert self.app.journal
        stored = self._games[place]
        when = f"{datetime.fromtimestamp(stored.started):%a %d %b %Y, %H:%M}"
        try:
            recovered = recover(stored, self.app.journal.steps(stored.id))
        except Refused:
            return f"{when}\nGame {stored.number} cannot be opened", theme.WARNING
        game = recovered.matches[0].game
        title, who = title_of(game.name, self.app.settings.preferences.clean), few(game.seats.names)
        if recovered.warning:
            return f"{when}  ·  {title}\nGame {stored.number}, damaged: {who}", theme.WARNING
        return f"{when}  ·  {title}\n{who}", theme.PLAIN

    def _open(self, stored: Stored) -> None:
        self.app.sit_at(self.app.reopen(stored))

    def body(self, stage: Stage, box: Box) -> None:
        if not self._games:
            stage.text(box, "No games yet", 28, theme.DIM)
        for cell, place in self.listed(stage, box, range(len(self._games)), 60):
            (words, look), stored = self._describe(place), self._games[place]
            stage.key(
                cell, words, partial(self._open, stored), look, name=f"game {stored.number}", align="left"
            )
