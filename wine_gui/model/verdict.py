"""How a run ends, read from its round map however many rounds the lesson asks for."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson
from wine_gui.model.rounds import state
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, quietly

HALF_A_CENT = 0.005
_FAR = 30  # doublings: about a billion rounds


class Outcome(StrEnum):
    SETTLES = "settles"
    HOVERS = "hovers"
    BLOWS_UP = "blows-up"


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    settles_in: int | None = None  # also None when it takes over a billion rounds
    miss: float | None = None  # the typical miss that is left for good
    on_the_edge: bool = False  # corrections neither die away nor multiply

    @property
    def noisy_miss(self) -> float | None:
        """The miss that is left, if the run hovers because no weights meet every price."""
        return self.miss if self.outcome is Outcome.HOVERS and not self.on_the_edge else None


@quietly
def judge(run: Run) -> Verdict:
    lesson, fit = run.lesson, run.lesson.bottles.fit
    if not (run.rates * fit.squared_norms).any():
        return Verdict(Outcome.SETTLES, 0, float(fit.miss(lesson.start)))
    if run.unstable:
        return Verdict(Outcome.BLOWS_UP)
    # While no bottle's correction lands as far past its price as it began short, all die away.
    push = run.rates * fit.squared_norms
    gentle = (push.sum() if lesson.rule.is_batch else push.max()) < 2 - 1e-9
    if not gentle and run._map.spectral_radius > 1 - 1e-9:
        return _on_the_edge(run)
    best = fit.best(lesson.start)
    if fit.is_consistent or lesson.rule.is_batch:
        return Verdict(Outcome.SETTLES, _settles_in(run, best), fit.min_rmse)
    return Verdict(Outcome.HOVERS, miss=loop_miss(run, run._map.fixed_point(best)))


def hovers_far(lesson: Lesson, verdict: Verdict) -> bool:
    """Whether noisy prices keep the run much further off than the best fit."""
    if (miss := verdict.noisy_miss) is None:
        return False
    floor = lesson.bottles.fit.min_rmse
    return miss > max(1.5 * floor, floor + 0.1 * float(lesson.prices.std()))


def _loop(run: Run, weights: Floats) -> Floats:
    """The weights through one round; for a long round, those between its chunks."""
    if run._map.chunks > 32 and not run.lesson.rule.is_batch:
        return (state(weights) @ run._map.prefix_maps[1:])[:, :-1]
    return run.within(weights[None])[0]  # type: ignore[no-any-return]


def loop_miss(run: Run, weights: Floats) -> float:
    """The typical miss over a round that starts from these weights, or at its end if worse."""
    misses = run.lesson.bottles.fit.miss(_loop(run, weights))
    return float(max(np.sqrt(np.mean(misses**2)), misses[-1]))


def _on_the_edge(run: Run) -> Verdict:
    """The eigenvalues cannot tell a loop from a steady drift, so look far ahead."""
    fit = run.lesson.bottles.fit
    ahead = np.array([run._origin @ run._map.power(doublings) for doublings in range(21)])[:, :-1]
    early = run._map.orbit(run._origin, 16)[:, :-1]
    misses = fit.miss(np.vstack([early, ahead]))
    far = ahead[-1]
    if not misses[-1] <= 30 * misses[:-10].max():
        return Verdict(Outcome.BLOWS_UP, on_the_edge=True)
    swing = np.abs(_loop(run, far) - far) * np.abs(run.lesson.units).max(axis=0)
    if swing.max() > 1e-7 * max(np.abs(run.lesson.prices).max(), misses[0]):
        return Verdict(Outcome.HOVERS, miss=loop_miss(run, far), on_the_edge=True)
    return Verdict(Outcome.SETTLES, _settles_in(run, far), float(misses[-1]))


def _settles_in(run: Run, final: Floats) -> int | None:
    """The round after the last one that ends with some guess half a cent from its final value."""
    units = run.lesson.units
    reach = np.sqrt(run.lesson.bottles.fit.squared_norms.max())
    # With 0 in place of the state's 1, the map carries a distance rather than a place.
    away = np.append(run.lesson.start - final, 0.0)
    away[:-1] -= away[:-1] @ run._map.idle
    noise = 1e-13 * float(np.linalg.norm(away)) * reach
    close = max(HALF_A_CENT, noise)

    def gaps(distances: Floats) -> Floats:
        return np.abs(rule.guess(units, distances[..., :-1])).max(axis=0)  # type: ignore[no-any-return]

    for horizon in range(_FAR + 3):
        later = away @ run._map.power(horizon)
        if np.linalg.norm(later) * reach < close or gaps(later) < close / 100:
            break
    else:
        return None
    # Look at evenly spaced rounds, then more closely just after the last that is still off.
    detail = int(np.clip(np.log2(2e6 / units.size), 4, 11))
    first, span = 0, horizon
    while True:
        stride = max(span - detail, 0)
        distances = run._map.orbit(run._map.after(away, first), 2 ** (span - stride) + 1, stride)
        off = np.flatnonzero(gaps(distances) > close)
        if not len(off):
            return first
        first += int(off[-1]) << stride
        if stride == 0:
            return first + 1 if first < 2**_FAR else None
        span = stride + detail // 2
