"""The marks of a chart over time: its lines, its bands and its axis."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.model.samples import Samples
from wine_gui.model.values import Floats
from wine_gui.views.axes import Scale, round_up
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, Dashes, width


@dataclass(frozen=True)
class Frame:
    plot: QRectF
    x: Scale
    y: Scale
    so_far: Samples
    ghosts: list[Samples]
    round_length: int


def covered(frame: Frame, samples: Samples) -> Iterator[tuple[int, Samples, Dashes]]:
    """Stretches where a line lies under later ones, to be dashed over them, lowest line last."""
    lines = samples.low.shape[1]
    if len(samples.positions) < 2 or lines > 16:
        return
    ys = frame.y((samples.low + samples.high) / 2)
    under, above = np.triu_indices(lines, 1)
    close = np.abs(ys[:, under] - ys[:, above]) < 2
    over = (close[1:] & close[:-1]) @ np.eye(lines)[under]
    xs = frame.x(samples.positions)
    for line in reversed(np.flatnonzero(over.any(axis=0)).tolist()):
        edges = np.flatnonzero(np.diff(over[:, line] > 0, prepend=False, append=False))
        for first, last in edges.reshape(-1, 2).tolist():
            if xs[last] - xs[first] > 24:  # shorter than this, they only cross
                # The deeper it lies, the shorter its dash, so that each line keeps a share.
                on = 16 / (int(over[first:last, line].max()) + 1)
                yield line, samples.rows(slice(first, last + 1)), (on, 16 - on)


def draw_line(
    canvas: Canvas,
    frame: Frame,
    samples: Samples,
    line: int,
    ink: str,
    thickness: float,
    dashes: Dashes,
    alpha: int,
) -> None:
    plot = frame.plot
    xs = frame.x(samples.positions)
    low, high = frame.y(samples.low[:, line]), frame.y(samples.high[:, line])
    # A ghost that blows up ends where it leaves the plot.
    outside = np.flatnonzero((low > plot.bottom() + 2) | (high < plot.top() - 2))
    keep = slice(int(outside[0]) + 1 if len(outside) else None)
    xs = xs[keep]
    low, high = (np.clip(ys[keep], plot.top(), plot.bottom()) for ys in (low, high))
    swing = np.abs(np.diff(low)).sum()
    if samples.exact and swing < 12_000:
        canvas.curve(xs, low, ink, thickness, dashes)
    elif (low - high).max() < thickness and swing < 12_000:
        canvas.curve(xs, (low + high) / 2, ink, thickness, dashes)
    else:
        # Swings too dense to draw one by one become a band, edged by their extremes.
        # Where a round spans several samples, they are taken together, for a smooth edge.
        stride = max(1, int(samples.positions[1] - samples.positions[0])) if len(xs) > 1 else 1
        reach = min(-(-(frame.round_length - stride) // (2 * stride)), 3)
        low, high = _widest(low, np.maximum, reach), _widest(high, np.minimum, reach)
        outline = np.concatenate([xs, xs[::-1]]), np.concatenate([high, low[::-1]])
        canvas.shape(*outline, ink, alpha, smooth=False)
        for edge in (high - thickness / 6, low + thickness / 6):
            canvas.curve(xs, edge, ink, max(1, thickness * 2 / 3), dashes)


def _widest(ys: Floats, extreme: np.ufunc, reach: int) -> Floats:
    """Each point's extreme among its neighbours, but for the first, which is exact."""
    wide = ys.copy()
    for shift in range(1, reach + 1):
        extreme(wide[shift:], ys[:-shift], out=wide[shift:])
        extreme(wide[:-shift], ys[shift:], out=wide[:-shift])
    if 0 < reach < len(ys) - 1:  # the last few have fewer neighbours, and would pinch the band
        extreme(wide[-reach:], wide[-reach - 1], out=wide[-reach:])
    wide[0] = ys[0]
    return wide


def draw_time_axis(canvas: Canvas, frame: Frame, lesson: Lesson) -> None:
    """In bottles while they can be told apart, and in rounds after that."""
    count, x, plot = max(len(lesson.bottles), 1), frame.x, frame.plot
    first, last = int(x.low), int(x.high)
    word = lesson.words.bottle if len(lesson.words.bottle) <= 12 else "no."
    in_rounds = last - first > 2 * count
    widest = f"round {last // count:,}" if in_rounds else f"{word} {min(count, last):,}"
    most = max(1.0, plot.width() / (width(widest, SMALL) + 22))
    stride = max(1, round(round_up((last - first) / (count if in_rounds else 1) / most)))
    ticks = {0: "start"} if first == 0 else {}
    if in_rounds:
        for rounds in range(
            -(-max(first, 1) // (count * stride)) * stride, last // count + 1, stride
        ):
            ticks[rounds * count] = f"round {rounds:,}"
    else:
        for rounds in range(first // count, last // count + 1):
            opening = rounds * count
            lowest = max(1, -(-(first - opening) // stride)) * stride
            for bottle in range(lowest, min(count, last - opening) + 1, stride):
                ticks[opening + bottle] = f"{word} {bottle:,}"
            if last > count and opening < last and opening + count > first:
                edge, end = x(max(opening, first)), x(min(opening + count, last))
                canvas.line(edge, plot.top(), edge, plot.bottom(), canvas.theme.edge)
                if end - edge > 110:
                    name = f"round {rounds + 1:,}"
                    y = plot.bottom() - 9
                    canvas.text(end - 6, y, name, SMALL, canvas.theme.quiet, align=RIGHT)
    for position, text in ticks.items():
        canvas.text(x(position), plot.bottom() + 17, text, SMALL, canvas.theme.quiet, align=CENTRE)
