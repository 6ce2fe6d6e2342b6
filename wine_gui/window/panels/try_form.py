"""Try one: a new case in the table's own units, and the present guess for it."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QSizePolicy,
    QWidget,
)

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import numbers
from wine_gui.teaching import trying
from wine_gui.teaching.direction import in_order
from wine_gui.teaching.trying import Input, Kind
from wine_gui.views.learned import learned_of
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import (
    announce,
    button,
    label,
    literal,
    replace_page,
    row,
    scrolling,
    tip,
)
from wine_gui.window.widgets.number_field import NumberField

_MOST_IN_A_ROW = 6
_COLUMNS = 4  # of a sheet, at most
_NAME = 18  # letters of a name beside its field
_ANSWER = 26  # letters kept free for the answer


class TryForm(QWidget):
    """The card's foot. Inputs that do not fit in it open as a sheet over the card."""

    toggled = Signal()

    def __init__(self, card: QWidget, document: Document, after: QWidget) -> None:
        """`after` is the control that Tab comes from."""
        super().__init__(card)
        self._after = after
        self._document = document
        self._inputs: tuple[Input, ...] = ()
        self._answers: list[float] = []
        self._controls: list[QWidget] = []
        self._made_for: tuple[object, ...] = ()
        self._asked_of: Lesson | None = None
        self._title = label("Try one:", "quiet")
        self._open = button("Try one…", self._toggle, "Try one", "snug")
        self._open.setCheckable(True)
        self._inline = row(spacing=14)
        self.answer = label(role="heading")
        self.answer.setAccessibleName("Guess")
        self._warning = label(role="small")
        for text in (self.answer, self._warning):
            text.setMinimumWidth(1)
        self._warning.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = row(self._title, self._open, self._inline, self.answer, self._warning, spacing=10)
        line.setStretchFactor(self._warning, 1)
        self.setLayout(line)
        self._sheet = scrolling(QWidget())
        self._sheet.setParent(card)
        self._sheet.setProperty("role", "bare")
        self._sheet.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def place(self, foot: QRect, body: QRect) -> None:
        lesson = self._document.scene.lesson
        self.setGeometry(foot)
        self._sheet.setGeometry(body)
        if self._asked_of is not lesson:
            self._asked_of, inputs = lesson, trying.inputs_of(lesson)
            if inputs != self._inputs:
                self._inputs, self._answers = inputs, trying.usual_answers(lesson, inputs)
        self._build()
        invitation = literal(f"Try your own {lesson.words.bottle}…")
        self._open.setText("Done" if self.sheet_open else invitation)
        self._answer()
        self.show()

    @property
    def sheet_open(self) -> bool:
        return self._open.isChecked()

    @property
    def holds_focus(self) -> bool:
        return any(control.hasFocus() for control in (self._open, *self._controls))

    def forget(self) -> None:
        """Other material begins from its own usual case."""
        self._drop_controls()
        self._inputs, self._answers, self._asked_of, self._made_for = (), [], None, ()
        self._open.setChecked(False)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self._sheet.setVisible(visible and self._open.isChecked())

    def begin(self) -> None:
        """Put the keyboard in the first field."""
        if not self._open.isHidden() and not self._open.isChecked():
            self._open.click()
        elif self._controls:
            self._controls[0].setFocus()

    def _toggle(self) -> None:
        self.toggled.emit()
        if self._open.isChecked():
            self._controls[0].setFocus()

    def _build(self) -> None:
        """Sheets can be long, so their fields are made only when one is opened."""
        wanted = (self._inputs, self.width(), self.fontMetrics().height(), self._open.isChecked())
        if wanted == self._made_for:
            return
        had_focus = [control.hasFocus() for control in self._controls]
        self._drop_controls()
        in_a_row = self._fill_row()
        if in_a_row:
            self._open.setChecked(False)
        elif self._open.isChecked():
            self._fill_sheet()
        self._title.setVisible(in_a_row)
        self._open.setVisible(not in_a_row)
        self._made_for = (*wanted[:-1], self._open.isChecked())
        chain = [self._after, self._open, *self._controls]
        for first, second in pairwise(chain):
            self.setTabOrder(first, second)
        for control, focused in zip(self._controls, had_focus, strict=False):
            if focused:
                control.setFocus()

    def _drop_controls(self) -> None:
        dropped, self._controls = self._controls, []
        for control in dropped:
            control.blockSignals(True)  # what is half typed was for other inputs
        replace_page(self._sheet, QWidget())
        while item := self._inline.takeAt(0):
            _discard(item.widget())

    def _fill_row(self) -> bool:
        if len(self._inputs) > _MOST_IN_A_ROW:
            return False
        cells = []
        for index in range(len(self._inputs)):
            name, control = self._control(index)
            cell = QWidget(self)
            cell.setLayout(row(*filter(None, (name, control))))
            cell.ensurePolished()
            cells.append((cell, control))
        kept = self._title.sizeHint().width() + self.fontMetrics().averageCharWidth() * _ANSWER
        fits = sum(cell.sizeHint().width() + 14 for cell, _ in cells) + kept <= self.width()
        for cell, control in cells:
            if fits:
                self._inline.addWidget(cell)
                self._controls.append(control)
                cell.show()
            else:
                _discard(cell)
        return fits

    def _fill_sheet(self) -> None:
        page = QWidget()
        page.setProperty("role", "bare")
        grid = QGridLayout(page)
        grid.setContentsMargins(0, 2, 6, 2)
        grid.setVerticalSpacing(3)
        replace_page(self._sheet, page)
        pairs = [self._control(index) for index in range(len(self._inputs))]
        self._controls = [control for _, control in pairs]
        for name, control in pairs:
            for each in filter(None, (name, control)):
                each.setParent(page)
                each.ensurePolished()
        widths = [
            control.sizeHint().width() + (name.sizeHint().width() if name else 0)
            for name, control in pairs
        ]
        columns = max(1, min(_COLUMNS, self._sheet.width() // (max(widths) + 40)))
        lines = -(-len(pairs) // columns)
        for index, (name, control) in enumerate(pairs):
            column, line = divmod(index, lines)
            if name:
                grid.addWidget(name, line, 3 * column)
                grid.addWidget(control, line, 3 * column + 1, Qt.AlignmentFlag.AlignLeft)
            else:
                grid.addWidget(control, line, 3 * column, 1, 2)
            grid.setColumnStretch(3 * column + 2, 1)
        grid.setRowStretch(grid.rowCount(), 1)

    def _control(self, index: int) -> tuple[QLabel | None, QWidget]:
        asked, answer, take = self._inputs[index], self._answers[index], partial(self._take, index)
        room = self.fontMetrics().averageCharWidth() * _NAME
        short = self.fontMetrics().elidedText(
            in_order(asked.name), Qt.TextElideMode.ElideMiddle, room
        )
        name: QLabel | None = label(short)
        control: QWidget
        if asked.kind is Kind.TICK:
            name, control = None, QCheckBox(literal(short))
            control.setChecked(bool(answer))
            control.toggled.connect(take)
        elif asked.kind is Kind.CHOICE:
            control = QComboBox(minimumContentsLength=9)
            control.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            control.addItems([in_order(choice) for choice in asked.choices])
            control.setCurrentIndex(int(answer))
            control.currentIndexChanged.connect(take)
        else:
            control = NumberField("", use=take, digits=min(9, max(4, len(f"{answer:g}") + 1)))
            control.set_value(answer)
        control.setAccessibleName(f"Try {asked.name}")
        control.setToolTip(tip(asked.name))
        return name, control

    def _take(self, index: int, answer: float) -> None:
        self._answers[index] = float(numbers(answer, "A number to try"))
        if isinstance(field := self._controls[index], NumberField):
            field.set_value(self._answers[index])
        self._answer()
        announce(self, f"{self.answer.accessibleDescription()}. {self._warning.text()}".strip())

    def _answer(self) -> None:
        scene = self._document.scene
        lesson = scene.lesson
        units = trying.units_for(lesson, self._inputs, self._answers)
        guess = f"{lesson.words.price} ?"
        if not scene.withholds:
            guess = trying.guess_for(lesson, units, scene.weights, learned_of(scene).terms)
        self.answer.setText(f"→  {guess}")
        self.answer.setAccessibleDescription(guess)
        # Beside a closed sheet, a guess would be for a case that nobody can see.
        self.answer.setVisible(bool(self._controls) or not self._inputs)
        warning = trying.beyond(lesson, units) if self._controls else ""
        self._warning.setText(warning)
        self._warning.setToolTip(tip(warning))


def _discard(widget: QWidget | None) -> None:
    if widget:
        widget.hide()
        widget.deleteLater()
