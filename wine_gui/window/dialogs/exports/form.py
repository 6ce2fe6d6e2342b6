"""A dialog of choices about an export, which it remembers."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSettings, Qt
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

from wine_gui.export.choices import Asked
from wine_gui.export.formats import Format
from wine_gui.refusal import Refusal
from wine_gui.window.widgets.controls import button, row, scrolling, show_text, size_to_screen
from wine_gui.window.widgets.number_field import NumberField
from wine_gui.window.widgets.paragraph import Paragraph


@dataclass(frozen=True)
class Order:
    """An export as it was chosen, which can be made again of another scene."""

    name: str  # ends the suggested file name
    format: Format
    asked: Asked = field(default_factory=Asked)
    view: dict[str, Any] = field(default_factory=dict)  # changes to the scene


class Form(QDialog):
    def __init__(self, parent: QWidget, kind: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Export {kind}")
        self._group = f"export/{kind}"
        self._kept: dict[str, QComboBox | QCheckBox | QLineEdit] = {}
        self.fields, self.beside = QFormLayout(), QHBoxLayout()
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.summary, self.problem = Paragraph("quiet", 2), Paragraph("problem", 2)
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

    def order(self) -> Order:
        raise NotImplementedError

    def offer(self, offered: bool, *controls: QWidget) -> None:
        """Show a row only while it makes a difference."""
        for control in controls:
            self.fields.setRowVisible(control, offered)

    def refresh(self) -> None:
        try:
            summary, problem = self.sum_up(), ""
        except Refusal as refusal:
            summary, problem = "", str(refusal)
        self._say(summary, problem)
        self.go.setEnabled(not problem)
        if (
            self.isVisible()
            and (lacks := self.fields.sizeHint().height() - self._choices.height()) > 0
        ):
            size_to_screen(self, self.width(), self.height() + lacks)

    def _say(self, summary: str, problem: str) -> None:
        show_text(self.summary, summary)
        show_text(self.problem, problem)

    def ask(self) -> Order | None:
        self.ensurePolished()
        # Measured with every row, so that no later choice needs more width.
        wide = self.fields.sizeHint().width() + self._choices.verticalScrollBar().sizeHint().width()
        self.refresh()
        tall = self.fields.sizeHint().height()
        # Export comes last, though it was made first.
        chain = [each for each in self.findChildren(QWidget) if each.property("field")]
        chain += [self.go]
        for one, following in pairwise(chain):
            self.setTabOrder(one, following)
        next(each for each in chain if each.isVisibleTo(self)).setFocus()
        self._choices.setMinimumSize(wide, tall)
        whole = self.sizeHint()
        self._choices.setMinimumHeight(min(tall, 200))
        size_to_screen(self, whole.width(), whole.height())
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return self.order() if accepted else None

    def accept(self) -> None:
        self.go.setFocus()  # so that a half-typed number is entered
        for number in self.findChildren(NumberField):
            if number.problem and number.isVisible():
                self._say("", f"{number.accessibleName()}: {number.problem}")
                number.setFocus()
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
        # A teacher's longest name must not set the dialog's width.
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(min(max(map(len, options.values()), default=0), 18))
        for value, text in options.items():
            box.addItem(text, value)
        chosen = self._recalled(name, first) if keep else first
        box.setCurrentIndex(max(0, box.findData(chosen)))
        box.currentIndexChanged.connect(self._changed)
        self._add(name, box, keep)
        return box

    def tick(self, name: str, first: bool = False, keep: bool = True) -> QCheckBox:
        box = QCheckBox(name)
        box.setChecked(self._recalled(name, str(first)) == "True" if keep else first)
        box.toggled.connect(self._changed)
        self._add(name, box, keep)
        return box

    def line(self, name: str, longest: int) -> QLineEdit:
        edit = QLineEdit()
        edit.setMaxLength(longest)
        edit.setText(self._recalled(name, ""))
        edit.textChanged.connect(self._changed)
        self._add(name, edit)
        return edit

    def number(self, name: str, first: int, keep: bool = True) -> NumberField:
        number, recalled = NumberField(name, whole=True), self._recalled(name, "")
        number.set_value(int(recalled[:15]) if keep and recalled.isdecimal() else first)
        number.entered.connect(self._changed)
        self._add(name, number, keep)
        return number

    def _changed(self, _: Any) -> None:
        self.refresh()


def _text_of(control: QComboBox | QCheckBox | QLineEdit) -> str:
    if isinstance(control, QComboBox):
        return str(control.currentData())
    if isinstance(control, NumberField):
        return str(int(control.value))
    return str(control.isChecked()) if isinstance(control, QCheckBox) else control.text()
