"""The painted card: the worked step, or what it learned. It repaints only what changed."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from wine_gui.teaching.opening import how_to_step
from wine_gui.views.recording import Recording, bands, changed, replay
from wine_gui.views.scene import Scene
from wine_gui.views.step import WorkedStep, has_band, natural_height, rows_in
from wine_gui.views.strokes import SMOOTH, Mark
from wine_gui.views.theme import colour
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded, tip


class CardWidget(QWidget):
    """`most` is how many traits it makes room for."""

    def __init__(self, document: Document, most: int, trying: bool = True) -> None:
        super().__init__()
        self._document, self._most, self._trying = document, most, trying
        self.zoom = document.appearance.scale
        self.spare = 0.0  # logical pixels beside the heading that buttons take
        self.sheet_open = False  # a case to try covers all but the equation
        self.left_out = False  # whether some trait has no room
        self._marks: list[Mark] = []
        self._drawn: tuple[object, ...] = ()
        self._look = (self.zoom, document.appearance.theme)
        self.setAccessibleName("Worked step")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def box(self) -> QRectF:
        return QRectF(12, 0, self.width() / self.zoom - 20, self.height() / self.zoom)

    @property
    def rows(self) -> int:
        return rows_in(self.box, self._document.scene)

    def fit(self) -> None:
        scene = self._document.scene
        tall = natural_height(scene.lesson, self._most, has_band(scene))
        self.setFixedHeight(round(tall * self.zoom))

    @guarded
    def refresh(self) -> None:
        scene, theme = self._document.scene, self._document.appearance.theme
        shown = (scene.run, scene.position, scene.stage, scene.answered, scene.shows_learned)
        ways = (scene.textbook, scene.r_squared, scene.guided, self.sheet_open, self.hasFocus())
        drawn = (shown, ways, self._document.presenting, self.size(), self.zoom, self.spare, theme)
        if drawn == self._drawn:  # most changes to a scene are the chart's alone
            return
        self._drawn, canvas = drawn, Recording(theme)
        described = self._draw(canvas, scene)
        if self.hasFocus():
            canvas.box(self.box.adjusted(-11, 1, 7, -1), "", 6, theme.accent)
        self._show(canvas.marks)
        # A screen reader reads out a description that changes under its focus, which is wanted.
        self.setAccessibleDescription(described)
        moment = [scene.moment.sentence] if scene.moment and not scene.shows_learned else []
        self.setToolTip(tip("\n".join(moment + canvas.shortened)))

    def _draw(self, canvas: Recording, scene: Scene) -> str:
        if scene.shows_learned:
            from wine_gui.views.learned import WhatItLearned, draw_above_sheet

            learned = WhatItLearned(self._trying)
            if self.sheet_open:
                draw_above_sheet(canvas, self.box, scene, self.spare)
            else:
                self.left_out = learned.draw_card(canvas, self.box, scene, self.spare) > 0
            return learned.describe(scene)
        worked = WorkedStep(how_to_step(self._document.presenting))
        worked.draw(canvas, self.box, scene, self.spare)
        self.left_out = scene.step is not None and self.rows < len(scene.lesson.traits)
        return worked.describe(scene, self.rows)

    def _show(self, marks: list[Mark]) -> None:
        look = (self.zoom, self._document.appearance.theme)
        if look != self._look:
            self.update()
        else:
            magnify = QTransform.fromScale(self.zoom, self.zoom)
            for band in bands(changed(self._marks, marks)):
                self.update(magnify.mapRect(band).toAlignedRect())
        self._marks, self._look = marks, look

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour(self._document.appearance.theme.card))
            painter.setRenderHints(SMOOTH)
            painter.scale(self.zoom, self.zoom)
            shrink = QTransform.fromScale(1 / self.zoom, 1 / self.zoom)
            replay(painter, self._marks, shrink.mapRect(QRectF(event.rect())))

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @guarded
    def focusInEvent(self, event: QFocusEvent) -> None:
        self.refresh()

    @guarded
    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.refresh()
