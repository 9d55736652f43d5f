"""The queue of cards that wait for the game. It is stored beside the game, and is no part of its record."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from companion.referee.cards import Card, parse_card
from companion.session.shown import Origin, Priority, Shown
from companion.storage.recorded_game import RecordedGame

_USED_KEPT = 60  # entries that Undo can bring back. The whole queue is written at each change


def _to_row(shown: Shown) -> dict[str, Any]:
    return asdict(shown) | {"cards": [str(card) for card in shown.cards]}


def _from_row(row: dict[str, Any]) -> Shown:
    shown = Shown(**row)
    return replace(
        shown,
        cards=tuple(map(parse_card, row["cards"])),
        priority=Priority(shown.priority),
        origin=Origin(shown.origin) if shown.origin else None,
    )


def _from_hands(rows: list[Any]) -> list[Shown]:
    """Journal format 3 kept only the hands of a showdown, each with an owner."""
    return [
        Shown(
            number,
            tuple(map(parse_card, cards)),
            after,
            is_public=face_up or origin != Origin.PHONE,
            is_whole=True,
            owner=owner,
            origin=Origin(origin),
        )
        for number, (owner, cards, origin, after, face_up) in enumerate(rows, 1)
    ]


class CardQueue:
    def __init__(self, recorded: RecordedGame) -> None:
        self._recorded = recorded
        self._kept: list[Shown] = []  # in order, with those that were used
        with suppress(TypeError, ValueError):  # the game itself is whole without them
            self._kept = self._stored()
        self._last_number = max((shown.number for shown in self._kept), default=0)

    def _stored(self) -> list[Shown]:
        want = self._recorded.match.game.want()
        match self._recorded.aside:
            case {"shown": list(rows)}:
                return [_from_row(row) for row in rows]
            case {"round": round_, "hands": list(rows)} if want and want.owners:
                return _from_hands(rows) if round_ == str(want.subject) else []
        return []

    @property
    def moves(self) -> int:
        """How many the game has had, less those that were undone."""
        return len(self._recorded.match.past)

    def _is_used(self, shown: Shown) -> bool:
        return shown.used_at is not None and shown.used_at <= self.moves

    @property
    def waiting(self) -> list[Shown]:
        return [shown for shown in self._kept if not self._is_used(shown)]

    def settled_in(self, round_: int) -> list[Shown]:
        return [shown for shown in self._kept if self._is_used(shown) and shown.settled_in == round_]

    def find(self, number: int) -> Shown | None:
        return next((shown for shown in self.waiting if shown.number == number), None)

    def make(self, cards: tuple[Card, ...], **fields: Any) -> Shown:
        """A new entry, which is not in the queue until it is kept."""
        self._last_number += 1
        return Shown(self._last_number, cards, self.moves, **fields)

    def keep(self, waiting: Sequence[Shown]) -> None:
        """Make these the entries that wait."""
        used = [shown for shown in self._kept if self._is_used(shown)]
        kept = [*used[-_USED_KEPT:], *waiting]
        if kept != self._kept:
            self._kept = kept
            self._recorded.keep_aside({"shown": [_to_row(shown) for shown in kept]})

    def keep_for_move(self, waiting: Sequence[Shown], taken: Collection[int]) -> None:
        """Call just before a move is stored. If it never is, the entries that it takes still wait."""
        used_at = self.moves + 1
        self.keep([replace(shown, used_at=used_at if shown.number in taken else None) for shown in waiting])
