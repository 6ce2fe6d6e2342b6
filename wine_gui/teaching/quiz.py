"""A guide's question, with its numbers filled in and predict's hints behind it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wine_gui.teaching import predict
from wine_gui.teaching.pages import Quiz
from wine_gui.teaching.placeholders import Facts, fill, find_trait, only_placeholder
from wine_gui.teaching.predict import Question, Slip, seen

_AGAIN = "Read the page again, and look at the numbers on screen."
# Answers that the list or a chart would show.
_ON_SCREEN = ("guess", "error", "gap", "change", "guess again", "miss")


class Choice(NamedTuple):
    text: str
    hint: str | None  # None for the right one


def choices(quiz: Quiz) -> list[Choice]:
    hints, made = dict(quiz.hints), []
    for text in quiz.choices:
        hint = fill(hints.get(text) or quiz.hint or _AGAIN, quiz.goal)
        made.append(Choice(fill(text, quiz.goal), None if text == quiz.answer else hint))
    return made


def would_show(quiz: Quiz) -> bool:
    """Whether the window gives this question's answer away unless it is told not to."""
    return not quiz.choices and only_placeholder(quiz.answer)[0] in _ON_SCREEN


def question(quiz: Quiz) -> Question:
    """For a typed answer. The guide's own hints come before the usual ones."""
    goal = quiz.goal

    def value(text: str) -> float:
        return seen(fill(text, goal), goal.lesson.words.currency)

    usual = _usual(quiz.answer, Facts(goal)) or Question(
        "the answer", "", fill(quiz.answer, goal), (value(quiz.answer),), (), _AGAIN
    )
    own = tuple((value(wrong), fill(hint, goal)) for wrong, hint in quiz.hints)
    return replace(
        usual,
        prompt=fill(quiz.ask, goal),
        slips=own + usual.slips,
        method=fill(quiz.hint, goal) or usual.method,
    )


def _usual(answer: str, facts: Facts) -> Question | None:
    lesson = facts.lesson
    match only_placeholder(answer):
        case "guess", "":
            return predict.ask_guess(lesson, facts.step, facts.working)
        case "error", "":
            return predict.ask_error(lesson, facts.step, facts.working)
        case "change", trait:
            row = facts.working.rows[find_trait(lesson, trait)]
            return predict.ask_change(lesson, facts.step, facts.working, row)
        case "miss", "":
            return _ask_miss(facts)
    return None


def _ask_miss(facts: Facts) -> Question:
    errors, miss = facts.errors, float(facts.fit.miss(facts.weights))
    squared = "That is the mean of the errors themselves. Square each one first."
    slips: tuple[Slip, ...] = (
        (miss**2, "That is the mean of the squares. Now take its square root."),
        (miss**2 * len(errors), "That is the sum of the squares. Take their mean, then its root."),
        (miss * len(errors) ** 0.5, f"Divide by {len(errors):,} before you take the root."),
        (float(np.mean(errors)), squared),
        (float(np.mean(np.abs(errors))), squared),
    )
    method = "Square each error, take the mean of the squares, then take its square root."
    return Question("the typical miss", "", facts.money(miss), (miss,), slips, method)
