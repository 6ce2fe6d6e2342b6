"""What every view offers, and the list of them."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module

from PySide6.QtCore import QPointF, QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.views.canvas import Canvas
from wine_gui.views.scene import Scene


@dataclass(frozen=True)
class Spot:
    """What lies under the pointer: its reading, and what a click there does."""

    reading: str
    position: int | None = None  # go here
    lesson: Lesson | None = None  # or make this edit,
    label: str = ""  # under this name in the Edit menu


class View:
    """Draws a scene inside a box of at least 480 × 200 logical pixels. Holds no state."""

    timed = False  # whether its x axis is the run's time, which can be zoomed

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        raise NotImplementedError

    def describe(self, scene: Scene) -> str:
        """What it shows now, for screen readers and alt text."""
        raise NotImplementedError

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        return None


CHARTS = ("weights", "error", "bottles", "rate", "landscape", "network")


def chart_title(name: str, lesson: Lesson) -> str:
    special = {"bottles": f"Every {lesson.words.bottle}", "rate": "Learning rate"}
    return special.get(name, name.capitalize())


@cache
def view(name: str) -> View:
    """The "step" or one of the CHARTS. Each is loaded when first shown."""
    found: View = import_module(f"wine_gui.views.{name}").VIEW
    return found
