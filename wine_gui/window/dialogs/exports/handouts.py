"""The dialog for the formats that need no preview. It has a row for each of their options."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from wine_gui.export.choices import PAPERS, Asked, usual_paper
from wine_gui.export.formats import Format
from wine_gui.teaching.shelf import shipped_guides, title_of
from wine_gui.views.scene import Scene
from wine_gui.window.dialogs.exports.form import Form, Order
from wine_gui.window.widgets.number_field import NumberField


class HandoutDialog(Form):
    def __init__(self, parent: QWidget, offered: list[Format], scene: Scene) -> None:
        super().__init__(parent, offered[0].name)
        self._scene, self._offered = scene, {each.name: each for each in offered}
        self._kind = self.choice("Make", {each.name: each.kind for each in offered})
        options = dict.fromkeys(name for each in offered for name in each.options)
        self._rows = {name: self._row(name) for name in options}
        self.offer(len(offered) > 1, self._kind)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 64)

    def _row(self, option: str) -> QComboBox | NumberField:
        match option:
            case "every":
                return self.choice("A row for", {"step": "Every step", "round": "Every round"})
            case "versions":
                return self.number("Versions", 1)
            case "seed":
                return self.number("Seed", 0)
            case "paper":
                return self.choice("Paper", PAPERS, usual_paper())
            case "guide":
                guides = {str(path): title_of(path) for path in shipped_guides()}
                return self.choice("Guide", {"": "None"} | guides)
        raise LookupError(option)

    def order(self) -> Order:
        chosen = self._offered[self._kind.currentData()]
        values: dict[str, Any] = {
            name: row.currentData() if isinstance(row, QComboBox) else int(row.value)
            for name, row in self._rows.items()
        }
        return Order(chosen.name, chosen, replace(Asked(), **values))

    def sum_up(self) -> str:
        order = self.order()
        for name, row in self._rows.items():
            self.offer(name in order.format.options, row)
        return order.format.about(self._scene, order.asked)
