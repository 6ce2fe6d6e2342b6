"""The selected bottle's name, price and traits."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QVBoxLayout

from wine_gui import limits
from wine_gui.model.edits import change_bottle
from wine_gui.model.lesson import capital
from wine_gui.model.scaling import own_units, scaled_units
from wine_gui.model.values import Floats, tidy
from wine_gui.teaching.numbers import precise, scaled_from
from wine_gui.teaching.working import counted_as
from wine_gui.window.panels.trait_ticks import TraitTicks
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import label, row
from wine_gui.window.widgets.number_field import NumberField, TextField


class BottleEditor(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self.setProperty("edits", True)  # the selection stays put while the focus is in here
        self._heading, self._note = label(role="heading"), label(role="small")
        self._heading.setMinimumWidth(1)
        self.name = TextField(self)
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.setAccessibleName("Name")
        self.name.setPlaceholderText("Name")
        self.name.editingFinished.connect(self._rename)
        self.price = NumberField("Price", use=self._reprice)
        self.traits = TraitTicks(document, self._set_numbers)
        self._scaling = label(role="small")
        self._scaling.setAccessibleName("Scaling")
        self._scaling.setMinimumWidth(1)
        self._scaling.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._explained = 0  # the trait whose scaling is shown, if it has any
        self.traits.edited.connect(self._explain)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 10, 14, 12)
        layout.setSpacing(8)
        layout.addLayout(row(self._heading, None, self._note))
        layout.addLayout(row(self.name, self.price))
        layout.addWidget(self.traits)
        layout.addWidget(self._scaling)
        layout.addStretch()
        self._bottle = 0
        self._shown: tuple[object, ...] = ()
        document.lesson_changed.connect(self._refresh)
        document.selection_changed.connect(self._refresh)
        QApplication.instance().focusChanged.connect(self._focus_moved)  # type: ignore[union-attr]
        self._refresh()

    def _refresh(self) -> None:
        lesson, bottle = self._document.lesson, self._document.selected
        words, bottles = lesson.words, lesson.all_bottles
        shown = (bottles, bottle, lesson.traits, words, lesson.scaled, lesson.base_price)
        shown_too = len(lesson.unseen)
        if (shown, shown_too) == self._shown and not self.price.problem:
            return
        another, self._bottle, self._shown = self._bottle != bottle, bottle, (shown, shown_too)
        for control in (self.name, self.price, self.traits):
            control.setEnabled(len(bottles) > 0)
        note = "* example values" if bottles.examples.any() else ""
        self._note.setText("kept unseen" if len(bottles) and lesson.is_unseen(bottle) else note)
        self._explain(self._explained)
        if not len(bottles):
            self._heading.setText(f"No {words.bottles}")
            self.name.clear()
            self.price.set_value(0, words.currency)
            self.traits.show_numbers(lesson.start * 0)
            return
        name = bottles.names[bottle]
        named_by_number = name and counted_as(lesson) != words.bottle
        self._heading.setText(name if named_by_number else words.numbered(bottle + 1))
        if another or not (self.name.hasFocus() and self.name.isModified()):
            self.name.setText(name)
            self.name.setCursorPosition(0)
        self.price.setAccessibleName(capital(words.price))
        self.price.set_value(bottles.prices[bottle], words.currency)
        if another:
            self.price.revert()
        # A name follows its bottle through a reordering; a number is the next best thing.
        self.traits.show_numbers(own_units(lesson, bottles.units[bottle]), name or bottle)

    def _focus_moved(self, _: object, focus: object) -> None:
        if focus in self.traits.fields:
            self._explain(self.traits.fields.index(focus))

    def _explain(self, trait: int) -> None:
        """Show how this trait's number becomes its unit, or else the first scaled trait's."""
        lesson, text = self._document.lesson, ""
        scaled = [each for each, span in enumerate(lesson.scaled) if span]
        if scaled and len(lesson.all_bottles):
            self._explained = trait = trait if trait in scaled else scaled[0]
            unit = float(lesson.all_bottles.units[self._document.selected, trait])
            shown = precise(unit, 5)
            equals = "=" if shown == precise(unit, 12) else "≈"
            whose = f"{lesson.traits[trait]}’s " if len(lesson.traits) > 2 else ""
            text = f"{whose}unit = {scaled_from(lesson, trait, unit)} {equals} {shown}"
        self._scaling.setText(text)
        self._scaling.setVisible(bool(text))

    def _rename(self) -> None:
        document = self._document
        self.name.setModified(False)
        if len(document.lesson.all_bottles):
            name = tidy(self.name.text())
            document.edit(change_bottle(document.lesson, document.selected, name=name), "Rename")

    def _reprice(self, price: float) -> None:
        document = self._document
        if price != document.lesson.all_bottles.prices[document.selected]:
            document.edit(change_bottle(document.lesson, document.selected, price=price), "Price")

    def _set_numbers(self, own: Floats) -> None:
        lesson, bottle = self._document.lesson, self._document.selected
        units = lesson.all_bottles.units[bottle]
        if (changed := own != own_units(lesson, units)).any():
            units = np.where(changed, scaled_units(lesson, own), units)
            self._document.edit(change_bottle(lesson, bottle, units=units), "Unit")
