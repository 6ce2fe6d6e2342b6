"""The bottles of a lesson: a value that edits to the rate or the rule leave alone."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from wine_gui import limits
from wine_gui.model.fit import Fit
from wine_gui.model.values import Flags, Floats, Ints, check_text, numbers, texts
from wine_gui.refusal import Refusal


class Bottles:
    """Units (bottles × traits), prices, names ("" for none), and which are example values."""

    def __init__(
        self,
        units: ArrayLike,
        prices: ArrayLike,
        names: Iterable[str] | None = None,
        examples: ArrayLike | None = None,
    ) -> None:
        self.units: Floats = numbers(units, "Units")
        self.prices: Floats = numbers(prices, "Prices")
        if self.units.ndim != 2 or self.prices.ndim != 1:
            raise Refusal("Units must be a table with a row a bottle, and prices a list.")
        count = len(self.units)
        limits.check_size(*self.units.shape)
        if ((self.units != 0) & (np.abs(self.units) < limits.SMALLEST_UNIT)).any():
            raise Refusal(f"A unit must be 0, or at least {limits.SMALLEST_UNIT:g} away from it.")
        self.names: tuple[str, ...] = ("",) * count if names is None else texts(names)
        check_text(self.names, "A bottle's name")
        self.examples: Flags = np.array(np.zeros(count) if examples is None else examples, bool)
        self.examples.flags.writeable = False
        for what, given in (
            ("prices", len(self.prices)),
            ("names", len(self.names)),
            ("example marks", self.examples.size),
        ):
            if given != count:
                raise Refusal(f"There are {count:,} rows of units but {given:,} {what}.")

    def __len__(self) -> int:
        return len(self.prices)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Bottles)
            and np.array_equal(self.prices, other.prices)
            and np.array_equal(self.units, other.units)
            and np.array_equal(self.examples, other.examples)
            and self.names == other.names
        )

    def take(self, rows: Ints | list[int]) -> "Bottles":
        """These bottles, in this order."""
        rows = np.asarray(rows, dtype=np.int64)
        names = [self.names[row] for row in rows.tolist()]
        return Bottles(self.units[rows], self.prices[rows], names, self.examples[rows])

    def splice(self, first: int, end: int, others: "Bottles") -> "Bottles":
        """With rows `first` up to `end` replaced by the others."""
        return Bottles(
            np.concatenate([self.units[:first], others.units, self.units[end:]]),
            np.concatenate([self.prices[:first], others.prices, self.prices[end:]]),
            self.names[:first] + others.names + self.names[end:],
            np.concatenate([self.examples[:first], others.examples, self.examples[end:]]),
        )

    def with_units(self, units: ArrayLike) -> "Bottles":
        return Bottles(units, self.prices, self.names, self.examples)

    @cached_property
    def fit(self) -> Fit:
        return Fit(self.units, self.prices)
