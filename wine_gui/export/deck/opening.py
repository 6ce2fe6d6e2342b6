"""The deck's first slides: the cover, the bottles and the rule."""

from typing import Any

import numpy as np

from wine_gui.export.deck import template
from wine_gui.export.deck.slide import Ink, Slide
from wine_gui.export.deck.template import BODY, Box
from wine_gui.export.handout import lesson_title
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.preparing import Part
from wine_gui.model.rule import Rule
from wine_gui.model.scaling import own_units
from wine_gui.teaching.numbers import amount, listed, number, precise, sample
from wine_gui.teaching.preparation import step_detail
from wine_gui.teaching.step_form import captions, formula
from wine_gui.teaching.trying import Input, inputs_of
from wine_gui.views.canvas import width
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_ROWS, _COLUMNS = 8, 7  # of the bottles' table


def trait_ink(lesson: Lesson, trait: int) -> Ink:
    return Ink(lesson.traits[trait], LIGHT.trait(lesson, trait), True)


def cover(deck: Any, scene: Scene) -> None:
    lesson, words = scene.lesson, scene.lesson.words
    plan = (
        f"A model guesses the {words.price} of each {words.bottle}, sees how wrong it was, and "
        "corrects its weights. We follow its first steps by hand, then watch the whole run."
    )
    slide = Slide(deck, template.COVER, [plan, lesson.notes])
    slide.fill(0, template.COVER_TITLE, lesson_title(lesson))
    slide.fill(1, template.COVER_TEXT, f"How a model learns, one {words.bottle} at a time")


def bottles(deck: Any, scene: Scene) -> None:
    lesson, words = scene.lesson, scene.lesson.words
    count = len(lesson.bottles)
    rows = range(min(count, _ROWS))
    every = inputs_of(lesson)
    columns = _telling(lesson, every)
    low, high = (amount(end, lesson) for end in (lesson.prices.min(), lesson.prices.max()))
    start = "Each weight starts from a first guess."
    if np.ptp(lesson.start) == 0:
        start = f"Every weight starts at {number(lesson.start[0])}."
    meaning = (
        f"A unit says how much of a trait the {words.bottle} has. A weight says what one unit of "
        "that trait is worth."
    )
    span = low if low == high else f"from {low} to {high}"
    if not words.currency:
        span = f"{words.price} {span}"
    slide = Slide.finding(
        deck,
        f"The {words.bottles}",
        [f"{words.count(count)}, {span}: what is each trait worth?"],
        f"{meaning} {start}",
        [
            meaning,
            f"The model sees only the units and the {words.price}. Ask the class to guess each "
            "trait’s worth before it does.",
            f"The traits: {listed(list(lesson.traits), 30)}.",
            "Starting weights: " + listed([number(weight) for weight in lesson.start], 30) + ".",
        ],
    )
    examples = lesson.bottles.examples
    remarks = (
        (len(rows) < count, f"The first {len(rows)} of {words.count(count)}."),
        (len(lesson.unseen), f"{len(lesson.unseen):,} more are kept unseen."),
        (len(columns) < len(every), f"{len(columns)} of {len(every)} columns."),
        (lesson.base_price, f"The weight “{lesson.traits[0]}” is part of every guess."),
        (any(lesson.scaled), f"The rule uses scaled units: {step_detail(Part.SCALE, lesson)}."),
        (examples[rows].any(), "* Example values."),
    )
    slide.table(
        capital(words.bottles),
        slide.footnote(" ".join(remark for holds, remark in remarks if holds)),
        [words.bottle, *(_head(lesson, column) for column in columns), words.price],
        [
            [
                f"{lesson.name(row)} *" if examples[row] else lesson.name(row),
                *(_cell(lesson, row, column) for column in columns),
                Ink(amount(lesson.prices[row], lesson), bold=True),
            ]
            for row in rows
        ],
        "<" + "^" * len(columns) + ">",
    )


def _telling(lesson: Lesson, columns: tuple[Input, ...]) -> list[Input]:
    """As many as there is room for, of those with most say in the best fit."""
    long_names = any(width(column.name, 12, True) > 240 for column in columns)
    best = lesson.bottles.fit.best(0 * lesson.start)

    def say(column: Input) -> float:
        traits = [trait for trait in column.traits if trait is not None]
        return float(np.std(sample(lesson.units)[:, traits] @ best[traits]))

    kept = sorted(columns, key=say, reverse=True)[: 4 if long_names else _COLUMNS]
    return [column for column in columns if column in kept]


def _head(lesson: Lesson, column: Input) -> Ink:
    trait = column.traits[0]
    return Ink(column.name) if column.choices or trait is None else trait_ink(lesson, trait)


def _cell(lesson: Lesson, bottle: int, column: Input) -> Ink:
    """A number, or a category's value, as the teacher's table had it."""
    own = own_units(lesson, lesson.units[bottle])
    held = [trait for trait in column.traits if trait is not None and own[trait]]
    if column.choices:
        return Ink(column.choices[column.traits.index(held[0] if held else None)])
    if not held:
        return Ink("0", LIGHT.quiet)
    return trait_ink(lesson, held[0])._replace(text=precise(float(own[held[0]])))


def rule(deck: Any, scene: Scene) -> None:
    lesson, words = scene.lesson, scene.lesson.words
    rate = f"The learning rate, here {precise(lesson.rate)}, sets how big a step to take."
    takeaway, last = {
        Rule.NUDGE: (rate, f"Then on to the next {words.bottle}."),
        Rule.CLOSE_THE_GAP: (
            "There is no learning rate: each step closes its gap completely.",
            f"Then on to the next {words.bottle}.",
        ),
        Rule.ONCE_A_ROUND: (rate, "The changes wait until the round ends."),
    }[lesson.rule]
    remarks = (
        "Each trait adds its share.",
        "Positive if the guess is too low, negative if too high.",
        "More of a trait, more of the correction.",
        last,
    )
    stages = list(zip(captions(lesson), remarks, strict=True))
    slide = Slide.finding(
        deck,
        "The rule",
        [capital(formula(lesson))],
        f"{takeaway} A step is one {words.bottle}; a round is every {words.bottle} once.",
        [
            *(f"{capital(each.name)} = {each.how}. {remark}" for each, remark in stages),
            "The error gives the direction and the unit shares out the blame: a trait with unit 0 "
            "took no part in the guess, so its weight is left alone.",
            takeaway,
        ],
    )
    wide, high = (BODY.wide - 16) / 2, (BODY.high - 16) / 2
    for index, (caption, remark) in enumerate(stages):
        left, top = BODY.left + index % 2 * (wide + 16), BODY.top + index // 2 * (high + 16)
        how = [Ink(caption.how, LIGHT.accent, True)]
        slide.card(Box(left, top, wide, high), caption.title, how, 26, remark)
