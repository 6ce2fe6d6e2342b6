import gc
import re
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from wine_gui.model import edits
from wine_gui.model.lesson import Lesson, Words
from wine_gui.model.rates import safe_rate
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.views.canvas import SMALL, Canvas
from wine_gui.views.clipping import clip_path, clip_shape
from wine_gui.views.contours import find_rings
from wine_gui.views.landscape import pair_of
from wine_gui.views.scene import Scene
from wine_gui.views.theme import CONTRAST, DARK, LIGHT
from wine_gui.views.time_chart import pin_name
from wine_gui.views.trail import trail_of
from wine_gui.views.view import CHARTS, view

pytestmark = pytest.mark.usefixtures("qapp")
BOX = QRectF(20, 20, 960, 290)
NARROW, TALL = QRectF(20, 20, 480, 200), QRectF(20, 20, 1300, 600)
WINE = built_in()
arrays = Lesson.from_arrays


class Page(Canvas):
    """A real canvas that also notes what is written on it, and where."""

    def __init__(self, name, scene, box=BOX, theme=LIGHT):
        self.image = QImage(int(box.right()) + 20, int(box.bottom()) + 20, QImage.Format_RGB32)
        self.image.fill(QColor(theme.card))
        self.written = []
        with QPainter(self.image) as painter:
            super().__init__(painter, theme)
            view(name).draw(self, box, scene)

    def text(self, x, y, text, size=SMALL, *more, **named):
        assert size >= SMALL
        self.written.append((text, QPointF(x, y)))
        return super().text(x, y, text, size, *more, **named)

    @property
    def words(self):
        return [text for text, _ in self.written]

    def where(self, text):
        return [point for each, point in self.written if each == text]

    @property
    def pixels(self):
        return np.array(self.image.constBits()).view(np.uint32).reshape(self.image.height(), -1)


def noisy(bottles, traits):
    random = np.random.default_rng(1)
    units = random.random((bottles, traits)).round(2)
    lesson = arrays(units, units @ random.normal(5, 9, traits) + random.normal(0, 2, bottles))
    return lesson.but(rate=safe_rate(lesson))


LESSONS = {
    **{f"rate {rate}": WINE.but(rate=rate) for rate in (0, 0.01, 0.1, 1, 1.5, 1e9)},
    "close the gap": WINE.but(rule="close-the-gap"),
    "once a round": WINE.but(rule="once-a-round", rate=2.4),
    "a million rounds": WINE.but(rounds=1_000_000),
    "no bottles": arrays(np.zeros((0, 3)), []),
    "no units": arrays(np.zeros((2, 2)), [3, 4]),
    "one bottle": arrays([[2, 5, 3]], [850], 50, 1 / 35),
    "one trait": arrays([[1], [2], [3]], [2, 4.5, 6]),
    "twins and an unused trait": arrays([[1, 1, 0], [2, 2, 0]], [3, 6]),
    "all zero": arrays(WINE.units, WINE.prices * 0, 0),
    "tiny prices": arrays(WINE.units, WINE.prices * 1e-9, 0),
    "huge prices": arrays(WINE.units, WINE.prices / 41 * 1e12),
    "badly scaled": arrays(WINE.units * [1e6, 1, 1e-6, 1], WINE.prices),
    "long names": arrays(
        WINE.units,
        WINE.prices,
        names=[f"{index}" + "W" * 79 for index in range(6)],
        traits=[f"{index}" + "W" * 79 for index in range(4)],
        words=Words("W" * 80, "W" * 80, "W" * 80, "CHF"),
    ),
    "40 traits": noisy(60, 40),
    "200 traits": noisy(8, 200),
    "1,599 bottles": noisy(1599, 11),
}


@cache
def opening(name):
    return Scene.of(LESSONS[name]).with_rates()


def check(chart, scene, box, theme=LIGHT):
    page = Page(chart, scene, box, theme)
    points = [box.topLeft() + QPointF(box.width() * x, box.height() / 2) for x in (0.2, 0.4, 0.8)]
    spots = filter(None, (view(chart).spot(box, scene, point) for point in points))
    said = [*page.words, view(chart).describe(scene), *(spot.reading for spot in spots)]
    assert not re.search(r"\b(nan|inf)\b", " ".join(said), re.IGNORECASE)
    pixels = page.pixels
    assert (pixels != pixels[0, 0]).any()
    pixels[16:-16, 16:-16] = pixels[0, 0]
    assert (pixels == pixels[0, 0]).all(), "drawn outside the box"


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("chart", CHARTS)
def test_every_chart_draws_awkward_lessons_inside_its_box(chart, lesson):
    scene = opening(lesson)
    end, pins = scene.run.end, (opening("rate 1.5").run, opening("no bottles").run, scene.run)
    check(chart, scene, NARROW, CONTRAST)
    check(chart, scene.but(position=min(2, end), horizon=end, best_fit=True), BOX)
    check(chart, scene.but(position=end, pins=pins, best_fit=True, pair=(2, 1)), NARROW)
    check(chart, scene.but(position=end, log_error=True), TALL, DARK)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.data())
def test_every_chart_draws_generated_lessons(data):
    traits = data.draw(st.integers(1, 4))
    row = st.lists(st.sampled_from([0, 0, 1, 0.5, -2, 300]), min_size=traits, max_size=traits)
    units = data.draw(st.lists(row, min_size=1, max_size=10))
    prices = [data.draw(st.sampled_from([0, 1e-9, 6, -22, 1e12])) for _ in units]
    rate = data.draw(st.sampled_from([1e-9, 0.1, 1, 40]))
    rule = data.draw(st.sampled_from(["nudge", "close-the-gap", "once-a-round"]))
    lesson = arrays(units, prices, rate=rate, rule=rule)
    scene = Scene.of(lesson, data.draw(st.integers(0, 2000))).with_rates()
    for chart in CHARTS:
        check(chart, scene, NARROW)


@pytest.mark.parametrize("chart", CHARTS)
def test_a_chart_is_the_same_from_another_thread_and_keeps_no_lesson_alive(chart):
    scene = Scene.of(noisy(6, 3), 9).with_rates()
    with ThreadPoolExecutor(1) as pool:
        there = pool.submit(Page, chart, scene).result()
    assert there.image == Page(chart, scene).image
    alive = [weakref.ref(scene.run), weakref.ref(scene.lesson.bottles.fit)]
    del scene
    gc.collect()
    assert [each() for each in alive] == [None, None]


def test_every_bottle_shows_a_correction_undo_the_bottle_before():
    scene = Scene.of(WINE.but(rule="close-the-gap"), 2)
    page = Page("bottles", scene)
    spot = view("bottles").spot(BOX, scene, page.where("Plummy cabernet")[0])
    assert spot.reading == "Plummy cabernet\nprice $22\nguess $22 → $24.11\n$2.11 further off"
    assert spot.position == 1
    assert page.where("$24.11")[0].y() == page.where("further off")[0].y()
    assert "Orchard viognier, price $41, guess $22 → $41, $19 closer" in view("bottles").describe(
        scene
    )


def test_every_bottle_says_when_changes_are_only_saved_up():
    waiting = WINE.but(rule="once-a-round")
    assert "no guess moves" in view("bottles").describe(Scene.of(waiting, 3))
    assert "brings 5 guesses closer" in view("bottles").describe(Scene.of(waiting, 6))


def test_a_click_on_a_bottle_goes_to_its_step_in_this_round():
    scene = Scene.of(WINE, 12)
    point = Page("bottles", scene).where("Jammy cabernet")[0]
    assert view("bottles").spot(BOX, scene, point).position == 10


def test_many_bottles_become_guess_against_price():
    scene = Scene.of(noisy(100_000, 3), 5)
    lesson, step = scene.lesson, scene.last_step
    before, after = (abs(lesson.prices - lesson.units @ each) for each in (step.before, step.after))
    words = Page("bottles", scene).words
    assert {"Guess against price", f"{(after < before).sum():,}"} <= set(words)
    spots = [view("bottles").spot(BOX, scene, QPointF(400, y)) for y in range(50, 280, 20)]
    spot = next(filter(None, spots))
    name, price = spot.reading.split("\n")[:2]
    assert name == f"Bottle {spot.position}"
    assert float(re.sub("[a-z $]", "", price).replace("−", "-")) == pytest.approx(
        lesson.prices[spot.position - 1], abs=0.005
    )


@pytest.mark.parametrize(
    ("rate", "ending"),
    [
        (0.01, "settles in 1,899 rounds"),
        (0.1, "settles in 179 rounds"),
        (1, "hovers"),
        (1.5, "blows up"),
    ],
)
def test_the_rate_chart_marks_the_present_rate_the_fastest_and_the_limit(rate, ending):
    words = set(Page("rate", opening(f"rate {rate}")).words)
    assert {f"Rate {rate}: {ending}", "fastest 0.764", "blows up above 1"} <= words
    assert {"Too small", "rate 0.01", "Settles in 16 rounds", "rate 1.2", "Blows up"} <= words


def test_a_click_picks_a_rate_of_two_digits():
    scene = opening("rate 1.5")
    page = Page("rate", scene)
    x = page.where("0.1")[0].x()
    spot = view("rate").spot(BOX, scene, QPointF(x, 150))
    assert spot.lesson == WINE.but(rate=0.1)
    assert spot.label
    assert "about 180 rounds" in spot.reading
    decade = x - page.where("0.01")[0].x()
    assert view("rate").spot(BOX, scene, QPointF(x + decade / 2, 150)).lesson.rate == 0.32
    assert "blows up" in view("rate").spot(BOX, scene, QPointF(x + decade * 1.2, 150)).reading
    assert view("rate").spot(BOX, scene, page.where("Too small")[0]).lesson.rate == 0.01


def test_noisy_prices_chart_the_miss_left():
    scene = opening("one trait")
    miss = scene.lesson.bottles.fit.miss(scene.run.weights(scene.run.end))
    words = Page("rate", scene).words
    assert {"Miss left after 200 rounds", f"Rate 0.1: misses by ${miss:.2f}"} <= set(words)


def test_the_rate_chart_says_why_it_is_empty():
    assert Page("rate", Scene.of(WINE)).words == ["Trying rates…"]
    assert "has no learning rate" in view("rate").describe(opening("close the gap"))
    assert "nothing to change" in view("rate").describe(opening("no units"))
    assert view("rate").spot(BOX, opening("close the gap"), BOX.center()) is None


def test_the_landscape_chooses_a_pair_that_a_new_start_leaves_alone():
    assert pair_of(Scene.of(WINE)) == pair_of(Scene.of(WINE.but(start=[0, 6, 90, 30]))) == (3, 1)
    assert pair_of(Scene.of(WINE).but(pair=(0, 2))) == (0, 2)
    for stale in ((0, 4), (2, 2), (-1, 0)):
        assert pair_of(Scene.of(WINE).but(pair=stale)) == (3, 1)
    assert pair_of(opening("one trait").but(pair=(0, 1))) == (0, 0)
    units = [[0, 1, 1, 1, 0], [0, 2, 2, 0, 1], [0, 0, 0, 1, 1], [0, 1, 1, 0, 0]]
    assert set(pair_of(Scene.of(arrays(units, [50, 99, 3, 48])))) == {3, 4}


def test_a_click_on_the_landscape_sets_two_starting_weights():
    scene = Scene.of(WINE, 40)
    page = Page("landscape", scene)
    x = max(page.where("$20"), key=QPointF.y).x()
    y = min(page.where("$10"), key=QPointF.x).y()
    spot = view("landscape").spot(BOX, scene, QPointF(x + 2, y - 2))
    assert spot.lesson == WINE.but(start=[8, 10, 8, 20])
    left = WINE.prices - WINE.units[:, [1, 3]] @ [10, 20]
    miss = np.sqrt(np.linalg.lstsq(WINE.units[:, [0, 2]], left)[1][0] / 6)
    assert f"typical miss ${miss:.2f} at best" in spot.reading


def test_a_click_with_one_trait_sets_its_start():
    scene = opening("one trait")
    x = max(Page("landscape", scene).where("$5"), key=QPointF.y).x()
    assert view("landscape").spot(BOX, scene, QPointF(x, 100)).lesson.start.tolist() == [5]


@pytest.mark.parametrize("lesson", ["rate 0.1", "rate 1.5"])
def test_the_landscape_stands_still_while_the_run_moves(lesson):
    scene = opening(lesson)
    scenes = (scene.but(position=position) for position in (0, 7, scene.run.end))
    first, *later = (view("landscape").spot(BOX, each, QPointF(200, 90)).reading for each in scenes)
    assert later == [first, first]


def test_the_landscape_names_the_best_fit_only_when_asked():
    scene = opening("rate 0.1")
    assert "30" not in Page("landscape", scene).words
    assert "30" in Page("landscape", scene.but(best_fit=True)).words
    blown = opening("rate 1.5")
    assert "off the map" in Page("landscape", blown.but(position=blown.run.end)).words


@pytest.mark.parametrize("form", [[[2, 1], [1, 3]], [[1, 1], [1, 1]], [[0, 0], [0, 1]]])
def test_rings_lie_at_their_miss_inside_the_plot(form):
    centre, form = np.array([300.0, 100.0]), np.array(form) / 1000
    rings = find_rings(BOX, centre, form, 2.0)
    assert len(rings) >= 4
    for ring in rings:
        away = ring.outline - centre
        misses = np.sqrt(4 + np.vecdot(away @ form, away))
        margin = np.minimum(ring.outline - [20, 20], [980, 310] - ring.outline).min(axis=1)
        assert margin.min() > -1e-6
        assert misses[margin > 1e-6] == pytest.approx(ring.miss)
        assert misses.max() == pytest.approx(ring.miss, rel=2e-3)


def test_paths_and_shapes_are_cut_at_the_plot():
    plot = QRectF(0, 0, 10, 10)
    path = np.array([[5, 5], [15, 5], [15, 8], [-5, 8], [-5, 30]], float)
    cut = [stretch.tolist() for stretch in clip_path(path, plot)]
    assert cut == [[[5, 5], [10, 5]], [[10, 8], [0, 8]]]
    assert clip_path(path + 100, plot) == []
    square = clip_shape(np.array([[5, 5], [20, 5], [20, 20], [5, 20]], float), plot)
    assert sorted(square.tolist()) == [[5, 5], [5, 10], [10, 5], [10, 10]]


@pytest.mark.parametrize("rule", ["nudge", "once-a-round"])
@pytest.mark.parametrize("lesson", ["rate 0.1", "1,599 bottles"])
def test_a_trail_passes_through_the_runs_own_weights(lesson, rule):
    run = Run(LESSONS[lesson].but(rule=rule))
    trail = trail_of(run)
    assert trail.positions[-1] == run.end
    for position, weights in zip(trail.positions.tolist(), trail.values, strict=True):
        assert weights == pytest.approx(run.weights(position))


def test_the_network_reads_out_the_present_bottle():
    scene = Scene.of(WINE, 1)
    page = Page("network", scene)
    assert {"× 9", "× 8.5", "$13.25", "Plummy cabernet", "$22"} <= set(page.words)
    spot = view("network").spot(BOX, scene, page.where("plummy")[0])
    assert spot.reading == "plummy: unit 0.5, weight 8.5, adds $4.25"
    assert "viognier" not in view("network").describe(scene)


def test_the_network_lights_traits_and_shows_size_and_sign_without_colour():
    scene = Scene.of(arrays([[1, 1, 1, 0]], [5], [20, 5, -20, 20], rate=0), 1)
    page = Page("network", scene)
    left = int(page.where("UNIT")[0].x()) + 30
    wires = [page.pixels[:, left : left + 28] == QColor(ink).rgb() for ink in LIGHT.traits[:4]]
    large, small, negative, unlit = (wire.sum(axis=0) for wire in wires)
    assert large.min() > 2 * small.max() > 0
    assert (negative.min(), negative.max()) == (0, large.max())
    assert not unlit.any()


def test_a_crowded_network_keeps_the_lit_traits_and_counts_the_rest():
    units = np.ones((2, 40))
    units[0, :38] = 0
    words = Page("network", Scene.of(arrays(units, [5, 9], rate=0.01), 1)).words
    assert {"trait 39", "trait 40", "and 28 more, adding $0"} <= set(words)


def test_a_move_too_small_to_show_is_called_slight():
    words = Page("bottles", Scene.of(WINE, 1200)).words
    assert words.count("barely closer") == 2 and words.count("barely further") == 1
    assert "further off" not in words


def test_the_built_in_run_is_drawn_step_by_step():
    drawn = view("weights").frame(BOX, Scene.of(WINE, 1200)).so_far
    assert drawn.exact and drawn.low == pytest.approx(Run(WINE).trace(0, 1200))


def test_a_zoom_away_from_the_position_says_so():
    scene = Scene.of(WINE, 600)
    assert "Labels read at round 10, bottle 6" in Page("weights", scene.but(zoom=(6, 60))).words
    assert "The run has not got this far yet" in Page("error", scene.but(zoom=(700, 800))).words


def test_a_pin_is_named_for_what_really_differs():
    assert pin_name(WINE, edits.add_trait(WINE, "oak", 4)) == "rate 0.1, earlier traits"
    assert pin_name(WINE, edits.move_bottle(WINE, 0, 1)) == "rate 0.1, earlier order"
    louder = edits.change_bottle(WINE, 0, units=np.ones(4))
    assert pin_name(WINE, louder) == "rate 0.1, earlier bottles"


def test_among_many_weights_the_highest_and_lowest_are_named():
    scene = Scene.of(noisy(80, 45), 160)
    ends = {scene.lesson.traits[end(scene.weights)] for end in (np.argmin, np.argmax)}
    assert ends <= set(Page("weights", scene).words)
