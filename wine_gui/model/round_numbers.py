"""Numbers that people would choose: the series … 0.5, 1, 2, 5, 10 …, and those with few digits."""

from itertools import count
from math import floor, log10

_SLACK = 1e-9  # a value that is above a round number by only this share is that number


def round_number(index: int) -> float:
    """The series, in which 1 has the index 0."""
    power, step = divmod(index, 3)
    return float(f"{(1, 2, 5)[step]}e{power}")


def round_index(value: float) -> int:
    """The index of the largest round number that is no larger than a positive value."""
    above = 3 * (floor(log10(value)) + 1)
    return next(index for index in count(above, -1) if round_number(index) <= value)


def round_down(value: float) -> float:
    return round_number(round_index(value))


def round_up(value: float, steps: tuple[int, ...] = (1, 2, 5, 10)) -> float:
    """The smallest step, times a power of ten, that reaches a positive value."""
    power = floor(log10(value))
    numbers = (float(f"{step}e{power}") for step in steps)
    return next(number for number in numbers if number >= value * (1 - _SLACK))


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def denoised(value: float) -> float:
    """Without the last digit or two that a float's arithmetic leaves: 3 × 0.1 is 0.3."""
    return significant(value, 15)
