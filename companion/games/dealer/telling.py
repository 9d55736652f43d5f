"""Telling the app late how a turn went, and who dealt and guessed it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.games.dealer import words
from companion.pages.play.view import View
from companion.pages.shell.dialogs import Dialog
from companion.pages.shell.pickers import RankPicker
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import TOUCH, Box
from companion.pages.toolkit.sketch import Choice, Sketch
from companion.pages.toolkit.theme import Look, Size
from companion.referee.cards import RANKS, Rank, rank_text
from companion.referee.dealer.actions import FixTurn, SayRoles
from companion.referee.dealer.game import DealerGame
from companion.referee.dealer.turn import Turn

DealerView = View[DealerGame]
_RECENT = 4  # turns. An older open one is reached through History
_MOST_RECENT_KEYS = 2
_OLDER = Look(theme.SHADE, theme.CORAL, theme.CORAL)
_ROW, _CAPTION = 64, 28


def with_last_guess(game: DealerGame, number: int, rank: Rank) -> FixTurn:
    """The correction that gives an open turn its last guess."""
    guesses = game.turns[number - 1].guesses
    return (
        FixTurn(number, guesses=(*guesses[:1], rank)) if guesses else FixTurn(number, how="miss", rank=rank)
    )


def _hits(game: DealerGame, number: int) -> dict[str, FixTurn]:
    turn = game.turns[number - 1]
    if turn.guesses:  # the first guess was wrong, or the turn would not be open
        return {"Second try": with_last_guess(game, number, turn.card.rank)}
    return {"First try": FixTurn(number, how="first"), "Second try": FixTurn(number, how="second")}


def _ask_player(view: DealerView, title: str, turn: Turn, picked: Callable[[int], object]) -> None:
    view.ask(title, "", [view.player_choice(player, partial(picked, player)) for player in turn.circle])


class TellTurn(Dialog):
    """It shows who is taken to have dealt and guessed, so that an answer also says that they are right."""

    def __init__(self, view: DealerView, number: int) -> None:
        super().__init__(view.device, f"Turn {number}")
        self._view, self._number = view, number
        self._players = FixTurn(number)  # those whom the table has named on this page

    @property
    def _turn(self) -> Turn:
        return self._view.game.corrected(self._players)

    def _name(self, role: str, player: int) -> None:
        """If one player is named for both parts, the earlier choice goes."""
        name, named = self._view.game.called(player), self._players
        if role == "dealer":
            self._players = replace(
                named, dealer=name, guesser=None if named.guesser == name else named.guesser
            )
        else:
            self._players = replace(
                named, guesser=name, dealer=None if named.dealer == name else named.dealer
            )

    def _telling(self, fix: FixTurn) -> Callable[[], None]:
        called, turn = self._view.game.called, self._turn
        if turn.is_presumed or self._players != FixTurn(self._number):
            fix = replace(fix, dealer=called(turn.dealer), guesser=called(turn.guesser))
        return partial(self._view.correct, fix)

    def _roles(self) -> list[Choice]:
        view, turn = self._view, self._turn
        keys = []
        for role, verb, player, possible in (
            ("dealer", "dealt", turn.dealer, turn.roles.dealers),
            ("guesser", "guessed", turn.guesser, turn.roles.guessers),
        ):
            ask = partial(_ask_player, view, f"Who {verb}?", turn, partial(self._name, role))
            label = f"{view.who(player)} {verb}{'?' if len(possible) > 1 else ''}"
            keys.append(Choice(label, ask, Look(view.colour(player), theme.INK), role.capitalize()))
        return keys

    def _outcomes(self, sketch: Sketch, box: Box) -> None:
        game, number = self._view.game, self._number
        row, box = box.top(_ROW)
        hits = [Choice(how, self._telling(fix), theme.NEXT) for how, fix in _hits(game, number).items()]
        void = Choice("Void the turn", partial(self._view.correct, FixTurn(number, void=True)))
        sketch.keys(row, [*hits, void], Size.LARGE)
        caption, box = box.top(_CAPTION)
        sketch.text(caption, "Or a miss. The last guess was:", Size.LEAD, bold=False, name="miss")
        cells = box.grid(4, 4) if sketch.upright else box.grid(7, 2)
        for cell, rank in zip(cells, sorted(RANKS, key=game.rules.value), strict=False):
            tell = self._telling(with_last_guess(game, number, rank))
            sketch.key(cell, rank_text(rank), tell, Look(theme.PAPER, theme.INK), Size.HUGE)

    def body(self, sketch: Sketch, box: Box) -> None:
        turn = self._turn
        row, box = box.top(_ROW)
        card, row = row.left(TOUCH)
        sketch.card(card, turn.card, "card")
        sketch.keys(row, self._roles(), Size.LARGE)
        if turn.is_open:
            self._outcomes(sketch, box)
            return
        story, confirm = box.centred(box.w, 3 * _ROW).rows(2)
        sketch.text(story, words.story(self._view.game, turn), Size.HEADING, name="story")
        drink = words.drink(self._view.game, self._number, replace(turn, doubt=None))
        sketch.key(
            confirm, f"Yes: {drink}", self._telling(FixTurn(self._number)), theme.NEXT, Size.TITLE, name="Yes"
        )


def open_untold(view: DealerView, number: int) -> None:
    """The page stays open while later cards come, and closes if another device tells the turn."""

    def is_untold() -> bool:
        return number in view.game.untold

    view.device.open(TellTurn(view, number), is_untold)


def recent_keys(view: DealerView, open_history: Callable[[], object]) -> list[Choice]:
    """A key for each of the last turns that are untold, and one for all. Empty if none is recent."""
    game = view.game
    recent = [number for number in game.untold if number > len(game.turns) - _RECENT][-_MOST_RECENT_KEYS:]
    keys = []
    for number in recent:
        label = words.on_key(game, game.turns[number - 1])
        keys.append(Choice(label, partial(open_untold, view, number), _OLDER, f"open turn {number}"))
    if recent:
        keys.insert(0, Choice(f"{len(game.untold)} open", open_history, _OLDER, "Open turns"))
    return keys


def _drinker_keys(view: DealerView, number: int) -> list[Choice]:
    turn = view.game.turns[number - 1]
    name = view.game.called(turn.drinker)
    fix = FixTurn(number, guesser=name) if turn.how == "miss" else FixTurn(number, dealer=name)
    return [
        Choice(f"Yes, {view.who(turn.drinker)}", view.correcting(fix), theme.NEXT, "Yes"),
        Choice("Someone else", partial(open_untold, view, number), about=number),
    ]


def last_turn_keys(view: DealerView) -> list[Choice]:
    """While no later turn has begun, the main keys tell the last one."""
    game, number = view.game, len(view.game.turns)
    if not game.turns or not game.turns[-1].is_untold:
        return []
    if not game.turns[-1].is_open:
        return _drinker_keys(view, number)

    def missed(rank: Rank) -> None:
        view.correct(with_last_guess(view.game, number, rank))

    title = f"{view.who(game.turns[-1].guesser)}'s last guess was…"
    ask = partial(
        view.device.open, RankPicker(view.device, title, missed), lambda: number in view.game.untold
    )
    hits = [Choice(how, view.correcting(fix)) for how, fix in _hits(game, number).items()]
    return [*hits, Choice("Missed…", ask, name="Missed", about=number)]


def ask_role(view: DealerView, player: int, more: Callable[[], object]) -> None:
    """For a tap on a face while the dealer and the guesser are only presumed."""
    who, name = view.who(player), view.game.called(player)
    choices = [
        Choice(f"{who} is dealing", view.playing(SayRoles(dealer=name)), theme.NEXT, "Is dealing"),
        Choice(f"{who} is guessing", view.playing(SayRoles(guesser=name)), theme.NEXT, "Is guessing"),
        Choice("Something else", more),
    ]
    view.ask(who, "After an open turn, the app cannot know if the deal has passed.", choices)


def ask_last_dealer(view: DealerView) -> None:
    game = view.game
    choices = [
        view.player_choice(player, view.playing(SayRoles(dealer=game.called(player))))
        for player in game.seats.playing
    ]
    view.ask("Who has the deal?", "If the last turn passed the deal, it is the new dealer.", choices)
