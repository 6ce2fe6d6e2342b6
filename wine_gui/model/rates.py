"""The learning rate as a dial: where blowing up begins, the fastest rate, and all between."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import ceil, floor, log, log10
from typing import NamedTuple

import numpy as np

from wine_gui import limits
from wine_gui.model.closeness import close_to
from wine_gui.model.lesson import Lesson
from wine_gui.model.round_numbers import round_down, significant
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, quietly
from wine_gui.model.verdict import PATIENCE, Outcome, Verdict, judge, loop_miss, rounds_to
from wine_gui.progress import Progress, unwatched

_BUDGET = 1_000_000  # units that one stage of a search may run through
_FOR_EVER = 2**40  # rounds
_JUST_UNDER = 0.995  # of the limit: clear of the rounding in its last digit
_OVER_TWO = 2.001  # so that a round rate of exactly half is not taken for one below it
_PAST = 1.06  # the stride past the limit, in looking for a blow-up that shows


@dataclass(frozen=True)
class Marks:
    limit: float  # blowing up begins above this
    fastest: float
    steep: float  # up to about this, blowing up is too slow to see; often the limit itself

    @property
    def too_small(self) -> float:
        """A power of ten, some sixty times slower than the fastest rate."""
        return significant(10.0 ** round(log10(self.fastest / 60)), 1)

    @property
    def too_large(self) -> float:
        return min(significant(self.steep * 1.2, 2), limits.RATE)


@dataclass(frozen=True)
class Trial:
    rate: float
    verdict: Verdict
    miss_left: float | None  # after the lesson's rounds; None if it blows up


def sure_rate(lesson: Lesson) -> float | None:
    """A rate below which no run can blow up; None where the rate has nothing to act on."""
    fit = lesson.bottles.fit
    if not (lesson.rule.has_rate and fit.used.any()):
        return None
    if lesson.rule.is_batch:
        push = np.linalg.eigvalsh(fit.gram)[-1] / len(lesson.bottles)
    else:
        push = fit.squared_norms.max()
    return min(float(2 / push), limits.RATE)


def safe_rate(lesson: Lesson) -> float:
    """A round rate, found without a search, at which no correction overshoots."""
    sure = sure_rate(lesson)
    if sure is None:
        return lesson.rate
    return round_down(significant(sure / 4, 3))


def highest_calm_rate(sure: float) -> float:
    """The highest round rate below half of the sure one, where no correction overshoots."""
    return round_down(sure / _OVER_TWO)


def _effort(lesson: Lesson) -> int:
    """How many rates one stage of a search can afford to try."""
    bottles, traits = lesson.units.shape
    cost = (bottles + 10 * traits) * traits  # the second term stands for the eigenvalues
    return int(np.clip(_BUDGET / cost, 6, 60))


def _boundary(holds: Callable[[float], bool], low: float, high: float, halvings: int) -> float:
    """The last rate that holds, between one that does and one that does not."""
    for _ in range(halvings):
        middle = (low * high) ** 0.5
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def _first_failure(holds: Callable[[float], bool], low: float, effort: int) -> float:
    """The rate above `low` at which `holds` first fails. It may hold again higher up."""
    stride = 4 ** (1 / effort)
    while low < limits.RATE and holds(low * stride):
        low *= stride
    halvings = min(effort, 18)
    found = _boundary(holds, low, low * stride, halvings)
    sure_digits = floor(-log10(stride ** (0.5**halvings) - 1)) + 1
    return significant(min(found, limits.RATE), min(sure_digits, 6))


class _Tried(NamedTuple):
    growth: float  # the logarithm of the spectral radius
    slowness: float


def _slowness(run: Run, best: Floats) -> float:
    """The least is the fastest. Infinite for a run that does not stay close to the best fit."""
    lesson, fit = run.lesson, run.lesson.bottles.fit
    goal = close_to(lesson, fit.min_rmse)
    if run.unstable:
        return np.inf
    if fit.is_consistent:
        return run.stability.growth
    if lesson.rule.is_batch:
        # Its quickest rate in the long run is so near the limit that the largest part of the miss
        # goes as slowly as the smallest, which does not matter.
        return rounds_to(run, goal, _FOR_EVER)
    close = loop_miss(run, run.fixed_point(best)) <= goal
    return run.stability.growth if close else np.inf


@quietly
def find_marks(lesson: Lesson, progress: Progress = unwatched) -> Marks | None:
    sure = sure_rate(lesson)
    if sure is None:
        return None
    effort, fit = _effort(lesson), lesson.bottles.fit
    centre = fit.best(np.zeros(len(lesson.traits)))  # a far start would only cost digits

    tries = count()

    def run_at(rate: float) -> Run:
        done = next(tries)
        progress(done / (done + 2 * effort))
        # No start is exact by luck here: the marks belong to the bottles.
        return Run(lesson.but(rate=min(rate, limits.RATE), start=0), from_start=False)

    @cache
    def trial(rate: float) -> _Tried:
        run = run_at(rate)
        return _Tried(run.stability.growth, _slowness(run, centre))

    limit = significant(sure, 6)  # under the batch rule, that bound is exact
    if not lesson.rule.is_batch:
        limit = _first_failure(lambda rate: not run_at(rate).unstable, sure, effort)
    steep = limit
    while steep < limits.RATE and trial(steep * _PAST).growth < log(2) / PATIENCE:
        steep *= _PAST
    fastest = _fastest(lambda rate: trial(rate).slowness, limit, effort)
    fastest = fastest or min(safe_rate(lesson), limit)
    return Marks(limit, fastest, limit if steep == limit else significant(steep, 2))


def _fastest(slowness: Callable[[float], float], limit: float, effort: int) -> float | None:
    """None if the traits are so unlike in size that a float cannot follow the quiet ones."""

    def useful(rate: float) -> bool:
        return slowness(rate) < np.inf

    top = limit * _JUST_UNDER
    if not useful(top):
        low = next(filter(useful, (top / 4**times for times in range(1, 16))), None)
        if low is None:
            return None
        top = _boundary(useful, low, low * 4, min(effort - 2, 8))
    low, high, best = top / 30, top, top
    for _ in range(min(effort // 3, 5)):
        rates = sorted({significant(r, 3) for r in np.geomspace(low, high, min(effort - 1, 11))})
        best = min(rates, key=slowness)  # slower rates come first, so that they win ties
        index = rates.index(best)
        low, high = rates[max(index - 1, 0)], rates[min(index + 1, len(rates) - 1)]
    return best


def learning_span(lesson: Lesson) -> int:
    """About how many rounds shed all but a hundredth of the distance that there is to go."""
    growth = Run(lesson).stability.growth
    return max(1, ceil(min(log(0.01) / growth, limits.ROUNDS))) if growth < 0 else limits.ROUNDS


def dial(lesson: Lesson, marks: Marks | None) -> tuple[float, float]:
    """The range of rates worth trying on this lesson."""
    limit = marks.limit if marks else sure_rate(lesson) or 1.0
    # A long round adds up many corrections, so it calls for smaller ones.
    low = min(limit / max(1000, len(lesson.bottles)), marks.fastest / 30 if marks else limit)
    high = max(significant(limit * 2.5, 2), marks.too_large if marks else 0)
    return 10.0 ** floor(log10(significant(low, 6))), min(high, limits.RATE)


def stops(lesson: Lesson, marks: Marks | None) -> list[float]:
    """The round rates across the dial, closer together at the top, where endings change fast."""
    low, high = dial(lesson, marks)
    rates = set()
    for power in range(floor(log10(low)), ceil(log10(high)) + 1):
        for digits in (1, 1.2, 1.5, 2, 3, 5, 7, 9):
            rate = float(f"{digits}e{power}")
            if low <= rate <= high and (digits in (1, 2, 3, 5) or rate > high / 5):
                rates.add(rate)
    return sorted(rates | {high})


def sweep(lesson: Lesson, marks: Marks, progress: Progress = unwatched) -> list[Trial]:
    """The outcome at rates from one end of the dial up to the limit."""
    low, _ = dial(lesson, marks)
    far, near = min(_effort(lesson) + 4, 40), min(_effort(lesson) // 3, 14)
    rates = {
        *np.geomspace(low, marks.limit * 0.6, far).tolist(),
        *(marks.limit * (1 - np.geomspace(0.37, 0.004, near))).tolist(),
        marks.fastest,
    }
    trials = []
    for index, rate in enumerate(sorted(rates)):
        progress(index / len(rates))
        trials.append(try_rate(Run(lesson.but(rate=rate))))
    return trials


def try_rate(run: Run, verdict: Verdict | None = None) -> Trial:
    verdict = verdict or judge(run)
    miss_left = None if verdict.outcome is Outcome.BLOWS_UP else verdict.end_miss
    return Trial(run.lesson.rate, verdict, miss_left)
