"""Kivy, and nothing else: it draws a scene, reports taps and plays sounds.

Importing this package sets Kivy up, so it must come before any import of Kivy.
"""

import logging
import os
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent

os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
for _kind in ("WINDOW", "TEXT", "AUDIO", "CLIPBOARD"):
    os.environ.setdefault(f"KIVY_{_kind}", "sdl2" if _kind != "CLIPBOARD" else "sdl2,android,dummy")
logging.getLogger("kivy").addHandler(logging.NullHandler())
logging.getLogger("kivy").propagate = False


class NoWindow(Exception):
    def __init__(self) -> None:
        super().__init__("cannot open a window (tableside doctor says how to fix it)")


def open_window(size: tuple[int, int] = (1024, 640)) -> Any:
    """The one window. `size` counts only the first time, and not on Android."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "ANDROID_ARGUMENT")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)) and not Path("/dev/dri").exists():
        raise NoWindow  # SDL would open one that nobody can see
    from kivy.config import Config

    for provider in Config.options("input"):
        if "probesysfs" in Config.get("input", provider):  # it doubles SDL's touches, and counts touchpads
            Config.remove_option("input", provider)
    if "ANDROID_ARGUMENT" not in os.environ:
        Config.set("input", "mouse", "mouse,disable_multitouch")
        Config.setall("graphics", {"width": size[0], "height": size[1]})
    Config.setall("graphics", {"allow_screensaver": 0, "minimum_width": 480, "minimum_height": 480})
    Config.set("graphics", "multisamples", 0)  # it doubles the cost of a frame where there is no GPU
    Config.setall("kivy", {"exit_on_escape": 0, "window_icon": str(HERE / "icon.png")})
    if "ANDROID_ARGUMENT" not in os.environ:
        Config.set("kivy", "keyboard_mode", "systemanddock")
    try:
        from kivy.core.window import Window
    except SystemExit:
        raise NoWindow from None
    if Window is None:
        raise NoWindow
    return Window
