"""Between a table's own numbers and the units that the rule uses.

unit = (own number − origin) ÷ span, where `lesson.scaled` holds the origin and origin + span.
"""

from dataclasses import dataclass
from itertools import count
from math import floor

import numpy as np

from wine_gui import limits
from wine_gui.model.lesson import BASE_PRICE, Lesson, Span
from wine_gui.model.round_numbers import denoised, round_index, round_number
from wine_gui.model.values import Floats

_DIGITS = 14  # a typed number survives scaling and unscaling to this many
_WIDE_ENOUGH = 0.2  # units within 0–1 that spread this far learn well as they are


@dataclass(frozen=True, eq=False)
class Equation:
    """guess = base + each slope × its trait's own number. The base price's slope is 0."""

    base: float
    slopes: Floats


def origins_and_spans(lesson: Lesson) -> tuple[Floats, Floats]:
    """One of each a trait: 0 and 1 for a trait that is not scaled."""
    origins, tops = np.array([ends or (0.0, 1.0) for ends in lesson.scaled]).T
    return origins, np.where(tops == origins, 1, tops - origins)


def scaled_units(lesson: Lesson, own: Floats) -> Floats:
    """The units for one bottle's own numbers, or for rows of them."""
    origins, spans = origins_and_spans(lesson)
    units = (own - origins) / spans
    return np.where(np.abs(units) < limits.SMALLEST_UNIT, 0, units)  # too small to move a guess


def own_units(lesson: Lesson, units: Floats) -> Floats:
    """The table's own numbers for one bottle's units, or for rows of them."""
    if not any(lesson.scaled):
        return units
    origins, spans = origins_and_spans(lesson)
    own = origins + units * spans
    # 230.1 must come back as 230.1, so the shorter number wins wherever it gives the same unit.
    size = np.maximum(np.abs(own), np.maximum(np.abs(origins), limits.SMALLEST_UNIT))
    shift = 10.0 ** np.clip(_DIGITS - np.ceil(np.log10(size)), 0, 22)
    short = np.round(own * shift) / shift
    return np.where((short - origins) / spans == units, short, own) + 0.0


def own_weights(lesson: Lesson, weights: Floats) -> Equation:
    origins, spans = origins_and_spans(lesson)
    slopes = weights / spans
    base = -float(slopes @ origins)
    if lesson.base_price:
        base += float(weights[0])
        slopes[0] = 0
    return Equation(base + 0.0, slopes)


def own_table(lesson: Lesson, weights: Floats) -> dict[str, float]:
    """The equation for programs: trait → slope, with any constant first, as “base price”."""
    equation = own_weights(lesson, weights)
    table = dict(zip(lesson.keys, equation.slopes.tolist(), strict=True))
    if lesson.base_price:
        return table | {lesson.keys[0]: equation.base}
    return {BASE_PRICE: equation.base} | table if equation.base else table


def scale(lesson: Lesson) -> Lesson:
    """Bring each trait into 0–1 by round numbers, chosen from the bottles learned from."""
    if not len(lesson.bottles):
        return lesson
    own = own_units(lesson, lesson.units)
    extremes = zip(own.min(axis=0).tolist(), own.max(axis=0).tolist(), strict=True)
    spans = [_round_span(low, high, lesson.base_price) for low, high in extremes]
    if lesson.base_price:
        spans[0] = None
    return _with_spans(lesson, tuple(spans))


def _with_spans(lesson: Lesson, spans: tuple[Span | None, ...]) -> Lesson:
    """The same table, scaled in another way. The starting weights stay as they are."""
    if spans == lesson.scaled:
        return lesson
    new = lesson.but(scaled=spans)
    bottles, unseen = (
        each.with_units(scaled_units(new, own_units(lesson, each.units)))
        for each in (lesson.bottles, lesson.unseen)
    )
    return new.but(bottles=bottles, unseen=unseen)


def _round_span(low: float, high: float, may_shift: bool) -> Span | None:
    """Only a base price can make up for an origin other than 0; negative numbers need one."""
    spread = high - low
    from_zero = low >= 0 and (not may_shift or low <= spread / 2)
    if low >= 0 and high <= 1 and (not may_shift or spread >= _WIDE_ENOUGH or high == 0):
        return None
    if not (spread or from_zero):  # one value says nothing that a base price does not
        return (low, low + 1) if may_shift and abs(low) < limits.LARGEST / 2 else (0.0, low)
    for index in count(round_index(high if from_zero else spread)):
        span = round_number(index)
        if low >= 0 and high <= span:
            return None if span == 1 else (0.0, span)
        # Origins are tried from the roundest down: whole spans, then halves, fifths, tenths.
        for step in () if from_zero else map(round_number, range(index, index - 4, -1)):
            origin = denoised(floor(denoised(low / step)) * step)
            if high <= (top := denoised(origin + span)):
                return max(origin, -limits.LARGEST), min(top, limits.LARGEST)
    raise AssertionError("the series has no end")
