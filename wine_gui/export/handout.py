"""What the deck and the spreadsheet say and show alike."""

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats, quietly
from wine_gui.views.theme import LIGHT

# A handout carries no fonts, and this one or its twin is on every computer.
TYPEFACE = "Arial"
MOST_LINES = len(LIGHT.traits)  # as many as there are colours


def lesson_title(lesson: Lesson) -> str:
    words = lesson.words
    return lesson.title or f"Learning the {words.price} from {words.count(len(lesson.bottles))}"


def in_currency(what: str, lesson: Lesson) -> str:
    return f"{what} ({lesson.words.currency})" if lesson.words.currency else what


@quietly
def movers(lesson: Lesson, weights: Floats) -> list[int]:
    """All the traits, or those whose weights have moved the guesses most since the start."""
    moved = np.abs(weights - lesson.start) * lesson.bottles.fit.trait_norms
    return sorted(np.argsort(-moved, kind="stable")[:MOST_LINES].tolist())


def line_colours(lesson: Lesson, shown: list[int]) -> list[str]:
    return LIGHT.apart([LIGHT.trait(lesson, trait) for trait in shown])
