"""The "why" questions of an exercise, asked about what really happens in it."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from wine_gui.model.line import line_traits
from wine_gui.model.round_numbers import round_index, round_number
from wine_gui.model.rule import Rule
from wine_gui.model.scaling import origins_and_spans, own_units
from wine_gui.teaching import pencil
from wine_gui.teaching.exercises import (
    Decimals,
    Exercise,
    PencilStep,
    by_pencil,
    decimals,
    rate_text,
)
from wine_gui.teaching.numbers import bracketed, listed, precise, rounded, rounds, write

_RATES = [round_number(index) for index in range(round_index(0.0001), round_index(50_000) + 1)]
_PAST_CLOSING = 1.001  # a rate that closes the gap, but for its rounding, does not overshoot


@dataclass(frozen=True)
class Question:
    asked: str
    answer: str


def ask(exercise: Exercise) -> list[Question]:
    first = next(step for step in exercise.steps if any(step.changes))
    # The questions on the unseen take the room of the one on units.
    unseen = _unseen(exercise)
    found = (
        _silent(exercise),
        None if unseen else _louder(exercise),
        _sign(exercise),
        _again(exercise, first),
        {
            Rule.NUDGE: _other_rate,
            Rule.CLOSE_THE_GAP: _undone,
            Rule.ONCE_A_ROUND: _order,
        }[exercise.lesson.rule](exercise, first),
        _reading(exercise),
        _new_case(exercise),
        unseen,
    )
    return [question for question in found if question]


def _silent(exercise: Exercise) -> Question | None:
    for step in exercise.steps:
        if step.error and 0 in step.units:
            trait = exercise.lesson.traits[step.units.index(0)]
            return Question(
                f"In step {step.number}, the change for {trait} is 0. Why?",
                "Its unit is 0, so it took no part in the guess and gets no share of the blame: "
                "anything × 0 is 0.",
            )
    return None


def _louder(exercise: Exercise) -> Question | None:
    for step in exercise.steps:
        moved = sorted((abs(change), trait) for trait, change in enumerate(step.changes) if change)
        if moved and moved[0][0] < moved[-1][0]:
            soft, loud = moved[0][1], moved[-1][1]
            traits = exercise.lesson.traits
            return Question(
                f"In step {step.number}, why is the change for {traits[loud]} bigger than the "
                f"change for {traits[soft]}?",
                f"The error is the same for both, but the units are {write(step.units[loud])} and "
                f"{write(step.units[soft])}. A weight with a bigger unit has more say in the "
                "guess, so it takes more of the correction.",
            )
    return None


def _sign(exercise: Exercise) -> Question:
    step = next((step for step in exercise.steps if step.error < 0), None)
    step = step or next(step for step in exercise.steps if step.error)
    sign, side, way = ("negative", "high", "down") if step.error < 0 else ("positive", "low", "up")
    return Question(
        f"Find the first {sign} error. What does its sign say about the guess, and which way "
        "does it push the weights?",
        f"Step {step.number}: the guess of {exercise.cost(step.guess)} is too {side} for "
        f"{exercise.cost(step.price)}. The error of {write(step.error)} pushes {way} every "
        "weight whose unit is above 0.",
    )


def _landing(exercise: Exercise, step: PencilStep, again: Decimal) -> str:
    """Where a new guess falls, compared with the step's own guess and its price."""
    left, price = pencil.error(step.price, again), exercise.cost(step.price)
    if not left:
        return f"{exercise.cost(again)}, exactly {price}"
    if left * step.error < 0:
        return f"{exercise.cost(again)}, which overshoots {price}"
    nearer = "nearer to" if abs(left) < abs(step.error) else "no nearer to"
    return f"{exercise.cost(again)}, {nearer} {price} than {exercise.cost(step.guess)} was"


def _again(exercise: Exercise, step: PencilStep) -> Question:
    lesson = exercise.lesson
    weights, when = step.after, f"straight after step {step.number}"
    why = {
        Rule.NUDGE: f"One step moves the guess by error × rate × the sum of squared units, here "
        f"{write(step.error)} × {rate_text(lesson.rate)} × {write(step.squares)}.",
        Rule.CLOSE_THE_GAP: "Dividing by the squared units makes the changes close the whole gap, "
        "apart from rounding.",
        Rule.ONCE_A_ROUND: f"The mean change serves all the {lesson.words.bottles} at once.",
    }[lesson.rule]
    if lesson.rule.is_batch:
        weights, when = exercise.steps[-1].after, "from your last weights"
    return Question(
        f"Guess {lesson.name(step.bottle)} again, {when}. Where does the guess land, and why?",
        f"{_landing(exercise, step, exercise.guess(step.units, weights))}. {why}",
    )


def _other_rate(exercise: Exercise, step: PencilStep) -> Question:
    lesson = exercise.lesson
    closing = 1 / float(step.squares)
    if lesson.rate > closing * _PAST_CLOSING:
        rate = max((rate for rate in _RATES if rate < closing), default=_RATES[0])
        moral = "A smaller rate takes a smaller share of the error, so it is slower but safer."
    else:
        rate = min(rate for rate in _RATES if rate > closing * 1.1)
        moral = "A bigger rate is not always better: too big a correction makes a new error."
    alone = lesson.but(
        bottles=lesson.bottles.take([step.bottle]), start=list(map(float, step.before)), rate=rate
    )
    redone = by_pencil(alone, exercise.places).steps[0]
    return Question(
        f"Redo step {step.number} with a learning rate of {rate_text(rate)}, then guess the same "
        f"{lesson.words.bottle} again. What does that tell you about choosing a rate?",
        f"The weights become {', '.join(map(write, redone.after))}, and the guess "
        f"{_landing(exercise, step, exercise.guess(step.units, redone.after))}. {moral}",
    )


def _undone(exercise: Exercise, step: PencilStep) -> Question:
    lesson = exercise.lesson
    last = exercise.guess(step.units, exercise.steps[-1].after)
    why = (
        "Yes, apart from rounding: the later steps left this guess alone."
        if last == exercise.guess(step.units, step.after)
        else f"Later steps moved the same weights to suit other {lesson.words.bottles}, and so "
        "undid this correction."
    )
    return Question(
        f"Guess {lesson.name(step.bottle)} once more, from your last weights. Has its correction "
        "lasted? Why?",
        f"{exercise.cost(last)}, against {exercise.cost(step.price)}. {why}",
    )


def _order(exercise: Exercise, step: PencilStep) -> Question:
    return Question(
        f"Would the new weights differ if the {exercise.lesson.words.bottles} came in another "
        "order? Why?",
        "No. Every guess in a round uses the same weights, so the changes are the same in any "
        "order, and so is their mean.",
    )


def _reading(exercise: Exercise) -> Question | None:
    lesson, weights = exercise.lesson, exercise.learned
    if not (traits := line_traits(lesson)):
        return None
    sway = np.abs(np.array(weights, float)) * lesson.bottles.fit.spreads
    trait = max(traits, key=lambda each: sway[each])
    name, weight, words = lesson.traits[trait], weights[trait], lesson.words
    units, why = Decimal(1), f"A weight is what one unit adds, and this one is {write(weight)}."
    differ = f"one has 1 more unit of {name}"
    if lesson.scaled[trait]:
        # A tenth of the span, if that is a whole number; else one of the table's own.
        span = decimals(origins_and_spans(lesson)[1])[trait]
        more = span / 10 if abs(span) >= 10 or abs(span) < 2 else Decimal(1)
        units = more / span
        differ = f"one has {write(more)} more {name}"
        shown = precise(float(units), 4)
        why = f"Scaled, the difference is {shown} of a unit, and a whole unit adds {write(weight)}."
    elif lesson.bottles.extents.ticks[trait]:
        differ = f"only one has “{name}”"
    gap = exercise.guess((units,), (weight,))
    side = "lower" if gap < 0 else "higher"
    given = ""
    if exercise.final:
        pairs = zip(lesson.traits, map(write, exercise.final), strict=True)
        final = listed([" ".join(pair) for pair in pairs], len(lesson.traits))
        given = f"After {rounds(lesson.rounds)}, the final weights are {final}. "
    return Question(
        f"{given}Two {words.bottles} are alike, except that {differ}. By {exercise.learned_name}, "
        "how does its guess compare with the other’s?",
        f"It is {exercise.cost(abs(gap))} {side}. {why}",
    )


def _described(exercise: Exercise, units: Decimals) -> str:
    """A case in the table's own numbers."""
    lesson = exercise.lesson
    own = own_units(lesson, np.array(units, float))
    had = [trait for trait in line_traits(lesson) if own[trait] or not lesson.references[trait]]
    parts = [
        f"“{lesson.traits[trait]}”"
        if lesson.references[trait] and own[trait] == 1
        else f"{lesson.traits[trait]} {precise(own[trait], 9)}"
        for trait in had
    ]
    if len(had) < len(line_traits(lesson)):
        parts.append("0 for the rest" if had else "0 for every trait")
    return listed(parts, len(parts))


def _guessed(exercise: Exercise, units: Decimals) -> tuple[Decimal, str]:
    """The guess from the learned weights, and its sum written out."""
    weights = exercise.learned
    terms = [
        f"{bracketed(write(unit))} × {bracketed(write(weight))}"
        for unit, weight in zip(units, weights, strict=True)
        if unit
    ]
    guess = exercise.guess(units, weights)
    equals = "=" if pencil.guess(units, weights) == guess else "≈"
    return guess, f"{' + '.join(terms) or '0'} {equals} {exercise.cost(guess)}"


def _new_case(exercise: Exercise) -> Question | None:
    lesson, units = exercise.lesson, exercise.new_units
    if units is None or not line_traits(lesson):
        return None
    words = lesson.words
    first = "Scale these into units, then guess" if any(lesson.scaled) else "Guess"
    return Question(
        f"A new {words.bottle} has {_described(exercise, units)}. {first} its {words.price} from "
        f"{exercise.learned_name}.",
        f"{_guessed(exercise, units)[1]}.",
    )


def _unseen(exercise: Exercise) -> Question | None:
    lesson, cases, answers = exercise.lesson, [], []
    prices = decimals(lesson.unseen.prices)
    for bottle, price in enumerate(prices):
        units, name = (
            decimals(lesson.unseen.units[bottle]),
            lesson.name(len(lesson.bottles) + bottle),
        )
        guess, sum_ = _guessed(exercise, units)
        error = rounded(pencil.error(price, guess), exercise.places)
        cases.append(
            f"{name} (units {', '.join(map(write, units))}; {lesson.words.price} "
            f"{exercise.cost(price)})"
        )
        answers.append(f"{name}: {sum_}, so the error is {write(error)}.")
    if not cases:
        return None
    each, them = ("each error", "they") if len(cases) > 1 else ("its error", "it")
    return Question(
        f"The rule never learns from {' or '.join(cases)}. Find {each} from "
        f"{exercise.learned_name}. Why {'are' if len(cases) > 1 else 'is'} {them} a fairer test "
        f"than the {lesson.words.bottles} in your steps?",
        f"{' '.join(answers)} The weights were moved to suit the others, so a small error there "
        "may be only memory. An unseen error shows how they would do on a new case.",
    )
