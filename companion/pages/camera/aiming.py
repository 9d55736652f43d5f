"""What the pages that set a camera up show and say of what it sees."""

from statistics import median

from companion.pages.shell.device import Device
from companion.pages.toolkit import theme
from companion.pages.toolkit.box import Box
from companion.pages.toolkit.sketch import Sketch
from companion.pages.toolkit.theme import Size
from vision.capture.faults import Fault
from vision.sight import LARGE_ENOUGH, Sight

# `web/page/surface.js` knows this key by its name. After a refusal, Safari asks again only inside a tap.
TRY_AGAIN = "Try the camera again"
NO_CARD = "Lay a card where you will play"
LARGE = "Cards are large enough"
SMALL = "Cards are too small: move the camera closer"


def live_view(device: Device, sketch: Sketch, box: Box, sight: Sight) -> None:
    """Draw the camera's picture. Frames go only to the host, so a browser can show only its own."""
    if device.browser_camera is None:
        sketch.picture(box, sight.t)
    elif device.browser_camera.active:
        sketch.picture(box, 0)
    else:
        sketch.text(box, "Another device is the camera, and has the picture", Size.LARGE, bold=False)


def offer_another_try(device: Device, sketch: Sketch, box: Box) -> Box:
    """Draw a key if this browser's own camera gives no picture. Gives what is left of the box."""
    camera = device.browser_camera
    if camera and (camera.trouble or (camera.active and device.host.camera.trouble == Fault.STALLED)):
        row, box = box.bottom(theme.MAIN_KEY)
        sketch.key(row, TRY_AGAIN, lambda: None, theme.NEXT)
    return box


def size_verdict(sight: Sight | None) -> str:
    """Whether the cards are large enough, for a camera that looks down."""
    if sight is None or not sight.sizes:
        return f"{NO_CARD}. If it is there, move the camera closer"
    return LARGE if median(sight.sizes) >= LARGE_ENOUGH else SMALL
