"""What the tablet says in Fuck the Dealer, all of it from the public view."""

from typing import NamedTuple

from companion.referee.cards import ACE, rank_text
from companion.referee.dealer.game import DealerGame
from companion.referee.dealer.turn import DealerRules, Turn
from companion.settings import Settings
from companion.ui.page import counted, short

_HOW = {"first": "got it first try", "second": "got it second try", "miss": "missed", None: "never finished"}


class Call(NamedTuple):
    headline: str
    detail: str
    prompt: str


def verdict(game: DealerGame, turn: Turn, settings: Settings) -> str:
    if turn.void:
        return "Void turn"
    name, sips = game.called(turn.drinker), settings.poured(turn.sips)
    return f"{short(name)} {'sips' if settings.drinking(name) else 'scores'} {sips}"


def story(game: DealerGame, turn: Turn) -> str:
    guesses = [rank_text(rank) for rank in turn.guesses or filter(None, [turn.last_guess])]
    return f"{short(game.called(turn.guesser))} {_HOW[turn.how]}" + f" ({', '.join(guesses)})" * bool(guesses)


def _ending(game: DealerGame, settings: Settings) -> str:
    if not game.shots:
        return "That's the game"
    dealer = game.called(game.dealer)
    return f"{short(dealer)} " + ("does a shot!" if settings.drinking(dealer) else "deals last")


def call(game: DealerGame, settings: Settings, quick: bool, by_taps: bool, question: str | None) -> Call:
    guesser, guesses = short(game.called(game.guesser)), " and ".join(map(rank_text, game.guesses))
    if game.hint:
        said = Call(game.hint.upper(), f"than {guesses}", f"{guesser}, guess again")
    elif game.under_way:
        detail = (
            f"{guesser} guessed {guesses}"
            if guesses
            else f"{guesser} {_HOW[game.quick.how if game.quick else None]}"
        )
        if not by_taps:
            said = Call(
                "Show the card",
                detail,
                "Hold it up to the tablet" if settings.mounting.mode == "shown" else "Flip it",
            )
        elif len(game.guesses) == 1:
            said = Call("Higher or lower?", detail, "Guess again, or tap in a hit")
        else:
            said = Call("Flip the card", detail, "Tap it in")
    else:
        prompt = f"{guesser}: a hit, or the last wrong rank" if quick else f"{guesser}, tap your guess"
        prompt = "Card read. " * game.holding + prompt
        if game.turns:
            said = Call(verdict(game, game.turns[-1], settings), story(game, game.turns[-1]), prompt)
        else:
            said = Call(f"{guesser} guesses", f"{short(game.called(game.dealer))} deals", prompt)
    if question:
        return said._replace(
            prompt="Already played" if question == "played" else "Different card: replace it?"
        )
    if game.over:
        return Call(_ending(game, settings), "Game over", said.headline if game.turns else "")
    return said


def calls(before: DealerGame, game: DealerGame, settings: Settings) -> list[str]:
    said: list[str] = []
    if len(game.turns) > len(before.turns):
        turn = game.turns[-1]
        verb = "drinks" if settings.drinking(game.called(turn.drinker)) else "scores"
        said = [f"{'guesser' if turn.how == 'miss' else 'dealer'} {verb}", str(settings.poured(turn.sips))]
        said += ["new dealer"] * (game.dealer != turn.dealer)
    elif game.hint and game.hint != before.hint:
        said = [game.hint]
    if game.over and not before.over:
        said.append(
            "dealer does a shot"
            if game.shots and settings.drinking(game.called(game.dealer))
            else "game over"
        )
    return said


def rules(house: DealerRules) -> dict[str, object]:
    """What fills the blanks in rules.txt."""
    return {
        "first": counted(house.first_hit, "sip"),
        "second": counted(house.second_hit, "sip"),
        "misses": counted(house.misses_to_pass, "missed turn"),
        "ace": house.value(ACE),
    }
