"""The open lesson as Qt's table model. Every change goes through the document, and so to Undo."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QFont

from wine_gui.files.tables import sheet
from wine_gui.model.lesson import Lesson
from wine_gui.refusal import Refusal
from wine_gui.views.theme import colour
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import ROOT, Index

Data = Qt.ItemDataRole


class Cells(QAbstractTableModel):
    tried = Signal(str)  # why an edit was refused; empty if it was made

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.lesson = document.lesson
        self._rows, self._columns = sheet.size(self.lesson)
        self._names_in_header = False
        self._texts: dict[int, list[str]] = {}  # of the rows that have been shown
        document.lesson_changed.connect(self._follow)

    def change(self, label: str, edit: Callable[[Lesson], Lesson]) -> bool:
        try:
            self._document.edit(edit(self.lesson), label)
        except Refusal as refusal:
            self.tried.emit(str(refusal))
            return False
        self.tried.emit("")
        return True

    def put(self, label: str, at: Index, block: sheet.Block) -> bool:
        return self.change(label, lambda lesson: sheet.put(lesson, at.row(), at.column(), block))

    def name_in_header(self, on: bool) -> None:
        """For when the top row has scrolled out of sight."""
        if on != self._names_in_header:
            self._names_in_header = on
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self._columns - 1)

    def _follow(self) -> None:
        """Rows and columns come and go at the end, since a reset would lose the cursor."""
        self.lesson, self._texts = self._document.lesson, {}
        rows, columns = sheet.size(self.lesson)
        if rows > self._rows:
            self.beginInsertRows(ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns > self._columns:
            self.beginInsertColumns(ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        elif columns < self._columns:
            self.beginRemoveColumns(ROOT, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
        self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, 0)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, side: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if role != Data.DisplayRole:
            return None
        if side is Qt.Orientation.Vertical:
            bottle = self._bottle(section)
            if bottle is None:
                return ""
            return "unseen" if self.lesson.is_unseen(bottle) else str(bottle + 1)
        if self._names_in_header:
            return self._column_name(section)
        return self._column_use(section)

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        row, column, theme = index.row(), index.column(), self._document.appearance.theme
        if role == Data.TextAlignmentRole and not sheet.holds_words(self.lesson, column):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Data.BackgroundRole and row == 0:
            return colour(theme.chosen)
        if role == Data.EditRole:
            return self.text(row, column)
        if role == Data.DisplayRole:
            return self.text(row, column) or self._hint(row, column)
        if role == Data.AccessibleTextRole:
            return self._spoken(row, column)
        if role == Data.ForegroundRole and self.text(row, column) in ("", "0"):
            return colour(theme.quiet)
        if role == Data.FontRole and row == 0 and self.text(row, column):
            font = QFont()
            font.setBold(True)
            return font
        return None

    def text(self, row: int, column: int) -> str:
        """Blank for a row or a column that is on its way out."""
        if row not in self._texts:
            is_there = row < sheet.size(self.lesson)[0]
            self._texts[row] = sheet.row_at(self.lesson, row) if is_there else []
        return self._texts[row][column] if column < len(self._texts[row]) else ""

    def _bottle(self, row: int) -> int | None:
        return sheet.bottle_at(self.lesson, row) if row < sheet.size(self.lesson)[0] else None

    def _column_use(self, column: int) -> str:
        if column == self._columns - 1:
            return "new trait"
        return {sheet.NAME: "name", sheet.PRICE: "to guess"}.get(column, "trait")

    def _column_name(self, column: int) -> str:
        return self.text(0, column) or self._column_use(column)

    def _hint(self, row: int, column: int) -> str:
        if row == 0:
            return "What is one row?" if column == sheet.NAME else "+"
        if row == sheet.spare_row(self.lesson) and column == sheet.NAME:
            return f"+ {self.lesson.words.bottle}"
        return ""

    def _spoken(self, row: int, column: int) -> str:
        text, bottle = self.text(row, column) or "blank", self._bottle(row)
        if row == 0:
            asked = "what one row is" if column == sheet.NAME else self._column_use(column)
            return f"Heading, {asked}: {text}"
        whose = f"New {self.lesson.words.bottle}" if bottle is None else self.lesson.name(bottle)
        return f"{whose}, {'name' if column == sheet.NAME else self._column_name(column)}: {text}"
