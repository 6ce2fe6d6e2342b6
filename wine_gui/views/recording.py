"""A canvas that keeps its marks, so that the screen repaints only those that changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import inf
from operator import itemgetter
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


def places(marks: Iterable[Mark]) -> list[Bounds]:
    return [mark[0] for mark in marks]


def covering(parts: list[Bounds]) -> QRectF:
    if len(parts) < 2:
        return as_rect(parts[0]) if parts else QRectF()
    lefts, tops, rights, bottoms = zip(*parts, strict=True)
    return as_rect((min(lefts), min(tops), max(rights), max(bottoms)))


def bands(parts: list[Bounds]) -> list[QRectF]:
    """Parts that share some height are joined, since Qt is slow to gather many rectangles."""
    groups: list[list[Bounds]] = []
    foot = -inf
    for part in sorted(parts, key=itemgetter(1)):
        if part[1] > foot:
            groups.append([])
        if part[3] > foot:
            foot = part[3]
        groups[-1].append(part)
    return [covering(group) for group in groups]


def around(marks: list[Mark]) -> QRectF:
    return covering(places(marks))


def changed(before: list[Mark], after: list[Mark]) -> list[Bounds]:
    """Where marks came or went; or where they all are, if only their order differs."""
    if before == after:
        return []
    return places(set(before).symmetric_difference(after) or after)


def replay(painter: QPainter, marks: list[Mark], exposed: QRectF) -> None:
    """Paint the marks that show. Those that are scaled alike share one change of transform."""
    x1, y1, x2, y2 = exposed.left(), exposed.top(), exposed.right(), exposed.bottom()
    plain, scaling = painter.worldTransform(), _UNSCALED
    arguments: Any
    for (left, top, right, bottom), paint, arguments in marks:
        if left < x2 and right > x1 and top < y2 and bottom > y1:
            wanted = _UNSCALED
            if paint is _paint_scaled:
                wanted, (_, paint, arguments) = arguments[:3], arguments[3]
            if wanted != scaling:
                x, y, factor = scaling = wanted
                painter.setWorldTransform(QTransform(factor, 0, 0, factor, x, y) * plain)
            paint(painter, *arguments)
    if scaling != _UNSCALED:
        painter.setWorldTransform(plain)
