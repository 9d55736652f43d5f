"""The history of turns, and correcting one."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.referee.cards import Card, Rank, rank_text
from companion.referee.dealer.actions import FixTurn
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.dealer import words
from companion.ui.page import Choice, Sheet
from companion.ui.sheets import CardPicker, RankPicker
from companion.ui.stage import Stage

if TYPE_CHECKING:
    from companion.ui.dealer.screen import Screen


def _apply(screen: "Screen", fix: FixTurn) -> None:
    """Correct a turn, asking first for whatever the correction leaves open."""
    old, new = screen.game.turns[fix.turn - 1], screen.game.corrected(fix)
    void = Choice("Void the turn", partial(screen.correct, replace(fix, void=True)), theme.NEXT)
    if new.how is None and not new.void:
        note = f"{screen.who(new.guesser)}'s {rank_text(new.guesses[0])} was no hit: the card is {new.hint}."

        def second(rank: Rank) -> None:
            screen.correct(replace(fix, guesses=(new.guesses[0], rank)))

        screen.app.open(RankPicker(screen.app, "Second guess?", second, note, [void]))
    elif fix.card and not new.void and old.hint and new.hint and old.hint != new.hint:
        note = f"{screen.who(new.guesser)} was told {old.hint}, but the card was {new.hint}."
        screen.ask(
            "The hint was wrong", note, [void, Choice("Score it anyway", partial(screen.correct, fix))]
        )
    else:
        screen.correct(fix)


def fix_card(screen: "Screen", number: int) -> None:
    out = screen.game.out

    def picked(card: Card) -> None:
        _apply(screen, FixTurn(number, card, anyway=card in out))

    was = screen.game.turns[number - 1].card.pretty
    screen.app.open(CardPicker(screen.app, f"Turn {number} was not {was} but…", picked, out))


def open_turn(screen: "Screen", number: int) -> None:
    app, turn = screen.app, screen.game.turns[number - 1]

    def guess(place: int, rank: Rank) -> None:
        _apply(screen, FixTurn(number, guesses=(*turn.guesses[:place], rank, *turn.guesses[place + 1 :])))

    def ask_rank(label: str, done: partial[None]) -> Choice:
        return Choice(label, lambda: app.open(RankPicker(app, "Which rank?", done)))

    def missed(turn_number: int, rank: Rank) -> None:
        _apply(screen, FixTurn(turn_number, how="miss", rank=rank))

    choices = [Choice(f"Card: {turn.card.pretty}", partial(fix_card, screen, number), name="Card")]
    for place, rank in enumerate(turn.guesses):
        label = ("First guess", "Second guess")[place]
        choices.append(ask_rank(f"{label}: {rank_text(rank)}", partial(guess, place))._replace(name=label))
    if turn.quick:
        choices += [
            Choice(f"It was {how} try", partial(_apply, screen, FixTurn(number, how=how)))
            for how in ("first", "second")
        ]
        choices.append(ask_rank("It was a miss", partial(missed, number)))
    choices.append(
        Choice(
            "Score it again" if turn.void else "Void the turn",
            partial(_apply, screen, FixTurn(number, void=not turn.void)),
        )
    )
    note = f"{screen.who(turn.dealer)} dealt. {words.story(screen.game, turn)}. Tap what was wrong."
    screen.ask(f"Turn {number}: {words.verdict(screen.game, turn, app.settings)}", note, choices)


class Turns(Sheet):
    title = "Tap a turn to correct it"

    def __init__(self, screen: "Screen") -> None:
        super().__init__(screen.app)
        self._screen = screen

    def body(self, stage: Stage, box: Box) -> None:
        screen, game = self._screen, self._screen.game
        if not game.turns:
            stage.text(box, "No turns yet", 28, theme.DIM)
        newest_first = list(enumerate(game.turns, 1))[::-1]
        for cell, (number, turn) in self.listed(stage, box, newest_first, 58, 1 if stage.upright else 2, 68):
            card, line = cell.left()
            stage.card(card, turn.card, f"card {number}", partial(fix_card, screen, number))
            text = f"{number}. {words.story(game, turn)}\n{words.verdict(game, turn, self.app.settings)}"
            stage.key(line, text, partial(open_turn, screen, number), name=f"turn {number}", align="left")
