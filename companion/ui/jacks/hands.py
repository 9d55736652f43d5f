"""The history of hands, and correcting one."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.referee.cards import Card
from companion.referee.errors import NeedsWinner, NobodyStanding, Refused, Unfinished
from companion.referee.jacks.actions import FixHand
from companion.referee.jacks.hand import KITTY, Hand
from companion.ui import theme
from companion.ui.box import Box
from companion.ui.jacks import words
from companion.ui.page import Choice, Sheet, keys, signed
from companion.ui.players import player_choice
from companion.ui.sheets import Amount, CardPicker, Question
from companion.ui.stage import Stage, Tap
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.jacks.screen import Screen


def _hand(screen: "Screen", number: int) -> Hand:
    game = screen.game
    return game.hand if game.hand and number > len(game.hands) else game.hands[number - 1]


def _apply(screen: "Screen", fix: FixHand) -> None:
    try:
        screen.correct(fix)
    except NeedsWinner:
        _ask_winners(screen, fix)
    except NobodyStanding:
        _ask_who_stood(screen, fix)


def _refusal(screen: "Screen", fix: FixHand) -> Refused | None:
    """A correction that only needs more asking is not refused."""
    refused = screen.game.refusal(fix)
    return None if isinstance(refused, Unfinished) else refused


def _applying(screen: "Screen", fix: FixHand) -> Tap | None:
    return None if _refusal(screen, fix) else partial(_apply, screen, fix)


def _ask_who_stood(screen: "Screen", fix: FixHand) -> None:
    hand, called = _hand(screen, fix.hand), screen.game.called
    others = [part for part in hand.parts if called(part.player) != fix.player]
    choices = []
    for part in others:
        won = screen.correcting(replace(fix, winners=(called(part.player),)))
        story = "\ndid not fold" if part.in_ else "\nwas in"
        choices.append(player_choice(screen, part.player, won, story))
    if fix.in_ is False:
        all_out = [FixHand(fix.hand, player=called(part.player), in_=False) for part in others if part.in_]
        choices.append(Choice("Nobody was in", screen.correcting(*all_out, fix)))
    screen.ask(f"Then who won hand {fix.hand}?", "Everyone else had folded or was out.", choices)


def _ask_winners(screen: "Screen", fix: FixHand) -> None:
    hand = screen.game.corrected(fix)
    screen.app.open(Winners(screen, hand, lambda names: screen.correct(replace(fix, winners=names))))


def _pick_card(screen: "Screen", title: str, fix: Callable[[Card], FixHand], out: Collection[Card]) -> None:
    def picked(card: Card) -> None:
        _apply(screen, fix(card))

    def allowed(card: Card) -> bool:
        return _refusal(screen, fix(card)) is None

    screen.app.open(CardPicker(screen.app, title, picked, out, allowed=allowed))


def fix_piss(screen: "Screen", number: int) -> None:
    title = f"The {screen.piss} was not {_hand(screen, number).piss.pretty} but…"
    _pick_card(screen, title, partial(FixHand, number), ())


def _fix_card(screen: "Screen", number: int, player: int, old: Card) -> None:
    hand = _hand(screen, number)

    def fix(new: Card) -> FixHand:
        cards = tuple(new if card == old else card for card in hand.shown[player])
        if player == KITTY:
            return FixHand(number, kitty=cards)
        return FixHand(number, player=screen.game.called(player), cards=cards)

    _pick_card(screen, f"Not {old.pretty} but…", fix, {hand.piss}.union(*hand.shown.values()))


def _shown_row(screen: "Screen", stage: Stage, box: Box, number: int, player: int, tap: Tap | None) -> None:
    """A player's part in a hand. A tap on a card corrects it."""
    hand = _hand(screen, number)
    won = hand.phase == "done" and player in hand.winners
    cards = hand.shown.get(player, ())
    if cards:
        strip, box = box.right(4 * 48 + 6, 2)
        for place, card in enumerate(cards):
            cell = strip._replace(x=strip.x + place * 50, w=48)
            stage.card(cell, card, f"shown {card}", partial(_fix_card, screen, number, player, card))
    chips = signed(hand.chips[player]) if hand.chips.get(player) else ""
    heading = " ".join(filter(None, (screen.who(player), "wins" * won, chips)))
    look = theme.NEXT if won else Look(theme.PANEL, theme.CHALK)
    stage.key(box, "", tap, look, name=f"part {screen.who(player)}")
    text = box.inset(7, 1)
    if cards:
        wilds, text = text.bottom(max(box.h * 0.3, 16), 0)
        stage.text(wilds, words.wilds_as(hand, player), 16, look.ink, align="left")
    stage.text(text, f"{heading}: {words.part(hand, player)}", 20, look.ink, align="left")


def showdown_rows(screen: "Screen", stage: Stage, box: Box, hand: Hand, tap: Tap) -> None:
    """The latest hand's cards, best first."""
    tall = 72 if stage.upright else 48
    for cell, (player, _) in screen.listed(stage, box, hand.ranking(), tall, most=72):
        _shown_row(screen, stage, cell, len(screen.game.hands), player, tap)


def _open_part(screen: "Screen", number: int, player: int) -> None:
    hand, name = _hand(screen, number), screen.game.called(player)
    part, fix = hand.part(player), FixHand(number, player=name)
    choices = [Choice("Was out" if part.in_ else "Was in", _applying(screen, replace(fix, in_=not part.in_)))]
    if part.in_:
        bet = Amount(
            screen.app,
            f"{screen.who(player)} bet in all",
            part.bet,
            lambda total: _apply(screen, replace(fix, bet=total)),
            refusal=lambda total: _refusal(screen, replace(fix, bet=total)),
        )
        another_bet = None if _refusal(screen, replace(fix, bet=0)) else partial(screen.app.open, bet)
        others = [
            player_choice(screen, p, _applying(screen, replace(fix, instead=screen.game.called(p))))
            for p in hand.players
            if p != player
        ]
        choices += [
            Choice("It was someone else", screen.asking("Who was it?", others)),
            Choice(
                "Did not fold" if part.folded else "Folded",
                _applying(screen, replace(fix, folded=not part.folded)),
            ),
            Choice("Another bet", another_bet),
        ]
    screen.ask(f"Hand {number}: {screen.who(player)}", "What really happened?", choices)


def open_hand(screen: "Screen", number: int) -> None:
    screen.app.open(HandPage(screen, number))


class HandPage(Sheet):
    def __init__(self, screen: "Screen", number: int) -> None:
        super().__init__(screen.app)
        self._screen, self._number = screen, number
        self.title = f"Hand {number}: tap what was wrong"

    def body(self, stage: Stage, box: Box) -> None:
        screen, number = self._screen, self._number
        hand = _hand(screen, number)
        row, box = box.top()
        decided = hand.entered and hand.phase in ("show", "done")
        choices = [
            Choice(
                f"{screen.piss.capitalize()}: {hand.piss.pretty}",
                partial(fix_piss, screen, number),
                name="Piss",
            ),
            Choice("Change the winner", partial(_ask_winners, screen, FixHand(number)) if decided else None),
        ]
        keys(stage, row, choices)
        ranked = [player for player, _ in hand.ranking()]
        others = sorted((p for p in hand.players if p not in ranked), key=lambda p: not hand.part(p).in_)
        for cell, player in self.listed(stage, box, ranked + others, 64 if stage.upright else 52, most=72):
            tap = (
                partial(_ask_winners, screen, FixHand(number))
                if player == KITTY
                else partial(_open_part, screen, number, player)
            )
            _shown_row(screen, stage, cell, number, player, tap)


class Hands(Sheet):
    title = "Tap a hand to correct it"

    def __init__(self, screen: "Screen") -> None:
        super().__init__(screen.app)
        self._screen = screen

    def body(self, stage: Stage, box: Box) -> None:
        screen, game = self._screen, self._screen.game
        numbers = range(len(game.hands) + bool(game.hand), 0, -1)
        if not numbers:
            stage.text(box, "No hands yet", 28, theme.DIM)
        for cell, number in self.listed(stage, box, numbers, 58, 1 if stage.upright else 2, 68):
            hand = _hand(screen, number)
            card, line = cell.left()
            stage.card(card, hand.piss, f"card {number}", partial(fix_piss, screen, number))
            text = f"{number}. {words.result(screen, hand) if hand.phase == 'done' else 'Under way'}"
            stage.key(line, text, partial(open_hand, screen, number), name=f"hand {number}", align="left")


class Winners(Question):
    """Gives the winners' names, or none for the kitty."""

    def __init__(self, screen: "Screen", hand: Hand, done: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__(screen.app, "Who won? Tap several for a tie")
        self._screen, self._done = screen, done
        self._candidates = hand.contenders
        self._chosen: set[int] = set()

    def _toggle(self, player: int) -> None:
        self._chosen = {KITTY} if player == KITTY else (self._chosen - {KITTY}) ^ {player}

    def body(self, stage: Stage, box: Box) -> None:
        screen = self._screen
        done, box = box.bottom(60)
        names = tuple(screen.game.called(p) for p in self._candidates if p in self._chosen - {KITTY})
        stage.key(
            done, "Done", partial(self.answer, self._done, names) if self._chosen else None, theme.NEXT, 24
        )
        for cell, player in self.listed(stage, box, self._candidates, across=2 if stage.upright else 3):
            chosen = player in self._chosen
            look = theme.CHOSEN if chosen else theme.PLAIN
            stage.key(
                cell,
                screen.who(player) + " won" * chosen,
                partial(self._toggle, player),
                look,
                24,
                name=f"winner {screen.who(player)}",
            )
