"""Why the referee said no. Every message is fit to show to a player."""


class Refused(ValueError):
    """An action or a record that cannot be played. Nothing has changed."""


class Malformed(Refused):
    """It is not an action, a card or a house rule at all."""


class OutOfTurn(Refused):
    """It is a real action, but not now, or not by this player."""


class AlreadyPlayed(Refused):
    """The card is somewhere else in this game or hand."""
