"""What the bottles say whatever the rule: the best fit, and what they leave undecided."""

from functools import cached_property

import numpy as np

from wine_gui.model.values import NOISE, Flags, Floats

_SLAB = 2048  # rows that stay in the processor's cache
# Traits whose cosines have no eigenvalue below this are surely independent: it is far above the
# Gram matrix's rounding.
_INDEPENDENT = 1e-10
_MET = 10 * NOISE  # of the prices: a best fit that misses by less meets them, QR's rounding aside
_EXPLAINED = 1e-9  # a trait with a smaller share left over by the others is a mix of them


class Fit:
    """Least squares by QR on scaled columns, which keeps its digits on badly scaled data."""

    def __init__(self, units: Floats, prices: Floats) -> None:
        self._units = units
        self._prices = prices

    @cached_property
    def squared_norms(self) -> Floats:
        """Each bottle's sum of squared units."""
        return np.vecdot(self._units, self._units)  # type: ignore[no-any-return]

    @cached_property
    def gram(self) -> Floats:
        return self._units.T @ self._units

    @cached_property
    def trait_norms(self) -> Floats:
        """The root of each trait's sum of squared units."""
        return np.sqrt(np.diag(self.gram))

    @cached_property
    def used(self) -> Flags:
        """Which traits are on at least one bottle."""
        return np.diag(self.gram) > 0

    @cached_property
    def typical_units(self) -> Floats:
        """Each trait's root mean square unit."""
        return np.sqrt(np.diag(self.gram) / max(len(self._prices), 1))

    @cached_property
    def spreads(self) -> Floats:
        """The standard deviation of each trait's units."""
        means = np.ones(len(self._prices)) @ self._units / max(len(self._prices), 1)
        return np.sqrt(np.maximum(self.typical_units**2 - means**2, 0))

    @cached_property
    def r_factor(self) -> Floats:
        """A few rows with the same squared errors, for any weights, as the bottles with traits."""
        factor = np.zeros((1, self._units.shape[1] + 1))
        for first in range(0, len(self._prices), _SLAB):
            rows = slice(first, first + _SLAB)
            slab = np.column_stack([self._units[rows], self._prices[rows]])
            slab = np.vstack([factor, slab[self.squared_norms[rows] > 0]])
            factor = np.asarray(np.linalg.qr(slab, mode="r"))
        return factor

    @cached_property
    def _out_of_reach(self) -> float:
        """The squared prices of the bottles that have no traits."""
        return float(np.sum(self._prices[self.squared_norms == 0] ** 2))

    def _squared_errors(self, weights: Floats) -> Floats:
        errors = weights @ self.r_factor[:, :-1].T - self.r_factor[:, -1]
        return np.vecdot(errors, errors)  # type: ignore[no-any-return]

    def miss(self, weights: Floats) -> Floats:
        """The typical miss (root mean square error) of some weights, or of a stack of them."""
        with np.errstate(all="ignore"):
            total = self._squared_errors(weights) + self._out_of_reach
            return np.sqrt(total / max(len(self._prices), 1))

    @cached_property
    def _sizes(self) -> Floats:
        return self.trait_norms[self.used]

    @cached_property
    def _solved(self) -> tuple[Floats, Floats]:
        """One best fit, and the directions in which it can move without changing a guess."""
        count = len(self.used)
        scaled = self.r_factor[:, :-1][:, self.used] / self._sizes
        left, singular, right = np.linalg.svd(scaled)
        rank = int(np.sum(singular > NOISE))
        shares = left[:, :rank].T @ self.r_factor[:, -1] / singular[:rank]
        weights = np.zeros(count)
        weights[self.used] = shares @ right[:rank] / self._sizes
        free = np.zeros((count, len(right) - rank))
        null_space = np.where(np.abs(right[rank:]) < NOISE, 0, right[rank:])
        free[self.used] = (null_space / self._sizes).T
        return weights, free

    @cached_property
    def tangled(self) -> Floats | None:
        """Projects onto the trades between used traits that no bottle can see; None if none."""
        cosines = self.gram[np.ix_(self.used, self.used)] / np.outer(self._sizes, self._sizes)
        # This cheap look spares most lessons the QR.
        if not len(cosines) or np.linalg.eigvalsh(cosines)[0] > _INDEPENDENT:
            return None
        free = self._solved[1]
        if not free.shape[1]:
            return None
        involved = free.any(axis=1)
        basis = np.zeros_like(free)
        basis[involved] = np.linalg.qr(free[involved])[0]
        return basis @ basis.T

    @cached_property
    def null_projector(self) -> Floats:
        """Projects onto every direction that no bottle speaks to."""
        unused = np.diag(1.0 - self.used)
        return unused if self.tangled is None else unused + self.tangled

    def twins(self) -> list[int]:
        """The traits that cannot be told apart from some mix of the others."""
        if self.tangled is None:
            return []
        return [int(trait) for trait in np.flatnonzero(self._solved[1].any(axis=1))]

    def best(self, start: Floats) -> Floats:
        """The least-squares weights; where many fit equally, those nearest the start."""
        weights = self._solved[0]
        return weights + (start - weights) @ self.null_projector

    @cached_property
    def says(self) -> Floats:
        """How much of the spread of the best fit's guesses each trait is behind."""
        return np.abs(self.best(np.zeros(len(self.used)))) * self.spreads

    @cached_property
    def is_consistent(self) -> bool:
        """Whether some weights meet the price of every bottle that has a trait."""
        residual = np.sqrt(self._squared_errors(self._solved[0]))
        return bool(residual <= _MET * np.linalg.norm(self._prices))

    @cached_property
    def min_rmse(self) -> float:
        """The smallest typical miss that any weights can have."""
        if self.is_consistent and not self._out_of_reach:
            return 0.0
        return float(self.miss(self._solved[0]))

    def slice(self, pair: tuple[int, int]) -> Floats:
        """How the mean squared error curves over two weights, with the rest at their best."""
        columns = self.r_factor[:, :-1]
        rest = self.used.copy()
        rest[list(pair)] = False
        others = columns[:, rest] / self.trait_norms[rest]
        own = columns[:, list(pair)]
        left = own - others @ np.linalg.lstsq(others, own, rcond=NOISE)[0] if rest.any() else own
        left[:, np.linalg.norm(left, axis=0) <= _EXPLAINED * np.linalg.norm(own, axis=0)] = 0
        return left.T @ left / max(len(self._prices), 1)
