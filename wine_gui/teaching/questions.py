"""The "why" questions of an exercise, asked about what really happens in it."""

from dataclasses import dataclass
from decimal import Decimal

from wine_gui.model.rule import Rule
from wine_gui.teaching.exercises import Exercise, PencilStep, by_pencil, rate_text
from wine_gui.teaching.numbers import priced, write


@dataclass(frozen=True)
class Question:
    asked: str
    answer: str


def ask(exercise: Exercise) -> list[Question]:
    first = next(step for step in exercise.steps if any(step.changes))
    found = (
        _silent(exercise),
        _louder(exercise),
        _sign(exercise),
        _again(exercise, first),
        {
            Rule.NUDGE: _other_rate,
            Rule.CLOSE_THE_GAP: _undone,
            Rule.ONCE_A_ROUND: _order,
        }[exercise.lesson.rule](exercise, first),
    )
    return [question for question in found if question]


def _cost(exercise: Exercise, amount: Decimal) -> str:
    return priced(write(amount, cents=True), exercise.lesson.words.currency)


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
        f"Step {step.number}: the guess of {_cost(exercise, step.guess)} is too {side} for "
        f"{_cost(exercise, step.price)}. The error of {write(step.error)} pushes {way} every "
        "weight whose unit is above 0.",
    )


def _landing(exercise: Exercise, step: PencilStep, again: Decimal) -> str:
    """Where a new guess falls, compared with the step's own guess and its price."""
    left, price = step.price - again, _cost(exercise, step.price)
    if not left:
        return f"{_cost(exercise, again)}, exactly {price}"
    if left * step.error < 0:
        return f"{_cost(exercise, again)}, which overshoots {price}"
    nearer = "nearer to" if abs(left) < abs(step.error) else "no nearer to"
    return f"{_cost(exercise, again)}, {nearer} {price} than {_cost(exercise, step.guess)} was"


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
    rates = [digit * 10.0**power for power in range(-4, 5) for digit in (1, 2, 5)]
    closing = 1 / float(step.squares)
    if lesson.rate > closing * 1.001:
        rate = max((rate for rate in rates if rate < closing), default=rates[0])
        moral = "A smaller rate takes a smaller share of the error, so it is slower but safer."
    else:
        rate = min(rate for rate in rates if rate > closing * 1.1)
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
        f"{_cost(exercise, last)}, against {_cost(exercise, step.price)}. {why}",
    )


def _order(exercise: Exercise, step: PencilStep) -> Question:
    return Question(
        f"Would the new weights differ if the {exercise.lesson.words.bottles} came in another "
        "order? Why?",
        "No. Every guess in a round uses the same weights, so the changes are the same in any "
        "order, and so is their mean.",
    )
