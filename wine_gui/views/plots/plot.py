"""A PlotItem whose items are kept between frames, and touched only where they differ."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsItem

from wine_gui.model.values import Floats, quietly
from wine_gui.views import strokes
from wine_gui.views.canvas import LEFT, SMALL, Dashes, width
from wine_gui.views.plots.axis import Axis, AxisItem, margin_for
from wine_gui.views.plots.items import Curve, Dots, Ground, Label, Marked, Rule
from wine_gui.views.recording import Recording, places
from wine_gui.views.theme import LIGHT, Theme

Item = TypeVar("Item", bound=Marked)
BELOW = 26  # the room for the x axis's labels
_FAR = 1e5  # logical pixels; further out, viewers of SVG and PDF lose lines
_SPILL = 2  # a line along the plot's edge keeps its thickness


class Plot:
    """Takes data coordinates. What is drawn later lies on top, and is cut off at the edges."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._axes = {side: AxisItem(side, ground) for side in ("left", "bottom")}
        self.item = pg.PlotItem(axisItems=self._axes, enableMenu=False)
        self.item.setParentItem(ground)  # PySide can crash on one that is made inside a scene
        self.item.hideButtons()
        self.item.layout.setContentsMargins(0, 0, 0, 0)
        view = self.item.vb
        view.disableAutoRange()
        view.setMouseEnabled(False, False)
        flags = view.GraphicsItemFlag
        view.setFlag(flags.ItemClipsChildrenToShape, False)  # labels and dots may stand out
        view.setFlag(flags.ItemHasNoContents)
        view.borderRect.hide()
        for side in ("top", "right"):  # which are hidden, but would follow every change of range
            self.item.getAxis(side).unlinkFromView()
        for axis in self._axes.values():
            axis.setZValue(view.zValue() - 1)  # the grid lies under the data
        self.rect, self.room = QRectF(), QRectF()  # without and with the axes' labels
        self.across, self.up, self.theme = Axis(0, 1), Axis(0, 1), LIGHT
        self.shortened: list[str] = []
        self._layout = 0  # counts the changes of place, range and theme
        self._kept: defaultdict[type, list[Any]] = defaultdict(list)
        self._used: Counter[type] = Counter()
        self._depth = 0

    def begin(self, room: QRectF, across: Axis, up: Axis, theme: Theme) -> None:
        self._used.clear()
        self._depth = 0
        if (room, across, up, theme) == (self.room, self.across, self.up, self.theme):
            return
        self.room, self.across, self.up, self.theme = QRectF(room), across, up, theme
        self._layout += 1
        left, bottom = self._axes.values()
        below = 0 if across.ticks == () else BELOW
        heights = left.choose(up, max(room.height() - below, 1))
        margin = margin_for(heights)
        wide, high = max(room.width() - margin, 1), max(room.height() - below, 1)
        self.rect = QRectF(room.left() + margin, room.top(), wide, high)
        spilt = self.rect.adjusted(-_SPILL, -_SPILL, _SPILL, _SPILL)
        self._edges = (spilt.left(), spilt.top(), spilt.right(), spilt.bottom())
        ticks = bottom.choose(across, wide)
        left.setWidth(margin)
        bottom.setHeight(below)
        self.item.setGeometry(QRectF(room.left(), room.top(), margin + wide, high + below))
        self.item.layout.activate()
        self.item.vb.setRange(xRange=across.ends, yRange=up.ends, padding=0)
        self.item.vb.updateMatrix()
        to_pixels = self.item.vb.childGroup.sceneTransform()
        self._to_x, self._to_y = (
            (to_pixels.m11(), to_pixels.dx()),
            (to_pixels.m22(), to_pixels.dy()),
        )
        self._stale_axes()
        left.show_ticks(heights, self._to_y, self.rect, theme)
        bottom.show_ticks(ticks, self._to_x, self.rect, theme)
        self._stale_axes()

    def _stale_axes(self) -> None:
        for axis in self._axes.values():
            self._ground.stale += places(axis.marks)

    def set_visible(self, visible: bool) -> None:
        if visible != self.item.isVisible():
            self.item.setVisible(visible)
            self._stale_axes()

    def end(self) -> None:
        """Empty the items that this frame had no use for."""
        for kind, items in self._kept.items():
            for item in items[self._used[kind] :]:
                if item.given is not None:
                    item.given = None
                    item.show_marks([])
                    if isinstance(item, Curve | Dots):
                        item.place(np.empty(0), np.empty(0), "")

    def shown(self, kind: type[Item]) -> list[Item]:
        return self._kept[kind][: self._used[kind]]

    # Between data and logical pixels

    def x(self, values: Any) -> Any:
        return self.across.placed(values) * self._to_x[0] + self._to_x[1]

    def y(self, values: Any) -> Any:
        return self.up.placed(values) * self._to_y[0] + self._to_y[1]

    def values(self, point: QPointF) -> tuple[float, float]:
        x = (point.x() - self._to_x[1]) / self._to_x[0]
        y = (point.y() - self._to_y[1]) / self._to_y[0]
        return 10**x if self.across.log else x, 10**y if self.up.log else y

    @quietly
    def _pixels(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats, list[int]]:
        """Also says which are NaN. A point very far out is brought nearer, in its own direction."""
        across, down = self.x(xs), self.y(ys)
        far = np.maximum(np.abs(across), np.abs(down))
        if far.max(initial=0) <= _FAR:  # which a NaN is not
            return across, down, []
        nearer = np.minimum(_FAR / far, 1)
        across, down = across * nearer, down * nearer
        return across, down, np.flatnonzero(np.isnan(across + down)).tolist()

    # Items

    def _put(
        self,
        kind: type[Item],
        given: Hashable,
        draw: Callable[[Any, Recording], None],
        cut: bool = False,
    ) -> None:
        """Take the next item of a kind, and draw it unless it shows the same already."""
        kept, index = self._kept[kind], self._used[kind]
        self._used[kind] += 1
        self._depth += 1
        if index == len(kept):
            kept.append(kind())
            kept[index].ground = self._ground
            kept[index].setFlag(QGraphicsItem.GraphicsItemFlag.ItemSendsGeometryChanges, False)
            self.item.addItem(kept[index], ignoreBounds=True)
        item, given = kept[index], (given, self._layout)
        if item.depth != self._depth:
            item.depth = self._depth
            item.setZValue(self._depth)
            self._ground.stale += places(item.marks)
        if item.given != given:
            canvas = Recording(self.theme)
            draw(item, canvas)
            item.given, item.shortened = given, canvas.shortened
            marks = [self._cut(mark) for mark in canvas.marks] if cut else canvas.marks
            item.show_marks(marks)
        if item.shortened:
            self.shortened += [text for text in item.shortened if text not in self.shortened]

    def _cut(self, mark: strokes.Mark) -> strokes.Mark:
        """Only a mark that needs it is clipped, which is slower, and longer in an SVG."""
        (left, top, right, bottom), edges = mark[0], self._edges
        if max(edges[0] - left, edges[1] - top, right - edges[2], bottom - edges[3]) <= 1:
            return mark
        return edges, strokes.clipped, (edges, mark)

    def curve(
        self,
        xs: Any,
        ys: Any,
        ink: str,
        thickness: float = 3,
        dashes: Dashes = (),
        alpha: int = 255,
        name: str = "",
    ) -> None:
        """A line through points, broken wherever one is NaN."""
        xs, ys = np.array(xs, float), np.array(ys, float)

        def draw(item: Curve, canvas: Recording) -> None:
            item.place(self.across.placed(xs), self.up.placed(ys), name)
            across, down, gaps = self._pixels(xs, ys)
            for before, end in zip([-1, *gaps], [*gaps, len(xs)], strict=True):
                part = slice(before + 1, end)
                canvas.curve(across[part], down[part], ink, thickness, dashes, alpha)

        given = (xs.tobytes(), ys.tobytes(), ink, thickness, dashes, alpha, name)
        self._put(Curve, given, draw, cut=True)

    def area(self, xs: Any, ys: Any, fill: str, alpha: int = 255, smooth: bool = False) -> None:
        """The inside of an outline. A smooth edge is slow, and not needed under a line."""
        xs, ys = np.array(xs, float), np.array(ys, float)

        def draw(item: Curve, canvas: Recording) -> None:
            item.place(self.across.placed(xs), self.up.placed(ys), "")
            across, down, _ = self._pixels(xs, ys)
            canvas.shape(across, down, fill, alpha, smooth)

        self._put(Curve, (xs.tobytes(), ys.tobytes(), fill, alpha, smooth), draw, cut=True)

    def dots(
        self,
        xs: Any,
        ys: Any,
        radius: float,
        fill: str,
        edge: str = "",
        alpha: int = 255,
        name: str = "",
    ) -> None:
        """Those outside the plot are not drawn."""
        xs, ys = np.array(xs, float), np.array(ys, float)

        def draw(item: Dots, canvas: Recording) -> None:
            item.place(self.across.placed(xs), self.up.placed(ys), name)
            across, down = self.x(xs), self.y(ys)
            left, top, right, bottom = self._edges
            inside = (left <= across) & (across <= right) & (top <= down) & (down <= bottom)
            canvas.dots(across[inside], down[inside], radius, fill, edge, alpha)

        self._put(Dots, (xs.tobytes(), ys.tobytes(), radius, fill, edge, alpha, name), draw)

    def dot(
        self, x: float, y: float, radius: float, fill: str, edge: str = "", name: str = ""
    ) -> None:
        """As `dots`, but NumPy would take longer to start on one than Python takes to finish."""

        def draw(item: Dots, canvas: Recording) -> None:
            item.place([self.across.placed(x)], [self.up.placed(y)], name)
            across, down = float(self.x(x)), float(self.y(y))
            left, top, right, bottom = self._edges
            if left <= across <= right and top <= down <= bottom:
                canvas.dot(across, down, radius, fill, edge)

        self._put(Dots, (x, y, radius, fill, edge, name), draw)

    def rule(
        self,
        ink: str,
        thickness: float = 1,
        dashes: Dashes = (),
        x: float | None = None,
        y: float | None = None,
    ) -> None:
        """A line right across the plot: upright at `x`, or level at `y`."""

        def draw(item: Rule, canvas: Recording) -> None:
            plot = self.rect
            if item.angle != (angle := 0 if x is None else 90):
                item.setAngle(angle)
            if x is None:
                item.setValue(float(self.up.placed(y)))
                at = float(self.y(y))
                if plot.top() - 1 <= at <= plot.bottom() + 1:
                    canvas.line(plot.left(), at, plot.right(), at, ink, thickness, dashes)
            else:
                item.setValue(float(self.across.placed(x)))
                at = float(self.x(x))
                if plot.left() - 1 <= at <= plot.right() + 1:
                    canvas.line(at, plot.top(), at, plot.bottom(), ink, thickness, dashes)

        self._put(Rule, (x, y, ink, thickness, dashes), draw)

    def label(
        self,
        x: float,
        y: float,
        text: str,
        size: int = SMALL,
        ink: str = "",
        bold: bool = False,
        align: float = LEFT,
        room: float | None = None,
        shift: tuple[float, float] = (0, 0),
        ground: str = "",
        name: str = "",
    ) -> None:
        """Text that belongs to a point, `shift` pixels from it. It may stand outside the plot."""

        def draw(item: Label, canvas: Recording) -> None:
            item.words, item.name = text, name
            item.setPos(float(self.across.placed(x)), float(self.up.placed(y)))
            left, middle = float(self.x(x)) + shift[0], float(self.y(y)) + shift[1]
            if ground:
                wide = min(width(text, size, bold), np.inf if room is None else room)
                box = QRectF(left - wide * align - 3, middle - size / 2 - 1, wide + 6, size + 2)
                canvas.box(box, ground, 4)
            canvas.text(left, middle, text, size, ink, bold, align, room)

        self._put(Label, (x, y, text, size, ink, bold, align, room, shift, ground, name), draw)
