"""How pinned runs are told apart."""

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.rule import Rule
from wine_gui.teaching.numbers import precise
from wine_gui.views.canvas import Dashes

GHOST_DASHES: tuple[Dashes, ...] = ((2, 3), (7, 3), (9, 3, 2, 3))


def pin_name(pin: Lesson, lesson: Lesson) -> str:
    """A pinned run's rate or rule, and how else it differs from the present run."""
    parts = [f"rate {precise(pin.rate)}"] if pin.rule.has_rate else []
    if pin.rule is not lesson.rule or pin.rule is Rule.CLOSE_THE_GAP:
        parts.insert(0, pin.rule.replace("-", " "))
    if pin.units.shape[1] != lesson.units.shape[1]:
        parts.append("earlier traits")
    elif pin.bottles != lesson.bottles:
        reordered = np.array_equal(np.sort(pin.prices), np.sort(lesson.prices))
        reordered &= not np.array_equal(pin.prices, lesson.prices)
        parts.append("earlier order" if reordered else f"earlier {lesson.words.bottles}")
    elif not np.array_equal(pin.start, lesson.start):
        parts.append("earlier start")
    return ", ".join(parts)
