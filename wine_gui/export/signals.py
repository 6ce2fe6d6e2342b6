"""Stopping an export from outside, without leaving its drafts behind."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wine_gui.progress import Cancelled, Progress

_STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def stopping_tidily() -> Iterator[Callable[[Progress], Progress]]:
    """Yields a wrapper for progress, which cancels the work at its next report after a signal.

    The signal has its usual effect once the work has cleared up. Raising in the handler itself
    would not do, since Qt swallows what is raised while it paints.
    """
    caught: list[int] = []
    before = {
        each: signal.signal(each, lambda number, _: caught.append(number))
        for each in _STOPS
        if signal.getsignal(each) not in (signal.SIG_IGN, None)
    }

    def stoppable(progress: Progress) -> Progress:
        def report(share: float) -> None:
            if caught:
                raise Cancelled
            progress(share)

        return report

    try:
        yield stoppable
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
        if caught:
            signal.raise_signal(caught[0])
