"""What only the Kivy window does."""

import pytest

from companion.pages.toolkit import theme
from tests.helpers import eventually

pytestmark = pytest.mark.widgets


def test_with_nothing_changing_nothing_is_redrawn(launch, studio):
    from tests.drivers.widgets import EventLoop, Window

    table, drawn = launch("frames"), []
    table.prefer(animate=True)
    table.start("dealer", ["Ann", "Bo"])
    table.tap("7", "Tap in card", "7H")

    def draws_in(frames):
        drawn.clear()
        for image in frames:
            table.film([image])
            EventLoop.idle()
        return len(drawn)

    def note(_):
        drawn.append(1)

    Window.bind(on_draw=note)
    try:
        assert draws_in(studio.empty(0.2))
        eventually(lambda: not draws_in(studio.empty(0.5)))  # once the moment's motion is over
        assert draws_in(studio.empty(2)) == 0
    finally:
        Window.unbind(on_draw=note)


@pytest.mark.parametrize("animate", [True, False])
def test_the_ground_fades_unless_animation_is_off(launch, animate):
    from tests.drivers.widgets import EventLoop, Window

    def arrived():
        return list(Window.clearcolor) == pytest.approx(theme.BAIZE.edge)

    table = launch()
    table.start("dealer", ["Ann", "Bo"])
    table.tap("History")
    table.prefer(animate=animate)
    table.tap("Back")
    assert arrived() != animate
    eventually(lambda: EventLoop.idle() or arrived())


def test_the_full_screen_switch_is_remembered(launch, monkeypatch):
    from tests.drivers.widgets import Window

    class Recording:
        """The offscreen driver has no screen to fill."""

        fullscreen = False

        def __getattr__(self, name):
            return getattr(Window, name)

    window = Recording()
    monkeypatch.setattr("companion.ui.app.Window", window)
    launch().tap("Settings", "Full screen")
    assert window.fullscreen == "auto"
    window.fullscreen = False
    again = launch()
    assert window.fullscreen == "auto"
    again.tap("Settings", "Full screen")
    assert window.fullscreen is False and not launch().host.settings.text("full screen")
