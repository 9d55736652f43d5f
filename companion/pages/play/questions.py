"""The questions about a waiting card: their words, their sounds, and the answers that any game has."""

from functools import partial
from typing import Any

from companion.pages.play.view import View
from companion.pages.shell.catalogue import GameKind, QuestionText
from companion.pages.shell.pickers import card_look
from companion.pages.toolkit import sounds, theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Choice, Sketch
from companion.pages.toolkit.theme import Size
from companion.referee.cards import Card
from companion.referee.game import DIFFERENT, EARLY, PLAYED, WHOSE, Question

BANNER = 104  # the height that a question takes from a game that has no place of its own for one
_SHARED = {
    PLAYED: QuestionText("Already played", "Count it anyway", "Ignore", sounds.ALREADY_PLAYED),
    DIFFERENT: QuestionText(
        "Different card: replace it?", "Replace it", "Keep it", sounds.DIFFERENT_CARD, no_is_likelier=True
    ),
    EARLY: QuestionText("Use the card that was shown?", "Use it", "Discard it"),
    WHOSE: QuestionText("Whose hand is this?", no="Not a hand"),
}


def text_of(question: Question, kind: GameKind) -> QuestionText:
    return kind.questions.get(question) or _SHARED[question]


def card_choice(view: View[Any], card: Card, label: str) -> Choice:
    return Choice(label, partial(view.session.tap_in, card), card_look(card), f"maybe {card}")


def answers(view: View[Any], text: QuestionText) -> list[Choice]:
    """The keys for the question that is being asked. Each is about that card alone, and no later one."""
    session, watching, want = view.session, view.session.watching, view.game.want()
    number = watching.about
    assert number is not None
    no_look = theme.NEXT if text.no_is_likelier else theme.PLAIN
    no = Choice(text.no, partial(session.discard, number), no_look, about=number)
    if watching.question != WHOSE:
        return [Choice(text.yes, partial(session.allow, number), about=number), no]
    owners = [
        Choice(view.who(owner), partial(session.claim, number, owner), name=f"owner {owner}", about=number)
        for owner in (want.owners if want else ())
    ]
    return [*owners, no]


def banner(sketch: Sketch, box: Box, view: View[Any], text: QuestionText, keys: list[Choice]) -> None:
    """The question, beside the cards that it is about and over its keys."""
    asked = view.session.waiting.find(view.session.watching.about)
    cards = (asked.cards or (None,)) if asked else ()
    for place, card in enumerate(cards):
        cell, box = box.left(min(box.h * 0.7, box.w / (2 * len(cards))))
        sketch.card(cell, card, f"asked {place}")
    row, words = box.bottom()
    sketch.panel(words, theme.NEXT, text.words, Size.HEADING, name="question", pop=text.words)
    sketch.keys(row, keys, Size.LEAD)
