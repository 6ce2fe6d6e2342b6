"""The deck's two slides on the choice of rate: the same bottles, run again in other ways."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from pptx.enum.dml import MSO_LINE

from wine_gui import limits
from wine_gui.export.deck.chart import Line, add_chart
from wine_gui.export.deck.run import TYPICAL_MISS, misses
from wine_gui.export.deck.slide import Ink, Row, Slide
from wine_gui.export.deck.template import BODY
from wine_gui.export.handout import in_currency
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rates import Marks, find_marks, safe_rate
from wine_gui.model.round_numbers import significant
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, Ints, quietly
from wine_gui.model.verdict import Ending, Verdict, judge
from wine_gui.progress import Progress, part
from wine_gui.teaching.endings import headline, rates_to_know, why
from wine_gui.teaching.numbers import amount, cent_places, listed, precise, rounded, rounds
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_ROUNDS = 30  # enough to tell most runs apart
_POINTS = 200  # on a line
_HEADROOM = 1.25  # above the highest miss of a run that does not blow up
_TOPIC = "The choice of rate"


class Rival(NamedTuple):
    name: str
    remark: str
    colour: str
    run: Run
    verdict: Verdict

    @property
    def diverges(self) -> bool:
        return self.verdict.ending is Ending.BLOWS_UP


class Track(NamedTuple):
    """A rival's misses on the chart."""

    xs: Floats
    ys: Floats
    leaves: bool = False  # through the top


def _rates(scene: Scene, marks: Marks) -> dict[float, tuple[str, str]]:
    rate, small = scene.lesson.rate, marks.too_small
    # A long run can suit a small rate, and then only a smaller one shows what too small means.
    if 0 < rate <= small and scene.verdict.ending in (Ending.SETTLES, Ending.CLOSE):
        small = significant(rate / 10, 1)
    rates = {
        small: ("small", LIGHT.quiet),
        marks.fastest: ("medium", LIGHT.good),
        marks.too_large: ("large", LIGHT.bad),
    }
    # Only a limit that is known exactly shows what happens on it.
    if significant(marks.limit, 2) == marks.limit:
        rates[marks.limit] = ("the limit", LIGHT.warn)
    remark, colour = rates.get(rate, ("", LIGHT.traits[4]))
    rates[rate] = (f"{remark}, ours" if remark else "ours", colour)
    return dict(sorted(rates.items()))


@quietly
def choice_of_rate(deck: Any, scene: Scene, progress: Progress) -> None:
    lesson = scene.lesson
    marks = scene.marks or find_marks(lesson, part(progress, 0, 0.6))
    if marks:
        ways = [
            (f"rate {precise(rate)}", remark, colour, lesson.but(rate=min(rate, limits.RATE)))
            for rate, (remark, colour) in _rates(scene, marks).items()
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
    if not misses(lesson, lesson.start):  # nothing is left to learn, at any rate
        return
    rivals = []
    for index, (name, remark, colour, other) in enumerate(ways):
        progress(0.6 + 0.4 * index / len(ways))
        run = scene.run if other == lesson else Run(other)
        rivals.append(Rival(name, remark, colour, run, judge(run)))
    # Both slides call a run a blow-up only if the chart shows it.
    length, tracks = _race(rivals)
    known = rates_to_know(lesson, marks) if marks else ""
    _race_chart(deck, lesson, rivals, tracks, length)
    _outcomes(deck, lesson, rivals, tracks, known)


def _evenly(last: int) -> Ints:
    return np.unique(np.linspace(0, last, _POINTS).round().astype(np.int64))


def _track(rival: Rival, length: int) -> Track:
    run, lesson = rival.run, rival.run.lesson
    if rival.verdict.ending is Ending.SWINGS and rival.verdict.wide:
        # At the ends of rounds alone, a loop is a flat line.
        positions = _evenly(length * run.count)
        weights = np.array([run.weights(position) for position in positions.tolist()])
        return Track(positions / run.count, misses(lesson, weights))
    counts = _evenly(length)
    return Track(counts + 0.0, misses(lesson, run.after_rounds(counts)))


def _cut(track: Track, top: float) -> Track:
    """A run that leaves the chart ends where its line crosses the top."""
    xs, ys, _ = track
    if not len(out := np.flatnonzero(~(ys <= top))):
        return track
    at = out[0]
    share = np.nan_to_num((top - ys[at - 1]) / (ys[at] - ys[at - 1]))
    crossing = xs[at - 1] + share * (xs[at] - xs[at - 1])
    return Track(np.append(xs[:at], crossing), np.append(ys[:at], top), leaves=True)


def _race(rivals: Sequence[Rival]) -> tuple[int, list[Track]]:
    """Over enough of the lesson's rounds for each blow-up to show, if any number is enough."""
    most = rivals[0].run.lesson.rounds
    length = min(_ROUNDS, most)
    while True:
        tracks = [_track(rival, length) for rival in rivals]
        tame = [each.ys for each, rival in zip(tracks, rivals, strict=True) if not rival.diverges]
        top = _HEADROOM * max(ys.max() for ys in [*tame, tracks[0].ys[:1]])
        tracks = [_cut(track, top) for track in tracks]
        hidden = any(
            rival.diverges and not rival.verdict.creeps and not track.leaves
            for rival, track in zip(rivals, tracks, strict=True)
        )
        if length == most or not hidden:
            return length, tracks
        length = min(2 * length, most)


def _shown(miss: float, lesson: Lesson) -> str:
    """So that $0 does not seem to beat $0.00."""
    return amount(miss if rounded(miss, cent_places(lesson)) else 0, lesson)


def _winners(lesson: Lesson, ends: dict[str, float], length: int) -> list[str]:
    """A title on who misses least. Misses that read the same are a tie."""
    when = f"After {rounds(length)}"
    if not ends:
        return [f"{when}, every rate here has blown up"]
    least = _shown(min(ends.values()), lesson)
    best = [name for name, miss in ends.items() if _shown(miss, lesson) == least]
    return [f"{when}, the smallest miss is {least}, with {listed(best, len(best))}"]


def _outcomes(
    deck: Any, lesson: Lesson, rivals: Sequence[Rival], tracks: Sequence[Track], known: str
) -> None:
    first = rivals[0].run.step(1)
    takeaway = "The rate scales the round’s mean change, and so how far each round moves."
    heads = ["learning rate", "", "how the run ends", f"typical miss after {rounds(lesson.rounds)}"]
    if not lesson.rule.is_batch:
        heads.insert(2, "guessed again")
        takeaway = (
            f"{lesson.name(0)} is first guessed at {amount(first.guess, lesson)}, against "
            f"{amount(first.price, lesson)}. “Guessed again” is straight after that step."
        )
    rows: list[Row] = []
    ends = {}
    for rival, track in zip(rivals, tracks, strict=True):
        ending, miss = "Blows up", "–"
        if not track.leaves:
            ending = "Would blow up later" if rival.diverges else headline(rival.verdict)
            ends[rival.name] = float(misses(lesson, rival.run.after_round(lesson.rounds)))
            miss = _shown(ends[rival.name], lesson)
        again = [] if lesson.rule.is_batch else [amount(rival.run.step(1).guess_after, lesson)]
        label = Ink(rival.name.removeprefix("rate "), rival.colour, True)
        rows.append([label, Ink(rival.remark, LIGHT.quiet), *again, ending, miss])
    notes = [f"{capital(each.name)}: {why(each.run.lesson, each.verdict)}" for each in rivals]
    titles = _winners(lesson, ends, lesson.rounds)
    slide = Slide.finding(deck, _TOPIC, titles, takeaway, [*notes, known])
    washes = [LIGHT.chosen if each.run.lesson == lesson else "" for each in rivals]
    slide.table("Rates", BODY, heads, rows, "<<" + "^" * (len(heads) - 3) + ">", washes)


def _race_chart(
    deck: Any, lesson: Lesson, rivals: Sequence[Rival], tracks: Sequence[Track], length: int
) -> None:
    lines, ends = [], {}
    for rival, (xs, ys, leaves) in zip(rivals, tracks, strict=True):
        if leaves:
            lines.append(Line(rival.name, "↑", rival.colour, xs, ys, MSO_LINE.DASH))
        else:
            ends[rival.name] = float(ys[-1])
            lines.append(Line(rival.name, f"→ {_shown(ys[-1], lesson)}", rival.colour, xs, ys))
    how = f"Each line is a run on the same {lesson.words.bottles}, from the same starting weights."
    if len(ends) < len(lines):
        how += " A dashed one blows up, and leaves the chart."
    slide = Slide.finding(deck, _TOPIC, _winners(lesson, ends, length), how, [how, TYPICAL_MISS])
    add_chart(slide, BODY, lines, "round", in_currency("typical miss", lesson))
