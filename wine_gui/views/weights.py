"""Each weight over time."""

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.scaling import own_weights
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import DIGITS, amount, precise, weight
from wine_gui.teaching.working import place
from wine_gui.views.plots.axis import Axis, padded
from wine_gui.views.plots.time_marks import Entry
from wine_gui.views.plots.trajectories import Trajectories
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.time_chart import TimeChart
from wine_gui.views.weak_cache import WeakCache

_ALL, _FEW = 6, 4  # up to so many traits all have their colours; beyond that, only a few
_mattering: WeakCache[list[int]] = WeakCache()


def mattering(lesson: Lesson) -> list[int]:
    """The traits whose way to the best fit moves the guesses most, and any base price.

    The rate, the position and any one starting weight have no say, so the colours hold still.
    """
    fit, count, base = lesson.bottles.fit, len(lesson.traits), int(lesson.base_price)
    if count - base <= _ALL:
        return list(range(count))

    start = sorted(lesson.start.tolist())[count // 2]

    def choose() -> list[int]:
        squares = np.diag(fit.gram)
        if base and squares[0]:  # which takes up each trait's average
            squares = np.maximum(squares - fit.gram[0] ** 2 / squares[0], 0)
        effects = np.abs(fit.best(np.full(count, start)) - start) * np.sqrt(squares)
        chosen = base + np.argsort(-effects[base:], kind="stable")[:_FEW]
        return [*range(base), *sorted(chosen.tolist())]

    return _mattering.get(fit, (base, start), choose)


class WeightsChart(TimeChart):
    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        return weights

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        return lesson.traits

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        return theme.trait(lesson, line)

    def written(self, scene: Scene, line: int, value: float) -> str:
        return weight(value, scene.lesson, line)

    def forward(self, lesson: Lesson) -> list[int]:
        return mattering(lesson)

    def targets(self, scene: Scene) -> dict[int, float]:
        if not scene.best_fit:
            return {}
        return dict(enumerate(scene.lesson.bottles.fit.best(scene.lesson.start).tolist()))

    def y_axis(self, scene: Scene, fitted: list[Trajectories], more: list[float]) -> Axis:
        values = more + [end for each in fitted for end in each.extremes]
        low, high = min(values), max(values)
        least = max(abs(low), abs(high)) * (0.002 if scene.zoom else 0.25)
        return Axis(*padded(low, high, least), scene.lesson.words.currency)

    def remarks(self, scene: Scene, theme: Theme, up: Axis) -> list[Entry]:
        lesson, remarks = scene.lesson, []
        if others := len(lesson.traits) - len(mattering(lesson)):
            remarks.append(
                Entry(f"{others} traits that matter less", theme.tint(theme.quiet, 0.42))
            )
        if any(lesson.scaled):
            remarks.append(Entry("weights of scaled units"))
        return remarks

    def readings(self, scene: Scene, position: int, lines: list[int]) -> list[str]:
        """Where units are scaled, each weight is also given in the table's own."""
        lesson, texts = scene.lesson, super().readings(scene, position, lines)
        if not any(lesson.scaled):
            return texts
        weights = scene.run.weights(position)
        equation = own_weights(lesson, weights)
        for index, line in enumerate(lines):
            if lesson.base_price and line == 0:
                if equation.base != weights[0]:
                    texts[index] += f" ({amount(equation.base, lesson)} in own units)"
            elif lesson.scaled[line]:
                texts[index] += f" ({precise(equation.slopes[line], DIGITS)} in own units)"
        return texts

    def describe(self, scene: Scene) -> str:
        where, values = place(scene.lesson, scene.position), self.reading(scene, scene.position)
        return f"Each weight over time. At {where}: {', '.join(values)}.{self.swings(scene)}"


VIEW = WeightsChart()
