"""The typical miss over time."""

from math import ceil, floor, log10

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import number
from wine_gui.teaching.working import place
from wine_gui.views.axes import Scale, padded
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.time_chart import TimeChart

_DECADES = 12  # further below the start lies only rounding noise


class ErrorChart(TimeChart):
    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        miss = lesson.bottles.fit.miss(weights)
        noise = 10.0**-_DECADES * np.abs(lesson.prices).max(initial=0)
        return np.where(miss < noise, 0, miss)[..., None]

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        return ("typical miss",)

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        return theme.accent

    def targets(self, scene: Scene) -> Floats | None:
        least = scene.lesson.bottles.fit.min_rmse
        return np.array([least]) if least or not scene.log_error else None

    def y_scale(self, scene: Scene, values: Floats, bottom: float, top: float) -> Scale:
        high = float(values.max()) or 1.0
        if not scene.log_error:
            return Scale(0, padded(0, high)[1], bottom, top)
        highest = ceil(log10(high))
        lowest = floor(log10(values[values > 0].min(initial=high))) - int(values.min() == 0)
        return Scale(10.0 ** min(lowest, highest - 1), 10.0**highest, bottom, top, log=True)

    def describe(self, scene: Scene) -> str:
        lesson = scene.lesson
        return (
            "The typical miss (root mean square error) over time. "
            f"At {place(lesson, scene.position)}: {self.reading(scene, scene.position)}. "
            f"The best fit’s is {number(lesson.bottles.fit.min_rmse)}."
        )


VIEW = ErrorChart()
