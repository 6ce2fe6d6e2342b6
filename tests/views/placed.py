"""A plot as it would be painted: its words, and its dots and curves, in pixels and in data."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.views import strokes
from wine_gui.views.plots.items import Curve, Dots, Label
from wine_gui.views.view import view

BOX = QRectF(20, 20, 960, 290)


def _unclipped(marks):
    return [mark[2][1] if mark[1] is strokes.clipped else mark for mark in marks]


def _points(mark):
    _, paint, arguments = mark
    return [arguments[:2]] if paint is strokes.dot else strokes.unpack(arguments[0]).tolist()


class Placed:
    """Good until another plot is drawn."""

    def __init__(self, name, scene, box=BOX):
        self.view, self.scene = view(name), scene
        self.sheet = self.view.unseen(box, scene)
        self.plot = self.sheet.plots[0] if self.sheet.plots else None
        shown = [item for item in self.sheet.scene.items() if item.isVisible()]
        self.marks = _unclipped(mark for item in shown for mark in getattr(item, "marks", []))
        self.words = [mark[2][2] for mark in self.marks if mark[1] is strokes.text]

    def where(self, text):
        found = (mark for mark in self.marks if mark[1] is strokes.text and mark[2][2] == text)
        return [QPointF((b[0] + b[2]) / 2, (b[1] + b[3]) / 2) for b, _, _ in found]

    def _painted(self, kind, name):
        """Read back from the pixels that are painted, so that a wrong mapping shows."""
        items = [item for item in self.plot.shown(kind) if item.name() == name]
        marks = _unclipped(mark for item in items for mark in item.marks)
        pixels = [point for mark in marks for point in _points(mark)]
        return np.array([self.plot.values(QPointF(*point)) for point in pixels]).reshape(-1, 2)

    def dots(self, name):
        return self._painted(Dots, name)

    def curve(self, name):
        return self._painted(Curve, name)

    def labels(self):
        return {item.toPlainText(): (item.x(), item.y()) for item in self.plot.shown(Label)}

    def at(self, x, y):
        return QPointF(float(self.plot.x(x)), float(self.plot.y(y)))

    def pick(self, point):
        return self.view.pick(self.sheet, self.scene, point)
