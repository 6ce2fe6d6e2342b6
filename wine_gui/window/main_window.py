"""The main window: where the panels go."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QMainWindow,
    QVBoxLayout,
    QWidget,
)

from wine_gui.views.step import natural_height
from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.menus import Menus
from wine_gui.window.panels.bottle_editor import BottleEditor
from wine_gui.window.panels.bottle_list import BottleList
from wine_gui.window.panels.chart_panel import ChartPanel
from wine_gui.window.panels.notices import Notices
from wine_gui.window.panels.step_panel import StepPanel
from wine_gui.window.state.document import Document
from wine_gui.window.state.playback import Playback
from wine_gui.window.toolbar import Toolbar
from wine_gui.window.widgets.appearance import Appearance
from wine_gui.window.widgets.controls import finish_typing, guarded, row, scrolling, size_to_screen

if TYPE_CHECKING:
    from wine_gui.window.dialogs.exports import Exports
    from wine_gui.window.panels.guide_panel import GuidePanel
    from wine_gui.window.panels.predict_bar import PredictBar

_GAP = 11


def _column(*widgets: QWidget, stretch: QWidget) -> QVBoxLayout:
    layout = QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_GAP)
    for widget in widgets:
        layout.addWidget(widget, int(widget is stretch))
    return layout


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.document = document = Document(Appearance(self), self)
        self.playback = Playback(document)
        self.files = LessonFiles(self, document)
        self.menus = Menus(self)
        self.toolbar = Toolbar(
            document, self.playback, self.action, self.menus.speeds, self.menus.exports
        )
        self.bottles, self.editor = BottleList(document), BottleEditor(document)
        self.worked, self.charts = StepPanel(document), ChartPanel(document)
        self.charts.timeline.rounds_clicked.connect(self.show_setup)
        self._before_presenting: tuple[Qt.WindowState, bool] | None = None

        self._left = QWidget()
        self._beside = _column(self.bottles, self.editor, stretch=self.bottles)
        self._left.setLayout(self._beside)
        self._strips: list[QWidget] = []
        self._right = _column(self.worked, self.charts, stretch=self.charts)
        self._cards = cards = row(self._left, self._right, spacing=_GAP)
        cards.setContentsMargins(12, _GAP, 12, _GAP)
        page = QWidget()
        layout = _column(self.toolbar, stretch=page)
        layout.setSpacing(0)
        layout.addLayout(cards, 1)
        page.setLayout(layout)
        self.page = scrolling(page)
        self.setCentralWidget(self.page)
        self.notices = Notices(self, document)

        document.appearance.changed.connect(self._fit)
        document.lesson_changed.connect(lambda: self._fit() if self.presenting else None)
        document.mode_changed.connect(self._show_mode)
        size_to_screen(self, 1366, 768)
        if isinstance(geometry := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self._fit()
        self.toolbar.buttons["Step"].setFocus()

    def action(self, name: str) -> QAction:
        return self.menus.actions[name]

    # These load when first wanted, to keep start-up short.

    @cached_property
    def exports(self) -> "Exports":
        from wine_gui.window.dialogs.exports import Exports

        return Exports(self, self.document)

    @cached_property
    def guide(self) -> "GuidePanel":
        from wine_gui.window.panels.guide_panel import GuidePanel

        guide = GuidePanel(self.document)
        self._right.insertWidget(0, guide)
        self._strips.append(guide)
        return guide

    @cached_property
    def predict(self) -> "PredictBar":
        from wine_gui.window.panels.predict_bar import PredictBar

        bar = PredictBar(self.document)
        self._right.insertWidget(self._right.indexOf(self.charts), bar)
        self._strips.append(bar)
        return bar

    def _show_mode(self) -> None:
        if self.document.predicting:
            self.predict.show()
        self._fit()

    def click_on(self, forward: bool) -> None:
        """A clicker's two buttons: the pages of a guide that is being presented, or else steps."""
        if self.presenting and self.document.aside:
            (self.guide.next if forward else self.guide.previous).click()
        else:
            self.action("Step" if forward else "Back").trigger()

    def show_setup(self) -> None:
        from wine_gui.window.dialogs.setup_dialog import SetupDialog

        self._show_one(self.findChild(SetupDialog) or SetupDialog(self, self.document))

    def show_try(self) -> None:
        from wine_gui.window.dialogs.try_dialog import TryDialog

        self.document.settle()
        self._show_one(self.findChild(TryDialog) or TryDialog(self, self.document))

    @staticmethod
    def _show_one(dialog: QDialog) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()
        dialog.activateWindow()

    @property
    def presenting(self) -> bool:
        return self._before_presenting is not None

    def toggle_presenting(self) -> None:
        """Full screen, with only the worked step and the chosen view, a stage at a time."""
        document, before = self.document, self._before_presenting
        self._before_presenting = None if before else (self.windowState(), document.staging)
        for part in (
            self.menuBar(),
            self.toolbar,
            self._left,
            self.charts.head,
            self.charts.timeline,
        ):
            part.setVisible(not self.presenting)
        state, staging = before or (Qt.WindowState.WindowFullScreen, True)
        document.set_staging(staging)
        self._fit()
        self.setWindowState(state)
        if self.presenting and not document.predicting:
            self.setFocus()
        elif not self.presenting:
            self.toolbar.buttons["Step"].setFocus()

    def _fit(self) -> None:
        """The drawings grow with the window, since a large window is usually a projector."""
        appearance = self.document.appearance
        side = appearance.px(340 if self.width() >= appearance.px(1200) else 316)
        # Where large text leaves no room side by side, the bottles go underneath.
        stacked = self.width() < side + appearance.px(620)
        ways = QBoxLayout.Direction
        self._cards.setDirection(ways.BottomToTop if stacked else ways.LeftToRight)
        self._beside.setDirection(ways.LeftToRight if stacked else ways.TopToBottom)
        self._left.setMinimumWidth(side)
        self._left.setMaximumWidth(self.maximumWidth() if stacked else side)
        strips = ""
        if self.presenting:
            tall = natural_height(self.document.lesson) + 270
            tall += 110 * self.document.aside + 70 * self.document.predicting
            zoom = max(1.0, min(self.width() / 820, self.height() / tall))
            strips = f"QLabel, QLineEdit, QPushButton {{ font-size: {round(14 * zoom)}px; }}"
        else:
            zoom = max(appearance.scale, min((self.width() - side - 36) / 990, self.height() / 768))
        for strip in self._strips:
            if strip.styleSheet() != strips:
                strip.setStyleSheet(strips)
        self.worked.setMinimumWidth(0 if self.presenting else appearance.px(600))
        self.worked.set_zoom(zoom)
        self.charts.set_zoom(zoom)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no control took. Clickers send the up and down arrows too."""
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Space or (self.presenting and key == Qt.Key.Key_Down):
            self.action("Step").trigger()
        elif self.presenting and key == Qt.Key.Key_Up:
            self.action("Back").trigger()
        elif self.presenting and key == Qt.Key.Key_Escape:
            self.toggle_presenting()
        else:
            super().keyPressEvent(event)

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.playback.pause()
        finish_typing()
        if not self.files.may_discard():
            event.ignore()
            return
        if not self.presenting:
            QSettings().setValue("geometry", self.saveGeometry())
        for dialog in self.findChildren(QDialog):
            dialog.close()  # which cancels an import or an export under way
        self.files.closed()
        self.document.close()
