"""What counts as a number and as a name in a lesson."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wine_gui import limits
from wine_gui.refusal import Refusal

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A result under this share of the terms that gave it is rounding: a float has 16 digits, and the
# sums of a long round use up a few.
NOISE = 1e-12
# Overflow is how a run blows up. Callers look for it in the results.
quietly = np.errstate(all="ignore")

# Characters that XML, and so SVG and slides, cannot hold, and those that break a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def tidy(text: str) -> str:
    """Typed or imported text as one printable line."""
    return _UNPRINTABLE.sub(" ", text).strip()


def texts(values: Iterable[str]) -> tuple[str, ...]:
    """Plain strings, also where they come as NumPy's, which no file can hold."""
    given = tuple(values)
    if np.str_ not in set(map(type, given)):
        return given
    return tuple(str(value) if isinstance(value, np.str_) else value for value in given)


def check_text(lines: tuple[str, ...], what: str, longest: int = limits.NAME_LENGTH) -> None:
    try:
        joined = "".join(lines)
    except TypeError:
        raise Refusal(f"{what} must be text.") from None
    if len(joined) > longest and max(map(len, lines)) > longest:
        raise Refusal(f"{what} is longer than the limit of {longest:,} characters.")
    if _UNPRINTABLE.search(joined):
        raise Refusal(f"{what} holds a line break or a control character.")


def numbers(values: ArrayLike, what: str) -> Floats:
    """A private, read-only copy of finite numbers."""
    try:
        array = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise Refusal(f"{what} must be numbers, in rows of one length.") from None
    # Written so that nan fails too.
    if array.size and not (array.min() >= -limits.LARGEST and array.max() <= limits.LARGEST):
        rows = np.nonzero(~(np.abs(np.atleast_1d(array)) <= limits.LARGEST))[0]
        place = f" (row {rows[0] + 1} is not)" if array.size > 1 else ""
        raise Refusal(f"{what} must be between −{limits.LARGEST:g} and {limits.LARGEST:g}{place}.")
    array.flags.writeable = False
    return array
