"""Sets Tableside up in .venv if need be, then runs it. Needs only Python.

python play.py [arguments for tableside]
python play.py test [arguments for pytest]
"""

import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LIBRARIES = {"GL": "libgl1", "EGL": "libegl1", "glib-2.0": "libglib2.0-0"}


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"Set-up failed at: {' '.join(map(str, command))}")


def install_libraries() -> None:
    """A desktop has these already. A bare Debian or Ubuntu does not."""
    if (
        sys.platform == "linux"
        and shutil.which("apt-get")
        and not all(map(ctypes.util.find_library, LIBRARIES))
    ):
        packages = [*LIBRARIES.values(), "libgl1-mesa-dri"]
        print("Installing the system libraries", *packages, flush=True)
        sudo = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
        run(*sudo, "apt-get", "update", "-q")
        run(*sudo, "apt-get", "install", "-qy", *packages)


def install(target: str) -> None:
    stamp, wanted = VENV / f"installed{target}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up in {VENV}. This happens once.", flush=True)
    install_libraries()
    run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target)
    stamp.write_bytes(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tableside needs Python 3.11 or newer.")
    if sys.argv[1:2] == ["test"]:
        install(".[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *sys.argv[2:]], cwd=ROOT)
    install(".")
    return subprocess.call([PYTHON, "-m", "companion", *sys.argv[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
