"""A phone's camera on its player's page: lending it, and what it is waiting for. It never shows a picture."""

from companion.host.link import BrowserCamera
from companion.pages.camera.outlines import draw_aim
from companion.pages.shell.device import Device
from companion.pages.shell.dialogs import Menu
from companion.pages.toolkit import pieces, theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.ring import ring
from companion.pages.toolkit.sketch import Choice, Sketch
from companion.pages.toolkit.theme import Look, Size
from companion.session.public import PublicSession

_LAMP = Look(theme.LAMP, theme.INK, centre=theme.PAPER)  # in a dim room, it is what lights the card
_LAMP_SHARE = 0.38  # of the room that the game's own part would have
_HOW_FAR = "A forearm away"
_WARNING = (
    "Your browser will warn that this page is not private. Tap Show Details or Advanced, "
    "then Visit this website or Proceed. You keep your seat."
)


def is_card_awaited(session: PublicSession, player: int) -> bool:
    """Whether the game is waiting for this player to show something to their phone."""
    want = session.game.want()
    if want is None or player not in session.phones_asked:
        return False
    return bool(want.owners) or not want.taken


class SeatLens:
    def __init__(self, device: Device, camera: BrowserCamera) -> None:
        self._device, self._camera = device, camera

    def _lend(self) -> None:
        self._camera.lent, self._camera.trouble = True, ""

    def _ask_to_lend(self) -> None:
        choices = [Choice("Not now", lambda: None), Choice("Go on", self._lend, theme.NEXT)]
        self._device.open(Menu(self._device, "Use this phone's camera?", lambda: choices, _WARNING))

    def _stop_lending(self) -> None:
        self._camera.lent = False

    def menu_entries(self) -> list[Choice]:
        if not self._camera.lent:
            return []
        return [
            Choice("Use the other lens", self._camera.turn_round, icon="camera"),
            Choice("Stop my camera", self._stop_lending, icon="cross"),
        ]

    def status(self, sketch: Sketch, box: Box, session: PublicSession | None, player: int | None) -> None:
        """One line, which is always there so that no key moves."""
        if not self._camera.lent:
            lend = self._lend if self._camera.is_secure else self._ask_to_lend
            sketch.key(box, "Use my camera", lend, theme.ON_FELT, Size.LEAD, radius=pieces.ROUND)
            return
        if session and player is not None and player in session.phones_asked:
            pieces.pill(sketch, box, "Camera watching", Look(theme.MINT, theme.INK), name="lens")
        else:
            pieces.pill(sketch, box, "Camera resting", theme.QUIET, name="lens")

    def lamp(self, sketch: Sketch, box: Box, session: PublicSession, player: int) -> Box:
        """Draw the place to show a card to. Gives what is left of the box."""
        want, watching = session.game.want(), session.watching_for(player)
        assert want
        panel, rest = box.top(box.h * _LAMP_SHARE) if sketch.upright else box.left(box.w * _LAMP_SHARE)
        sketch.panel(panel, _LAMP, radius=16, name="lamp")
        prompt, middle, advice = panel.inset(theme.PAD).rows((1, 3.2, 0.8))
        view, filling = middle.split((1.4, 1), upright=middle.h > middle.w)
        what = "your hand" if want.owners else "the card"
        sketch.text(prompt, f"Show {what} to this phone", Size.TITLE, theme.INK, name="show")
        draw_aim(sketch, view, watching.aim, faces_the_holder=self._camera.front)
        ring(sketch, filling, watching.progress, theme.RED, theme.FAINT)
        if watching.gathered:
            sketch.text(filling, f"{watching.gathered} of {want.count}", Size.BIG, theme.INK, name="gathered")
        sketch.text(advice, watching.advice or _HOW_FAR, Size.LARGE, theme.INK, bold=False, name="aim")
        return rest
