"""Cards, and the ways people write them."""

from typing import NamedTuple, NewType

from companion.referee.errors import Malformed

Rank = NewType("Rank", int)
JACK, QUEEN, KING, ACE = (Rank(value) for value in range(11, 15))
RANKS = tuple(Rank(value) for value in range(2, 15))
SUITS = "SHDC"
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_LONGEST_QUOTE = 50
_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()


def rank_text(rank: int) -> str:
    return str(rank) if rank <= 10 else "JQKA"[rank - JACK]


def rank_word(rank: int) -> str:
    return _WORDS[rank - 2]


def rank_plural(rank: int) -> str:
    return "sixes" if rank == 6 else rank_word(rank) + "s"


class Card(NamedTuple):
    rank: Rank
    suit: str

    def __str__(self) -> str:
        return rank_text(self.rank) + self.suit

    @property
    def pretty(self) -> str:
        return rank_text(self.rank) + SYMBOLS[self.suit]


DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
_RANK_OF = {text: rank for rank in RANKS for text in (rank_text(rank), str(rank))}
_RANK_OF |= {"T": Rank(10), "1": ACE}
_SUIT_OF = dict(zip("SHDC♠♥♦♣♤♡♢♧", SUITS * 3, strict=True))


def quote(value: object) -> str:
    """A value as it may appear in a one-line message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def parse_rank(value: object) -> Rank:
    """`"Q"`, `"t"`, `"7"` or `7`. As numbers, 11 to 13 are the courts, and 1 and 14 the ace."""
    text = str(value).strip().upper()
    if text not in _RANK_OF:
        raise Malformed(f"{quote(value)} is not a rank: use 2 to 10, J, Q, K or A")
    return _RANK_OF[text]


def parse_card(value: object) -> Card:
    """`"10H"`, `"Th"` or `"10♥"`."""
    text = value.strip().upper().rstrip("\ufe0e\ufe0f") if isinstance(value, str) else ""
    rank, suit = text[:-1].strip(), text[-1:]
    # "1H" is as likely a slip for 10H as an ace.
    if rank not in _RANK_OF or rank == "1" or suit not in _SUIT_OF:
        raise Malformed(f"{quote(value)} is not a card: write a rank and a suit, as in 10H")
    return Card(_RANK_OF[rank], _SUIT_OF[suit])
