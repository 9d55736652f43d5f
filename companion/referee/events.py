"""What happened, as the table would say it. An event holds nothing that is secret."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    """Each game adds its own kinds."""


@dataclass(frozen=True)
class GameEnded(Event):
    pass
