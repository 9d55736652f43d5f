"""Before a game: who is playing, who deals, and the house rules."""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock

from companion.names import likeness, typed
from companion.people import People
from companion.referee import limits
from companion.referee.house import HouseRules
from companion.referee.record import GAMES
from companion.referee.seats import Seats
from companion.table import Table
from companion.ui import HERE, theme
from companion.ui.box import Box
from companion.ui.games import screen_of, title_of
from companion.ui.howto import HowTo
from companion.ui.page import Choice, Page, Sheet, keys, short
from companion.ui.sheets import Menu, Options, Reading, option
from companion.ui.stage import Stage
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.app import Tableside


def settings_page(app: "Tableside") -> Page:
    return Options(
        app, "Settings", app.settings.preferences, partial(app.settings.keep_options, "preferences")
    )


def rules_page(app: "Tableside", game: str, rules: Any) -> Page:
    clean = app.settings.preferences.clean
    text = (HERE / game / "rules.txt").read_text("utf-8").format(**screen_of(game).rule_blanks(rules, clean))
    return Reading(app, title_of(game, clean), [" ".join(part.split()) for part in text.split("\n\n")])


class Setup(Sheet):
    def __init__(self, app: "Tableside", game: str, dealer: str = "") -> None:
        super().__init__(app)
        self.title, self._game = title_of(game, app.settings.preferences.clean), game
        self._names = app.settings.names("lineup")[: limits.PLAYERS]
        self._dealer = dealer
        self._rules = app.settings.options(f"rules {game}", GAMES[game].house_rules)
        self._field: Any = None

    @property
    def _first_dealer(self) -> str:
        return self._dealer if self._dealer in self._names else self._names[0]

    def _add(self, name: str) -> None:
        seats = Seats(tuple(self._names), tuple(range(len(self._names))))
        name = typed(name, self._names) if likeness(name) else seats.spare_name()
        self._names = list(seats.join(name).names)

    def _add_typed(self) -> None:
        self._add(self._field.text)
        self._field.text = ""

    def _add_and_stay(self) -> None:
        """A touch on Add takes the keyboard away, just as the next name is due."""
        if self._field.text.strip():
            Clock.schedule_once(lambda _: setattr(self._field, "focus", self.app.page is self))
        self._add_typed()

    def _set_rules(self, rules: HouseRules) -> None:
        self._rules = rules
        self.app.settings.keep_options(f"rules {self._game}", rules)

    def _start(self) -> None:
        if self._field.text.strip():  # typed, but not yet added
            self._add_typed()
        header = {
            "game": self._game,
            "players": self._names,
            "dealer": self._first_dealer,
            "rules": asdict(self._rules),
        }
        table = Table.start(header, self.app.journal)
        self.app.settings.seat(table.public, table.people())
        self.app.sit_at(table)
        if not self.app.camera_trouble and not self.app.settings.text("shown how"):
            self.app.settings.keep("shown how", "yes")
            self.app.open(HowTo(self.app))

    def _regulars(self) -> list[Choice]:
        seated = set(map(likeness, self._names))
        absent = [name for name in self.app.settings.names("regulars") if likeness(name) not in seated]
        return [Choice(f"+ {short(name)}", partial(self._add, name)) for name in absent]

    def body(self, stage: Stage, box: Box) -> None:
        from companion.ui.field import field

        app = self.app
        row, box = box.top()
        add, row = row.right(88)
        if self._regulars():
            regulars, row = row.right(110)
            stage.key(
                regulars,
                "Regulars",
                lambda: app.open(Menu(app, "Who else is here?", self._regulars, stays=True)),
            )
        self._field = field(stage, row, "Name", partial(app.tap, self._add_typed))
        ready = len(self._names) >= 2
        stage.key(add, "Add", self._add_and_stay, theme.PLAIN if ready else theme.NEXT)

        start, box = box.bottom(60)
        stage.key(
            start, "Start", self._start if self._names else None, theme.NEXT if ready else theme.PLAIN, 28
        )
        options, box = box.bottom(102 if stage.upright else 48)
        featured, others = (options.rows if stage.upright else options.columns)(2)
        option(stage, featured, self._rules, screen_of(self._game).featured_rule, self._set_rules)
        house_rules = Choice(
            "House rules", lambda: app.open(Options(app, "House rules", self._rules, self._set_rules))
        )
        keys(
            stage,
            others,
            [house_rules, Choice("How to play", lambda: app.open(rules_page(app, self._game, self._rules)))],
        )

        hint, box = box.top(24)
        words = (
            "Clockwise round the table. Tap whoever deals first."
            if ready
            else "Add the players, clockwise round the table."
        )
        stage.text(hint, words, 18, theme.DIM, bold=False, name="hint")
        cells = box.grid(2, 6) if stage.upright else box.grid(4, 3)
        people = app.journal.contents().people if app.journal else People()
        for cell, name, colour in zip(cells, self._names, people.colours(self._names), strict=False):
            remove, seat = cell.right(48, 2)
            deals = name == self._first_dealer
            look = Look(theme.player_colour(colour), theme.INK, theme.CHALK if deals else theme.CLEAR)
            stage.key(
                seat,
                short(name) + "\ndeals first" * deals,
                partial(setattr, self, "_dealer", name),
                look,
                20,
                name=f"seat {name}",
            )
            stage.key(remove, "×", partial(self._names.remove, name), size=24, name=f"remove {name}")
