"""The run's time as an axis: which positions it spans, and what its ticks say."""

from functools import lru_cache
from math import ceil, floor

from wine_gui.model.round_numbers import round_up
from wine_gui.views.canvas import SMALL, width
from wine_gui.views.plots.axis import Axis
from wine_gui.views.scene import Scene

Span = tuple[int, int]  # the first and last positions
_LONGEST_WORD = 12  # letters; a longer word for a bottle would leave room for few ticks


def time_span(scene: Scene) -> Span:
    """It grows in jumps, so that most steps leave it still."""
    run = scene.run
    if scene.zoom and scene.zoom[0] < run.end:
        return scene.zoom[0], min(scene.zoom[1], run.end)
    if not run.end:
        return 0, 1
    reached = max(scene.position, scene.horizon or 0, 1)
    if reached <= run.count:
        last = min(run.count, round_up(max(reached, 10)))
    else:
        last = run.count * round_up(-(-reached // run.count), (1, 2, 3, 5, 10))
    return 0, max(1, min(round(last), run.end))


def span_from(scene: Scene, first: float, length: int) -> Span | None:
    """So many steps from about a position, kept inside the run."""
    end = scene.run.end
    length = min(length, end)
    start = max(0, min(round(first), end - length))
    return (start, start + length) if end > 1 else None


def zoomed(scene: Scene, factor: float, about: float) -> Span | None:
    """The span made longer or shorter by a factor, with one position staying where it is."""
    first, last = time_span(scene)
    length = max((floor if factor < 1 else ceil)((last - first) * factor), 2)
    length = min(length, scene.run.end)
    return span_from(scene, about - (about - first) * length / (last - first), length)


def in_rounds(span: Span, count: int) -> bool:
    """Time is told in bottles while they can be told apart, and in rounds after that."""
    return span[1] - span[0] > 2 * count


@lru_cache(maxsize=16)
def time_axis(span: Span, count: int, word: str, wide: float) -> Axis:
    (first, last), count = span, max(count, 1)
    word = word if len(word) <= _LONGEST_WORD else "no."
    ticks = {0: "start"} if first == 0 else {}

    def stride(length: float, widest: str) -> int:
        return max(1, round(round_up(length / max(1.0, wide / (width(widest, SMALL) + 22)))))

    if in_rounds(span, count):
        every = stride((last - first) / count, f"round {last // count:,}")
        lowest = -(-max(first, 1) // (count * every)) * every
        ticks |= {at * count: f"round {at:,}" for at in range(lowest, last // count + 1, every)}
    else:
        every = stride(last - first, f"{word} {min(count, last):,}")
        for opening in range(first - first % count, last, count):
            lowest = max(1, -(-(first - opening) // every)) * every
            for bottle in range(lowest, min(count, last - opening) + 1, every):
                ticks[opening + bottle] = f"{word} {bottle:,}"
    return Axis(first, last, grid=False, ticks=tuple(ticks.items()))
