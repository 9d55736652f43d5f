"""The questions by which a hand is corrected."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from companion.games.jacks.view import JacksView
from companion.games.jacks.winners import Winners
from companion.pages.shell.pickers import CardPicker
from companion.pages.toolkit.sketch import Choice, Tap
from companion.referee.cards import Card
from companion.referee.errors import Refused
from companion.referee.jacks.actions import FixHand
from companion.referee.jacks.errors import NeedsWinner, NobodyStanding, Unfinished
from companion.referee.jacks.hand import KITTY


def _apply(view: JacksView, fix: FixHand) -> None:
    try:
        view.correct(fix)
    except NeedsWinner:
        ask_winners(view, fix)
    except NobodyStanding:
        _ask_who_stood(view, fix)


def _refusal(view: JacksView, fix: FixHand) -> Refused | None:
    """A correction that only needs more asking is not refused."""
    refused = view.game.refusal(fix)
    return None if isinstance(refused, Unfinished) else refused


def _applying(view: JacksView, fix: FixHand) -> Tap | None:
    return None if _refusal(view, fix) else partial(_apply, view, fix)


def _ask_who_stood(view: JacksView, fix: FixHand) -> None:
    called = view.game.called
    others = [part for part in view.hand(fix.hand).parts if called(part.player) != fix.player]
    choices = []
    for part in others:
        won = view.correcting(replace(fix, winners=(called(part.player),)))
        choices.append(view.player_choice(part.player, won, "did not fold" if part.in_ else "was in"))
    if fix.in_ is False:
        all_out = [FixHand(fix.hand, player=called(part.player), in_=False) for part in others if part.in_]
        choices.append(Choice("Nobody was in", view.correcting(*all_out, fix)))
    view.ask(f"Then who won hand {fix.hand}?", "Everyone else had folded or was out.", choices)


def ask_winners(view: JacksView, fix: FixHand) -> None:
    hand = view.game.corrected(fix)
    view.device.open(Winners(view, hand, lambda names: view.correct(replace(fix, winners=names))))


def _pick_card(
    view: JacksView, number: int, title: str, fix: Callable[[Card], FixHand], out: Collection[Card]
) -> None:
    def picked(card: Card) -> None:
        _apply(view, fix(card))

    def allowed(card: Card) -> bool:
        return _refusal(view, fix(card)) is None

    view.device.open(CardPicker(view.device, title, picked, out, allowed=allowed), view.about_hand(number))


def fix_piss(view: JacksView, number: int) -> None:
    title = f"The {view.piss} was not {view.hand(number).piss.pretty} but…"
    _pick_card(view, number, title, partial(FixHand, number), ())


def fix_card(view: JacksView, number: int, player: int, old: Card) -> None:
    hand = view.hand(number)

    def fix(new: Card) -> FixHand:
        cards = tuple(new if card == old else card for card in hand.shown[player])
        if player == KITTY:
            return FixHand(number, kitty=cards)
        return FixHand(number, player=view.game.called(player), cards=cards)

    _pick_card(view, number, f"Not {old.pretty} but…", fix, {hand.piss}.union(*hand.shown.values()))


def fix_part(view: JacksView, number: int, player: int) -> None:
    hand = view.hand(number)
    part, fix = hand.part(player), FixHand(number, player=view.game.called(player))
    choices = [Choice("Was out" if part.in_ else "Was in", _applying(view, replace(fix, in_=not part.in_)))]
    if part.in_:
        bet = view.pad(
            f"{view.who(player)} bet in all",
            part.bet,
            lambda total: _apply(view, replace(fix, bet=total)),
            refusal=lambda total: _refusal(view, replace(fix, bet=total)),
        )
        another_bet = None if _refusal(view, replace(fix, bet=0)) else partial(view.device.open, bet)
        others = [
            view.player_choice(other, _applying(view, replace(fix, instead=view.game.called(other))))
            for other in hand.players
            if other != player
        ]
        switch_fold = _applying(view, replace(fix, folded=not part.folded))
        choices += [
            Choice("It was someone else", view.asking("Who was it?", others)),
            Choice("Did not fold" if part.folded else "Folded", switch_fold),
            Choice("Another bet", another_bet),
        ]
    view.ask(f"Hand {number}: {view.who(player)}", "What really happened?", choices)
