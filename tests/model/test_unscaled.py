"""Verdicts on traits of very different sizes, against arithmetic that does not round."""

from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from wine_gui import Lesson, WineModel
from wine_gui.model.edits import with_base_price
from wine_gui.model.rates import find_marks
from wine_gui.teaching.endings import explain, headline

HOUSES = Lesson.from_arrays(
    [[1000, 5, 1], [2270, 3, 0], [2120, 4, 1], [1510, 3, 0], [1200, 5, 1]],
    [1565000, 3432000, 3236000, 2292000, 1865000],
)
YEARS = with_base_price(
    Lesson.from_arrays(
        [[1999, 0], [2020, 1], [2017, 0], [2014, 0], [2017, 1]], [51, 35, 33, 36, 38]
    )
)


def round_matrix(lesson, number):
    """One round of nudges, acting on the weights with a 1 after them."""
    traits = len(lesson.traits)
    matrix = np.array([[number(int(i == j)) for j in range(traits + 1)] for i in range(traits + 1)])
    for units, price in zip(lesson.units.tolist(), lesson.prices.tolist(), strict=True):
        units = np.array([number(unit) for unit in units])
        errors = matrix[:, -1] * number(price) - matrix[:, :-1] @ units
        matrix[:, :-1] += np.outer(errors, units) * number(lesson.rate)
    return matrix


def dies_away(lesson):
    """Whether every eigenvalue lies inside the unit circle: Faddeev–LeVerrier, then Schur–Cohn."""
    matrix = round_matrix(lesson, Fraction)[:-1, :-1]
    identity = np.eye(len(matrix), dtype=int).astype(object)
    terms, product = [Fraction(1)], identity
    for order in range(1, len(matrix) + 1):
        product = matrix @ product
        terms.append(-np.trace(product) / order)
        product = product + identity * terms[-1]
    while len(terms) > 1:
        if abs(terms[-1]) >= abs(terms[0]):
            return False
        share = terms[-1] / terms[0]
        terms = [a - share * b for a, b in zip(terms, terms[::-1], strict=True)][:-1]
    return True


def miss_after(lesson, rounds):
    with localcontext(prec=80):
        power = round_matrix(lesson, Decimal)
        state = np.array([*map(Decimal, lesson.start.tolist()), Decimal(1)])
        for bit in range(rounds.bit_length()):
            state = state @ power if rounds >> bit & 1 else state
            power = power @ power
    return np.sqrt(np.mean((lesson.prices - lesson.units @ state[:-1].astype(float)) ** 2))


def unscaled(seed):
    """Areas, years, counts, ticks and thousandths, as a small table has them."""
    random = np.random.default_rng(seed)
    count = random.integers(4, 8)
    columns = [
        random.integers(500, 3000, count),
        random.integers(1990, 2025, count),
        random.integers(20_000, 900_000, count),
        random.integers(1, 6, count),
        np.arange(count) % 2,
        random.integers(1, 9, count) / 1024,
        np.ones(count),
    ]
    chosen = random.permutation(len(columns))[: random.integers(2, 5)]
    units = np.column_stack([columns[each] for each in chosen])
    prices = units @ (random.uniform(10, 99, len(chosen)) / units.max(axis=0))
    return Lesson.from_arrays(units, prices + random.normal(0, 3, count) * (seed % 3 > 0))


SEEDS = [seed for seed in range(16) if not unscaled(seed).bottles.fit.twins()]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_limit_and_the_outcome_are_exact(seed):
    lesson = unscaled(seed)
    limit = find_marks(lesson).limit
    assert not dies_away(lesson.but(rate=limit * 1.0001))
    for share in (0.5, 0.8, 0.95, 0.9999):
        assert dies_away(lesson.but(rate=limit * share))
    for share in (0.01, 0.9, 0.9999, 1.0001, 1.1, 1.5, 2.5):
        tried = lesson.but(rate=limit * share)
        verdict = WineModel(tried).verdict()
        assert not verdict.on_the_edge
        assert (verdict.outcome != "blows-up") == dies_away(tried), share


@pytest.mark.parametrize("seed", SEEDS)
def test_the_misses_and_the_rounds_needed_are_true(seed):
    lesson = unscaled(seed)
    lesson = lesson.but(rate=0.2 / lesson.bottles.fit.squared_norms.max())
    verdict = WineModel(lesson).verdict()
    assert verdict.end_miss == approx(miss_after(lesson, 200), rel=1e-6, abs=1e-9)
    if verdict.ending == "learning":
        final = max(miss_after(lesson, 2**150), lesson.bottles.fit.min_rmse)
        goal = 1.0501 * final + 0.05 * (not lesson.bottles.fit.min_rmse)
        if verdict.needs:
            assert miss_after(lesson, verdict.needs) <= goal
        else:
            assert miss_after(lesson, 10**9) > 1.01 * final + 1e-4


def test_five_houses_begin_to_blow_up_long_before_it_shows():
    marks = find_marks(HOUSES)
    assert (marks.limit, marks.steep) == (approx(6.295e-7, rel=1e-4), 1.1e-6)
    assert WineModel(HOUSES.but(rate=marks.too_large)).course.blew_up
    lesson = HOUSES.but(rate=1e-6)
    verdict = WineModel(lesson).verdict()
    assert (verdict.outcome, headline(verdict)) == ("blows-up", "Blows up, very slowly")
    assert np.log(2) / verdict.doubles_in == approx(8.7e-8, rel=0.01)
    assert "loop" not in " ".join(explain(lesson, verdict, marks))


def test_five_years_converge_far_too_slowly_to_see():
    lesson = YEARS.but(rate=4.91e-7)
    verdict = WineModel(lesson).verdict()
    assert dies_away(lesson)
    assert (verdict.outcome, headline(verdict)) == ("settles", "Still learning, very slowly")
    assert "over a billion rounds" in explain(lesson, verdict)[0]


def test_where_floats_cannot_tell_no_more_is_claimed():
    """Seconds since 1970, a minute apart, are all but a base price."""
    units = [[1, 1.7e9 + 60 * minute, loud] for minute, loud in enumerate((0, 2e9, 0, 1e8))]
    lesson = Lesson.from_arrays(units, [3, 9, 4, 20], start=0, rate=3.2e-19)
    verdict = WineModel(lesson).verdict()
    assert not (verdict.certain or verdict.on_the_edge)
    said = explain(lesson, verdict)[0]
    assert "too little for the computer’s numbers to tell" in said
    assert "for ever" not in said and "never" not in said
