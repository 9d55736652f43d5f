"""Who the guys and the girls are. The table says so once, and it is remembered by people's ids."""

import json
from collections.abc import Collection, Iterator

from companion.referee.actions import Action
from companion.referee.game import Game
from companion.referee.kings.actions import Drink, FixDraw
from companion.referee.kings.game import KingsGame
from companion.referee.kings.rounds import DrawnCard
from companion.referee.kings.rules import GROUPS, Effect
from companion.session.public import PublicSession
from companion.settings import Settings


class Groups:
    """Someone may be in both, or in neither."""

    def __init__(self, settings: Settings, session: PublicSession) -> None:
        self._settings, self._session = settings, session

    def _said(self, group: Effect) -> dict[str, bool]:
        """Whether each person who has been asked about is in it."""
        return dict(json.loads(self._settings.text(f"kings {group}", "{}")))

    def _id(self, player: int) -> str:
        return str(self._session.people[player].id)

    def _members(self, draw: DrawnCard) -> list[int]:
        said = self._said(draw.effect)
        return [player for player in draw.playing if said.get(self._id(player))]

    def _has_news(self, draw: DrawnCard) -> bool:
        return set(draw.named).intersection(draw.playing) != set(self._members(draw))

    def unasked(self, draw: DrawnCard) -> list[int]:
        """Those of whom the table has yet to say whether they are in this card's group.

        Tapping some faces says that the others are not in it. It says nothing of someone who drinks
        as a mate, since the table has no reason to tap them.
        """
        if draw.effect not in GROUPS:
            return []
        said = self._said(draw.effect)
        in_doubt = draw.mates_drinking if self._has_news(draw) else draw.playing
        return [player for player in in_doubt if self._id(player) not in said]

    def is_empty(self, draw: DrawnCard) -> bool:
        """Whether the table has said that nobody is in this card's group."""
        return draw.effect in GROUPS and not self._members(draw) and not self.unasked(draw)

    def remember(self, draw: DrawnCard, unasked: Collection[int] = ()) -> None:
        """Keep who is in this card's group, and who is not. Those who are `unasked` stay so."""
        known = (player for player in draw.playing if player not in unasked)
        said = self._said(draw.effect) | {self._id(player): player in draw.named for player in known}
        self._settings.keep(f"kings {draw.effect}", json.dumps(said))

    def _learn(self, game: KingsGame) -> None:
        """Only as the next card comes, so that a tap that was undone teaches nothing."""
        latest = {draw.effect: draw for draw in game.draws if draw.effect in GROUPS}
        for draw in filter(self._has_news, latest.values()):
            self.remember(draw, self.unasked(draw))

    def _naming(self, before: KingsGame, game: KingsGame) -> Iterator[Action]:
        were = {draw.number: draw.effect for draw in before.draws}
        for number, draw in enumerate(game.draws, 1):
            if (
                draw.effect in GROUPS
                and were.get(draw.number) != draw.effect
                and (members := self._members(draw))
            ):
                names = tuple(map(game.called, members))
                yield Drink(names) if number == len(game.draws) else FixDraw(number, players=names)

    def drinks(self, before: Game, game: Game) -> tuple[Action, ...]:
        """The line that names them, if a card has just been drawn as theirs, or corrected to it."""
        assert isinstance(before, KingsGame) and isinstance(game, KingsGame)
        if game.out != before.out or len(game.draws) > len(before.draws):
            self._learn(before)
        return tuple(self._naming(before, game))
