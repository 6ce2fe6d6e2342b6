"""The rule again, in plain Python, sharing nothing with the product."""

import numpy as np
import pytest

from wine_gui import Lesson


def _plain_loop(lesson, rounds=None):
    bottles = list(zip(lesson.units.tolist(), lesson.prices.tolist(), strict=True))
    weights = lesson.start.tolist()
    history = [weights]
    for _ in range(lesson.rounds if rounds is None else rounds):
        saved = [0.0] * len(weights)
        for number, (units, price) in enumerate(bottles, 1):
            error = price - sum(u * w for u, w in zip(units, weights, strict=True))
            rate = lesson.rate
            if lesson.rule == "close-the-gap":
                rate = 1 / sum(u * u for u in units) if any(units) else 0
            changes = [error * unit * rate for unit in units]
            if lesson.rule == "once-a-round":
                saved = [s + c / len(bottles) for s, c in zip(saved, changes, strict=True)]
                changes = saved if number == len(bottles) else [0.0] * len(weights)
            weights = [w + c for w, c in zip(weights, changes, strict=True)]
            history.append(weights)
    return np.array(history)


def _generated(seed, count, traits, **fields):
    """Tick sheets and measurements, exact and noisy, some with an unused or a repeated trait."""
    random = np.random.default_rng(seed)
    if random.random() < 0.5:
        units = random.choice([0, 0, 0.5, 1], (count, traits))
    else:
        units = random.uniform(random.choice([0, -1]), 1, (count, traits)).round(2)
    if traits > 1 and random.random() < 0.3:
        units[:, -1] = 0
    if traits > 2 and random.random() < 0.3:
        units[:, 1] = units[:, 0] * random.choice([1, 0.5])
    prices = units @ random.integers(1, 30, traits)
    if random.random() < 0.4:
        prices = prices + random.normal(0, 3, count)
    return Lesson.from_arrays(units, prices, random.uniform(-10, 10, traits), **fields)


@pytest.fixture
def plain_loop():
    """A function giving a lesson's weights at the start and after every step."""
    return _plain_loop


@pytest.fixture
def generated():
    return _generated
