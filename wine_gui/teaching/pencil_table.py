"""A lesson's table, cut down and rounded until a pencil can manage it."""

from dataclasses import dataclass
from math import floor, log10

import numpy as np

from wine_gui.model import edits, scaling
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import RATE, Lesson
from wine_gui.model.line import line_traits
from wine_gui.model.values import Floats
from wine_gui.teaching.exercises import MOST_TRAITS, is_short
from wine_gui.teaching.numbers import precise

_TRAITS = 4  # kept of many, besides a base price
_ROWS = 1000  # to draw from
_COARSE = 0.5  # units that spread this far still differ at one decimal place
_ALIKE = 1e-3  # prices that differ by less than this share of their size are as good as equal
_MEASURES = {
    1e-6: "millionths",
    1e-3: "thousandths",
    1e3: "thousand",
    1e6: "million",
    1e9: "billion",
}


@dataclass(frozen=True)
class PencilTable:
    lesson: Lesson  # every bottle has its name
    measure: str  # what the prices count, such as "thousand"
    places: int  # for the answers
    top: float  # a high price
    spread: float  # how far prices usually lie from their mean
    is_rounded: bool  # whether any unit had to change


def pencil_table(whole: Lesson) -> PencilTable:
    lesson = _telling_traits(_some_rows(whole))
    units = lesson.all_bottles.units
    if not is_short(units, 2, 2):
        lesson = scaling.scale(lesson)
        units = lesson.all_bottles.units
    short = units if is_short(units, 1, 2) else np.column_stack(list(map(_rounded, units.T)))
    if not short[: len(lesson.bottles)].any():  # there would be nothing to work out
        short = np.ones_like(short)

    top = float(np.quantile(np.abs(lesson.prices), 0.9, method="higher")) or 10.0
    counted = _counted_in(top)
    top /= counted
    spread = lesson.bottles.average_miss / counted
    if spread < top * _ALIKE:
        spread = top
    # Three digits for a price, or more if prices differ only in later ones, as years do.
    digits = min(max(2 - floor(log10(top)), -floor(log10(spread))), 2)
    prices = np.clip(lesson.all_bottles.prices / counted, -1e12, 1e12).round(digits)

    seen, names = len(lesson.bottles), lesson.all_bottles.names
    loudest = (short**2).sum(axis=1).max()
    is_simple = lesson.rate > 0 and is_short(np.array([lesson.rate]), 1, 5 / loudest)
    lesson = lesson.but(
        bottles=Bottles(short[:seen], prices[:seen], names[:seen]),
        unseen=Bottles(short[seen:], prices[seen:], names[seen:]),
        rate=lesson.rate if is_simple else RATE,
    )
    measure = "" if counted == 1 else _MEASURES.get(counted, f"× {precise(counted)}")
    return PencilTable(
        lesson, measure, min(digits + 1, 2), top, spread, not np.allclose(short, units)
    )


def _counted_in(top: float) -> float:
    """The power of a thousand that gives prices of one to four whole digits."""
    if 1 <= top < 10_000:
        return 1.0
    power = floor(log10(top)) if top < 1 else floor(log10(top)) - 1
    return float(f"1e{power - power % 3}")


def _some_rows(lesson: Lesson) -> Lesson:
    """Evenly spread, since a table may be sorted."""

    def spread(first: int, count: int) -> Bottles:
        rows = (first + np.arange(0, count, count // _ROWS + 1)).tolist()
        return lesson.all_bottles.take(rows).with_names(map(lesson.name, rows))

    seen = len(lesson.bottles)
    return lesson.but(bottles=spread(0, seen), unseen=spread(seen, len(lesson.unseen)))


def _telling_traits(lesson: Lesson) -> Lesson:
    """All of them if they fit; else those that explain most."""
    if len(lesson.traits) <= MOST_TRAITS:
        return lesson
    fit = lesson.bottles.fit
    ranked = sorted(line_traits(lesson), key=lambda trait: (not fit.used[trait], -fit.says[trait]))
    return edits.pick_traits(lesson, [*range(lesson.base_price), *sorted(ranked[:_TRAITS])])


def _rounded(units: Floats) -> Floats:
    """To one decimal place if that tells bottles apart, else two. Some never becomes none."""
    low, high = np.quantile(units, [0.1, 0.9])
    places = 1 if high - low >= _COARSE and not is_short(units, 2, 2) else 2
    short = np.clip(units, -100, 100).round(places)
    return np.where(short == 0, np.sign(units) * 10.0**-places, short) + 0.0
