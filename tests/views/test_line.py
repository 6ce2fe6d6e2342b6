import numpy as np
import pytest

from tests.views.placed import Placed
from wine_gui.model import edits
from wine_gui.model.by_hand import Hand
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.scaling import own_units, own_weights
from wine_gui.model.unseen import choose_unseen
from wine_gui.teaching.working import Stage
from wine_gui.views.scene import Scene

pytestmark = pytest.mark.usefixtures("qapp")
WINE = built_in()


@pytest.fixture(scope="module")
def cars():
    random = np.random.default_rng(3)
    years = random.integers(1990, 2020, 40)
    prices = (years - 1980) * 300 + random.normal(0, 500, 40).round()
    lesson = Lesson.from_arrays(years[:, None], prices, traits=["year"])
    return prepare(choose_unseen(lesson, 8)).lesson


def guessed(lesson, weights, years):
    equation = own_weights(lesson, weights)
    return equation.base + equation.slopes[1] * years


def test_dots_and_lines_are_in_the_tables_own_numbers(cars):
    scene = Scene.of(cars, 10**9).but(best_fit=True)
    page = Placed("line", scene)
    for name, bottles in (("learned from", cars.bottles), ("unseen", cars.unseen)):
        years = own_units(cars, bottles.units)[:, 1]
        assert page.dots(name) == pytest.approx(np.column_stack([years, bottles.prices]))
    slope, base = np.polyfit(*page.dots("learned from").T, 1)
    years, heights = page.curve("best fit").T
    assert heights == pytest.approx(base + slope * years)
    for name, weights in (("guess now", scene.weights), ("round 1", scene.run.after_round(1))):
        years, heights = page.curve(name).T
        assert heights == pytest.approx(guessed(cars, weights, years))
        assert page.labels()[name] == pytest.approx((years[-1], heights[-1]))
    assert page.at(2000, 9000).y() < page.at(2000, 6000).y()
    assert {"year", "price", "2000", "unseen"} <= set(page.words)
    assert not any("share" in text for text in page.words)


def test_the_best_fit_is_drawn_only_on_request(cars):
    assert not len(Placed("line", Scene.of(cars)).curve("best fit"))


@pytest.mark.parametrize(
    ("position", "stage", "stick", "label"),
    [
        (0, Stage.ERROR, [[0.5, 14], [0.5, 4]], "error +10"),
        (1, Stage.NEW_WEIGHT, [[0.5, 13], [0.5, 4.25]], "error now +8.75"),
        (5, Stage.CHANGE, [[0, -5.66], [0, 0]], "error −5.66"),
    ],
)
def test_the_stick_is_the_true_error_among_several_traits(position, stage, stick, label):
    page = Placed("line", Scene.of(WINE, position).but(stage=stage))
    assert page.curve("error") == pytest.approx(np.array(stick), abs=1e-9)
    assert {label, "with the other traits’ share taken out"} <= set(page.words)


def test_the_error_waits_for_its_stage():
    page = Placed("line", Scene.of(WINE).but(stage=Stage.GUESS))
    assert len(page.dots("present")) == 1 and not len(page.curve("error"))


def test_a_category_is_named_and_its_fanned_dots_keep_true_sticks():
    random = np.random.default_rng(2)
    red = random.integers(0, 2, 30)
    units, prices = np.column_stack([red, 1 - red]), 10 + 5 * red + random.normal(0, 1, 30)
    lesson = prepare(Lesson.from_arrays(units, prices, traits=["kind: red", "kind: white"])).lesson
    weights = np.array([9.0, 4])
    page = Placed("line", Scene.of(lesson).but(hand=Hand(lesson.start, weights, weights)))
    assert page.where(lesson.references[1])[0].x() == pytest.approx(page.at(0, 0).x(), abs=1)
    assert {"red", "white"} <= set(page.words)
    xs, ys = page.dots("learned from").T
    assert len(set(xs)) == 30 and xs.round() == pytest.approx(lesson.units[:, 1])
    sticks = ys - np.interp(xs, *page.curve("your line").T)
    assert sticks == pytest.approx(lesson.prices - lesson.units @ weights)


def test_a_dot_reads_out_in_own_units(cars):
    page = Placed("line", Scene.of(cars))
    year, price = page.dots("unseen")[0]
    spot = page.pick(page.at(year, price))
    assert spot.reading.split("\n")[:2] == [f"{cars.name(32)} (unseen)", f"year {year:.0f}"]
    assert spot.bottle == 32


def test_the_axes_stand_still_through_an_animation(cars):
    scene = Scene.of(cars)
    scenes = (scene.but(position=at, horizon=scene.run.end) for at in (0, 9, scene.run.end))
    assert len({Placed("line", each).plot.up for each in scenes}) == 1


def test_a_base_price_alone_has_no_line():
    lesson = edits.pick_traits(edits.with_base_price(WINE), [0])
    assert Placed("line", Scene.of(lesson)).words == [
        "A line needs a trait besides the base price."
    ]
