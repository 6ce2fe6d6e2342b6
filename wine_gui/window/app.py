"""Start-up: the application, its window, and what happens to an unexpected exception."""

import gc
import os
import sys
import traceback
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from wine_gui.files.lesson_file import Saved
from wine_gui.refusal import Refusal
from wine_gui.resources import resource
from wine_gui.window.main_window import MainWindow
from wine_gui.window.state.recovery import HOME
from wine_gui.window.widgets.controls import guarded, tell

_SETTLED_MS = 300  # after start-up: the window is painted, and no hand has reached it yet


class _MacApplication(QApplication):
    """macOS hands over a double-clicked file as an event rather than an argument."""

    @guarded
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            for window in self.topLevelWidgets():
                if isinstance(window, MainWindow) and window.isVisible():
                    window.files.open_path(Path(event.file()))
                    break
            return True
        return super().event(event)


def report(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """The exception hook: say so once, and keep the lesson."""
    if isinstance(error, KeyboardInterrupt):
        QApplication.exit(130)
        return
    window = next((each for each in window.others if each.isActiveWindow()), window)
    window.playback.pause()
    if isinstance(error, Refusal):
        tell(window, str(error))
        return
    sys.__excepthook__(kind, error, trace)
    if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
        text = (
            "Something went wrong inside Wine Weights. Your lesson is still here, and can be saved."
        )
        # Later, because a dialog cannot open in the middle of a repaint.
        QTimer.singleShot(
            0, window, partial(tell, window, text, "".join(traceback.format_exception(error)))
        )


def open_window(saved: Saved | None = None, path: Path | None = None) -> MainWindow:
    QApplication.setOrganizationName("Wine Weights")
    QApplication.setApplicationName("Wine Weights")
    QApplication.setDesktopFileName("wine-weights")
    QApplication.setStyle("Fusion")
    QApplication.setWindowIcon(QIcon(str(resource("icons", "app.png"))))
    if home := os.environ.get(HOME):
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
    window = MainWindow()
    if saved:
        window.document.load(saved, path)
    window.show()
    return window


def keep_frames_even() -> None:
    sys.setswitchinterval(0.0002)  # background work hands the interpreter back at once
    gc.freeze()  # a collection that walked Qt's wrappers would drop a frame
    gc.enable()
    QTimer.singleShot(_SETTLED_MS, _load_ahead)


def _load_ahead() -> None:
    """What a first run would stop for: NumPy's `unique` loads the one, and its end the others."""
    import numpy.ma  # noqa: F401

    import wine_gui.views.learned
    import wine_gui.window.panels.try_form  # noqa: F401


def launch(saved: Saved | None, path: Path | None, unread: Path | None = None) -> int:
    app = (_MacApplication if sys.platform == "darwin" else QApplication)(sys.argv[:1])
    window = open_window(saved, path)
    sys.excepthook = partial(report, window)
    keep_frames_even()

    def greet() -> None:
        if unread:
            window.files.open_path(unread)
        window.files.offer_recovery()

    QTimer.singleShot(50, window, greet)
    return app.exec()
