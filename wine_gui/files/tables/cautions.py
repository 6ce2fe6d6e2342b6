"""What would spoil a lesson though it was read correctly."""

import numpy as np

from wine_gui.files.tables import labels
from wine_gui.model.values import Flags, Floats

_FAR = 5  # times the whole range of the other values
_STRAYS = 0.02  # the share of a column that one code for "unknown", such as 9999, may take up
_ENOUGH = 8  # different prices; fewer can rise together by chance
_SAME_ORDER = 0.9995  # a correlation of ranks that leaves room for rounding only
_NEARLY = 0.95  # enough, where the trait's name holds the price's
_SAMPLE = 2_000


def far_outside(numbers: Floats) -> Flags:
    """The rows with the one value that lies far from all the rest, if there is one."""
    values, counts = np.unique(numbers, return_counts=True)
    if len(values) > 4:
        for end, next_in, other_end in ((-1, -2, 0), (0, 1, -1)):
            is_far = abs(values[end] - values[next_in]) > _FAR * abs(
                values[next_in] - values[other_end]
            )
            if is_far and counts[end] <= max(1, _STRAYS * len(numbers)):
                found: Flags = numbers == values[end]
                return found
    return np.zeros(len(numbers), bool)


def is_disguise(trait: str, units: Floats, price: str, prices: Floats, traits: int) -> bool:
    """Whether a trait is the price over again, as its logarithm or in another currency is.

    A table's only trait may simply be a good one, so there its name must say so too.
    """
    every = len(prices) // _SAMPLE + 1
    ranks = [np.unique(each[::every], return_inverse=True)[1] for each in (units, prices)]
    if min(each.max() for each in ranks) + 1 < _ENOUGH:
        return False
    likeness = abs(float(np.corrcoef(ranks[0], ranks[1])[0, 1]))
    if len(price) > 2 and labels.key(price) in labels.key(trait):
        return likeness > _NEARLY
    return likeness > _SAME_ORDER and traits > 1 and ranks[1].max() >= 2 * _ENOUGH
