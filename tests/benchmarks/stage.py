"""What the window's benchmarks share: a window with settings of its own, and the peers."""

import os
import sys
import tempfile
import time

import numpy as np

from wine_gui import Lesson
from wine_gui.cli.qt import load_qt

_HOME = tempfile.TemporaryDirectory()


def private_home():
    os.environ["WINE_WEIGHTS_HOME"] = _HOME.name
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # that it has no real windows


def open_window():
    private_home()
    load_qt()
    from PySide6.QtWidgets import QApplication

    from wine_gui.window import app

    application = QApplication.instance() or QApplication([])
    window = app.open_window()
    app.keep_frames_even()
    window.resize(1280, 720)
    window.files.may_discard = lambda: True
    time.sleep(0.3)  # for what is loaded once start-up is over
    rest(window)
    return application, window


def rest(window):
    """Let the background finish."""
    from PySide6.QtWidgets import QApplication

    for _ in range(10):
        QApplication.processEvents()
        time.sleep(0.005)
    while window.document.busy:
        QApplication.processEvents()
        time.sleep(0.002)
    QApplication.processEvents()


def noisy(bottles, traits, **more):
    """A different lesson on every run, so that nothing is tuned to one."""
    random = np.random.default_rng()
    units = random.random((bottles, traits)).round(3)
    prices = units @ random.uniform(0, 30, traits) + random.normal(0, 2, bottles)
    return Lesson.from_arrays(units, prices.round(2), **more)
