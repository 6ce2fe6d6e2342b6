"""What was left out of a table and why, and the one warning that has a button."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from wine_gui.files.tables.columns import Column
from wine_gui.window.widgets.controls import button, label, row

_MOST_LINES = 4  # the rest scroll
_LINE = 130  # characters, roughly


class Notes(QWidget):
    unwanted = Signal(list)  # of columns

    def __init__(self) -> None:
        super().__init__()
        self._disguises: list[Column] = []
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Notes on the import")
        self._warning = label(role="problem", wrap=True)
        self._warning.setAccessibleName("Warning")
        self._leave_out = button("Leave it out", lambda: self.unwanted.emit(self._disguises))
        warning = row(self._warning, self._leave_out)
        warning.setStretch(0, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.text)
        layout.addLayout(warning)

    def tell(self, notes: list[str], disguises: dict[Column, str]) -> None:
        self.text.setPlainText("\n".join(notes))
        self.text.setVisible(bool(notes))
        lines = min(sum(1 + len(note) // _LINE for note in notes), _MOST_LINES)
        self.text.setFixedHeight(self.text.fontMetrics().lineSpacing() * lines + 16)
        self._disguises, warning = list(disguises), " ".join(disguises.values())
        self._warning.setText(warning)
        self._leave_out.setAccessibleDescription(warning)
        self._warning.setVisible(bool(disguises))
        self._leave_out.setVisible(bool(disguises))
        self.setVisible(bool(notes or disguises))
