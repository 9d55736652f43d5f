"""The keys beside the call in Fuck the Dealer."""

from functools import partial

from companion.games.dealer import history, telling
from companion.pages.play.screen import GameScreen
from companion.pages.play.view import View
from companion.pages.shell.pickers import RankPicker
from companion.pages.toolkit import theme
from companion.pages.toolkit.sketch import Choice
from companion.referee.cards import Rank, rank_text
from companion.referee.dealer.actions import (
    Burn,
    Discard,
    FixTurn,
    Guess,
    LeaveOpen,
    Quick,
    WasNextGuess,
    WasSecondGuess,
)
from companion.referee.dealer.game import BURNING, LAST_CARDS, DealerGame
from companion.referee.game import DIFFERENT

_IN_PUBLIC = "Everyone can see this. Say the hint aloud, and tap in after a hit or the second guess."
_SECOND_GUESS = "It was a second guess"


def is_burning(view: View[DealerGame]) -> bool:
    return view.session.watching.subject == BURNING


def is_turn_asked_about(view: View[DealerGame]) -> bool:
    """Whether a new card waits behind the secret one, whose turn the table has not told."""
    return view.session.watching.question == DIFFERENT


def burn_key(view: View[DealerGame]) -> Choice:
    """For the menu."""
    return Choice(
        "Burn a card", None if view.game.over else partial(view.session.ask_for, BURNING), icon="flame"
    )


def _ask_last_guess(view: View[DealerGame]) -> None:
    """For the turn that has its card. Later cards may leave it open meanwhile, so it goes by number."""
    number, guesses = len(view.game.turns) + 1, view.game.guesses

    def said(rank: Rank) -> None:
        if number > len(view.game.turns):
            view.session.do(Guess(rank) if guesses else Quick("miss", rank))
        else:
            view.correct(telling.with_last_guess(view.game, number, rank))

    def is_still_untold() -> bool:
        game = view.game
        return game.turns[number - 1].is_open if number <= len(game.turns) else game.holding

    title = f"{view.who(view.game.guesser)}'s last guess was…"
    view.device.open(RankPicker(view.device, title, said), is_still_untold)


def outcomes(view: View[DealerGame]) -> list[Choice]:
    """The keys that say how the turn of the secret card went."""
    game = view.game
    missed = Choice("Missed…", partial(_ask_last_guess, view), name="Missed", about=len(game.turns))
    first = [] if game.guesses else [Choice("First try", view.playing(Quick("first")))]
    return [*first, Choice("Second try", view.playing(Quick("second"))), missed]


def _while_burning(screen: GameScreen[DealerGame]) -> list[Choice]:
    view = screen.view
    just_read = [Choice("The one just read", view.playing(Burn()))] if view.game.holding else []
    cancel = Choice("Cancel", partial(view.session.ask_for, None))
    return [*just_read, screen.tap_in_key("Burn which card?"), cancel]


def _second_guess_key(view: View[DealerGame]) -> list[Choice]:
    """For a dealer who hints aloud. It stays until the next turn begins, in case the card was a hit."""
    game = view.game
    if game.changed_from is not None:
        return [Choice(_SECOND_GUESS, view.playing(WasSecondGuess()))]
    last = game.turns[-1] if game.turns and not game.under_way else None
    if last is None or last.changed_from is None or len(last.guesses) != 1:
        return []
    fix = FixTurn(len(game.turns), guesses=(last.changed_from, *last.guesses))
    label = f"{rank_text(last.guesses[0])} was a second guess"
    return [Choice(label, partial(history.apply_fixes, view, fix), name=_SECOND_GUESS, about=fix)]


def _next_guess_key(view: View[DealerGame]) -> list[Choice]:
    """If a second guess was only shouted, the next player's first guess is taken for it."""
    tap = view.playing(WasNextGuess())
    if tap is None:
        return []
    rank, guesser = view.game.turns[-1].guesses[-1], view.game.play(WasNextGuess()).guesser
    return [Choice(f"{rank_text(rank)} was {view.who(guesser)}'s guess", tap, name="It was the next guess")]


def _with_card(view: View[DealerGame]) -> list[Choice]:
    game = view.game
    is_last_card = game.cards_left == LAST_CARDS + 1
    turn_over = Choice("Turn it over", view.playing(LeaveOpen()), theme.NEXT if is_last_card else theme.PLAIN)
    return [
        *([] if game.guesses else outcomes(view)),
        *([turn_over] if game.is_played_aloud or game.hint or is_last_card else []),
        Choice("Wrong card", view.playing(Discard())),
    ]


def _tap_in_key(screen: GameScreen[DealerGame]) -> Choice:
    """A table that taps its card in has had the hint from the dealer, so two ranks were two guesses."""
    view, game = screen.view, screen.game
    was_changed = game.changed_from is not None
    guessed = len(game.guesses) == 2 or game.quick is not None or was_changed
    key = screen.tap_in_key(
        note="" if guessed else _IN_PUBLIC, due=guessed and not view.camera_for(game.dealer)
    )

    def after_two_guesses() -> None:
        view.session.do(WasSecondGuess())
        assert key.tap
        key.tap()

    return key._replace(tap=after_two_guesses) if was_changed else key


def choices(screen: GameScreen[DealerGame]) -> list[Choice]:
    view, game = screen.view, screen.game
    if view.session.watching.question:
        return screen.answers()
    if is_burning(view):
        return _while_burning(screen)
    if game.holding:
        return [*_second_guess_key(view), *_next_guess_key(view), *_with_card(view)]
    last_turn = [] if game.under_way else telling.last_turn_keys(view)
    return [*(last_turn or _second_guess_key(view)), *screen.suggestions(), _tap_in_key(screen)]
