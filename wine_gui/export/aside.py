"""Drawing must stay on the GUI thread, but packing its pixels need not hold the window up."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from wine_gui.progress import Progress

T = TypeVar("T")
_BREATH = 0.02  # seconds


def aside(work: Callable[[], T], progress: Progress) -> T:
    """Do work on another thread, calling `progress` meanwhile so that the window can repaint."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(work)
        while wait([result], _BREATH).not_done:
            progress(0)
        return result.result()
