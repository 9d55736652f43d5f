"""doctor: tries each thing the app needs, and says how to fix what fails."""

import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable

from companion.commands import Failure, data_folder
from companion.host import checks
from companion.storage.archive import Archive
from companion.storage.errors import JournalError

_LIBRARIES = "on Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri libglib2.0-0"


def _camera(options: Namespace) -> str:
    from companion.host.camera_sources import source_for
    from vision.capture.sources import SourceError

    try:
        remembered = Archive(data_folder(options)).settings().get("camera")
    except JournalError:
        remembered = None
    source = source_for(options.camera or str(remembered or 0))
    if source is None:
        return "switched off: the app plays by taps"
    try:
        source.open()
        height, width = source.read().image.shape[:2]
    except SourceError as error:
        raise Failure(f"{source.label}: {error}. Fix: {checks.camera_fix(error.fault)}") from None
    finally:
        source.close()
    return f"{source.label} gives {width}x{height}"


def _apart(code: str, fix: str) -> str:
    """Run a check in its own process, because a bad graphics or sound driver can end the one it is in."""
    try:
        run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=30)
    except subprocess.TimeoutExpired:
        raise Failure(f"no answer in 30 s. Fix: {fix}") from None
    if run.returncode:
        raise Failure(f"it cannot be opened. Fix: {fix}")
    return run.stdout.strip()


def _display(options: Namespace) -> str:
    code = "from companion import ui; print('a window of %dx%d opens' % tuple(ui.open_window().size))"
    return _apart(code, f"run from a desktop session, with OpenGL 2 drivers; {_LIBRARIES}")


def _sound(options: Namespace) -> str:
    code = (
        "from companion.pages.toolkit.sounds import CHIME, sound; from companion.ui.voice import load; "
        "assert load(sound(CHIME).clip).length; print('the clips load')"
    )
    return _apart(code, "connect a speaker and choose it as the system's output. The app also plays silently")


def _serving(options: Namespace) -> str:
    from companion.web.trial import try_serving

    return try_serving()


_CHECKS: dict[str, Callable[[Namespace], str]] = {
    "camera": _camera,
    "models": lambda options: checks.models(),
    "display": _display,
    "sound": _sound,
    "data": lambda options: checks.data(data_folder(options)),
    "serving": _serving,
}


def doctor(options: Namespace) -> int:
    failed = False
    for name, check in _CHECKS.items():
        try:
            print(f"ok    {name:<8}{check(options)}", flush=True)
        except (Failure, checks.CheckFailed, ImportError) as error:
            fix = f". Fix: reinstall Tableside; {_LIBRARIES}" if isinstance(error, ImportError) else ""
            print(f"FAIL  {name:<8}{error}{fix}", flush=True)
            failed = True
    return int(failed)
