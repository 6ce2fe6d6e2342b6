"""Bottles as dots: which are drawn, how unseen ones stand apart, and the one under the pointer."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats, Ints
from wine_gui.views.canvas import RIGHT, SMALL, Canvas
from wine_gui.views.plots.axis import padded
from wine_gui.views.plots.plot import Plot
from wine_gui.views.theme import CONTRAST, Theme

Range = tuple[float, float]
_MOST = 1600  # dots; more would only be a blot, and would cost the frame
_ROOMIER = 1.3  # a range may be this much wider than it need be, for the sake of standing still


@lru_cache(maxsize=4)
def _sample(count: int) -> Ints:
    return np.sort(np.random.RandomState(1).permutation(count)[:_MOST])


def crowd(lesson: Lesson, kept: Ints | None = None) -> Ints:
    """Every bottle; or of a long table, those `kept` and a sample that is always the same one."""
    count = len(lesson.bottles) + len(lesson.unseen)
    if count <= _MOST:
        return np.arange(count)
    if kept is None:
        return _sample(count)
    return np.union1d(kept, np.setdiff1d(_sample(count), kept)[: _MOST - len(kept)])


def _ink(theme: Theme) -> str:
    return theme.quiet if theme is CONTRAST else theme.tint(theme.accent, 0.55)


def draw_crowd(plot: Plot, lesson: Lesson, bottles: Ints, xs: Floats, ys: Floats) -> None:
    theme, unseen = plot.theme, bottles >= len(lesson.bottles)
    radius = (
        5 if len(bottles) <= 20 else 4 if len(bottles) <= 80 else 3 if len(bottles) <= 600 else 2
    )
    ink = _ink(theme)
    plot.dots(
        xs[~unseen], ys[~unseen], radius, ink, alpha=255 if radius > 2 else 190, name="learned from"
    )
    if unseen.any():
        plot.dots(
            xs[unseen],
            ys[unseen],
            radius + 0.5 if radius > 2 else radius,
            theme.card,
            theme.unseen,
            name="unseen",
        )


def draw_key(canvas: Canvas, right: float, y: float, lesson: Lesson) -> float:
    """Leftwards from `right`, if there is anything to explain. Gives its left end."""
    theme, count = canvas.theme, len(lesson.all_bottles)
    if count > _MOST:
        text = f"{_MOST:,} of {count:,} drawn"
        right -= canvas.text(right, y, text, SMALL, theme.quiet, align=RIGHT) + 16
    if len(lesson.unseen):
        dots = (theme.card, theme.unseen), (_ink(theme), "")
        for text, (fill, edge) in zip(("unseen", "learned from"), dots, strict=True):
            right -= canvas.text(right, y, text, SMALL, theme.quiet, align=RIGHT) + 9
            canvas.dots(np.array([right]), np.array([y]), 3.5, fill, edge)
            right -= 20
    return right


def nearest(plot: Plot, xs: Floats, ys: Floats, point: QPointF) -> tuple[int, float]:
    """Which of these dots is nearest the pointer, and how many pixels away."""
    away = np.hypot(plot.x(xs) - point.x(), plot.y(ys) - point.y())
    return int(away.argmin()), float(away.min())


def round_range(*values: Floats) -> Range:
    """Round ends, which cross 0 only where a value does."""
    low, high = min(float(each.min()) for each in values), max(float(each.max()) for each in values)
    ends = padded(low, high)
    return max(ends[0], 0) if low >= 0 else ends[0], ends[1]


def steady_range(home: Floats, start: Floats, now: Floats, hold: bool) -> Range:
    """A range that seldom changes: for where the run is heading, or for its start as well.

    `hold` keeps the start in view throughout.
    """
    close, wide = round_range(home), round_range(home, start)
    choices = [wide]
    if not hold and wide[1] - wide[0] > _ROOMIER * (close[1] - close[0]):
        choices.insert(0, close)
    for low, high in choices:
        if low <= now.min() and now.max() <= high:
            return low, high
    return round_range(home, start, now)


def inside(plot: Plot) -> QRectF:
    """Where the pointer counts as on the plot: dots on its edge stand out a little."""
    return plot.rect.adjusted(-8, -8, 8, 8)
