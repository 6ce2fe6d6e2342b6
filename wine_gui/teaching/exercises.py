"""Exercises for a pencil, worked as a student would: each number rounded before it is used."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np

from wine_gui.model import edits
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import RATE, Lesson
from wine_gui.model.rule import Rule
from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import precise, rounded

MOST_VERSIONS = 200
_TRAITS, _BOTTLES = 6, 6  # what fits across and down one page
_FRESH_TRAITS = 4

Decimals = tuple[Decimal, ...]


@dataclass(frozen=True)
class PencilStep:
    number: int  # from 1
    bottle: int
    units: Decimals
    price: Decimal
    before: Decimals
    guess: Decimal
    error: Decimal
    changes: Decimals
    totals: Decimals | None  # once a round, at the round's end: its changes added up,
    means: Decimals | None  # and their mean
    after: Decimals

    @property
    def squares(self) -> Decimal:
        return sum((unit * unit for unit in self.units), Decimal(0))


@dataclass(frozen=True)
class Exercise:
    lesson: Lesson  # just the bottles and traits on the sheet
    places: int  # every written number is rounded to this many
    steps: tuple[PencilStep, ...]
    origin: str  # how it differs from the lesson it came from, if it does

    def guess(self, units: Decimals, weights: Decimals) -> Decimal:
        return _guess(units, weights, self.places)


def _decimals(values: Floats) -> Decimals:
    return tuple(Decimal(f"{value:.12g}") for value in values)


def _guess(units: Decimals, weights: Decimals, places: int) -> Decimal:
    products = (unit * weight for unit, weight in zip(units, weights, strict=True))
    return rounded(sum(products, Decimal(0)), places)


def _fraction(rate: float) -> Fraction:
    return Fraction(rate).limit_denominator(10_000)


def rate_text(rate: float) -> str:
    """0.1, or 1/35 for a rate with no short decimal."""
    return precise(rate) if 10_000 % _fraction(rate).denominator == 0 else str(_fraction(rate))


def by_pencil(lesson: Lesson, places: int = 2, origin: str = "") -> Exercise:
    """One round, or two if the bottles are few."""
    count, weights = len(lesson.bottles), _decimals(lesson.start)
    rate = _fraction(lesson.rate)
    steps: list[PencilStep] = []
    for index in range(count * (2 if 2 * count <= _BOTTLES else 1)):
        bottle = index % count
        units, price = _decimals(lesson.units[bottle]), _decimals(lesson.prices)[bottle]
        guess = _guess(units, weights, places)
        error = price - guess
        times, over = rate.numerator, Decimal(rate.denominator)
        if lesson.rule is Rule.CLOSE_THE_GAP:
            times, over = 1, sum((unit * unit for unit in units), Decimal(0)) or Decimal(1)
        moves = changes = tuple(rounded(error * unit * times / over, places) for unit in units)
        totals = means = None
        if lesson.rule.is_batch and bottle < count - 1:
            moves = (Decimal(0),) * len(units)
        elif lesson.rule.is_batch:
            saved = [*(step.changes for step in steps[index - bottle :]), changes]
            totals = tuple(sum(column, Decimal(0)) for column in zip(*saved, strict=True))
            moves = means = tuple(rounded(total / count, places) for total in totals)
        after = tuple(weight + move for weight, move in zip(weights, moves, strict=True))
        steps.append(
            PencilStep(
                index + 1,
                bottle,
                units,
                price,
                weights,
                guess,
                error,
                changes,
                totals,
                means,
                after,
            )
        )
        weights = after
    return Exercise(lesson, places, tuple(steps), origin)


def make_exercises(lesson: Lesson, versions: int = 1, seed: int = 0) -> list[Exercise]:
    """One version has the lesson's own numbers if they suit a pencil; any other has fresh ones."""
    if not len(lesson.bottles):
        raise Refusal(f"A worksheet needs at least one {lesson.words.bottle}; the lesson has none.")
    if not 1 <= versions <= MOST_VERSIONS:
        raise Refusal(f"A worksheet can have 1 to {MOST_VERSIONS} versions, not {versions:,}.")
    if versions == 1 and (own := own_exercise(lesson)):
        return [own]
    made: dict[tuple[object, ...], Exercise] = {}
    draws = _draws(lesson, Random(str(seed)))
    while len(made) < versions:
        exercise = next(draws)
        errors = tuple(step.error for step in exercise.steps)
        if min(errors) <= -1 and max(errors) >= 1 and _is_tame(exercise):
            made.setdefault(errors, exercise)
    return list(made.values())


def _is_short(values: Floats, places: int, largest: float) -> bool:
    return all(
        abs(value) <= largest and rounded(value, places) == value
        for value in _decimals(values.ravel())
    )


def _is_tame(exercise: Exercise) -> bool:
    """Whether every answer fits its box."""
    return all(
        abs(value) < 10 ** (6 - exercise.places)
        for step in exercise.steps
        for value in (step.guess, step.error, *step.changes, *step.after)
    )


def _first_bottles(lesson: Lesson) -> Lesson:
    return lesson.but(bottles=lesson.bottles.take(np.arange(min(len(lesson.bottles), _BOTTLES))))


def own_exercise(lesson: Lesson) -> Exercise | None:
    """With the lesson's own numbers; None if they do not suit a pencil."""
    few, rate = _first_bottles(lesson), _fraction(lesson.rate)
    plain_rate = (
        abs(rate - lesson.rate) <= 1e-9 * lesson.rate
        and rate.numerator < 1000
        and (rate.denominator <= 100 or 10_000 % rate.denominator == 0)
    )
    if not (
        len(lesson.traits) <= _TRAITS
        and (plain_rate or not lesson.rule.has_rate)
        and _is_short(few.units, 2, 100)
        and _is_short(np.append(few.prices, few.start), 2, 9999)
    ):
        return None
    origin = ""
    if len(few.bottles) < len(lesson.bottles):
        origin = f"These are the first {_BOTTLES} of {lesson.words.count(len(lesson.bottles))}."
    for places in (2, 3, 4):
        exercise = by_pencil(few, places, origin)
        # Changes that round away to a digit or none would teach nothing.
        biggest = max(abs(change) for step in exercise.steps for change in step.changes)
        if biggest.scaleb(places) >= 50:
            return exercise if _is_tame(exercise) else None
    return None


def _draws(lesson: Lesson, random: Random) -> Iterator[Exercise]:
    """The lesson's traits and rule with ever new numbers; its units too, if they are simple."""
    few = _first_bottles(lesson)
    loudness = few.bottles.fit.squared_norms
    keeps_units = (
        len(lesson.traits) <= _TRAITS
        and len(few.bottles) >= 4
        and _is_short(few.units, 1, 2)
        and bool((few.units >= 0).all() and (loudness >= 0.25).all())
    )
    if not keeps_units:
        kept = min(len(lesson.traits), _FRESH_TRAITS + lesson.base_price)
        few = edits.pick_traits(lesson, range(kept))
    # A yes-or-no trait stays one.
    choices: list[tuple[float, ...]] = [
        (0, 1) if set(units) == {0, 1} else (0, 0.5, 1, 1) for units in few.units.T
    ]
    if lesson.base_price:
        choices[0] = (1,)
    loudest = loudness.max() if keeps_units else len(choices)
    simple = lesson.rate > 0 and _is_short(np.array([lesson.rate]), 1, 5 / loudest)
    few = few.but(rate=lesson.rate if simple else RATE, scaled=())
    origin = "The numbers are made up for this sheet."
    if len(few.traits) < len(lesson.traits):
        origin += f" It uses {len(few.traits)} of the {len(lesson.traits)} traits."

    while True:
        if keeps_units:
            order = random.sample(range(len(few.bottles)), len(few.bottles))
            units, names = few.units[order], [few.names[bottle] for bottle in order]
        else:
            units = np.array([[random.choice(each) for each in choices] for _ in range(_BOTTLES)])
            names = None
            if not (units.any(axis=0).all() and units.any(axis=1).all()):
                continue
        worth = np.array([random.randint(2, 24) for _ in choices])
        prices = [
            max(1, round(price) + random.randint(-2, 2)) for price in (units @ worth).tolist()
        ]
        start = np.array([random.randint(5, 12)])
        yield by_pencil(few.but(bottles=Bottles(units, prices, names), start=start), 2, origin)


def recipe(lesson: Lesson) -> list[tuple[str, str]]:
    """The four stages of a step, each with how it is worked out."""
    by = "× learning rate" if lesson.rule.has_rate else "÷ sum of squared units"
    move = "the round’s mean change" if lesson.rule.is_batch else "change"
    return [
        ("guess", "unit × weight, added up"),
        ("error", f"{lesson.words.price} − guess"),
        ("change", f"error × unit {by}"),
        ("new weight", f"weight + {move}"),
    ]
