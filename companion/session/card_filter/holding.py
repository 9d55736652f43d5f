"""The ring that fills while a card keeps its place."""

from vision.sight import Sighting

RING_STEPS = 8  # few, so that a scene changes only when there is something to see
SEEN = 1 / RING_STEPS  # the progress of a card that is in view and not yet read


def share(held: float, needed: float) -> float:
    """In steps up to 1, at which the card counts. It goes by time alone, so it says nothing of the card."""
    return max(int(min(held / needed, 1) * RING_STEPS) / RING_STEPS, SEEN)


def progress(sighting: Sighting, now: float, seconds: float) -> float:
    """For a card that must keep still for so many seconds."""
    return share(now - sighting.still_since, seconds)
