"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable

# Called with the share done, from 0 to 1. It raises Cancelled to stop the work.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The result is no longer wanted."""


def unwatched(share: float) -> None:
    """Progress that nobody looks at."""


def part(progress: Progress, low: float, high: float) -> Progress:
    """Progress for a stretch of a larger job."""
    return lambda share: progress(low + (high - low) * share)
