"""The deck's second half: the whole run, and where it ends."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from pptx.enum.dml import MSO_LINE

from wine_gui.export.deck.chart import Line, add_chart
from wine_gui.export.deck.slide import Ink, Row, Slide
from wine_gui.export.deck.steps import trait_ink
from wine_gui.export.deck.template import BODY
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.run import Run
from wine_gui.model.samples import trail
from wine_gui.model.values import Floats, Ints
from wine_gui.model.verdict import Ending, Outcome
from wine_gui.teaching.endings import explain, headline, stopped
from wine_gui.teaching.numbers import money, number, precise, rounds, signed
from wine_gui.teaching.working import formula, place
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_LINES = len(LIGHT.traits)  # as many as there are colours
_EXACT, _SOME = 1500, 300  # a chart has every step up to this many, or else about so many
_FEW = 4  # rounds
_DOTTED = 25  # the most steps that are each given a dot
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


def _history(run: Run, first: int, last: int) -> tuple[Ints, Floats, str]:
    """Positions, the weights at each, and what a reader should know of the choice."""
    if last - first <= _EXACT:
        return np.arange(first, last + 1), run.trace(first, last), ""
    some = trail(run, first, last, _SOME)
    return some.positions, some.values, "Drawn through some of the steps, without every swing."


def _weights_chart(slide: Slide, scene: Scene, last: int, first: int = 0) -> None:
    lesson, count = scene.lesson, scene.run.count
    positions, weights, note = _history(scene.run, first, last)
    xs: Floats = positions / count
    across = "round"
    if last - first <= count:
        xs, across = positions - float(first), f"{lesson.words.bottles} seen"
    # Beside the distances between the weights, a loop's small swings would look flat.
    close_up = first > 0 and np.ptp(weights, axis=0).max() < 0.1 * np.ptp(weights)
    up, weights = ("change in weight", weights - weights[0]) if close_up else ("weight", weights)
    lines: list[Line] = []
    for trait in _movers(scene, last):
        name, colour, _ = trait_ink(lesson, trait)
        # With many traits the colours repeat.
        dash = (
            MSO_LINE.LONG_DASH if any(each.colour == colour for each in lines) else MSO_LINE.SOLID
        )
        ys = weights[:, trait]
        reading = "" if close_up else number(ys[-1])
        lines.append(Line(name, reading, colour, xs, ys, dash, len(xs) <= _DOTTED))
    # Two lines that lie on each other are both broken, so that each shows through the other.
    for one, other in combinations(range(len(lines)), 2):
        ys = lines[one].ys
        if np.mean(np.isclose(ys, lines[other].ys, atol=0) & (ys != ys[0])) > 0.3:
            lines[one] = replace(lines[one], dash=MSO_LINE.DASH)
            lines[other] = replace(lines[other], dash=MSO_LINE.SQUARE_DOT)
    box = slide.footnote(f"{_selection(lesson)} {note}".strip())
    add_chart(slide, box, lines, across, in_currency(up, lesson))


def _noise(lesson: Lesson) -> float:
    """A miss below this is the float's, not the run's."""
    return 1e-9 * float(np.abs(lesson.prices).max())


def miss_text(lesson: Lesson, weights: Floats) -> str:
    miss = float(lesson.bottles.fit.miss(weights))
    return money(miss if miss > _noise(lesson) else 0, lesson.words.currency)


def _miss(scene: Scene, position: int) -> str:
    return miss_text(scene.lesson, scene.run.weights(position))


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
        if lesson.rule.is_batch
        else f"A weight moves only when the {lesson.words.bottle} has its trait."
    )
    titles = [f"In one round, {_miss_moves(scene, last)}"]
    notes = ["Each line is one weight, through the first round.", how, TYPICAL_MISS]
    takeaway = f"{how} The typical miss is how far off the guesses are, taken together."
    _weights_chart(Slide.finding(deck, "The first round", titles, takeaway, notes), scene, last)


def _on_their_way(scene: Scene) -> bool:
    """Whether a run that will hover has yet to reach its loop."""
    return scene.verdict.outcome is Outcome.HOVERS and scene.verdict.ending is Ending.LEARNING


def _ending(scene: Scene) -> str:
    lesson, verdict = scene.lesson, scene.verdict
    at = f"At rate {precise(lesson.rate)} the" if lesson.rule.has_rate else "The"
    if verdict.outcome is Outcome.BLOWS_UP:
        return f"{at} weights {'blow up' if scene.run.blew_up else 'will blow up in the end'}"
    if _on_their_way(scene):
        return f"{at} weights are still on their way after {rounds(lesson.rounds)}"
    if verdict.outcome is Outcome.HOVERS:
        return f"{at} weights hover: they never come to rest"
    if verdict.settles_in == 0:
        return f"{at} weights stay put"
    if verdict.settles_in is None or verdict.settles_in > lesson.rounds:
        return f"{at} weights need more than {rounds(lesson.rounds)} to settle"
    return f"{at} weights settle in {rounds(verdict.settles_in)}"


def early_swings(deck: Any, scene: Scene) -> None:
    """At the scale of its end, the start of a run that blows up is a flat line."""
    last = _FEW * scene.run.count
    if scene.run.blew_up and scene.run.end > 2 * last:
        titles = [f"In {rounds(_FEW)}, {_miss_moves(scene, last)}"]
        how = "A correction that overshoots leaves a new error, which the next one overshoots too."
        notes = [how, "Ask the class what the next rounds will look like."]
        _weights_chart(Slide.finding(deck, "The first rounds", titles, how, notes), scene, last)


def whole_run(deck: Any, scene: Scene) -> None:
    why = explain(scene.lesson, scene.verdict)
    notes = ["Each line is one weight, over the whole run.", *why]
    notes += [stopped(scene.run)] if scene.run.blew_up else []
    slide = Slide.finding(deck, "The whole run", [_ending(scene)], why[0], notes)
    _weights_chart(slide, scene, scene.run.end)


def loop(deck: Any, scene: Scene) -> None:
    """A run that hovers can look at rest from far off."""
    run = scene.run
    hovers = scene.verdict.outcome is Outcome.HOVERS and not _on_their_way(scene)
    if hovers and scene.lesson.rounds > _FEW:
        how = "Close up, the corrections have not died away. More rounds will not stop them."
        notes = [how, *explain(scene.lesson, scene.verdict)]
        titles = ["In the last two rounds, the weights are still swinging"]
        slide = Slide.finding(deck, "The loop", titles, how, notes)
        _weights_chart(slide, scene, run.end, run.end - 2 * run.count)


def typical_miss(deck: Any, scene: Scene) -> None:
    lesson, run, fit = scene.lesson, scene.run, scene.lesson.bottles.fit
    positions, weights, note = _history(run, 0, run.end)
    ys = fit.miss(weights)
    ys = np.where(ys > _noise(lesson), ys, 0)
    lines = [Line("typical miss", _miss(scene, run.end), LIGHT.accent, positions / run.count, ys)]
    floor = f"Some weights meet every {lesson.words.price} exactly, so a miss of 0 is possible."
    if fit.min_rmse:
        least = money(fit.min_rmse, lesson.words.currency)
        floor = f"No weights fit every {lesson.words.bottle}: even the best miss by about {least}."
        ends = lines[0].xs[[0, -1]]
        lines.append(
            Line("best fit", least, LIGHT.quiet, ends, np.full(2, fit.min_rmse), MSO_LINE.DASH)
        )
    log = run.blew_up and bool(ys.min() > 0)
    slide = Slide.finding(
        deck,
        "The error",
        [f"Over the run, {_miss_moves(scene, run.end)}"],
        floor,
        [TYPICAL_MISS, f"It measures all the {lesson.words.bottles} at once.", floor],
    )
    box = slide.footnote(("The scale is logarithmic. " * log + note).strip())
    add_chart(slide, box, lines, "round", in_currency("typical miss", lesson), log)


def final_weights(deck: Any, scene: Scene) -> None:
    lesson, run = scene.lesson, scene.run
    final, best = run.weights(run.end), lesson.bottles.fit.best(lesson.start)
    best = np.where(np.abs(best) < 1e-12 * np.abs(best).max(), 0, best)
    shown, furthest = _movers(scene, run.end), int(np.abs(final - best).argmax())
    gap = number(max(abs(final - best)[furthest], 0.01))
    titles = [f"Every weight ends within {gap} of the best fit"]
    if run.blew_up or np.abs(final - best).max() > 0.05 * np.abs(best).max():
        titles = [
            f"The weight of {lesson.traits[furthest]} ends {gap} away from the best fit",
            f"One weight ends {gap} away from the best fit",
        ]
        titles = titles[furthest not in shown :]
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
        for trait in shown
    ]
    heads = ["trait", "start", "all its changes", "end", "best fit"]
    slide.table("Weights", slide.footnote(_selection(lesson)), heads, rows, "<>>>>")


def every_bottle(deck: Any, scene: Scene) -> None:
    lesson, words, run = scene.lesson, scene.lesson.words, scene.run
    position = min(run.count, run.end)
    errors = np.abs(run.errors(run.weights(position)))
    worst = money(errors.max(), words.currency)
    Slide.finding(
        deck,
        f"Every {words.bottle}",
        [
            f"After {words.count(position)}, the worst guess is {worst} off"
            if errors.any()
            else "Every guess is right"
        ],
        f"The same weights must serve all the {words.bottles} at once.",
        [
            f"Each guess beside its {words.price}, with the weights at {place(lesson, position)}.",
            f"The furthest off is {lesson.name(int(errors.argmax()))}." if errors.any() else "",
        ],
    ).picture(scene.but(position=position), "bottles")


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
