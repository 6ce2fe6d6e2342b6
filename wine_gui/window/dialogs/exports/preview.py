"""An export's picture, shown before it is made."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from wine_gui.export.layout import Look, describe, draw, footnote_lines
from wine_gui.views.scene import Scene
from wine_gui.views.theme import colour
from wine_gui.window.widgets.controls import guarded


class Preview(QWidget):
    """Draws with the export's own code, at the size there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(384, 216)
        self._shown: tuple[Scene, Look, int] | None = None
        self._window: QImage | None = None

    def sizeHint(self) -> QSize:
        return QSize(704, 396)

    def present(self, scene: Scene, look: Look) -> None:
        self._shown, self._window = (scene, look, footnote_lines([scene], look)), None
        self.setAccessibleDescription(describe(scene, look))
        self.update()

    def present_window(self, window: QImage) -> None:
        self._shown, self._window = None, window
        self.setAccessibleDescription("The whole window, as it stands")
        self.update()

    def _paint_window(self, window: QImage) -> None:
        ratio = self.devicePixelRatioF()
        small = window.scaled(
            self.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        page = QRectF(0, 0, small.width() / ratio, small.height() / ratio)
        page.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.drawImage(page.toRect(), small)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._window is not None:
            self._paint_window(self._window)
        if self._shown is None:
            return
        look = self._shown[1]
        size = look.page.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        page = QRectF(0, 0, size.width(), size.height())
        with QPainter(self) as painter:
            painter.translate(
                (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
            )
            painter.setClipRect(page)
            if look.transparent:  # the usual chequers, in shades that suit the ink
                chequers = QBrush(colour(look.theme.grid), Qt.BrushStyle.Dense4Pattern)
                chequers.setTransform(QTransform.fromScale(8, 8))
                painter.fillRect(page, colour(look.theme.card))
                painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)
                painter.fillRect(page, chequers)
            painter.save()
            scale = size.width() / look.page.width()
            painter.scale(scale, scale)
            draw(painter, *self._shown)
            painter.restore()
            painter.setPen(self.palette().mid().color())
            painter.drawRect(page.adjusted(0, 0, -1, -1))
