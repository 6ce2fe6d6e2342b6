"""A stretch of a run, thinned to what a chart can show, with the swings inside rounds kept."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wine_gui.model.rounds import quietly, state
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, Ints

_BUDGET = 60_000  # weights worked out for one chart


@dataclass(frozen=True)
class Samples:
    """Row i holds the lowest and highest values since the position before positions[i]."""

    positions: Ints
    low: Floats
    high: Floats

    @property
    def exact(self) -> bool:
        """Whether each row is one step."""
        return self.low is self.high

    def rows(self, rows: slice) -> "Samples":
        low = self.low[rows]
        return Samples(self.positions[rows], low, low if self.exact else self.high[rows])

    def upto(self, position: int, values: Floats) -> "Samples":
        """The part before a position, closed with the values at it."""
        count = int(np.searchsorted(self.positions, position))
        if count == len(self.positions):
            return self
        low = high = np.vstack([self.low[:count], values])
        if not self.exact:
            # The band runs on at its width there, rather than tapering to the one step.
            last, following = self.positions[max(count - 1, 0)], self.positions[count]
            share = (position - last) / max(following - last, 1)
            near = [max(count - 1, 0), count]
            low[-1] = np.minimum(values, [1 - share, share] @ self.low[near])
            reached = np.maximum(values, [1 - share, share] @ self.high[near])
            high = np.vstack([self.high[:count], reached])
        return Samples(np.append(self.positions[:count], position), low, high)


def _same(weights: Floats) -> Floats:
    return weights


@quietly
def sample(
    run: Run, first: int, last: int, columns: int, measure: Callable[[Floats], Floats] = _same
) -> Samples:
    """Positions `first` to `last` in about `columns` rows.

    `measure` turns weights (traits on the last axis) into the values wanted (on the last axis).
    """
    last = min(last, run.end)
    first = min(first, last)
    traits = len(run.lesson.traits)
    if (last - first) * traits <= _BUDGET:
        return _thin(np.arange(first, last + 1), measure(run.trace(first, last)), columns)
    low, high = first // run.count, -(-last // run.count)
    # Long rounds are looked at between their chunks, which needs no replay.
    coarse = run.map.chunks > 48 or run.lesson.rule.is_batch
    inside = np.arange(1, run.count + 1)
    stride = max(1, run.map.chunks // (2 * columns))
    if coarse:
        chunks = np.append(np.arange(stride, run.map.chunks, stride), run.map.chunks)
        chunks = chunks[-1:] if run.lesson.rule.is_batch else chunks
        inside = np.minimum(chunks * run.map.chunk, run.count)

    def rounds_of(rounds: Ints) -> Floats:
        starts = run.map.after_each(run.origin, rounds)[:, :-1]
        if coarse:
            reach = (
                run.map.prefix_maps[1:]
                if len(chunks) == run.map.chunks
                else run.map.prefix_maps[chunks]
            )
            return measure((state(starts) @ reach)[..., :-1].swapaxes(0, 1))
        return measure(run.within(starts))

    affordable = max(18, _BUDGET // (len(inside) * traits))
    opening = measure(run.weights(first)[None])
    if high - low <= min(affordable, columns):
        rounds = np.arange(low, high)
        positions = (rounds[:, None] * run.count + inside).ravel()
        values = rounds_of(rounds).reshape(len(positions), -1)
        kept = (positions > first) & (positions < last)
        values = np.vstack([opening, values[kept], measure(run.weights(last)[None])])
        return _thin(np.concatenate([[first], positions[kept], [last]]), values, columns)
    # Too many rounds to visit. Take neighbouring pairs, which catch a loop of two rounds, and
    # take them more thickly early on, where the run changes fastest.
    high = last // run.count
    even = np.linspace(low, high - 1, min(affordable // 3, columns // 2))
    early = low - 1 + np.geomspace(1, high - low, min(affordable // 4 + 1, 60))
    picks = np.concatenate([even, early, [low + 2]]).astype(np.int64)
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
    return Samples(positions, np.vstack([opening, lows]), np.vstack([opening, highs]))


def _thin(positions: Ints, values: Floats, columns: int) -> Samples:
    if len(positions) <= columns:
        return Samples(positions, values, values)
    # The opening row stands alone, so that a curve starts exactly where the run does.
    edges = np.append(0, np.arange(1, len(positions), -(-len(positions) // columns)))
    ends = np.append(edges[1:], len(positions)) - 1
    return Samples(
        positions[ends], np.minimum.reduceat(values, edges), np.maximum.reduceat(values, edges)
    )
