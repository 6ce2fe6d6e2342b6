"""The deck's worked steps."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from wine_gui.export.deck.opening import trait_ink
from wine_gui.export.deck.slide import Ink, Row, Slide
from wine_gui.export.deck.template import BODY, Box
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.run import Step
from wine_gui.teaching.moments import FIRSTS, Kind, Moment
from wine_gui.teaching.numbers import amount, priced
from wine_gui.teaching.step_form import captions, cells, heads, spoken
from wine_gui.teaching.step_sentence import who_moves
from wine_gui.teaching.working import Working, work_out
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_WHOLE_ROUND = 6  # steps; of a longer round, only the first two are worked out
_TRAITS = 6  # rows in a worked step


class Shown(NamedTuple):
    step: Step
    working: Working
    moments: list[Moment]


def _is_first(moment: Moment, working: Working, earlier: list[Shown]) -> bool:
    """Moments overlook very small errors, but a slide that has shown one must not be belied."""
    if moment.kind is Kind.OTHER_SIDE:
        error = working.error_value
        return bool(error) and all(each.working.error_value * error <= 0 for each in earlier)
    return moment.kind is Kind.UNDOES or not any(each.working.overshoots for each in earlier)


def chosen_steps(scene: Scene) -> list[Shown]:
    """The first steps, and those at which something happens for the first time."""
    run, lesson = scene.run, scene.lesson
    opening = set(range(1, min(run.count if run.count <= _WHOLE_ROUND else 2, run.end) + 1))
    if lesson.rule.is_batch:  # the step at which the weights move
        opening.add(min(run.count, run.end))
    firsts = [moment for moment in scene.moments if moment.kind in FIRSTS]
    # Among many bottles or noisy prices, one undoes another all the time.
    if run.count > _WHOLE_ROUND or lesson.bottles.fit.min_rmse:
        firsts = [
            each for each in firsts if each.kind is not Kind.UNDOES or each.position in opening
        ]
    shown: list[Shown] = []
    for position in sorted(opening | {moment.position for moment in firsts}):
        step = run.step(position)
        working = work_out(lesson, step, _TRAITS)
        here = [each for each in firsts if each.position == position]
        here = [moment for moment in here if _is_first(moment, working, shown)]
        if here or position in opening:
            shown.append(Shown(step, working, here))
    return shown


def _titles(lesson: Lesson, step: Step, working: Working) -> Iterator[str]:
    """From the fullest to the shortest."""
    side = "right"
    if working.error_value:
        gap = priced(working.error.lstrip("−"), lesson.words.currency)
        side = f"{gap} too {'low' if working.error_value > 0 else 'high'}"
    guessed = f"{lesson.name(step.bottle)} is guessed {side}"
    if lesson.rule.is_batch:
        yield f"{guessed}; {'its changes wait' if working.saving else 'now the changes apply'}"
    elif not step.changes.any():
        yield f"{guessed}, and nothing changes"
    elif all(row.direction or row.silent for row in working.rows):
        yield f"{guessed}, so {who_moves(lesson, step, 3)}"
    yield guessed
    yield f"The guess is {side}"


def worked_step(deck: Any, scene: Scene, shown: Shown) -> None:
    lesson, (step, working, moments) = scene.lesson, shown
    takeaway = working.sentence
    if moments:
        takeaway = moments[0].sentence
    elif step.changes.any() and not lesson.rule.is_batch:  # the title has said the rest
        again = amount(step.guess_after, lesson)
        takeaway = f"Guessed again with the new weights: {again}, against {working.price}."
    where = f"Round {step.round:,}, step {step.bottle + 1:,} of {len(lesson.bottles):,}"
    slide = Slide.finding(
        deck,
        "  ·  ".join([where, *(moment.title for moment in moments)]),
        list(_titles(lesson, step, working)),
        takeaway,
        [spoken(lesson, working), *(f"{moment.title}: {moment.sentence}" for moment in moments)],
    )
    guess = []
    for trait, term in working.terms:
        colour = LIGHT.quiet if trait is None else LIGHT.trait(lesson, trait)
        guess += [Ink(" + "), Ink(term.replace(" × ", "\u00a0×\u00a0"), colour)]
    guess = [*guess[1:], Ink(f" {working.guess_equals}\u00a0{working.guess}", bold=True)]
    error = [
        Ink(working.subtraction),
        Ink(f" {working.error_equals}\u00a0{working.error}", bold=True),
    ]
    labels = [f"{each.title}: {each.how}" for each in captions(lesson, working)]
    slide.card(Box(BODY.left, BODY.top, 532, 76), labels[0], guess, 24)
    slide.card(Box(BODY.left + 544, BODY.top, BODY.wide - 544, 76), labels[1], error, 24)
    _changes(slide, lesson, working)


def _changes(slide: Slide, lesson: Lesson, working: Working) -> None:
    scaled = any(row.origin for row in working.rows)
    rows: list[Row] = []
    for row in working.rows:
        name, texts = trait_ink(lesson, row.trait), cells(working, row)
        plain = LIGHT.quiet if row.silent else LIGHT.ink
        rows.append(
            [
                name,
                *([Ink(row.origin.replace(" ", "\u00a0"), LIGHT.quiet)] if scaled else []),
                *(Ink(text, plain) for text in texts[:6]),
                Ink(texts.change, plain, not row.silent),
                Ink(f"{texts.before}\u00a0{texts.arrow}".strip(), plain),
                name._replace(text=texts.after) if row.direction else Ink(texts.after, plain),
            ]
        )
    change, outcome = captions(lesson, working)[2:]
    first = ["trait", "its unit is"] if scaled else ["trait"]
    hidden = f"{_TRAITS} of the {len(lesson.traits)} weights."
    remarks = (capital(working.note), hidden if working.hidden else "")
    below = BODY._replace(top=BODY.top + 84, high=BODY.high - 84)
    slide.table(
        "Changes",
        slide.footnote(". ".join(filter(None, remarks)), below),
        [*first, *heads(working)[:6], change.title, "", outcome.title],
        rows,
        "<" * len(first) + "^^^^^^^><",
        ["" if row.silent else LIGHT.tint(LIGHT.trait(lesson, row.trait)) for row in working.rows],
    )
