"""Where the panels go."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from wine_gui.views.step import natural_height
from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.panels.bottle_editor import BottleEditor
from wine_gui.window.panels.bottle_list import BottleList
from wine_gui.window.panels.chart_panel import ChartPanel
from wine_gui.window.panels.step_panel import StepPanel
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded, row, scrolling

if TYPE_CHECKING:
    from wine_gui.window.panels.guide_panel import GuidePanel
    from wine_gui.window.panels.hand_panel import HandPanel
    from wine_gui.window.panels.predict_bar import PredictBar

_GAP = 11


def _column(*widgets: QWidget, stretch: QWidget) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_GAP)
    for widget in widgets:
        layout.addWidget(widget, int(widget is stretch))
    return layout


class Workspace(QWidget):
    def __init__(self, document: Document, files: LessonFiles) -> None:
        super().__init__()
        self._document, self._files = document, files
        self.bottles, self.editor = BottleList(document), BottleEditor(document)
        self.worked, self.charts = StepPanel(document), ChartPanel(document)
        self._left = QWidget()
        self._beside = _column(self.bottles, self.editor, stretch=self.bottles)
        self._left.setLayout(self._beside)
        self._strips: list[QWidget] = []
        # One place of one size for both cards, so that the chart stays put when a drag swaps them.
        self._top = QStackedWidget()
        self._top.addWidget(self.worked)
        self._right = _column(self._top, self.charts, stretch=self.charts)
        self._cards = cards = row(self._left, self._right, spacing=_GAP)
        cards.setContentsMargins(12, _GAP, 12, _GAP)
        page = QWidget()
        page.setLayout(cards)
        self.page = scrolling(page)
        self.setLayout(row(self.page))
        document.appearance.changed.connect(self._fit)
        document.lesson_changed.connect(lambda: self._fit() if document.presenting else None)
        document.scene_changed.connect(self._show_card)
        document.mode_changed.connect(self._show_mode)
        document.guide_wanted.connect(lambda path: self.guide.start(path))
        document.wanted.connect(self._bring_into_view)

    # These load when first wanted, to keep start-up short.

    @cached_property
    def guide(self) -> "GuidePanel":
        from wine_gui.window.panels.guide_panel import GuidePanel

        guide = GuidePanel(self._document, self._files)
        self._right.insertWidget(0, guide)
        self._strips.append(guide)
        return guide

    @cached_property
    def predict(self) -> "PredictBar":
        from wine_gui.window.panels.predict_bar import PredictBar

        bar = PredictBar(self._document)
        self._right.insertWidget(self._right.indexOf(self.charts), bar)
        self._strips.append(bar)
        return bar

    @cached_property
    def hand(self) -> "HandPanel":
        from wine_gui.window.panels.hand_panel import HandPanel

        hand = HandPanel(self._document)
        self._top.addWidget(hand)
        return hand

    def _show_card(self) -> None:
        card = self.hand if self._document.scene.hand else self.worked
        if card is not self._top.currentWidget():
            self._top.setCurrentWidget(card)
            self._fit()

    def _show_mode(self) -> None:
        if self._document.predicting:
            self.predict.show()
        for part in (self._left, self.charts.head, self.charts.timeline):
            part.setVisible(not self._document.presenting)
        self._fit()

    def _bring_into_view(self, name: str) -> None:
        for widget in self.findChildren(QWidget):
            if widget.accessibleName() == name and widget.isVisible():
                self.page.ensureWidgetVisible(widget)

    def _fit(self) -> None:
        """The drawings grow with the window, since a large window is usually a projector."""
        document, appearance = self._document, self._document.appearance
        width, height = self.window().width(), self.window().height()
        side = appearance.px(340 if width >= appearance.px(1200) else 316)
        # Where large text leaves no room side by side, the bottles go underneath.
        stacked = width < side + appearance.px(620)
        ways = QBoxLayout.Direction
        self._cards.setDirection(ways.BottomToTop if stacked else ways.LeftToRight)
        self._beside.setDirection(ways.LeftToRight if stacked else ways.TopToBottom)
        self._left.setMinimumWidth(side)
        self._left.setMaximumWidth(self.maximumWidth() if stacked else side)
        strips = ""
        if document.presenting:
            tall = natural_height(document.lesson) + 270
            tall += 110 * document.aside + 70 * document.predicting
            zoom = max(1.0, min(width / 820, height / tall))
            strips = f"QLabel, QLineEdit, QPushButton {{ font-size: {round(14 * zoom)}px; }}"
        else:
            zoom = max(appearance.scale, min((width - side - 36) / 990, height / 768))
        for strip in self._strips:
            if strip.styleSheet() != strips:
                strip.setStyleSheet(strips)
        self.worked.setMinimumWidth(0 if document.presenting else appearance.px(600))
        self.worked.set_zoom(zoom)
        if document.scene.hand:
            self.hand.set_zoom(zoom)
        self.charts.set_zoom(zoom)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
