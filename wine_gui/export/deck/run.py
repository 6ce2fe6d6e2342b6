"""The deck's charts of the run. Each title is read off the numbers that its chart holds."""

from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil
from typing import Any

import numpy as np
from pptx.enum.dml import MSO_LINE

from wine_gui.export.deck.chart import Line, add_chart
from wine_gui.export.deck.slide import Slide
from wine_gui.export.handout import in_currency, line_colours, movers
from wine_gui.model.closeness import miss_noise
from wine_gui.model.lesson import Lesson
from wine_gui.model.round_numbers import significant
from wine_gui.model.run import Run
from wine_gui.model.samples import trail
from wine_gui.model.values import Floats, Ints
from wine_gui.model.verdict import Ending
from wine_gui.teaching.endings import explain, stopped, why
from wine_gui.teaching.numbers import amount, number, precise, rounds, weight
from wine_gui.teaching.working import place
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_EXACT, _SOME = 1500, 300  # a chart has every step up to this many, or else about so many
_STRETCHED = 100  # points along a logarithmic axis
_FEW = 4  # rounds
_DOTTED = 25  # the most steps that are each given a dot
# Shares of a chart's height: a move that can just be seen, and one that cannot be missed.
_SEEN, _PLAIN = 0.02, 0.1
TYPICAL_MISS = "The typical miss is the root mean square error: square each error, average, root."


@dataclass(frozen=True, eq=False)
class Plotted:
    """The weights as a chart holds them."""

    run: Run
    positions: Ints
    weights: Floats  # of all the traits
    shown: list[int]

    @classmethod
    def of(cls, run: Run, first: int, last: int) -> "Plotted":
        if last - first <= _EXACT:
            positions, weights = np.arange(first, last + 1), run.trace(first, last)
        else:
            some = trail(run, first, last, _SOME)
            positions, weights = some.positions, some.values
        return cls(run, positions, weights, movers(run.lesson, weights[-1]))

    @property
    def lines(self) -> Floats:
        return self.weights[:, self.shown]

    @property
    def note(self) -> str:
        if len(self.positions) > self.positions[-1] - self.positions[0]:
            return ""
        return "Drawn through some of the steps, without every swing."

    def reading(self, line: int, value: float) -> str:
        return weight(value, self.run.lesson, self.shown[line])

    def name(self, line: int) -> str:
        return self.run.lesson.traits[self.shown[line]]


def _weights_chart(slide: Slide, plotted: Plotted, close_up: bool = False) -> None:
    lesson, count, positions = plotted.run.lesson, plotted.run.count, plotted.positions
    xs: Floats = positions / count
    across = "round"
    if positions[-1] <= count:
        xs, across = positions + 0.0, f"{lesson.words.bottles} seen"
    up, values = "weight", plotted.lines
    if close_up:
        up, values = "change in weight", values - values[0]
    lines = []
    for line, colour in enumerate(line_colours(lesson, plotted.shown)):
        ys = values[:, line]
        reading = "" if close_up else plotted.reading(line, ys[-1])
        lines.append(Line(plotted.name(line), reading, colour, xs, ys, dotted=len(xs) <= _DOTTED))
    # Two lines that lie on each other are both broken, so that each shows through the other.
    for one, other in combinations(range(len(lines)), 2):
        ys = lines[one].ys
        if np.mean(np.isclose(ys, lines[other].ys, atol=0) & (ys != ys[0])) > 0.3:
            lines[one] = replace(lines[one], dash=MSO_LINE.DASH)
            lines[other] = replace(lines[other], dash=MSO_LINE.SQUARE_DOT)
    remarks = [plotted.note]
    if any(lesson.scaled):
        remarks.insert(0, "Weights for the scaled units.")
    if len(lines) < len(lesson.traits):
        remarks.insert(0, f"The {len(lines)} weights that count most, of {len(lesson.traits)}.")
    box = slide.footnote(" ".join(filter(None, remarks)))
    add_chart(slide, box, lines, across, in_currency(up, lesson))


def _furthest(plotted: Plotted, when: str) -> list[str]:
    """Titles on the line that ends furthest from where it began."""
    first, last = plotted.lines[[0, -1]]
    line = int(np.abs(last - first).argmax())
    before, after = plotted.reading(line, first[line]), plotted.reading(line, last[line])
    if before == after:
        return [f"{when}, the weights are where they began"]
    move = f"from {before} to {after}"
    if len(first) == 1:
        return [f"{when}, the weight has moved {move}"]
    return [
        f"{when}, the weight of {plotted.name(line)} has moved most: {before} → {after}",
        f"{when}, the furthest that a weight has come is {move}",
    ]


def after_one_round(deck: Any, scene: Scene) -> None:
    lesson, last = scene.lesson, scene.run.count
    if last >= scene.run.end:
        return
    how = f"Each {lesson.words.bottle} moves the weights of its own traits, by their units."
    if lesson.rule.is_batch:
        how = "The weights stand still until the round ends, then all move at once."
    plotted = Plotted.of(scene.run, 0, last)
    notes = ["Each line is one weight, through the first round.", how]
    titles = _furthest(plotted, "After round 1")
    _weights_chart(Slide.finding(deck, "The first round", titles, how, notes), plotted)


def every_bottle(deck: Any, scene: Scene) -> None:
    lesson, words, run = scene.lesson, scene.lesson.words, scene.run
    position = min(run.count, run.end)
    errors = np.abs(run.errors(run.weights(position)))
    title, furthest = "Every guess is right", ""
    if errors.any():
        worst = amount(errors.max(), lesson)
        title = f"After {words.count(position)}, the worst guess is {worst} off"
        furthest = f"The furthest off is {lesson.name(int(errors.argmax()))}."
    Slide.finding(
        deck,
        f"Every {words.bottle}",
        [title],
        f"The same weights must serve all the {words.bottles} at once.",
        [
            f"Each guess beside its {words.price}, with the weights at {place(lesson, position)}.",
            furthest,
        ],
    ).picture(scene.but(position=position), "bottles")


def early_swings(deck: Any, scene: Scene) -> None:
    """At the scale of its end, the start of a run that blows up is a flat line."""
    last = _FEW * scene.run.count
    if scene.run.blew_up and scene.run.end > 2 * last:
        plotted = Plotted.of(scene.run, 0, last)
        how = "A correction that overshoots leaves a new error, which the next one overshoots too."
        notes = [how, "Ask the class what the next rounds will look like."]
        titles = _widest(plotted, f"In the first {rounds(_FEW)}", "ranges")
        _weights_chart(Slide.finding(deck, "The first rounds", titles, how, notes), plotted)


def _widest(plotted: Plotted, when: str, verb: str) -> list[str]:
    line = int(np.ptp(plotted.lines, axis=0).argmax())
    ys = plotted.lines[:, line]
    span = f"from {plotted.reading(line, ys.min())} to {plotted.reading(line, ys.max())}"
    return [
        f"{when}, the weight of {plotted.name(line)} {verb} {span}",
        f"{when}, one weight {verb} {span}",
    ]


def _whole_titles(scene: Scene, plotted: Plotted) -> list[str]:
    lesson, verdict, lines = scene.lesson, scene.verdict, plotted.lines
    at = f"At rate {precise(lesson.rate)} the" if lesson.rule.has_rate else "The"
    if not np.ptp(lines, axis=0).any():
        return [f"{at} weights stay put"]
    late = plotted.positions > 0.75 * plotted.positions[-1]
    if scene.run.blew_up or (
        verdict.ending is Ending.BLOWS_UP and np.ptp(lines[late]) > 2 * np.ptp(lines[~late])
    ):
        return [f"{at} weights blow up"]
    away = (np.abs(lines - lines[-1]) > _SEEN * np.ptp(lines)).any(axis=1)
    if not away.any():
        return [f"{at} weights barely move in {rounds(lesson.rounds)}"]
    level = int(plotted.positions[np.flatnonzero(away)[-1] + 1])
    if level > 0.75 * plotted.positions[-1]:
        return _furthest(plotted, f"After {rounds(lesson.rounds)}")
    if verdict.ending is Ending.SETTLES and verdict.settles_in:
        return [f"{at} weights settle in {rounds(verdict.settles_in)}"]
    about = ceil(significant(level / scene.run.count, 2))
    if verdict.ending is Ending.LEARNING:  # a flat line may still have far to go
        return [f"{at} weights move only slowly after about {rounds(about)}"]
    return [f"{at} weights level off after about {rounds(about)}"]


def whole_run(deck: Any, scene: Scene) -> None:
    """And a close-up of a run that ends swinging, which can look at rest from far off."""
    lesson, run = scene.lesson, scene.run
    reasons = explain(lesson, scene.verdict)
    whole, takeaway = Plotted.of(run, 0, run.end), why(lesson, scene.verdict)
    loop = None
    if scene.verdict.ending is Ending.SWINGS and lesson.rounds > _FEW:
        loop = Plotted.of(run, run.end - 2 * run.count, run.end)
        takeaway = "That is how they look from far off. The next slide looks closer."
    swing = float(np.ptp(loop.lines, axis=0).max()) if loop else 0
    # Wide swings would make the whole run a blot, or, seen at the ends of rounds, a flat line.
    wide = loop is not None and swing > _PLAIN * np.ptp(loop.lines)
    if not wide:
        notes = ["Each line is one weight, over the whole run.", *reasons]
        notes += [stopped(run)] if run.blew_up else []
        titles = _whole_titles(scene, whole)
        _weights_chart(Slide.finding(deck, "The whole run", titles, takeaway, notes), whole)
    if loop:
        when = "In the last two rounds"
        titles = [f"{when}, the weights still swing by up to {number(swing)}"]
        if wide:
            titles = _widest(loop, when, "still swings")
        slide = Slide.finding(deck, "The last rounds", titles, reasons[0], reasons)
        _weights_chart(slide, loop, close_up=not wide)


def misses(lesson: Lesson, weights: Floats) -> Floats:
    """Typical misses, without what is only the floats' own."""
    found = lesson.bottles.fit.miss(weights)
    return np.where(found <= miss_noise(lesson), 0, found)


def _falls_at_once(run: Run) -> bool:
    """Whether an even axis would show only a cliff at its very start, and then a flat line."""
    moments = (0, int(_SEEN * run.end), run.end)
    first, early, last = misses(run.lesson, np.array([run.weights(each) for each in moments]))
    return bool(first > last and early - last < 2 * _PLAIN * (first - last))


def typical_miss(deck: Any, scene: Scene) -> None:
    lesson, run, words = scene.lesson, scene.run, scene.lesson.words
    # Over the whole run, wide swings would be a blot.
    swings = scene.verdict.ending is Ending.SWINGS and scene.verdict.wide and lesson.rounds > _FEW
    plotted = Plotted.of(run, run.end - 2 * run.count if swings else 0, run.end)
    best = lesson.bottles.fit.min_rmse
    xs, ys = plotted.positions / run.count, misses(lesson, plotted.weights)
    stretched = not swings and _falls_at_once(run)
    if stretched:
        positions = np.unique(np.geomspace(1, run.end + 1, _STRETCHED).round().astype(np.int64)) - 1
        weights = np.array([run.weights(position) for position in positions.tolist()])
        plotted = replace(plotted, positions=positions, weights=weights)
        # The miss that each step meets, so that the start has a place on the axis.
        xs, ys = (positions + 1).astype(np.float64), misses(lesson, weights)
    before, after = amount(ys[0], lesson), amount(ys[-1], lesson)
    title = f"Over the run, the typical miss {'falls' if ys[-1] < ys[0] else 'grows'}"
    title += f" from {before} to {after}"
    if swings:
        low, high = amount(ys.min(), lesson), amount(ys.max(), lesson)
        title = "In the last two rounds, the typical miss "
        title += f"stays at {low}" if low == high else f"swings from {low} to {high}"
    elif before == after:
        title = f"The typical miss ends where it began, at {after}"
    lines = [Line("typical miss", after, LIGHT.accent, xs, ys)]
    if len(lesson.unseen):
        unseen = lesson.unseen.fit.miss(plotted.weights)
        lines.append(Line("unseen", amount(unseen[-1], lesson), LIGHT.unseen, xs, unseen))
    floor = f"Some weights meet every {words.price} exactly, so a miss of 0 is possible."
    if best:
        least = amount(best, lesson)
        floor = f"No weights fit every {words.bottle}: even the best fit misses by {least}."
        ends = xs[[0, -1]]
        lines.append(Line("best fit", least, LIGHT.quiet, ends, np.full(2, best), MSO_LINE.DASH))
    log = run.blew_up and all(line.ys.min() > 0 for line in lines)
    meaning = "The typical miss is how far off the guesses are, taken together."
    slide = Slide.finding(deck, "The error", [title], f"{meaning} {floor}", [TYPICAL_MISS, floor])
    remark = f"The scale is logarithmic. {plotted.note}" if log else plotted.note
    up = in_currency("typical miss", lesson)
    if stretched:
        remark = "The first steps do most, so each mark along the bottom is ten times the last."
    box = slide.footnote(remark.strip())
    add_chart(slide, box, lines, "step" if stretched else "round", up, log, stretched)
