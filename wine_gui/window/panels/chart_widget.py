"""The chosen view on screen, and what the pointer and the keys do there."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)

from wine_gui.views.canvas import Canvas, width
from wine_gui.views.plots.items import Layer
from wine_gui.views.plots.sheet import Sheet
from wine_gui.views.plots.time_axis import zoomed
from wine_gui.views.recording import Recording, covering
from wine_gui.views.strokes import SMOOTH
from wine_gui.views.theme import colour
from wine_gui.views.view import Spot, View, chart_title, view
from wine_gui.window.state.document import Document
from wine_gui.window.state.history import new_gesture
from wine_gui.window.widgets.controls import announce, guarded

_STILL = 5  # pixels; a press that moves less is a click
_NOTCH = 120  # of a wheel, in Qt's eighths of a degree
_LINE = 18  # of a reading


class ChartWidget(pg.GraphicsView):  # type: ignore[misc]
    """Its scene is in logical pixels, and is magnified by `zoom`."""

    zoom = 1.0
    _ready = False  # pyqtgraph resizes the widget while it is still being made

    def __init__(self, document: Document) -> None:
        super().__init__(background=None)
        self._document = document
        self.sheet = Sheet(self.scene())
        self._over = Layer(self.sheet.stale)  # the reading, and the ring of the focus
        self._over.setZValue(1)
        self.addItem(self._over)
        self._pointer: QPointF | None = None
        self._pointed: Spot | None = None
        self._pressed: tuple[QPointF, Spot] | None = None
        self._gesture: int | None = None  # while a drag lasts
        self._tabbed = False
        self._unpainted = QRect()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # see _repaint
        self.setOptimizationFlag(self.OptimizationFlag.DontSavePainterState)
        self.setRenderHints(SMOOTH)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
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

    def updateMatrix(self, propagate: bool = True) -> None:
        self.setSceneRect(0, 0, self.width() / self.zoom, self.height() / self.zoom)
        self.setTransform(QTransform.fromScale(self.zoom, self.zoom))

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self.updateMatrix()
        self.refresh()

    @guarded
    def refresh(self) -> None:
        self._document.pace.in_turn(self._describe)
        if self.isVisible():
            self._draw()
            self._point_at(self._pointer)

    def _describe(self) -> None:
        scene = self._document.scene
        self.setAccessibleName(f"{chart_title(self._document.chart, scene.lesson)} chart")
        self.setAccessibleDescription(f"{self.shown.describe(scene)} {self.shown.keys}".strip())

    def _draw(self) -> None:
        scene, theme = self._document.scene, self._document.appearance.theme
        if self.backgroundBrush().color() != colour(theme.card):
            self.setBackgroundBrush(colour(theme.card))
        if self._pointed and self._pointed.hover:
            scene = scene.but(**self._pointed.hover)
        with self.sheet.frame(self.box, theme):
            self.shown.draw(self.sheet, self.box, scene)
        self._repaint()

    def _repaint(self) -> None:
        """Where marks have changed. Lines are several times as quick inside one rectangle."""
        if stale := self.sheet.stale:
            rect = self.transform().mapRect(covering(stale)).intersected(self.rect())
            self._unpainted |= rect.toAlignedRect()
            self.viewport().update(self._unpainted)
            stale.clear()

    def _spot(self, point: QPointF | None) -> Spot | None:
        if point is None or self._document.behind:
            return None
        return self.shown.pick(self.sheet, self._document.scene, point)

    def _point_at(self, point: QPointF | None) -> None:
        before, spot = self._pointed, self._spot(point)
        self._pointer, self._pointed = point, spot
        if (before.hover if before else {}) != (spot.hover if spot else {}):
            self._draw()
        self._draw_over(spot, point)

    def _draw_over(self, spot: Spot | None, point: QPointF | None) -> None:
        canvas = Recording(self._document.appearance.theme)
        if self._tabbed:
            canvas.box(self.sceneRect().adjusted(1, 1, -1, -1), "", 6, canvas.theme.accent)
        if spot and point is not None and spot.reading:
            _draw_reading(canvas, self.box, spot, point)
        self._over.show_marks(canvas.marks)
        self._repaint()

    def _choose(self, spot: Spot) -> None:
        document = self._document
        if spot.lesson is not None:
            document.edit(spot.lesson, spot.label, self._gesture)
        if spot.bottle is not None:
            document.select(spot.bottle)
        if spot.weights is not None:
            document.by_hand.hold(spot.weights)
            if self._gesture is None:
                document.by_hand.let_go()
        if spot.position is not None:
            document.seek(spot.position)
        if any(getattr(document.scene, name) != value for name, value in spot.shown.items()):
            document.set_view(**spot.shown)

    def zoom_by(self, factor: float) -> None:
        """From the keyboard: about the present position."""
        scene = self._document.scene
        self._document.set_view(zoom=zoomed(scene, factor, scene.position))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        self._unpainted = QRect()
        super().paintEvent(event)  # which is how the plots' own painting comes to be guarded

    @guarded
    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self.updateMatrix()
        if self._ready and self.isVisible():
            self._draw()

    @guarded
    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        point, notches = event.position() / self.zoom, event.angleDelta().y() / _NOTCH
        spot = self.shown.scroll(self.sheet, self._document.scene, point, notches)
        event.setAccepted(spot is not None)
        if spot:
            self._choose(spot)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self.zoom
        if event.button() == Qt.MouseButton.LeftButton and (spot := self._spot(point)):
            self._pressed = point, spot

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self.zoom
        if self._pressed is None:
            self._point_at(point)
            self.viewport().setCursor(_cursor(self._pointed))
            return
        began, spot = self._pressed
        if self._gesture is None and (point - began).manhattanLength() * self.zoom >= _STILL:
            self._gesture = new_gesture()
            self._point_at(None)
        if self._gesture is not None and spot.drag:
            moved = spot.drag(point)
            self.sheet.held = moved.lesson is not None or moved.weights is not None
            self._document.pace.hurry("chart", moved.lesson is not None)
            self._choose(moved)
            self._draw_over(moved, point)

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._pressed is None:
            return
        spot, dragged = self._pressed[1], self._gesture is not None
        self._pressed, self._gesture, self.sheet.held = None, None, False
        self._document.pace.hurry("chart", False)
        if spot.drop and dragged == bool(spot.drag):
            self._choose(spot.drop(event.position() / self.zoom))
        elif dragged:
            self._document.by_hand.let_go()
            self.refresh()
        else:
            self._choose(spot)

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _keyed(self, event: QKeyEvent) -> Spot | None:
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier or self._document.behind:
            return None
        return self.shown.press(self._document.scene, Qt.Key(event.key()))

    @guarded
    def event(self, event: QEvent) -> bool:
        """A key that the view has a use for is kept from the window's shortcuts."""
        if event.type() == QEvent.Type.ShortcutOverride:
            self._claim(event)  # type: ignore[arg-type]
            return True
        return bool(super().event(event))

    @guarded
    def _claim(self, event: QKeyEvent) -> None:
        event.setAccepted(self._keyed(event) is not None)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        spot = self._keyed(event)
        event.setAccepted(spot is not None)
        if spot:
            self._choose(spot)
            if spot.reading:
                announce(self, spot.reading.replace("\n", ". "))

    @guarded
    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed = True
        self._point_at(self._pointer)

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._tabbed = False
        self._draw_over(None, None)


def _cursor(spot: Spot | None) -> Qt.CursorShape:
    if spot and spot.acts:
        return Qt.CursorShape.PointingHandCursor
    return Qt.CursorShape.OpenHandCursor if spot and spot.drag else Qt.CursorShape.ArrowCursor


def _draw_reading(canvas: Canvas, box: QRectF, spot: Spot, point: QPointF) -> None:
    theme = canvas.theme
    if rule := spot.rule:
        canvas.line(rule.x1(), rule.y1(), rule.x2(), rule.y2(), theme.quiet)
    lines = spot.reading.split("\n")[: max(1, int(box.height() // _LINE) - 1)]
    wide = min(max(width(line, 13, True) for line in lines), box.width() * 0.6) + 20
    high = _LINE * len(lines) + 12
    left = point.x() + 14 if point.x() + 14 + wide < box.right() else point.x() - 14 - wide
    card = QRectF(max(left, 1), max(1, min(point.y() + 10, box.bottom() - high - 1)), wide, high)
    canvas.box(card, theme.card, 6, theme.edge)
    for index, line in enumerate(lines):
        y = card.top() + 15 + _LINE * index
        canvas.text(card.left() + 10, y, line, 13, bold=not index, room=wide - 20)
