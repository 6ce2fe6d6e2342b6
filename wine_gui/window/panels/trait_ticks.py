"""A checkbox and a number for each trait. The numbers are the table's own, not scaled ones."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionFrame,
    QWidget,
)

from wine_gui.model.values import Floats
from wine_gui.teaching.direction import in_order
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded, label, literal, restyle, tip
from wine_gui.window.widgets.number_field import NumberField

_GAP = 6


class _Tick(QCheckBox):
    """A long name is shortened, and the whole row takes a click."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def rename(self, name: str) -> None:
        self.setAccessibleName(name)
        self._shorten()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shorten()

    def _shorten(self) -> None:
        metrics, name = self.fontMetrics(), self.accessibleName()
        room = self.width() - metrics.height() * 2
        shown = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room)
        self.setText(literal(in_order(shown)))
        self.setToolTip("" if shown == name else tip(name))
        self.setAccessibleDescription(" ")  # or Qt reads out the tooltip's markup


class _Unit(NumberField):
    """At 0 it is styled as unchecked. A property would restyle it at almost every step."""

    @guarded
    def initStyleOption(self, option: QStyleOptionFrame) -> None:
        super().initStyleOption(option)
        if not self.value:
            option.state |= QStyle.StateFlag.State_Off


class TraitTicks(QScrollArea):
    """Ticking gives 1, or the number the trait last had on this bottle; unticking gives 0."""

    edited = Signal(int)  # the trait

    def __init__(self, document: Document, use: Callable[[Floats], object]) -> None:
        super().__init__()
        self._document, self._use = document, use
        self.ticks: list[_Tick] = []
        self.fields: list[NumberField] = []
        self._captions: list[QWidget] = []
        self._own: Floats = np.zeros(0)
        self._bottle: object = None
        self._dressed: tuple[object, ...] = ()
        self._last: dict[tuple[object, str], float] = {}
        self._body = body = QWidget()
        for widget in (self, body):
            widget.setProperty("role", "bare")
        self._grid = QGridLayout(body)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self._grid.setColumnStretch(0, 1)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFocusPolicy(body.focusPolicy())
        document.appearance.changed.connect(self._dress)

    def sizeHint(self) -> QSize:
        rows = min(len(self.fields) - self._document.lesson.base_price, 5)
        high = rows * (self.fields[0].sizeHint().height() + _GAP) - _GAP if rows > 0 else 0
        return QSize(self._document.appearance.px(280), high)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.sizeHint().height())

    def show_numbers(self, own: Floats, bottle: object = None) -> None:
        """`bottle` says whose numbers these are, for remembering the unticked ones."""
        self._dress()
        another, self._bottle, self._own = bottle != self._bottle, bottle, own
        for tick, field, number in zip(self.ticks, self.fields, own.tolist(), strict=True):
            tick.setChecked(number != 0)
            field.set_value(number)
            if another and (field.problem or field.isModified()):
                field.revert()

    def _dress(self) -> None:
        """Give each trait its row, name and colour."""
        lesson, appearance = self._document.lesson, self._document.appearance
        theme, px = appearance.theme, appearance.px
        dressed = (lesson.traits, lesson.base_price, lesson.scaled, theme, appearance.scale)
        if dressed == self._dressed:
            return
        self._dressed = dressed
        self._resize(len(lesson.traits))
        sheet = f"""
            QCheckBox {{ font-weight: 600; spacing: {px(9)}px; padding: 2px; outline: none;
                border: 1px solid transparent; border-radius: 6px; }}
            QCheckBox:focus {{ border-color: {theme.accent}; }}
            QCheckBox::indicator {{ width: {px(16)}px; height: {px(16)}px; padding: 0;
                border-radius: {px(5)}px; background-clip: border; }}"""
        for index, ink in enumerate(theme.traits):
            kind = f'QCheckBox[ink="{index}"]'
            sheet += f"""
                {kind} {{ color: {ink}; }}
                {kind}::indicator {{ border: 2px solid {ink}; }}
                {kind}::indicator:checked {{ background: {ink}; }}"""
        for trait, name in enumerate(lesson.traits):
            tick, field = self.ticks[trait], self.fields[trait]
            tick.rename(name)
            field.setAccessibleName(f"{name} unit")
            restyle(tick, "ink", (trait - lesson.base_price) % len(theme.traits))
            # The base price is on every bottle, so there is nothing to edit.
            for control in (tick, field):
                control.setVisible(trait >= lesson.base_price)
            self._captions[trait].setVisible(trait >= lesson.base_price and not any(lesson.scaled))
        self._body.setStyleSheet(sheet)
        self.updateGeometry()

    def _resize(self, count: int) -> None:
        while len(self.ticks) > count:
            for control in (self.ticks.pop(), self._captions.pop(), self.fields.pop()):
                self._grid.removeWidget(control)
                control.hide()
                control.deleteLater()
        for trait in range(len(self.ticks), count):
            tick, caption = _Tick(), label("unit", "small")
            field = _Unit("", use=partial(self._set, trait))
            tick.clicked.connect(partial(self._ticked, trait))
            for column, control in enumerate((tick, caption, field)):
                self._grid.addWidget(control, trait, column)
            if self.fields:
                self.setTabOrder(self.fields[-1], tick)
            self.setTabOrder(tick, field)
            self.ticks.append(tick)
            self._captions.append(caption)
            self.fields.append(field)

    def _key(self, trait: int) -> tuple[object, str]:
        return self._bottle, self._document.lesson.traits[trait]

    def _ticked(self, trait: int, *_: object) -> None:
        ticked = self.ticks[trait].isChecked()
        self._set(trait, self._last.get(self._key(trait), 1.0) if ticked else 0.0)

    def _set(self, trait: int, number: float) -> None:
        if self._own[trait]:
            self._last[self._key(trait)] = float(self._own[trait])
        own = self._own.copy()
        if number:  # a bottle has one value of a category
            own[self._document.lesson.category_of(trait)] = 0
        own[trait] = number
        self.edited.emit(trait)
        self._use(own)
