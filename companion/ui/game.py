"""What every game's screen does: the top bar, the camera, undo, and the end."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from companion.debts import after_game
from companion.lookout import Lookout
from companion.referee.actions import Action, End, Misdeal, Redo, Undo
from companion.referee.cards import Card
from companion.referee.game import Game
from companion.referee.ledger import minus
from companion.referee.payments import Payment, settle_up
from companion.referee.record import GAMES
from companion.sips import balances, shown
from companion.table import Table
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.camera import CameraPage
from companion.ui.games import title_of
from companion.ui.night import NightPage
from companion.ui.page import Choice, Page, keys, short, signed
from companion.ui.players import players_page
from companion.ui.setup import Setup, rules_page, settings_page
from companion.ui.sheets import Menu, Reading
from companion.ui.stage import Stage, Tap
from companion.ui.theme import Colour, Look
from vision.sight import Sight

if TYPE_CHECKING:
    from companion.ui.app import Tableside

G = TypeVar("G", bound=Game)


class GameScreen(Page, Generic[G]):
    """A subclass sees the game only through `game`, which has no secret in it."""

    titles: ClassVar[tuple[str, str]]  # as known, and clean
    blurb: ClassVar[str]
    emblem: ClassVar[tuple[str, str, str]]  # cards for the first screen; "" is a back
    featured_rule: ClassVar[str]  # the house rule offered at set-up

    def __init__(self, app: "Tableside", table: Table) -> None:
        super().__init__(app)
        self._table, self.lookout = table, Lookout()
        self.game, self._people = cast(G, table.public), table.people()
        self._follow()

    @staticmethod
    def rule_blanks(rules: Any, clean: bool) -> dict[str, object]:
        """What fills the blanks in the rules.txt beside the screen."""
        raise NotImplementedError

    def table_top(self, stage: Stage, box: Box) -> None:
        raise NotImplementedError

    def history(self) -> Page:
        raise NotImplementedError

    def mishaps(self) -> list[Choice]:
        """This game's own entries in the menu."""
        raise NotImplementedError

    def adjustments(self, player: int) -> list[Choice]:
        """This game's own entries on a player's page."""
        raise NotImplementedError

    def seat(self, name: str, after: str) -> None:
        """Someone joins."""
        raise NotImplementedError

    def happened(self, before: G) -> list[str]:
        """Called after every action. Gives the calls to speak."""
        raise NotImplementedError

    def who(self, player: int) -> str:
        return short(self.game.called(player))

    def colour(self, player: int) -> Colour:
        return theme.player_colour(self._people[player].colour)

    def payments(self) -> list[Payment]:
        """Who pays whom, now that the game is over."""
        if self.app.journal and self._table.id:
            return after_game(self.app.journal, self._table.id)
        return settle_up(self.game.by_name(self.game.ledger))

    def total(self, player: int) -> int:
        """As the table sees it."""
        return shown(self.game.unit, balances(self.game, self.app.settings.poured)[player])

    def _totals(self) -> dict[int, int]:
        return {player: self.total(player) for player in range(len(self.game.seats.names))}

    def _follow(self) -> None:
        self.lookout.follow(self._table.match.game)
        self.wants_camera = self._table.match.game.want() is not None

    def do(self, *actions: Action, read: bool = False) -> None:
        before = self.game
        self._table.do(*actions)
        self.game, self.leaf = cast(G, self._table.public), 0
        self._follow()
        if self.game.seats != before.seats:
            self._people = self._table.people()
            self.app.settings.seat(self.game, self._people)
        calls = self.happened(before)
        self.app.speak(["read"] * read + ([] if isinstance(actions[0], Undo) else calls))

    def correct(self, *actions: Action) -> None:
        """Play a correction, go back to the table, and say what it changed for whom."""
        before, totals = self.game, self._totals()
        self.do(*actions)
        self.app.pages = [self]
        said = [f"{self.who(player)} {signed(by)}" for player, by in minus(self._totals(), totals).items()]
        if self.game.dealer != before.dealer:
            said.append(f"{self.who(self.game.dealer)} deals")
        if len(said) > 4:
            self.app.open(Reading(self.app, f"Corrected: {self.game.unit}", said, 34))
        else:
            self.app.tell(f"Corrected: {', '.join(said)}" if said else "Corrected: no score changes")

    def playing(self, *actions: Action) -> Tap | None:
        """A key's tap, or None to grey the key if the referee would refuse."""
        return partial(self.do, *actions) if actions and self.game.can(*actions) else None

    def correcting(self, *actions: Action) -> Tap | None:
        return partial(self.correct, *actions) if self.game.can(*actions) else None

    def _shown(self) -> object:
        lookout = self.lookout
        question = lookout.question and lookout.question.question
        return self.game, question, lookout.seen, lookout.advice, lookout.likeliest, list(lookout.gathered)

    def see(self, sight: Sight) -> bool:
        game, before, asked = self.game, self._shown(), self.lookout.question
        offer = self.lookout.see(self._table.match.game, sight)
        if offer:
            self.app.tap(partial(self.do, *offer.actions, read=True))
        elif (question := self.lookout.question) and not asked:
            self.app.speak(["card already played" if question.question == "played" else "different card"])
        return self.game is game and self._shown() != before

    def tap_in(self, card: Card, instead_of: Card | None = None) -> None:
        """A card by finger, treated as if the camera had read it."""
        offer = self.lookout.tap_in(self._table.match.game, card, instead_of)
        if offer and offer.question == "played":
            self.lookout.question = offer
        elif offer:
            self.do(*offer.actions)

    def answer(self, yes: bool) -> None:
        offer = self.lookout.question
        self.lookout.dismiss()
        if yes and offer:
            self.do(*offer.actions)

    def suggestions(self) -> list[Choice]:
        cards = () if self.app.camera_trouble else self.lookout.likeliest
        return [
            Choice(
                f"{card.pretty}?",
                partial(self.tap_in, card),
                Look(theme.PAPER, theme.suit_ink(card.suit)),
                f"maybe {card}",
            )
            for card in cards
            if card not in self.lookout.gathered
        ]

    def status(self) -> tuple[str, Look]:
        if self.app.notice:
            return self.app.notice, theme.CHOSEN
        if not self.wants_camera:
            return title_of(self.game.name, self.app.settings.preferences.clean), theme.QUIET
        if trouble := self.app.camera_trouble:
            return f"{trouble}: tap the cards in", theme.WARNING if self.app.camera else theme.QUIET
        if self.lookout.advice:
            return self.lookout.advice, theme.NEXT
        return "Card seen" if self.lookout.seen else "Camera watching", theme.QUIET

    def draw(self, stage: Stage, box: Box) -> None:
        match, sound = self._table.match, self.app.settings.preferences.sound
        bar, box = box.top()
        if stage.upright:
            status, box = box.top(40)
        else:
            bar, status = bar.left(330)
        redo = Choice("Redo", partial(self.do, Redo())) if match.can(Redo()) else None
        choices = [
            Choice("Menu", self._menu),
            Choice("Undo", partial(self.do, Undo()) if match.can(Undo()) else None),
            redo or Choice("History", lambda: self.app.open(self.history())),
            Choice("Mute" if sound else "Unmute", partial(self._set_sound, not sound), name="Mute"),
        ]
        keys(stage, bar, choices, 16)
        words, look = self.status()
        stage.tile(status, look, words, 20, name="status")
        self.table_top(stage, box)

    def _set_sound(self, sound: bool) -> None:
        self.app.settings.keep_options("preferences", replace(self.app.settings.preferences, sound=sound))
        self.app.voice.hush()

    def ask(self, title: str, note: str, choices: Sequence[Choice]) -> None:
        self.app.open(Menu(self.app, title, lambda: choices, note))

    def asking(self, title: str, choices: Sequence[Choice]) -> Tap | None:
        """A tap that opens a menu, or None if nothing on it could be chosen."""
        return partial(self.ask, title, "", choices) if any(choice.tap for choice in choices) else None

    def _menu(self) -> None:
        app, game = self.app, self.game
        end = [
            Choice("End the game", partial(self.do, End()), theme.DANGER),
            Choice("Keep playing", lambda: None),
        ]
        note = "The scores stand, and a live pot is split. Undo brings the game back."
        choices = [
            Choice("History", lambda: app.open(self.history())),
            Choice("Players", lambda: app.open(players_page(self))),
            Choice("Misdeal", self.playing(Misdeal())),
            *self.mishaps(),
            Choice("Rules", lambda: app.open(rules_page(app, game.name, game.rules))),
            Choice("Tonight", lambda: app.open(NightPage(app))),
            Choice("Camera", lambda: app.open(CameraPage(app, game.has_secrets and not game.over))),
            Choice("Settings", lambda: app.open(settings_page(app))),
            Choice("Home", app.go_home),
            Choice(
                "End early",
                partial(self.ask, "End the game?", note, end) if game.can(End()) else None,
                theme.DANGER,
            ),
        ]
        self.ask("Menu", "", choices)

    def afterwards(self) -> list[Choice]:
        """What to offer once the game is over."""
        names = list(GAMES)
        other = names[(names.index(self.game.name) + 1) % len(names)]
        return [
            Choice("Play again", partial(self._next_game, self.game.name), theme.NEXT),
            Choice("Switch game", partial(self._next_game, other)),
            Choice("Tonight", lambda: self.app.open(NightPage(self.app))),
        ]

    def _next_game(self, name: str) -> None:
        self.app.settings.seat(self.game, self._people)
        self.app.open(Setup(self.app, name, self._people[self.game.dealer].name))
