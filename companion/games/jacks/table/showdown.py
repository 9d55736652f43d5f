"""What the screen asks for at a showdown, and the keys that go with it."""

from functools import partial

from companion.games.jacks.table.hands import HAND
from companion.games.jacks.view import JacksView
from companion.games.jacks.winners import Winners
from companion.pages.play import questions
from companion.pages.play.screen import GameScreen
from companion.pages.shell.dialogs import Menu
from companion.pages.shell.pickers import CardPicker
from companion.pages.toolkit import theme
from companion.pages.toolkit.sketch import Choice
from companion.pages.toolkit.words import sentence
from companion.referee.cards import Card
from companion.referee.jacks.actions import Concede, PickWinner
from companion.referee.jacks.game import JacksGame
from companion.referee.jacks.hand import KITTY, Hand
from companion.session.public import InHiddenHand


def called_on(screen: GameScreen[JacksGame]) -> int | None:
    """Whose hand is wanted now. None where they are turned over in any order."""
    watching = screen.session.watching
    if screen.looks_down and (watching.subject is None or watching.question):
        return None
    return screen.session.waiting.turn


def _whose(screen: GameScreen[JacksGame]) -> str:
    player = screen.session.waiting.turn
    return "the kitty" if player is None or player == KITTY else f"{screen.view.who(player)}'s hand"


def headline(screen: GameScreen[JacksGame]) -> str:
    if question := screen.question:
        return f"{question.words} Tap their seat"
    if screen.is_flipped_by(screen.session.waiting.turn):
        return "Turn over the kitty" if screen.session.waiting.due == (KITTY,) else "Turn your hands over"
    return f"{'Show' if screen.view.camera_for(screen.session.waiting.turn) else 'Tap in'} {_whose(screen)}"


def where(screen: GameScreen[JacksGame]) -> str:
    """The device that the next hand is shown to, if it is held up."""
    turn = screen.session.waiting.turn
    camera = "" if screen.is_flipped_by(turn) else screen.view.camera_for(turn)
    return f"Hold it up to {camera}" if camera else ""


def ask_card(screen: GameScreen[JacksGame], hand: Hand, instead_of: Card | None, title: str = "") -> None:
    """Ask for a card that the hand being read lacks, or for the right one `instead_of` a misread."""
    session, gathered = screen.session, screen.session.watching.gathered
    title = title or ("This hand" if screen.looks_down and gathered else sentence(_whose(screen)))

    def stay_for_the_next(card: Card) -> None:
        now = session.watching.gathered
        if instead_of is None and card in now and len(now) < HAND:
            ask_card(screen, hand, None, title)

    def claimed(card: Card) -> None:
        session.claim(card, instead_of)
        stay_for_the_next(card)

    def picked(card: Card) -> None:
        try:
            session.tap_in(card, instead_of)
        except InHiddenHand as clash:
            choices = [
                Choice("It is in this one", partial(claimed, card), theme.NEXT, "Claim"),
                Choice("I tapped wrong", partial(ask_card, screen, hand, instead_of, title)),
            ]
            note = "If it is in this one, the other hand is asked for again."
            screen.device.open(Menu(screen.device, str(clash), lambda: choices, note), screen.cards_wanted)
        else:
            stay_for_the_next(card)

    out = {hand.piss, *gathered}.union(*hand.shown.values(), *session.waiting.hands.values())
    heading = f"{title}: {' '.join(card.pretty for card in gathered)}"
    picker = CardPicker(
        screen.device, heading, picked, out, allowed=lambda card: card not in out or card == instead_of
    )
    screen.device.open(picker, screen.cards_wanted)


def pick_winner(screen: GameScreen[JacksGame], view: JacksView, hand: Hand) -> Choice:
    def picked(names: tuple[str, ...]) -> None:
        view.session.do(PickWinner(names, kitty=not names))

    return Choice("Pick winner", lambda: view.device.open(Winners(view, hand, picked), screen.cards_wanted))


def pay(view: JacksView, decided: Hand) -> Choice:
    """A tap that comes late is dropped if the hands have changed."""
    winners = decided.winners
    if winners == [KITTY]:
        label = "Pay into the pot"
    else:
        label = f"Pay {view.who(winners[0])}" if len(winners) == 1 else "Split the pot"
    return Choice(label, view.session.confirm, theme.NEXT, "Pay", about=decided)


def choices(screen: GameScreen[JacksGame], view: JacksView, hand: Hand) -> list[Choice]:
    """While a hand is still due."""
    pick, waiting = pick_winner(screen, view, hand), view.session.waiting
    if question := screen.question:
        kitty = Choice("Kitty", partial(view.session.name_owner, KITTY))
        return [*([kitty] if KITTY in waiting.due else []), questions.no_choice(view, question), pick]
    player = waiting.turn
    if player is None or player == KITTY:
        return [*screen.suggestions()[:2], Choice("Concede", None), pick]
    label = f"{view.who(player)} concedes" if screen.looks_down else "Concede"
    concede = Choice(label, view.playing(Concede(view.game.called(player))), name="Concede")
    return [*screen.suggestions()[:2], concede, pick]
