"""Some weights as an equation in the table's own units, with as few digits as keep it true."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.scaling import own_units, own_weights
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import (
    MINUS,
    cent_places,
    places_for,
    rounded,
    sample,
    write,
)

# More than five are needed only where large terms cancel, as with a slope on the year.
_DIGITS = range(3, 11)
_HARMLESS = 0.01  # rounding may move the guesses by this share of their typical miss


@dataclass(frozen=True)
class Term:
    trait: int | None  # None for the base
    value: Decimal
    name: str = ""

    def text(self, first: bool, name: str = "") -> str:
        """ "+ 0.0437 × TV"; the first term has no plus. `name` stands in for a long one."""
        size = write(self.value.copy_abs()) + (f" × {name or self.name}" if self.name else "")
        if first:
            return MINUS + size if self.value < 0 else size
        return f"{MINUS if self.value < 0 else '+'} {size}"


def terms_of(lesson: Lesson, weights: Floats) -> tuple[Term, ...]:
    """The base, if there is one, and then every trait."""
    exact, cents = own_weights(lesson, weights), cent_places(lesson)
    traits = range(lesson.base_price, len(lesson.traits))
    own = own_units(lesson, sample(lesson.units))[:, lesson.base_price :]
    slopes = exact.slopes[lesson.base_price :]
    allowed = max(_HARMLESS * float(lesson.bottles.fit.miss(weights)), 0.5 * 10.0**-cents)
    # Past these places a slope moves no guess by a cent.
    finest = [cents + 1 - places_for(size, 0) for size in np.abs(own).max(axis=0, initial=1)]
    for digits in _DIGITS:
        base = rounded(exact.base, min(places_for(exact.base, digits), cents))
        shown = [
            rounded(slope, min(places_for(slope, digits), places))
            for slope, places in zip(slopes.tolist(), finest, strict=True)
        ]
        off = own @ (np.array(shown, float) - slopes) + float(base) - exact.base
        if not len(off) or np.sqrt(np.mean(off**2)) <= allowed:
            break
    terms = [
        Term(trait, slope, lesson.traits[trait]) for trait, slope in zip(traits, shown, strict=True)
    ]
    return (Term(None, base), *terms) if lesson.base_price or base else tuple(terms)
