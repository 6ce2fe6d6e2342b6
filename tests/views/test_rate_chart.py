"""How the run ends at each learning rate, and the three runs beside that."""

from functools import cache

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from tests.views.placed import BOX, Placed
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.views import strokes
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT
from wine_gui.views.view import view

pytestmark = pytest.mark.usefixtures("qapp")
WINE = built_in()


@cache
def tried():
    return Scene.of(WINE).with_rates()


def at_rate(rate):
    return Scene.of(WINE.but(rate=rate)).but(marks=tried().marks, trials=tried().trials)


@pytest.mark.parametrize(
    ("rate", "ending"), [(0.1, "settles in 179 rounds"), (1, "swings widely"), (1.5, "blows up")]
)
def test_the_present_rate_the_fastest_and_the_limit_are_marked(rate, ending):
    words = set(Placed("rate", at_rate(rate)).words)
    assert {f"Rate {rate}: {ending}", "fastest 0.764", "blows up above 1"} <= words
    assert {"Too small", "rate 0.01", "Settles in 16 rounds", "rate 1.2", "Blows up"} <= words


def test_the_curve_and_the_marks_stand_at_their_rates():
    placed = Placed("rate", tried())
    rates, rounds = placed.curve("outcome").T
    assert rates[rounds.argmin()] == pytest.approx(0.764, rel=0.1)
    assert np.exp(np.interp(np.log(0.1), np.log(rates), np.log(rounds))) == pytest.approx(179, 0.02)
    assert placed.dots("present rate")[0] == pytest.approx([0.1, 179])
    assert placed.where("0.1")[0].x() == pytest.approx(placed.plot.x(0.1))
    assert placed.plot.y(179) < placed.plot.y(16)
    (zone,) = (
        mark for mark in placed.marks if mark[1] is strokes.shape and mark[2][1] == LIGHT.bad
    )
    assert strokes.unpack(zone[2][0])[:, 0].min() == pytest.approx(placed.plot.x(1), abs=0.1)


def test_the_fastest_rate_is_not_called_good_nor_coloured_so():
    placed = Placed("rate", tried())
    assert "Fastest" in placed.words and "good" not in view("rate").describe(tried()).lower()
    assert not any(LIGHT.good in mark[2] for mark in placed.marks)


def test_the_three_runs_share_a_scale_and_end_as_they_say():
    placed, ends = Placed("rate", tried()), []
    for index, name in enumerate(("Too small", "Fastest", "Too large"), 1):
        placed.plot = placed.sheet.plots[index]
        assert placed.plot.rect.left() < placed.where(name)[0].x() < placed.plot.rect.right()
        assert placed.plot.up == placed.sheet.plots[1].up
        misses = placed.curve(name)[:, 1]
        assert misses[0] == pytest.approx(WINE.bottles.fit.miss(WINE.start))
        ends.append(misses[-1] / misses[0])
    assert ends[1] < 0.05 and 0.5 < ends[0] < 1 < ends[2]


def test_a_click_or_a_drag_picks_a_rate_of_two_digits():
    placed = Placed("rate", at_rate(1.5))
    x = placed.where("0.1")[0].x()
    decade, spot = x - placed.where("0.01")[0].x(), placed.pick(QPointF(x, 150))
    assert spot.lesson == WINE.but(rate=0.1) and spot.label
    assert "about 180 rounds" in spot.reading
    assert spot.drag(QPointF(x + decade / 2, 900)).lesson.rate == 0.32
    assert spot.drag(QPointF(-900, 0)).lesson.rate == 0.001
    assert "blows up" in placed.pick(QPointF(x + decade * 1.2, 150)).reading
    assert placed.pick(placed.where("Too small")[0]).lesson.rate == 0.01


def test_keys_reach_the_rates_that_the_pointer_does():
    keys = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_1, Qt.Key.Key_2, Qt.Key.Key_3)
    rates = [view("rate").press(tried(), key).lesson.rate for key in keys]
    assert rates == [0.05, 0.2, 0.01, 0.764, 1.2]


def test_noisy_prices_chart_the_miss_left():
    scene = Scene.of(Lesson.from_arrays([[1], [2], [3]], [2, 4.5, 6])).with_rates()
    miss, placed = scene.lesson.bottles.fit.miss(scene.run.weights(600)), Placed("rate", scene)
    assert {"Miss left after 200 rounds", f"Rate 0.1: misses by ${miss:.2f}"} <= set(placed.words)
    assert placed.dots("present rate")[0] == pytest.approx([0.1, miss])


def test_an_empty_chart_says_why():
    assert Placed("rate", Scene.of(WINE)).words == ["Trying rates…"]
    closing = Scene.of(WINE.but(rule="close-the-gap")).with_rates()
    silent = Scene.of(Lesson.from_arrays(np.zeros((2, 2)), [3, 4])).with_rates()
    assert "has no learning rate" in view("rate").describe(closing)
    assert "nothing to change" in view("rate").describe(silent)
    assert "give the ending away" in view("rate").describe(tried().but(hides_verdict=True))
    assert view("rate").spot(BOX, closing, BOX.center()) is None
