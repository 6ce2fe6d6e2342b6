"""The few controls beside the tabs. The table of views says which of them each view has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from wine_gui.views.scene import Scene
from wine_gui.window.state.document import Document
from wine_gui.window.widgets.controls import button, row


@dataclass(frozen=True)
class Control:
    widget: QWidget
    state: Callable[[Scene], Any] = lambda _: True  # None hides it
    show: Callable[[Any], object] = lambda _: None  # called when the state changes


def _switch(document: Document, text: str, name: str, field: str) -> Control:
    """A button that stays down while a field of the scene is true."""
    made = button(text, lambda: document.set_view(**{field: made.isChecked()}), name)
    made.setCheckable(True)
    return Control(made, lambda scene: getattr(scene, field), made.setChecked)


def trait_chooser(name: str) -> QComboBox:
    chooser = QComboBox()
    chooser.setAccessibleName(name)
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return chooser


def list_traits(chooser: QComboBox, traits: tuple[str, ...], chosen: int) -> None:
    """With names short enough for two choosers side by side."""
    chooser.clear()
    chooser.addItems([name if len(name) <= 22 else f"{name[:10]}…{name[-11:]}" for name in traits])
    chooser.setCurrentIndex(chosen)


def _pair(document: Document) -> Control:
    both, across, up = QWidget(), trait_chooser("Weight across"), trait_chooser("Weight up")
    both.setLayout(row(across, up))

    def pair(scene: Scene) -> tuple[int, int]:
        from wine_gui.views.plots.landscape_map import pair_of

        return pair_of(scene)

    def state(scene: Scene) -> object:
        return (scene.lesson.traits, pair(scene)) if len(scene.lesson.traits) > 2 else None

    def show(state: tuple[tuple[str, ...], tuple[int, int]]) -> None:
        for chooser, trait in zip((across, up), state[1], strict=True):
            list_traits(chooser, state[0], trait)

    def choose() -> None:
        chosen = across.currentIndex(), up.currentIndex()
        # Choosing the other axis's trait swaps the two.
        document.set_view(pair=pair(document.scene)[::-1] if chosen[0] == chosen[1] else chosen)

    for chooser in (across, up):
        chooser.activated.connect(choose)
    return Control(both, state, show)


def _trait(document: Document) -> Control:
    chooser = trait_chooser("Trait across")

    def state(scene: Scene) -> object:
        from wine_gui.views.plots.line_layout import trait_of

        first = int(scene.lesson.base_price)
        traits = scene.lesson.traits[first:]
        return (traits, trait_of(scene) - first) if len(traits) > 1 else None

    def choose(index: int) -> None:
        document.set_view(trait=index + document.scene.lesson.base_price)

    chooser.activated.connect(choose)
    return Control(chooser, state, lambda state: list_traits(chooser, *state))


def _by_hand(document: Document) -> Control:
    made = button("By hand", document.by_hand.toggle)
    made.setCheckable(True)
    return Control(made, lambda scene: scene.hand is not None, made.setChecked)


# From left to right.
CONTROLS: dict[str, Callable[[Document], Control]] = {
    "unzoom": lambda document: Control(
        button("Zoom out", lambda: document.set_view(zoom=None)),
        lambda scene: True if scene.zoom else None,
    ),
    "log": lambda document: _switch(document, "Log", "Log scale", "log_error"),
    "pair": _pair,
    "trait": _trait,
    "unpin": lambda document: Control(
        button("Unpin", lambda: document.set_pins(())), lambda scene: True if scene.pins else None
    ),
    "pin": lambda document: Control(
        button("Pin this run", document.pin), lambda scene: None if scene.hand else True
    ),
    "by_hand": _by_hand,
    "best_fit": lambda document: _switch(document, "Best fit", "Best fit", "best_fit"),
}
