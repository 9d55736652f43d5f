"""Everyone's total through the night, as lines."""

from collections.abc import Callable, Mapping, Sequence

from companion.pages import theme
from companion.pages.box import Box
from companion.pages.scene import Stroke
from companion.pages.sketch import Sketch
from companion.pages.theme import Colour, Size
from companion.pages.words import short

_MOST_LINES, _MOST_POINTS = 12, 150
_LEGEND, _AXIS, _AXIS_LABEL = 170, 56, 20
_LONGEST_NAME = 10
_LONGEST_NUMBER = 99_999
_PLOTTED = 0.9  # of the width; the rest is for the leads to the names
_LINE, _AXIS_LINE, _LEAD = 1.6, 0.6, 0.5


def _figure(value: int) -> str:
    return f"{value:.3g}" if abs(value) > _LONGEST_NUMBER else str(value)


def chart(
    sketch: Sketch,
    box: Box,
    course: Sequence[Mapping[str, int]],
    totals: Mapping[str, int],
    colour: Callable[[str], Colour],
) -> None:
    """`course` has everyone's total after each round, and at least two of them."""
    step = max(len(course) // _MOST_POINTS, 1)
    course = [*course[:-1:step], course[-1]]
    largest = sorted(totals, key=lambda name: -abs(totals[name]))[:_MOST_LINES]
    names = sorted(largest, key=lambda name: -totals[name])
    values = [moment.get(name, 0) for moment in course for name in names]
    low, high = min(values), max(*values, 1)

    def down(value: int) -> float:
        return (high - value) / (high - low)

    legend, plot = box.inset(10).right(_LEGEND, 0)
    axis, plot = plot.left(_AXIS)
    for label, value in ((axis.top(_AXIS_LABEL)[0], high), (axis.bottom(_AXIS_LABEL)[0], low)):
        sketch.text(label, _figure(value), Size.FINE, theme.DIM, align="right")
    strokes = [
        Stroke(theme.DIM, _AXIS_LINE, ((0, 0), (0, 1))),
        Stroke(theme.DIM, _AXIS_LINE, ((0, down(0)), (_PLOTTED, down(0)))),
    ]
    across = _PLOTTED / (len(course) - 1)
    for cell, name in zip(legend.rows(len(names)), names, strict=True):
        points = tuple((across * number, down(moment.get(name, 0))) for number, moment in enumerate(course))
        # A thin lead joins each line to its name, so colour is not the only guide.
        beside_name = (1, (cell.centre[1] - plot.y) / plot.h)
        strokes += [
            Stroke(colour(name), _LINE, points),
            Stroke(colour(name), _LEAD, (points[-1], beside_name)),
        ]
        words = f"{short(name, _LONGEST_NAME)}: {totals[name]:,}"
        sketch.text(cell.inset(3, 0), words, Size.LEAD, colour(name), align="left")
    sketch.lines(plot, strokes, "chart")
