"""A correction changes one thing about a hand, and whatever has to change with it."""

from dataclasses import replace

from companion.referee.errors import Malformed, Refused
from companion.referee.jacks.actions import FixHand
from companion.referee.jacks.errors import NobodyStanding
from companion.referee.jacks.hand import Hand
from companion.referee.jacks.moves import dealt_in, four, pick, require_bet, require_one_deck
from companion.referee.seats import Seats


def _rejoin(hand: Hand, player: int) -> Hand:
    """Put back a player who had not folded after all. If the betting is over, they matched the bet."""
    back = hand.change(player, in_=True, folded=False, conceded=False)
    if hand.phase in ("declare", "bet"):
        return back.change(player, acted=False)
    for part in back.standing:
        back = back.change(part.player, acted=True)
    return back.change(player, bet=hand.level)


def _rebet(hand: Hand, player: int, total: int) -> Hand:
    """Correct a bet, and the calls of it too, even by players who conceded afterwards."""
    require_bet(hand, total)
    old = hand.part(player)
    if old not in hand.callers:
        if total > hand.level:
            raise Refused(f"a player who folded cannot have bet more than {hand.level}")
        return hand.change(player, bet=total)
    still_on = hand.phase == "bet"
    if still_on and not old.acted:
        raise Refused("that player has not bet yet")
    # While the betting is on, those with nothing in have yet to answer the corrected bet.
    nobody_has_called = still_on and old.bet == 0
    matched = [old] if nobody_has_called else [part for part in hand.callers if part.bet == old.bet]
    for part in matched:
        hand = hand.change(part.player, bet=total)
    for part in hand.parts:
        hand = hand.change(part.player, bet=min(part.bet, hand.level))
    return hand


def _mistaken_for(hand: Hand, one: int, other: int) -> Hand:
    if hand.phase in ("declare", "bet"):
        raise Refused("until the betting is over, use Undo for that")
    swap = {one: other, other: one}
    parts = (replace(hand.part(swap.get(player, player)), player=player) for player in hand.players)
    return replace(hand, parts=tuple(parts), picked=tuple(swap.get(p, p) for p in hand.picked))


def _correct_part(hand: Hand, player: int, fix: FixHand) -> Hand:
    if fix.in_ is not None and fix.in_ != hand.part(player).in_:
        if hand.part(player).in_ is None:
            raise Refused(f"{fix.player} has not declared yet")
        out = hand.change(player, in_=False, bet=0, folded=False, conceded=False, cards=())
        hand = _rejoin(hand, player) if fix.in_ else out
    if (fix.folded, fix.bet, fix.cards) == (None, None, None):
        return hand
    if not hand.part(player).in_ or hand.phase == "declare":
        raise Refused(f"{fix.player} has not played in this hand")
    if fix.folded is not None and fix.folded != hand.part(player).folded:
        hand = hand.change(player, folded=True) if fix.folded else _rejoin(hand, player)
    if fix.bet is not None:
        hand = _rebet(hand, player, fix.bet)
    if fix.cards is not None:
        if hand.phase == "bet":
            raise Refused("hands are shown after the betting")
        hand = hand.change(player, cards=four(fix.cards))
    return hand


def _won_instead(hand: Hand, seats: Seats, winners: tuple[str, ...] | None) -> Hand:
    """A correction removed the last player standing. Put the real winners in, at the highest bet."""
    if not winners:
        raise NobodyStanding('that leaves nobody standing: give the "winners" too')
    highest = max(part.bet for part in hand.parts)
    for name in winners:
        player = dealt_in(hand, seats, name)
        hand = hand.change(player, in_=True, folded=False, conceded=False, acted=True, bet=highest)
    return hand


def correct(hand: Hand, seats: Seats, fix: FixHand) -> Hand:
    if fix.card:
        hand = replace(hand, piss=fix.card)
    if fix.player and fix.instead:
        hand = _mistaken_for(hand, dealt_in(hand, seats, fix.player), dealt_in(hand, seats, fix.instead))
    elif fix.player:
        hand = _correct_part(hand, dealt_in(hand, seats, fix.player), fix)
    elif any(given is not None for given in (fix.instead, fix.in_, fix.folded, fix.bet, fix.cards)):
        raise Malformed("this correction needs a player")
    if fix.kitty is not None:
        if not hand.rules.kitty:
            raise Refused("there is no kitty in this hand")
        hand = replace(hand, kitty=four(fix.kitty))
    if hand.entered and not hand.contenders:
        hand = _won_instead(hand, seats, fix.winners)
    hand = replace(hand, picked=tuple(player for player in hand.picked if player in hand.contenders))
    if (fix.card or fix.cards or fix.kitty) and not replace(hand, picked=()).to_show:
        hand = replace(hand, picked=())  # the cards are all there, so they decide the hand
    if fix.winners is not None:
        if hand.phase in ("declare", "bet"):
            raise Refused("the winner is picked after the betting")
        hand = pick(hand, seats, fix.winners)
    return require_one_deck(hand)
