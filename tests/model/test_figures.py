"""The lesson's own figures, and published examples of the same rule."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from wine_gui import Lesson, WineModel
from wine_gui.model.edits import with_base_price
from wine_gui.model.rates import find_marks
from wine_gui.model.record import built_in

ROUND_ONE = [
    ("Plummy cabernet", 22, 12, 10, [9, 8, 8.5, 8]),
    ("Orchard viognier", 41, 20.25, 20.75, [9, 10.075, 9.5375, 10.075]),
    ("Apricot viognier", 36, 20.15, 15.85, [9, 11.66, 9.5375, 11.66]),
    ("Jammy cabernet", 27, 18.5375, 8.4625, [9.84625, 11.66, 10.38375, 11.66]),
    ("Plain cabernet", 17, 9.84625, 7.15375, [10.561625, 11.66, 10.38375, 11.66]),
    ("Plain viognier", 6, 11.66, -5.66, [10.561625, 11.094, 10.38375, 11.66]),
]


def wine(**changes):
    return WineModel(built_in().but(**changes))


def test_round_one():
    model = WineModel()
    assert model.lesson.traits == ("cabernet", "viognier", "plummy", "apricotty")
    assert model.lesson.bottles.examples.tolist() == [False, True, True, True, True, False]
    for name, price, guess, error, weights in ROUND_ONE:
        step = model.step()
        assert model.lesson.name(step.bottle) == name
        assert [step.price, step.guess, step.error] == approx([price, guess, error], abs=1e-12)
        assert model.weights == approx(weights, abs=1e-12)
        assert step.before + step.changes == approx(step.after, abs=1e-12)


def test_after_200_rounds():
    model = WineModel()
    model.run()
    assert model.position == 1200
    assert model.weights == approx([16.99858968, 6.00205144, 10.00248952, 29.99663975], abs=5e-9)
    assert model.best_fit() == approx([17, 6, 10, 30], abs=1e-12)


@pytest.mark.parametrize(("rate", "guess"), [(0.1, 13.25), (0.8, 22), (1, 24.5), (1.6, 32)])
def test_bottle_one_guessed_again(rate, guess):
    assert wine(rate=rate).step().guess_after == approx(guess)


def test_closing_each_gap_undoes_the_bottle_before():
    model = wine(rule="close-the-gap")
    units = model.lesson.units
    first, second, third = model.step(), model.step(), model.step()
    assert first.after == approx([16, 8, 12, 8])
    assert [first.guess_after, second.guess_after] == approx([22, 41])
    assert units[0] @ second.after == approx(24.11, abs=0.005)
    assert units[1] @ third.after == approx(44.11, abs=0.005)
    assert model.verdict().settles_in == 16
    assert find_marks(model.lesson) is None


def test_once_a_round():
    model = wine(rule="once-a-round")
    model.seek(5)
    assert model.weights.tolist() == [8, 8, 8, 8]
    step = model.step()
    assert step.after == approx([8.5, 8.65, 8.441667, 8.683333], abs=5e-7)
    assert step.before + step.saved / 6 == approx(step.after)
    assert model.verdict().settles_in == 1144
    assert find_marks(model.lesson).limit == approx(2.4991, abs=5e-5)
    assert wine(rule="once-a-round", rate=2.499).verdict().outcome == "settles"
    assert wine(rule="once-a-round", rate=2.4992).verdict().outcome == "blows-up"


@pytest.mark.parametrize("rounds", [1, 1_000_000])
@pytest.mark.parametrize(
    ("rate", "outcome", "settles_in"),
    [
        (0.01, "settles", 1899),
        (0.1, "settles", 179),
        (0.5, "settles", 26),
        (0.764, "settles", 16),
        (0.9, "settles", 33),
        (1, "hovers", None),
        (1.2, "blows-up", None),
    ],
)
def test_endings_whatever_the_length_of_the_run(rate, outcome, settles_in, rounds):
    verdict = wine(rate=rate, rounds=rounds).verdict()
    assert (verdict.outcome, verdict.settles_in) == (outcome, settles_in)


def test_marks():
    marks = find_marks(built_in())
    assert (marks.fastest, marks.limit) == (0.764, 1)


def test_rate_one_swings_inside_rounds_whose_ends_repeat():
    model = wine(rate=1)
    assert model.weights_by_round()[-5:] == approx(np.tile([17, 6, 10, 8.75], (5, 1)))
    viognier = model.course.trace(1194, 1200)[:, 1]
    assert [viognier[0], viognier.max(), viognier[-1]] == approx([6, 27.25, 6])


def test_hintons_cashier():
    step = WineModel(Lesson.from_arrays([[2, 5, 3]], [850], start=50, rate=1 / 35)).step()
    assert step.guess == 500
    assert step.after == approx([70, 100, 80])


def test_brownlees_line():
    lesson = Lesson.from_arrays([[1], [2], [4], [3], [5]], [1, 3, 3, 2, 5], start=0, rate=0.01)
    model = WineModel(with_base_price(lesson))
    model.seek(2)
    assert model.weights == approx([0.0397, 0.0694], abs=1e-12)
    model.seek(20)
    assert model.weights == approx([0.230897491, 0.7904386102], abs=5e-10)


def test_the_model_loads_no_qt():
    code = (
        "import sys, wine_gui; wine_gui.WineModel().verdict();"
        "assert not {'PySide6', 'pyqtgraph'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
