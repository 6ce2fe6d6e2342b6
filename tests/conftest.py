import importlib
import os
import pkgutil
import threading
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it

import pytest
from hypothesis import settings
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QPushButton,
    QWidget,
)

import wine_gui
from wine_gui.cli.qt import load_qt

load_qt()  # as the command does

# Hypothesis draws on the constants of whichever of our modules are loaded. With all of them
# loaded, its examples do not depend on the order in which the tests run.
for module in pkgutil.walk_packages(wine_gui.__path__, "wine_gui."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
settings.register_profile("seeded", derandomize=True, deadline=None, print_blob=True)
settings.load_profile("seeded")


def move_home(folder):
    os.environ["WINE_WEIGHTS_HOME"] = str(folder / "data")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder / "data"))


@pytest.fixture(scope="session", autouse=True)
def homes(tmp_path_factory):
    """The user's own settings and recovery copies are out of reach before any test is set up."""
    folder = tmp_path_factory.mktemp("homes")
    move_home(folder)
    return folder


@pytest.fixture(autouse=True)
def home(homes):
    """Each test starts with no settings and no recovery copies."""
    folder = homes / os.urandom(4).hex()
    move_home(folder)
    return folder


@pytest.fixture
def window(qtbot, home):
    from wine_gui.window.app import open_window

    threads = threading.active_count()
    window = open_window()
    window.resize(1366, 768)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    yield window
    window.files.may_discard = lambda: True
    window.close()
    window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert threading.active_count() <= threads, "a thread outlived the window"


class User:
    """Finds controls by the names that a screen reader gives them, and clicks and types."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    def find(self, name):
        (found,) = (
            widget
            for widget in self.window.findChildren(QWidget)
            if widget.accessibleName() == name and widget.isVisible()
        )
        return found

    def click(self, name, times=1):
        for _ in range(times):
            # A control that has only just appeared has no size until it is laid out.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.qtbot.mouseClick(self.find(name), Qt.MouseButton.LeftButton)

    def type(self, name, text, enter=True):
        field = self.find(name)
        field.window().activateWindow()
        self.qtbot.waitUntil(field.window().isActiveWindow)
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        return field

    def press(self, keys, times=1):
        for _ in range(times):
            self.qtbot.keySequence(self.window.windowHandle(), keys)

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.window.document.busy, timeout=30_000)

    @property
    def worked(self):
        return self.find("Worked step").accessibleDescription()


@pytest.fixture
def user(qtbot, window):
    return User(qtbot, window)


class Answers:
    """Answers each dialog as it opens: a file's name is typed, and a button's is clicked."""

    def __init__(self, qtbot):
        self.qtbot, self.waiting, self.asked, self.surprises = qtbot, [], [], []
        self.timer = QTimer(interval=10)
        self.timer.timeout.connect(self.answer)
        self.timer.start()

    def __call__(self, *answers):
        self.waiting += answers

    def answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        self.asked.append(dialog.text() if isinstance(dialog, QMessageBox) else "")
        answer = self.waiting.pop(0) if self.waiting else None
        buttons = {each.text().replace("&", ""): each for each in dialog.findChildren(QPushButton)}
        if isinstance(answer, Path) and isinstance(dialog, QFileDialog):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(answer))
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        elif answer in buttons:
            self.qtbot.mouseClick(buttons[answer], Qt.MouseButton.LeftButton)
        else:
            self.surprises.append((self.asked[-1], answer, list(buttons)))
            dialog.reject()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.waiting)


@pytest.fixture
def answer(qtbot, window):
    answers = Answers(qtbot)
    yield answers
    answers.timer.stop()
    assert (answers.surprises, answers.waiting) == ([], [])
