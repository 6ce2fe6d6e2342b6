"""A canvas that keeps its marks, so that the screen repaints only those that changed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from wine_gui.views.canvas import Canvas
from wine_gui.views.strokes import Bounds, Mark
from wine_gui.views.theme import Theme

_UNSCALED = (0, 0, 1)  # a shift across and down, and a factor


class Recording(Canvas):
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.shortened = []
        self.marks: list[Mark] = []

    def put(self, mark: Mark) -> None:
        self.marks.append(mark)

    @contextmanager
    def scaled(self, box: QRectF, factor: float) -> Iterator[QRectF]:
        first, x, y = len(self.marks), box.left(), box.top()
        yield QRectF(0, 0, box.width() / factor, box.height() / factor)
        for index, mark in enumerate(self.marks[first:], first):
            left, top, right, bottom = mark[0]
            bounds = (x + left * factor, y + top * factor, x + right * factor, y + bottom * factor)
            inner: Any = mark[2] if mark[1] is _paint_scaled else (*_UNSCALED, mark)
            both = (x + inner[0] * factor, y + inner[1] * factor, inner[2] * factor, inner[3])
            self.marks[index] = (bounds, _paint_scaled, both)


def _paint_scaled(painter: QPainter, x: float, y: float, factor: float, mark: Mark) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(factor, factor)
    mark[1](painter, *mark[2])
    painter.restore()


def as_rect(bounds: Bounds) -> QRectF:
    left, top, right, bottom = bounds
    return QRectF(left, top, right - left, bottom - top)


def around(marks: Collection[Mark]) -> QRectF:
    if not marks:
        return QRectF()
    if len(marks) == 1:
        return as_rect(next(iter(marks))[0])
    lefts, tops, rights, bottoms = zip(*[mark[0] for mark in marks], strict=True)
    return as_rect((min(lefts), min(tops), max(rights), max(bottoms)))


def changed(before: list[Mark], after: list[Mark]) -> QRectF:
    """One rectangle about the marks that came or went, since a ragged region is slow to clip to.

    If only their order differs, it is about them all.
    """
    if before == after:
        return QRectF()
    return around(set(before).symmetric_difference(after) or after)


def replay(painter: QPainter, marks: list[Mark], exposed: QRectF) -> None:
    """Paint the marks that show. Those that are scaled alike share one change of transform."""
    x1, y1, x2, y2 = exposed.left(), exposed.top(), exposed.right(), exposed.bottom()
    plain, scaling = painter.worldTransform(), _UNSCALED
    for mark in marks:
        left, top, right, bottom = mark[0]
        if left < x2 and right > x1 and top < y2 and bottom > y1:
            wanted: Any = mark[2] if mark[1] is _paint_scaled else (*_UNSCALED, mark)
            if wanted[:3] != scaling:
                x, y, factor = scaling = wanted[:3]
                painter.setWorldTransform(QTransform(factor, 0, 0, factor, x, y) * plain)
            _, paint, arguments = wanted[3]
            paint(painter, *arguments)
    painter.setWorldTransform(plain)
