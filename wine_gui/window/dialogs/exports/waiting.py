"""A long export that draws, which must stay on the GUI thread, behind a progress dialog."""

import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from wine_gui.progress import Cancelled, Progress
from wine_gui.window.widgets.controls import label

T = TypeVar("T")

_GRACE = 0.3  # seconds; quicker work needs no dialog
_BREATH = 0.03  # seconds of work between two turns for the window


def draw_behind_progress(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T | None:
    """The window repaints, and hears Cancel, when the work reports. None if cancelled."""
    dialog = QProgressDialog(parent)
    dialog.setLabel(label(text))
    dialog.setWindowTitle("Wine Weights")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setAutoReset(False)
    dialog.setMinimumDuration(2**31 - 1)  # it is shown below
    dialog.reset()
    began = reported = time.monotonic()

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported < _BREATH:
            return
        if time.monotonic() - began < _GRACE:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        else:
            dialog.show()
            dialog.setValue(int(share * 99))
            QApplication.processEvents()
        if dialog.wasCanceled() or not parent.isVisible():
            raise Cancelled
        reported = time.monotonic()

    try:
        return work(progress)
    except Cancelled:
        return None
    finally:
        dialog.hide()
        dialog.deleteLater()
