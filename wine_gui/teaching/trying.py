"""Trying a new case: what to ask for, in the table's own units, and the guess for the answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson, column_and_value
from wine_gui.model.preparing import categories
from wine_gui.model.scaling import own_units, scaled_units
from wine_gui.model.values import Floats
from wine_gui.teaching import pencil
from wine_gui.teaching.equation import Term
from wine_gui.teaching.numbers import amount, cent_places, given, places_for, rounded, sample
from wine_gui.teaching.working import sign_for


class Kind(Enum):
    NUMBER = auto()
    TICK = auto()
    CHOICE = auto()


@dataclass(frozen=True)
class Input:
    """One column of the table. Its answer is a number, 0 or 1, or the index of a choice."""

    name: str
    kind: Kind
    traits: tuple[int | None, ...]  # one; or one a choice, with None for the reference
    choices: tuple[str, ...] = ()


def inputs_of(lesson: Lesson) -> tuple[Input, ...]:
    grouped: dict[str, dict[str, int | None]] = {}
    if len(lesson.bottles):
        grouped = {column: dict(values) for column, values in categories(lesson).items()}
    for trait, reference in enumerate(lesson.references):
        if reference is not None:
            column, value = column_and_value(lesson.traits[trait])
            grouped.setdefault(column, {reference: None})[value] = trait
    column_of = {trait: column for column, values in grouped.items() for trait in values.values()}
    inputs: dict[object, Input] = {}
    for trait in range(lesson.base_price, len(lesson.traits)):
        if (name := column_of.get(trait)) is not None:
            values = grouped[name]
            inputs[name] = Input(name, Kind.CHOICE, tuple(values.values()), tuple(values))
            continue
        # Without a base price the traits are the lesson's own kind, which may take half a unit.
        is_tick = (
            lesson.base_price and not lesson.scaled[trait] and lesson.bottles.extents.ticks[trait]
        )
        inputs[trait] = Input(lesson.traits[trait], Kind.TICK if is_tick else Kind.NUMBER, (trait,))
    return tuple(inputs.values())


def usual_answers(lesson: Lesson, inputs: tuple[Input, ...]) -> list[float]:
    """A plausible case to begin from: the first bottle, with measurements at a round middle."""
    if not len(lesson.bottles):
        return [0.0] * len(inputs)
    own = own_units(lesson, sample(lesson.units))
    answers = []
    for each in inputs:
        if each.kind is Kind.CHOICE:
            ticked = [trait is not None and bool(own[0, trait]) for trait in each.traits]
            answers.append(float(np.argmax(ticked)))
            continue
        column = own[:, each.traits[0]]
        if column.min() >= 0 and column.max() == 1:
            answers.append(float(column[0]))
        else:
            middle = float(np.sort(column)[len(column) // 2])
            answers.append(float(rounded(middle, places_for(float(np.ptp(column)) or middle, 2))))
    return answers


def units_for(lesson: Lesson, inputs: tuple[Input, ...], answers: list[float]) -> Floats:
    own = np.zeros(len(lesson.traits))
    own[: lesson.base_price] = 1
    for each, answer in zip(inputs, answers, strict=True):
        is_choice = each.kind is Kind.CHOICE
        if (trait := each.traits[int(answer) if is_choice else 0]) is not None:
            own[trait] = 1 if is_choice else answer
    return scaled_units(lesson, own)


def guess_for(lesson: Lesson, units: Floats, weights: Floats, terms: Sequence[Term] = ()) -> str:
    """Such as "sales 11.81"; with a ≈ if the shown `terms` would give another last digit."""
    words, guess = lesson.words, float(rule.guess(units, weights))
    shown = given(guess, cent_places(lesson), bool(words.currency))
    if terms and sign_for(_by_pencil(lesson, units, terms), shown) == "≈":
        return f"{words.price} ≈ {amount(guess, lesson)}"
    return f"{words.price} {amount(guess, lesson)}"


def _by_pencil(lesson: Lesson, units: Floats, terms: Sequence[Term]) -> Decimal:
    """The guess that a student would get from the equation as it is shown."""
    own = own_units(lesson, units).tolist()
    factors = [Decimal(1 if term.trait is None else repr(own[term.trait])) for term in terms]
    return pencil.guess(factors, [term.value for term in terms])


def beyond(lesson: Lesson, units: Floats) -> str:
    """A warning for a case unlike any that was learned from; else empty."""
    if not len(lesson.bottles):
        return ""
    extents = lesson.bottles.extents
    outside = np.flatnonzero((units < extents.lows) | (units > extents.highs))
    if not len(outside):
        return ""
    trait = outside[0]
    side = "little" if units[trait] < extents.lows[trait] else "much"
    return f"No {lesson.words.bottle} that it learned from has this {side} {lesson.traits[trait]}."
