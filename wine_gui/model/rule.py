"""The rule. Every number in the product comes through these functions.

Each takes one bottle and one set of weights, or stacks of them, with traits on the last axis.
"""

from enum import StrEnum

import numpy as np

from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal


def guess(units: Floats, weights: Floats) -> Floats:
    """Unit × weight, added up. For stacks, a row a bottle and a column a set of weights."""
    return units @ (weights.mT if weights.ndim > 1 else weights)


def paired_guesses(units: Floats, weights: Floats) -> Floats:
    """A row of each a step: every bottle is guessed from its own set of weights."""
    return guess(units[:, None], weights[:, None])[:, 0, 0]


def error(price: Floats, guess: Floats) -> Floats:
    return price - guess


def change(error: Floats | float, units: Floats, rate: Floats | float) -> Floats:
    return error * units * rate


class Rule(StrEnum):
    NUDGE = "nudge"
    CLOSE_THE_GAP = "close-the-gap"
    ONCE_A_ROUND = "once-a-round"

    @classmethod
    def named(cls, name: str) -> "Rule":
        try:
            return cls("-".join(str(name).lower().replace("_", " ").split()))
        except ValueError:
            raise Refusal(f"There is no rule “{name}”. Choose {', '.join(cls)}.") from None

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def has_rate(self) -> bool:
        return self is not Rule.CLOSE_THE_GAP

    @property
    def is_batch(self) -> bool:
        """Whether changes are saved up until the round ends."""
        return self is Rule.ONCE_A_ROUND

    def rates(self, rate: float, squared_norms: Floats) -> Floats:
        """The rate at which each bottle, given its sum of squared units, moves the weights."""
        if self is Rule.CLOSE_THE_GAP:
            return 1 / np.where(squared_norms > 0, squared_norms, np.inf)
        return np.full(
            len(squared_norms), rate / max(len(squared_norms), 1) if self.is_batch else rate
        )
