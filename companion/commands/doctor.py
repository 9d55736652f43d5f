"""doctor: tries each thing the app needs, and says how to fix what fails."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable

from companion.archive import Archive, JournalError
from companion.commands import Failure, data_folder

_LIBRARIES = "on Debian or Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri libglib2.0-0"


def _camera(options: Namespace) -> str:
    from companion.devices import source_for
    from vision.sources import Fault, SourceError

    try:
        remembered = Archive(data_folder(options)).settings().get("camera")
    except JournalError:
        remembered = None
    source = source_for(options.camera or str(remembered or 0))
    if source is None:
        return "switched off: the app plays by taps"
    fixes = {
        Fault.REFUSED: "allow it in the system's privacy settings, or on Linux join the video group",
        Fault.BUSY: "close the other app",
        Fault.UNREACHABLE: "check the address and the password, and that both devices are on one network",
    }
    try:
        source.open()
        height, width = source.read().image.shape[:2]
    except SourceError as error:
        fix = fixes.get(error.fault, "plug one in and allow access, or name another with --camera")
        raise Failure(f"{source.label}: {error}. Fix: {fix}") from None
    finally:
        source.close()
    return f"{source.label} gives {width}x{height}"


def _models(options: Namespace) -> str:
    from vision.networks import ModelError
    from vision.photo import PhotoReader
    from vision.synthetic.clips import Studio, at

    try:
        cards = PhotoReader().read(Studio().frame([("7H", at())]))
    except ModelError as error:
        raise Failure(str(error)) from None
    if cards != ["7H"]:
        raise Failure(f"a drawn 7H was read as {cards}. Fix: reinstall Tableside")
    return "a drawn 7H reads as 7H"


def _apart(code: str, fix: str) -> str:
    """In a process of its own, because a bad graphics or sound driver can end the one it is in."""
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
        "from companion.pages.sounds import CHIME, sound; from companion.ui.voice import load; "
        "assert load(sound(CHIME).clip).length; print('the clips load')"
    )
    return _apart(code, "connect a speaker and choose it as the system's output. The app also plays silently")


def _data(options: Namespace) -> str:
    folder = data_folder(options)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(100_000))
            os.fsync(file.fileno())
        return f"{folder} holds {len(Archive(folder).games())} games"
    except OSError as error:
        raise Failure(
            f"{folder}: {error.strerror}. Fix: free some space, or choose a folder with --data"
        ) from None
    except JournalError as error:
        raise Failure(f"{folder}: {error}. The app sets a damaged journal aside when it starts") from None


_CHECKS: dict[str, Callable[[Namespace], str]] = {
    "camera": _camera,
    "models": _models,
    "display": _display,
    "sound": _sound,
    "data": _data,
}


def doctor(options: Namespace) -> int:
    failed = False
    for name, check in _CHECKS.items():
        try:
            print(f"ok    {name:<8}{check(options)}", flush=True)
        except (Failure, ImportError) as error:
            fix = f". Fix: reinstall Tableside; {_LIBRARIES}" if isinstance(error, ImportError) else ""
            print(f"FAIL  {name:<8}{error}{fix}", flush=True)
            failed = True
    return int(failed)
