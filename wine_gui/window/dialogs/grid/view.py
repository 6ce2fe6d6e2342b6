"""The grid's keys, which are a spreadsheet's."""

import csv
import io
from collections.abc import Callable

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QFontMetrics, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QTableView, QWidget

from wine_gui.files.tables import sheet
from wine_gui.model.lesson import Lesson
from wine_gui.progress import Progress
from wine_gui.window.dialogs.grid.cells import Cells
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.widgets.controls import Index, guarded

Key, Modifier, Standard = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey

_ENTER = (Key.Key_Return, Key.Key_Enter)
_TAB = (Key.Key_Tab, Key.Key_Backtab)
_SIDEWAYS = (Key.Key_Left, Key.Key_Right)
_MEASURED = 20  # rows that decide a column's width


class _Typing(QStyledItemDelegate):
    def __init__(self, view: "GridView") -> None:
        super().__init__(view)
        self._view = view
        self.refused = False
        self.replaces = False  # the cell was typed over, not opened, so the arrows leave it

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        cells, self.refused = self._view.cells, False
        if isinstance(editor, QLineEdit) and editor.text() != index.data(Qt.ItemDataRole.EditRole):
            self.refused = not cells.put("Typing", index, [[editor.text()]])

    @guarded
    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            key = event.key()
            if key in _ENTER + _TAB or (key in _SIDEWAYS and self.replaces):
                self._leave(editor, event)
                return True
        return super().eventFilter(editor, event)

    @guarded
    def _leave(self, editor: QObject, event: QKeyEvent) -> None:
        if self._view.commit():
            self._view.keyPressEvent(event)


class GridView(QTableView):
    table_pasted = Signal(str)  # into a lesson that has nothing yet
    finished = Signal()

    def __init__(self, cells: Cells) -> None:
        super().__init__()
        self.cells = cells
        self._typing = _Typing(self)
        self._tabbed_from: int | None = None  # the column to which Enter returns
        self.setModel(cells)
        self.setItemDelegate(self._typing)
        self.setAccessibleName("Table")
        self.setAccessibleDescription("Control and Tab leaves the table.")
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        line = self.fontMetrics().height()
        self.verticalHeader().setDefaultSectionSize(round(1.8 * line))
        self.horizontalHeader().setDefaultSectionSize(6 * line)
        # A header asks of every cell whether its column is selected: seconds, on a long table.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(cells, header))
        self.setColumnWidth(sheet.NAME, 10 * line)
        self.verticalScrollBar().valueChanged.connect(lambda top: cells.name_in_header(top > 0))
        self.pressed.connect(self._forget_tabs)
        self._widen(0, cells.columnCount() - 1)
        cells.headerDataChanged.connect(self._widen_current)

    def go_to(self, row: int, column: int) -> None:
        self._forget_tabs()
        rows, columns = self.cells.rowCount(), self.cells.columnCount()
        index = self.cells.index(max(0, min(row, rows - 1)), max(0, min(column, columns - 1)))
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def chosen(self) -> tuple[range, range]:
        """The selected rows and columns, without making an index of each cell."""
        here = self.currentIndex()
        ranges = list(self.selectionModel().selection())  # type: ignore[call-overload]
        if not ranges:
            return range(here.row(), here.row() + 1), range(here.column(), here.column() + 1)
        return (
            range(min(each.top() for each in ranges), max(each.bottom() for each in ranges) + 1),
            range(min(each.left() for each in ranges), max(each.right() for each in ranges) + 1),
        )

    def commit(self) -> bool:
        """Take in what is half typed. If it is refused, it stays there to be mended."""
        editor = self.indexWidget(self.currentIndex())
        if isinstance(editor, QLineEdit):
            self.commitData(editor)
            if self._typing.refused:
                editor.selectAll()
                return False
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)
        return True

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False  # Tab moves the cursor, in keyPressEvent

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        # On a Mac, Qt calls the Control key Meta, and Command-Tab belongs to the system.
        control = bool(held & (Modifier.ControlModifier | Modifier.MetaModifier))
        back = key == Key.Key_Backtab or bool(held & Modifier.ShiftModifier)
        if key in _ENTER and control:
            self.finished.emit()
        elif key in _TAB and control:
            QWidget.focusNextPrevChild(self.window(), not back)
        elif key in _ENTER:
            self._enter(-1 if back else 1)
        elif key in _TAB:
            self._tab(-1 if back else 1)
        elif event.matches(Standard.Copy) or event.matches(Standard.Cut):
            self._copy()
            if event.matches(Standard.Cut):
                self._clear()
        elif event.matches(Standard.Paste):
            self._paste()
        elif key in (Key.Key_Delete, Key.Key_Backspace):
            self._clear()
        elif self.commit():
            self._typing.replaces = key != Key.Key_F2
            before = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self._forget_tabs()

    def _forget_tabs(self) -> None:
        self._tabbed_from, self._typing.replaces = None, False

    def _tab(self, by: int) -> None:
        here = self.currentIndex()
        start = here.column() if self._tabbed_from is None else self._tabbed_from
        rows, column = divmod(here.column() + by, self.cells.columnCount())
        self.go_to(here.row() + rows, column if here.row() + rows >= 0 else 0)
        self._tabbed_from = None if rows else start

    def _enter(self, by: int) -> None:
        here, back = self.currentIndex(), self._tabbed_from
        self.go_to(here.row() + by, here.column() if back is None else back)

    def _copy(self) -> None:
        rows, columns = self.chosen()
        lesson = self.cells.lesson

        def write(_: Progress) -> str:
            out = io.StringIO()
            writer = csv.writer(out, delimiter="\t", lineterminator="\n")
            for cells in sheet.block_at(lesson, rows, columns):  # other threads run in between
                writer.writerow(cells)
            return out.getvalue()

        if (text := wait_for(self, "Copying…", write)) is not None:
            QGuiApplication.clipboard().setText(text)

    def _change(self, label: str, edit: Callable[[Lesson, Progress], Lesson]) -> None:
        """An edit that may reach every cell of a long table."""

        def slowly(lesson: Lesson) -> Lesson:
            def work(progress: Progress) -> Lesson:
                changed = edit(lesson, progress)
                progress(1)  # the last chance to cancel
                return changed

            return wait_for(self, "Changing the cells…", work) or lesson

        self.cells.change(label, slowly)

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text().rstrip("\r\n")
        rows, columns = self.chosen()
        if not len(self.cells.lesson.all_bottles) and rows[0] == 0 and "\n" in text:
            self.table_pasted.emit(text)
        elif text:
            self._change("Paste", lambda old, report: sheet.paste(old, rows, columns, text, report))
            self._widen(columns[0], self.cells.columnCount() - 1)

    def _clear(self) -> None:
        """A whole row goes, and so does a trait whose name is cleared."""
        rows, columns = self.chosen()

        def clear(lesson: Lesson, _: Progress) -> Lesson:
            if rows[0] == 0 and columns[0] >= sheet.FIRST_TRAIT:
                return sheet.remove_traits(lesson, columns)
            if columns[0] == sheet.NAME and len(columns) >= sheet.size(lesson)[1] - 1:
                return sheet.remove_rows(lesson, rows)
            return sheet.fill(lesson, rows, columns, "")

        self._change("Delete", clear)

    def _widen_current(self) -> None:
        column = self.currentIndex().column()
        self._widen(column, column)

    def _widen(self, first: int, last: int) -> None:
        """To fit the heading and the rows from the cursor up, as if all were bold."""
        font = self.font()
        font.setBold(True)
        metrics, end = QFontMetrics(font), max(self.currentIndex().row() + 1, _MEASURED)
        for column in range(max(first, 0), last + 1):
            texts = (self.cells.text(row, column) for row in (0, *range(end - _MEASURED, end)))
            widest = metrics.horizontalAdvance(max(texts, key=len))
            wanted = min(widest + metrics.height(), 16 * metrics.height())
            self.setColumnWidth(column, max(wanted, self.columnWidth(column)))
