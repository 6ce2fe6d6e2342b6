"""The deck's first half: the bottles, the rule, and steps worked out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from wine_gui.export.deck import template
from wine_gui.export.deck.slide import Ink, Row, Slide
from wine_gui.export.deck.template import BODY, Box
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.run import Step
from wine_gui.teaching.exercises import recipe
from wine_gui.teaching.moments import Kind
from wine_gui.teaching.numbers import listed, money, number, precise, priced
from wine_gui.teaching.working import Working, formula, place, spoken, work_out
from wine_gui.views.canvas import width
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_ROWS, _COLUMNS = 8, 7  # of the bottles' table
_STEPS = 8  # a round longer than this is shown by a selection
_TRAITS = 6  # rows in a worked step


def trait_ink(lesson: Lesson, trait: int) -> Ink:
    return Ink(lesson.traits[trait], LIGHT.trait(lesson, trait), True)


def deck_title(lesson: Lesson) -> str:
    words = lesson.words
    return lesson.title or f"Learning the {words.price} from {words.count(len(lesson.bottles))}"


def cover(deck: Any, scene: Scene) -> None:
    lesson, words = scene.lesson, scene.lesson.words
    plan = (
        f"A model guesses the {words.price} of each {words.bottle}, sees how wrong it was, and "
        "corrects its weights. We follow its first steps by hand, then watch the whole run."
    )
    slide = Slide(deck, template.COVER, [plan, lesson.notes])
    slide.fill(0, template.COVER_TITLE, deck_title(lesson))
    slide.fill(1, template.COVER_TEXT, f"How a model learns, one {words.bottle} at a time")


def bottles(deck: Any, scene: Scene) -> None:
    lesson, words = scene.lesson, scene.lesson.words
    count = len(lesson.bottles)
    rows = range(min(count, _ROWS))
    long_names = max(width(trait, 12, True) for trait in lesson.traits) > 240
    own = range(lesson.base_price and len(lesson.traits) > _COLUMNS, len(lesson.traits))
    traits = own[: 4 if long_names else _COLUMNS]
    low, high = (money(end, words.currency) for end in (lesson.prices.min(), lesson.prices.max()))
    start = "Each weight starts from a first guess."
    if np.ptp(lesson.start) == 0:
        start = f"Every weight starts at {number(lesson.start[0])}."
    meaning = (
        f"A unit says how much of a trait the {words.bottle} has. A weight says what one unit of "
        "that trait is worth."
    )
    span = low if low == high else f"from {low} to {high}"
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
        (len(traits) < len(lesson.traits), f"{len(traits)} of {len(lesson.traits)} traits."),
        (any(lesson.scaled), "Units are scaled to 0–1."),
        (examples[rows].any(), "* Example values."),
    )
    slide.table(
        capital(words.bottles),
        slide.footnote(" ".join(remark for holds, remark in remarks if holds)),
        [words.bottle, *(trait_ink(lesson, trait) for trait in traits), words.price],
        [
            [
                lesson.name(row) + " *" * bool(examples[row]),
                *(_unit(lesson, row, trait) for trait in traits),
                Ink(money(lesson.prices[row], words.currency), bold=True),
            ]
            for row in rows
        ],
        "<" + "^" * len(traits) + ">",
    )


def _unit(lesson: Lesson, bottle: int, trait: int) -> Ink:
    unit = float(lesson.units[bottle, trait])
    return (
        trait_ink(lesson, trait)._replace(text=precise(unit, 4)) if unit else Ink("0", LIGHT.quiet)
    )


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
    stages = list(zip(recipe(lesson), remarks, strict=True))
    slide = Slide.finding(
        deck,
        "The rule",
        [capital(formula(lesson))],
        f"{takeaway} A step is one {words.bottle}; a round is every {words.bottle} once.",
        [
            *(f"{capital(name)} = {how}. {remark}" for (name, how), remark in stages),
            "The error gives the direction and the unit shares out the blame: a trait with unit 0 "
            "took no part in the guess, so its weight is left alone.",
            takeaway,
        ],
    )
    wide, high = (BODY.wide - 16) / 2, (BODY.high - 16) / 2
    for index, ((name, how), remark) in enumerate(stages):
        left, top = BODY.left + index % 2 * (wide + 16), BODY.top + index // 2 * (high + 16)
        label = f"{index + 1}  {name.upper()}"
        slide.card(Box(left, top, wide, high), label, [Ink(how, LIGHT.accent, True)], 26, remark)


def _firsts(scene: Scene) -> list[int]:
    """The steps at which something happens for the first time."""
    endings = (Kind.SETTLED, Kind.BLOWS_UP)
    return sorted({moment.position for moment in scene.moments if moment.kind not in endings})


def first_round(scene: Scene) -> list[int]:
    """Every step; or, of many, the first three, those where something happens, and the last."""
    last = min(scene.run.count, scene.run.end)
    if last <= _STEPS:
        return list(range(1, last + 1))
    return sorted({1, 2, 3, last, *(position for position in _firsts(scene) if position < last)})


def later_steps(scene: Scene) -> list[int]:
    return [position for position in _firsts(scene) if position > scene.run.count]


def _step_titles(lesson: Lesson, step: Step, working: Working) -> Iterator[str]:
    """From the fullest to the shortest."""
    gap = priced(working.error.lstrip("−"), lesson.words.currency)
    side = f"{gap} too {'low' if step.error > 0 else 'high'}" if step.error else "exactly"
    guessed = f"{lesson.name(step.bottle)} is guessed {side}"
    moves = step.changes
    moved = [lesson.traits[trait] for trait in np.flatnonzero(moves)]
    if lesson.rule.is_batch:
        over = step.bottle == len(lesson.bottles) - 1
        yield f"{guessed}; " + ("now the round’s changes apply" if over else "its changes wait")
    elif not moved:
        yield f"{guessed}, and nothing changes"
    elif moves.min() >= 0 or moves.max() <= 0:
        who = listed(moved) if len(moved) <= 3 else f"{len(moved)} weights"
        verbs = ("goes up", "go up") if moves.max() > 0 else ("comes down", "come down")
        yield f"{guessed}, so {who} {verbs[len(moved) > 1]}"
    yield guessed
    yield f"The guess is {side if step.error else 'right'}"


def worked_step(deck: Any, scene: Scene, position: int) -> None:
    lesson, step = scene.lesson, scene.run.step(position)
    working = work_out(lesson, step, _TRAITS)
    here = [moment for moment in scene.moments if moment.position == position]
    takeaway = working.sentence
    if here:
        takeaway = here[0].sentence
    elif step.changes.any() and not lesson.rule.is_batch:  # the title has said the rest
        again = money(step.guess_after, lesson.words.currency)
        takeaway = f"Guessed again with the new weights: {again}, against {working.price}."
    where = f"{capital(place(lesson, position))} of {len(lesson.bottles):,}"
    slide = Slide.finding(
        deck,
        "  ·  ".join([where, *(moment.title for moment in here)]),
        list(_step_titles(lesson, step, working)),
        takeaway,
        [spoken(lesson, working), *(f"{moment.title}: {moment.sentence}" for moment in here)],
    )
    guess = []
    for trait, term in working.terms:
        guess += [
            Ink(" + "),
            Ink(
                term.replace(" × ", "\u00a0×\u00a0"),
                LIGHT.quiet if trait is None else LIGHT.trait(lesson, trait),
            ),
        ]
    guess = [*guess[1:], Ink(f" {working.guess_equals}\u00a0{working.guess}", bold=True)]
    error = [
        Ink(working.subtraction),
        Ink(f" {working.error_equals}\u00a0{working.error}", bold=True),
    ]
    labels = [f"{n}  {name.upper()}: {how}" for n, (name, how) in enumerate(recipe(lesson), 1)]
    slide.card(Box(BODY.left, BODY.top, 532, 76), labels[0], guess, 24)
    slide.card(Box(BODY.left + 544, BODY.top, BODY.wide - 544, 76), labels[1], error, 24)

    hidden = f"The {_TRAITS} traits with the largest units, of {len(lesson.traits)}."
    remarks = (capital(working.note), hidden if working.hidden else "")
    below = BODY._replace(top=BODY.top + 84, high=BODY.high - 84)
    rows: list[Row] = []
    for row in working.rows:
        name = trait_ink(lesson, row.trait)
        plain = LIGHT.quiet if row.silent else LIGHT.ink
        sum_ = (working.error, "×", row.unit, working.operator, working.rate, row.equals)
        rows.append(
            [
                name,
                *(Ink(text, plain) for text in sum_),
                Ink(row.change, plain, not row.silent),
                Ink(f"{row.before}\u00a0→" if row.direction else "stays", plain),
                name._replace(text=row.becomes) if row.direction else Ink(row.after, plain),
            ]
        )
    outcome = f"4  {working.outcome_name.upper()}"
    slide.table(
        "Changes",
        slide.footnote(". ".join(filter(None, remarks)), below),
        ["trait", "error", "", "unit", "", working.rate_name, "", "3  CHANGE", "", outcome],
        rows,
        "<^^^^^^^><",
        ["" if row.silent else LIGHT.tint(LIGHT.trait(lesson, row.trait)) for row in working.rows],
    )


def moments(deck: Any, scene: Scene) -> None:
    found, lesson = scene.moments, scene.lesson
    if len(found) < 2:  # a lone moment has had its own slide
        return
    slide = Slide.finding(
        deck,
        "Moments",
        [f"This run has {len(found)} moments worth stopping on"],
        "One rule does all of this. It has no special cases.",
        [f"At {place(lesson, each.position)}: {each.title}. {each.sentence}" for each in found],
    )
    rows: list[Row] = [
        [capital(place(lesson, each.position)), Ink(each.title, LIGHT.accent, True), each.sentence]
        for each in found
    ]
    slide.table("Moments", BODY, ["when", "what", "how"], rows, "<<<")
