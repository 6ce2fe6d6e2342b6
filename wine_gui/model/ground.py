"""The typical miss as ground over two weights. Its square is quadratic, so rings are ellipses."""

from dataclasses import dataclass

import numpy as np

from wine_gui.model.fit import Fit
from wine_gui.model.round_numbers import round_up
from wine_gui.model.values import Floats

Pair = tuple[int, int]
_RINGS = 12  # at most
_TURN = np.linspace(0, np.pi, 48)
_LEVEL = 1e-7  # ground that rises by less than this share of its height is level


def telling_pair(fit: Fit, base_price: bool) -> Pair:
    """The trait that counts for most, and the one most easily mistaken for it.

    Only the bottles decide, so that a new rate or start leaves the axes' traits alone.
    """
    gram, standing = fit.gram, 2 * fit.used.astype(int)
    if base_price:  # which takes up each trait's average, and is itself the last choice
        gram, standing[0] = gram - np.outer(gram[0], gram[0]) / gram[0, 0], 1
    sizes = np.sqrt(np.maximum(np.diag(gram), 0))
    standing[fit.twins()] = 1  # the ground is level along a twin
    first = int(np.lexsort((-np.abs(fit.best(0 * sizes)) * sizes, -standing))[0])
    standing[first] = -1
    likeness = np.abs(gram[first]) / np.where(sizes > 0, sizes, 1)
    return first, int(np.lexsort((-likeness, -standing))[0])


@dataclass(frozen=True, eq=False)
class Ring:
    miss: float
    outline: Floats  # closed, and not yet cut at the map's edge
    label: Floats | None  # a point on it


@dataclass(frozen=True, eq=False)
class Ground:
    """At `away` from the bottom, miss² = min_rmse² + away · form · away."""

    bottom: Floats
    form: Floats
    min_rmse: float

    @classmethod
    def at_best(cls, fit: Fit, pair: Pair, start: Floats) -> "Ground":
        """With the other weights at their best, wherever these two stand."""
        return cls(fit.best(start)[list(pair)], fit.slice(pair), fit.min_rmse)

    @classmethod
    def holding(cls, fit: Fit, pair: Pair, weights: Floats, count: int) -> "Ground":
        """With the other weights as they are, on so many bottles."""
        both, moved = list(pair), weights.copy()
        moved[both] = 0
        columns, left = fit.r_factor[:, both], fit.r_factor[:, -1] - fit.r_factor[:, :-1] @ moved
        sizes = np.where(fit.used[both], np.linalg.norm(columns, axis=0), 1)
        moved[both] = np.linalg.lstsq(columns / sizes, left)[0] / sizes
        return cls(moved[both], columns.T @ columns / count, float(fit.miss(moved)))

    def _rise(self, places: Floats) -> Floats:
        away = places - self.bottom
        return np.asarray(np.maximum(np.vecdot(away @ self.form, away), 0))

    def miss(self, places: Floats) -> Floats:
        return np.asarray(np.sqrt(self.min_rmse**2 + self._rise(places)))

    def _crossing(self, low: Floats, high: Floats, rise: float) -> Floats | None:
        """Where the straight way from a low place to a high one has risen so far."""
        way, short = high - low, rise - float(self._rise(low))
        if short < 0:
            return None
        curve, slope = way @ self.form @ way, way @ self.form @ (low - self.bottom)
        return np.asarray(low + way * (np.sqrt(slope**2 + curve * short) - slope) / curve)

    def rings(self, low: Floats, high: Floats) -> list[Ring]:
        """At round misses, outermost first, on the map between these corners."""
        corners = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])
        highest = float(self.miss(corners).max())
        if highest - self.min_rmse <= _LEVEL * highest:
            return []
        # Worked in shares of the map, where the two weights' sizes no longer matter.
        sides = high - low
        (gentle, steep), axes = np.linalg.eigh(self.form * np.outer(sides, sides))
        reach = np.hypot(*((corners - self.bottom) / sides).T).max()
        # Labels follow the way up from the lowest ground to the highest, clear of the map's edges.
        shares = np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 9)] * 2), axis=-1).reshape(-1, 2)
        inner = low + shares * sides
        lowest, top = inner[self._rise(inner).argmin()], inner[self._rise(inner).argmax()]
        if ((inner[0] < self.bottom) & (self.bottom < inner[-1])).all():
            lowest = self.bottom
        stride = round_up((highest - self.min_rmse) / _RINGS)
        first, last = self.min_rmse / stride + 0.05, highest / stride
        rings = []
        for miss in (np.arange(np.ceil(first), last)[::-1] * stride).tolist():
            rise = miss**2 - self.min_rmse**2
            # A valley with a level floor has no ends, so follow each ring only as far as the map.
            along = np.sqrt(rise / max(gentle, rise / reach**2)) * np.cos(_TURN)
            across = np.sqrt(np.maximum(rise - max(gentle, 0) * along**2, 0) / steep)
            half = np.column_stack([along, across]) @ axes.T * sides
            outline = np.vstack([half, -half, half[:1]])
            rings.append(Ring(miss, self.bottom + outline, self._crossing(lowest, top, rise)))
        return rings
