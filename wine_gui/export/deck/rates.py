"""The deck's slides on the choice of rate: the same bottles, run again in other ways."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from pptx.enum.dml import MSO_LINE

from wine_gui import limits
from wine_gui.export.deck.chart import Line, add_chart
from wine_gui.export.deck.run import TYPICAL_MISS, in_currency, miss_text
from wine_gui.export.deck.slide import Ink, Row, Slide
from wine_gui.export.deck.template import BODY
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rates import Marks, safe_rate, significant
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.values import quietly
from wine_gui.model.verdict import Outcome, Verdict, judge
from wine_gui.progress import Progress, part
from wine_gui.teaching.endings import explain, headline
from wine_gui.teaching.numbers import money, precise, rounds
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_ROUNDS = 30  # enough to tell the runs apart
_TOPIC = "The choice of rate"


class Rival(NamedTuple):
    name: str
    remark: str
    colour: str
    run: Run
    verdict: Verdict


def _rates(lesson: Lesson, marks: Marks) -> dict[float, tuple[str, str]]:
    rate = lesson.rate
    rates = {
        marks.too_small: ("small", LIGHT.quiet),
        marks.fastest: ("fastest useful" if lesson.bottles.fit.min_rmse else "fastest", LIGHT.good),
        marks.too_large: ("too large", LIGHT.bad),
    }
    # Only a limit that is known exactly shows what happens on it.
    if significant(marks.limit, 2) == marks.limit:
        rates[marks.limit] = ("the limit", LIGHT.warn)
    remark, colour = rates.get(rate, ("", LIGHT.traits[4]))
    rates[rate] = (f"{remark}, ours" if remark else "ours", colour)
    return dict(sorted(rates.items()))


def choice_of_rate(deck: Any, scene: Scene, progress: Progress) -> None:
    lesson, marks = scene.lesson, scene.marks
    if marks:
        ways = [
            (f"rate {precise(rate)}", remark, colour, lesson.but(rate=min(rate, limits.RATE)))
            for rate, (remark, colour) in _rates(lesson, marks).items()
        ]
    elif not lesson.rule.has_rate and lesson.units.any():
        nudged = lesson.but(rule=Rule.NUDGE)
        rate = safe_rate(nudged)
        ways = [
            ("closing the gap", "ours", LIGHT.traits[4], lesson),
            (f"rate {precise(rate)}", "a nudge", LIGHT.quiet, nudged.but(rate=rate)),
        ]
    else:
        return
    rivals = []
    for index, (name, remark, colour, other) in enumerate(ways):
        run = Run(other, part(progress, index / len(ways), (index + 1) / len(ways)))
        rivals.append(Rival(name, remark, colour, run, judge(run)))
    _outcomes(deck, scene, rivals)
    _race(deck, scene, rivals)


def _outcomes(deck: Any, scene: Scene, rivals: Sequence[Rival]) -> None:
    lesson, words, marks = scene.lesson, scene.lesson.words, scene.marks
    title = "Closing the gap needs no rate, where a nudge takes only part of each error"
    if marks:
        title = "Too small a rate is slow, and too large a rate blows up"
    first = scene.run.step(1)
    takeaway = "The rate scales the round’s mean change, and so how far each round moves."
    heads = ["learning rate", "", "how the run ends", f"typical miss after {rounds(lesson.rounds)}"]
    if not lesson.rule.is_batch:
        heads.insert(2, "guessed again")
        takeaway = (
            f"{lesson.name(0)} is first guessed at {money(first.guess, words.currency)}, against "
            f"{money(first.price, words.currency)}. “Guessed again” is straight after that step."
        )
    rows: list[Row] = []
    for name, remark, colour, run, verdict in rivals:
        miss = "–"
        if verdict.outcome is not Outcome.BLOWS_UP:
            miss = miss_text(lesson, run.after_round(lesson.rounds))
        again = [] if lesson.rule.is_batch else [money(run.step(1).guess_after, words.currency)]
        label = Ink(name.removeprefix("rate "), colour, True)
        rows.append([label, Ink(remark, LIGHT.quiet), *again, headline(verdict), miss])
    notes = [
        f"{capital(each.name)}: {explain(each.run.lesson, each.verdict)[0]}" for each in rivals
    ]
    slide = Slide.finding(deck, _TOPIC, [title], takeaway, notes)
    washes = [LIGHT.chosen if each.run.lesson == lesson else "" for each in rivals]
    slide.table("Rates", BODY, heads, rows, "<<" + "^" * (len(heads) - 3) + ">", washes)


@quietly
def _race(deck: Any, scene: Scene, rivals: Sequence[Rival]) -> None:
    lesson, fit = scene.lesson, scene.lesson.bottles.fit
    start = float(fit.miss(lesson.start))
    if start <= 1e-9 * np.abs(lesson.prices).max():
        return
    top, lines, ends = significant(2 * max(start, fit.min_rmse), 1), [], []
    for name, _, colour, run, _ in rivals:
        ys = fit.miss(run.after_rounds(np.arange(_ROUNDS + 1)))
        xs = np.arange(len(ys), dtype=float)
        ends.append(ys[-1] if np.isfinite(ys[-1]) else np.inf)
        # A run that leaves the chart ends where its line crosses the top.
        if len(out := np.flatnonzero(~(ys <= top))):
            at = out[0]
            share = np.nan_to_num((top - ys[at - 1]) / (ys[at] - ys[at - 1]))
            xs, ys = np.append(xs[:at], at - 1 + share), np.append(ys[:at], top)
        reading, dash = ("↑", MSO_LINE.DASH) if len(out) else ("", MSO_LINE.SOLID)
        lines.append(Line(name, reading, colour, xs, ys, dash))
    best = rivals[int(np.argmin(ends))].name
    how = f"Each line is a run on the same {lesson.words.bottles}, from the same starting weights."
    if any(line.reading for line in lines):
        how += " A dashed one leaves the chart."
    notes = [how, "It shows the typical miss at the end of each round.", TYPICAL_MISS]
    title = f"After {_ROUNDS} rounds, the smallest miss is with {best}"
    slide = Slide.finding(deck, _TOPIC, [title], how, notes)
    add_chart(slide, BODY, lines, "round", in_currency("typical miss", lesson))


def every_rate(deck: Any, scene: Scene) -> None:
    if scene.marks:
        finding = explain(scene.lesson, scene.verdict, scene.marks)[-1]
        how = f"These marks belong to these {scene.lesson.words.bottles}: larger units lower both."
        notes = ["The lesson is run again at every rate along the axis.", finding, how]
        Slide.finding(deck, _TOPIC, [finding.rstrip(".")], how, notes).picture(scene, "rate")
