"""A round learning rate and number of rounds that bring a run close to the best fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from wine_gui import limits
from wine_gui.model.closeness import CLOSE, unarrived
from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import highest_calm_rate, sure_rate
from wine_gui.model.round_numbers import round_index, round_number
from wine_gui.model.run import Run
from wine_gui.model.verdict import loop_miss
from wine_gui.progress import Progress, unwatched


@dataclass(frozen=True)
class _Goal:
    excess: float  # how far above the best fit's miss a run may end, as a share of it
    rounds: int  # the most that this is worth
    arrived: bool = False  # every weight is near enough to the best fit's to be read as a finding
    # Coming nearer is not worth a chart that is flat from its start, so the miss must not be close
    # before this share of the run.
    fills: float = 0


# At 5% the weights can still be well short of the textbook's, so nearer goals come first. Weights
# that arrive only at the end fill their own chart, and can spare the miss's.
_GOALS = (
    _Goal(0.001, 1_000, arrived=True, fills=0.1),
    _Goal(0.01, 20_000, arrived=True, fills=0.02),
    _Goal(0.001, 3_000, fills=0.05),
    _Goal(0.004, 5_000, fills=0.05),
    _Goal(0.015, 10_000, fills=0.05),
    _Goal(0.03, 100_000, fills=0.05),
    _Goal(0.045, limits.ROUNDS),
)
_SHARES = sorted({goal.fills for goal in _GOALS}, reverse=True)
# With no noise to hover in, more rounds always come nearer, and cost little.
_EXACT_GOALS = (_Goal(0.001, limits.ROUNDS), _GOALS[-1])
_ROUNDS = [20, 30, 50, *(step * 10**power for power in range(2, 6) for step in (1, 2, 3, 5)), 10**6]
_MOST_RATES = 18  # six powers of ten, as many as the rounds span
_NO_GAIN = 0.02
_EXACT = 1e-3  # where the best fit has no miss, this share of the prices' spread stands in for it


@dataclass(frozen=True)
class _Tried:
    rate: float
    rounds: int
    excess: float  # of the miss over the best fit's, as a share of that
    arrived: bool
    fills: float

    def meets(self, goal: _Goal) -> bool:
        near = self.excess <= goal.excess and self.rounds <= goal.rounds
        return near and self.arrived >= goal.arrived and self.fills >= goal.fills


def excess(lesson: Lesson, miss: float, best: float) -> float:
    """How far a miss is above the best one, as a share of it."""
    spread = lesson.bottles.average_miss or lesson.bottles.largest_price or 1.0
    return (miss - best) / (best or _EXACT * spread) if np.isfinite(miss) else np.inf


def tune(
    lesson: Lesson, rate: bool = True, rounds: bool = True, progress: Progress = unwatched
) -> Lesson:
    """Chooses the rate, the rounds or both.

    It takes the fewest rounds that meet a goal, and the smallest rate that meets it in as many, so
    that the learning spreads over the whole run and ends with little jitter.
    """
    if not len(lesson.bottles):
        return lesson
    rates, sure = [lesson.rate], sure_rate(lesson)
    if rate and sure is not None:
        top = round_index(highest_calm_rate(sure))
        rates = [round_number(top - down) for down in range(_MOST_RATES)]
    goals = _GOALS if lesson.bottles.fit.min_rmse else _EXACT_GOALS
    tried: list[_Tried] = []
    before: list[_Tried] = []
    for index, each in enumerate(rates):
        progress(index / len(rates))
        latest = _try(lesson.but(rate=each), _ROUNDS if rounds else [lesson.rounds])
        tried += latest
        chosen, most = _choose(tried, goals)
        if before and chosen.rate != each and _only_slower(latest, before, most):
            break
        before = latest
    return lesson.but(rate=chosen.rate, rounds=chosen.rounds)


def _try(lesson: Lesson, lengths: list[int]) -> list[_Tried]:
    """A run is judged by a whole round at its end too, so that a lucky last step does not count."""
    run, fit = Run(lesson), lesson.bottles.fit

    def far_after(rounds: float) -> bool:
        miss = float(fit.miss(run.after_round(ceil(rounds))))
        return excess(lesson, miss, fit.min_rmse) > CLOSE

    tried = []
    with np.errstate(all="ignore"):
        for rounds in lengths:
            weights = run.after_round(rounds)
            miss = float(np.maximum(fit.miss(weights), loop_miss(run, weights)))
            above = excess(lesson, miss, fit.min_rmse)
            arrived = above <= CLOSE and not unarrived(lesson, weights)
            fills = next((share for share in _SHARES if far_after(share * rounds)), 0)
            tried.append(_Tried(lesson.rate, rounds, above, arrived, fills))
    return tried


def _choose(tried: list[_Tried], goals: Sequence[_Goal]) -> tuple[_Tried, int]:
    """The best so far, and the most rounds that a better one could have."""
    nearest = min(each.excess for each in tried)
    # Where no goal can be met, there is no point in rounds that gain next to nothing.
    last = _Goal(nearest + _NO_GAIN * (1 + nearest), limits.ROUNDS)
    for index, goal in enumerate((*goals, last)):
        if met := [each for each in tried if each.meets(goal)]:
            best = min(met, key=lambda each: (each.rounds, each.rate))
            return best, max([best.rounds, *(better.rounds for better in goals[:index])])
    return tried[0], limits.ROUNDS


def _only_slower(latest: list[_Tried], before: list[_Tried], most: int) -> bool:
    """Once a smaller rate no longer helps a run of any useful length, nor will one smaller yet."""
    pairs = zip(latest, before, strict=True)
    return all(new.excess > old.excess for new, old in pairs if new.rounds <= most)
