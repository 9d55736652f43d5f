"""The refusals that only this game has."""

from companion.referee.errors import Refused


class Unfinished(Refused):
    """A correction that is valid but incomplete. The table must be asked for the rest."""


class NeedsWinner(Unfinished):
    """A late correction left a hand that the cards on record cannot decide."""


class NobodyStanding(Unfinished):
    """A correction took away the one player who had not folded."""
