"""The steps that prepare a table, each with its tick, and how well the run then does."""

from math import isfinite

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QVBoxLayout, QWidget

from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import ALL, Part, Prepared
from wine_gui.teaching.numbers import amount
from wine_gui.teaching.preparation import outcome, step_detail, step_name, too_few
from wine_gui.window.widgets.controls import label, literal, row


class Steps(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ticks = {part: QCheckBox() for part in Part}
        self._details = {part: label(role="small", wrap=True) for part in Part}
        self._as_it_is = label(role="quiet", wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addWidget(label("To make it learn", "heading"))
        layout.addWidget(self._as_it_is)
        for part, tick in self.ticks.items():
            tick.setChecked(True)
            tick.clicked.connect(lambda: self.changed.emit())
            line = row(tick, self._details[part], spacing=10)
            line.setStretch(1, 1)
            layout.addLayout(line)
        layout.addStretch(1)

    @property
    def parts(self) -> frozenset[Part]:
        return frozenset(part for part in ALL if self.ticks[part].isChecked())

    def show_for(self, prepared: Prepared, was_needed: bool) -> None:
        lesson = prepared.lesson
        self._as_it_is.setText(
            f"Nothing: its units lie within 0–1, and some weights meet every {lesson.words.price}."
        )
        self._as_it_is.setVisible(not was_needed)
        for part, tick in self.ticks.items():
            detail = step_detail(part, lesson) if part in prepared.done else ""
            tick.setAccessibleDescription(detail)
            tick.setVisible(was_needed and (part in prepared.done or not tick.isChecked()))
            self._details[part].setText(detail)
            self._details[part].setVisible(not tick.isHidden())
        self.reword(lesson)

    def reword(self, lesson: Lesson) -> None:
        for part, tick in self.ticks.items():
            tick.setText(literal(step_name(part, lesson)))
            tick.setAccessibleName(step_name(part, lesson))


class Misses(QWidget):
    """The run's typical miss between the two that it is judged by."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Typical miss")
        self._numbers = [label(), label(role="heading"), label()]
        self._why = label(role="problem", wrap=True)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(3)
        layout.setHorizontalSpacing(16)
        layout.addWidget(label("Typical miss", "heading"), 0, 0, 1, 2)
        for at, name in enumerate(("guessing the average", "after this run", "the best fit")):
            layout.addWidget(QLabel(name), at + 1, 0)
            layout.addWidget(self._numbers[at], at + 1, 1)
        layout.addWidget(self._why, 4, 0, 1, 2)
        layout.setColumnStretch(1, 1)
        layout.setRowStretch(5, 1)

    def show_for(self, prepared: Prepared) -> None:
        misses = (prepared.average_miss, prepared.miss, prepared.best_miss)
        for shown, miss in zip(self._numbers, misses, strict=True):
            shown.setText(amount(miss, prepared.lesson) if isfinite(miss) else "blows up")
        why = prepared.shortfall.value if prepared.shortfall else too_few(prepared)
        self._why.setText(why)
        self.setAccessibleDescription(f"{outcome(prepared)} {why}".strip())
