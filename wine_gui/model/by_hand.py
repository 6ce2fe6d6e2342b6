"""Weights set by hand: a student's tries, the sliders' ranges, and the race with the rule."""

from dataclasses import dataclass, replace

import numpy as np

from wine_gui import limits
from wine_gui.model.lesson import Lesson
from wine_gui.model.round_numbers import denoised, round_up, significant
from wine_gui.model.run import Run
from wine_gui.model.scaling import origins_and_spans
from wine_gui.model.values import Floats

_NOTCHES = 200  # at most so many on a slider, so that each is a pixel or more wide
_AIR = 1.15  # the best fit is never at a slider's very end


@dataclass(frozen=True, eq=False)
class Hand:
    origin: Floats  # the starting weights before the student moved them
    best: Floats | None = None  # the best try so far; None before the first
    held: Floats | None = None  # weights in mid-drag, which no run starts from yet
    racing: bool = False  # the rule runs from the origin, against the best try

    def but(self, **changes: Floats | bool | None) -> "Hand":
        return replace(self, **changes)  # type: ignore[arg-type]

    def best_miss(self, lesson: Lesson) -> float | None:
        """Worked out afresh, so that it stays true when a bottle is edited."""
        return None if self.best is None else float(lesson.bottles.fit.miss(self.best))

    def holding(self, lesson: Lesson, weights: Floats) -> "Hand":
        weights = np.clip(weights, -limits.LARGEST, limits.LARGEST)
        best_miss = self.best_miss(lesson)
        better = best_miss is None or lesson.bottles.fit.miss(weights) < best_miss
        return Hand(self.origin, weights if better else self.best, weights)


@dataclass(frozen=True)
class Dial:
    """One weight as a student sets it: so much price for one of the table's own units."""

    low: float
    high: float
    notch: float
    span: float  # own units to one of the rule's

    def own(self, weight: float) -> float:
        return significant(weight / self.span, 12)  # without the division's noise

    def weight(self, own: float) -> float:
        return _allowed(denoised(own * self.span))

    def share(self, weight: float) -> float:
        """How far along its slider a weight stands."""
        return min(max((weight / self.span - self.low) / (self.high - self.low), 0), 1)

    def at(self, share: float) -> float:
        return self.snapped((self.low + share * (self.high - self.low)) * self.span)

    def near(self, ends: tuple[float, float], weight: float, most: int = _NOTCHES) -> float:
        """A weight that is round in own units, on a chart's axis of weights."""
        low, high = (end / self.span for end in ends)
        return self.weight(for_a_pencil((low, high), weight / self.span, most))

    def snapped(self, weight: float) -> float:
        """The nearest weight that a pencil would write."""
        return self.weight(round(weight / self.span / self.notch) * self.notch)


def for_a_pencil(ends: tuple[float, float], value: float, most: int = _NOTCHES) -> float:
    """A round number near a value on an axis, which has at most so many to choose from."""
    notch = round_up(abs(ends[1] - ends[0]) / most)
    return _allowed(denoised(round(value / notch) * notch))


def _allowed(value: float) -> float:
    return min(max(value, -limits.LARGEST), limits.LARGEST)


def _dial(low: float, high: float, span: float) -> Dial:
    low, high = (np.sign(end) * round_up(abs(end)) if end else 0.0 for end in (low, high))
    return Dial(float(low), float(high), round_up((high - low) / _NOTCHES), span)


def dials(lesson: Lesson, origin: Floats) -> list[Dial]:
    """Round ranges that hold the origin and the best fit.

    Every trait is given the same reach in price, so that no range points to its answer.
    """
    spans = origins_and_spans(lesson)[1]
    slopes = slice(int(lesson.base_price), None)
    units, prices, best = lesson.units, lesson.prices, lesson.bottles.fit.best(origin)
    if not len(prices):
        units, prices = np.ones((1, len(origin))), np.ones(1)
    if lesson.base_price:
        widths, reach = np.ptp(units, axis=0), np.ptp(prices)
    else:
        widths, reach = np.abs(units).max(axis=0), np.abs(prices).max()
    widths = np.where(widths > 0, widths, 1)
    wanted = np.array([best * _AIR, origin])
    furthest = float((np.abs(wanted) * widths)[:, slopes].max(initial=reach)) or 1.0
    either_way = lesson.base_price or (wanted < 0).any()
    made = [
        _dial(-most if either_way else 0, most, span)
        for most, span in zip(furthest / widths / np.abs(spans), spans.tolist(), strict=True)
    ]
    if lesson.base_price:
        held = np.append(wanted[:, 0], [0, prices.min(), prices.max()])
        made[0] = _dial(held.min(), held.max() if held.any() else 1, 1)
    return made


def passing(run: Run, miss: float, last: int) -> int | None:
    """An early position, up to `last`, at which the run's typical miss goes below this one."""

    def below(position: int) -> bool:
        return bool(run.lesson.bottles.fit.miss(run.weights(position)) < miss)

    behind, ahead = 0, 0
    while not below(ahead):
        if ahead == last:
            return None
        behind, ahead = ahead, min(ahead + ahead // 4 + 1, last)
    while ahead - behind > 1:
        middle = (behind + ahead) // 2
        behind, ahead = (behind, middle) if below(middle) else (middle, ahead)
    return ahead
