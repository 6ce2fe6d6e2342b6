"""Try a bottle: the present guess for any traits, without learning from it."""

import numpy as np
from PySide6.QtWidgets import QDialog, QFrame, QVBoxLayout, QWidget

from wine_gui.model.values import Floats, numbers
from wine_gui.teaching.working import guess_line
from wine_gui.window.panels.trait_ticks import TraitTicks
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, label, row, size_to_screen


class TryDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self._units: dict[str, float] = {}
        self.traits = TraitTicks(document, self._set_units)
        self.guess = label(role="heading", wrap=True)
        self.guess.setAccessibleName("Guess")
        card = QFrame()
        card.setProperty("role", "card")
        QVBoxLayout(card).addWidget(self.traits)
        layout = QVBoxLayout(self)
        layout.addWidget(
            label("Tick traits to see what the weights guess now. Nothing is learned.", wrap=True)
        )
        if any(document.lesson.scaled):
            scaled = "Type scaled units, from 0 to 1. Beside each is the value that it stands for."
            layout.addWidget(label(scaled, "quiet", wrap=True))
        layout.addWidget(card)
        layout.addWidget(self.guess, 1)
        layout.addLayout(row(None, button("Close", self.close)))
        document.scene_changed.connect(self._refresh)
        self._refresh()
        size_to_screen(self, document.appearance.px(420), self.sizeHint().height() + 30)

    def _set_units(self, units: Floats) -> None:
        self._units = dict(
            zip(self._document.lesson.traits, numbers(units, "A unit").tolist(), strict=True)
        )
        self._refresh()

    def _refresh(self) -> None:
        if self._document.behind:
            return
        lesson = self._document.lesson
        units = np.array([self._units.get(trait, 0.0) for trait in lesson.traits])
        units[: lesson.base_price] = 1
        self.setWindowTitle(f"Try your own {lesson.words.bottle}")
        self.traits.show_numbers(units)
        self.guess.setText(guess_line(lesson, units, self._document.scene.weights))
        self.guess.setAccessibleDescription(self.guess.text())
