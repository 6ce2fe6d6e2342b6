import numpy as np
import pytest
from pytest import approx

from wine_gui import Lesson, WineModel
from wine_gui.model.rates import dial, find_marks, safe_rate, sweep
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule

ROUNDS = 400


def ending(lesson):
    verdict = WineModel(lesson).verdict()
    return verdict.outcome, verdict.settles_in


def watch(lesson, history):
    """The ending as seen in a long run; None if the run was too short to show it."""
    count = len(lesson.bottles)
    if not np.abs(history).max() < 1e9:
        return "blows-up", None
    if np.abs(history[-1] - history[-1 - count]).max() > 1e-11:
        return None
    if np.ptp(history[-1 - count :], axis=0).max() > 1e-6:
        return "hovers", None
    gaps = np.abs((history[::count] - history[-1]) @ lesson.units.T).max(axis=1)
    highest = np.abs(lesson.prices).max() or np.abs(lesson.start).max()
    near = 0.0005 * 10 ** np.floor(np.log10(highest))
    return "settles", int(np.flatnonzero(gaps > near).max(initial=-1)) + 1


@pytest.mark.parametrize("rule", Rule)
def test_the_verdict_agrees_with_brute_force(generated, plain_loop, rule):
    seen = []
    for seed in range(48):
        lesson = generated(seed, (1, 2, 3, 5, 7, 18)[seed % 6], seed // 6 % 4 + 1, rule=rule)
        marks = find_marks(lesson)
        for rate in marks.limit * np.array([0.4, 0.9, 1.1]) if marks else [0.1]:
            tried = lesson.but(rate=rate)
            if marks:
                assert (ending(tried)[0] == "blows-up") == (rate > marks.limit), seed
            if expected := watch(tried, plain_loop(tried, ROUNDS)):
                assert ending(tried) == expected, (seed, rate)
                seen.append(expected[0])
    assert len(seen) > (100 if rule.has_rate else 35)
    assert len(set(seen)) == (3 if rule is Rule.NUDGE else 2)


@pytest.mark.parametrize(
    ("rate", "expected"),
    [
        (0, ("settles", 0)),
        (0.5, ("settles", 1)),
        (1, ("hovers", None)),
        (1.0001, ("blows-up", None)),
        (1e-20, ("settles", None)),
    ],
)
@pytest.mark.parametrize("rule", [Rule.NUDGE, Rule.ONCE_A_ROUND])
def test_one_bottle(rule, rate, expected):
    assert ending(Lesson.from_arrays([[1, -1]], [10], rate=rate, rule=rule)) == expected


def test_a_steady_drift_at_the_limit_blows_up(plain_loop):
    lesson = Lesson.from_arrays([[1], [1]], [10, 20], rate=2)
    assert plain_loop(lesson)[-1] == [8 + 20 * 200]
    assert ending(lesson) == ("blows-up", None)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("count", [0, 2])
def test_nothing_to_learn_from(rule, count):
    lesson = Lesson.from_arrays(np.zeros((count, 2)), np.ones(count), rule=rule)
    assert ending(lesson) == ("settles", 0)
    assert find_marks(lesson) is None
    assert WineModel(lesson).best_fit().tolist() == [8, 8]


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("rate", [0.1, 1, 7.3, 1e9])
def test_an_exact_start_stays_at_any_rate(rule, rate):
    lesson = built_in().but(start=[17, 6, 10, 30], rate=rate, rule=rule, rounds=10**4)
    model = WineModel(lesson)
    assert ending(lesson) == ("settles", 0)
    assert model.end == 60_000
    assert (model.weights_by_round() == [17, 6, 10, 30]).all()


def test_a_loud_bottle_that_starts_exact_and_alone_does_no_harm(plain_loop):
    lesson = Lesson.from_arrays([[30, 0], [0, 1]], [240, 20], rate=0.5)
    assert ending(lesson) == watch(lesson, plain_loop(lesson)) == ("settles", 8)


@pytest.mark.parametrize("size", [0, 1e-9, 1e12])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_size_of_prices_and_the_sign_of_units_change_no_outcome(size, sign):
    lesson = Lesson.from_arrays(built_in().units * sign, built_in().prices * size)
    outcomes = [ending(lesson.but(rate=rate))[0] for rate in (0.1, 0.99, 1, 1.01)]
    assert outcomes == ["settles", "settles", "hovers", "blows-up"]
    assert find_marks(lesson) == find_marks(built_in())


def test_on_noisy_prices_the_fastest_rate_ends_near_the_best_fit(plain_loop):
    random = np.random.default_rng(3)
    units = random.random((60, 3))
    lesson = Lesson.from_arrays(units, units @ [5, 20, 9] + random.normal(0, 4, 60))
    marks = find_marks(lesson)
    errors = lesson.prices - units @ plain_loop(lesson.but(rate=marks.fastest))[-1]
    assert ending(lesson.but(rate=marks.fastest))[0] == "hovers"
    assert np.sqrt(np.mean(errors**2)) == approx(lesson.bottles.fit.min_rmse, rel=0.06)


@pytest.mark.parametrize("size", [1e-3, 1, 1e6])
def test_the_dial_and_the_safe_rate_follow_the_lesson(size):
    lesson = Lesson.from_arrays(built_in().units * size, built_in().prices)
    marks = find_marks(lesson)
    low, high = dial(lesson, marks)
    assert marks.limit == approx(size**-2)
    assert low < safe_rate(lesson) < marks.fastest < marks.limit < high
    rounds = {trial.rate: trial.verdict.settles_in for trial in sweep(lesson, marks)}
    assert rounds[marks.fastest] <= min(rounds.values()) + 1


@pytest.mark.parametrize("loud", [1e4, 1e9, 1e15])
@pytest.mark.parametrize("start", [8, 1e15])
def test_traits_of_very_different_sizes_still_have_marks(loud, start):
    random = np.random.default_rng(0)
    lesson = Lesson.from_arrays(random.random((20, 3)) * [loud, 1, 1], random.random(20), start)
    marks = find_marks(lesson)
    assert 0 < marks.fastest < marks.limit
    assert ending(lesson.but(rate=marks.fastest))[0] == "hovers"


@pytest.mark.parametrize("rate", [1e-6, 1e-12, 1e-17, 1e-300])
def test_at_a_tiny_rate_noisy_prices_hover_at_the_best_fit(rate):
    lesson = Lesson.from_arrays([[1, 0.3], [0.2, 1], [1, 1]], [10, 20, 40], rate=rate)
    verdict = WineModel(lesson).verdict()
    assert (verdict.outcome, verdict.miss) == ("hovers", approx(lesson.bottles.fit.min_rmse))
