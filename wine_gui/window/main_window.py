"""The main window: a document, with the menus, the toolbar and the panels that act on it."""

from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QVBoxLayout, QWidget

from wine_gui.window.dialogs.lesson_files import LessonFiles
from wine_gui.window.menus import Menus
from wine_gui.window.panels.notices import Notices
from wine_gui.window.presenter import Presenter
from wine_gui.window.state.document import Document
from wine_gui.window.state.playback import Playback
from wine_gui.window.toolbar import Toolbar
from wine_gui.window.widgets.appearance import Appearance
from wine_gui.window.widgets.controls import finish_typing, guarded, size_to_screen
from wine_gui.window.workspace import Workspace

if TYPE_CHECKING:
    from wine_gui.window.dialogs.exports import Exports
    from wine_gui.window.panels.guide_panel import GuidePanel
    from wine_gui.window.panels.predict_bar import PredictBar


class MainWindow(QMainWindow):
    others: ClassVar[list["MainWindow"]] = []  # opened for restored work; nothing else holds them

    def __init__(self) -> None:
        super().__init__()
        self.document = document = Document(Appearance(self), self)
        self.playback = Playback(document)
        self.files = LessonFiles(self, document, self._open_another)
        self.workspace = panels = Workspace(document, self.files)
        self.bottles, self.editor = panels.bottles, panels.editor
        self.worked, self.charts = panels.worked, panels.charts
        self.menus = Menus(self, document, self.playback, self.files, panels)
        self.toolbar = Toolbar(
            document, self.playback, self.action, self.menus.speeds, self.menus.export_menu
        )
        self.charts.timeline.rounds_clicked.connect(self.menus.show_setup)
        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.toolbar)
        layout.addWidget(panels, 1)
        self.setCentralWidget(centre)
        self.notices = Notices(self, document)
        self.presenter = Presenter(self, document, self.playback, self.toolbar, panels, self.action)
        for signal in (document.brought_back, document.mode_changed):
            signal.connect(self._mind_focus, Qt.ConnectionType.QueuedConnection)
        document.appearance.changed.connect(self._keep_room)
        self._keep_room()
        size_to_screen(self, 1366, 768)
        if isinstance(geometry := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.toolbar.buttons["Step"].setFocus()

    def action(self, name: str) -> QAction:
        return self.menus.actions[name]

    @property
    def exports(self) -> "Exports":
        return self.menus.exports

    @property
    def guide(self) -> "GuidePanel":
        return self.workspace.guide

    @property
    def predict(self) -> "PredictBar":
        return self.workspace.predict

    def _keep_room(self) -> None:
        """The toolbar needs more width as the text grows."""
        needed = min(self.document.appearance.px(512), self.screen().availableSize().width())
        self.setMinimumSize(max(640, needed), 420)

    def _mind_focus(self) -> None:
        """When a panel closes, Qt passes its focus round to Reset, where Space would press it."""
        focus, buttons = self.focusWidget(), self.toolbar.buttons
        stranded = focus is not None and not focus.isVisible()  # it closed behind a dialog
        if focus is buttons["Reset"] or (stranded and buttons["Step"].isVisible()):
            buttons["Step"].setFocus()

    def _open_another(self) -> LessonFiles:
        other = MainWindow()
        self.others.append(other)
        step = self.document.appearance.px(40) * len(self.others)
        other.move(self.x() + step, self.y() + step)
        other.show()
        return other.files

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no control took. Clickers send the up and down arrows too."""
        key, presenting = Qt.Key(event.key()), self.document.presenting
        if key == Qt.Key.Key_Space or (presenting and key == Qt.Key.Key_Down):
            self.action("Step").trigger()
        elif presenting and key == Qt.Key.Key_Up:
            self.action("Back").trigger()
        elif presenting and key == Qt.Key.Key_Escape:
            self.presenter.escape()
        else:
            super().keyPressEvent(event)

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.playback.pause()
        finish_typing()
        event.ignore()  # first, so that a fault in saving leaves the window open
        if not self.files.may_discard():
            return
        event.accept()
        if not self.document.presenting:
            QSettings().setValue("geometry", self.saveGeometry())
        for dialog in self.findChildren(QDialog):
            dialog.close()  # which cancels an import or an export under way
        self.files.closed()
        self.document.close()
