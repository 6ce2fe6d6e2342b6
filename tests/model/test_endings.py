"""What the verdict says of the lesson's own rounds, against the plain loop."""

import re

import numpy as np
import pytest
from pytest import approx

from wine_gui import Lesson, WineModel
from wine_gui.model.closeness import unarrived
from wine_gui.model.preparing import prepare
from wine_gui.model.rates import find_marks, sure_rate
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.verdict import Ending
from wine_gui.teaching.endings import explain, headline
from wine_gui.teaching.moments import Kind, find_moments
from wine_gui.teaching.numbers import amount


def misses(lesson, weights):
    return np.sqrt(np.mean((lesson.prices - weights @ lesson.units.T) ** 2, axis=-1))


def noisy_table(seed, count=40):
    random = np.random.default_rng(seed)
    units = random.random((count, 3)) * [300, 50, 1] + [0, 1900, 0]
    return Lesson.from_arrays(units, units @ [0.05, 0.2, 9] + random.normal(0, 2, count))


@pytest.mark.parametrize(
    ("rate", "words", "last_moment"),
    [
        (0, "Stays put", None),
        (0.01, "Still learning: needs 1,899 rounds", "Still learning"),
        (0.1, "Settles in 179 rounds", "Settled"),
        (0.5, "Settles in 26 rounds", "Settled"),
        (0.764, "Settles in 16 rounds", "Settled"),
        (0.9, "Settles in 33 rounds", "Settled"),
        (1, "Swings widely", "Swings widely"),
        (1.00001, "Blows up, very slowly", "Blows up, very slowly"),
        (1.2, "Blows up", "Blown up"),
    ],
)
def test_the_six_bottles(rate, words, last_moment):
    model = WineModel(built_in().but(rate=rate))
    assert headline(model.verdict()) == words
    if last_moment:
        assert find_moments(model.course, model.verdict())[-1].title == last_moment


@pytest.mark.parametrize("rule", Rule)
def test_every_ending_and_every_quoted_miss_is_the_runs_own(generated, plain_loop, rule):
    seen = set()
    for seed in range(40):
        lesson = generated(seed, (3, 5, 9, 18)[seed % 4], seed % 3 + 1, rule=rule, rounds=40)
        sure, count = sure_rate(lesson), len(lesson.bottles)
        for rate in sure * np.array([0.003, 0.1, 0.9]) if sure else [0.1]:
            tried = lesson.but(rate=rate)
            verdict, best = WineModel(tried).verdict(), lesson.bottles.fit.min_rmse
            last_round = misses(tried, plain_loop(tried)[-count:])
            seen.add(verdict.ending)
            assert verdict.end_miss == approx(last_round[-1], abs=1e-8)
            reached = {amount(miss, tried) for miss in (*last_round, best)}
            if verdict.ending is not Ending.SETTLES:
                said = " ".join(explain(tried, verdict))
                assert set(re.findall(r"\$[\d,.]*\d", said)) <= reached, seed
            if verdict.ending is Ending.CLOSE:
                assert last_round[-1] <= 1.05 * best
            if verdict.ending is Ending.SWINGS:
                assert verdict.peak_miss == approx(last_round.max())
                assert last_round.max() > 1.05 * best
            if verdict.ending is Ending.LEARNING:
                assert verdict.needs > 40
                longer = WineModel(tried.but(rounds=min(verdict.needs, 10**6))).verdict()
                assert longer.ending is not Ending.LEARNING, seed
    assert len(seen) >= (4 if rule is Rule.NUDGE else 2)


@pytest.mark.parametrize("seed", range(6))
def test_a_prepared_table_ends_close_to_the_best_fit(seed):
    lesson = prepare(noisy_table(seed)).lesson
    model = WineModel(lesson)
    verdict = model.verdict()
    assert (verdict.outcome, headline(verdict)) == ("hovers", "Ends close to the best fit")
    assert verdict.unarrived == ()
    (close,) = (each for each in find_moments(model.course, verdict) if each.kind is Kind.CLOSE)
    around = model.weights_by_round()[close.position // 40 - 1 :][:2]
    assert (misses(lesson, around) <= 1.05 * lesson.bottles.fit.min_rmse).tolist() == [False, True]
    assert headline(WineModel(lesson.but(rounds=1)).verdict()).startswith("Still learning: needs")
    assert headline(WineModel(lesson.but(rate=find_marks(lesson).limit * 0.95)).verdict()) == (
        "Swings widely"
    )


@pytest.mark.parametrize("power", [-9, -4, 0, 3, 9])
def test_settled_is_relative_to_the_prices(power):
    size = 10.0**power
    lesson = Lesson.from_arrays(built_in().units, built_in().prices * size, start=8 * size)
    assert WineModel(lesson).verdict().settles_in == 179


def test_prices_in_thousandths_are_learned():
    units, prices = [[1, 0], [0, 1], [1, 1], [1, 0.5]], [0.002, 0.003, 0.005, 0.0035]
    model = WineModel(Lesson.from_arrays(units, prices, start=0))
    assert headline(model.verdict()) == "Settles in 66 rounds"
    assert model.weights_by_round()[66] == approx([0.002, 0.003], abs=1e-6)


def test_weights_arrive_one_by_one():
    lesson = built_in()
    assert unarrived(lesson, lesson.start) == (0, 1, 2, 3)
    assert unarrived(lesson, np.array([17, 6.5, 10, 29.5])) == (1, 3)
    assert WineModel(lesson).verdict().unarrived == ()
    assert WineModel(lesson.but(rate=1)).verdict().unarrived == (3,)


@pytest.mark.parametrize(
    ("units", "prices", "rate", "rule", "final"),
    [
        ([[3, 3], [1, -1]], [48, 4], 0.2, Rule.NUDGE, [10, 6]),
        ([[1, 0], [0, 1], [1, 1]], [7, 9, 16], 2.5, Rule.ONCE_A_ROUND, [7, 9]),
    ],
)
def test_errors_that_cancel_exactly_do_not_blow_up(units, prices, rate, rule, final):
    """The rate is too high for one direction, in which the start happens to be right."""
    lesson = Lesson.from_arrays(units, prices, rate=rate, rule=rule, rounds=10**6)
    model = WineModel(lesson)
    model.run()
    assert model.verdict().outcome == "settles"
    assert model.weights == approx(final)
    assert WineModel(lesson.but(start=[8, 8.000001])).verdict().outcome == "blows-up"


def test_a_first_bottle_that_starts_right_does_not_hide_a_violent_blow_up():
    units, prices = [[5e7, 1e8], [2e7, 5e7], [1e8, 7e7]], [1.5e8, 3e7, 9e7]
    model = WineModel(Lesson.from_arrays(units, prices, start=1))
    model.run()
    assert model.verdict().outcome == "blows-up"
    assert model.position == 2


@pytest.mark.parametrize("seed", range(3))
def test_once_a_round_no_rate_gets_close_sooner_than_the_fastest(seed):
    lesson = prepare(noisy_table(seed)).lesson.but(rule=Rule.ONCE_A_ROUND, rounds=20_000)
    marks = find_marks(lesson)

    def first_close(rate):
        by_round = WineModel(lesson.but(rate=rate)).weights_by_round()
        return np.flatnonzero(misses(lesson, by_round) <= 1.05 * lesson.bottles.fit.min_rmse)[0]

    others = [first_close(marks.limit * share) for share in (0.2, 0.5, 0.8, 0.9, 0.97, 0.99)]
    assert first_close(marks.fastest) <= min(others) + 1
