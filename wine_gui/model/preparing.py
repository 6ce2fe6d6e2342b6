"""Preparing a table, so that the rule reaches the textbook's answer at the first try."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from wine_gui import limits
from wine_gui.model import edits, scaling
from wine_gui.model.closeness import CLOSE
from wine_gui.model.fit import Fit
from wine_gui.model.lesson import Lesson, column_and_value
from wine_gui.model.rates import safe_rate
from wine_gui.model.run import Run
from wine_gui.model.tuning import excess, tune
from wine_gui.model.unseen import seeded_order
from wine_gui.model.verdict import Outcome, judge
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal

_SEED = 0


class Part(Enum):
    """The steps of preparing, in their order."""

    BASE_PRICE = auto()
    REFERENCES = auto()
    SCALE = auto()
    SHUFFLE = auto()
    START = auto()
    RATE = auto()  # and the number of rounds


ALL = frozenset(Part)


class Shortfall(Enum):
    """Why a run does not end close to the best fit."""

    BLOWS_UP = "The learning rate is too large for these units, so the run blows up."
    NO_BASE_PRICE = "Without a base, the guess cannot start anywhere but at 0."
    UNSCALED = "Unscaled, a rate that is safe for the large numbers hardly moves the other weights."
    NO_RATE = "Closing each gap completely never stops chasing the latest row."
    CHOSEN_NUMBERS = "Another rate or number of rounds would come closer."
    TOO_SLOW = (
        "No run of up to a million rounds comes within 5% of the best fit. Some traits move so "
        "nearly together, or one value lies so far out, that the rule can hardly sort them out."
    )


@dataclass(frozen=True)
class Prepared:
    lesson: Lesson
    done: tuple[Part, ...]  # the parts asked for that had something to do
    miss: float  # at the end of the run; infinite if it blows up
    best_miss: float  # of least squares with a base price
    average_miss: float
    shortfall: Shortfall | None


def needs_preparing(lesson: Lesson) -> bool:
    """Not if it is like the six bottles: units within 0–1, and weights that meet every price."""
    if not len(lesson.bottles):
        return False
    return (
        any(lesson.scaled)
        or any(lesson.references)
        or not _within_0_to_1(lesson)
        or lesson.bottles.fit.min_rmse > 0
    )


def _within_0_to_1(lesson: Lesson) -> bool:
    extents = lesson.bottles.extents
    return bool(extents.lows.min() >= 0 and extents.highs.max() <= 1)


def prepare(
    lesson: Lesson,
    parts: Collection[Part] = ALL,
    chosen: Mapping[str, object] | None = None,
    progress: Progress = unwatched,
) -> Prepared:
    """`chosen` holds a rate, rounds or start that someone picked, and that stays as it is."""
    chosen = chosen or {}
    lesson, done = reshape(lesson, parts)
    if Part.START in parts and "start" not in chosen:
        lesson = lesson.but(start=0)
        done.append(Part.START)
    lesson = with_chosen(lesson, chosen)
    free = [Part.RATE in parts and name not in chosen for name in ("rate", "rounds")]
    if any(free):
        lesson = tune(lesson, free[0], free[1], part(progress, 0.25, 0.95))
        done.append(Part.RATE)
    miss, best = _end_miss(lesson), _best_miss(lesson)
    shortfall = _shortfall(lesson, miss, best, tuned=all(free))
    return Prepared(lesson, tuple(done), miss, best, lesson.bottles.average_miss, shortfall)


def reshape(lesson: Lesson, parts: Collection[Part]) -> tuple[Lesson, list[Part]]:
    """The parts that change the table itself, and which of them had something to do."""
    done = []
    for each, change in (
        (Part.BASE_PRICE, _with_base_price),
        (Part.REFERENCES, _with_references),
        (Part.SCALE, scaling.scale),
        (Part.SHUFFLE, _shuffled),
    ):
        if each in parts and (changed := change(lesson)) is not lesson:
            lesson = changed
            done.append(each)
    return lesson, done


def tune_for_me(lesson: Lesson, progress: Progress = unwatched) -> Prepared:
    """A lesson like the six bottles needs only its rate and its rounds."""
    return prepare(lesson, ALL if needs_preparing(lesson) else {Part.RATE}, progress=progress)


def with_safe_rate(lesson: Lesson) -> Lesson:
    """For a lesson left as it is, but whose rate nobody chose: one that does not blow up."""
    if judge(Run(lesson)).outcome is Outcome.BLOWS_UP:
        return lesson.but(rate=safe_rate(lesson))
    return lesson


def with_chosen(lesson: Lesson, chosen: Mapping[str, object]) -> Lesson:
    """A refusal names the option that it is about."""
    for name, value in chosen.items():
        try:
            lesson = lesson.but(**{name: value})
        except Refusal as refusal:
            raise Refusal(f"--{name}: {refusal}") from None
    return lesson


def categories(lesson: Lesson) -> dict[str, dict[str, int]]:
    """Column → value → trait, for ticks named “column: value” of which each bottle has one.

    So a category whose reference no bottle has, as one typed into the grid, gets another.
    """
    named: dict[str, dict[str, int]] = defaultdict(dict)
    for trait in np.flatnonzero(lesson.bottles.extents.ticks).tolist():
        column, value = column_and_value(lesson.traits[trait])
        if column != lesson.traits[trait]:
            named[column][value] = trait
    units = lesson.all_bottles.units
    return {
        column: values
        for column, values in named.items()
        if len(values) > 1 and (units[:, list(values.values())].sum(axis=1) == 1).all()
    }


def _with_base_price(lesson: Lesson) -> Lesson:
    """Ticks such as cabernet and viognier, one on every bottle, are a base price already.

    Another would only make their weights impossible to tell apart. It is still added where a
    category's reference will make way for it, or where measurements are better off with it.
    """
    if lesson.base_price or not len(lesson.bottles):
        return lesson
    if not categories(lesson) and _within_0_to_1(lesson):
        extents = lesson.bottles.extents
        ticks = lesson.units[:, extents.ticks & (extents.highs > extents.lows)]
        if ticks.size and Fit(ticks, np.ones(len(ticks))).min_rmse == 0:
            return lesson
    count, traits = lesson.all_bottles.units.shape
    if traits == limits.TRAITS or count * (traits + 1) > limits.UNITS:
        return lesson
    return edits.with_base_price(lesson)


def _with_references(lesson: Lesson) -> Lesson:
    """Each category's first value, by the alphabet, is left to the base price."""
    found = categories(lesson) if lesson.base_price else {}
    if not found:
        return lesson
    references, dropped = list(lesson.references), set()
    for values in found.values():
        used = [value for value, trait in values.items() if lesson.units[:, trait].any()]
        first = min(used, key=str.casefold)
        dropped.add(values[first])
        for trait in values.values():
            references[trait] = first
    kept = [trait for trait in range(len(lesson.traits)) if trait not in dropped]
    return edits.pick_traits(lesson.but(references=tuple(references)), kept)


def _shuffled(lesson: Lesson) -> Lesson:
    order = seeded_order(lesson, len(lesson.bottles), _SEED)
    if lesson.bottles.take(order).with_names(lesson.names) == lesson.bottles:
        return lesson
    lesson = edits.name_bottles(lesson)
    return lesson.but(bottles=lesson.bottles.take(order))


def _end_miss(lesson: Lesson) -> float:
    run = Run(lesson)
    return np.inf if run.blew_up else float(lesson.bottles.fit.miss(run.weights(run.end)))


def _best_miss(lesson: Lesson) -> float:
    if lesson.base_price or not len(lesson.bottles):
        return lesson.bottles.fit.min_rmse
    return Fit(np.insert(lesson.units, 0, 1, axis=1), lesson.prices).min_rmse


def _shortfall(lesson: Lesson, miss: float, best: float, tuned: bool) -> Shortfall | None:
    if excess(lesson, miss, best) <= CLOSE:
        return None
    if miss == np.inf:
        return Shortfall.BLOWS_UP
    if excess(lesson, lesson.bottles.fit.min_rmse, best) > CLOSE / 2:
        return Shortfall.NO_BASE_PRICE
    if scaling.scale(lesson) is not lesson:
        return Shortfall.UNSCALED
    if not lesson.rule.has_rate:
        return Shortfall.NO_RATE
    return Shortfall.TOO_SLOW if tuned else Shortfall.CHOSEN_NUMBERS
