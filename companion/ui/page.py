"""What every page has in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from companion.ui import theme
from companion.ui.box import GAP, TOUCH, Box
from companion.ui.stage import Stage, Tap
from companion.ui.theme import Look
from vision.sight import Sight

if TYPE_CHECKING:
    from companion.ui.app import Tableside

T = TypeVar("T")


class Choice(NamedTuple):
    label: str
    tap: Tap | None
    look: Look = theme.PLAIN
    name: str = ""


def short(name: str, most: int = 14) -> str:
    """A name for use in a sentence. The end is kept, since that is where two long names differ."""
    return name if len(name) <= most else f"{name[: most - 4].rstrip()}…{name[-3:].lstrip()}"


def few(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(map(short, names[:most])) + f" and {len(names) - most} more" * (len(names) > most)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def counted(amount: int, word: str) -> str:
    return f"{amount:,} {word}{'s' * (abs(amount) != 1)}"


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−") if amount else "0"


def keys(stage: Stage, box: Box, choices: Sequence[Choice], size: float = 18) -> None:
    for cell, (label, tap, look, name) in zip(box.columns(len(choices)), choices, strict=True):
        stage.key(cell, label, tap, look, size, name=name)


class Page:
    wants_camera = False

    def __init__(self, app: "Tableside") -> None:
        self.app = app
        self.leaf = 0

    @property
    def lamp(self) -> bool:
        """Whether to light the room."""
        return False

    def draw(self, stage: Stage, box: Box) -> None:
        raise NotImplementedError

    def see(self, sight: Sight) -> bool:
        """Take in what the camera saw, and say whether to draw again."""
        return False

    def _turn(self, by: int) -> None:
        self.leaf += by

    def listed(
        self, stage: Stage, box: Box, items: Sequence[T], tall: float = 56, across: int = 1, most: float = 84
    ) -> list[tuple[Box, T]]:
        """Boxes for the items on the current leaf, with keys to turn it if there are several."""
        leaves = 1
        if len(items) > box.fits(tall) * across:
            side, box = box.right(TOUCH)
            leaves = -(-len(items) // (box.fits(tall) * across))
        self.leaf = max(min(self.leaf, leaves - 1), 0)
        down = min(box.fits(tall), -(-len(items) // across))
        if leaves > 1:
            up, onward = side.rows(2)
            stage.key(up, "▲", (lambda: self._turn(-1)) if self.leaf else None, repeats=True)
            stage.key(onward, "▼", (lambda: self._turn(1)) if self.leaf < leaves - 1 else None, repeats=True)
        box = box._replace(h=min(box.h, down * (most + GAP) - GAP))
        return list(zip(box.grid(across, down), items[self.leaf * down * across :], strict=False))


class Sheet(Page):
    """A page with a title and a way back."""

    title = ""

    def draw(self, stage: Stage, box: Box) -> None:
        bar, body = box.top()
        back, bar = bar.left(88)
        stage.key(back, "‹ Back", self.app.back, name="Back")
        if self.app.notice:
            stage.tile(bar, theme.WARNING, self.app.notice, name="notice")
        else:
            stage.text(bar.inset(8, 0), self.title, 24, align="left", name="title")
        self.body(stage, body)

    def body(self, stage: Stage, box: Box) -> None:
        raise NotImplementedError
