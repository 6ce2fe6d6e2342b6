"""The chosen view on screen: a pyqtgraph scene, whose ViewBox zooms and pans the time axis."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QWheelEvent

from wine_gui.views.canvas import Canvas, width
from wine_gui.views.theme import colour
from wine_gui.views.time_chart import TimeChart, time_span
from wine_gui.views.view import Spot, View, chart_title, view
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded


class _Drawing(pg.GraphicsObject):  # type: ignore[misc]
    """Paints through the same code as the exports."""

    def __init__(self, chart: "ChartWidget") -> None:
        super().__init__()
        self._chart = chart

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 100_000, 100_000)

    @guarded
    def paint(self, painter: QPainter, *_: object) -> None:
        self._chart.draw(painter)


class ChartWidget(pg.GraphicsView):  # type: ignore[misc]
    _ready = False  # pyqtgraph resizes the widget while it is still being made

    def __init__(self, document: Document) -> None:
        super().__init__(background=None)
        self._document = document
        self.zoom = 1.0
        self._pointer: QPointF | None = None
        self._pressed: QPointF | None = None
        self._drawing = _Drawing(self)
        self.addItem(self._drawing)
        self._axis = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self._axis.setMouseEnabled(x=True, y=False)
        self._axis.disableAutoRange()
        self._axis.sigRangeChangedManually.connect(self._axis_moved)
        self.addItem(self._axis)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self._ready = True
        for signal in (document.scene_changed, document.chart_changed):
            signal.connect(self.refresh)
        self.refresh()

    @property
    def shown(self) -> View:
        return view(self._document.chart)

    @property
    def box(self) -> QRectF:
        return QRectF(4, 0, self.width() / self.zoom - 8, self.height() / self.zoom)

    def refresh(self) -> None:
        scene = self._document.scene
        self.setAccessibleName(f"{chart_title(self._document.chart, scene.lesson)} chart")
        self.setAccessibleDescription(self.shown.describe(scene))
        self.viewport().update()

    def _spot(self, point: QPointF | None) -> Spot | None:
        if point is None or self._document.behind:
            return None
        return self.shown.spot(self.box, self._document.scene, point / self.zoom)

    def draw(self, painter: QPainter) -> None:
        theme = self._document.appearance.theme
        painter.fillRect(self.rect(), colour(theme.card))
        painter.scale(self.zoom, self.zoom)
        canvas = Canvas(painter, theme)
        self.shown.draw(canvas, self.box, self._document.scene)
        if self._pointer is not None and (spot := self._spot(self._pointer)):
            self._draw_reading(canvas, spot, self._pointer / self.zoom)

    def _draw_reading(self, canvas: Canvas, spot: Spot, point: QPointF) -> None:
        box, theme = self.box, canvas.theme
        if isinstance(self.shown, TimeChart) and spot.position is not None:
            frame = self.shown.frame(box, self._document.scene)
            x = frame.x(spot.position)
            canvas.line(x, frame.plot.top(), x, frame.plot.bottom(), theme.quiet)
        lines = spot.reading.split("\n")[: int(box.height() // 18) - 1]
        wide = min(max(width(line, 13, True) for line in lines), box.width() * 0.6) + 20
        high = 18 * len(lines) + 12
        left = point.x() + 14 if point.x() + 14 + wide < box.right() else point.x() - 14 - wide
        card = QRectF(max(left, 1), max(1, min(point.y(), box.bottom() - high - 1)), wide, high)
        canvas.box(card, theme.card, 6, theme.edge)
        for index, line in enumerate(lines):
            y = card.top() + 15 + 18 * index
            canvas.text(card.left() + 10, y, line, 13, bold=not index, room=wide - 20)

    def _line_up(self) -> None:
        """Lay the ViewBox over the plot, just before it is needed."""
        scene, shown = self._document.scene, self.shown
        timed = isinstance(shown, TimeChart) and scene.run.end > 1
        self._axis.setVisible(timed)
        if isinstance(shown, TimeChart) and timed:
            plot = shown.frame(self.box, scene).plot
            self._axis.setGeometry(QRectF(plot.topLeft() * self.zoom, plot.size() * self.zoom))
            self._axis.setLimits(xMin=0, xMax=scene.run.end, minXRange=min(2, scene.run.end))
            self._axis.setXRange(*time_span(scene), padding=0)
            self._axis.updateMatrix()

    def _axis_moved(self, *_: object) -> None:
        low, high = self._axis.viewRange()[0]
        span = round(low), max(round(high), round(low) + 1)
        if span != time_span(self._document.scene):
            self._document.set_view(zoom=span)

    def zoom_by(self, factor: float) -> None:
        """From the keyboard: about the present position."""
        self._line_up()
        if self._axis.isVisible():
            self._axis.scaleBy(x=factor, center=pg.Point(self._document.scene.position, 0))
            self._axis_moved()

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self.viewport().update()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        self._line_up()
        super().wheelEvent(event)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._line_up()
        self._pressed = event.position()
        super().mousePressEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._pointer = None if event.buttons() else event.position()
        spot = self._spot(self._pointer)
        acts = spot is not None and (spot.position is not None or spot.lesson is not None)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if acts else Qt.CursorShape.ArrowCursor
        )
        self.viewport().update()

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        still = pressed is not None and (event.position() - pressed).manhattanLength() < 5
        if still and event.button() == Qt.MouseButton.LeftButton and (spot := self._spot(pressed)):
            if spot.lesson is not None:
                self._document.edit(spot.lesson, spot.label)
            elif spot.position is not None:
                self._document.seek(spot.position)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()
