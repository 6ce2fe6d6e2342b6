import gc
import re
import weakref
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from tests.views.placed import Placed
from wine_gui.model.lesson import Lesson, Words
from wine_gui.model.rates import safe_rate
from wine_gui.model.record import built_in
from wine_gui.view_table import CHARTS
from wine_gui.views import strokes
from wine_gui.views.canvas import SMALL, Canvas
from wine_gui.views.plots.sheet import PlotView
from wine_gui.views.scene import Scene
from wine_gui.views.theme import CONTRAST, DARK, LIGHT
from wine_gui.views.view import view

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
    if isinstance(view(chart), PlotView):
        placed = Placed(chart, scene, box)
        assert all(mark[2][3] >= SMALL for mark in placed.marks if mark[1] is strokes.text)
        words, spots = placed.words, map(placed.pick, points)
    else:
        words, spots = page.words, (view(chart).spot(box, scene, point) for point in points)
    said = [*words, view(chart).describe(scene), *(spot.reading for spot in spots if spot)]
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
def test_a_chart_keeps_no_lesson_alive(chart):
    scene = Scene.of(noisy(6, 3), 9).with_rates()
    Page(chart, scene)
    alive = [weakref.ref(scene.run), weakref.ref(scene.lesson.bottles.fit)]
    del scene
    gc.collect()
    assert [each() for each in alive] == [None, None]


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
