"""The refusals that only this game has."""

from companion.referee.errors import Refused


class NeedsSecondGuess(Refused):
    """A correction turned a first-try hit into a turn that was never finished."""
