"""The grid with its buttons. A lesson typed from nothing is prepared when it closes."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton, QVBoxLayout, QWidget

from wine_gui.files.tables import sheet
from wine_gui.files.tables.subject import ROW, with_row_word
from wine_gui.model import edits
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import needs_preparing, prepare
from wine_gui.model.verdict import Ending
from wine_gui.window.dialogs.grid.cells import Cells
from wine_gui.window.dialogs.grid.view import GridView
from wine_gui.window.dialogs.tuning import tune
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import announce, button, label, row, show_text, size_to_screen

_FAILING = (Ending.BLOWS_UP, Ending.SWINGS, Ending.LEARNING)


def show_grid(window: QWidget, document: Document) -> None:
    dialog = GridDialog(window, document)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.show()
    dialog.activateWindow()


class GridDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self._is_new = not len(document.lesson.all_bottles)
        self._zeros = _priced_0(document.lesson)  # how many need no question
        document.stop()
        document.settle()
        self._was_failing = self._is_failing()
        self._tick_is_ours = not self._is_new
        self.setWindowTitle("New lesson" if self._is_new else "Edit the table")
        self.setWindowModality(Qt.WindowModality.WindowModal)

        self._cells = Cells(self, document)
        self._cells.tried.connect(self._say)
        self._grid = GridView(self._cells)
        self._grid.table_pasted.connect(self._import)
        self._grid.finished.connect(self.accept)
        self._problem = label(role="problem", wrap=True)
        self._problem.setAccessibleName("Problem")
        self._problem.hide()
        self._tune = QCheckBox("Tune it for me")
        self._tune.setAccessibleName("Tune it for me")
        self._tune.setToolTip("When you are done: scale the units, and choose a rate that works")
        self._tune.setChecked(self._is_new)
        self._tune.clicked.connect(self._tick_chosen)
        done = button("Done", self.accept)
        done.setDefault(True)
        finish = QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText)
        hint = (
            "Name the columns in the top row, then type a row at a time, or paste cells. "
            "A trait takes numbers, ticks (x or blank) or words such as small and large. "
            "Tab moves on, Enter starts the next row, "
            f"and {finish.replace('Return', 'Enter')} finishes."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(label(hint, "quiet", wrap=True))
        layout.addWidget(self._grid, 1)
        layout.addWidget(self._problem)
        tools = row(
            self._tool("Add trait", self._add_trait),
            self._tool("Remove trait", self._take_traits),
            self._tool("←", partial(self._move_trait, -1), "Move trait left"),
            self._tool("→", partial(self._move_trait, 1), "Move trait right"),
            self._tool("Remove row", self._take_rows),
            None,
        )
        layout.addLayout(tools)
        layout.addLayout(row(None, self._tune, done, spacing=16))
        for keys, act in (
            ("Ctrl+Z", lambda: document.history.undo()),
            ("Ctrl+Shift+Z", lambda: document.history.redo()),
            ("Ctrl+Y", lambda: document.history.redo()),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(act)
        document.scene_changed.connect(self._follow)
        self._follow()
        size_to_screen(self, document.appearance.px(860), document.appearance.px(500))
        self._grid.setFocus()
        if self._is_new:
            self._grid.go_to(0, sheet.NAME)
        else:
            self._grid.go_to(
                document.selected + 1 + document.lesson.is_unseen(document.selected), 0
            )

    def _tool(self, text: str, act: Callable[[], object], name: str = "") -> QPushButton:
        def use() -> None:
            if self._grid.commit():
                self._grid.setFocus()
                act()

        made = button(text, use, name)
        made.setToolTip(name)
        return made

    def _add_trait(self) -> None:
        if self._cells.change("Add trait", sheet.add_trait):
            self._grid.go_to(0, self._cells.columnCount() - 2)
            self._grid.edit(self._grid.currentIndex())

    def _take_traits(self) -> None:
        columns = self._grid.chosen()[1]
        self._cells.change("Remove trait", lambda lesson: sheet.remove_traits(lesson, columns))

    def _take_rows(self) -> None:
        rows, columns = self._grid.chosen()
        if self._cells.change("Remove", lambda lesson: sheet.remove_rows(lesson, rows)):
            self._grid.go_to(rows[0], columns[0])

    def _move_trait(self, by: int) -> None:
        at, column = self._grid.currentIndex().row(), self._grid.currentIndex().column()
        moved = self._cells.change(
            "Move trait", lambda lesson: sheet.move_trait(lesson, column, by)
        )
        if moved and sheet.traits_at(self._cells.lesson, column + by):
            self._grid.go_to(at, column + by)

    def _import(self, cells: str) -> None:
        """A whole table needs the preview's questions, and comes back prepared."""
        from wine_gui.window.dialogs.importing.dialog import import_table

        if lesson := import_table(self, cells):
            typed = self._document.lesson.words.bottle
            if lesson.words.bottle == ROW:
                lesson = edits.with_words(lesson, with_row_word(lesson.words, typed))
            self._document.edit(lesson, "Paste")
            self._zeros = _priced_0(lesson)
            self._tune.setChecked(False)
            self.accept()

    def _say(self, problem: str) -> None:
        show_text(self._problem, problem)
        if problem:
            announce(self._grid, problem)

    def _is_failing(self) -> bool:
        return self._document.scene.verdict.ending in _FAILING

    def _tick_chosen(self) -> None:
        self._tick_is_ours = False

    def _follow(self) -> None:
        """A lesson that worked is tuned again only if an edit has broken it."""
        if self._tick_is_ours and not self._document.aside:
            self._tune.setChecked(self._is_failing() and not self._was_failing)

    def accept(self) -> None:
        if not self._grid.commit():
            return
        lesson = self._document.lesson
        if _priced_0(lesson) > self._zeros:
            self._zeros = _priced_0(lesson)
            bottle = int(np.flatnonzero(lesson.all_bottles.prices == 0)[-1])
            self._grid.go_to(bottle + 1 + lesson.is_unseen(bottle), sheet.PRICE)
            self._grid.setFocus()
            self._say(
                f"{lesson.name(bottle)} has no {lesson.words.price}. Type one, or leave it 0."
            )
        else:
            super().accept()

    def done(self, result: int) -> None:
        """However it is closed, since every edit has already been made."""
        self._grid.commit()
        self._document.settle()
        lesson, parent = self._document.lesson, self.parentWidget()
        wanted = self.isVisible() and self._tune.isChecked() and len(lesson.bottles)
        self.hide()
        if parent and wanted and (needs_preparing(lesson) or prepare(lesson, ()).shortfall):
            tune(parent, self._document)
        if self._is_new and len(lesson.traits) - lesson.base_price > 1:
            self._document.show_chart("weights")  # with its one trait, it opened on the line
        super().done(result)


def _priced_0(lesson: Lesson) -> int:
    return int(np.count_nonzero(lesson.all_bottles.prices == 0))
