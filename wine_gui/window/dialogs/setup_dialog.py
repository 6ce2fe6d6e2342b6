"""The lesson's rule, rounds, traits, starting weights and words. Edits apply at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import Qt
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

from wine_gui.model import edits
from wine_gui.model.lesson import Lesson
from wine_gui.model.rule import Rule
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal
from wine_gui.typed import read_number
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, label, row, scrolling, size_to_screen
from wine_gui.window.widgets.number_field import NumberField, typeable

_TEXTS = {
    "title": "Title",
    "bottle": "Word for “bottle”",
    "bottles": "Word for “bottles”",
    "price": "Word for “price”",
    "currency": "Currency sign",
}
_TYPING_NOTES = 2**30  # a gesture, so that typing is one undo entry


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
        self.base_price = QCheckBox("Base price: one more weight, always on")
        self.base_price.setAccessibleName("Base price")
        self.base_price.clicked.connect(
            lambda on: self._try("Base price", lambda lesson: edits.with_base_price(lesson, on))
        )
        self.table = QTableWidget(0, 2)
        self.table.setAccessibleName("Traits and their starting weights")
        self.table.setHorizontalHeaderLabels(["trait", "starting weight"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().hide()
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.itemChanged.connect(self._cell_edited)
        form = QFormLayout()
        for control in (self.rounds, self.rule, self.start):
            form.addRow(control.accessibleName(), control)
        side = QVBoxLayout()
        side.addWidget(label("The run", "heading"))
        side.addLayout(form)
        side.addWidget(self.base_price)
        side.addWidget(self.table, 1)
        side.addLayout(
            row(
                button("Add trait", self._add_trait),
                button("Remove trait", self._remove_trait),
                button("↑", partial(self._shift_trait, -1), "Move trait up"),
                button("↓", partial(self._shift_trait, 1), "Move trait down"),
            )
        )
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
        for key, field in self.texts.items():
            if not field.isModified():
                field.setText(getattr(lesson if key == "title" else lesson.words, key))
        if self._typed_notes() != lesson.notes:
            self.notes.blockSignals(True)
            self.notes.setPlainText(lesson.notes)
            self.notes.blockSignals(False)
        self.table.blockSignals(True)
        self.table.setRowCount(len(lesson.traits))
        for trait, name in enumerate(lesson.traits):
            for column, text in enumerate((name, typeable(lesson.start[trait]))):
                if item := self.table.item(trait, column):
                    item.setText(text)
                else:
                    self.table.setItem(trait, column, QTableWidgetItem(text))
        self.table.blockSignals(False)

    def _cell_edited(self, item: QTableWidgetItem) -> None:
        trait, text = item.row(), item.text()

        def rename(lesson: Lesson) -> Lesson:
            return lesson.but(
                traits=(*lesson.traits[:trait], tidy(text), *lesson.traits[trait + 1 :])
            )

        def restart(lesson: Lesson) -> Lesson:
            start = lesson.start.copy()
            start[trait] = read_number(text, lesson.words.currency)
            return lesson.but(start=start)

        self._try(*(("Starting weight", restart) if item.column() else ("Rename trait", rename)))

    def _add_trait(self) -> None:
        at = len(self._document.lesson.traits)
        taken = {trait.casefold() for trait in self._document.lesson.traits}
        name = next(name for number in count(at + 1) if (name := f"trait {number}") not in taken)
        self._try("Add trait", lambda lesson: edits.add_trait(lesson, name, at))
        if item := self.table.item(at, 0):
            self.table.setCurrentItem(item)
            self.table.setFocus(Qt.FocusReason.OtherFocusReason)
            self.table.editItem(item)

    def _remove_trait(self) -> None:
        kept = [trait for trait in range(self.table.rowCount()) if trait != self.table.currentRow()]
        if len(kept) == self.table.rowCount():
            self.problem.setText("Choose a trait in the list first.")
        else:
            self._try("Remove trait", lambda lesson: edits.pick_traits(lesson, kept))

    def _shift_trait(self, by: int) -> None:
        order, at = list(range(self.table.rowCount())), self.table.currentRow()
        if min(at, at + by) >= self._document.lesson.base_price and at + by < len(order):
            order.insert(at + by, order.pop(at))
            self._try("Move trait", lambda lesson: edits.pick_traits(lesson, order))
            self.table.setCurrentCell(at + by, 0)

    def _text_edited(self, key: str) -> None:
        text = tidy(self.texts[key].text())
        self.texts[key].setModified(False)

        def reword(lesson: Lesson) -> Lesson:
            if key == "title":
                return lesson.but(title=text)
            words = {key: text}
            # A regular plural follows its singular.
            if key == "bottle" and lesson.words.bottles == lesson.words.bottle + "s":
                words["bottles"] = text + "s"
            return lesson.but(words=replace(lesson.words, **words))

        self._try("Words", reword)

    def _typed_notes(self) -> str:
        return "\n".join(map(tidy, self.notes.toPlainText().split("\n")))

    def _notes_edited(self) -> None:
        self._try("Notes", lambda lesson: lesson.but(notes=self._typed_notes()), _TYPING_NOTES)
