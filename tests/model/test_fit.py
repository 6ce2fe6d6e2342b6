from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from wine_gui import Lesson, WineModel


def exact_fit(units, prices):
    """The normal equations, solved with no rounding at all."""
    columns = [list(map(Fraction, column)) for column in [*units.T.tolist(), prices.tolist()]]
    rows = [[sum(map(Fraction.__mul__, a, b)) for b in columns] for a in columns[:-1]]
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[v - row[index] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [float(row[-1]) for row in rows]


@pytest.mark.parametrize("count", [8, 36, 2100])
@pytest.mark.parametrize("seed", range(3))
def test_badly_scaled_traits_keep_nine_digits(seed, count):
    random = np.random.default_rng(seed)
    # A base price, a year, a trace amount and an area.
    units = [1, 1990, 0, 0] + random.random((count, 4)) * [0, 30, 1e-7, 1e8]
    prices = units @ [-900, 0.5, 3e7, 2e-6] + random.normal(0, 1, count)
    model = WineModel(Lesson.from_arrays(units, prices))
    best = exact_fit(units, prices)
    assert model.best_fit() == approx(best, rel=1e-9, abs=0)
    assert model.lesson.bottles.fit.min_rmse == approx(
        np.sqrt(np.mean((prices - units @ best) ** 2))
    )


def test_where_many_weights_fit_the_best_are_those_the_run_reaches(plain_loop):
    units = [[1, 0.5, 0, 0], [0, 0, 0, 1], [1, 0.5, 0, 1]]
    lesson = Lesson.from_arrays(units, [10, 5, 15], [1, 2, 3, 4], 0.5)
    assert WineModel(lesson).best_fit() == approx(plain_loop(lesson)[-1])
    assert lesson.bottles.fit.twins() == [0, 1]
    assert lesson.bottles.fit.used.tolist() == [True, True, False, True]


def test_the_typical_miss_is_the_root_mean_square_error(generated):
    for seed in range(20):
        lesson = generated(seed, 9, 3)
        errors = lesson.prices - lesson.units @ lesson.start
        assert lesson.bottles.fit.miss(lesson.start) == approx(np.sqrt(np.mean(errors**2)))
