"""A checkbox and a unit for each trait."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRectF, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QSizePolicy, QWidget

from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import precise
from wine_gui.views.canvas import RIGHT, SMALL, Canvas
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import guarded, literal, restyle, tip
from wine_gui.window.widgets.number_field import NumberField

_TICK = np.array([6.5, 10.5, 16.5]), np.array([0.0, 4, -4])
_BATCH = 6  # rows made at a time; 200 at once would hold up the window


class _Tick(QCheckBox):
    """In its trait's colour."""

    def __init__(self, document: Document, trait: int) -> None:
        super().__init__()
        self._document, self._trait = document, trait
        self.note = "unit"  # for a scaled trait, what the unit stands for
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        lesson, appearance = self._document.lesson, self._document.appearance
        with QPainter(self) as painter:
            canvas = Canvas(painter, appearance.theme)
            theme, ink = canvas.theme, canvas.theme.trait(lesson, self._trait)
            with canvas.scaled(QRectF(self.rect()), appearance.scale) as box:
                y = box.height() / 2
                if self.hasFocus():
                    canvas.box(box.adjusted(0.5, 0.5, -0.5, -0.5), "", 6, theme.accent)
                canvas.box(QRectF(3, y - 10, 20, 20), ink, 5)
                if self.isChecked():
                    canvas.curve(_TICK[0] + 1.5, _TICK[1] + y, theme.card, 2.5)
                else:
                    canvas.box(QRectF(5, y - 8, 16, 16), theme.card, 3)
                note = canvas.text(box.right() - 3, y, self.note, SMALL, theme.quiet, align=RIGHT)
                room = box.width() - note - 42
                canvas.text(32, y, self.accessibleName(), 14, ink, True, room=room)


class TraitTicks(QScrollArea):
    """Ticking gives 1, or the unit the trait last had on this bottle; unticking gives 0."""

    def __init__(self, document: Document, use: Callable[[Floats], object]) -> None:
        super().__init__()
        self._document, self._use = document, use
        self.ticks: list[_Tick] = []
        self.fields: list[NumberField] = []
        self._units: Floats = np.zeros(0)
        self._bottle: object = None
        self._last: dict[tuple[object, str], float] = {}
        self._more = QTimer(self, singleShot=True, interval=1)
        self._more.timeout.connect(self._show_more)
        body = QWidget()
        for widget in (self, body):
            widget.setProperty("role", "bare")
        self._grid = QGridLayout(body)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(0, 1)
        self.setWidget(body)
        self.setWidgetResizable(True)
        self.setFocusPolicy(body.focusPolicy())

    def sizeHint(self) -> QSize:
        rows = min(len(self.fields), 5)
        high = self.fields[0].sizeHint().height() if rows else 0
        return QSize(self._document.appearance.px(280), rows * (high + 6) - 6)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.sizeHint().height())

    def show_units(self, units: Floats, bottle: object = None) -> None:
        """`bottle` says whose units these are, for remembering the unticked ones."""
        lesson = self._document.lesson
        self._resize(min(len(units), len(self.ticks) + _BATCH))
        if len(self.ticks) < len(units):
            self._more.start()
        another, self._bottle, self._units = bottle != self._bottle, bottle, units
        for trait, (tick, field) in enumerate(zip(self.ticks, self.fields, strict=True)):
            name, span, unit = lesson.traits[trait], lesson.scaled[trait], float(units[trait])
            if tick.accessibleName() != name:
                tick.setText(literal(name))
                tick.setAccessibleName(name)
                field.setAccessibleName(f"{name} unit")
            scaled = (
                f"\nScaled: 0 is {precise(span[0])} and 1 is {precise(span[1])}" if span else ""
            )
            tick.setToolTip(tip(name + scaled))
            tick.note = f"{precise(span[0] + unit * (span[1] - span[0]), 5)} as" if span else "unit"
            tick.setChecked(unit != 0)
            tick.update()
            field.set_value(unit)
            if another and (field.problem or field.isModified()):
                field.revert()
            restyle(field, "quiet", unit == 0)
            for control in (tick, field):
                control.setEnabled(trait >= lesson.base_price)

    def _show_more(self) -> None:
        if len(self._units) == len(self._document.lesson.traits):  # or new units are on their way
            self.show_units(self._units, self._bottle)

    def _resize(self, count: int) -> None:
        if count == len(self.ticks):
            return
        while len(self.ticks) > count:
            for control in (self.ticks.pop(), self.fields.pop()):
                self._grid.removeWidget(control)
                control.hide()
                control.deleteLater()
        for trait in range(len(self.ticks), count):
            tick, field = (
                _Tick(self._document, trait),
                NumberField("", use=partial(self._set, trait)),
            )
            tick.clicked.connect(partial(self._ticked, trait))
            self._grid.addWidget(tick, trait, 0)
            self._grid.addWidget(field, trait, 1)
            if self.fields:
                self.setTabOrder(self.fields[-1], tick)
            self.setTabOrder(tick, field)
            self.ticks.append(tick)
            self.fields.append(field)
        self.updateGeometry()

    def _key(self, trait: int) -> tuple[object, str]:
        return self._bottle, self._document.lesson.traits[trait]

    def _ticked(self, trait: int, *_: object) -> None:
        ticked = self.ticks[trait].isChecked()
        self._set(trait, self._last.get(self._key(trait), 1.0) if ticked else 0.0)

    def _set(self, trait: int, unit: float) -> None:
        if self._units[trait]:
            self._last[self._key(trait)] = float(self._units[trait])
        units = self._units.copy()
        units[trait] = unit
        self._use(units)
