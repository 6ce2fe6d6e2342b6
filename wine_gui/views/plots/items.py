"""pyqtgraph's items, holding data coordinates, painted so that they survive every export.

pyqtgraph's own painting uses cosmetic pens, which an SVG turns into blobs and a large PNG into
hairs, and which take seconds on the swings of a high rate. So each item keeps the marks that
stand for its data in logical pixels, and paints those.
"""

from collections.abc import Hashable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from wine_gui.model.values import Floats
from wine_gui.views.recording import around, as_rect, changed, replay
from wine_gui.views.strokes import SMOOTH, Mark


class Layer(pg.GraphicsObject):  # type: ignore[misc]
    """Marks that have no data coordinates: headings, keys, side panels and whole cards."""

    def __init__(self) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self.marks: list[Mark] = []

    def show_marks(self, marks: list[Mark]) -> None:
        different = changed(self.marks, marks)
        self.marks = marks
        if len(different) > 40:
            self.scene().update(around(different))
        else:
            for mark in different:
                self.scene().update(as_rect(mark[0]))

    def boundingRect(self) -> QRectF:
        return _EVERYWHERE

    def paint(self, painter: QPainter, option: Any, *_: object) -> None:
        painter.setRenderHints(SMOOTH)
        replay(painter, self.marks, option.exposedRect)


_EVERYWHERE = QRectF(-100_000, -100_000, 200_000, 200_000)


class Ground(Layer):
    """Under all the rest, so it is painted first, and can note where logical pixels go."""

    def __init__(self) -> None:
        super().__init__()
        self.to_device = QTransform()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        self.to_device = painter.worldTransform()
        super().paint(painter, option)


class Marked:
    """What the items of a plot share."""

    ground: Ground
    given: Hashable = None  # what the marks were made from
    marks: list[Mark] = []  # noqa: RUF012 (replaced, never changed)
    _reach = QRectF()

    def show_marks(self: Any, marks: list[Mark]) -> None:
        self.prepareGeometryChange()
        self.marks = marks
        to_item = pg.functions.invertQTransform(self.sceneTransform())
        self._reach = to_item.mapRect(around(marks))
        self.update()

    def boundingRect(self) -> QRectF:
        return self._reach

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setWorldTransform(self.ground.to_device)
        painter.setRenderHints(SMOOTH)
        for _bounds, paint, arguments in self.marks:
            paint(painter, *arguments)

    def viewTransformChanged(self) -> None:
        """The plot gives its items new marks whenever it moves."""

    def informViewBoundsChanged(self) -> None:
        """Ranges are always set, never worked out from the items."""


class Curve(Marked, pg.PlotCurveItem):  # type: ignore[misc]
    pass


class Dots(Marked, pg.ScatterPlotItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(useCache=False)

    def place(self, xs: Floats, ys: Floats, name: str) -> None:
        """As many dots as before are only moved: `setData` builds a record for each anew."""
        if len(self.data) == len(xs) and self.name() == name:
            self.data["x"], self.data["y"] = xs, ys
        else:
            self.setData(x=xs, y=ys, name=name)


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
