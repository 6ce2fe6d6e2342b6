"""What preparing a table did, in a few plain words a step."""

from math import isfinite

from wine_gui.model.lesson import Lesson, capital, column_and_value
from wine_gui.model.preparing import Part, Prepared
from wine_gui.teaching.numbers import amount, listed, precise, rounds, scaling_of


def step_name(part: Part, lesson: Lesson) -> str:
    """For a tick that turns the step on or off."""
    return {
        Part.BASE_PRICE: "Add a weight that is always on",
        Part.REFERENCES: "Compare each category with one of its values",
        Part.SCALE: "Scale the units by round numbers",
        Part.SHUFFLE: f"Shuffle the {lesson.words.bottles} once",
        Part.START: "Start every weight at 0",
        Part.RATE: "Choose the rate and the rounds",
    }[part]


def step_detail(part: Part, lesson: Lesson) -> str:
    """What the step came to on the prepared lesson; empty where its name says it all."""
    if part is Part.BASE_PRICE:
        return lesson.words.base
    if part is Part.REFERENCES:
        pairs = zip(lesson.traits, lesson.references, strict=True)
        against = {column_and_value(trait)[0]: value for trait, value in pairs if value}
        return listed([f"{column} against {value}" for column, value in against.items()], 3)
    if part is Part.SCALE:
        scaled = [trait for trait, span in enumerate(lesson.scaled) if span]
        return listed([scaling_of(lesson, trait, lesson.traits[trait]) for trait in scaled], 3)
    if part is Part.RATE:
        rate = f"rate {precise(lesson.rate)}, " if lesson.rule.has_rate else ""
        return rate + rounds(lesson.rounds)
    return ""


def outcome(prepared: Prepared) -> str:
    """The run's miss beside the two that it is judged by."""
    lesson = prepared.lesson
    ending = "The run blows up."
    if isfinite(prepared.miss):
        ending = f"The run ends with a typical miss of {amount(prepared.miss, lesson)}."
    return (
        f"{ending} The best fit misses by {amount(prepared.best_miss, lesson)}, and guessing the "
        f"average by {amount(prepared.average_miss, lesson)}."
    )


def too_few(prepared: Prepared) -> str:
    """Why a miss of 0 is no achievement, where it is none."""
    lesson = prepared.lesson
    weights, count = len(lesson.traits), len(lesson.bottles)
    if Part.BASE_PRICE not in prepared.done or prepared.best_miss or not 2 < count <= weights:
        return ""
    return (
        f"With {weights} weights for {lesson.words.count(count)}, a miss of 0 proves nothing. "
        "Leave some traits out."
    )


def summary(prepared: Prepared) -> str:
    lesson = prepared.lesson
    done = {
        Part.BASE_PRICE: f"added the weight “{lesson.words.base}”",
        Part.REFERENCES: f"measured {step_detail(Part.REFERENCES, lesson)}",
        Part.SCALE: f"scaled the units ({step_detail(Part.SCALE, lesson)})",
        Part.SHUFFLE: f"shuffled the {lesson.words.bottles}",
        Part.START: "started the weights at 0",
        Part.RATE: f"chose {step_detail(Part.RATE, lesson)}",
    }
    steps = capital("; ".join(done[part] for part in prepared.done))
    ending = f"{outcome(prepared)} {too_few(prepared)}".strip()
    return f"{steps}. {ending}" if steps else ending
