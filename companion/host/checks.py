"""The checks that `tableside doctor` shares with the app. Each says what it found, or how to fix it."""

import os
import tempfile
from pathlib import Path

from companion.storage.archive import Archive
from companion.storage.errors import JournalError
from vision.capture.faults import Fault


class CheckFailed(Exception):
    pass


def camera_fix(trouble: str) -> str:
    fixes: dict[str, str] = {
        Fault.REFUSED: "allow it in the system's privacy settings, or on Linux join the video group",
        Fault.BUSY: "close the other app",
        Fault.COVERED: "uncover it, or turn on a light",
        Fault.UNREACHABLE: "check the address and the password, and that both devices are on one network",
    }
    return fixes.get(trouble, "plug one in and allow access, or choose another")


def models() -> str:
    from vision.photo import PhotoReader
    from vision.reading.backends import ModelError
    from vision.synthetic.clips import Studio, at

    try:
        cards = PhotoReader().read(Studio().frame([("7H", at())]))
    except ModelError as error:
        raise CheckFailed(str(error)) from None
    if cards != ["7H"]:
        raise CheckFailed(f"a drawn 7H was read as {cards}. Fix: reinstall Tableside")
    return "a drawn 7H reads as 7H"


def data(folder: Path) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(100_000))
            os.fsync(file.fileno())
        return f"{folder} holds {len(Archive(folder).games())} games"
    except OSError as error:
        raise CheckFailed(
            f"{folder}: {error.strerror}. Fix: free some space, or choose a folder with --data"
        ) from None
    except JournalError as error:
        raise CheckFailed(f"{folder}: {error}. The app sets a damaged journal aside when it starts") from None
