"""The preview of a table, where the teacher says what its columns are for."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QHeaderView,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from wine_gui.files.tables.build import Imported, build, readings, takes_numbers
from wine_gui.files.tables.columns import Column
from wine_gui.files.tables.delimited import ENCODINGS
from wine_gui.files.tables.grid import as_text, quoted
from wine_gui.files.tables.roles import Choices, Role, named_prices, proposed_choices
from wine_gui.files.tables.source import Source, open_source
from wine_gui.files.tables.table import Table, read_table
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import needs_preparing, prepare, with_safe_rate
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal
from wine_gui.teaching.preparation import outcome
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.widgets.controls import button, label, row, tip

T = TypeVar("T")

_SHOWN = 50  # rows
_CELLS = 1_500  # a wide table shows fewer rows, since filling them stops the window
_ROLES, _MARKS, _FIRST = 0, 1, 2  # the preview's rows: two of choices, then the table's


def import_table(parent: QWidget, source: Path | str) -> Lesson | None:
    """Preview a file, or pasted cells if `source` is a str. None if the teacher cancels."""
    dialog = ImportDialog(parent, source)
    try:
        accepted = dialog.load(parent) and dialog.exec()
        return dialog.lesson if accepted else None
    finally:
        dialog.deleteLater()


def _read(
    source: Source, sheet: str | None, encoding: str | None, progress: Progress
) -> tuple[Table, Choices]:
    table = read_table(source, sheet, encoding, progress)
    return table, proposed_choices(table)  # which reads every number, so it is long work too


def _combo(name: str, items: Iterable[tuple[str, str]] = ()) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    for data, text in items:
        combo.addItem(text, data)
    return combo


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget | None, origin: Path | str) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        self._origin = origin
        self._workbook: Source | None = None
        self._offered = False
        self._table: Table | None = None
        self._choices = Choices({})
        self._roles: dict[Column, QComboBox] = {}
        self._marks: dict[Column, QComboBox] = {}

        self.setWindowTitle("Import a table")
        self.resize(900, 620)
        self._sheet = _combo("Sheet")
        self._encoding = _combo("Encoding", ENCODINGS.items())
        self._captions = {self._sheet: label("Sheet"), self._encoding: label("Encoding")}
        for combo, caption in self._captions.items():
            combo.activated.connect(lambda _: self.load(self))
            combo.hide()
            caption.hide()
        self._preview = QTableWidget()
        self._preview.setAccessibleName("Preview of the table")
        self._preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self._preview.setTabKeyNavigation(False)  # Tab goes from role to role
        self._preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self._notes = QPlainTextEdit()
        self._notes.setAccessibleName("Notes on the import")
        self._notes.setReadOnly(True)
        self._notes.setTabChangesFocus(True)
        self._scale = QCheckBox("Prepare it for learning")
        self._scale.setChecked(True)
        self._scale.setAccessibleName("Prepare it for learning")
        self._scale.clicked.connect(lambda: self._rebuild(self))
        self._advice = label(wrap=True)
        self._advice.setAccessibleName("Advice")
        self._problem = label(role="problem", wrap=True)
        self._problem.setAccessibleName("Problem")
        self._summary = label()
        self._summary.setAccessibleName("Summary")
        self._import = button("Import", self.accept, role="primary")
        self._import.setDefault(True)

        heading = label(
            origin.name if isinstance(origin, Path) else "Pasted cells", "heading", True
        )
        top = row(*(widget for pair in self._captions.items() for widget in reversed(pair)))
        top.insertWidget(0, heading, 1)
        scaling = row(self._scale, spacing=16)
        scaling.addWidget(self._advice, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(top)
        layout.addWidget(self._preview, 4)
        layout.addWidget(self._notes, 2)
        layout.addLayout(scaling)
        layout.addWidget(self._problem)
        layout.addLayout(row(self._summary, None, button("Cancel", self.reject), self._import))

    def load(self, over: QWidget) -> bool:
        """Read the table with the chosen sheet and encoding. False if the teacher cancelled."""
        self._table = None
        self._preview.setColumnCount(0)
        self._preview.setRowCount(0)
        self._show(None)
        try:
            source = self._workbook or self._wait(over, lambda _: open_source(self._origin))
            if source is None:
                return False
            if not self._offered:
                self._offer(source)
            # Text can take 100 MB, and is quickly read again.
            self._workbook = source if source.sheets else None
            sheet, encoding = self._sheet.currentData(), self._encoding.currentData()
            read = self._wait(over, partial(_read, source, sheet, encoding))
            del source
        except Refusal as refusal:
            self._show(None, str(refusal))
            return True
        if read is None:
            return False
        self._table, self._choices = read
        self._sheet.setCurrentIndex(self._sheet.findData(self._table.sheet))
        self._fill(self._table)
        return self._rebuild(over)

    def _wait(self, over: QWidget, work: Callable[[Progress], T]) -> T | None:
        result = wait_for(over, "Reading the table…", work)
        if result is None:
            self._show(None, "Reading was stopped. Make a choice to read the table again.")
        return result

    def _offer(self, source: Source) -> None:
        self._offered = True
        for sheet in source.sheets:
            self._sheet.addItem(sheet, sheet)
        self._sheet.setCurrentIndex(-1)
        self._encoding.setCurrentIndex(max(self._encoding.findData(source.encoding), 0))
        if isinstance(self._origin, Path):
            combo = self._sheet if source.sheets else self._encoding
            combo.show()
            self._captions[combo].show()

    def _fill(self, table: Table) -> None:
        shown = min(_SHOWN, max(5, _CELLS // max(len(table.columns), 1)))
        preview, numbers = self._preview, table.numbers[:shown]
        preview.setColumnCount(len(table.columns))
        preview.setRowCount(_FIRST + len(numbers))
        preview.setVerticalHeaderLabels(["Use as", "Read", *map(str, numbers)])
        self._roles, self._marks = {}, {}
        for index, column in enumerate(table.columns):
            if index % 20 == 19:  # hundreds of lists take a while to make
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            header = QTableWidgetItem(quoted(column.title)[1:-1])
            header.setToolTip(tip(f"{column.title}: {column.kind.value}"))
            preview.setHorizontalHeaderItem(index, header)
            role = _combo(f"Role of {column.title}", ((each.name, each.value) for each in Role))
            role.setCurrentText(self._choices.roles[column])
            role.activated.connect(lambda _, column=column: self._role_chosen(column))
            preview.setCellWidget(_ROLES, index, role)
            self._roles[column] = role
            if column.doubt and takes_numbers(column):
                self._marks[column] = self._question(table, column)
                preview.setCellWidget(_MARKS, index, self._marks[column])
            for place, cell in enumerate(islice(column.cells, shown), _FIRST):
                preview.setItem(place, index, QTableWidgetItem(as_text(cell)[:40]))
        preview.setRowHidden(_MARKS, not self._marks)
        preview.resizeColumnsToContents()
        preview.resizeRowToContents(_ROLES)
        preview.resizeRowToContents(_MARKS)
        chain: list[QWidget] = [preview, *self._roles.values(), *self._marks.values(), self._notes]
        for earlier, later in pairwise(chain):
            QWidget.setTabOrder(earlier, later)

    def _question(self, table: Table, column: Column) -> QComboBox:
        answers = [
            (mark, f"{column.doubt} as {number:.15g}")
            for mark, number in readings(column.doubt).items()
        ]
        combo = _combo(f"Numbers in {column.title}", answers)
        combo.setPlaceholderText("Choose…")
        combo.setCurrentIndex(combo.findData(table.mark(column) or ""))
        combo.activated.connect(lambda _: self._mark_chosen(column))
        return combo

    def _role_chosen(self, column: Column) -> None:
        role = Role[self._roles[column].currentData()]
        # There is one name and one price. The column that gives way is never made a trait unasked.
        for other in self._choices.having(role) if role in (Role.NAME, Role.PRICE) else ():
            if other is not column:
                self._choices.roles[other] = Role.LEAVE_OUT
                self._roles[other].setCurrentText(Role.LEAVE_OUT)
        self._choices.roles[column] = role
        self._rebuild(self)

    def _mark_chosen(self, column: Column) -> None:
        self._choices.marks[column] = self._marks[column].currentData()
        self._rebuild(self)

    def _rebuild(self, over: QWidget) -> bool:
        table, choices, wanted = self._table, self._choices, self._scale.isChecked()
        if table is None:
            return True
        for column, combo in self._marks.items():
            if combo.currentIndex() < 0 and choices.roles[column] in (Role.TRAIT, Role.PRICE):
                self._show(
                    None, f"What number is {quoted(column.doubt)} in {column}? Choose above."
                )
                self._preview.scrollTo(self._preview.model().index(0, table.columns.index(column)))
                return True

        def work(progress: Progress) -> Imported:
            imported = build(table, choices, progress)
            if wanted and needs_preparing(imported.lesson):
                imported.prepared = prepare(imported.lesson, progress=progress)
                imported.lesson = imported.prepared.lesson
            else:
                imported.lesson = with_safe_rate(imported.lesson)
            if (price := choices.having(Role.PRICE)) != named_prices(table):
                imported.notes.insert(0, f"{price[0]} is taken as the price. Change it above.")
            return imported

        self.lesson = None  # makes room for the next one
        try:
            imported = self._wait(over, work)
        except Refusal as refusal:
            self._show(None, str(refusal))
            return True
        if imported:
            self._show(imported)
        return imported is not None

    def _show(self, imported: Imported | None, problem: str = "") -> None:
        self.lesson = lesson = imported.lesson if imported else None
        self._import.setEnabled(lesson is not None)
        self._problem.setVisible(bool(problem))
        summary = ""
        if lesson:
            traits = len(lesson.traits)
            summary = (
                f"{lesson.words.count(len(lesson.bottles))}, {traits} trait{'s' * (traits > 1)}"
            )
        for line, text in (
            (self._problem, problem),
            (self._summary, summary),
            (self._advice, outcome(imported.prepared) if imported and imported.prepared else ""),
        ):
            line.setText(text)
            line.setAccessibleDescription(text)
        notes = imported.notes if imported else self._table.notes if self._table else []
        self._notes.setPlainText("\n".join(notes))
        self._notes.setPlaceholderText("Nothing was left out." if imported else "")
        for index, column in enumerate(self._table.columns if self._table else ()):
            unused = self._choices.roles[column] is Role.LEAVE_OUT
            for place in range(_FIRST, self._preview.rowCount()):
                if item := self._preview.item(place, index):
                    font = item.font()
                    font.setStrikeOut(
                        unused or bool(imported and not imported.kept[place - _FIRST])
                    )
                    item.setFont(font)
