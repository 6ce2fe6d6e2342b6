"""Each weight over time."""

import numpy as np
from PySide6.QtCore import QPointF

from wine_gui.model.lesson import Lesson
from wine_gui.model.scaling import own_weights
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import (
    DIGITS,
    amount,
    calm,
    places_for,
    precise,
    weight_places,
    write,
)
from wine_gui.teaching.working import place
from wine_gui.views.hand_card import dials_of, is_by_hand
from wine_gui.views.plots.axis import Axis, padded
from wine_gui.views.plots.crowd import nearest, round_range
from wine_gui.views.plots.items import Label
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import Sheet
from wine_gui.views.plots.time_axis import time_span
from wine_gui.views.plots.time_chart import TimeChart
from wine_gui.views.plots.time_drawing import GREY
from wine_gui.views.plots.time_marks import Entry
from wine_gui.views.plots.trajectories import Trajectories
from wine_gui.views.recording import around
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.view import Spot
from wine_gui.views.weak_cache import WeakCache

_ALL, _FEW = 6, 4  # up to so many traits all have their colours; beyond that, only a few
_GRIP = 9  # pixels from a starting dot, for the pointer to take hold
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
        forward = mattering(lesson)
        inks = theme.apart([theme.trait(lesson, trait) for trait in forward])
        if line in forward:
            return inks[forward.index(line)]
        return theme.apart([*inks, theme.trait(lesson, line)])[-1]  # one that is picked out

    def written(self, scene: Scene, line: int, value: float) -> str:
        # Setting out from 0, all the weights may be under a cent while their lines plainly rise.
        largest = max(map(abs, scene.weights.tolist()))
        places = max(weight_places(scene.lesson, line), places_for(largest, 2))
        return write(calm(value, places))

    def forward(self, lesson: Lesson) -> list[int]:
        return mattering(lesson)

    def targets(self, scene: Scene) -> dict[int, float]:
        if not scene.best_fit:
            return {}
        return dict(enumerate(scene.lesson.bottles.fit.best(scene.lesson.start).tolist()))

    def y_axis(self, scene: Scene, fitted: list[Trajectories], more: list[float]) -> Axis:
        values = more + [end for each in fitted for end in each.extremes]
        if is_by_hand(scene):  # as far as the sliders go, which stays put between tries
            dials = [dials_of(scene)[trait] for trait in mattering(scene.lesson)]
            ends = [dial.weight(end) for dial in dials for end in (dial.low, dial.high)]
            return Axis(*round_range(np.array(ends + more)), scene.lesson.words.currency)
        low, high = min(values), max(values)
        least = max(abs(low), abs(high)) * (0.002 if scene.zoom else 0.25)
        return Axis(*padded(low, high, least), scene.lesson.words.currency)

    def remarks(self, scene: Scene, theme: Theme, up: Axis) -> list[Entry]:
        lesson, remarks = scene.lesson, []
        if others := len(lesson.traits) - len(mattering(lesson)):
            remarks.append(
                Entry(f"{others} traits that matter less", theme.tint(theme.quiet, GREY))
            )
        if any(lesson.scaled):
            remarks.append(Entry("weights of scaled units"))
        return remarks

    def readings(self, scene: Scene, position: int, lines: list[int]) -> list[str]:
        """Where units are scaled, each weight is also given in the table's own."""
        lesson, texts = scene.lesson, super().readings(scene, position, lines)
        if not any(lesson.scaled):
            return texts
        weights = self.shown_at(scene, position)
        equation = own_weights(lesson, weights)
        for index, line in enumerate(lines):
            if lesson.base_price and line == 0:
                if equation.base != weights[0]:
                    texts[index] += f" ({amount(equation.base, lesson)} in own units)"
            elif lesson.scaled[line]:
                texts[index] += f" ({precise(equation.slopes[line], DIGITS)} in own units)"
        return texts

    def _starting_dot(self, plot: Plot, scene: Scene, point: QPointF) -> int | None:
        """The weight whose start is under the pointer. At the start, its label will do."""
        lesson, weights = scene.lesson, scene.lesson.start
        if time_span(scene)[0]:
            return None
        if is_by_hand(scene):
            for label in plot.shown(Label):
                if label.name in lesson.traits and around(label.marks).contains(point):
                    return lesson.traits.index(label.name)
        # Of dots that lie on each other, the one drawn last.
        traits = [trait for trait, name in enumerate(lesson.traits) if name == scene.picked]
        traits += mattering(lesson)[::-1]
        index, away = nearest(plot, np.zeros(len(traits)), weights[traits], point)
        return traits[index] if away <= _GRIP else None

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        spot, plot = super().pick(sheet, scene, point), sheet.plots[0]
        if (trait := self._starting_dot(plot, scene, point)) is None:
            return spot
        lesson, dial = scene.lesson, dials_of(scene)[trait]
        off = lesson.start[trait] - plot.values(point)[1]

        def drag(to: QPointF) -> Spot:
            weights = lesson.start.copy()
            height = min(max(plot.values(to)[1] + off, plot.up.low), plot.up.high)
            weights[trait] = dial.near(plot.up.ends, height)
            return Spot(weights=weights)

        (reading,) = self.readings(scene, 0, [trait])
        return Spot(f"{reading}\nDrag to set it by hand.", 0 if scene.position else None, drag=drag)

    def describe(self, scene: Scene) -> str:
        where, values = place(scene.lesson, scene.position), self.reading(scene, scene.position)
        return f"Each weight over time. At {where}: {', '.join(values)}.{self.swings(scene)}"


VIEW = WeightsChart()
