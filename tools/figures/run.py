"""What a group's function is handed, and what it gives back."""

import os
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"  # real photos and clips, which belong to other people
T = TypeVar("T")


class Run(NamedTuple):
    scratch: Path  # an empty folder, which is deleted afterwards
    is_trial: bool

    def size(self, full: int, trial: int) -> int:
        """How many times to do something."""
        return trial if self.is_trial else full

    def sample(self, items: Sequence[T]) -> Sequence[T]:
        """All of them, or two in a trial."""
        return items[:2] if self.is_trial else items

    def frames(self, clip: Iterable[T]) -> Iterable[T]:
        """All of them, or two seconds' worth in a trial."""
        return islice(clip, 30) if self.is_trial else clip


class Table(NamedTuple):
    heading: Sequence[str]
    rows: Sequence[Sequence[object]]
    headline: str = ""  # a sentence for the README


def delays(milliseconds: Sequence[float]) -> str:
    """The usual delay and a slow one, in words."""
    slow = quantiles(milliseconds, n=20, method="inclusive")[-1]
    return f"Median {median(milliseconds):.0f} ms, 95th percentile {slow:.0f} ms, of {len(milliseconds)} taps"


def megabytes_used(pid: int) -> float:
    """The memory that a process has resident."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
