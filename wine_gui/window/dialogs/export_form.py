"""A dialog of choices that it remembers, and the two that need no preview."""

from itertools import pairwise
from typing import Any, Literal

from PySide6.QtCore import QLocale, QSettings, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Run
from wine_gui.refusal import Refusal
from wine_gui.teaching.exercises import MOST_VERSIONS, own_exercise
from wine_gui.window.widgets.controls import button, label, row, scrolling, size_to_screen
from wine_gui.window.widgets.number_field import NumberField


class Form(QDialog):
    def __init__(self, parent: QWidget, kind: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Export {kind}")
        self._group = f"export/{kind}"
        self._kept: dict[str, QComboBox | QCheckBox | QLineEdit] = {}
        self.fields, self.beside = QFormLayout(), QHBoxLayout()
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.summary, self.problem = (
            label(role="quiet", wrap=True),
            label(role="problem", wrap=True),
        )
        self.go = button("Export…", self.accept, role="primary")
        self.go.setDefault(True)
        self.fields.setSpacing(8)
        self.beside.setSpacing(18)
        page = QWidget()
        self.fields.setContentsMargins(0, 0, 0, 0)
        page.setLayout(self.fields)
        self._choices = scrolling(page)
        self._choices.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.beside.addWidget(self._choices)
        layout = QVBoxLayout(self)
        layout.addLayout(self.beside, 1)
        layout.addWidget(self.summary)
        layout.addWidget(self.problem)
        layout.addLayout(row(None, button("Cancel", self.reject), self.go))

    def sum_up(self) -> str:
        """What the choices come to. Refuses those that cannot be exported."""
        raise NotImplementedError

    def refresh(self) -> None:
        try:
            summary, problem = self.sum_up(), ""
        except Refusal as refusal:
            summary, problem = "", str(refusal)
        self._say(summary, problem)
        self.go.setEnabled(not problem)

    def _say(self, summary: str, problem: str) -> None:
        for shown, text in ((self.summary, summary), (self.problem, problem)):
            shown.setText(text)
            shown.setVisible(bool(text))

    def ask(self) -> bool:
        self.refresh()
        # Export comes last, though it was made first.
        chain = [each for each in self.findChildren(QWidget) if each.property("field")]
        chain += [self.go]
        for one, following in pairwise(chain):
            self.setTabOrder(one, following)
        chain[0].setFocus()
        self.ensurePolished()
        wanted, bar = self.fields.sizeHint(), self._choices.verticalScrollBar().sizeHint()
        self._choices.setMinimumSize(wanted.width() + bar.width(), wanted.height())
        whole = self.sizeHint()
        self._choices.setMinimumHeight(min(wanted.height(), 200))
        size_to_screen(self, whole.width(), whole.height())
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted

    def accept(self) -> None:
        self.go.setFocus()  # so that a half-typed number is entered
        for field in self.findChildren(NumberField):
            if field.problem:
                self._say("", f"{field.accessibleName()}: {field.problem}")
                field.setFocus()
                return
        if not self.go.isEnabled():
            return
        settings = QSettings()
        for name, control in self._kept.items():
            settings.setValue(f"{self._group}/{name}", _text_of(control))
        super().accept()

    def _recalled(self, name: str, otherwise: str) -> str:
        return str(QSettings().value(f"{self._group}/{name}", otherwise))

    def _add(
        self, name: str, control: QComboBox | QCheckBox | QLineEdit, keep: bool = True
    ) -> None:
        control.setAccessibleName(name)
        control.setProperty("field", True)
        self.fields.addRow("" if isinstance(control, QCheckBox) else name, control)
        if keep:
            self._kept[name] = control

    def choice(
        self, name: str, options: dict[str, str], first: str = "", keep: bool = True
    ) -> QComboBox:
        """`options` gives each value's text."""
        box = QComboBox()
        for value, text in options.items():
            box.addItem(text, value)
        box.setCurrentIndex(max(0, box.findData(self._recalled(name, first))))
        box.currentIndexChanged.connect(self._changed)
        self._add(name, box, keep)
        return box

    def tick(self, name: str) -> QCheckBox:
        box = QCheckBox(name)
        box.setChecked(self._recalled(name, "") == "True")
        box.toggled.connect(self._changed)
        self._add(name, box)
        return box

    def line(self, name: str, longest: int) -> QLineEdit:
        edit = QLineEdit()
        edit.setMaxLength(longest)
        edit.setText(self._recalled(name, ""))
        edit.textChanged.connect(self._changed)
        self._add(name, edit)
        return edit

    def number(self, name: str, first: int, keep: bool = True) -> NumberField:
        field, recalled = NumberField(name, whole=True), self._recalled(name, "")
        field.set_value(int(recalled[:15]) if recalled.isdecimal() else first)
        field.entered.connect(self._changed)
        self._add(name, field, keep)
        return field

    def _changed(self, _: Any) -> None:
        self.refresh()


def _text_of(control: QComboBox | QCheckBox | QLineEdit) -> str:
    if isinstance(control, QComboBox):
        return str(control.currentData())
    if isinstance(control, NumberField):
        return str(int(control.value))
    return str(control.isChecked()) if isinstance(control, QCheckBox) else control.text()


class WorksheetDialog(Form):
    def __init__(self, parent: QWidget, lesson: Lesson) -> None:
        super().__init__(parent, "worksheet")
        self._suits_pencil = bool(len(lesson.bottles) and own_exercise(lesson))
        letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        self.versions = self.number("Versions", 1)
        self.seed = self.number("Seed", 0)
        self.paper = self.choice("Paper", {"a4": "A4", "letter": "Letter"}, "letter" * letter)
        self.setMinimumWidth(400)

    def sum_up(self) -> str:
        if not 1 <= self.versions.value <= MOST_VERSIONS:
            raise Refusal(f"Versions must be from 1 to {MOST_VERSIONS}.")
        if self.seed.value < 0:
            raise Refusal("The seed must be 0 or more.")
        if self.versions.value > 1:
            numbers = "Each version gets made-up numbers; the same seed gives the same ones again."
        elif self._suits_pencil:
            numbers = "The sheet uses this lesson’s own numbers."
        else:
            numbers = "This lesson’s numbers do not suit a pencil, so the sheet gets made-up ones."
        return f"{numbers} The answer key is saved beside it, with “-key” in its name."


class TraceDialog(Form):
    def __init__(self, parent: QWidget, run: Run) -> None:
        super().__init__(parent, "trace")
        self._run = run
        self._every = self.choice("A row for", {"step": "Every step", "round": "Every round"})
        self.setMinimumWidth(340)

    @property
    def every(self) -> Literal["step", "round"]:
        return "round" if self._every.currentData() == "round" else "step"

    def sum_up(self) -> str:
        stride = max(self._run.count, 1) if self.every == "round" else 1
        return f"The whole run as CSV. It ends at {self.every} {-(-self._run.end // stride):,}."
