"""The table as it was read, with a tick for each row and a choice for each column."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPalette
from PySide6.QtWidgets import QApplication, QComboBox, QTableView, QWidget

from wine_gui.files.tables import labels
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.grid import as_text, quoted
from wine_gui.files.tables.reader import readings
from wine_gui.files.tables.roles import Choices, Role
from wine_gui.files.tables.table import Table
from wine_gui.model.values import Flags
from wine_gui.progress import Progress
from wine_gui.window.widgets.controls import ROOT, Index, guarded, tip

Data = Qt.ItemDataRole

_ROLES, _MARKS, _FIRST = 0, 1, 2  # two rows of choices, then the table's
_MEASURED = 15  # rows that decide a column's width
_LONGEST = 40  # characters shown of a cell


def combo(name: str, items: Iterable[tuple[object, str]] = ()) -> QComboBox:
    made = QComboBox()
    made.setAccessibleName(name)
    for data, text in items:
        made.addItem(text, data)
    return made


class _Cells(QAbstractTableModel):
    """Its first column holds each row's number and tick."""

    def __init__(self, parent: QWidget, table: Table, choices: Choices) -> None:
        super().__init__(parent)
        self.table, self.choices = table, choices
        self.is_in: Flags = np.ones(len(table.layout.rows), bool)

    def rowCount(self, parent: Index = ROOT) -> int:
        return _FIRST + len(self.is_in)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + len(self.table.columns)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if side is Qt.Orientation.Vertical:
            return None
        column = self.table.columns[section - 1]
        if role == Data.DisplayRole:
            return quoted(column.title)[1:-1] if section else "row"
        if role == Data.ToolTipRole and section:
            return tip(f"{column.title}: {column.kind.value}")
        return None

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        place, at = index.row() - _FIRST, index.column() - 1
        if place < 0:
            return ("Use as", "Read")[index.row()] if role == Data.DisplayRole and at < 0 else None
        layout, column, is_in = self.table.layout, self.table.columns[at], bool(self.is_in[place])
        if at < 0:
            if role == Data.CheckStateRole:
                return Qt.CheckState.Checked if is_in else Qt.CheckState.Unchecked
            return str(layout.numbers[place]) if role == Data.DisplayRole else None
        if role == Data.DisplayRole:
            return as_text(self.table.every_row[at].cells[place])[:_LONGEST]
        use = self.choices.roles[column]
        unused = not is_in or use is Role.LEAVE_OUT
        if role == Data.FontRole and (unused or use is Role.PRICE):
            font = QFont()
            font.setStrikeOut(not is_in)
            font.setBold(not unused)
            return font
        if role == Data.ForegroundRole and unused:
            return QApplication.palette().color(QPalette.ColorRole.PlaceholderText)
        return None


class CellsView(QTableView):
    role_chosen = Signal(Column, object)
    mark_chosen = Signal(Column, str)
    row_chosen = Signal(int, bool)  # its place in the layout, and whether it is to be in

    def __init__(self) -> None:
        super().__init__()
        self._cells: _Cells | None = None
        self._roles: dict[Column, QComboBox] = {}
        self.setAccessibleName("Preview of the table")
        self.setAccessibleDescription("Space takes a row in or out.")
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)  # Tab goes from role to role
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setResizeContentsPrecision(_MEASURED)
        self.clicked.connect(self._clicked)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def empty(self) -> None:
        self.setModel(None)
        if self._cells:
            self._cells.deleteLater()
        self._cells, self._roles = None, {}

    def fill(self, table: Table, choices: Choices, then: QWidget, progress: Progress) -> bool:
        """`then` follows its lists in the order of Tab. True, unless it is cancelled."""
        self._cells = cells = _Cells(self, table, choices)
        self.setModel(cells)
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * 1.5))
        self.resizeColumnToContents(0)
        marks = []
        for at, column in enumerate(table.columns, 1):
            progress(at / cells.columnCount())
            self._roles[column] = self._role_list(column)
            self.setIndexWidget(cells.index(_ROLES, at), self._roles[column])
            if column.doubt and column.takes_numbers:
                marks.append(self._mark_list(table, column))
                self.setIndexWidget(cells.index(_MARKS, at), marks[-1])
            self.resizeColumnToContents(at)
        self.setRowHidden(_MARKS, not marks)
        self.resizeRowToContents(_ROLES)
        self.resizeRowToContents(_MARKS)
        self.setCurrentIndex(cells.index(_FIRST, 0))
        for earlier, later in pairwise([self, *self._roles.values(), *marks, then]):
            QWidget.setTabOrder(earlier, later)
        return True

    def mark(self, table: Table, choices: Choices, kept: Flags | None) -> None:
        """Show the roles, and which rows are in: of the table's own, those that were kept."""
        if cells := self._cells:
            cells.table, cells.choices = table, choices
            cells.is_in[:] = False
            cells.is_in[table.places if kept is None else table.places[kept]] = True
            last = cells.index(cells.rowCount() - 1, cells.columnCount() - 1)
            cells.dataChanged.emit(cells.index(_FIRST, 0), last)
            for column, roles in self._roles.items():
                roles.setCurrentText(choices.roles[column])

    def reveal(self, column: Column) -> None:
        if self._cells:
            self.scrollTo(self._cells.index(_ROLES, 1 + self._cells.table.columns.index(column)))

    def _role_list(self, column: Column) -> QComboBox:
        roles = list(Role)
        if not labels.UNSEEN.fullmatch(column.key):
            roles.remove(Role.UNSEEN)
        if not (column.takes_numbers or column.kind is Kind.DATES):  # as a trait it is one
            roles.remove(Role.CATEGORY)
        made = combo(f"Role of {column.title}", ((None, role.value) for role in roles))
        made.activated.connect(lambda at: self.role_chosen.emit(column, roles[at]))
        return made

    def _mark_list(self, table: Table, column: Column) -> QComboBox:
        answers = readings(column.doubt).items()
        made = combo(
            f"Numbers in {column.title}",
            ((mark, f"{column.doubt} as {number}") for mark, number in answers),
        )
        made.setPlaceholderText("Choose…")
        made.setCurrentIndex(made.findData(table.mark(column) or ""))
        made.activated.connect(lambda _: self.mark_chosen.emit(column, made.currentData()))
        return made

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == 0:
            self._toggle(index)

    def _toggle(self, index: QModelIndex) -> None:
        if self._cells and (place := index.row() - _FIRST) >= 0:
            self.row_chosen.emit(place, not self._cells.is_in[place])
