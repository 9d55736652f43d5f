"""A line to type in. It is in its own file because Kivy's text input is slow to import."""

from collections.abc import Callable
from typing import Any

from kivy.uix.textinput import TextInput

from companion.ui import theme
from companion.ui.box import Box
from companion.ui.stage import Stage


def field(
    stage: Stage, box: Box, hint: str, enter: Callable[[], object], text: str = "", secret: bool = False
) -> Any:
    def make() -> Any:
        widget = TextInput(
            text=" " + text,
            hint_text=hint,
            password=secret,
            multiline=False,
            write_tab=False,
            text_validate_unfocus=False,
            use_bubble=False,
            use_handles=False,
            size_hint=(None, None),
            background_normal="",
            background_active="",
            background_color=theme.PAPER,
            foreground_color=theme.INK,
            hint_text_color=theme.GREY,
            cursor_color=theme.RED,
        )
        widget.text = text  # a change lays it out now; until then a touch would crash it
        widget.bind(on_text_validate=lambda _: enter())
        return widget

    widget = stage.place(make, f"field {hint}")
    x, y, width, height = stage.pixels(box)
    widget.pos, widget.size, widget.font_size = (x, y), (width, height), 20 * stage.scale
    widget.padding = [12 * stage.scale, (height - 24 * stage.scale) / 2, 12 * stage.scale, 0]
    return widget
