"""The way that a run's weights take, in few enough points to draw every frame."""

from dataclasses import dataclass

import numpy as np

from wine_gui.model.rounds import quietly
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, Ints
from wine_gui.views.weak_cache import WeakCache

_EXACT, _LATER = 60, 80  # points: the first steps one by one, and then ever further apart


@dataclass(frozen=True)
class Trail:
    positions: Ints
    weights: Floats  # a row a position


_trails: WeakCache[Trail] = WeakCache()


def trail_of(run: Run) -> Trail:
    return _trails.get(run, None, lambda: _follow(run))


@quietly
def _follow(run: Run) -> Trail:
    exact = min(run.end, _EXACT)
    positions, weights = np.arange(exact + 1), run.trace(0, exact)
    if run.end > exact:
        # The ends of rounds and of their chunks need no replay.
        stride = run.count if run.lesson.rule.is_batch else run.map.chunk
        later = np.geomspace(exact + 1, run.end, _LATER).round().astype(np.int64)
        later = np.unique(later - later % run.count % stride)
        later = later[later > exact]
        rounds, bottles = np.divmod(later, run.count)
        states = run.map.after_each(run.origin, rounds)
        for row in np.flatnonzero(bottles):
            states[row] = states[row] @ run.map.prefix_maps[bottles[row] // stride]
        positions, weights = np.append(positions, later), np.vstack([weights, states[:, :-1]])
    finite = np.isfinite(weights).all(axis=1)
    return Trail(positions[finite], weights[finite])
