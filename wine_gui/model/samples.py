"""A stretch of a run, thinned to what a chart can show. Every chart gets its points here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from wine_gui.model.run import Run
from wine_gui.model.values import Floats, Ints, quietly

_BUDGET = 60_000  # weights worked out for one chart


@dataclass(frozen=True)
class Samples:
    """Row i holds the values at positions[i], and their range since the position before."""

    positions: Ints
    values: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, positions: Ints, values: Floats) -> "Samples":
        """Points with no range."""
        return cls(positions, values, values, values)

    @property
    def exact(self) -> bool:
        """Whether each row is one step."""
        return self.low is self.high

    def rows(self, rows: slice) -> "Samples":
        if self.exact:
            return Samples.of(self.positions[rows], self.values[rows])
        return Samples(self.positions[rows], self.values[rows], self.low[rows], self.high[rows])

    def upto(self, position: int, values: Floats) -> "Samples":
        """The part before a position, closed with the values at it."""
        count = int(np.searchsorted(self.positions, position))
        if count == len(self.positions):
            return self
        positions = np.append(self.positions[:count], position)
        line = np.vstack([self.values[:count], values])
        if self.exact:
            return Samples.of(positions, line)
        # The band runs on at its width there, rather than tapering to the one step.
        near = [max(count - 1, 0), count]
        last, following = self.positions[near]
        share = (position - last) / max(following - last, 1)
        low = np.minimum(values, [1 - share, share] @ self.low[near])
        high = np.maximum(values, [1 - share, share] @ self.high[near])
        return Samples(
            positions,
            line,
            np.vstack([self.low[:count], low]),
            np.vstack([self.high[:count], high]),
        )


def _same(weights: Floats) -> Floats:
    return weights


@lru_cache(maxsize=8)  # a drag of the rate asks for the same at every move
def _spread(low: int, high: int, even: int, early: int) -> Ints:
    """Whole numbers from `low` to `high`, thicker early on, where a run changes fastest."""
    evenly = np.linspace(low, high, even)
    thickly = low - 1 + np.geomspace(1, high - low + 1, early)
    return np.unique(np.append(evenly, thickly).round().astype(np.int64))


@quietly
def trail(run: Run, first: int, last: int, points: int) -> Samples:
    """The weights at about `points` positions, for a line with no band: first step by step.

    The trail stops where a float can no longer hold a weight.
    """
    last = min(last, run.end)
    first = min(first, last)
    stepped = last if last - first <= points else first + points * 2 // 5
    positions, weights = np.arange(first, stepped + 1), run.trace(first, stepped)
    if stepped < last:
        later = np.unique(
            run.landmarks_before(_spread(stepped, last, points // 5, points * 2 // 5))
        )
        later = later[(later > stepped) & (later < last)]
        positions = np.concatenate([positions, later, [last]])
        weights = np.vstack([weights, run.at_landmarks(later), run.weights(last)])
    finite = np.isfinite(weights).all(axis=1)
    return Samples.of(positions[finite], weights[finite])


@quietly
def sample(
    run: Run, first: int, last: int, columns: int, measure: Callable[[Floats], Floats] = _same
) -> Samples:
    """Positions `first` to `last` in about `columns` rows, with the swings inside rounds kept.

    `measure` turns weights (traits on the last axis) into the values wanted (on the last axis).
    """
    last = min(last, run.end)
    first = min(first, last)
    traits = len(run.lesson.traits)
    if (last - first) * traits <= _BUDGET:
        return _thin(np.arange(first, last + 1), measure(run.trace(first, last)), columns)
    low, high = first // run.count, -(-last // run.count)
    inside, within = run.glimpses(2 * columns)

    def rounds_of(rounds: Ints) -> Floats:
        return measure(within(run.after_rounds(rounds)))

    affordable = max(18, _BUDGET // (len(inside) * traits))
    opening = measure(run.weights(first)[None])
    if high - low <= min(affordable, columns):
        rounds = np.arange(low, high)
        positions = (rounds[:, None] * run.count + inside).ravel()
        values = rounds_of(rounds).reshape(len(positions), -1)
        kept = (positions > first) & (positions < last)
        values = np.vstack([opening, values[kept], measure(run.weights(last)[None])])
        return _thin(np.concatenate([[first], positions[kept], [last]]), values, columns)
    # Too many rounds to visit. Take neighbouring pairs, which catch a loop of two rounds.
    high = last // run.count
    even, early = min(affordable // 3, columns // 2), min(affordable // 4 + 1, 60)
    picks = np.append(_spread(low, high - 1, even, early), low + 2)
    rounds = np.unique(np.clip(np.concatenate([picks, picks + 1]), low, high - 1))
    values = rounds_of(rounds)
    # The first rounds differ too much from each other to be taken together.
    follows = (np.diff(rounds, prepend=-2) == 1) & (rounds > low + 3)
    pairs = np.arange(len(rounds)) - follows
    inner = np.ascontiguousarray(values.swapaxes(0, 1))  # NumPy reduces an outer axis faster
    lows, highs = inner.min(axis=0), inner.max(axis=0)
    lows, highs = np.minimum(lows, lows[pairs]), np.maximum(highs, highs[pairs])
    # The first of a pair takes its partner's range too, so that the band does not flicker.
    lows[pairs], highs[pairs] = lows.copy(), highs.copy()
    positions = np.append(first, (rounds + 1) * run.count)
    line = np.vstack([opening, values[:, -1]])
    return Samples(positions, line, np.vstack([opening, lows]), np.vstack([opening, highs]))


def _thin(positions: Ints, values: Floats, columns: int) -> Samples:
    if len(positions) <= columns:
        return Samples.of(positions, values)
    # The opening row stands alone, so that a curve starts exactly where the run does.
    edges = np.append(0, np.arange(1, len(positions), -(-len(positions) // columns)))
    ends = np.append(edges[1:], len(positions)) - 1
    low, high = np.minimum.reduceat(values, edges), np.maximum.reduceat(values, edges)
    return Samples(positions[ends], values[ends], low, high)
