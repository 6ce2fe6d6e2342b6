"""The rule, done in exact decimals on the numbers that a student can see."""

from collections.abc import Sequence
from decimal import Decimal, localcontext
from typing import Any

import numpy as np

from wine_gui.model import rule

_DIGITS = 120  # enough for a product of the largest and smallest numbers that a lesson allows


def _exact(numbers: Decimal | Sequence[Decimal]) -> Any:
    """As the rule takes them."""
    return numbers if isinstance(numbers, Decimal) else np.array(numbers, dtype=object)


def guess(units: Sequence[Decimal], weights: Sequence[Decimal]) -> Decimal:
    with localcontext(prec=_DIGITS):
        total: Any = rule.guess(_exact(units), _exact(weights))
        return Decimal(total or 0)


def error(price: Decimal, guess: Decimal) -> Decimal:
    with localcontext(prec=_DIGITS):
        gap: Any = rule.error(_exact(price), _exact(guess))
        return Decimal(gap)


def change(
    error: Decimal, unit: Decimal, rate: Decimal = Decimal(1), over: Decimal = Decimal(1)
) -> Decimal:
    """`over` divides: by the squared units when closing the gap, or for a rate such as 1/35."""
    with localcontext(prec=_DIGITS):
        product: Any = rule.change(_exact(error), _exact(unit), _exact(rate))
        return Decimal(product) / over if over else Decimal(0)


def squares(units: Sequence[Decimal]) -> Decimal:
    return guess(units, units)
