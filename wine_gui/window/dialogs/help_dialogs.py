"""The keys, and what the app is."""

from collections.abc import Iterable
from importlib.metadata import PackageNotFoundError, version

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QMessageBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from wine_gui.window.widgets.controls import button, row


def show_keys(parent: QWidget, actions: Iterable[QAction]) -> None:
    """Made from the actions themselves, so that it cannot go stale."""
    sheet = QTreeWidget()
    sheet.setRootIsDecorated(False)
    sheet.setAlternatingRowColors(True)
    sheet.setAccessibleName("Keys")
    sheet.setHeaderLabels(["To do this", "Press"])
    # A presenter's keys of one stroke come first.
    for action in sorted(actions, key=lambda action: len(action.shortcut().toString()) > 1):
        if keys := [
            key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()
        ]:
            sheet.addTopLevelItem(QTreeWidgetItem([action.objectName(), "  or  ".join(keys)]))
    sheet.resizeColumnToContents(0)
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keys")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    layout = QVBoxLayout(dialog)
    layout.addWidget(sheet)
    layout.addLayout(row(None, button("Close", dialog.close)))
    dialog.resize(parent.fontMetrics().height() * 32, parent.height() - 100)
    dialog.show()


def show_about(parent: QWidget) -> None:
    try:
        number = version("wine-gui")
    except PackageNotFoundError:
        number = ""
    QMessageBox.about(
        parent,
        "About Wine Weights",
        f"Wine Weights {number}\n\nweight change = error × unit × learning rate\n\n"
        "Made with Qt (PySide6, LGPL), pyqtgraph and NumPy, and set in Inter (OFL).",
    )
