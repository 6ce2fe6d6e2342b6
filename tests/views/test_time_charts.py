"""The weights and the error over time: what is drawn, and where."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF

from tests.views.placed import Placed
from wine_gui.model import edits
from wine_gui.model.lesson import Lesson
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.model.scaling import own_weights
from wine_gui.model.unseen import choose_unseen
from wine_gui.views import strokes
from wine_gui.views.plots.items import Curve, Dots, Rule
from wine_gui.views.plots.pins import pin_name
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT
from wine_gui.views.view import view

pytestmark = pytest.mark.usefixtures("qapp")
WINE, END = built_in(), 10**9


def by_pencil(lesson, steps):
    """The weights at every position, from a plain loop."""
    rows = [lesson.start]
    for step in range(steps):
        units, price = (each[step % len(lesson.prices)] for each in (lesson.units, lesson.prices))
        rows.append(rows[-1] + (price - units @ rows[-1]) * units * lesson.rate)
    return np.array(rows)


def misses(bottles, weights):
    return np.sqrt(np.mean((bottles.prices - weights @ bottles.units.T) ** 2, axis=1))


@pytest.fixture(scope="module")
def houses():
    """Twelve traits in their own units, of which 2, 5, 7 and 9 set the price."""
    random = np.random.default_rng(4)
    own = random.uniform(0, 400, (40, 12)).round()
    prices = 50 + own[:, [2, 5, 7, 9]] @ [3, -2, 1.5, 1] + random.normal(0, 9, 40)
    traits = [f"t{index}" for index in range(12)]
    return prepare(Lesson.from_arrays(own, prices.round(), traits=traits)).lesson


def test_pyqtgraphs_own_items_hold_the_runs_numbers():
    plot, weights = Placed("weights", Scene.of(WINE, 1200)).plot.item, by_pencil(WINE, 1200)
    assert isinstance(plot, pg.PlotItem) and isinstance(plot.getAxis("left"), pg.AxisItem)
    curves = {
        item.name(): item.getData()
        for item in plot.listDataItems()
        if isinstance(item, pg.PlotCurveItem)
    }
    for trait, name in enumerate(WINE.traits):
        assert curves[name][0].tolist() == list(range(1201))
        assert curves[name][1] == pytest.approx(weights[:, trait])
    (first, last), (low, high) = plot.viewRange()
    assert (first, last) == (0, 1200) and low < weights.min() and weights.max() < high


@pytest.mark.parametrize("position", [2, 6, 40])
def test_each_line_passes_the_axis_labels_at_its_own_weights(position):
    placed, weights = Placed("weights", Scene.of(WINE, position)), by_pencil(WINE, position)
    ticks = sorted((float(word[1:]), word) for word in placed.words if word.startswith("$"))
    heights = [placed.where(word)[0].y() for _, word in ticks]
    assert len(ticks) >= 3 and heights == sorted(heights, reverse=True)
    scale = np.polyfit([value for value, _ in ticks], heights, 1)
    for trait, name in enumerate(WINE.traits):
        (curve,) = (item for item in placed.plot.shown(Curve) if item.name() == name)
        ((_, _, (points, ink, *_)),) = curve.marks
        xs, ys = strokes.unpack(points).T
        assert ys == pytest.approx(np.polyval(scale, weights[:, trait]))
        assert xs[0] == pytest.approx(placed.where("start")[0].x())
        assert ink == LIGHT.traits[trait]


def test_the_ends_are_named_in_order_and_time_in_bottles_then_rounds():
    placed = Placed("weights", Scene.of(WINE, 6))
    labels = ["apricotty 11.66", "viognier 11.09", "cabernet 10.56", "plummy 10.38"]
    heights = [placed.where(label)[0].y() for label in labels]
    assert (np.diff(heights) >= 16).all()
    assert placed.labels()["viognier 11.09"] == pytest.approx((6, 11.094))
    assert placed.where("bottle 4")[0].x() == pytest.approx(placed.plot.x(4))
    later = Placed("weights", Scene.of(WINE, 1200))
    assert later.where("round 50")[0].x() == pytest.approx(later.plot.x(300))


def test_on_an_axis_of_bottles_each_round_is_named_inside_its_stretch():
    placed = Placed("weights", Scene.of(WINE, 9))
    for number, first in ((1, 0), (2, 6)):
        assert first < placed.plot.values(placed.where(f"round {number}")[0])[0] < first + 6


def test_the_y_axis_labels_end_short_of_the_plot():
    placed = Placed("weights", Scene.of(WINE, 6))
    marks = [mark for mark in placed.marks if mark[1] is strokes.text and mark[2][2][0] == "$"]
    (right,) = {round(bounds[2]) for bounds, _, _ in marks}
    assert placed.plot.rect.left() - 12 < right < placed.plot.rect.left()


def test_a_line_under_another_shows_through_in_dashes():
    placed = Placed("weights", Scene.of(WINE, 6))
    (dashed,) = (item for item in placed.plot.shown(Curve) if not item.name())
    assert dashed.getData()[0].tolist() == [0, 1, 2, 3, 4, 5]
    _, ink, _, dashes, *_ = dashed.marks[0][2]
    assert ink == LIGHT.traits[1] and dashes


@pytest.mark.parametrize(
    "lesson",
    [WINE.but(rate=1), WINE.but(rate=0.97), Lesson.from_arrays([[1]], [20], rate=2)],
    ids=["a loop", "dying away", "a loop of two rounds"],
)
def test_swings_keep_a_clear_line_of_true_values_inside_a_named_band(lesson):
    scene = Scene.of(lesson, END)
    placed, weights = Placed("weights", scene), by_pencil(lesson, scene.run.end)
    assert "swings from step to step" in placed.words
    bands = [item for item in placed.plot.shown(Curve) if item.marks[0][1] is strokes.shape]
    for trait, (name, band) in enumerate(zip(lesson.traits, bands, strict=True)):
        positions, values = placed.curve(name).T
        assert values == pytest.approx(weights[positions.round().astype(int), trait])
        assert np.abs(np.diff(values)).sum() < 3 * np.ptp(weights)
        assert band.getData()[1].max() == pytest.approx(weights[:, trait].max(), rel=0.1)
        lowest = weights[len(weights) // 20 :, trait].min()
        assert band.getData()[1].min() <= lowest + 0.05 * np.ptp(weights)
        assert band.marks[0][2][2] <= 30  # its alpha


def test_an_endless_loop_has_a_close_up_of_its_last_rounds():
    lesson = WINE.but(rate=1)
    placed, weights = Placed("weights", Scene.of(lesson, 1000)), by_pencil(lesson, 1000)
    whole, placed.plot = placed.sheet.plots
    assert placed.plot.rect.left() > whole.rect.right() and placed.plot.y(20) == whole.y(20)
    assert placed.curve("plummy") == pytest.approx(np.c_[982:1001, weights[982:, 2]])
    assert {"close-up: last 3 rounds", "swings 8.75 to 30", "swings 6 to 27.25"} <= set(
        placed.words
    )
    assert placed.pick(placed.at(990, 20)).position == 990
    assert "keeps swinging" in view("weights").describe(placed.scene)


def test_a_run_that_settles_has_no_band_and_no_close_up():
    placed = Placed("weights", Scene.of(WINE, END))
    assert len(placed.sheet.plots) == 1 and not any("swings" in word for word in placed.words)


def test_among_many_traits_those_that_matter_come_forward(houses):
    placed = Placed("weights", Scene.of(houses, END))
    inks = {item.name(): item.marks[0][2][1] for item in placed.plot.shown(Curve) if item.name()}
    forward = {label.rsplit(" ", 1)[0] for label in placed.labels()}
    assert forward == {"base price", "t2", "t5", "t7", "t9"} and set(inks) == set(houses.traits)
    assert len({ink for name, ink in inks.items() if name not in forward}) == 1
    assert (inks["base price"], inks["t2"]) == (LIGHT.quiet, LIGHT.traits[2])
    assert {"8 traits that matter less", "weights of scaled units"} <= set(placed.words)


@pytest.mark.parametrize("picked", [2, 3, 5, 11])
def test_no_two_lines_in_colour_share_one(picked):
    units = np.random.default_rng(1).random((60, 12))
    worth = np.full(12, 10.0)
    worth[[0, 1, 8, 9]] = 90  # the colours of the last two repeat those of the first two
    lesson = Lesson.from_arrays(units, units @ worth)
    placed = Placed("weights", Scene.of(lesson, END).but(picked=lesson.traits[picked]))
    inks = {item.name(): item.marks[0][2][1] for item in placed.plot.shown(Curve) if item.name()}
    shown = [inks[lesson.traits[trait]] for trait in (0, 1, 8, 9, picked)]
    assert shown[:4] == list(LIGHT.traits[:4]) and shown[4] in LIGHT.traits[4:]


def test_a_grey_line_is_picked_out_and_read_in_own_units(houses):
    scene = Scene.of(houses, END)
    placed = Placed("weights", scene)
    spots = (
        placed.pick(placed.at(*point))
        for name in ("t0", "t1", "t3", "t4")
        for point in placed.curve(name)[-1:]
    )
    spot = next(spot for spot in spots if spot.hover["picked"] not in ("t2", "t5", "t7", "t9"))
    name = spot.shown["picked"]
    slope = own_weights(houses, scene.weights).slopes[houses.traits.index(name)]
    own = spot.reading.split("(")[1].split(" in own units")[0]
    assert float(own.replace("−", "-")) == pytest.approx(slope, rel=1e-3)
    picked = Placed("weights", scene.but(picked=name))
    top = [item for item in picked.plot.shown(Curve) if item.name()][-1]
    assert top.name() == name and any(label.startswith(f"{name} ") for label in picked.labels())


def test_the_best_fit_lies_level_at_each_final_weight():
    placed = Placed("weights", Scene.of(WINE, 6).but(best_fit=True))
    levels = [rule for rule in placed.plot.shown(Rule) if rule.angle == 0]
    assert [rule.value() for rule in levels] == pytest.approx([17, 6, 10, 30])
    assert [rule.marks[0][2][1] for rule in levels] == pytest.approx(placed.plot.y([17, 6, 10, 30]))


def test_a_pinned_run_is_drawn_whole_at_its_own_weights():
    pin = WINE.but(rate=0.5)
    placed = Placed("weights", Scene.of(WINE, 2).but(pins=(Run(pin),)))
    ghosts = [item.getData()[1] for item in placed.plot.shown(Curve)[:4]]
    assert np.transpose(ghosts) == pytest.approx(by_pencil(pin, 6))
    assert placed.plot.up.high > np.max(ghosts) and "rate 0.5" in placed.words


def test_a_pin_is_named_for_what_really_differs():
    assert pin_name(WINE, edits.add_trait(WINE, "oak", 4)) == "rate 0.1, earlier traits"
    assert pin_name(WINE, edits.move_bottle(WINE, 0, 1)) == "rate 0.1, earlier order"
    louder = edits.change_bottle(WINE, 0, units=np.ones(4))
    assert pin_name(WINE, louder) == "rate 0.1, earlier bottles"


def test_a_zoom_away_from_the_position_says_so():
    scene = Scene.of(WINE, 600)
    assert "Labels read at round 10, bottle 6" in Placed("weights", scene.but(zoom=(6, 60))).words
    assert "The run has not got this far yet" in Placed("error", scene.but(zoom=(700, 800))).words


@pytest.mark.parametrize("log", [False, True])
def test_the_error_has_a_curve_for_the_seen_and_one_for_the_unseen(log):
    lesson = choose_unseen(WINE, 1)
    placed, weights = (
        Placed("error", Scene.of(lesson, 20).but(log_error=log)),
        by_pencil(lesson, 20),
    )
    assert placed.curve("typical miss")[:, 1] == pytest.approx(misses(lesson.bottles, weights))
    assert placed.curve("on unseen bottles")[:, 1] == pytest.approx(misses(lesson.unseen, weights))
    assert placed.plot.shown(Dots)[-1].marks[0][2][3] == LIGHT.unseen


def test_a_log_axis_is_labelled_at_its_powers_of_ten():
    placed = Placed("error", Scene.of(WINE, END).but(log_error=True))
    heights = [placed.where(word)[0].y() for word in ("$10", "$1", "$0.1", "$0.01")]
    assert heights == pytest.approx(placed.plot.y([10, 1, 0.1, 0.01]))
    assert (
        np.diff(heights) == pytest.approx([heights[1] - heights[0]] * 3) and heights[1] > heights[0]
    )


def test_a_first_plunge_does_not_flatten_the_rest(houses):
    scene = Scene.of(houses.but(rounds=houses.rounds * 100), END)
    placed, start = Placed("error", scene), misses(houses.bottles, houses.start[None])[0]
    assert placed.plot.up.high < start
    assert any(word.startswith("starts off the top, at") for word in placed.words)


def test_hovering_ahead_gives_no_answer_away():
    scene = Scene.of(WINE, 1)
    for predicting in (False, True):
        placed = Placed("weights", scene.but(predicting=predicting))
        reading = placed.pick(QPointF(placed.plot.x(2), placed.plot.rect.top())).reading
        assert ("viognier 10.08" in reading) is not predicting
    assert "typical miss ?" in Placed("error", scene.but(asking=True)).words


def test_a_prepared_tables_first_steps_are_counted_as_steps_and_show_their_digits(houses):
    scene = Scene.of(houses.but(rate=1e-6), 3)
    placed = Placed("weights", scene)
    assert "step 3" in placed.words and "At round 1, step 3" in view("weights").describe(scene)
    (label,) = (text for text in placed.labels() if text.startswith("base price"))
    assert float(label.split()[-1]) == pytest.approx(scene.weights[0], rel=0.06)
