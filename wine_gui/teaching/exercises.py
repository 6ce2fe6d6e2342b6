"""Exercises for a pencil, worked as a student would: each number rounded before it is used."""

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Floats
from wine_gui.teaching import pencil
from wine_gui.teaching.numbers import precise, priced, rounded, write

MOST_TRAITS, MOST_BOTTLES = 6, 6  # what fits across and down one page
MOST_UNSEEN = 2
_SAME_RATE = 1e-9  # a rate within this share of a fraction was typed as that fraction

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
        return pencil.squares(self.units)


@dataclass(frozen=True)
class Exercise:
    lesson: Lesson  # just the bottles and traits on the sheet
    places: int  # every written number is rounded to this many
    steps: tuple[PencilStep, ...]
    origin: str = ""  # how it differs from the lesson it came from, if it does
    measure: str = ""  # what its prices count, such as "thousand"
    new_units: Decimals | None = None  # of a case for the student to guess
    is_own: bool = False  # the window takes the same steps
    final: Decimals | None = None  # the whole run's weights, if the sheet's last are still far off

    @property
    def learned(self) -> Decimals:
        """The weights that the student reads, and guesses new cases with."""
        return self.final or self.steps[-1].after

    @property
    def learned_name(self) -> str:
        return "the final weights" if self.final else "your last weights"

    def guess(self, units: Decimals, weights: Decimals) -> Decimal:
        return rounded(pencil.guess(units, weights), self.places)

    def cost(self, amount: Decimal) -> str:
        currency = self.lesson.words.currency
        text = priced(write(amount, cents=bool(currency) and not self.measure), currency)
        return f"{text} {self.measure}".strip()

    @property
    def is_tame(self) -> bool:
        """Whether every answer fits its box."""
        return all(
            abs(value) < 10 ** (6 - self.places)
            for step in self.steps
            for value in (step.guess, step.error, *step.changes, *step.after)
        )


def decimals(values: Floats) -> Decimals:
    return tuple(Decimal(f"{value:.12g}") for value in values)


def _fraction(rate: float) -> Fraction:
    return Fraction(rate).limit_denominator(10_000)


def rate_text(rate: float) -> str:
    """0.1, or 1/35 for a rate with no short decimal."""
    return precise(rate) if 10_000 % _fraction(rate).denominator == 0 else str(_fraction(rate))


def by_pencil(lesson: Lesson, places: int = 2) -> Exercise:
    """One round, or two if the bottles are few."""
    count, weights = len(lesson.bottles), decimals(lesson.start)
    rate, prices = _fraction(lesson.rate), decimals(lesson.prices)
    steps: list[PencilStep] = []
    for index in range(count * (2 if 2 * count <= MOST_BOTTLES else 1)):
        bottle = index % count
        units, price = decimals(lesson.units[bottle]), prices[bottle]
        guess = rounded(pencil.guess(units, weights), places)
        error = pencil.error(price, guess)
        times, over = Decimal(rate.numerator), Decimal(rate.denominator)
        if not lesson.rule.has_rate:
            times, over = Decimal(1), pencil.squares(units)
        moves = changes = tuple(
            rounded(pencil.change(error, unit, times, over), places) for unit in units
        )
        totals = means = None
        if lesson.rule.is_batch and bottle < count - 1:
            moves = (Decimal(0),) * len(units)
        elif lesson.rule.is_batch:
            saved = [*(step.changes for step in steps[index - bottle :]), changes]
            totals = tuple(sum(column, Decimal(0)) for column in zip(*saved, strict=True))
            moves = means = tuple(rounded(total / count, places) for total in totals)
        after = tuple(weight + move for weight, move in zip(weights, moves, strict=True))
        worked = (guess, error, changes, totals, means, after)
        steps.append(PencilStep(index + 1, bottle, units, price, weights, *worked))
        weights = after
    return Exercise(lesson, places, tuple(steps))


def is_short(values: Floats, places: int, largest: float) -> bool:
    return all(
        abs(value) <= largest and rounded(value, places) == value
        for value in decimals(values.ravel())
    )


def _first_bottles(lesson: Lesson) -> Lesson:
    seen, unseen = (
        bottles.take(np.arange(min(len(bottles), most)))
        for bottles, most in ((lesson.bottles, MOST_BOTTLES), (lesson.unseen, MOST_UNSEEN))
    )
    return lesson.but(bottles=seen, unseen=unseen)


def own_exercise(lesson: Lesson) -> Exercise | None:
    """With the lesson's own numbers; None if they do not suit a pencil."""
    few, rate = _first_bottles(lesson), _fraction(lesson.rate)
    plain_rate = (
        abs(rate - lesson.rate) <= _SAME_RATE * lesson.rate
        and rate.numerator < 1000
        and (rate.denominator <= 100 or 10_000 % rate.denominator == 0)
    )
    if not (
        len(lesson.traits) <= MOST_TRAITS
        and (plain_rate or not lesson.rule.has_rate)
        and is_short(few.all_bottles.units, 2, 100)
        and is_short(np.append(few.all_bottles.prices, few.start), 2, 9999)
    ):
        return None
    origin = ""
    if len(few.bottles) < len(lesson.bottles):
        origin = f"These are the first {MOST_BOTTLES} of {lesson.words.count(len(lesson.bottles))}."
    for places in (2, 3, 4):
        exercise = replace(by_pencil(few, places), origin=origin, is_own=True)
        # Changes that round away to a digit or none would teach nothing.
        biggest = max(abs(change) for step in exercise.steps for change in step.changes)
        if biggest.scaleb(places) >= 50:
            return exercise if exercise.is_tame else None
    return None
