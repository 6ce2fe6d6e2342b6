"""Edits to a lesson's bottles and traits. Each returns a new lesson."""

from collections.abc import Sequence

import numpy as np

from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import BASE_PRICE, START, Lesson, Span
from wine_gui.model.values import Floats


def change_bottle(
    lesson: Lesson,
    bottle: int,
    *,
    name: str | None = None,
    price: float | None = None,
    units: Floats | None = None,
) -> Lesson:
    # With the teacher's own numbers it is no longer our example.
    example = lesson.bottles.examples[bottle] and price is None and units is None
    changed = Bottles(
        [lesson.units[bottle] if units is None else units],
        [lesson.prices[bottle] if price is None else price],
        [lesson.names[bottle] if name is None else name],
        [example],
    )
    return lesson.but(bottles=lesson.bottles.splice(bottle, bottle + 1, changed))


def add_bottle(lesson: Lesson, at: int) -> Lesson:
    """A bottle with no traits yet, at a middling price."""
    units = np.zeros((1, len(lesson.traits)))
    units[0, 0] = lesson.base_price
    price = float(f"{np.median(lesson.prices):.2g}") if len(lesson.bottles) else 10.0
    return lesson.but(bottles=lesson.bottles.splice(at, at, Bottles(units, [price])))


def duplicate_bottle(lesson: Lesson, bottle: int) -> Lesson:
    return lesson.but(bottles=lesson.bottles.splice(bottle, bottle, lesson.bottles.take([bottle])))


def remove_bottle(lesson: Lesson, bottle: int) -> Lesson:
    return lesson.but(bottles=lesson.bottles.splice(bottle, bottle + 1, lesson.bottles.take([])))


def move_bottle(lesson: Lesson, bottle: int, to: int) -> Lesson:
    order = np.insert(np.delete(np.arange(len(lesson.bottles)), bottle), to, bottle)
    return lesson.but(bottles=lesson.bottles.take(order))


def shuffle(lesson: Lesson, random: np.random.Generator) -> Lesson:
    order = random.permutation(len(lesson.bottles))
    if (np.diff(order) > 0).all():  # a shuffle that changes nothing looks broken
        order = order[::-1]
    return lesson.but(bottles=lesson.bottles.take(order))


def pick_traits(lesson: Lesson, traits: Sequence[int]) -> Lesson:
    """Only these traits, in this order."""
    kept = list(traits)
    return lesson.but(
        bottles=lesson.bottles.with_units(lesson.units[:, kept]),
        traits=tuple(lesson.traits[trait] for trait in kept),
        start=lesson.start[kept],
        scaled=tuple(lesson.scaled[trait] for trait in kept),
        base_price=lesson.base_price and kept[:1] == [0],
    )


def add_trait(lesson: Lesson, name: str, at: int, unit: float = 0) -> Lesson:
    """It starts where the other weights do, if they all start alike."""
    start = lesson.start[0] if np.ptp(lesson.start) == 0 else START
    return lesson.but(
        bottles=lesson.bottles.with_units(np.insert(lesson.units, at, unit, axis=1)),
        traits=(*lesson.traits[:at], name, *lesson.traits[at:]),
        start=np.insert(lesson.start, at, start),
        scaled=(*lesson.scaled[:at], None, *lesson.scaled[at:]),
    )


def with_base_price(lesson: Lesson, wanted: bool = True) -> Lesson:
    if wanted == lesson.base_price:
        return lesson
    if not wanted:
        return pick_traits(lesson, range(1, len(lesson.traits)))
    names = [trait.strip().casefold() for trait in lesson.traits]
    if BASE_PRICE in names:  # as in bottles that were exported and read back
        at = names.index(BASE_PRICE)
        lesson = pick_traits(lesson, [at, *range(at), *range(at + 1, len(names))])
    else:
        lesson = add_trait(lesson, BASE_PRICE, 0, unit=1)
    return lesson.but(base_price=True)


def scale(lesson: Lesson) -> Lesson:
    """Bring each trait that strays outside 0–1 into it, and remember its span."""
    if not len(lesson.bottles):
        return lesson
    low, high = lesson.units.min(axis=0), lesson.units.max(axis=0)
    strays = (low < 0) | (high > 1)
    # A trait with one value has no span of its own, so it is measured from 0.
    flat = low == high
    low, high = np.where(flat, 0, low), np.where(strays, high, 1)
    low = np.where(strays, low, 0)
    spans: list[Span | None] = [
        (float(low[trait]), float(high[trait])) if strays[trait] else span
        for trait, span in enumerate(lesson.scaled)
    ]
    units = (lesson.units - low) / (high - low)
    return lesson.but(bottles=lesson.bottles.with_units(units), scaled=tuple(spans))
