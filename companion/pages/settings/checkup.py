"""The doctor's checks as a page, since a tablet has no terminal."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import partial

from companion import __version__
from companion.host import checks
from companion.host.devices import CameraUse
from companion.host.link import NO_NETWORK, Role
from companion.pages.shell.device import Device
from companion.pages.shell.sheet import Sheet, listed
from companion.pages.toolkit import sounds, theme
from companion.pages.toolkit.box import TOUCH, Box
from companion.pages.toolkit.sketch import Choice, Sketch
from companion.pages.toolkit.theme import Size
from companion.pages.toolkit.words import counted, joined, sentence
from companion.referee.errors import Refused
from vision.sight import Sight

_NAME = 96
_ROW = 64
_COPY_REPORT = "Copy a report"  # `web/page/surface.js` knows this key by its name, and adds its own lines
_FRAMES_TIMED = 30


def _tried(check: Callable[[], str]) -> tuple[bool, str]:
    try:
        return True, check()
    except (checks.CheckFailed, Refused) as error:
        return False, str(error)
    except ImportError as error:
        return False, f"cannot load a library ({error}). Fix: reinstall Tableside"


class Checkup(Sheet):
    title = "Check this device"

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        slow = {"Reader": checks.models, "Saving": self._saving}
        self._found = {name: _tried(check) for name, check in slow.items() if name not in device.checks}
        self._is_trying = device.browser_camera is not None and self.host.devices.camera_use is CameraUse.NONE
        self._read_at: deque[float] = deque(maxlen=_FRAMES_TIMED)

    @property
    def camera_use(self) -> CameraUse:
        """A browser's camera is off unless something reads it. A game on another screen keeps it."""
        return CameraUse.TRIAL if self._is_trying else CameraUse.NONE

    @property
    def _frames_a_second(self) -> int | None:
        times = self._read_at
        return round((len(times) - 1) / (times[-1] - times[0])) if times and times[-1] > times[0] else None

    def see(self, sight: Sight) -> bool:
        before = self._frames_a_second
        self._read_at.append(sight.t)
        return self._frames_a_second != before

    def _report(self, found: Mapping[str, tuple[bool, str]]) -> str:
        """What a host's checks found is left out, since it may name a folder or an address."""
        lines = [f"Tableside {__version__}, {'the site' if self.device.is_alone else 'under a host'}"]
        for name, (well, words) in found.items():
            cause = words if self.device.is_alone and not well else ""
            lines.append(joined(": ", name, "ok" if well else "FAILED", cause))
        rate = self._frames_a_second
        lines.append(f"Frames read a second: {'not measured' if rate is None else rate}")
        lines.append(f"Last errors in the pages: {'; '.join(self.device.errors) or 'none'}")
        return "\n".join(lines)

    def _saving(self) -> str:
        return f"all is saved: {counted(self.host.saving.check(), 'game')}"

    def _camera(self) -> str:
        if self.device.browser_camera and self.device.browser_camera.trouble:
            raise checks.CheckFailed(self.device.browser_camera.trouble)
        if self.host.camera.is_coming:
            raise checks.CheckFailed(self.host.camera.trouble)
        if trouble := self.host.camera.trouble:
            cause = joined(": ", trouble, self.host.camera.detail)
            raise checks.CheckFailed(f"{cause}. Fix: {checks.camera_fix(trouble)}")
        return "frames are coming in"

    def _serving(self) -> str:
        link = self.host.link
        if link is None or not link.listening:
            return "not listening, since nobody has asked"
        origin = link.address(Role.SEAT).split("/")[2]
        if origin.startswith("127."):
            raise checks.CheckFailed(NO_NETWORK)
        return f"devices can join at {origin}"

    def body(self, sketch: Sketch, box: Box) -> None:
        link = self.host.link
        row, box = box.bottom()
        choices = [
            Choice(
                "Try the sound", partial(self.device.speak, [sounds.CHIME, sounds.GAME_OVER]), icon="sound"
            ),
        ]
        found = {"Camera": _tried(self._camera), **self._found}
        found |= {name: _tried(check) for name, check in self.device.checks.items()}
        if not self.device.is_alone:
            found["Serving"] = _tried(self._serving)
            serve = link.open if link and not link.listening else None
            choices.append(Choice("Try serving", serve, icon="phone"))
        if self.device.browser_camera:
            copied = partial(self.device.tell, "The report is copied. It has no name, card or picture")
            choices.append(Choice(_COPY_REPORT, copied, copies=self._report(found)))
        sketch.keys(row, choices)
        tall = _ROW * 2 if sketch.upright else _ROW
        for cell, (name, (well, words)) in listed(
            self, sketch, box, list(found.items()), tall=tall, most=tall * 1.3
        ):
            sketch.panel(cell, theme.ROW, name=f"check {name}")
            mark, cell = cell.left(TOUCH)
            sketch.icon(mark, "tick" if well else "cross", theme.MINT if well else theme.CORAL, name=name)
            label, cell = cell.left(_NAME)
            sketch.text(label, name, Size.LEAD, align="left")
            sketch.text(
                cell.inset(theme.PAD, theme.HAIR),
                sentence(words),
                align="left",
                bold=False,
                name=f"found {name}",
            )
