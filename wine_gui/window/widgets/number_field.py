"""The one field for numbers: reads them as people type them, and refuses in place."""

from collections.abc import Callable
from decimal import Decimal

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolTip

from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import MINUS, SMALLEST_PLAIN, priced
from wine_gui.typed import read_number
from wine_gui.window.widgets.controls import guarded, restyle, tip


def typeable(value: float) -> str:
    """A number in a form that can be typed over."""
    digits = max(6, len(f"{abs(value):.0f}") + 2)  # never fewer than the cents
    text = f"{value + 0.0:.{digits}g}"
    if 10.0**-SMALLEST_PLAIN <= abs(value) < 1:
        text = f"{Decimal(text):f}"  # 0.00001, as a class would write it
    return text.replace("-", MINUS)


class TextField(QLineEdit):
    """Unless something is half typed in it, Undo and Redo are the lesson's, not the field's."""

    @guarded
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo)):
                event.ignore()
                return True
        return super().event(event)


class NumberField(TextField):
    """`use`, if given, takes each new value and may refuse it; `entered` follows if it does not.

    Its owner then calls `set_value`, so that the field shows what was made of the number.
    """

    entered = Signal(float)
    refused = Signal(str)  # the reason; empty once there is none

    def __init__(
        self,
        name: str,
        whole: bool = False,
        use: Callable[[float], object] | None = None,
        digits: int = 9,
    ) -> None:
        super().__init__()
        self.value = 0.0
        self.problem = ""
        self._digits = self._measured = digits
        self._whole, self._use, self._currency = whole, use, ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._read)
        self.revert()

    def _room(self) -> int:
        """How many digits it is wide."""
        return max(self._digits, min(len(self.text()), 13) if self._currency else 0)

    def sizeHint(self) -> QSize:
        digits = "0" * self._room()
        return QSize(self.fontMetrics().horizontalAdvance(digits) + 22, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def set_value(self, value: float, currency: str = "") -> None:
        """Leaves half-typed text alone unless the value really changes under it."""
        abandoned = self.problem and not self.hasFocus()
        if abandoned or (value, currency) != (self.value, self._currency):
            self.value, self._currency = float(value), currency
            self.revert()

    def _written(self) -> str:
        text = typeable(self.value)
        if self._currency and text[-2:-1] == ".":
            text += "0"
        return priced(text, self._currency)

    @guarded
    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.isModified():
            self.selectAll()

    def revert(self) -> None:
        self.setText(self._written())
        self.setCursorPosition(0)
        if self.hasFocus():
            self.selectAll()
        self._complain("")
        if self._room() != self._measured:  # laying the window out is slow
            self._measured = self._room()
            self.updateGeometry()

    def _read(self) -> None:
        if self.text() == self._written():
            self._complain("")
            return
        try:
            value = read_number(self.text(), self._currency)
            if self._whole and value % 1:
                raise Refusal("Type a whole number.")
            if self._use:
                self._use(value)
            else:
                self.value = value
        except Refusal as refusal:
            self._complain(str(refusal))
            return
        self.revert()
        self.entered.emit(self.value)

    def _complain(self, problem: str) -> None:
        if problem:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(problem), self)
        elif self.problem:
            QToolTip.hideText()
        if problem != self.problem:
            self.problem = problem
            self.setToolTip(tip(problem))
            self.setAccessibleDescription(problem)
            restyle(self, "refused", bool(problem))
            self.refused.emit(problem)

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self.isModified() or self.problem):
            self.revert()
            return
        super().keyPressEvent(event)
        if self.problem and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()  # a dialog must not take it for OK
