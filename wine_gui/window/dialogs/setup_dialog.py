"""The lesson's rule, rounds, starting weights and words. Edits apply at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from wine_gui.files.tables.subject import plural, with_row_word
from wine_gui.model import edits
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal
from wine_gui.typed import read_number
from wine_gui.window.state.document import Document
from wine_gui.window.state.history import new_gesture
from wine_gui.window.widgets.controls import button, label, literal, row, scrolling, size_to_screen
from wine_gui.window.widgets.number_field import NumberField, typeable

_TEXTS = {
    "title": "Title",
    "bottle": "Word for one row",
    "bottles": "Word for several",
    "price": "Word for what is guessed",
    "currency": "Currency sign",
}
_TYPING_NOTES = new_gesture()  # so that typing is one undo entry


class SetupDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.setWindowTitle("Lesson set-up")
        self.problem = label(role="problem", wrap=True)
        layout = QVBoxLayout(self)
        sides = QWidget()
        sides.setLayout(row(self._run_side(), self._words_side(), spacing=24))
        layout.addWidget(scrolling(sides), 1)
        foot = row(self.problem, button("Close", self.close))
        foot.setStretch(0, 1)
        layout.addLayout(foot)
        document.lesson_changed.connect(self._refresh)
        self._refresh()
        size_to_screen(self, document.appearance.px(780), document.appearance.px(560))
        self.rounds.setFocus()

    def _run_side(self) -> QVBoxLayout:
        self.rounds = NumberField("Rounds", True, lambda value: self._set("Rounds", rounds=value))
        self.start = NumberField(
            "Start every weight at", use=lambda value: self._set("Starting weights", start=value)
        )
        for field in (self.rounds, self.start):
            field.refused.connect(self.problem.setText)
        self.rule = QComboBox()
        self.rule.setAccessibleName("Rule")
        self.rule.addItems([rule.label for rule in Rule])
        self.rule.activated.connect(lambda index: self._set("Rule", rule=list(Rule)[index]))
        self.base_price = QCheckBox()
        self.base_price.setAccessibleName("Base price")
        self.base_price.clicked.connect(
            lambda on: self._try("Base price", lambda lesson: edits.with_base_price(lesson, on))
        )
        self.table = QTableWidget(0, 1)
        self.table.setAccessibleName("Starting weights")
        self.table.setHorizontalHeaderLabels(["starting weight"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setMaximumWidth(self._document.appearance.px(240))
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.itemChanged.connect(self._start_edited)
        form = QFormLayout()
        for control in (self.rounds, self.rule, self.start):
            form.addRow(control.accessibleName(), control)
        side = QVBoxLayout()
        side.addWidget(label("The run", "heading"))
        side.addLayout(form)
        side.addWidget(self.base_price)
        side.addWidget(self.table, 1)
        side.addLayout(row(button("Add, rename or remove traits…", self._edit_table), None))
        return side

    def _words_side(self) -> QVBoxLayout:
        form = QFormLayout()
        self.texts = {key: QLineEdit() for key in _TEXTS}
        for key, field in self.texts.items():
            field.setAccessibleName(_TEXTS[key])
            field.editingFinished.connect(partial(self._text_edited, key))
            form.addRow(_TEXTS[key], field)
        self.notes = QPlainTextEdit(placeholderText="Notes", tabChangesFocus=True)
        self.notes.setAccessibleName("Notes")
        self.notes.textChanged.connect(self._notes_edited)
        side = QVBoxLayout()
        side.addWidget(label("The subject", "heading"))
        side.addLayout(form)
        side.addWidget(self.notes, 1)
        return side

    def _set(self, name: str, **changes: object) -> None:
        self._document.edit(self._document.lesson.but(**changes), name)

    def _try(
        self, name: str, change: Callable[[Lesson], Lesson], gesture: int | None = None
    ) -> None:
        """Make an edit, or say why not and show the lesson as it stands."""
        try:
            self._document.edit(change(self._document.lesson), name, gesture)
            self.problem.clear()
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self._refresh()

    def _refresh(self) -> None:
        lesson = self._document.lesson
        self.rounds.set_value(lesson.rounds)
        self.start.set_value(lesson.start[0])
        self.start.setPlaceholderText("they differ")
        if (lesson.start != lesson.start[0]).any():
            self.start.clear()
        elif not self.start.text():
            self.start.revert()
        self.rule.setCurrentIndex(list(Rule).index(lesson.rule))
        self.base_price.setChecked(lesson.base_price)
        self.base_price.setText(
            literal(f"{capital(lesson.words.base)}: one more weight, always on")
        )
        for key, field in self.texts.items():
            if not field.isModified():
                field.setText(getattr(lesson if key == "title" else lesson.words, key))
        if self._typed_notes() != lesson.notes:
            self.notes.blockSignals(True)
            self.notes.setPlainText(lesson.notes)
            self.notes.blockSignals(False)
        self.table.blockSignals(True)
        self.table.setRowCount(len(lesson.traits))
        self.table.setVerticalHeaderLabels(lesson.traits)
        for trait, weight in enumerate(lesson.start.tolist()):
            if item := self.table.item(trait, 0):
                item.setText(typeable(weight))
            else:
                self.table.setItem(trait, 0, QTableWidgetItem(typeable(weight)))
        self.table.blockSignals(False)

    def _start_edited(self, item: QTableWidgetItem) -> None:
        trait, text = item.row(), item.text()

        def restart(lesson: Lesson) -> Lesson:
            start = lesson.start.copy()
            start[trait] = read_number(text, lesson.words.currency)
            return lesson.but(start=start)

        self._try("Starting weight", restart)

    def _edit_table(self) -> None:
        from wine_gui.window.dialogs.grid.dialog import show_grid

        if window := self.parentWidget():
            self.close()
            show_grid(window, self._document)

    def _text_edited(self, key: str) -> None:
        text = tidy(self.texts[key].text())
        self.texts[key].setModified(False)

        def reword(lesson: Lesson) -> Lesson:
            if key == "title":
                return lesson.but(title=text)
            old = lesson.words
            # A plural that nobody typed follows its singular.
            if key == "bottle" and text and old.bottles == plural(old.bottle):
                return edits.with_words(lesson, with_row_word(old, text))
            return edits.with_words(lesson, replace(old, **{key: text}))

        self._try("Words", reword)

    def _typed_notes(self) -> str:
        return "\n".join(map(tidy, self.notes.toPlainText().split("\n")))

    def _notes_edited(self) -> None:
        self._try("Notes", lambda lesson: lesson.but(notes=self._typed_notes()), _TYPING_NOTES)
