"""pyqtgraph's items, holding data coordinates, painted so that they survive every export.

pyqtgraph's own painting uses cosmetic pens, which an SVG turns into blobs and a large PNG into
hairs, and which take seconds on the swings of a high rate. So each item keeps the marks that
stand for its data in logical pixels, and paints those.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem

from wine_gui.model.values import Floats
from wine_gui.views import strokes
from wine_gui.views.canvas import bounds_of
from wine_gui.views.recording import around, changed, places, replay
from wine_gui.views.strokes import Bounds, Mark, unpack

_EVERYWHERE = QRectF(-100_000, -100_000, 200_000, 200_000)
_MARGIN = 5  # logical pixels: more than half the thickest line
_POINT = 16  # bytes


class Layer(pg.GraphicsObject):  # type: ignore[misc]
    """Marks that have no data coordinates: headings, keys, side panels and whole cards."""

    def __init__(self, stale: list[Bounds]) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.marks: list[Mark] = []
        self.stale = stale  # what is to be painted again; all of a sheet's items add to one list

    def show_marks(self, marks: list[Mark]) -> None:
        self.stale += changed(self.marks, marks)
        self.marks = marks

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(self, painter: QPainter, option: Any, *_: object) -> None:
        if self.marks:
            replay(painter, self.marks, option.exposedRect)


class Ground(Layer):
    """Under all the rest, so it is painted first, and can note where logical pixels go."""

    def __init__(self) -> None:
        super().__init__([])
        self.to_device, self.exposed = QTransform(), QRectF()

    def paint(self, painter: QPainter, option: Any, *_: object) -> None:
        self.to_device, self.exposed = painter.worldTransform(), QRectF(option.exposedRect)
        super().paint(painter, option)


class Marked:
    """What the items of a plot share."""

    ground: Ground
    given: Hashable = None  # what the marks were made from
    marks: list[Mark] = []  # noqa: RUF012 (replaced, never changed)
    depth = 0
    _reach: QRectF | None = None

    def show_marks(self, marks: list[Mark]) -> None:
        self.ground.stale += self._differences(marks)
        self.marks, self._reach = marks, None

    def _differences(self, marks: list[Mark]) -> list[Bounds]:
        return places(self.marks + marks)

    def boundingRect(self: Any) -> QRectF:
        if self._reach is None:
            to_data = pg.functions.invertQTransform(self.sceneTransform())
            self._reach = to_data.mapRect(around(self.marks))
        return self._reach  # type: ignore[no-any-return]

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setWorldTransform(self.ground.to_device)
        for _bounds, paint, arguments in self.marks:
            paint(painter, *arguments)

    # pyqtgraph calls these at every change of data or range. The marks decide instead.

    def update(self) -> None: ...

    def prepareGeometryChange(self) -> None: ...

    def viewTransformChanged(self) -> None: ...

    def informViewBoundsChanged(self) -> None: ...


class Curve(Marked, pg.PlotCurveItem):  # type: ignore[misc]
    """A step adds to the end of a curve, so only that much is repainted."""

    def place(self, xs: Floats, ys: Floats, name: str) -> None:
        """All that `setData` would do that matters here, in a tenth of the time."""
        self.xData, self.yData, self.path = xs, ys, None
        self.opts["name"] = name
        self.invalidateBounds()

    def _differences(self, marks: list[Mark]) -> list[Bounds]:
        tail = _new_tail(self.marks, marks)
        return [tail] if tail else super()._differences(marks)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setWorldTransform(self.ground.to_device)
        exposed = self.ground.exposed
        left, right = exposed.left() - _MARGIN, exposed.right() + _MARGIN
        for bounds, paint, arguments in self.marks:
            if bounds[0] > right or bounds[2] < left:
                continue
            if paint is strokes.curve and not arguments[3] and bounds[0] < left:
                # An undashed line can begin at any of its points.
                points: Any = arguments[0]
                first = max(int((unpack(points)[:, 0] >= left).argmax()) - 1, 0)
                arguments = (points[first * _POINT :], *arguments[1:])
            paint(painter, *arguments)


def _new_tail(before: list[Mark], after: list[Mark]) -> Bounds | None:
    """Where two lines in the same style part, if that is what these are."""
    if not (len(before) == len(after) == 1 and before[0][1] is after[0][1] is strokes.curve):
        return None
    (old, *old_style), (new, *new_style) = before[0][2], after[0][2]
    if old_style != new_style or not (isinstance(old, bytes) and isinstance(new, bytes)):
        return None
    shared = min(len(old), len(new)) - 2 * _POINT  # the last point may have been a stand-in
    if shared <= 0 or old[:shared] != new[:shared]:
        return None
    tails = unpack(old[shared - _POINT :] + new[shared - _POINT :])
    return bounds_of(tails[:, 0], tails[:, 1], _MARGIN)


class Dots(Marked, pg.ScatterPlotItem):  # type: ignore[misc]
    data: Any  # a record for each dot

    def __init__(self) -> None:
        super().__init__(useCache=False)

    def place(self, xs: Any, ys: Any, name: str) -> None:
        """`setData` would look up a symbol for each dot, which the marks have no use for."""
        if len(xs) != len(self.data):
            self.data = np.empty(len(xs), self.data.dtype)
            self.data["size"], self.data["visible"] = -1, True  # pyqtgraph's defaults
        self.data["x"], self.data["y"] = xs, ys
        self.opts["name"], self.bounds = name, [None, None]


class Rule(Marked, pg.InfiniteLine):  # type: ignore[misc]
    pass


class Label(Marked, pg.TextItem):  # type: ignore[misc]
    """Always plain text, on one line."""

    words = ""
    name = ""  # of the curve that it belongs to

    def __init__(self) -> None:
        super().__init__()
        self.textItem.hide()

    def toPlainText(self) -> str:
        return self.words

    def updateTransform(self, force: bool = False) -> None:
        """Its marks are in logical pixels already."""
