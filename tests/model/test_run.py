import numpy as np
import pytest
from numpy.testing import assert_allclose

from wine_gui import Lesson, WineModel
from wine_gui.model.rates import safe_rate
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule

# Bottles, traits, rounds: within a chunk, on its edges, over many, and over many rounds.
SHAPES = [(1, 1, 9), (1, 4, 3), (6, 4, 30), (16, 3, 4), (17, 5, 4), (83, 30, 3), (4000, 3, 2)]
SHAPES += [(2, 2, 4200)]


def close(actual, expected):
    assert_allclose(actual, expected, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize(("count", "traits", "rounds"), SHAPES)
def test_every_way_to_the_weights_agrees_with_a_plain_loop(
    generated, plain_loop, rule, count, traits, rounds
):
    for seed in range(4):
        lesson = generated([seed, count], count, traits, rule=rule, rounds=rounds)
        lesson = lesson.but(rate=safe_rate(lesson) * (seed + 1))
        expected, model = plain_loop(lesson), WineModel(lesson)
        assert model.end == count * rounds
        close(model.weights_by_round(), expected[::count])
        close(model.course.trace(0, model.end), expected)
        random = np.random.default_rng(seed)
        for first, last in np.sort(random.integers(1, model.end + 1, (8, 2))).tolist():
            close(model.course.trace(first, last), expected[first : last + 1])
            model.seek(last - 1)
            step, bottle = model.step(), (last - 1) % count
            assert (step.round, step.bottle) == ((last - 1) // count + 1, bottle)
            close([step.before, step.after], expected[last - 1 : last + 1])
            close(step.error, lesson.prices[bottle] - lesson.units[bottle] @ expected[last - 1])
            if not rule.is_batch:
                close(step.changes, expected[last] - expected[last - 1])


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", [0, 1e-9, 1e12])
def test_tiny_and_huge_prices(plain_loop, rule, size):
    lesson = Lesson.from_arrays(built_in().units, built_in().prices * size, rule=rule, rounds=30)
    model = WineModel(lesson)
    assert model.end == 180
    assert_allclose(model.course.trace(0, 180), plain_loop(lesson), atol=1e-9 * max(size, 1))


def test_back_and_reset_replay_the_same_bits():
    model = WineModel()
    seen = [model.weights.tolist()] + [model.step().after.tolist() for _ in range(40)]
    for weights in reversed(seen):
        assert model.weights.tolist() == weights
        model.back()
    assert (model.position, model.last_step) == (0, None)
    model.seek(10**9)
    assert (model.position, model.step()) == (1200, None)
    model.reset()
    assert model.step().after.tolist() == seen[1]


@pytest.mark.parametrize("rule", Rule)
def test_a_bottle_with_no_traits_changes_nothing(rule):
    model = WineModel(Lesson.from_arrays([[0, 0]], [5], rule=rule))
    step = model.step()
    assert (step.error, step.changes.tolist()) == (5, [0, 0])
    assert (model.weights_by_round() == 8).all()


@pytest.mark.parametrize("rule", Rule)
def test_no_bottles(rule):
    model = WineModel(Lesson.from_arrays(np.empty((0, 2)), [], rule=rule))
    model.run()
    assert (model.end, model.step(), model.weights.tolist()) == (0, None, [8, 8])
    assert model.weights_by_round().tolist() == [[8, 8]] * 201


@pytest.mark.parametrize("rule", Rule)
def test_what_no_bottle_speaks_to_does_not_drift_in_a_million_rounds(rule):
    units = np.array([[0.3, 0.3, 0, 0.7], [0.9, 0.9, 0, 0.1], [0.1, 0.1, 0, 0.6]])
    model = WineModel(Lesson.from_arrays(units, [20, 9, 31], [3, 1, 7, 2], 0.3, 10**6, rule=rule))
    model.run()
    for weights in (model.weights_by_round().T, model.weights):
        assert np.all(weights[2] == 7)
        assert np.abs(weights[0] - weights[1] - 2).max() < 1e-11


def test_a_settled_run_stays_settled():
    model = WineModel(built_in().but(rounds=10**6))
    model.run()
    assert np.abs(model.weights_by_round()[2000:] - [17, 6, 10, 30]).max() < 1e-11
    assert model.last_step.error == 0


@pytest.mark.parametrize("rule", [Rule.NUDGE, Rule.ONCE_A_ROUND])
@pytest.mark.parametrize("rate", [2.6, 50, 1e9])
def test_a_run_that_blows_up_stops_while_its_numbers_are_true(plain_loop, rule, rate):
    lesson = built_in().but(rule=rule, rate=rate, rounds=10**6)
    model = WineModel(lesson)
    model.run()
    expected = plain_loop(lesson, model.end // 6 + 1)[: model.end + 1]
    assert model.course.blew_up
    assert_allclose(model.course.trace(0, model.end), expected, rtol=1e-9, atol=1e-6)
    assert np.abs(model.weights).max() > 41e6
    assert not np.isfinite(model.weights_by_round()[-1]).all()
