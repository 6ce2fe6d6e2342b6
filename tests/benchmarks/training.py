"""`weights_by_round()`, from arrays, beside scikit-learn's SGDRegressor doing the same updates."""

import os
import time
from functools import partial
from timeit import timeit

import numpy as np

from wine_gui import Lesson, WineModel

# Bottles, traits, rounds, and how many times faster it aims to be.
SIZES = [
    (6, 4, 1_000_000, 5),
    (1_599, 11, 1_000, 25),
    (100_000, 4, 200, 15),
    (100_000, 32, 200, 5),
    (100_000, 32, 10, None),
]
RATE = 0.01


def ours(units, prices, rounds):
    lesson = Lesson.from_arrays(units, prices, start=8, rate=RATE, rounds=rounds)
    return WineModel(lesson).weights_by_round()[-1]


def theirs(units, prices, rounds):
    from sklearn.linear_model import SGDRegressor

    peer = SGDRegressor(
        penalty=None,
        fit_intercept=False,
        shuffle=False,
        learning_rate="constant",
        eta0=RATE,
        max_iter=rounds,
        tol=None,
    )
    return peer.fit(units, prices, coef_init=np.full(units.shape[1], 8.0)).coef_


def best_of(times, work):
    seconds = []
    for _ in range(times):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return min(seconds), result


def main():
    try:
        from threadpoolctl import threadpool_limits  # comes with scikit-learn
    except ImportError:
        raise SystemExit("This needs scikit-learn: pip install -e '.[peers]'") from None
    random = np.random.default_rng(0)
    print("CPU time on one thread, best of 3")
    print(
        "| bottles × traits × rounds | ours | SGDRegressor | times faster | aim | weights differ |"
    )
    print("|---|---|---|---|---|---|")
    for count, traits, rounds, aim in SIZES:
        units = random.random((count, traits))
        prices = units @ random.uniform(1, 30, traits) + random.normal(0, 1, count)
        with threadpool_limits(1):
            (own, weights), (peer, expected) = (
                best_of(3, partial(train, units, prices, rounds)) for train in (ours, theirs)
            )
        print(
            f"| {count:,} × {traits} × {rounds:,} | {own * 1000:.1f} ms | {peer * 1000:.0f} ms "
            f"| {peer / own:.1f} | {aim or 'none'} | {np.abs(weights - expected).max():.0e} |"
        )
    with_default_threads(random)


def with_default_threads(random):
    """As a program gets them, which does not set BLAS up the way the app does."""
    from threadpoolctl import threadpool_limits

    units, prices = random.random((7, 4)), random.random(7)
    with threadpool_limits(os.cpu_count()):
        ratios = [
            timeit(partial(theirs, units, prices, 900_000), number=1)
            / timeit(partial(ours, units, prices, 900_000), number=1)
            for _ in range(8)
        ]
    runs = ", ".join(f"{ratio:.0f}" for ratio in ratios)
    print(f"7 × 4 × 900,000 with a thread a core, by the clock: {runs} times faster (aim 10)")


if __name__ == "__main__":
    main()
