import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from tests.views.placed import Placed
from wine_gui.model.by_hand import Hand
from wine_gui.model.ground import Ground
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.views import strokes
from wine_gui.views.plots.landscape_map import pair_of, trail_of
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

pytestmark = pytest.mark.usefixtures("qapp")
WINE = built_in()
ONE_TRAIT = Lesson.from_arrays([[1], [2], [3]], [2, 4.5, 6])


def least_miss(apricotty, viognier):
    left = WINE.prices - WINE.units[:, [3, 1]] @ [apricotty, viognier]
    return np.sqrt(np.linalg.lstsq(WINE.units[:, [0, 2]], left)[1][0] / 6)


def test_a_new_start_leaves_the_pair_alone():
    assert pair_of(Scene.of(WINE)) == pair_of(Scene.of(WINE.but(start=[0, 6, 90, 30]))) == (3, 1)
    assert pair_of(Scene.of(WINE).but(pair=(0, 2))) == (0, 2)
    for stale in ((0, 4), (2, 2), (-1, 0)):
        assert pair_of(Scene.of(WINE).but(pair=stale)) == (3, 1)
    assert pair_of(Scene.of(ONE_TRAIT).but(pair=(0, 1))) == (0, 0)
    units = [[0, 1, 1, 1, 0], [0, 2, 2, 0, 1], [0, 0, 0, 1, 1], [0, 1, 1, 0, 0]]
    assert set(pair_of(Scene.of(Lesson.from_arrays(units, [50, 99, 3, 48])))) == {3, 4}


def test_the_path_runs_through_the_weights_with_higher_ones_higher_up():
    page = Placed("landscape", Scene.of(WINE, 6))
    assert page.curve("recent") == pytest.approx(page.scene.run.trace(0, 6)[:, [3, 1]])
    assert page.dots("start")[0] == pytest.approx([8, 8])
    assert page.dots("now")[0] == pytest.approx([11.66, 11.094])
    assert page.at(11.66, 11.094).y() < page.at(8, 8).y()
    assert page.at(11.66, 11.094).x() > page.at(8, 8).x()


def test_each_label_lies_on_the_ring_of_its_miss():
    page = Placed("landscape", Scene.of(WINE))
    labels = page.labels()
    assert len(labels) >= 5
    for text, place in labels.items():
        assert least_miss(*place) == pytest.approx(float(text[1:]))
        assert min((page.at(*place) - each).manhattanLength() for each in page.where(text)) < 1
        misses = [least_miss(*each) for each in page.curve(text)[::9]]
        assert misses == pytest.approx([float(text[1:])] * len(misses))


def test_by_hand_the_rings_show_the_students_own_miss():
    weights = np.array([3.0, 9, 25, 20])
    page = Placed("landscape", Scene.of(WINE).but(hand=Hand(WINE.start, weights, weights)))
    assert page.dots("now")[0] == pytest.approx([20, 9])
    assert page.labels()
    for text, (apricotty, viognier) in page.labels().items():
        errors = WINE.prices - WINE.units @ [3, viognier, 25, apricotty]
        assert np.sqrt(np.mean(errors**2)) == pytest.approx(float(text[1:]))


@pytest.mark.parametrize("form", [[[2, 1], [1, 3]], [[1, 1], [1, 1]], [[0, 0], [0, 1]]])
@pytest.mark.parametrize("bottom", [[300.0, 1.0], [-200.0, 4.0]])
def test_rings_cross_the_map_at_their_miss(form, bottom):
    low, high = np.array([0, 0]), np.array([1000, 3])
    ground = Ground(np.array(bottom), np.array(form) * np.outer([1e-2, 3], [1e-2, 3]), 2.0)
    rings = ground.rings(low, high)
    assert len(rings) >= 4
    for ring in rings:
        on_map = ring.outline[((low < ring.outline) & (ring.outline < high)).all(axis=1)]
        assert ground.miss(on_map) == pytest.approx(ring.miss)
        assert ring.label is None or ground.miss(ring.label) == pytest.approx(ring.miss)


@pytest.mark.parametrize(("position", "way"), [(2, (1, 1)), (6, (0, -1)), (1197, (1, 1))])
def test_the_textbooks_arrow_points_the_way_of_the_step(position, way):
    def heads(scene):
        page = Placed("landscape", scene)
        shapes = (m for m in page.marks if m[1] is strokes.shape and m[2][1] == LIGHT.ink)
        tips = [QPointF(*strokes.unpack(mark[2][0])[0]) for mark in shapes]
        return [page.plot.values(tip) for tip in tips if page.plot.rect.contains(tip)]

    scene = Scene.of(WINE, position)
    assert not heads(scene)
    (tip,) = heads(scene.but(textbook=True))
    along = tip - scene.step.before[[3, 1]]
    assert along / np.abs(along).max() == pytest.approx(way, abs=1e-6)


def test_the_key_fits_the_narrowest_chart():
    page = Placed("landscape", Scene.of(WINE, 1197).but(textbook=True), QRectF(0, 0, 480, 200))
    assert "this step, enlarged" in page.words


def test_a_click_sets_two_starting_weights():
    page = Placed("landscape", Scene.of(WINE, 40))
    spot = page.pick(page.at(20.1, 10.1))
    assert spot.lesson == WINE.but(start=[8, 10, 8, 20])
    assert f"typical miss ${least_miss(20, 10):.2f} at best" in spot.reading


def test_with_one_trait_the_ground_is_seen_from_the_side():
    page = Placed("landscape", Scene.of(ONE_TRAIT))
    weights, misses = page.curve("typical miss").T
    errors = ONE_TRAIT.prices - weights[:, None] * [1, 2, 3]
    assert misses == pytest.approx(np.sqrt(np.mean(errors**2, axis=1)))
    assert page.pick(page.at(5, 3)).lesson.start.tolist() == [5]


@pytest.mark.parametrize("rate", [0.1, 1.5])
def test_the_map_stands_still_while_the_run_moves(rate):
    scene = Scene.of(WINE.but(rate=rate))
    scenes = (scene.but(position=position) for position in (0, 7, scene.run.end))
    first, *later = (Placed("landscape", each).at(9, 9) for each in scenes)
    assert later == [first, first]


def test_the_best_fit_is_named_only_when_asked():
    assert "30" not in Placed("landscape", Scene.of(WINE)).words
    assert "30" in Placed("landscape", Scene.of(WINE).but(best_fit=True)).words
    assert "off the map" in Placed("landscape", Scene.of(WINE.but(rate=1.5), 10**6)).words


@pytest.mark.parametrize("rule", ["nudge", "once-a-round"])
@pytest.mark.parametrize("copies", [1, 250])
def test_a_trail_passes_through_the_runs_own_weights(copies, rule):
    units, prices = np.tile(WINE.units, (copies, 1)), np.tile(WINE.prices, copies)
    run = Run(Lesson.from_arrays(units, prices, rate=0.1 / copies, rule=rule))
    trail = trail_of(run)
    assert trail.positions[-1] == run.end
    for position, weights in zip(trail.positions.tolist(), trail.values, strict=True):
        assert weights == pytest.approx(run.weights(position))
