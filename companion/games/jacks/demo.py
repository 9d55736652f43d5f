"""A table that plays a short game of Jacks and Piss."""

import random
from collections.abc import Sequence

from companion.pages.shell.catalogue import DemoMove
from companion.referee.actions import Flip
from companion.referee.cards import Card
from companion.referee.jacks.actions import Bet, Call, Check, Declare, Show
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.poker import strength

_GOING_IN = (3, 2, 2, 1)  # how many go in, hand by hand
_BETTING_HAND, _BET = 2, 2


def next_move(game: JacksGame, deck: Sequence[Card]) -> DemoMove:
    deck = random.Random(len(game.hands)).sample(deck, len(deck))
    hand = game.hand
    if hand is None:
        return DemoMove(Flip(deck[-1]), (deck[-1],))
    cards = {player: tuple(deck[4 * player : 4 * player + 4]) for player in hand.players}
    best_first = sorted(cards, key=lambda player: strength(cards[player], hand.piss), reverse=True)
    player = hand.to_show[0] if hand.to_act is None else hand.to_act
    name = game.called(player)
    if hand.phase == "declare":
        going_in = _GOING_IN[min(game.number, len(_GOING_IN)) - 1]
        return DemoMove(Declare(name, player in best_first[:going_in]))
    if hand.phase == "show":
        hands = {player: cards[player] for player in hand.to_show}
        return DemoMove(Show(name, cards[player]), shuffle=True, hands=hands)
    if hand.level:
        return DemoMove(Call(name))
    bets = player == best_first[0] and game.number == _BETTING_HAND
    return DemoMove(Bet(name, _BET) if bets else Check(name))
