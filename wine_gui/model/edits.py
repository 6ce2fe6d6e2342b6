"""Edits to a lesson's bottles, traits and words. Each returns a new lesson.

Bottles are numbered as in `lesson.all_bottles`: those learned from, and then the unseen ones.
"""

import re
from collections.abc import Sequence

import numpy as np

from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import BASE_PRICE, START, Lesson, Words, capital
from wine_gui.model.round_numbers import significant
from wine_gui.model.values import Floats, Ints


def _splice(lesson: Lesson, first: int, end: int, others: Bottles) -> Lesson:
    """With bottles `first` up to `end` replaced, among the unseen ones if they lie there."""
    seen = len(lesson.bottles)
    if end > seen:
        return lesson.but(unseen=lesson.unseen.splice(first - seen, end - seen, others))
    return lesson.but(bottles=lesson.bottles.splice(first, end, others))


def change_bottle(
    lesson: Lesson,
    bottle: int,
    *,
    name: str | None = None,
    price: float | None = None,
    units: Floats | None = None,
) -> Lesson:
    """`units` are the rule's, so scaled ones for scaled traits."""
    old = lesson.all_bottles
    # With the teacher's own numbers it is no longer our example.
    example = old.examples[bottle] and price is None and units is None
    changed = Bottles(
        [old.units[bottle] if units is None else units],
        [old.prices[bottle] if price is None else price],
        [old.names[bottle] if name is None else name],
        [example],
    )
    return _splice(lesson, bottle, bottle + 1, changed)


def add_bottle(lesson: Lesson, at: int) -> Lesson:
    """A bottle at a middling price, with no ticks, and middling numbers for scaled traits."""
    units = np.zeros((1, len(lesson.traits)))
    units[0, 0] = lesson.base_price
    price = 10.0
    if len(lesson.bottles):
        price = significant(float(np.median(lesson.prices)), 2)
        scaled = [trait for trait, span in enumerate(lesson.scaled) if span]
        units[0, scaled] = np.quantile(lesson.units[:, scaled], 0.5, axis=0, method="lower")
    return _splice(lesson, at, at, Bottles(units, [price]))


def duplicate_bottle(lesson: Lesson, bottle: int) -> Lesson:
    return _splice(lesson, bottle, bottle + 1, lesson.all_bottles.take([bottle, bottle]))


def remove_bottle(lesson: Lesson, bottle: int) -> Lesson:
    return _splice(lesson, bottle, bottle + 1, lesson.bottles.take([]))


def arrange(lesson: Lesson, seen: Ints, unseen: Ints) -> Lesson:
    """These bottles to learn from and these to keep unseen, in this order."""
    return lesson.but(bottles=lesson.all_bottles.take(seen), unseen=lesson.all_bottles.take(unseen))


def move_bottle(lesson: Lesson, bottle: int, to: int) -> Lesson:
    """As many bottles as before are learned from."""
    order = np.insert(np.delete(np.arange(len(lesson.all_bottles)), bottle), to, bottle)
    return arrange(lesson, *np.split(order, [len(lesson.bottles)]))


def shuffle(lesson: Lesson, random: "np.random.Generator") -> Lesson:
    order = random.permutation(len(lesson.bottles))
    if (np.diff(order) > 0).all():  # a shuffle that changes nothing looks broken
        order = order[::-1]
    return lesson.but(bottles=lesson.bottles.take(order))


def name_bottles(lesson: Lesson) -> Lesson:
    """Name each nameless bottle after its place, so that it can be found once it has moved."""
    if all(lesson.all_bottles.names):
        return lesson
    return _with_names(lesson, [lesson.name(bottle) for bottle in range(len(lesson.all_bottles))])


def _with_names(lesson: Lesson, names: list[str]) -> Lesson:
    seen = len(lesson.bottles)
    return lesson.but(
        bottles=lesson.bottles.with_names(names[:seen]),
        unseen=lesson.unseen.with_names(names[seen:]),
    )


def with_words(lesson: Lesson, words: Words) -> Lesson:
    """Names made from the old words, such as “Row 12” and “base price”, follow the new ones."""
    old, traits = lesson.words, lesson.traits
    free = words.base.strip().casefold() not in _plain_names(lesson)
    if lesson.base_price and traits[0] in (old.base, BASE_PRICE) and free:
        traits = (words.base, *traits[1:])
    if words.bottle != old.bottle:
        numbered = re.compile(rf"{re.escape(capital(old.bottle))} ([0-9]+)")
        names = [
            words.numbered(int(match[1])) if (match := numbered.fullmatch(name)) else name
            for name in lesson.all_bottles.names
        ]
        if tuple(names) != lesson.all_bottles.names:
            lesson = _with_names(lesson, names)
    return lesson.but(words=words, traits=traits)


def _plain_names(lesson: Lesson) -> list[str]:
    return [trait.strip().casefold() for trait in lesson.traits]


def pick_traits(lesson: Lesson, traits: Sequence[int]) -> Lesson:
    """Only these traits, in this order."""
    kept = list(traits)
    return lesson.but(
        bottles=lesson.bottles.with_units(lesson.units[:, kept]),
        unseen=lesson.unseen.with_units(lesson.unseen.units[:, kept]),
        traits=tuple(lesson.traits[trait] for trait in kept),
        start=lesson.start[kept],
        scaled=tuple(lesson.scaled[trait] for trait in kept),
        references=tuple(lesson.references[trait] for trait in kept),
        base_price=lesson.base_price and kept[:1] == [0],
    )


def add_trait(lesson: Lesson, name: str, at: int, unit: float = 0) -> Lesson:
    """It starts where the other weights do, if they all start alike."""
    start = lesson.start[0] if np.ptp(lesson.start) == 0 else START
    return lesson.but(
        bottles=lesson.bottles.with_units(np.insert(lesson.units, at, unit, axis=1)),
        unseen=lesson.unseen.with_units(np.insert(lesson.unseen.units, at, unit, axis=1)),
        traits=(*lesson.traits[:at], name, *lesson.traits[at:]),
        start=np.insert(lesson.start, at, start),
        scaled=(*lesson.scaled[:at], None, *lesson.scaled[at:]),
        references=(*lesson.references[:at], None, *lesson.references[at:]),
    )


def rename_trait(lesson: Lesson, trait: int, name: str) -> Lesson:
    return lesson.but(traits=(*lesson.traits[:trait], name, *lesson.traits[trait + 1 :]))


def with_base_price(lesson: Lesson, wanted: bool = True) -> Lesson:
    if wanted == lesson.base_price:
        return lesson
    if not wanted:
        return pick_traits(lesson, range(1, len(lesson.traits)))
    names, base = _plain_names(lesson), lesson.words.base
    for at, name in enumerate(names):
        if name not in (BASE_PRICE, base.strip().casefold()):
            continue
        if (lesson.all_bottles.units[:, at] == 1).all():  # as in bottles exported and read back
            others = [*range(at), *range(at + 1, len(names))]
            return pick_traits(lesson, [at, *others]).but(base_price=True)
        # A column of a price list can have this name too.
        lesson = rename_trait(lesson, at, f"{lesson.traits[at][:190]} (column)")
    return add_trait(lesson, base, 0, unit=1).but(base_price=True)
