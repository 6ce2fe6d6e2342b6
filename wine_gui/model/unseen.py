"""Keeping bottles out of learning, to see how the weights do on ones that they have never met."""

import numpy as np

from wine_gui.model import edits, scaling
from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats, Ints
from wine_gui.refusal import Refusal
from wine_gui.typed import read_number


def seeded_order(lesson: Lesson, count: int, seed: int) -> Ints:
    """The first `count` bottles in a random order that owes nothing to the order they came in."""
    bottles = lesson.all_bottles
    own = scaling.own_units(lesson, bottles.units[:count])
    fingerprints = (own * np.sqrt(np.arange(2, own.shape[1] + 2))).sum(axis=1)
    by_content = np.lexsort((fingerprints, bottles.prices[:count]))
    # NumPy promises that this older generator's numbers never change.
    return by_content[np.random.RandomState(seed % 2**32).permutation(count)]


def count_of(lesson: Lesson, wanted: str | float) -> int:
    """How many bottles `40`, `"40"`, `"20%"` or `0.2` stands for."""
    text = str(wanted).strip()
    try:
        number = read_number(text.removesuffix("%"))
    except Refusal:
        number = -1
    share = number / 100 if text.endswith("%") else number
    if 0 < share < 1:
        count = max(1, round(share * len(lesson.all_bottles)))
    elif number >= 0 and number % 1 == 0:
        count = round(share * len(lesson.all_bottles)) if text.endswith("%") else int(number)
    else:
        raise Refusal(f"“{text[:30]}” is not a count like 40 or a share like 20%.")
    _check_count(lesson, count)
    return count


def _check_count(lesson: Lesson, unseen: int) -> None:
    words, total = lesson.words, len(lesson.all_bottles)
    if unseen and unseen >= total:
        raise Refusal(
            f"Of the {words.count(total)}, at least one must be left for the rule to learn from."
        )


def choose_unseen(lesson: Lesson, count: int, seed: int = 1) -> Lesson:
    """So many bottles unseen, chosen by the seed from all of them."""
    total = len(lesson.all_bottles)
    if count:
        lesson = edits.name_bottles(lesson)
    return _keep_unseen(lesson, np.sort(seeded_order(lesson, total, seed)[:count]))


def mark_unseen(lesson: Lesson, bottle: int, unseen: bool = True) -> Lesson:
    """The bottle crosses the line: it becomes the first unseen one, or the last learned from."""
    others = np.arange(len(lesson.bottles), len(lesson.all_bottles))
    others = others[others != bottle]
    return _keep_unseen(edits.name_bottles(lesson), np.append(bottle, others) if unseen else others)


def _keep_unseen(lesson: Lesson, unseen: Ints) -> Lesson:
    seen = np.setdiff1d(np.arange(len(lesson.all_bottles)), unseen)
    _check_count(lesson, len(unseen))
    changed = edits.arrange(lesson, seen, unseen)
    # Unseen bottles have no say in the scaling either. One that we did not choose is left alone.
    if any(lesson.scaled) and scaling.scale(lesson) is lesson:
        return scaling.scale(changed)
    return changed


def unseen_miss(lesson: Lesson, weights: Floats) -> float | None:
    """The typical miss on the unseen bottles, if there are any."""
    if not len(lesson.unseen):
        return None
    return float(lesson.unseen.fit.miss(weights))
