"""What a chart over time shows: the lines that a run gives, and how they read."""

from functools import partial

from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Run
from wine_gui.model.samples import Samples
from wine_gui.model.values import Floats
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.time_axis import Span, time_span
from wine_gui.views.plots.time_marks import Entry
from wine_gui.views.plots.trajectories import (
    Trajectories,
    close_up,
    trajectories,
)
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.weak_cache import WeakCache

_READ = 12  # lines in a reading


class Series:
    """A kind of chart fills in the first part."""

    def __init__(self) -> None:
        self._whole: WeakCache[Trajectories] = WeakCache()
        self._close: WeakCache[Samples] = WeakCache()

    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        """The values to draw, a line each, on the last axis."""
        raise NotImplementedError

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        raise NotImplementedError

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        raise NotImplementedError

    def written(self, scene: Scene, line: int, value: float) -> str:
        raise NotImplementedError

    def targets(self, scene: Scene) -> dict[int, float]:
        """The best fit's value for each line that is to show one."""
        raise NotImplementedError

    def y_axis(self, scene: Scene, fitted: list[Trajectories], more: list[float]) -> Axis:
        raise NotImplementedError

    def forward(self, lesson: Lesson) -> list[int]:
        """The lines that have their colour and a label; the rest are grey."""
        return list(range(len(self.names(lesson))))

    def remarks(self, scene: Scene, theme: Theme, up: Axis) -> list[Entry]:
        """For the end of the key."""
        return []

    def readings(self, scene: Scene, position: int, lines: list[int]) -> list[str]:
        values, names = self.shown_at(scene, position), self.names(scene.lesson)
        return [f"{names[line]} {self.written(scene, line, values[line])}" for line in lines]

    # The rest follows from that

    def at(self, run: Run, position: int) -> Floats:
        return self.measure(run.lesson, run.weights(position))

    def shown_at(self, scene: Scene, position: int) -> Floats:
        """As `at`, but it follows weights that are being dragged."""
        if position == scene.position:
            return self.measure(scene.lesson, scene.weights)
        return self.at(scene.run, position)

    def whole(self, run: Run, span: Span) -> Trajectories:
        measure = partial(self.measure, run.lesson)
        return self._whole.get(run, span, lambda: trajectories(run, span, measure))

    def upto(self, run: Run, span: Span, position: int) -> Trajectories:
        position = max(min(span[0], run.end), min(position, span[1], run.end))
        return self.whole(run, span).upto(position, self.at(run, position))

    def recent(self, run: Run, position: int) -> Samples:
        measure = partial(self.measure, run.lesson)
        return self._close.get(run, position, lambda: close_up(run, position, measure))

    def keeps_swinging(self, scene: Scene) -> bool:
        lasting = self.whole(scene.run, time_span(scene)).lasting
        return any(line in lasting for line in self.forward(scene.lesson))

    def reading(self, scene: Scene, position: int) -> list[str]:
        """Every line's value; among many, those in front come first."""
        forward, count = self.forward(scene.lesson), len(self.names(scene.lesson))
        lines = forward if count > _READ else list(range(count))
        more = [f"and {count - len(lines)} more"] if len(lines) < count else []
        return self.readings(scene, position, lines) + more

    def swings(self, scene: Scene) -> str:
        """A sentence for a description, if there is a close-up."""
        if not self.keeps_swinging(scene):
            return ""
        return " It keeps swinging; a close-up shows the last rounds."
