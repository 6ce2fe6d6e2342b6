"""How near is near enough: for a guess to have settled, a miss to be close, a weight to arrive."""

from math import floor, log10, sqrt

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import NOISE, Floats

CLOSE = 0.05  # a typical miss within this share of the best fit's is as good as it
# A miss is wide when it is half as large again as the best fit's, and the difference would show
# on a chart of the prices: a tenth of their spread.
_WIDE, _SHOWS = 1.5, 0.1
# A weight has arrived within this share of the best fit's; or within the larger share, if the
# prices are so noisy that the gap costs next to nothing.
_ARRIVED, _ROUGHLY = 0.01, 0.25
_MISS_NOISE = 1000 * NOISE  # of the largest price: a whole run rounds more than one sum does


def settled_within(lesson: Lesson) -> float:
    """Half a unit in the highest price's fourth digit: half a cent for prices from $10 to $99."""
    size = lesson.bottles.largest_price or np.abs(lesson.start).max() or 1
    return float(f"5e{floor(log10(size)) - 4}")


def miss_noise(lesson: Lesson) -> float:
    """A typical miss no larger than this is only the rounding of floats."""
    return _MISS_NOISE * lesson.bottles.largest_price


def close_to(lesson: Lesson, miss: float) -> float:
    """The largest typical miss that is as good as this one."""
    return (1 + CLOSE) * miss if miss else settled_within(lesson)


def wide_miss(lesson: Lesson) -> float:
    """A typical miss above this is far from the best fit's."""
    best = lesson.bottles.fit.min_rmse
    return max(_WIDE * best, best + _SHOWS * lesson.bottles.average_miss, settled_within(lesson))


def unarrived(lesson: Lesson, weights: Floats) -> tuple[int, ...]:
    """The traits whose weights are too far from the best fit's to be read as findings."""
    fit = lesson.bottles.fit
    best = fit.best(lesson.start)
    gaps = np.abs(weights - best)
    # Ten times "settled", since weights can be further off than the guesses that they add up to.
    unfelt = gaps * fit.typical_units <= 10 * settled_within(lesson)
    cheap = gaps * fit.spreads < sqrt((1 + CLOSE) ** 2 - 1) * fit.min_rmse
    arrived = unfelt | (gaps <= np.where(cheap, _ROUGHLY, _ARRIVED) * np.abs(best))
    return tuple(np.flatnonzero(fit.used & ~arrived).tolist())
