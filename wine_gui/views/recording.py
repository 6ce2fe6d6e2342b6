"""A canvas that keeps its marks, so that the screen repaints only those that changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wine_gui.views.canvas import Canvas
from wine_gui.views.strokes import Bounds, Mark
from wine_gui.views.theme import Theme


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
            left, top, right, bottom = (edge * factor for edge in mark[0])
            bounds = (x + left, y + top, x + right, y + bottom)
            self.marks[index] = (bounds, _paint_scaled, (x, y, factor, mark))


def _paint_scaled(painter: QPainter, x: float, y: float, factor: float, mark: Mark) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(factor, factor)
    mark[1](painter, *mark[2])
    painter.restore()


def as_rect(bounds: Bounds) -> QRectF:
    left, top, right, bottom = bounds
    return QRectF(left, top, right - left, bottom - top)


def around(marks: Iterable[Mark]) -> QRectF:
    edges = list(zip(*(mark[0] for mark in marks), strict=True))
    if not edges:
        return QRectF()
    return as_rect((min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3])))


def changed(before: list[Mark], after: list[Mark]) -> set[Mark]:
    """The marks that came or went. If only their order differs, all of them."""
    if before == after:
        return set()
    return set(before).symmetric_difference(after) or set(after)


def replay(painter: QPainter, marks: list[Mark], exposed: QRectF) -> None:
    x1, y1, x2, y2 = exposed.left(), exposed.top(), exposed.right(), exposed.bottom()
    for (left, top, right, bottom), paint, arguments in marks:
        if left < x2 and right > x1 and top < y2 and bottom > y1:
            paint(painter, *arguments)
