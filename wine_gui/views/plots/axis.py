"""An axis: its range, and pyqtgraph's ticks in the lesson's own way of writing numbers."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from wine_gui.model.round_numbers import round_up
from wine_gui.teaching.numbers import precise, priced
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, width
from wine_gui.views.plots.items import Ground
from wine_gui.views.recording import Recording, around, replay
from wine_gui.views.strokes import Mark
from wine_gui.views.theme import Theme

Ticks = tuple[tuple[float, str], ...]
_LEAST_MARGIN, _MARGIN_STEP = 52, 12  # it grows in steps, so that the plot seldom shifts
NARROWEST = 1e-6  # a range of a smaller share of its numbers' size would show their noise
_SLACK = 1e-9  # of a range: a tick on its very end is inside, whatever the rounding


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    currency: str = ""
    log: bool = False  # then 0 is drawn at `low`
    grid: bool = True
    ticks: Ticks | None = None  # in place of pyqtgraph's; () gives no labels, and no margin

    def placed(self, values: Any) -> Any:
        """As pyqtgraph holds values, which on a log axis is by their logarithms."""
        floats = values if isinstance(values, (float, int)) else np.asarray(values, float)
        return np.log10(np.maximum(floats, self.low)) if self.log else floats

    @property
    def ends(self) -> tuple[float, float]:
        return (log10(self.low), log10(self.high)) if self.log else (self.low, self.high)


def padded(low: float, high: float, least: float = 0) -> tuple[float, float]:
    """A range with round ends and some air, never so narrow that rounding noise shows."""
    least = max(least, NARROWEST * max(abs(low), abs(high))) or 1.0
    missing = max(least - (high - low), 0) / 2
    low, high = low - missing, high + missing
    stride = round_up((high - low) / 10)
    return floor(low / stride - 0.15) * stride, ceil(high / stride + 0.15) * stride


def tick_text(value: float, currency: str = "") -> str:
    for size, word in ((1e12, " tn"), (1e9, " bn"), (1e6, " m")):
        if size <= abs(value) < 1e15:
            return priced(precise(value / size, 8), currency) + word
    return priced(precise(value, 8), currency)


class AxisItem(pg.AxisItem):  # type: ignore[misc]
    """pyqtgraph chooses and places the ticks. They are painted as marks, like all else."""

    def __init__(self, orientation: str, ground: Ground) -> None:
        self._ground = ground
        self.axis = Axis(0, 1)
        self.marks: list[Mark] = []
        self._reach = QRectF()
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, tickLength=0)
        self.setTickDensity(1.5 if orientation == "left" else 1.25)

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        ((spacing, _),) = super().tickSpacing(low, high, size)
        if self.axis.log:
            spacing = max(1, spacing)
        if self.orientation == "bottom":  # side by side, long labels need more room
            texts = self.tickStrings([low + spacing / 2, high - spacing / 2, high], 1, spacing)
            least = (high - low) * (max(width(text, SMALL) for text in texts) + 16) / size
            spacing = round_up(max(spacing, least))
        return [(spacing, 0)]

    def logTickValues(self, low: float, high: float, size: float, whole: Any) -> Any:
        return whole  # powers of ten, with none between

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        # Counting strides keeps rounding noise out of the labels, and 0 from being 1e-17.
        exact = (round(value / spacing) * spacing for value in values)
        return [tick_text(10**at if self.axis.log else at, self.axis.currency) for at in exact]

    def choose(self, axis: Axis, length: float) -> Ticks:
        """The ticks for an axis so long, each as pyqtgraph holds it and as it reads."""
        self.axis, self.logMode = axis, axis.log
        low, high = axis.ends
        slack = (high - low) * _SLACK
        if axis.ticks is not None:
            ticks = [(float(axis.placed(value)), text) for value, text in axis.ticks]
        else:
            ((spacing, values),) = self.tickValues(low - slack, high + slack, length)
            ticks = list(zip(values, self.tickStrings(values, 1, spacing), strict=True))
        return tuple(tick for tick in ticks if low - slack <= tick[0] <= high + slack)

    def show_ticks(
        self, ticks: Ticks, to_pixels: tuple[float, float], plot: QRectF, theme: Theme
    ) -> None:
        """`to_pixels` is the view's scale along this axis, and its offset."""
        self.setTicks([list(ticks)])
        canvas = Recording(theme)
        for value, text in ticks:
            at = value * to_pixels[0] + to_pixels[1]
            if self.orientation == "left":
                canvas.text(plot.left() - 9, at, text, SMALL, theme.quiet, align=RIGHT)
                ends = plot.left(), at, plot.right(), at
            else:
                canvas.text(at, plot.bottom() + 15, text, SMALL, theme.quiet, align=CENTRE)
                ends = at, plot.top(), at, plot.bottom()
            if self.axis.grid:
                canvas.line(*ends, theme.grid)
        self.marks, self._reach = canvas.marks, self.mapRectFromScene(around(canvas.marks))

    def boundingRect(self) -> QRectF:
        return self._reach

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setWorldTransform(self._ground.to_device)
        replay(painter, self.marks, self._ground.exposed)


def margin_for(ticks: Ticks) -> float:
    """The room that a y axis's labels need."""
    if not ticks:
        return 0
    widest = max(width(text, SMALL) for _, text in ticks)
    return max(_LEAST_MARGIN, ceil((widest + 14) / _MARGIN_STEP) * _MARGIN_STEP)
