"""Answering each dialog as it opens, in any of the ways that it offers."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
    QPushButton,
    QTableView,
)
from shiboken6 import isValid

from tests.journeys.random_use.hands import named, within_reach
from tests.journeys.random_use.tables import NAMES, NUMBERS, table
from wine_gui.window.dialogs.exports.form import Form
from wine_gui.window.dialogs.grid.dialog import GridDialog
from wine_gui.window.dialogs.importing.dialog import ImportDialog
from wine_gui.window.dialogs.unseen_dialog import UnseenDialog

GRID_KEYS = ["Tab", "Return", "Up", "Down", "Left", "Right", "Shift+Down", "Shift+Right", "Del"]
GRID_KEYS += ["Ctrl+C", "Ctrl+V", "Ctrl+Z", "Ctrl+Y"]


def is_open(dialog):
    return isValid(dialog) and dialog.isVisible()


class Dialogs:
    def __init__(self, hands, folder, ledger):
        self.hands, self.folder, self.ledger = hands, folder, ledger
        self.to_open = None
        self._in_hand = []
        self._timer = QTimer(singleShot=True, interval=1)
        self._timer.timeout.connect(self.answer)

    def watch(self, on):
        self._timer.start() if on else self._timer.stop()

    def answer(self):
        self._timer.start()  # an answer may open another dialog, and wait for it
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in self._in_hand or isinstance(dialog, QProgressDialog):
            return
        ways = {QMessageBox: self._question, QFileDialog: self._file, Form: self._export}
        ways |= {ImportDialog: self._import, GridDialog: self._grid, UnseenDialog: self._unseen}
        self._in_hand.append(dialog)
        try:
            next(way for kind, way in ways.items() if isinstance(dialog, kind))(dialog)
        except Exception:
            if is_open(dialog):
                dialog.reject()
            raise
        finally:
            self._in_hand.remove(dialog)

    def _question(self, box):
        buttons = {each.text().replace("&", ""): each for each in box.buttons()}
        answer = self.hands.any(sorted(buttons) + ["Discard"] * 3 * ("Discard" in buttons))
        self.hands.did.append(box.text())
        self.ledger.answered(box.text(), answer)
        self.hands.click(buttons[answer])

    def _file(self, dialog):
        if self.hands.maybe(0.1):
            dialog.reject()
            return
        path = self.to_open
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            suffix = dialog.selectedNameFilter().rpartition("*")[2].rstrip(")")
            path = self.folder / f"saved-{self.hands.random.randrange(6)}{suffix}"
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        self.hands.did.append(f"name {path.name}")
        QTest.keyClick(field, Qt.Key.Key_Return)

    def _export(self, dialog):
        hands = self.hands
        for name in ("Make", "Show", "Format", "Colours", "Paper", "Guide", "A row for"):
            hands.choose(named(dialog, QComboBox, name))
        hands.choose(named(dialog, QComboBox, "Size"), 0)  # the quickest
        hands.click(hands.any(within_reach(dialog, QCheckBox)))
        for name in ("To", "Rounds"):
            hands.type(named(dialog, QLineEdit, name), "1", Qt.Key.Key_Tab)
        self._finish(dialog, "Export…")

    def _import(self, dialog):
        hands = self.hands
        for _ in range(hands.any([0, 0, 1, 3])):
            way = hands.random.randrange(4)
            if way == 0:
                hands.click(hands.any(within_reach(dialog, QCheckBox)))
            elif way == 1:
                hands.choose(hands.any(within_reach(dialog, QComboBox)))
            elif way == 2:
                hands.type(named(dialog, QLineEdit, "What one row is"), hands.any(NAMES))
            else:
                QTest.keyClick(dialog.findChild(QTableView), Qt.Key.Key_Space)
        self._finish(dialog, "Import")

    def _unseen(self, dialog):
        share = self.hands.any(["20%", "50%", "1", "2", "0", "100%", "many"])
        self.hands.type(named(dialog, QLineEdit, "How many"), share)
        self._finish(dialog, self.hands.any(["Keep them unseen"] * 3 + ["Learn from all"]))

    def _finish(self, dialog, name):
        if is_open(dialog) and self.hands.maybe(0.9):
            self.hands.click(named(dialog, QPushButton, name))
        if is_open(dialog):
            dialog.reject()

    def _grid(self, dialog):
        hands, is_new = self.hands, dialog.windowTitle() == "New lesson"
        if is_new and hands.maybe(0.3):
            QGuiApplication.clipboard().setText(table(hands.random, "\t"))
            hands.press(dialog, "Ctrl+V")
        elif is_new:
            self._row(dialog, "pizza", "price", "ham", "olives")
            for name in "abcd"[: hands.random.randrange(5)]:
                self._row(dialog, name, *hands.random.choices(NUMBERS[:6], k=3))
        QGuiApplication.clipboard().setText("3\t1\n4\tx")
        for _ in range(hands.random.randrange(8)):
            if not is_open(dialog):
                return
            if hands.maybe(0.5):
                hands.press(dialog, hands.any(GRID_KEYS))
            elif hands.maybe(0.6):
                self._row(dialog, hands.any(NUMBERS + NAMES + ["x"]))
            else:
                hands.click(hands.any(within_reach(dialog, QAbstractButton)))
        self._finish(dialog, "Done")

    def _row(self, dialog, *cells):
        for number, cell in enumerate(cells, 1):
            if not is_open(dialog):
                return
            self.hands.did.append(f"type {cell!r}")
            dialog.activateWindow()
            QApplication.processEvents()
            for letter in cell[:12]:
                if is_open(dialog):  # a space presses Done, if that has the focus
                    QTest.keyClick(dialog.windowHandle(), letter)
            if is_open(dialog):
                self.hands.press(dialog, "Tab" if number < len(cells) else "Return")
