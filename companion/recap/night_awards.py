"""The awards that go by a total. A game has its own, but a night's go by the whole night."""

from collections.abc import Iterator, Sequence

from companion.people.writing import short
from companion.recap.boards import Board, Standing
from companion.recap.results import NamedAward

SHARK, SPONSOR = "Shark", "Sponsor"
THIRSTIEST, SPARED, PUNCHING_BAG, LIGHTEST = (
    "Thirstiest",
    "Dodged a hangover",
    "Punching bag",
    "Got off lightly",
)
TITLES = (SHARK, SPONSOR, THIRSTIEST, SPARED, PUNCHING_BAG, LIGHTEST)
_TIED_NAME = 10  # letters


def tied_with(names: Sequence[str]) -> str:
    """What an award's detail ends with, given the others who did just as well."""
    if len(names) == 1:
        return f", tied with {short(names[0], _TIED_NAME)}"
    return f", tied with {len(names)} others" if names else ""


def _award(title: str, winners: Sequence[Standing], verb: str = "") -> Iterator[NamedAward]:
    """For the first of them, if there is one."""
    for place in winners[:1]:
        amount = f"{verb} {place.figure.lstrip('+−')} {place.word}".strip()
        equals = [other.name for other in winners[1:] if other.rank == place.rank]
        yield NamedAward(title, place.name, place.person, amount + tied_with(equals))


def night_awards(board: Board) -> Iterator[NamedAward]:
    places = board.places
    last = [place for place in places if place.rank == places[-1].rank > 1]
    if not last:  # what everyone wins is no award
        return
    if board.unit.is_money:
        yield from _award(SPONSOR, [place for place in last if place.gain < 0], "Gave away")
        yield from _award(SHARK, [place for place in places if place.gain > 0], "Won")
        return
    drinkers = [place for place in places if place.word.startswith("sip")]
    spared = [place for place in places if place.rank == 1 and place not in drinkers]
    yield from _award(THIRSTIEST, [place for place in drinkers if place.total])
    yield from _award(SPARED if drinkers else PUNCHING_BAG, spared)
    yield from _award(LIGHTEST, last)
