"""The gap between two cards, which can be dragged."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wine_gui.views.theme import colour
from wine_gui.window.widgets.appearance import Appearance
from wine_gui.window.widgets.controls import guarded

GAP = 11
_SHUT = 90  # a pane dragged smaller than this closes


class Divider(QWidget):
    """Asks for a size for one pane. QSplitter would clip a drawing that should be rescaled.

    `towards` is the direction in which dragging makes the pane larger.
    """

    moved = Signal()

    def __init__(self, appearance: Appearance, name: str, pane: QWidget, towards: Qt.Edge) -> None:
        super().__init__()
        self._appearance, self._pane = appearance, pane
        self._sideways = towards is Qt.Edge.RightEdge
        self._sign = -1 if towards is Qt.Edge.TopEdge else 1
        self._from: tuple[QPointF, int] | None = None
        self.wanted: int | None = None  # None leaves it to the window, and 0 is closed
        self.setAccessibleName(name)
        self.setToolTip("Drag to resize. Double-click to put it back.")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        if self._sideways:
            self.setFixedWidth(GAP)
            self.setCursor(Qt.CursorShape.SplitHCursor)
        else:
            self.setFixedHeight(GAP)
            self.setCursor(Qt.CursorShape.SplitVCursor)

    @property
    def shut(self) -> bool:
        return self.wanted == 0

    def want(self, size: int | None) -> None:
        if size != self.wanted:
            self.wanted = size
            self.update()
            self.moved.emit()

    def open(self) -> None:
        if self.shut:
            self.want(None)

    def toggle(self) -> None:
        self.want(None if self.shut else 0)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        size = self._pane.width() if self._sideways else self._pane.height()
        self._from = event.globalPosition(), size if self._pane.isVisible() else 0

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from and event.buttons():
            way = event.globalPosition() - self._from[0]
            size = self._from[1] + self._sign * round(way.x() if self._sideways else way.y())
            self.want(size if size >= _SHUT else 0)

    @guarded
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._from = None
        self.want(None)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._appearance.theme
        grip = QRectF(0, 0, 3, 36) if self._sideways else QRectF(0, 0, 36, 3)
        grip.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(theme.accent if self.underMouse() or self.shut else theme.edge))
            painter.drawRoundedRect(grip, 1.5, 1.5)
