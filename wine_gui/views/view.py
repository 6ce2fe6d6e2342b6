"""What every view offers. view_table.py lists them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats
from wine_gui.view_table import VIEW_KINDS
from wine_gui.views.canvas import Canvas
from wine_gui.views.scene import Scene

if TYPE_CHECKING:
    from wine_gui.views.plots.sheet import Sheet


@dataclass(frozen=True)
class Spot:
    """What lies under the pointer or a key: its reading, and what choosing it does."""

    reading: str = ""
    position: int | None = None  # go here,
    lesson: Lesson | None = None  # make this edit
    label: str = ""  # under this name in the Edit menu,
    bottle: int | None = None  # select this bottle,
    shown: Mapping[str, Any] = field(default_factory=dict)  # or change these fields of the scene
    hover: Mapping[str, Any] = field(default_factory=dict)  # the same, only while pointed at
    # What each later place of the pointer does. Its edits are one undo step, on still axes.
    drag: Callable[[QPointF], "Spot"] | None = None
    drop: Callable[[QPointF], "Spot"] | None = None  # what letting go does, worked out only then
    weights: Floats | None = None  # set by hand
    rule: QLineF | None = None  # drawn with the reading

    @property
    def acts(self) -> bool:
        return bool(self.shown) or any(
            each is not None for each in (self.position, self.lesson, self.bottle, self.drop)
        )


class View:
    """Draws a scene inside a box of at least 480 × 200 logical pixels. Holds no state."""

    keys = ""  # what `press` answers to, as a sentence for screen readers

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        raise NotImplementedError

    def describe(self, scene: Scene) -> str:
        """What it shows now, for screen readers and alt text."""
        raise NotImplementedError

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        return None

    def pick(self, sheet: "Sheet", scene: Scene, point: QPointF) -> Spot | None:
        """As `spot`, given the sheet that it was last drawn on."""
        return self.spot(sheet.page, scene, point)

    def scroll(self, sheet: "Sheet", scene: Scene, point: QPointF, notches: float) -> Spot | None:
        """What the wheel does. None leaves it to scroll the window."""
        return None

    def press(self, scene: Scene, key: Qt.Key) -> Spot | None:
        """What a key does while the chart has the focus. Its reading is announced."""
        return None


def chart_title(name: str, lesson: Lesson) -> str:
    return VIEW_KINDS[name].title.format(bottle=lesson.words.bottle)


@cache
def view(name: str) -> View:
    """Each is loaded when first shown."""
    found: View = import_module(f"wine_gui.views.{VIEW_KINDS[name].module}").VIEW
    return found
