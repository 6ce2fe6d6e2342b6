"""Preparing a table, beside NumPy's least squares on the same numbers."""

from functools import partial

import numpy as np

from tests.benchmarks.training import best_of
from wine_gui import Lesson
from wine_gui.model.preparing import prepare

# Bottles, traits, and the seconds that it aims to stay under.
SIZES = [(32, 10, None), (1_599, 11, 0.3), (100_000, 12, 5), (25_000, 199, None)]


def main():
    random = np.random.default_rng(0)
    print("CPU time on one thread, best of 2")
    print("| bottles × traits | preparing | aim | times lstsq | rate | rounds | miss ÷ best |")
    print("|---|---|---|---|---|---|---|")
    for count, traits, aim in SIZES:
        # Skewed columns of very different sizes, half of them far from 0, sorted by price.
        units = random.lognormal(0, 0.6, (count, traits)) + 30 * (np.arange(traits) % 2)
        prices = units @ random.normal(0, 1, traits) + random.normal(0, 1, count)
        units, prices = units[prices.argsort()], np.sort(prices)
        lesson = Lesson.from_arrays(units * 10.0 ** random.integers(-2, 5, traits), prices)
        own, prepared = best_of(2, partial(prepare, lesson))
        peer, _ = best_of(2, partial(np.linalg.lstsq, units, prices))
        print(
            f"| {count:,} × {traits} | {own:.3f} s | {aim or 'none'} | {own / peer:.0f} "
            f"| {prepared.lesson.rate:g} | {prepared.lesson.rounds:,} "
            f"| {prepared.miss / prepared.best_miss:.4f} |"
        )


if __name__ == "__main__":
    main()
