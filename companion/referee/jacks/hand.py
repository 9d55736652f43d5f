"""The house rules of Jacks and Piss, and one hand as a value that can be scored alone."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from companion.referee import limits
from companion.referee.cards import Card
from companion.referee.house import HouseRules, rule
from companion.referee.jacks.poker import Strength, strength
from companion.referee.ledger import minus, plus, share

HAND = 4  # cards
KITTY = -1  # stands in for a player's id
Phase = Literal["declare", "bet", "show", "done"]
_CHIPS = range(1, limits.CHIPS + 1)


@dataclass(frozen=True)
class JacksRules(HouseRules):
    ante: int = rule(
        1, "Ante", (1, 2, 3, 4, 5, 10, 20, 25, 50, 100), _CHIPS, "From everyone, when the pot is empty"
    )
    cap: int | None = rule(
        None,
        "Most a loser pays",
        (None, 5, 10, 20, 40, 50, 100, 200, 500, 1000),
        _CHIPS,
        "Limits matching the pot",
    )
    kitty: bool = rule(False, "Deal a kitty", (False, True), note="A spare hand that must be beaten")
    draw_limit: int | None = rule(
        None, "Draw limit", (None, 0, 1, 2, 3, 4), range(5), "Cards that each player may swap"
    )
    bet_limit: int | None = rule(
        None,
        "Bet limit",
        (None, 1, 2, 5, 10, 20, 50, 100, 200, 500),
        _CHIPS,
        "Most from one player in a hand",
    )

    def match(self, pot: int) -> int:
        """What it costs to go in for this pot and lose."""
        return pot if self.cap is None else min(pot, self.cap)


@dataclass(frozen=True)
class Part:
    """What one player did in a hand."""

    player: int
    in_: bool | None = None
    drew: int | None = None
    bet: int = 0
    acted: bool = False
    folded: bool = False
    conceded: bool = False  # folded only at the showdown, and so had met every bet
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Hand:
    rules: JacksRules
    piss: Card
    stake: int  # the pot before any bets
    parts: tuple[Part, ...]  # from the dealer's left, so the dealer is last
    last_to_act: int = -1  # a place in `parts`
    kitty: tuple[Card, ...] = ()
    picked: tuple[int, ...] = ()

    @property
    def dealer(self) -> int:
        return self.parts[-1].player

    @property
    def players(self) -> list[int]:
        return [part.player for part in self.parts]

    @property
    def begun(self) -> bool:
        """Whether anyone has declared."""
        return any(part.in_ is not None for part in self.parts)

    @property
    def entered(self) -> list[Part]:
        return [part for part in self.parts if part.in_]

    @property
    def standing(self) -> list[Part]:
        return [part for part in self.entered if not part.folded]

    @property
    def callers(self) -> list[Part]:
        """Those who did not fold during the betting."""
        return [part for part in self.entered if part.conceded or not part.folded]

    @property
    def level(self) -> int:
        """The total that every caller must have bet."""
        return max((part.bet for part in self.callers), default=0)

    @property
    def bets(self) -> dict[int, int]:
        """A correction may leave one player in alone, and then there was nobody to bet against."""
        if len(self.entered) < 2:
            return {}
        return {part.player: part.bet for part in self.entered}

    @property
    def pot(self) -> int:
        return self.stake + sum(self.bets.values())

    def part(self, player: int) -> Part:
        return self.parts[self.players.index(player)]

    def change(self, player: int, **changes: Any) -> "Hand":
        parts = (replace(part, **changes) if part.player == player else part for part in self.parts)
        return replace(self, parts=tuple(parts))

    @property
    def to_act(self) -> int | None:
        """Who declares or bets next."""
        for part in self.parts:
            if part.in_ is None:
                return part.player
        standing, level, start = self.standing, self.level, self.last_to_act + 1
        if len(standing) < 2:
            return None
        for part in self.parts[start:] + self.parts[:start]:
            if part in standing and (not part.acted or part.bet < level):
                return part.player
        return None

    @property
    def contenders(self) -> list[int]:
        """Who can still win: the players standing, and last the kitty."""
        standing = [part.player for part in self.standing]
        return [*standing, KITTY] if self.rules.kitty and self.entered else standing

    @property
    def to_show(self) -> list[int]:
        """Whose cards are still needed to decide the hand. The kitty comes last."""
        contenders, shown = self.contenders, self.shown
        if self.picked or len(contenders) < 2:
            return []
        return [player for player in contenders if player not in shown]

    @property
    def phase(self) -> Phase:
        if any(part.in_ is None for part in self.parts):
            return "declare"
        if self.to_act is not None:
            return "bet"
        return "show" if self.to_show else "done"

    @property
    def shown(self) -> dict[int, tuple[Card, ...]]:
        hands = {KITTY: self.kitty} | {part.player: part.cards for part in self.entered}
        return {player: cards for player, cards in hands.items() if cards}

    def ranking(self) -> list[tuple[int, Strength]]:
        """The hands shown, best first. The kitty goes ahead of its equals."""
        return sorted(self._strengths, key=lambda pair: pair[1], reverse=True)

    @cached_property
    def _strengths(self) -> list[tuple[int, Strength]]:
        """Kept, because the recap asks every hand of the night again after each tap."""
        return [(player, strength(cards, self.piss)) for player, cards in self.shown.items()]

    @property
    def winners(self) -> list[int]:
        """Of a finished hand: players clockwise from the dealer's left, the kitty, or nobody."""
        contenders = self.contenders
        if self.picked:
            return [player for player in contenders if player in self.picked]
        if len(contenders) < 2:
            return contenders
        ranking = [(player, hand) for player, hand in self.ranking() if player in contenders]
        best = [player for player, hand in ranking if hand == ranking[0][1]]
        return [KITTY] if KITTY in best else best

    @property
    def ends_game(self) -> bool:
        return len(self.entered) == 1 and self.winners != [KITTY]

    @property
    def chips(self) -> dict[int, int]:
        """What the hand has won or cost each player so far."""
        bets = minus({}, self.bets)
        if self.phase != "done":
            return bets
        winners = [player for player in self.winners if player != KITTY]
        losses = {p.player: -self.rules.match(self.stake) for p in self.entered if p.player not in winners}
        winnings = share(self.pot, winners) if winners else {}
        return plus(plus(bets, losses), winnings)
