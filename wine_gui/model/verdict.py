"""How a run ends: at its last round, and if it were carried on for ever."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from enum import StrEnum
from math import log

import numpy as np

from wine_gui.model import rule
from wine_gui.model.closeness import close_to, settled_within, unarrived, wide_miss
from wine_gui.model.run import Run
from wine_gui.model.values import NOISE, Floats, quietly

_FAR = 30  # doublings: about a billion rounds, past which nothing is counted
_AHEAD = 20  # doublings: a million rounds on, a drift has shown and rounding has not
_DRIFT = 30  # a loop's miss stays level over the last ten of them; a drift's grows a thousandfold
_STILL = 1e-7  # of the prices: the most that a million rounds' rounding moves a guess
_GUESSES = 2e6  # worked out at a time in looking for the round that settles
PATIENCE = 20  # rounds: growth that doubles within so many shows on any chart
# Counts of rounds from one power of ten to the next, as people say them.
_ABOUT = np.array([10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90])
_ROUND_COUNTS = np.append(np.arange(1, 10), np.outer(10 ** np.arange(9), _ABOUT))


class Outcome(StrEnum):
    """Of the run carried on for ever."""

    SETTLES = "settles"
    HOVERS = "hovers"
    BLOWS_UP = "blows-up"


class Ending(StrEnum):
    """Of the lesson's own rounds."""

    SETTLES = "settles"
    CLOSE = "close"  # to the best fit
    LEARNING = "learning"
    SWINGS = "swings"
    BLOWS_UP = "blows-up"


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    ending: Ending
    settles_in: int | None = None  # also None when it takes over a billion rounds
    miss: float | None = None  # the typical miss left for good, which this run may never reach
    end_miss: float | None = None  # at the end of this run; None if it is stopped for blowing up
    needs: int | None = None  # still learning: the rounds it needs in all; None if over a billion
    peak_miss: float | None = None  # swings: the highest typical miss in the last round
    wide: bool = False  # the swings go far from the best fit, now or once it has learned
    unarrived: tuple[int, ...] = ()  # traits whose weights end too far from the best fit's
    doubles_in: float | None = None  # blows up: the rounds in which the runaway part doubles
    creeps: bool = False  # blows up, but too slowly for this run to show it
    on_the_edge: bool = False  # corrections neither die away nor multiply
    certain: bool = True  # false if floats cannot tell what happens past a billion rounds


@quietly
def judge(run: Run) -> Verdict:
    lesson = run.lesson
    verdict = _for_ever(run)
    if run.blew_up:
        moved = np.flatnonzero(lesson.bottles.fit.used)
        return replace(verdict, unarrived=tuple(moved.tolist()))
    end = run.after_round(lesson.rounds)
    end_miss = float(lesson.bottles.fit.miss(end))
    verdict = replace(verdict, end_miss=end_miss, unarrived=unarrived(lesson, end))
    if verdict.outcome is Outcome.BLOWS_UP:
        slow = (verdict.doubles_in or 0) > max(lesson.rounds, PATIENCE)
        return replace(verdict, creeps=slow and end_miss <= _first_peak(run))
    if verdict.settles_in is not None and verdict.settles_in <= lesson.rounds:
        return verdict
    best, wide = lesson.bottles.fit.min_rmse, wide_miss(lesson)
    now = loop_miss(run, end)
    if best and end_miss <= close_to(lesson, best) and now <= wide:
        return replace(verdict, ending=Ending.CLOSE)
    if verdict.outcome is Outcome.SETTLES:
        needs = _needs(run, close_to(lesson, best)) if best else None
        return replace(verdict, ending=Ending.LEARNING, needs=needs or verdict.settles_in)
    return _learning_or_swinging(run, verdict, now)


def _learning_or_swinging(run: Run, verdict: Verdict, now: float) -> Verdict:
    """For a run that ends in a loop and is not close: has it reached that loop yet?"""
    lesson, fit = run.lesson, run.lesson.bottles.fit
    assert verdict.miss is not None and verdict.end_miss is not None
    wide = verdict.miss > wide_miss(lesson)
    final = float(fit.miss(_loop_start(run, verdict.on_the_edge)))
    goal = close_to(lesson, fit.min_rmse)
    if final >= goal:
        goal = close_to(lesson, final)
    # Once wide swings are half of the miss, more rounds are not what the run needs.
    if verdict.end_miss > goal and not (wide and now < 2 * verdict.miss):
        return replace(verdict, ending=Ending.LEARNING, needs=_needs(run, goal), wide=wide)
    peak = float(fit.miss(run.through_round(run.after_round(lesson.rounds - 1))).max())
    return replace(verdict, peak_miss=peak, wide=peak > wide_miss(lesson))


def _first_peak(run: Run) -> float:
    """The highest typical miss at the start or in the first round."""
    fit, start = run.lesson.bottles.fit, run.lesson.start
    return float(max(fit.miss(start), fit.miss(run.through_round(start)).max()))


def _for_ever(run: Run) -> Verdict:
    """The outcome, with the ending that a long enough run would have."""
    lesson, fit = run.lesson, run.lesson.bottles.fit
    if not (run.rates * fit.squared_norms).any():
        return Verdict(Outcome.SETTLES, Ending.SETTLES, 0, float(fit.miss(lesson.start)))
    certain = True
    if not run.gentle:
        stability = run.stability
        if run.unstable:
            return Verdict(Outcome.BLOWS_UP, Ending.BLOWS_UP, doubles_in=log(2) / stability.growth)
        if stability.on_the_edge:
            return _on_the_edge(run)
        certain = stability.certain
    if fit.is_consistent or lesson.rule.is_batch:
        settles_in = _settles_in(run, fit.best(lesson.start))
        return Verdict(Outcome.SETTLES, Ending.SETTLES, settles_in, fit.min_rmse, certain=certain)
    miss = loop_miss(run, _loop_start(run, on_the_edge=False))
    return Verdict(Outcome.HOVERS, Ending.SWINGS, miss=miss, certain=certain)


def _loop_start(run: Run, on_the_edge: bool) -> Floats:
    """The weights at the ends of rounds, once the run goes round one loop."""
    if on_the_edge:
        return run.after_round(2**_AHEAD)
    return run.fixed_point(run.lesson.bottles.fit.best(run.lesson.start))


def loop_miss(run: Run, weights: Floats) -> float:
    """The typical miss over a round that starts from these weights, or at its end if worse."""
    misses = run.lesson.bottles.fit.miss(run.through_round(weights))
    return float(max(np.sqrt(np.mean(misses**2)), misses[-1]))


def _on_the_edge(run: Run) -> Verdict:
    """The eigenvalues cannot tell a loop from a steady drift, so look far ahead."""
    lesson = run.lesson
    ahead = run.after_rounds(np.append(np.arange(16), 2 ** np.arange(4, _AHEAD + 1)))
    misses, far = lesson.bottles.fit.miss(ahead), ahead[-1]
    if not misses[-1] <= _DRIFT * misses[:-10].max():
        return Verdict(Outcome.BLOWS_UP, Ending.BLOWS_UP, on_the_edge=True)
    swing = np.abs(run.through_round(far) - far) * np.abs(lesson.units).max(axis=0)
    if swing.max() > _STILL * max(lesson.bottles.largest_price, misses[0]):
        return Verdict(Outcome.HOVERS, Ending.SWINGS, miss=loop_miss(run, far), on_the_edge=True)
    return Verdict(Outcome.SETTLES, Ending.SETTLES, _settles_in(run, far), float(misses[-1]))


def rounds_to(run: Run, goal: float, most: int) -> int:
    """A round that ends with a miss within the goal, when the one before does not; or `most`."""

    def met(rounds: int) -> bool:
        return bool(run.lesson.bottles.fit.miss(run.after_round(rounds)) <= goal)

    high = 1
    while high < most and not met(high):
        high = min(2 * high, most)
    return bisect_left(range(high), True, high // 2 + 1, key=met)


def _needs(run: Run, goal: float) -> int | None:
    """A round number of rounds, past the lesson's own, that brings the miss down to the goal."""
    later = _ROUND_COUNTS[run.lesson.rounds < _ROUND_COUNTS]
    for first in range(0, len(later), len(_ABOUT)):
        counts = later[first : first + len(_ABOUT)]
        met = run.lesson.bottles.fit.miss(run.after_rounds(counts)) <= goal
        if met.any() and (needs := int(counts[met.argmax()])) <= 2**_FAR:
            return needs
    return None


def _settles_in(run: Run, final: Floats) -> int | None:
    """The round after the last one that ends with some guess away from its final value."""
    units, away = run.lesson.units, run.distance_to(final)
    noise = NOISE * float(np.abs(away) @ run.lesson.bottles.fit.typical_units)
    close = max(settled_within(run.lesson), noise)
    longest = np.sqrt(run.lesson.bottles.fit.squared_norms.max())

    def gaps(distances: Floats) -> Floats:
        return np.abs(rule.guess(units, distances)).max(axis=0)  # type: ignore[no-any-return]

    for horizon in range(_FAR + 3):
        (later,) = run.distances(away, 2**horizon)
        # A gap a hundred times too small to count will not swing back.
        if np.linalg.norm(later) * longest < close or gaps(later) < close / 100:
            break
    else:
        return None
    # Look at evenly spaced rounds, then more closely just after the last that is still off.
    detail = int(np.clip(np.log2(_GUESSES / units.size), 4, 11))
    first, span = 0, horizon
    while True:
        stride = max(span - detail, 0)
        distances = run.distances(away, first, 2 ** (span - stride) + 1, stride)
        off = np.flatnonzero(gaps(distances) > close)
        if not len(off):
            return first
        first += int(off[-1]) << stride
        if stride == 0:
            return first + 1 if first < 2**_FAR else None
        span = stride + detail // 2
