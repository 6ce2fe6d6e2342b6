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
from wine_gui.teaching.numbers import amount, listed, number, precise
from wine_gui.teaching.preparation import step_detail
from wine_gui.teaching.step_form import captions
from wine_gui.teaching.working import formula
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
    long_names = max(width(trait, 12, True) for trait in lesson.traits) > 240
    # A base price has the same unit in every row.
    own = range(lesson.base_price and len(lesson.traits) > 1, len(lesson.traits))
    traits = own[: 4 if long_names else _COLUMNS]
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
        (len(traits) < len(own), f"{len(traits)} of {len(own)} traits."),
        (len(lesson.unseen), f"{len(lesson.unseen):,} more are kept unseen."),
        (lesson.base_price, f"Each also has a {lesson.traits[0]}, with unit 1."),
        (any(lesson.scaled), f"The rule uses scaled units: {step_detail(Part.SCALE, lesson)}."),
        (examples[rows].any(), "* Example values."),
    )
    slide.table(
        capital(words.bottles),
        slide.footnote(" ".join(remark for holds, remark in remarks if holds)),
        [words.bottle, *(trait_ink(lesson, trait) for trait in traits), words.price],
        [
            [
                f"{lesson.name(row)} *" if examples[row] else lesson.name(row),
                *(_unit(lesson, row, trait) for trait in traits),
                Ink(amount(lesson.prices[row], lesson), bold=True),
            ]
            for row in rows
        ],
        "<" + "^" * len(traits) + ">",
    )


def _unit(lesson: Lesson, bottle: int, trait: int) -> Ink:
    unit = float(own_units(lesson, lesson.units[bottle])[trait])
    return trait_ink(lesson, trait)._replace(text=precise(unit)) if unit else Ink("0", LIGHT.quiet)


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
