"""Pyodide, as the site carries it: safe on iOS, and with a smaller standard library."""

from companion.site.building.archives import compiled, unzipped
from companion.site.building.packages import BuildFailed, Packages

_CHOOSES_HOW_TO_CALL = b"function getPyEMTrampolinePtr(){"
_SLOWER_WAY_ON_APPLE = b"if(/AppleWebKit(?!.*Chrome)/.test(navigator.userAgent))return 0;"
_NEVER_IMPORTED = """_pyrepl bdb cmd doctest ftplib imaplib mailbox multiprocessing optparse pdb pickletools
    poplib pydoc smtplib socketserver unittest wsgiref xml xmlrpc""".split()


def _safe_on_ios(script: bytes) -> bytes:
    """Pyodide's fast way to call C crashes iOS 18.3 and some later ones (WebKit bug 293113).

    So Apple's engine takes the slower way, which Pyodide keeps for older browsers.
    That goes for a Mac too, since an iPad says that it is one.
    """
    if script.count(_CHOOSES_HOW_TO_CALL) != 1:
        raise BuildFailed("this Pyodide calls C in another way, so it cannot be made safe on iOS")
    return script.replace(_CHOOSES_HOW_TO_CALL, _CHOOSES_HOW_TO_CALL + _SLOWER_WAY_ON_APPLE)


def runtime(packages: Packages) -> dict[str, bytes]:
    """Scripts end in .js, since some hosts do not know .mjs for one."""
    library = unzipped(packages.pyodide / "python_stdlib.zip")
    needed = {
        name: data
        for name, data in library.items()
        if name.split("/")[0].removesuffix(".py") not in _NEVER_IMPORTED
    }
    return {
        "pyodide.js": (packages.pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": _safe_on_ios((packages.pyodide / "pyodide.asm.mjs").read_bytes()),
        "pyodide.asm.wasm": (packages.pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": compiled(needed, packages),
    }
