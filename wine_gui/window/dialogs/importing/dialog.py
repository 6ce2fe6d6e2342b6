"""The dialog that turns a table into a lesson, asking only what it cannot know."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QLineEdit, QVBoxLayout, QWidget

from wine_gui.files.tables.build import Imported, build
from wine_gui.files.tables.columns import Column
from wine_gui.files.tables.encodings import ENCODINGS
from wine_gui.files.tables.grid import quoted
from wine_gui.files.tables.roles import Choices, Role, named_prices, proposed_choices, usual_role
from wine_gui.files.tables.source import Source, open_source
from wine_gui.files.tables.subject import ROW, typed_word, with_row_word
from wine_gui.files.tables.table import Table, read_table
from wine_gui.model import edits
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import Part, Prepared, needs_preparing, prepare, with_safe_rate
from wine_gui.progress import Progress, part
from wine_gui.refusal import Refusal
from wine_gui.window.dialogs.importing.cells import CellsView, combo
from wine_gui.window.dialogs.importing.notes import Notes
from wine_gui.window.dialogs.importing.steps import Misses, Steps
from wine_gui.window.state.jobs import wait_for, wait_for_drawing
from wine_gui.window.widgets.controls import (
    announce,
    button,
    guarded,
    label,
    row,
    scrolling,
    show_text,
    size_to_screen,
)

T = TypeVar("T")

_NARROW = 50  # lines of text
_READING = "Reading the table…"
_STOPPED = "Reading was stopped. Make a choice to read the table again."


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


def _make(
    table: Table, choices: Choices, parts: frozenset[Part], progress: Progress
) -> tuple[Imported, Prepared, bool]:
    imported = build(table, choices, part(progress, 0, 0.2))
    if needs_preparing(imported.lesson):
        return imported, prepare(imported.lesson, parts, progress=part(progress, 0.2, 1)), True
    return imported, prepare(with_safe_rate(imported.lesson), ()), False


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget | None, origin: Path | str) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        self._origin = origin
        self._source: Source | None = None
        self._table: Table | None = None
        self._choices = Choices({})
        self._pairs: list[QBoxLayout] = []

        self.setWindowTitle("Import a table")
        layout = QVBoxLayout(self)
        page = QWidget()
        parts = QVBoxLayout(page)
        parts.setContentsMargins(0, 0, 0, 0)
        parts.setSpacing(10)
        for add in (self._add_title, self._add_questions, self._add_table, self._add_outcome):
            add(parts)
        layout.addWidget(scrolling(page), 1)
        self._problem = label(role="problem", wrap=True)
        self._problem.setAccessibleName("Problem")
        self._summary = label()
        self._summary.setAccessibleName("Summary")
        self._import = button("Import", self.accept)
        self._import.setDefault(True)
        layout.addWidget(self._problem)
        layout.addLayout(row(self._summary, None, button("Cancel", self.reject), self._import))
        line = self.fontMetrics().height()
        size_to_screen(self, 58 * line, 41 * line)

    def _add_title(self, layout: QVBoxLayout) -> None:
        origin = self._origin
        self._sheet = combo("Sheet")
        self._encoding = combo("Encoding", ENCODINGS.items())
        top = row()
        name = origin.name if isinstance(origin, Path) else "Pasted cells"
        top.addWidget(label(name, "heading", wrap=True), 1)
        self._captions = {self._sheet: label("Sheet"), self._encoding: label("Encoding")}
        for choice, caption in self._captions.items():
            choice.setMaximumWidth(14 * self.fontMetrics().height())
            choice.activated.connect(lambda _: self.load(self))
            for widget in (caption, choice):
                top.addWidget(widget)
                widget.hide()
        layout.addLayout(top)

    def _add_questions(self, layout: QVBoxLayout) -> None:
        self._target = combo("Column to guess")
        self._target.setPlaceholderText("Choose…")
        self._target.setSizeAdjustPolicy(self._target.SizeAdjustPolicy.AdjustToContents)
        self._target.activated.connect(self._target_chosen)
        self._guessed = label("Check this: no column is called price.", "small", True)
        self._row_word = QLineEdit()
        self._row_word.setAccessibleName("What one row is")
        self._row_word.setPlaceholderText("house, car, market…")
        self._row_word.setFixedWidth(10 * self.fontMetrics().height())
        self._row_word.editingFinished.connect(self._row_word_typed)
        target = row(label("What should it learn to guess?"), self._target, self._guessed, None)
        target.setStretch(2, 9)
        subject = row(label("What is one row?"), self._row_word, None)
        self._add_pair(layout, row(target, subject, spacing=16))

    def _add_pair(self, layout: QVBoxLayout, pair: QBoxLayout) -> None:
        pair.setStretch(0, 2)
        pair.setStretch(1, 1)
        self._pairs.append(pair)
        layout.addLayout(pair)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Large text on a small screen leaves no room side by side."""
        ways = QBoxLayout.Direction
        is_narrow = self.width() < _NARROW * self.fontMetrics().height()
        for pair in self._pairs:
            pair.setDirection(ways.TopToBottom if is_narrow else ways.LeftToRight)

    def _add_table(self, layout: QVBoxLayout) -> None:
        self._cells = CellsView()
        self._cells.setMinimumHeight(9 * self.fontMetrics().height())
        self._cells.role_chosen.connect(self._role_chosen)
        self._cells.mark_chosen.connect(self._mark_chosen)
        self._cells.row_chosen.connect(self._row_chosen)
        self._notes = Notes()
        self._notes.unwanted.connect(self._leave_out)
        layout.addWidget(self._cells, 1)
        layout.addWidget(self._notes)

    def _add_outcome(self, layout: QVBoxLayout) -> None:
        self._steps, self._misses = Steps(), Misses()
        self._steps.changed.connect(lambda: self._rebuild(self))
        self._misses.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._add_pair(layout, row(self._steps, self._misses, spacing=24))

    def load(self, over: QWidget) -> bool:
        """Read the table with the chosen sheet and encoding. False if the teacher cancelled."""
        self._clear("")
        try:
            if self._source is None:
                self._source = self._wait(over, lambda _: open_source(self._origin))
                if self._source is None:
                    return False
                self._offer(self._source)
            encoding = self._encoding.currentData()
            chosen = None if encoding == self._source.encoding else encoding
            read = self._wait(over, partial(_read, self._source, self._sheet.currentData(), chosen))
        except Refusal as refusal:
            self._show_problem(str(refusal))
            return True
        if read is None:
            return False
        table, self._choices = read
        self._table, self._choices.row_word = table, self._typed_word()
        self._sheet.setCurrentIndex(self._sheet.findData(table.sheet))
        for at, column in enumerate(table.columns):
            if column.takes_numbers:
                self._target.addItem(quoted(column.title)[1:-1], at)
        is_guess = len(named_prices(table)) != 1
        self._guessed.setVisible(is_guess and bool(self._choices.having(Role.PRICE)))
        fill = partial(self._cells.fill, table, self._choices, self._notes.text)
        if not wait_for_drawing(over, _READING, fill):
            self._clear(_STOPPED)
            return False
        if not self.isVisible():
            (self._target if is_guess else self._row_word).setFocus()
        return self._rebuild(over)

    def _clear(self, problem: str) -> None:
        self._table = None
        self._cells.empty()
        self._target.clear()
        self._show_problem(problem)

    def _wait(self, over: QWidget, work: Callable[[Progress], T]) -> T | None:
        result = wait_for(over, _READING, work)
        if result is None:
            self._show_problem(_STOPPED)
        return result

    def _offer(self, source: Source) -> None:
        for sheet in source.sheets:
            self._sheet.addItem(sheet, sheet)
        self._sheet.setCurrentIndex(-1)
        self._encoding.setCurrentIndex(max(self._encoding.findData(source.encoding), 0))
        if isinstance(self._origin, Path):
            choice = self._sheet if source.sheets else self._encoding
            choice.show()
            self._captions[choice].show()

    def _target_chosen(self) -> None:
        if self._table:
            self._role_chosen(self._table.columns[self._target.currentData()], Role.PRICE)

    def _role_chosen(self, column: Column, role: Role) -> None:
        table, roles = self._table, self._choices.roles
        if table is None:
            return
        # There is one name and one price. A price that gives way is a trait like any other.
        for other in self._choices.having(role) if role in (Role.NAME, Role.PRICE) else ():
            roles[other] = usual_role(table, other) if role is Role.PRICE else Role.LEAVE_OUT
        roles[column] = role
        if role is Role.PRICE:
            self._guessed.hide()
        self._rebuild(self)

    def _leave_out(self, columns: list[Column]) -> None:
        self._choices.roles |= dict.fromkeys(columns, Role.LEAVE_OUT)
        self._rebuild(self)

    def _mark_chosen(self, column: Column, mark: str) -> None:
        self._choices.marks[column] = mark
        self._rebuild(self)

    def _row_chosen(self, place: int, is_in: bool) -> None:
        if self._table is None:
            return
        try:
            table = self._wait(
                self, partial(self._table.with_rows, self._table.chosen | {place: is_in})
            )
        except Refusal as refusal:
            self._say(str(refusal))
            return
        if table:
            self._table, self._choices = table, self._choices.for_table(table)
            self._rebuild(self)

    def _typed_word(self) -> str:
        return typed_word(self._row_word.text()) if self._row_word.isModified() else ""

    def _row_word_typed(self) -> None:
        self._choices.row_word = word = self._typed_word()
        if word and self.lesson and word != self.lesson.words.bottle:
            self.lesson = edits.with_words(self.lesson, with_row_word(self.lesson.words, word))
            self._steps.reword(self.lesson)
            self._summarise(self.lesson)

    def accept(self) -> None:
        self._row_word_typed()  # on some systems, a click leaves the field in focus
        super().accept()

    def _rebuild(self, over: QWidget) -> bool:
        table, choices = self._table, self._choices
        if table is None:
            return True
        prices = [table.columns.index(column) for column in choices.having(Role.PRICE)]
        self._target.setCurrentIndex(self._target.findData(prices[0]) if prices else -1)
        for column in choices.having(Role.TRAIT, Role.PRICE):
            if column.takes_numbers and not (choices.marks.get(column) or table.mark(column)):
                self._show_problem(
                    f"What number is {quoted(column.doubt)} in {column}? Choose above."
                )
                self._cells.reveal(column)
                return True
        self.lesson = None  # makes room for the next one
        try:
            made = self._wait(over, partial(_make, table, choices, self._steps.parts))
        except Refusal as refusal:
            self._show_problem(str(refusal))
            return True
        if made:
            self._show(table, *made)
        return made is not None

    def _show(self, table: Table, imported: Imported, prepared: Prepared, needed: bool) -> None:
        self.lesson = lesson = prepared.lesson
        self._cells.mark(table, self._choices, imported.kept)
        self._steps.show_for(prepared, needed)
        self._misses.show_for(prepared)
        self._notes.tell(imported.notes, imported.disguises)
        self._say("")
        self._summarise(lesson)
        if not self._row_word.isModified() and lesson.words.bottle != ROW:
            self._row_word.setText(lesson.words.bottle)
            self._row_word.selectAll()
        announce(self, self._misses.accessibleDescription())

    def _show_problem(self, problem: str) -> None:
        self.lesson = None
        if self._table:
            self._cells.mark(self._table, self._choices, None)
        self._notes.tell(self._table.notes if self._table else [], {})
        self._say(problem)
        self._summarise(None)

    def _say(self, problem: str) -> None:
        show_text(self._problem, problem)
        self._problem.setAccessibleDescription(problem)
        if problem:
            announce(self, problem)

    def _summarise(self, lesson: Lesson | None) -> None:
        text = ""
        if lesson:
            traits = len(lesson.traits) - lesson.base_price
            count = lesson.words.count(len(lesson.all_bottles))
            text = f"{count}, {traits} {'trait' if traits == 1 else 'traits'}"
        self._summary.setText(text)
        self._summary.setAccessibleDescription(text)
        self._import.setEnabled(lesson is not None)
        self._steps.setVisible(lesson is not None)
        self._misses.setVisible(lesson is not None)
