"""A canvas that can hold plots: a graphics scene in logical pixels, kept between frames."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QApplication, QGraphicsScene

from wine_gui.views.canvas import Canvas
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.items import Ground, Layer
from wine_gui.views.plots.plot import Plot
from wine_gui.views.recording import Recording
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT, Theme
from wine_gui.views.view import Spot, View


class Sheet(Recording):
    """Plain marks lie over the plots made before them, and under those made after."""

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(LIGHT)
        self.scene = scene
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.page = QRectF()
        self.plots: list[Plot] = []
        self.held = False  # during a drag, axes keep their ranges
        self._ground = Ground()
        self.stale = self._ground.stale  # where the latest frame differs from the one before
        scene.addItem(self._ground)
        self._layers: list[Layer] = [self._ground]
        self._kept: list[Plot] = []

    @contextmanager
    def frame(self, page: QRectF, theme: Theme) -> Iterator[None]:
        """What is drawn inside this takes the place of the frame before."""
        self.stale.clear()
        self.page, self.theme = page, theme
        self.plots, self.marks, self.shortened = [], [], []
        yield
        used = len(self.plots)
        self._layers[used].show_marks(self.marks)
        for plot in self.plots:
            plot.end()
        for plot, layer in zip(self._kept[used:], self._layers[used + 1 :], strict=True):
            if plot.item.isVisible():
                plot.begin(plot.room, plot.across, plot.up, plot.theme)
                plot.end()
                plot.set_visible(False)
                layer.show_marks([])

    def plot(self, room: QRectF, across: Axis, up: Axis) -> Plot:
        """A plot that fills `room`, the axes' labels included."""
        index = len(self.plots)
        self._layers[index].show_marks(self.marks)
        self.marks = []
        if index == len(self._kept):
            self._kept.append(Plot(self._ground))
            self._layers.append(Layer(self.stale))
            self._layers[-1].setParentItem(self._ground)
        plot = self._kept[index]
        if self.held and plot.item.isVisible() and not plot.room.isNull():
            room, across, up = plot.room, plot.across, plot.up
        plot.set_visible(True)
        plot.shortened = self.shortened
        plot.begin(room, across, up, self.theme)
        self.plots.append(plot)
        return plot


@cache
def _spare() -> Sheet:
    """The one sheet for exports. It is never freed, since a worker's thread might do that."""
    return Sheet(pg.GraphicsScene(parent=QApplication.instance()))


class PlotView(View):
    """A view with axes, for the GUI thread only. It fills in `plot`, and perhaps `pick`."""

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        raise NotImplementedError

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        return None

    def unseen(self, box: QRectF, scene: Scene, theme: Theme = LIGHT) -> Sheet:
        """The view on the spare sheet, which holds it until that is next drawn on."""
        sheet = _spare()
        with sheet.frame(box, theme):
            self.plot(sheet, box, scene)
        return sheet

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        if isinstance(canvas, Sheet):
            self.plot(canvas, box, scene)
            return
        sheet = self.unseen(box, scene, canvas.theme)
        canvas.shortened += [text for text in sheet.shortened if text not in canvas.shortened]
        if not isinstance(canvas, Recording):  # which only wants to know what is cut short
            whole = box.adjusted(-8, -8, 8, 8)
            sheet.scene.render(canvas.painter, whole, whole, Qt.AspectRatioMode.IgnoreAspectRatio)

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        return self.pick(self.unseen(box, scene), scene, point)
