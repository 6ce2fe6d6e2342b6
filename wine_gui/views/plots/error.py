"""The typical miss over time, on the bottles learned from and on any unseen ones."""

from math import ceil, floor, log10

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import amount, money
from wine_gui.teaching.working import place
from wine_gui.views.hand_card import YOUR_BEST
from wine_gui.views.plots.axis import Axis, padded
from wine_gui.views.plots.sheet import Sheet
from wine_gui.views.plots.time_axis import time_span
from wine_gui.views.plots.time_chart import TimeChart
from wine_gui.views.plots.time_marks import Entry
from wine_gui.views.plots.trajectories import Trajectories
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme

_DECADES = 12  # further below the prices lies only rounding noise
_PLUNGE = 0.01  # of the time axis


def _after_the_plunge(drawn: Trajectories) -> float:
    """The highest miss but for the very start."""
    first, last = drawn.line.positions[[0, -1]]
    parts = (drawn.line, drawn.band or drawn.line)
    later = (each.high[each.positions >= first + _PLUNGE * (last - first)] for each in parts)
    return max(float(each.max(initial=0)) for each in later)


def _your_best(scene: Scene) -> list[float]:
    miss = scene.hand.best_miss(scene.lesson) if scene.hand else None
    return [] if miss is None else [miss]


class ErrorChart(TimeChart):
    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        groups = (lesson.bottles, lesson.unseen) if len(lesson.unseen) else (lesson.bottles,)
        misses = np.stack([each.fit.miss(weights) for each in groups], axis=-1)
        noise = 10.0**-_DECADES * np.abs(lesson.prices).max(initial=0)
        return np.where(misses < noise, 0, misses)

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        if len(lesson.unseen):
            return ("typical miss", f"on unseen {lesson.words.bottles}")
        return ("typical miss",)

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        return theme.unseen if line else theme.accent

    def written(self, scene: Scene, line: int, value: float) -> str:
        # A guide may ask for the typical miss; and one bottle's is its error.
        if scene.asking or (scene.withholds and scene.run.count == 1):
            return "?"
        if scene.log_error:  # which is there to show what is under a cent
            return money(value, scene.lesson.words.currency)
        return amount(value, scene.lesson)

    def targets(self, scene: Scene) -> dict[int, float]:
        least = scene.lesson.bottles.fit.min_rmse
        return {0: least} if least or not scene.log_error else {}

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        super().plot(sheet, box, scene)
        for miss in _your_best(scene):
            sheet.plots[0].rule(sheet.theme.good, 2, YOUR_BEST, y=miss)

    def y_axis(self, scene: Scene, fitted: list[Trajectories], more: list[float]) -> Axis:
        currency, more = scene.lesson.words.currency, more + _your_best(scene)
        if scene.hand:  # so that the axis stays put between tries
            more.append(float(scene.lesson.bottles.fit.miss(scene.hand.origin)))
        high = max(more + [each.extremes[1] for each in fitted]) or 1.0
        if not scene.log_error:
            # A first plunge would otherwise leave the rest of the run flat along the foot.
            later = max(more + [_after_the_plunge(each) for each in fitted])
            return Axis(0, padded(0, 1.6 * later if 0 < 3 * later < high else high)[1], currency)
        values = np.concatenate([more, *(each.line.low.ravel() for each in fitted)])
        lowest, highest = floor(log10(values[values > 0].min(initial=high))), ceil(log10(high))
        if values.min() == 0:  # it is drawn at the foot, below all the rest
            lowest -= 1
        return Axis(10.0 ** min(lowest, highest - 1), 10.0**highest, currency, log=True)

    def remarks(self, scene: Scene, theme: Theme, up: Axis) -> list[Entry]:
        start = float(self.at(scene.run, 0)[0])
        remarks = [
            Entry(f"your best {self.written(scene, 0, miss)}", theme.good, YOUR_BEST)
            for miss in _your_best(scene)
        ]
        if not time_span(scene)[0] and start > up.high:
            remarks.append(Entry(f"starts off the top, at {self.written(scene, 0, start)}"))
        return remarks

    def describe(self, scene: Scene) -> str:
        lesson, values = scene.lesson, self.reading(scene, scene.position)
        return (
            "The typical miss (root mean square error) over time. "
            f"At {place(lesson, scene.position)}: {', '.join(values)}. "
            f"The best fit’s is {amount(lesson.bottles.fit.min_rmse, lesson)}.{self.swings(scene)}"
        )


VIEW = ErrorChart()
