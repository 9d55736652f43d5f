"""Who pays whom, and ticking it off."""

from functools import partial

from companion.pages.night.standings import ROW, ranking, ranking_height
from companion.pages.shell.device import Page
from companion.pages.shell.dialogs import Menu
from companion.pages.shell.pricing import Pricing
from companion.pages.shell.sheet import listed
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import GAP, TOUCH, Box
from companion.pages.toolkit.pieces import HEADING, ROUND, avatar, heading
from companion.pages.toolkit.sketch import Choice, Sketch
from companion.pages.toolkit.theme import Look, Size
from companion.pages.toolkit.words import joined, sentence, short
from companion.people.person import Person
from companion.recap.gathering import PaymentLine, Recap
from companion.referee.ledger import CHIPS

_ROOMY_DUE, _TALLEST_DUE = 56, 72
_TWO_DUES_WIDE = 700
_RANKING_SHARE = 0.36
_LETTER, _FEWEST_LETTERS = 7, 12  # the width of one in small type, and what a name gets however tight it is
_TICK, _FACES_FROM = 32, 420
_PAID = Look(theme.MINT, theme.INK)


def due_key(
    page: Page, sketch: Sketch, box: Box, due: PaymentLine, said: str, look: Look = theme.ROW
) -> None:
    """One line of the night's list. A tap ticks it off, or takes that back."""
    host, debt, name = page.host, due.debt, f"payment {due.debt.place + 1}"
    look = theme.QUIET if debt.paid else look
    sketch.panel(box, look, radius=ROUND, name=name)
    tick, words = box.inset(theme.PAD).right(_TICK + theme.PAD)
    sketch.panel(tick.centred(_TICK, _TICK), _PAID if debt.paid else theme.OUTLINE, radius=ROUND, name="tick")
    if debt.paid:
        sketch.icon(tick, "tick", _PAID.ink, _TICK * 0.6)
    if box.w >= _FACES_FROM:
        payer, words = words.left(words.h)
        payee, words = words.right(words.h)
        avatar(sketch, payer, due.payer, theme.player_colour(debt.payer.colour), f"{name} from")
        avatar(sketch, payee, due.payee, theme.player_colour(debt.payee.colour), f"{name} to")
    sketch.text(words, said, Size.LEAD if debt.paid else Size.BIG, look.ink, bold=not debt.paid, name=name)
    tap = partial(host.paying.mark, debt, not debt.paid) if host.saving.enabled else None
    sketch.key(box, "", tap, theme.UNSEEN, name=name, radius=ROUND, label=said, about=debt)


def payments(page: Page, sketch: Sketch, box: Box, recap: Recap, title: str) -> None:
    """A night's list, wherever it is shown."""
    box = heading(sketch, box, title)
    if not recap.payments:
        sketch.text(box, "Nobody owes anything", Size.HEADING, theme.GOLD)
    across = 2 if len(recap.payments) > box.fits(_ROOMY_DUE) and box.w > _TWO_DUES_WIDE else 1
    for cell, due in listed(page, sketch, box, recap.payments, tall=TOUCH, most=_TALLEST_DUE, across=across):
        letters = max(int(cell.w / _LETTER / 3), _FEWEST_LETTERS)
        called = partial(short, most=letters, among=tuple(recap.totals.names))
        due_key(page, sketch, cell, due, due.in_words(called))


def _ask_who_settles(page: Page, recap: Recap) -> None:
    paying = page.host.paying
    playing, owing = paying.still_playing(recap.night), dict[Person, str]()
    for due in recap.payments:
        if not due.debt.paid:
            owing |= {due.debt.payer: due.payer, due.debt.payee: due.payee}
    choices = []
    for person, name in sorted(owing.items()):
        look = Look(theme.player_colour(person.colour), theme.INK)
        if person.id in playing:
            choices.append(Choice(f"{short(name)}\nstill in the game", None, look, f"settle {name}"))
        else:
            settle = partial(paying.settle_alone, person, recap.night)
            choices.append(Choice(short(name), settle, look, f"settle {name}"))
    note = "Ticks off all that they pay or are paid. They must first leave a game whose pot is live."
    page.device.open(Menu(page.device, "Who has settled up?", lambda: choices, note))


def _hint(recap: Recap) -> str:
    state = "All square" if all(due.debt.paid for due in recap.payments) else ""
    notes = [sentence(board.note) for board in recap.boards]
    return joined(". ", state, *notes) or "Tap each payment as it is made"


def settling(page: Page, sketch: Sketch, box: Box, recap: Recap, pricing: Pricing | None) -> None:
    """The tab of a night's payments. With `pricing`, the chip's value can be changed here."""
    unpaid = any(not due.debt.paid for due in recap.payments)
    foot, box = box.bottom()
    if pricing:
        if sketch.upright:
            value, box = box.bottom()
        else:
            value, foot = foot.columns(2)
        pricing.row(sketch, value, "cents")
    ask = partial(_ask_who_settles, page, recap) if unpaid and page.host.saving.enabled else None
    sketch.key(foot, "One person settles", ask, radius=ROUND)
    chips = recap.board(CHIPS)
    needed = HEADING + max(len(recap.payments), 1) * (_TALLEST_DUE + GAP)
    if chips and sketch.upright and box.h - needed >= ranking_height(len(chips.places), ROW):
        box, side = box.top(needed)
        ranking(sketch, side, chips, len(chips.places))
    elif chips and not sketch.upright and len(recap.payments) < box.fits(_ROOMY_DUE):
        side, box = box.right(box.w * _RANKING_SHARE, 2 * GAP)
        ranking(sketch, side, chips, len(chips.places))
    payments(page, sketch, box, recap, _hint(recap))
