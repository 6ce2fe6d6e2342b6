"""The look and feel that the rate slider and the timeline share."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from wine_gui.views.canvas import Canvas
from wine_gui.window.widgets.appearance import Appearance
from wine_gui.window.widgets.controls import guarded, keeps_keys
from wine_gui.window.widgets.spoken_slider import SpokenSlider

GROOVE = 13  # from the top, in logical pixels; marks go below
_INSET = 12


class Track(SpokenSlider):
    """A slider whose handle goes straight to the pointer."""

    marks_top = 0  # in logical pixels

    def __init__(self, appearance: Appearance, name: str, notches: int) -> None:
        super().__init__()
        self.appearance = appearance
        self._share = 0.0  # as it was last shown; a key moves `value` even if nothing comes of it
        self.setAccessibleName(name)
        self.setRange(0, notches)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(lambda notch: self.move_to(notch / self.maximum()))
        appearance.changed.connect(self.updateGeometry)

    def move_to(self, share: float) -> None:
        """The user moved the handle."""
        raise NotImplementedError

    def draw_marks(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def show_share(self, share: float, notches: int | None = None) -> None:
        self._share = min(max(share, 0), 1)
        blocked = self.blockSignals(True)
        self.setMaximum(notches or self.maximum())
        self.setValue(round(self._share * self.maximum()))
        self.blockSignals(blocked)
        self.show_handle()

    def show_handle(self) -> None:
        self.update()

    def sliderChange(self, change: QSlider.SliderChange) -> None:
        """Qt would repaint at every new value, whether or not it shows."""

    @property
    def handle(self) -> int:
        """Where it is, in logical pixels."""
        return round(self.x_of(self._share))

    @property
    def zoom(self) -> float:
        return self.appearance.scale

    @property
    def span(self) -> float:
        """The widget's width in logical pixels."""
        return self.width() / self.zoom

    def x_of(self, share: float) -> float:
        return _INSET + min(max(share, 0), 1) * (self.span - 2 * _INSET)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.appearance.px(140), self.appearance.px(40))

    def sizeHint(self) -> QSize:
        return QSize(self.appearance.px(280), self.appearance.px(40))

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = self.appearance.theme, self.appearance.scale
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            canvas = Canvas(painter, theme)
            x = self.handle
            ink = theme.accent if self.isEnabled() else theme.edge
            canvas.line(self.x_of(0), GROOVE, self.x_of(1), GROOVE, theme.edge, 4)
            canvas.line(self.x_of(0), GROOVE, x, GROOVE, ink, 4)
            if event.rect().bottom() >= self.marks_top * scale:
                self.draw_marks(canvas)
            canvas.dot(x, GROOVE, 8, theme.card, ink)
            if self.hasFocus():
                canvas.dot(x, GROOVE, 4.5, ink)

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            x = event.position().x() / self.zoom
            self.move_to(min(max((x - _INSET) / (self.span - 2 * _INSET), 0), 1))

    @guarded
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past must not edit

    @guarded
    def event(self, event: QEvent) -> bool:
        return keeps_keys(event) or super().event(event)
