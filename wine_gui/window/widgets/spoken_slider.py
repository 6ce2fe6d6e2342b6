"""A slider that tells a screen reader what it stands for, where QSlider tells its notch."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAccessible, QAccessibleInterface, QAccessibleValueInterface
from PySide6.QtWidgets import QAccessibleWidget, QSlider
from shiboken6 import VoidPtr, getCppPointer


@dataclass
class Reading:
    """Orca and VoiceOver read the number; Windows' screen readers read the words."""

    number: float = 0
    words: str = ""
    low: float = 0
    high: float = 1


class SpokenSlider(QSlider):
    def __init__(self) -> None:
        _register()
        super().__init__(Qt.Orientation.Horizontal)
        self.reading = Reading()

    def show_reading(self, number: float, words: str, ends: tuple[float, float]) -> None:
        """Call this before moving the handle, since that is when it is read out."""
        reading = self.reading
        reading.number, reading.words = number, words
        reading.low, reading.high = min(ends[0], number), max(ends[1], number)


class _Interface(QAccessibleWidget, QAccessibleValueInterface):
    def __init__(self, slider: SpokenSlider) -> None:
        QAccessibleWidget.__init__(self, slider, QAccessible.Role.Slider)
        QAccessibleValueInterface.__init__(self)
        self._reading = slider.reading  # it can be asked for while the slider is being destroyed

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        """Qt wants an address: PySide crashes on None, and takes `self` for its first base."""
        if kind == QAccessible.InterfaceType.ValueInterface:
            return VoidPtr(getCppPointer(self)[1])
        found = super().interface_cast(kind)
        return VoidPtr(0) if found is None else found

    def text(self, kind: QAccessible.Text) -> str:
        return self._reading.words if kind == QAccessible.Text.Value else super().text(kind)

    def currentValue(self) -> float:
        return float(self._reading.number)

    def minimumValue(self) -> float:
        return float(self._reading.low)

    def maximumValue(self) -> float:
        return float(self._reading.high)

    def minimumStepSize(self) -> float:
        return (self.maximumValue() - self.minimumValue()) / 1000

    def setCurrentValue(self, value: Any) -> None:
        """A screen reader's "more" and "less" work as the arrow keys do."""
        slider = self.widget()
        if isinstance(slider, QSlider) and value > self.currentValue():
            slider.triggerAction(QSlider.SliderAction.SliderSingleStepAdd)
        elif isinstance(slider, QSlider) and value < self.currentValue():
            slider.triggerAction(QSlider.SliderAction.SliderSingleStepSub)


def _interface(name: str, widget: QObject) -> QAccessibleInterface | None:
    return _Interface(widget) if isinstance(widget, SpokenSlider) else None


@cache
def _register() -> None:
    QAccessible.installFactory(_interface)
