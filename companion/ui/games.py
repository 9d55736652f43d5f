"""A game's screen is `Screen` in the package that has the game's name."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.ui.game import GameScreen


def screen_of(game: str) -> "type[GameScreen]":
    screen: type[GameScreen] = import_module(f"companion.ui.{game}.screen").Screen
    return screen


def title_of(game: str, clean: bool) -> str:
    return screen_of(game).titles[clean]
