"""The learning rate as a dial: where blowing up begins, the fastest rate, and all between."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import ceil, floor, log, log10

import numpy as np

from wine_gui import limits
from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Run
from wine_gui.model.values import quietly
from wine_gui.model.verdict import HALF_A_CENT, Verdict, judge, loop_miss
from wine_gui.progress import Progress, unwatched

_NEAR = 1.05  # a useful rate hovers within this factor of the best fit's miss


@dataclass(frozen=True)
class Marks:
    limit: float  # blowing up begins above this
    fastest: float

    @property
    def too_small(self) -> float:
        """A power of ten, some sixty times slower than the fastest rate."""
        return significant(10.0 ** round(log10(self.fastest / 60)), 1)

    @property
    def too_large(self) -> float:
        return min(significant(self.limit * 1.2, 2), limits.RATE)


@dataclass(frozen=True)
class Trial:
    rate: float
    verdict: Verdict
    miss_left: float | None  # after the lesson's rounds; None if it blows up


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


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
    power = 10.0 ** floor(log10(sure / 4))
    return significant(max(step for step in (1, 2, 5) if step * power <= sure / 3.999) * power, 1)


def _is_large(lesson: Lesson) -> bool:
    return lesson.units.size > 100_000 or len(lesson.traits) > 60


def _boundary(holds: Callable[[float], bool], low: float, high: float, within: float) -> float:
    """The last rate that holds, between one that does and one that does not."""
    while high / low > 1 + within:
        middle = (low * high) ** 0.5
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


@quietly
def find_marks(lesson: Lesson, progress: Progress = unwatched) -> Marks | None:
    sure = sure_rate(lesson)
    if sure is None:
        return None
    large = _is_large(lesson)
    fit = lesson.bottles.fit
    centre = fit.best(np.zeros(len(lesson.traits)))  # a far start would only cost digits
    tries = 0

    @cache
    def trial(rate: float) -> tuple[float, bool, bool]:
        """Growth a round, whether that is stable, and whether it ends near the best fit."""
        nonlocal tries
        tries += 1
        progress(tries / (tries + 15))
        # No start is exact by luck here: the marks belong to the bottles.
        run = Run(lesson.but(rate=min(rate, limits.RATE)), may_rest=False)
        if run.unstable or fit.is_consistent or lesson.rule.is_batch:
            return run._map.spectral_radius, not run.unstable, not run.unstable
        miss = loop_miss(run, run._map.fixed_point(centre))
        return (
            run._map.spectral_radius,
            True,
            miss <= _NEAR * fit.min_rmse + min(HALF_A_CENT, fit.min_rmse),
        )

    limit = sure
    if not lesson.rule.is_batch:
        stride = 1.5 if large else 1.05
        while limit < limits.RATE and trial(limit * stride)[1]:
            limit *= stride
        limit = _boundary(
            lambda rate: trial(rate)[1], limit, limit * stride, 1e-3 if large else 1e-7
        )
    limit = significant(min(limit, limits.RATE), 3 if large else 6)

    top = limit * 0.995
    if not trial(top)[2]:
        slower = (top / 4**times for times in range(1, 16))
        low = next((rate for rate in slower if trial(rate)[2]), None)
        if low is None:  # traits so unlike in size that a float cannot follow the quiet ones
            return Marks(limit, min(safe_rate(lesson), limit))
        top = _boundary(lambda rate: trial(rate)[2], low, low * 4, 0.1 if large else 0.01)
    # Slower rates come first, so that they win ties.
    low, high, best = top / 30, top, top
    for _ in range(2 if large else 5):
        rates = np.geomspace(low, high, 5 if large else 11).tolist()
        index = int(np.argmin([trial(rate)[0] if trial(rate)[2] else np.inf for rate in rates]))
        low, best, high = (
            rates[max(index - 1, 0)],
            rates[index],
            rates[min(index + 1, len(rates) - 1)],
        )
    return Marks(limit, significant(best, 3))


def learning_span(lesson: Lesson) -> int:
    """About how many rounds shed all but a hundredth of the distance that there is to go."""
    growth = Run(lesson)._map.spectral_radius
    if growth >= 1:
        return limits.ROUNDS
    return min(ceil(log(0.01) / log(growth)), limits.ROUNDS) if growth else 1


def dial(lesson: Lesson, marks: Marks | None) -> tuple[float, float]:
    """The range of rates worth trying on this lesson."""
    limit = marks.limit if marks else sure_rate(lesson) or 1.0
    low = min(limit / 1000, marks.fastest / 30 if marks else limit)
    return 10.0 ** floor(log10(low) + 1e-6), min(significant(limit * 2.5, 2), limits.RATE)


def sweep(lesson: Lesson, marks: Marks, progress: Progress = unwatched) -> list[Trial]:
    """The outcome at rates from one end of the dial up to the limit."""
    low, _ = dial(lesson, marks)
    far, near = (10, 2) if _is_large(lesson) else (40, 14)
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
    if verdict.miss is None:
        return Trial(run.lesson.rate, verdict, None)
    miss = run.lesson.bottles.fit.miss(run.after_round(run.lesson.rounds))
    return Trial(run.lesson.rate, verdict, float(miss))
