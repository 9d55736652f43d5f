"""Measures one group in a process of its own, which is stopped if it takes too long."""

import multiprocessing
import os
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from tools.figures import places
from tools.figures.groups import GROUPS
from tools.figures.run import SHARED, Run


def _measure(name: str, run: Run) -> None:
    os.setsid()  # so that the servers and browsers which it starts can be stopped with it
    table = resolve_name(f"tools.figures.{GROUPS[name].function}")(run)
    print(places.markdown(name, table).strip(), table.headline, sep="\n", flush=True)
    if not run.is_trial:
        places.write(name, table)


def trouble_measuring(name: str, is_trial: bool) -> str | None:
    """Measures one group, and says what went wrong, if anything."""
    group = GROUPS[name]
    if group.needs_shared and not SHARED.is_dir():
        return f"it needs the real photos and clips, and {SHARED} is not there"
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(Path(scratch), is_trial)
        process = multiprocessing.get_context("spawn").Process(target=_measure, args=(name, run))
        process.start()
        assert process.pid
        try:
            process.join(60 * group.most_minutes)
            if process.is_alive():
                return f"it was stopped after {group.most_minutes} minutes"
            return "it failed" if process.exitcode else None
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
