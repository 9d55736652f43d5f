"""The list of games."""

from companion.referee import limits
from companion.referee.dealer.game import DealerGame
from companion.referee.game import Game
from companion.referee.jacks.game import JacksGame
from companion.referee.kings.game import KingsGame
from companion.referee.ledger import UNITS

# In the first screen's order. Each has its pages in the folder of `companion.games` that has its name.
SHIPPED = (DealerGame, JacksGame, KingsGame)

GAMES: dict[str, type[Game]] = {}  # by name: those, and any that a program has registered


def add_game(game: type[Game]) -> None:
    """Let records name this game. Raises `ValueError` if no table could play it."""
    if not limits.FEWEST_PLAYERS <= game.fewest_players <= game.most_players <= limits.PLAYERS:
        raise ValueError(
            f"the game {game.name} is for {game.fewest_players} to {game.most_players} players, "
            f"but a table seats {limits.FEWEST_PLAYERS} to {limits.PLAYERS}"
        )
    if game.unit not in UNITS:
        raise ValueError(f"the game {game.name} has the unit {game.unit!r}: use {' or '.join(UNITS)}")
    GAMES[game.name] = game


for _game in SHIPPED:
    add_game(_game)
