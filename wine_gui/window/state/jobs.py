"""Long work, off the GUI thread."""

import gc
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from wine_gui.progress import Cancelled, Progress
from wine_gui.window.widgets.controls import guarded, label

T = TypeVar("T")

_GRACE = 0.3  # seconds; quicker work needs no dialog
_BREATH = 0.03  # seconds of drawing between two turns for the window

_running: set[threading.Thread] = set()


def _begin(job: Callable[[], None]) -> threading.Thread:
    """Python collects garbage on whichever thread is busy, so none is collected during a job.

    Garbage can hold widgets, such as pyqtgraph's menus, which only the GUI thread may destroy.
    """
    gc.disable()
    thread = threading.Thread(target=job)
    thread.start()
    _running.add(thread)
    return thread


def _end(thread: threading.Thread) -> None:
    """A job that has sent its result still holds its worker, and must not be the last to."""
    thread.join()
    _running.discard(thread)
    if not _running:
        gc.enable()


class Worker(QObject):
    """Does one job at a time; a newer job supersedes the one under way."""

    progressed = Signal(float)
    _finished = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._thread: threading.Thread | None = None
        self._waiting: Callable[[], None] | None = None
        self._stop = threading.Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        self.cancel()
        stop = self._stop = threading.Event()
        reported = -1.0

        def progress(share: float) -> None:
            nonlocal reported
            if stop.is_set():
                raise Cancelled
            if abs(share - reported) >= 0.02:
                reported = share
                self.progressed.emit(share)

        def job() -> None:
            try:
                self._finished.emit((stop, done, work(progress)))
            except Exception as error:
                self._finished.emit((stop, failed or _raise, error))

        self._waiting = job
        if not self.busy:
            self._next()

    def cancel(self) -> None:
        self._stop.set()
        self._waiting = None

    def wait(self) -> None:
        """Until the result is delivered. The window repaints, but takes no input."""
        flag = QEventLoop.ProcessEventsFlag
        while self.busy:
            QEventLoop().processEvents(flag.ExcludeUserInputEvents | flag.WaitForMoreEvents)

    def close(self) -> None:
        """Stop, and wait, so that no thread outlives its window."""
        self.cancel()
        if self._thread:
            _end(self._thread)

    def _next(self) -> None:
        job, self._waiting = self._waiting, None
        if self._thread:
            _end(self._thread)
        self._thread = _begin(job) if job else None

    def _deliver(self, finished: tuple[threading.Event, Callable[[Any], object], Any]) -> None:
        stop, receiver, result = finished
        # On Windows, `wait` would sleep on after this event until some other one came.
        QAbstractEventDispatcher.instance().wakeUp()
        self._next()
        if not stop.is_set():
            receiver(result)


def _raise(error: Exception) -> None:
    raise error


def cause_of(error: Exception) -> str:
    """Why a job failed, to go inside a sentence."""
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return str(error).rstrip(".") or type(error).__name__


class _Waiting(QProgressDialog):
    """Stays until the work has really stopped, so that nothing is edited underneath it."""

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent)
        self.setLabel(label(text))
        self.setWindowTitle("Wine Weights")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAutoReset(False)
        # It would show itself after a while, even once the work is over.
        self.setMinimumDuration(2**31 - 1)
        self.reset()
        self.canceled.disconnect()  # from the slot that hides it
        self.canceled.connect(lambda: self.setLabelText("Stopping…"))

    def reject(self) -> None:
        self.canceled.emit()

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.canceled.emit()
        event.ignore()


def wait_for(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T | None:
    """Do work behind a progress dialog. None if cancelled; its exceptions are raised here."""
    dialog = _Waiting(parent, text)
    worker, loop = Worker(), QEventLoop()
    results: list[T] = []
    errors: list[Exception] = []
    cancelled = threading.Event()

    def watched(progress: Progress) -> T:
        def report(share: float) -> None:
            if cancelled.is_set():
                raise Cancelled
            progress(share)

        return work(report)

    def finish(into: list[Any], value: object) -> None:
        into.append(value)
        loop.quit()

    worker.progressed.connect(lambda share: dialog.setValue(int(share * 99)))
    dialog.canceled.connect(cancelled.set)
    worker.start(watched, lambda value: finish(results, value), lambda e: finish(errors, e))
    # Quick work needs no dialog, but must not be edited under.
    grace = QTimer(singleShot=True, interval=int(_GRACE * 1000))
    grace.timeout.connect(loop.quit)
    grace.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    grace.stop()
    if not (results or errors):
        dialog.show()
        loop.exec()
    cancelled.set()
    worker.close()
    dialog.hide()
    dialog.deleteLater()
    if errors and not isinstance(errors[0], Cancelled):
        raise errors[0]
    return results[0] if results else None


def wait_for_drawing(parent: QWidget, text: str, work: Callable[[Progress], T]) -> T | None:
    """Like `wait_for`, for work that draws, and so must stay on the GUI thread.

    The window repaints, and hears Cancel, whenever the work reports.
    """
    dialog, cancelled = _Waiting(parent, text), threading.Event()
    dialog.canceled.connect(cancelled.set)
    began = reported = time.monotonic()
    was_visible = parent.isVisible()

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
        if cancelled.is_set() or (was_visible and not parent.isVisible()):
            raise Cancelled
        reported = time.monotonic()

    try:
        return work(progress)
    except Cancelled:
        return None
    finally:
        dialog.hide()
        dialog.deleteLater()
