"""Price against one trait, where the guesses lie on a line.

With the other traits' share taken out of each price, a point's height above the line is still
its bottle's error.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wine_gui.model import rule
from wine_gui.model.by_hand import Dial
from wine_gui.model.lesson import Lesson
from wine_gui.model.scaling import origins_and_spans
from wine_gui.model.values import Flags, Floats, Ints


def line_traits(lesson: Lesson) -> range:
    """Those that a line can run along: all but the base price."""
    return range(int(lesson.base_price), len(lesson.traits))


def is_a_line(lesson: Lesson) -> bool:
    """Whether one line is the whole model, and so the view to open on."""
    return len(line_traits(lesson)) == 1


def telling_trait(lesson: Lesson) -> int:
    """The trait that explains most, a measurement before a yes or no. Only the bottles decide."""
    traits = line_traits(lesson)
    if len(traits) == 1 or not len(lesson.bottles):
        return traits[0]
    says = lesson.bottles.fit.says
    measured = ~lesson.bottles.extents.ticks & (says > 0)
    return max(traits, key=lambda trait: (measured[trait], says[trait]))


@dataclass(frozen=True, eq=False)
class Line:
    """One trait of a lesson. Across is the table's own number for it."""

    lesson: Lesson
    trait: int

    @cached_property
    def _scaling(self) -> tuple[float, float]:
        origins, spans = origins_and_spans(self.lesson)
        return float(origins[self.trait]), float(spans[self.trait])

    def across(self, units: Floats) -> Floats:
        origin, span = self._scaling
        return origin + units * span

    def unit(self, across: Floats) -> Floats:
        origin, span = self._scaling
        return (across - origin) / span

    @cached_property
    def others(self) -> Flags:
        others = np.ones(len(self.lesson.traits), bool)
        others[: self.lesson.base_price] = others[self.trait] = False
        return others

    @property
    def is_yes_or_no(self) -> bool:
        ticks = self.lesson.all_bottles.extents.ticks
        return self.lesson.scaled[self.trait] is None and bool(ticks[self.trait])

    def share(self, units: Floats, weights: Floats) -> Floats:
        """What the other traits add to these bottles' guesses."""
        return rule.guess(units, weights * self.others)

    def heights(self, bottles: Ints, weights: Floats) -> Floats:
        everyone = self.lesson.all_bottles
        return everyone.prices[bottles] - self.share(everyone.units[bottles], weights)

    def guesses(self, across: Floats, weights: Floats) -> Floats:
        base = weights[0] if self.lesson.base_price else 0.0
        return np.asarray(base + self.unit(across) * weights[self.trait])

    def lift(self, weights: Floats, now: Floats, usual: Floats) -> float:
        """How far other weights' line is raised, to pass among points placed by those of now.

        Their other traits would take another share, so it is counted in at the `usual` units.
        """
        return float(self.share(usual, weights - now))

    def through(
        self, weights: Floats, point: Floats, pivot: float | None, dials: list[Dial]
    ) -> Floats:
        """Weights whose line goes through a point: turned about `pivot` across, or else lifted.

        Without a base price, the line can only turn about unit 0.
        """
        moved, trait = weights.copy(), self.trait
        unit, height = float(self.unit(point[0])), float(point[1])
        if not self.lesson.base_price:
            if unit:
                moved[trait] = dials[trait].snapped(height / unit)
            return moved
        if pivot is not None and (held := float(self.unit(np.asarray(pivot)))) != unit:
            held_height = weights[0] + held * weights[trait]
            moved[trait] = dials[trait].snapped((height - held_height) / (unit - held))
        moved[0] = dials[0].snapped(height - unit * moved[trait])
        return moved
