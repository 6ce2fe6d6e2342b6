"""The bottles of a lesson: a value that edits to the rate or the rule leave alone."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wine_gui import limits
from wine_gui.model.fit import Fit
from wine_gui.model.values import Flags, Floats, Ints, check_text, numbers, texts
from wine_gui.refusal import Refusal


class Extents(NamedTuple):
    """How far each trait's units reach."""

    lows: Floats
    highs: Floats
    ticks: Flags  # every unit is 0 or 1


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
        least = limits.SMALLEST_UNIT
        if ((self.units > -least) & (self.units < least) & (self.units != 0)).any():
            raise Refusal(f"A unit must be 0, or at least {least:g} away from it.")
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
            and np.array_equal(self.examples, other.examples)
            and self.names == other.names
            and np.array_equal(self.units, other.units)
        )

    @classmethod
    def _of_checked(
        cls, units: Floats, prices: Floats, names: tuple[str, ...], examples: Flags
    ) -> "Bottles":
        """From rows of other bottles, which need no second check and no second copy."""
        made = cls.__new__(cls)
        made.units, made.prices, made.names, made.examples = units, prices, names, examples
        for array in (units, prices, examples):
            array.flags.writeable = False
        return made

    def take(self, rows: Ints | list[int]) -> "Bottles":
        """These bottles, in this order."""
        rows = np.asarray(rows, dtype=np.int64)
        limits.check_size(len(rows), self.units.shape[1])
        names = tuple(map(self.names.__getitem__, rows.tolist()))
        return self._of_checked(self.units[rows], self.prices[rows], names, self.examples[rows])

    def splice(self, first: int, end: int, others: "Bottles") -> "Bottles":
        """With rows `first` up to `end` replaced by the others."""
        units = self.units
        if not np.array_equal(units[first:end], others.units):  # a new name or price shares them
            units = np.concatenate([units[:first], others.units, units[end:]])
        limits.check_size(*units.shape)
        return self._of_checked(
            units,
            np.concatenate([self.prices[:first], others.prices, self.prices[end:]]),
            self.names[:first] + others.names + self.names[end:],
            np.concatenate([self.examples[:first], others.examples, self.examples[end:]]),
        )

    def with_units(self, units: ArrayLike) -> "Bottles":
        return Bottles(units, self.prices, self.names, self.examples)

    def with_names(self, names: Iterable[str]) -> "Bottles":
        named = texts(names)
        check_text(named, "A bottle's name")
        return self._of_checked(self.units, self.prices, named, self.examples)

    @cached_property
    def average_miss(self) -> float:
        """The typical miss of guessing the mean price every time."""
        return float(self.prices.std()) if len(self) else 0.0

    @cached_property
    def largest_price(self) -> float:
        return float(np.abs(self.prices).max(initial=0))

    @cached_property
    def extents(self) -> Extents:
        units = self.units if len(self) else np.zeros((1, self.units.shape[1]))
        ticks = ((units == 0) | (units == 1)).all(axis=0)
        return Extents(units.min(axis=0), units.max(axis=0), np.asarray(ticks))

    @cached_property
    def fit(self) -> Fit:
        return Fit(self.units, self.prices)
