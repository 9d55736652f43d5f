"""What a page draws: a frozen value that any surface can show, and that can be sent as JSON.

A surface knows these few kinds of node, and no page and no game. Lengths are layout units.
"""

from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from companion.pages.box import Box
from companion.pages.theme import CLEAR, Colour

Align = Literal["left", "center", "right"]
Point = tuple[float, float]


@dataclass(frozen=True)
class Words:
    """Plain text, never markup. A surface wraps it, and shrinks it from `size` until it fits."""

    text: str
    size: int
    ink: Colour
    bold: bool = True
    align: Align = "center"


@dataclass(frozen=True)
class Glide:
    """The node slides to its new place."""


@dataclass(frozen=True)
class Flight:
    """The node flies to its place once, and is gone. It takes no touches."""

    start: Box
    seconds: float


@dataclass(frozen=True)
class Flip:
    """The card turns over when its `side` changes."""


@dataclass(frozen=True, kw_only=True)
class Node:
    name: str  # unique in its scene, and the same from one scene of a page to the next
    box: Box
    motion: Glide | Flight | Flip | None = None


@dataclass(frozen=True, kw_only=True)
class Text(Node):
    words: Words


@dataclass(frozen=True, kw_only=True)
class Panel(Node):
    fill: Colour
    rim: Colour
    radius: float
    words: Words | None


@dataclass(frozen=True, kw_only=True)
class Key(Panel):
    """A surface reports a tap on it by its name."""


@dataclass(frozen=True)
class Mark:
    """A rank or a symbol on a card. Its measures are shares of the card, from the top left."""

    glyph: str
    x: float
    y: float
    tall: float
    ink: Colour
    upside_down: bool = False
    widest: float = 1


@dataclass(frozen=True)
class Face:
    """What is printed on one side of a card."""

    stock: Colour
    marks: tuple[Mark, ...]
    inlay: Colour = CLEAR  # covers all but a border
    border: float = 0
    frame: Colour = CLEAR  # a thin line round the middle
    frame_inset: Point = (0, 0)  # as shares of the card


@dataclass(frozen=True, kw_only=True)
class Card(Node):
    side: str  # in words
    face: Face


class Stroke(NamedTuple):
    ink: Colour
    width: float
    points: tuple[Point, ...]  # shares of the box, from its top left


@dataclass(frozen=True, kw_only=True)
class Lines(Node):
    strokes: tuple[Stroke, ...]


@dataclass(frozen=True, kw_only=True)
class Picture(Node):
    """The camera's view. A surface asks the device for the pixels whenever `edition` changes."""

    edition: float


@dataclass(frozen=True, kw_only=True)
class Field(Node):
    """A line to type in. What is typed stays with the surface, which reports it, and is in no scene."""

    hint: str
    secret: bool
    text: str  # replaces what has been typed, each time that `edition` changes
    edition: int
    focus: int  # it takes the keyboard each time that this grows


@dataclass(frozen=True)
class Scene:
    page: int  # changes with the page, so that nothing moves from one page to the next
    size: Point
    ground: Colour
    nodes: tuple[Node, ...]  # back to front

    @property
    def text(self) -> str:
        """All that its texts, panels and keys say."""
        worded = (node.words for node in self.nodes if isinstance(node, Text | Panel))
        return "\n".join(words.text for words in worded if words)

    def serialised(self) -> dict[str, Any]:
        """Plain data for JSON. A node and its motion each have a `kind`."""
        nodes = []
        for node in self.nodes:
            motion = _with_kind(node.motion) if node.motion else None
            nodes.append(_with_kind(node) | {"motion": motion})
        return {"page": self.page, "size": self.size, "ground": self.ground, "nodes": nodes}


def _with_kind(value: Any) -> dict[str, Any]:
    return {"kind": type(value).__name__.lower(), **asdict(value)}
