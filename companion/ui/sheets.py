"""Pages that ask one thing. Each closes itself before it hands over the answer."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.referee.cards import RANKS, SUITS, Card, Rank, rank_text
from companion.referee.errors import Refused
from companion.referee.house import HouseRules
from companion.ui import theme
from companion.ui.box import GAP, TOUCH, Box
from companion.ui.page import Choice, Sheet, keys, sentence
from companion.ui.stage import Stage
from companion.ui.theme import Look

if TYPE_CHECKING:
    from companion.ui.app import Tableside


class Question(Sheet):
    def __init__(self, app: "Tableside", title: str, note: str = "") -> None:
        super().__init__(app)
        self.title, self.note = title, note

    def under_note(self, stage: Stage, box: Box, tall: float = 44) -> Box:
        if not self.note:
            return box
        note, box = box.top(tall)
        stage.text(note.inset(4, 0), self.note, 20, theme.DIM, bold=False, name="note")
        return box

    def answer(self, done: Callable[..., object], *values: object) -> None:
        """If the answer is refused, the question is put back."""
        pages = list(self.app.pages)
        self.app.back()
        try:
            done(*values)
        except ValueError:
            self.app.pages = pages
            raise


class Menu(Question):
    """`choices` is asked afresh at each drawing. A menu that `stays` is still there after a choice."""

    def __init__(
        self,
        app: "Tableside",
        title: str,
        choices: Callable[[], Sequence[Choice]],
        note: str = "",
        stays: bool = False,
    ) -> None:
        super().__init__(app, title, note)
        self._choices, self._stays = choices, stays

    def body(self, stage: Stage, box: Box) -> None:
        box, choices = self.under_note(stage, box, 76), self._choices()
        across = min(2 if stage.upright or len(choices) < 5 else 3, len(choices) or 1)
        for cell, (label, tap, look, name) in self.listed(stage, box, choices, across=across):
            stage.key(
                cell, label, tap if self._stays or not tap else partial(self.answer, tap), look, 20, name=name
            )


class Reading(Question):
    """Paragraphs to read."""

    def __init__(self, app: "Tableside", title: str, paragraphs: Sequence[str], tall: float = 70) -> None:
        super().__init__(app, title)
        self._paragraphs, self._tall = paragraphs, tall

    def body(self, stage: Stage, box: Box) -> None:
        tall = self._tall * (1.5 if stage.upright else 1)
        for cell, text in self.listed(stage, box, self._paragraphs, tall, most=tall * 1.2):
            stage.tile(cell, Look(theme.PANEL, theme.CHALK), text, 20, align="left", bold=False)


class CardPicker(Question):
    """All 52 at once, so that any card is one tap. Those in `out` are dark, and work if `allowed`."""

    def __init__(
        self,
        app: "Tableside",
        title: str,
        done: Callable[[Card], object],
        out: Collection[Card] = (),
        note: str = "",
        allowed: Callable[[Card], bool] = lambda card: True,
    ) -> None:
        super().__init__(app, title, note)
        self._done, self._out, self._allowed = done, out, allowed

    def body(self, stage: Stage, box: Box) -> None:
        box = self.under_note(stage, box)
        if stage.upright and box.fits(48) < 13:  # two blocks of seven ranks, one over the other
            cells = [row.columns(7) for block in box.rows(2) for row in block.rows(4)]
            places = {(r, s): cells[r // 7 * 4 + s][r % 7] for r in range(13) for s in range(4)}
        else:
            lines = (
                [row.columns(4) for row in box.rows(13)]
                if stage.upright
                else [c.rows(4) for c in box.columns(13)]
            )
            places = {(r, s): lines[r][s] for r in range(13) for s in range(4)}
        for (r, s), cell in places.items():
            card = Card(RANKS[r], SUITS[s])
            look = theme.QUIET if card in self._out else Look(theme.PAPER, theme.suit_ink(card.suit))
            label = card.pretty if cell.w > cell.h * 1.2 else f"{card.pretty[:-1]}\n{card.pretty[-1]}"
            label += "\nout" * (card in self._out and cell.h > 70)
            stage.key(
                cell,
                label,
                partial(self.answer, self._done, card) if self._allowed(card) else None,
                look,
                16 if "out" in label else 28,
                name=str(card),
            )


class RankPicker(Question):
    def __init__(
        self,
        app: "Tableside",
        title: str,
        done: Callable[[Rank], object],
        note: str = "",
        others: Sequence[Choice] = (),
    ) -> None:
        super().__init__(app, title, note)
        self._done, self._others = done, others

    def body(self, stage: Stage, box: Box) -> None:
        box = self.under_note(stage, box)
        if self._others:
            row, box = box.bottom(64)
            keys(stage, row, [c._replace(tap=partial(self.answer, c.tap)) for c in self._others if c.tap])
        for cell, rank in zip(box.grid(4, 4) if stage.upright else box.grid(7, 2), RANKS, strict=False):
            stage.key(
                cell,
                rank_text(rank),
                partial(self.answer, self._done, rank),
                Look(theme.PAPER, theme.INK),
                48,
            )


class Amount(Question):
    """A number, with no typing. One that has a `refusal` shows it in place of Done."""

    def __init__(
        self,
        app: "Tableside",
        title: str,
        value: int,
        done: Callable[[int], object],
        least: int = 0,
        steps: Sequence[int] = (1, 5, 25),
        note: str = "",
        refusal: Callable[[int], Refused | None] = lambda value: None,
    ) -> None:
        super().__init__(app, title, note)
        self._value, self._done, self._least, self._steps = value, done, least, steps
        self._refusal = refusal

    def _add(self, step: int) -> None:
        self._value = max(self._value + step, self._least)

    def body(self, stage: Stage, box: Box) -> None:
        number, more, less, done = self.under_note(stage, box).centred(560, 400).rows((1.5, 1, 1, 1))
        stage.text(number, f"{self._value:,}", 72, name="amount")
        for row, sign in ((more, 1), (less, -1)):
            for cell, step in zip(row.columns(len(self._steps)), self._steps, strict=True):
                stage.key(
                    cell,
                    f"{'+' if sign > 0 else '−'}{step:,}",
                    partial(self._add, sign * step),
                    size=28,
                    repeats=True,
                )
        if refused := self._refusal(self._value):
            stage.tile(done, theme.WARNING, sentence(str(refused)), name="refusal")
        else:
            stage.key(done, "Done", partial(self.answer, self._done, self._value), theme.NEXT, 24)


class Typing(Question):
    """`fields` maps each hint to its starting text. One called "Password" is masked."""

    def __init__(
        self,
        app: "Tableside",
        title: str,
        fields: Mapping[str, str],
        done: Callable[..., object],
        note: str = "",
    ) -> None:
        super().__init__(app, title, note)
        self._fields, self._done = fields, done
        self._inputs: list[Any] = []

    def _enter(self) -> None:
        self.answer(self._done, *(widget.text for widget in self._inputs))

    def body(self, stage: Stage, box: Box) -> None:
        from companion.ui.field import field

        first, self._inputs = not self._inputs, []
        form, box = box.top(len(self._fields) * (TOUCH + GAP) - GAP)
        done, form = form.right(88)  # beside the fields, where no keyboard covers it
        for row, (hint, text) in zip(form.rows(len(self._fields)), self._fields.items(), strict=True):
            self._inputs.append(
                field(stage, row, hint, partial(self.app.tap, self._enter), text, hint == "Password")
            )
        stage.key(done, "Done", self._enter, theme.NEXT)
        self.under_note(stage, box, 80)
        if first:
            self._inputs[0].focus = True


_WORDS = {None: "None", "shown": "Held up", "table": "On the table"}


def option(stage: Stage, box: Box, options: Any, name: str, change: Callable[[Any], object]) -> None:
    """One house rule or setting, with keys that step through its values."""
    declared, value = options.declared()[name], getattr(options, name)
    offered = list(declared.offered)

    def step(by: int) -> None:
        place = offered.index(value) + by if value in offered else 0
        change(replace(options, **{name: offered[place % len(offered)]}))

    stage.tile(box, theme.QUIET, name=name)
    control, label = box.right(min(170, box.w * 0.55))
    stage.text(label.inset(8, 0), declared.label, 18, align="left", bold=False)
    words = (
        ("On" if value else "Off") if isinstance(value, bool) else _WORDS.get(value, str(value).capitalize())
    )
    if len(offered) == 2:
        stage.key(control, words, partial(step, 1), theme.CHOSEN if value is True else theme.PLAIN, name=name)
        return
    less, control = control.left()
    more, control = control.right()
    stage.key(less, "−", partial(step, -1), size=28, name=f"{name} less", repeats=True)
    stage.text(control, words, 20, name=f"{name} value")
    stage.key(more, "+", partial(step, 1), size=28, name=f"{name} more", repeats=True)


class Options(Question):
    def __init__(
        self, app: "Tableside", title: str, options: HouseRules, change: Callable[[Any], object]
    ) -> None:
        super().__init__(app, title)
        self._options, self._change = options, change

    def _set(self, options: HouseRules) -> None:
        self._change(options)
        self._options = options

    def body(self, stage: Stage, box: Box) -> None:
        names = list(self._options.declared())
        for cell, name in self.listed(stage, box, names, across=1 if stage.upright else 2, most=68):
            option(stage, cell, self._options, name, self._set)
