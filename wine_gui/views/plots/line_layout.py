"""Where the Line view's dots, lines and axes go, in the table's own numbers."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor

import numpy as np

from wine_gui.model.lesson import Lesson, column_and_value
from wine_gui.model.line import Line, line_traits, telling_trait
from wine_gui.model.round_numbers import round_up
from wine_gui.model.values import Floats, Ints
from wine_gui.views.hand_card import hand_of
from wine_gui.views.plots.axis import NARROWEST, Axis
from wine_gui.views.plots.crowd import Range, crowd, round_range, steady_range
from wine_gui.views.scene import Scene
from wine_gui.views.weak_cache import WeakCache

_FEW = 12  # beyond so many bottles, those at "yes" or "no" are fanned out to be seen
_FAN, _BESIDE = 0.16, 0.25  # how far they fan out, and how far the axis goes on beside them
_GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, with no pattern to see


@dataclass(frozen=True, eq=False)
class _Table:
    """What only the bottles decide."""

    across: Range
    yes_or_no: bool
    bottles: Ints  # those drawn
    usual: Floats  # the mean units
    home: Floats  # the lowest and highest of the dots and the line, at the best fit


_traits: WeakCache[int] = WeakCache()
_tables: WeakCache[_Table] = WeakCache()


def trait_of(scene: Scene) -> int:
    lesson = scene.lesson
    if scene.trait is not None and scene.trait in line_traits(lesson):
        return scene.trait
    return _traits.get(lesson.bottles.fit, lesson.base_price, lambda: telling_trait(lesson))


def _snug(low: float, high: float) -> Range:
    """Round ends with no air, so that the line says little about where there are no bottles."""
    if high - low <= NARROWEST * max(abs(low), abs(high)):
        return round_range(np.array([low, high]))
    stride = round_up((high - low) / 16)
    return floor(low / stride) * stride, ceil(high / stride) * stride


def _table(line: Line) -> _Table:
    lesson, yes_or_no = line.lesson, line.is_yes_or_no
    units = lesson.all_bottles.units[:, line.trait]
    low, high = units.min(), units.max()
    if not lesson.base_price:  # the line turns about unit 0, so that is kept in view
        low, high = min(low, 0), max(high, 0)
    across = _snug(*sorted(line.across(np.array([low, high])).tolist()))
    if yes_or_no:
        across = -_BESIDE, 1 + _BESIDE
    best = lesson.bottles.fit.best(0 * lesson.start)
    heights = line.heights(np.arange(len(units)), best)
    furthest = [find(each) for find in (np.argmin, np.argmax) for each in (units, heights)]
    heights = np.append(heights, line.guesses(np.array(across), best))
    home = np.array([heights.min(), heights.max()])
    bottles = crowd(lesson, np.unique(furthest))
    return _Table(across, yes_or_no, bottles, lesson.units.mean(axis=0), home)


class Layout:
    def __init__(self, scene: Scene, trait: int) -> None:
        self._scene, lesson = scene, scene.lesson
        self.line = line = Line(lesson, trait)
        key = trait, lesson.scaled[trait], lesson.base_price
        self._table = _tables.get(lesson.all_bottles.fit, key, lambda: _table(line))
        self.yes_or_no = self._table.yes_or_no
        self.bottles = self._table.bottles
        self._fanned = self.yes_or_no and len(self.bottles) > _FEW

    @property
    def _lesson(self) -> Lesson:
        return self._scene.lesson

    def across(self, bottles: Ints) -> Floats:
        return self.line.across(self._lesson.all_bottles.units[bottles, self.line.trait])

    def places(self, bottles: Ints) -> tuple[Floats, Floats]:
        xs = self.across(bottles)
        if self._fanned:
            xs = xs + (bottles * _GOLDEN % 1 * 2 - 1) * _FAN
        return xs, self.line.heights(bottles, self._scene.weights)

    @cached_property
    def _dots(self) -> tuple[Floats, Floats]:
        return self.places(self.bottles)

    @property
    def xs(self) -> Floats:
        return self._dots[0]

    @property
    def ys(self) -> Floats:
        return self._dots[1]

    @property
    def ends(self) -> Floats:
        """The first and last place across at which the line is a guess."""
        return np.array((0.0, 1.0) if self.yes_or_no else self._table.across)

    @property
    def knots(self) -> Floats:
        """Where lines bend. They are level through fanned dots, to keep the sticks true."""
        low, high = self._table.across
        if not self._fanned:
            return np.array([low, high])
        flat = _FAN + 0.03
        return np.array([low, flat, 1 - flat, high])

    @property
    def grips(self) -> Floats:
        """Where a hand takes hold: either end to tilt, and the middle to lift."""
        low, high = self.ends
        shares = np.array([0, 0.5, 1] if self.yes_or_no else [0.1, 0.5, 0.9])
        grips = np.asarray(low + shares * (high - low))
        if self._lesson.base_price:
            return grips
        return grips[[np.abs(self.line.unit(grips)).argmax()]]

    def heights_of(self, weights: Floats) -> Floats:
        """Some weights' line, at the knots."""
        return self.line.guesses(self.knots.round() if self._fanned else self.knots, weights)

    def best_heights(self) -> Floats:
        """The best fit's line, among the dots where they are now."""
        best = self._lesson.bottles.fit.best(self._lesson.start)
        return self.heights_of(best) + self.line.lift(best, self._scene.weights, self._table.usual)

    def _must_show(self, weights: Floats, bottles: Ints) -> Floats:
        """The dots, and the line where most of them are. Without a base price, its pivot too."""
        middle = self.line.across(self._table.usual[[self.line.trait]])
        pivot = [] if self._lesson.base_price else [0.0]
        on_line = self.line.guesses(middle, weights)
        return np.concatenate([self.line.heights(bottles, weights), on_line, pivot])

    def axes(self) -> tuple[Axis, Axis]:
        scene, lesson, table = self._scene, self._lesson, self._table
        bottles = np.append(self.bottles, scene.step.bottle) if scene.step else self.bottles
        start = self._must_show(hand_of(scene).origin, self.bottles)
        hold = scene.horizon is not None or scene.hand is not None
        home = table.home if lesson.base_price else np.append(table.home, 0)
        up = steady_range(home, start, self._must_show(scene.weights, bottles), hold)
        ticks = None
        if self.yes_or_no:
            ticks = tuple(zip((0.0, 1.0), answers(lesson, self.line.trait), strict=True))
        return Axis(*table.across, grid=False, ticks=ticks), Axis(*up, lesson.words.currency)


def answers(lesson: Lesson, trait: int) -> tuple[str, str]:
    """What units 0 and 1 mean for a yes or no, or for one value of a category."""
    if lesson.references[trait] is None:
        return "no", "yes"
    _, value = column_and_value(lesson.traits[trait])
    other = lesson.references[trait] if len(lesson.category_of(trait)) == 1 else f"not {value}"
    return str(other)[:30], value[:30]


def layout_of(scene: Scene) -> Layout:
    return Layout(scene, trait_of(scene))
