"""The selected bottle's name, price and traits."""

from PySide6.QtWidgets import QFrame, QVBoxLayout

from wine_gui import limits
from wine_gui.model.edits import change_bottle
from wine_gui.model.lesson import capital
from wine_gui.model.values import Floats, tidy
from wine_gui.window.panels.trait_ticks import TraitTicks
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import label, row
from wine_gui.window.widgets.number_field import NumberField, TextField


class BottleEditor(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.setProperty("role", "card")
        self._heading, self._note = label(role="heading"), label(role="small")
        self._heading.setMinimumWidth(1)
        self.name = TextField(self)
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.setAccessibleName("Name")
        self.name.editingFinished.connect(self._rename)
        self.price = NumberField("Price", use=self._reprice)
        self.traits = TraitTicks(document, self._set_units)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 10, 14, 12)
        layout.setSpacing(8)
        layout.addLayout(row(self._heading, None, self._note))
        layout.addLayout(row(self.name, self.price))
        layout.addWidget(self.traits)
        self._shown: tuple[object, ...] = ()
        document.lesson_changed.connect(self._refresh)
        document.selection_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        lesson, bottle = self._document.lesson, self._document.selected
        words = lesson.words
        shown = (lesson.bottles, bottle, lesson.traits, words, lesson.scaled, lesson.base_price)
        if shown == self._shown and not self.price.problem:
            return
        another, self._shown = self._shown[1:2] != (bottle,), shown
        any_bottles = len(lesson.bottles) > 0
        for control in (self.name, self.price, self.traits):
            control.setEnabled(any_bottles)
        notes = ["* example values"] * bool(lesson.bottles.examples.any())
        self._note.setText(", ".join(notes + ["scaled to 0–1"] * any(lesson.scaled)))
        if not any_bottles:
            self._heading.setText(f"No {words.bottles}")
            self.name.clear()
            self.price.set_value(0, words.currency)
            self.traits.show_units(lesson.start * 0)
            return
        self._heading.setText(f"{capital(words.bottle)} {bottle + 1:,}")
        if another or not (self.name.hasFocus() and self.name.isModified()):
            self.name.setText(lesson.names[bottle])
            self.name.setCursorPosition(0)
        self.name.setPlaceholderText("Name")
        self.price.setAccessibleName(capital(words.price))
        self.price.set_value(lesson.prices[bottle], words.currency)
        if another:
            self.price.revert()
        # A name follows its bottle through a reordering; a number is the next best thing.
        self.traits.show_units(lesson.units[bottle], lesson.names[bottle] or bottle)

    def _rename(self) -> None:
        document = self._document
        self.name.setModified(False)
        if len(document.lesson.bottles):
            name = tidy(self.name.text())
            document.edit(change_bottle(document.lesson, document.selected, name=name), "Rename")

    def _reprice(self, price: float) -> None:
        document = self._document
        if price != document.lesson.prices[document.selected]:
            document.edit(change_bottle(document.lesson, document.selected, price=price), "Price")

    def _set_units(self, units: Floats) -> None:
        document = self._document
        if (units != document.lesson.units[document.selected]).any():
            document.edit(change_bottle(document.lesson, document.selected, units=units), "Unit")
