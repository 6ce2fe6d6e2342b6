"""The worked step on screen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QFrame, QScrollArea, QVBoxLayout, QWidget

from wine_gui import limits
from wine_gui.views.canvas import Canvas
from wine_gui.views.step import WorkedStep, natural_height, rows_in
from wine_gui.views.theme import colour
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import announce, button, guarded, tip

_VIEW = WorkedStep(invitation=True)


class StepWidget(QWidget):
    def __init__(self, document: Document, most: int) -> None:
        super().__init__()
        self._document, self._most = document, most
        self.zoom = document.appearance.scale
        self.setAccessibleName("Worked step")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        document.scene_changed.connect(self.refresh)
        self.refresh()

    @property
    def box(self) -> QRectF:
        return QRectF(12, 0, self.width() / self.zoom - 20, self.height() / self.zoom)

    @property
    def rows(self) -> int:
        return rows_in(self.box, self._document.scene.lesson)

    def refresh(self) -> None:
        scene = self._document.scene
        self.setFixedHeight(round(natural_height(scene.lesson, self._most) * self.zoom))
        self.setAccessibleDescription(_VIEW.describe(scene, self.rows))
        self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scene = self._document.appearance.theme, self._document.scene
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme.card))
            painter.scale(self.zoom, self.zoom)
            canvas = Canvas(painter, theme)
            _VIEW.draw(canvas, self.box, scene)
        moment = [scene.moment.sentence] if scene.moment else []
        self.setToolTip(tip("\n".join(moment + canvas.shortened)))


class StepPanel(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self.step = StepWidget(document, 6)
        self.all_traits = button("Show all", self._show_all, "Show every trait", "flat")
        self.all_traits.setParent(self.step)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 3, 6, 4)
        layout.addWidget(self.step)
        document.scene_changed.connect(self._refresh)
        self._announced = (0, document.scene.stage)
        self._refresh()

    def set_zoom(self, zoom: float) -> None:
        self.step.zoom = zoom
        self.step.refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        scene, more = self._document.scene, self.all_traits
        self._document.rows = self.step.rows
        more.setVisible(scene.step is not None and self.step.rows < len(scene.lesson.traits))
        if not more.isHidden():
            more.adjustSize()
            above_sentence = self.step.height() - round(44 * self.step.zoom)
            more.move(self.step.width() - more.width() - 8, above_sentence - more.height())
        if self._announced != (scene.position, scene.stage):
            self._announced = (scene.position, scene.stage)
            announce(self.step, self.step.accessibleDescription())

    def _show_all(self) -> None:
        dialog, area = QDialog(self), QScrollArea(widgetResizable=True)
        dialog.setWindowTitle("Every trait")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        area.setAccessibleName("Every trait")
        area.setWidget(StepWidget(self._document, limits.TRAITS))
        QVBoxLayout(dialog).addWidget(area)
        dialog.resize(self.width() + 40, self.window().height() - 120)
        dialog.show()
