"""The deck's second half: the whole run, and where it ends."""

from typing import Any

import numpy as np

from wine_gui.export.deck_chart import Line, add_chart
from wine_gui.export.deck_slide import Ink, Row, Slide
from wine_gui.export.deck_steps import trait_ink
from wine_gui.export.deck_template import BODY
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.samples import Samples, sample
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Outcome
from wine_gui.teaching.endings import explain, headline, stopped
from wine_gui.teaching.numbers import money, number, precise, rounds, signed
from wine_gui.teaching.working import formula, place
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_LINES = len(LIGHT.traits)  # as many as there are colours
_EXACT, _COLUMNS = 1500, 250  # a chart has every step up to this many, or else so many ranges
TYPICAL_MISS = "The typical miss is the root mean square error: square each error, average, root."


def in_currency(what: str, lesson: Lesson) -> str:
    return f"{what} ({lesson.words.currency})" if lesson.words.currency else what


def _movers(scene: Scene, last: int) -> list[int]:
    """The traits to show: all, or those whose weights have moved most."""
    moved = np.abs(scene.run.weights(last) - scene.lesson.start)
    return sorted(np.argsort(-moved, kind="stable")[:_LINES].tolist())


def _selection(lesson: Lesson) -> str:
    many = len(lesson.traits)
    return f"The {_LINES} weights that moved most, of {many}." if many > _LINES else ""


def _columns(last: int) -> int:
    return _EXACT + 1 if last <= _EXACT else _COLUMNS


def _points(samples: Samples, column: int, last: int, final: float) -> tuple[Floats, Floats]:
    """Every step, or else each stretch's lowest and highest value, so that swings show."""
    xs, low, high = samples.positions * 1.0, samples.low[:, column], samples.high[:, column]
    if samples.exact:
        return xs, low
    falling = np.diff(low + high, prepend=0) < 0
    ys = np.where(falling, [high, low], [low, high]).T.ravel()
    return np.append(np.repeat(xs, 2), last), np.append(ys, final)


def _weights_chart(slide: Slide, scene: Scene, last: int) -> None:
    lesson, count = scene.lesson, scene.run.count
    samples, final = sample(scene.run, 0, last, _columns(last)), scene.run.weights(last)
    lines: list[Line] = []
    for trait in _movers(scene, last):
        xs, ys = _points(samples, trait, last, final[trait])
        # Dashes let a line show through another that it lies on.
        shared = any(np.mean((ys == line.ys)[1:] & (ys != ys[0])[1:]) > 0.3 for line in lines)
        name, colour, _ = trait_ink(lesson, trait)
        xs = xs / count if last > count else xs
        lines.append(Line(name, number(final[trait]), colour, xs, ys, shared))
    across = "round" if last > count else f"{lesson.words.bottles} seen"
    add_chart(
        slide, slide.footnote(_selection(lesson)), lines, across, in_currency("weight", lesson)
    )


def _miss(scene: Scene, position: int) -> str:
    miss = float(scene.lesson.bottles.fit.miss(scene.run.weights(position)))
    noise = 1e-12 * np.abs(scene.lesson.prices).max()
    return money(miss if miss > noise else 0, scene.lesson.words.currency)


def _miss_moves(scene: Scene, last: int) -> str:
    before, after = scene.lesson.bottles.fit.miss(scene.run.weights(0)), _miss(scene, last)
    if _miss(scene, 0) == after:
        return f"the typical miss stays at {after}"
    way = "falls" if scene.lesson.bottles.fit.miss(scene.run.weights(last)) < before else "grows"
    return f"the typical miss {way} from {_miss(scene, 0)} to {after}"


def after_one_round(deck: Any, scene: Scene) -> None:
    lesson, last = scene.lesson, scene.run.count
    if last >= scene.run.end:
        return
    how = (
        "The weights stand still until the round ends, then all move at once."
        if lesson.rule.waits
        else f"A weight moves only when the {lesson.words.bottle} has its trait."
    )
    titles = [f"In one round, {_miss_moves(scene, last)}"]
    notes = ["Each line is one weight, through the first round.", how, TYPICAL_MISS]
    _weights_chart(Slide.finding(deck, "The first round", titles, how, notes), scene, last)


def _ending(scene: Scene) -> str:
    lesson, verdict = scene.lesson, scene.verdict
    at = f"At rate {precise(lesson.rate)} the" if lesson.rule.has_rate else "The"
    if verdict.outcome is Outcome.BLOWS_UP:
        return f"{at} weights {'blow up' if scene.run.blew_up else 'will blow up in the end'}"
    if verdict.outcome is Outcome.HOVERS:
        return f"{at} weights hover: they never come to rest"
    if verdict.settles_in == 0:
        return f"{at} weights stay put"
    if verdict.settles_in is None or verdict.settles_in > lesson.rounds:
        return f"{at} weights need more than {rounds(lesson.rounds)} to settle"
    return f"{at} weights settle in {rounds(verdict.settles_in)}"


def early_swings(deck: Any, scene: Scene) -> None:
    """At the scale of its end, the start of a run that blows up is a flat line."""
    last = 4 * scene.run.count
    if scene.run.blew_up and scene.run.end > 2 * last:
        titles = [f"In four rounds, {_miss_moves(scene, last)}"]
        how = "A correction that overshoots leaves a new error, which the next one overshoots too."
        notes = [how, "Ask the class what the next rounds will look like."]
        _weights_chart(Slide.finding(deck, "The first rounds", titles, how, notes), scene, last)


def whole_run(deck: Any, scene: Scene) -> None:
    why = explain(scene.lesson, scene.verdict)
    notes = ["Each line is one weight, over the whole run.", *why]
    notes += [stopped(scene.run)] if scene.run.blew_up else []
    slide = Slide.finding(deck, "The whole run", [_ending(scene)], why[0], notes)
    _weights_chart(slide, scene, scene.run.end)


def typical_miss(deck: Any, scene: Scene) -> None:
    lesson, run, fit = scene.lesson, scene.run, scene.lesson.bottles.fit
    samples = sample(run, 0, run.end, _columns(run.end), lambda each: fit.miss(each)[..., None])
    xs, ys = _points(samples, 0, run.end, float(fit.miss(run.weights(run.end))))
    lines = [Line("typical miss", _miss(scene, run.end), LIGHT.accent, xs / run.count, ys)]
    floor = f"Some weights meet every {lesson.words.price} exactly, so a miss of 0 is possible."
    if fit.floor:
        least = money(fit.floor, lesson.words.currency)
        floor = f"No weights fit every {lesson.words.bottle}: even the best miss by about {least}."
        ends = lines[0].xs[[0, -1]]
        lines.append(Line("best fit", least, LIGHT.quiet, ends, np.full(2, fit.floor), True))
    log = run.blew_up and ys.min() > 0
    slide = Slide.finding(
        deck,
        "The error",
        [f"Over the run, {_miss_moves(scene, run.end)}"],
        floor,
        [TYPICAL_MISS, f"It measures all the {lesson.words.bottles} at once.", floor],
    )
    box = slide.footnote("The scale is logarithmic: equal steps up multiply." if log else "")
    add_chart(slide, box, lines, "round", in_currency("typical miss", lesson), log)


def final_weights(deck: Any, scene: Scene) -> None:
    lesson, run = scene.lesson, scene.run
    final, best = run.weights(run.end), lesson.bottles.fit.best(lesson.start)
    best = np.where(np.abs(best) < 1e-12 * np.abs(best).max(), 0, best)
    furthest = int(np.abs(final - best).argmax())
    gap = number(max(abs(final - best)[furthest], 0.01))
    titles = [f"Every weight ends within {gap} of the best fit"]
    if run.blew_up or np.abs(final - best).max() > 0.05 * np.abs(best).max():
        titles = [
            f"The weight of {lesson.traits[furthest]} ends {gap} away from the best fit",
            f"One weight ends {gap} away from the best fit",
        ]
    meaning = "The best fit is the set of weights with the smallest typical miss."
    slide = Slide.finding(
        deck,
        "What it learned",
        titles,
        f"{meaning} The rule is never told it.",
        [
            f"The weights at {place(lesson, run.end)}, where the run ends.",
            f"{meaning} It is found directly, by least squares.",
            *explain(lesson, scene.verdict)[1:],
        ],
    )
    rows: list[Row] = [
        [
            trait_ink(lesson, trait),
            number(lesson.start[trait]),
            signed(final[trait] - lesson.start[trait]),
            Ink(number(final[trait]), bold=True),
            number(best[trait]),
        ]
        for trait in _movers(scene, run.end)
    ]
    heads = ["trait", "start", "all its changes", "end", "best fit"]
    slide.table("Weights", slide.footnote(_selection(lesson)), heads, rows, "<>>>>")


def every_bottle(deck: Any, scene: Scene) -> None:
    lesson, words, run = scene.lesson, scene.lesson.words, scene.run
    errors = np.abs(run.errors(run.weights(run.end)))
    worst = money(errors.max(), words.currency)
    Slide.finding(
        deck,
        f"Every {words.bottle}",
        [f"At the end, the worst guess is {worst} off" if errors.any() else "Every guess is right"],
        f"The same weights must serve all the {words.bottles} at once.",
        [
            f"Each guess beside its {words.price}, with the weights at {place(lesson, run.end)}.",
            f"The furthest off is {lesson.name(int(errors.argmax()))}." if errors.any() else "",
        ],
    ).picture(scene.but(position=run.end), "bottles")


def summary(deck: Any, scene: Scene) -> None:
    lesson = scene.lesson
    size = "The rate sets the size: too small is slow, too large blows up."
    points = [
        ("The rule", capital(formula(lesson)) + "."),
        ("The error", "Its sign sets the direction: up if the guess was low, down if high."),
        ("The unit", "It shares out the blame. A unit of 0 leaves its weight alone."),
        *([("The rate", size)] if lesson.rule.has_rate else []),
        ("This run", f"{headline(scene.verdict)}; {_miss_moves(scene, scene.run.end)}."),
    ]
    slide = Slide.finding(
        deck,
        "To remember",
        ["Guess, measure the error, correct the weights, and repeat"],
        "Neural networks learn in much the same way, with many more weights.",
        [
            *(f"{name}: {point}" for name, point in points),
            "Elsewhere this is called the delta rule, or gradient descent on the squared error.",
        ],
    )
    rows: list[Row] = [[Ink(name, LIGHT.accent, True), point] for name, point in points]
    slide.table("Summary", BODY, ["idea", "in a line"], rows, "<<")
