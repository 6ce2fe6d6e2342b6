"""Scales, ticks and labels that the charts share."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.teaching.numbers import precise, priced
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, width


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def __call__(self, values: Any) -> Any:
        """Pixels for a value or an array. On a log scale, 0 sits at the low end."""
        low, high = self.low, self.high
        if self.log:
            values, low, high = np.log10(np.maximum(values, low)), log10(low), log10(high)
        return self.start + (values - low) * ((self.end - self.start) / (high - low))

    def value(self, pixel: float) -> float:
        share = (pixel - self.start) / (self.end - self.start)
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + (self.high - self.low) * share

    def ticks(self, spacing: float = 48) -> list[float]:
        most = max(2.0, abs(self.end - self.start) / spacing)
        if self.log:
            low, high = ceil(log10(self.low) - 1e-9), floor(log10(self.high) + 1e-9)
            return [
                10.0**power for power in range(high, low - 1, -max(1, ceil((high - low) / most)))
            ]
        stride = round_up((self.high - self.low) / most)
        first, last = ceil(self.low / stride - 1e-6), floor(self.high / stride + 1e-6)
        return [index * stride for index in range(first, last + 1)]


def round_up(value: float, steps: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    power = 10.0 ** floor(log10(value))
    return next(step * power for step in steps if step * power >= value * (1 - 1e-9))


def padded(low: float, high: float, least: float = 0) -> tuple[float, float]:
    """A range with round ends and some air, never so narrow that rounding noise shows."""
    least = max(least, 1e-6 * max(abs(low), abs(high))) or 1.0
    missing = max(least - (high - low), 0) / 2
    low, high = low - missing, high + missing
    stride = round_up((high - low) / 10)
    return floor(low / stride - 0.15) * stride, ceil(high / stride + 0.15) * stride


def tick_text(value: float, currency: str = "") -> str:
    for size, word in ((1e12, " tn"), (1e9, " bn"), (1e6, " m")):
        if size <= abs(value) < 1e15:
            return priced(precise(value / size, 8), currency) + word
    return priced(precise(value, 8), currency)


def margin_for(scale: Scale, currency: str = "") -> float:
    """The room that a y axis's labels need, in steps so that the plot seldom shifts."""
    widest = max((width(tick_text(tick, currency), SMALL) for tick in scale.ticks(40)), default=0)
    return max(52, ceil((widest + 14) / 12) * 12)


def draw_y_axis(canvas: Canvas, plot: QRectF, scale: Scale, currency: str = "") -> None:
    for tick in scale.ticks(40):
        y = scale(tick)
        canvas.line(plot.left(), y, plot.right(), y, canvas.theme.grid)
        text = tick_text(tick, currency)
        canvas.text(plot.left() - 9, y, text, SMALL, canvas.theme.quiet, align=RIGHT)


def draw_x_axis(canvas: Canvas, plot: QRectF, scale: Scale, currency: str = "") -> None:
    """Needs 24 pixels below the plot."""
    for tick in scale.ticks(90):
        x = scale(tick)
        canvas.line(x, plot.top(), x, plot.bottom(), canvas.theme.grid)
        text = tick_text(tick, currency)
        canvas.text(x, plot.bottom() + 14, text, SMALL, canvas.theme.quiet, align=CENTRE)


def spread(wanted: list[float], gap: float, top: float, bottom: float) -> list[float]:
    """Places for labels, in their order, as near as can be to those wanted and `gap` apart."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    groups: list[tuple[float, int]] = []  # the first label's place, and how many follow on
    for index in order:
        place, count = wanted[index], 1
        while True:
            held = max(top, min(place, bottom - (count - 1) * gap))
            if not groups or groups[-1][0] + groups[-1][1] * gap <= held:
                break
            above, more = groups.pop()
            place = (above * more + (place - more * gap) * count) / (more + count)
            count += more
        groups.append((held, count))
    places = [first + index * gap for first, count in groups for index in range(count)]
    return [place for _, place in sorted(zip(order, places, strict=True))]
