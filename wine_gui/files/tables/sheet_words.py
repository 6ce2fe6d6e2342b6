"""A category as one column of words in the sheet, though the lesson has a trait for each value.

The rows with none of its traits have its reference value. A category that was typed has the
reference “blank” until the lesson is prepared.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import labels
from wine_gui.files.tables.columns import BLANK
from wine_gui.model import edits
from wine_gui.model.lesson import Lesson, column_and_value
from wine_gui.model.values import Floats, tidy


def columns(lesson: Lesson) -> list[list[int]]:
    """The traits behind each column, without the base price."""
    return _grouped(lesson.traits, lesson.references)[lesson.base_price :]


@lru_cache(maxsize=1)  # every cell that is painted asks
def _grouped(traits: tuple[str, ...], references: tuple[str | None, ...]) -> list[list[int]]:
    groups = defaultdict(list)
    for trait, (name, reference) in enumerate(zip(traits, references, strict=True)):
        groups[name if reference is None else column_and_value(name)[0], reference].append(trait)
    return list(groups.values())


def is_category(lesson: Lesson, traits: list[int]) -> bool:
    return lesson.references[traits[0]] is not None


def heading(lesson: Lesson, traits: list[int]) -> str:
    name = lesson.traits[traits[0]]
    return column_and_value(name)[0] if is_category(lesson, traits) else name


def names_under(lesson: Lesson, traits: list[int], text: str) -> list[str]:
    """The traits' names once their column has this heading."""
    if not is_category(lesson, traits):
        return [text]
    return [labels.value_trait(text, value) for value in _values(lesson, traits)]


def words(lesson: Lesson, traits: list[int], own: Floats) -> list[str]:
    """The word for each of these rows of own units."""
    values = [*_values(lesson, traits), lesson.references[traits[0]] or BLANK]
    shown = ["" if value == BLANK else value for value in values]
    ticked = np.column_stack([own[:, traits] != 0, np.ones(len(own), bool)])
    return [shown[value] for value in ticked.argmax(axis=1).tolist()]


def ticks(lesson: Lesson, traits: list[int], cells: Sequence[str]) -> Floats:
    """The own units for these words, a column for each trait."""
    places = {labels.key(value): place for place, value in enumerate(_values(lesson, traits))}
    found = {cell: places.get(labels.key(_value(cell)), -1) for cell in set(cells)}
    return np.equal.outer([found[cell] for cell in cells], range(len(traits))).astype(float)


def with_values(lesson: Lesson, traits: list[int], cells: Sequence[str]) -> Lesson:
    """With a trait for each new word. A column of numbers becomes a category."""
    was_category = is_category(lesson, traits)
    reference = lesson.references[traits[0]] or BLANK
    known = [reference, *(_values(lesson, traits) if was_category else [])]
    values = {labels.key(value): "" for value in known}
    for cell in dict.fromkeys(cells):
        values.setdefault(labels.key(_value(cell)), _value(cell))
    new = [labels.value_trait(heading(lesson, traits), value) for value in values.values() if value]
    limits.check_size(len(lesson.all_bottles), len(lesson.traits) + len(new))
    for at, name in enumerate(new, traits[-1] + 1):
        lesson = edits.add_trait(lesson, name, at)
        references = (*lesson.references[:at], reference, *lesson.references[at + 1 :])
        lesson = lesson.but(references=references)
    return lesson if was_category else without(lesson, traits)


def as_numbers(lesson: Lesson, traits: list[int]) -> Lesson:
    """With a column of zeros in place of a category."""
    return without(edits.add_trait(lesson, heading(lesson, traits), traits[-1] + 1), traits)


def without_unused(lesson: Lesson) -> Lesson:
    """A value that no row has any longer goes, unless its column would go with it."""
    is_used = np.count_nonzero(lesson.all_bottles.units, axis=0)
    unused = []
    for traits in columns(lesson):
        if is_category(lesson, traits):
            idle = [trait for trait in traits if not (is_used[trait] or lesson.scaled[trait])]
            unused += idle[1:] if idle == traits else idle
    return without(lesson, unused) if unused else lesson


def without(lesson: Lesson, traits: Sequence[int]) -> Lesson:
    return edits.pick_traits(lesson, [at for at in range(len(lesson.traits)) if at not in traits])


def _values(lesson: Lesson, traits: list[int]) -> list[str]:
    return [column_and_value(lesson.traits[trait])[1] for trait in traits]


def _value(cell: str) -> str:
    return tidy(cell) or BLANK
