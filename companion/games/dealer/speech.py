"""What the tablet says aloud in Fuck the Dealer."""

from companion.games.dealer.words import poured
from companion.referee.cards import rank_word
from companion.referee.dealer.events import DealPassed, Hinted, TurnEnded
from companion.referee.dealer.game import LAST_CARDS, DealerGame
from companion.referee.dealer.turn import Turn
from companion.referee.events import Event, GameEnded
from companion.settings import Settings

OWN_CALLS = (
    *("higher", "lower", "new dealer", "dealer does a shot"),
    *("dealer drinks", "dealer scores", "guesser drinks", "guesser scores"),
)


def _last_drink(game: DealerGame) -> tuple[str, int]:
    amount, is_drunk = poured(game, len(game.turns))
    return "drinks" if is_drunk else "scores", amount


def _drinker(turn: Turn) -> str:
    return "guesser" if turn.how == "miss" else "dealer"


def _is_shot_due(game: DealerGame) -> bool:
    """Even if it is not known who deals."""
    if game.shots:
        return bool(game.extras_drunk["shots"])
    return game.cards_left <= LAST_CARDS and not game.ledger.last_pouring.points


def says(event: Event, game: DealerGame, settings: Settings) -> str:
    match event:
        case TurnEnded(turn) if turn.is_open:
            return rank_word(turn.card.rank)
        case TurnEnded(turn):
            verb, amount = _last_drink(game)
            who = game.called(turn.drinker) if turn.is_drinker_known else f"The {_drinker(turn)}"
            return f"{rank_word(turn.card.rank)}. {who} {verb} {amount}"
        case DealPassed(to):
            return f"{game.called(to)} deals now"
        case GameEnded() if game.extras_drunk["shots"]:
            return f"{game.called(game.dealer)} does a shot"
    return ""


def cue(game: DealerGame) -> str:
    if game.is_presumed:  # a wrong name, said aloud, would start an argument
        return "Guess again" if game.hint else ""
    guesser = game.called(game.guesser)
    if game.hint:
        return f"{guesser}, guess again"
    return "" if game.under_way else f"{guesser}, your guess"


def calls(event: Event, game: DealerGame, settings: Settings) -> list[str]:
    match event:
        case Hinted(hint):
            return [hint]
        case TurnEnded(turn) if not turn.is_open:
            verb, amount = _last_drink(game)
            return [f"{_drinker(turn)} {verb}", str(amount)]
        case DealPassed():
            return ["new dealer"]
        case GameEnded() if _is_shot_due(game):
            return ["dealer does a shot"]
    return []
