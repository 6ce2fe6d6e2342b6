"""Where things are drawn in exports, read back from the files alone."""

import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image, ImageColor

from tests.export.test_picture import SMALL, SVG, pixels, written
from wine_gui.export.animation import storyboard, write_animation
from wine_gui.export.picture import Look
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.views.plots.time_axis import time_span
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

pytestmark = pytest.mark.usefixtures("qapp")
WINE = built_in()
ROUND_1 = {  # by pencil
    "cabernet": [8, 9, 9, 9, 9.84625, 10.561625, 10.561625],
    "plummy": [8, 8.5, 9.5375, 9.5375, 10.38375, 10.38375, 10.38375],
    "apricotty": [8, 8, 10.075, 11.66, 11.66, 11.66, 11.66],
}
INKS = dict(zip(WINE.traits, LIGHT.traits, strict=False))


def drawn(path, tag):
    """Each element, its group, and a function from its own coordinates to the page's."""
    for group in ET.parse(path).iter(f"{SVG}g"):
        for element in group.findall(f"{SVG}{tag}"):
            a, b, c, d, e, f = map(float, group.get("transform")[7:-1].split(","))
            yield element, group, lambda points, m=((a, b), (c, d)), t=(e, f): np.dot(points, m) + t


def texts(path):
    return [
        (element.text, *place([float(element.get("x")), float(element.get("y"))]), group)
        for element, group, place in drawn(path, "text")
    ]


@pytest.fixture(scope="module")
def slide(tmp_path_factory):
    return written(tmp_path_factory.mktemp("slide") / "a.svg", Scene.of(WINE, 6))


@pytest.fixture(scope="module")
def lines(slide):
    """Each weight's line on the slide, in logical pixels."""
    found = {}
    for element, group, place in drawn(slide, "polyline"):
        points = np.array(re.findall(r"([-\d.]+),([-\d.]+)", element.get("points")), float)
        if len(points) == 7:
            found[group.get("stroke")] = place(points)
    return {name: found[INKS[name]] for name in ROUND_1}


def test_an_svgs_lines_meet_its_axis_labels_at_the_true_weights(slide, lines):
    baselines = {text: y for text, _, y, _ in texts(slide)}
    eight, ten = (baselines[label] - 12 * 0.36 for label in ("$8", "$10"))
    assert ten < eight
    for name, weights in ROUND_1.items():
        heights = eight + (np.array(weights) - 8) / 2 * (ten - eight)
        assert lines[name][:, 1] == pytest.approx(heights, abs=0.1)
        assert (np.diff(lines[name][:, 0]) > 50).all()
    assert baselines["4 NEW WEIGHT"] < baselines["$12"], "the step stands above the chart"


@pytest.mark.parametrize("kind", ["png", "pdf", "gif"])
def test_the_other_formats_have_the_lines_in_the_same_places(tmp_path, lines, kind):
    path = tmp_path / f"a.{kind}"
    if kind == "gif":
        write_animation(path, Scene.of(WINE), Look(size=SMALL), 6)
        with Image.open(path) as gif:
            gif.seek(gif.n_frames - 1)
            image = gif.convert("RGB")
    else:
        image = pixels(written(path, Scene.of(WINE, 6), size=SMALL))
    for name, points in lines.items():
        x, y = points[3]
        found = image.getpixel((int(x), int(y)))[:3]
        assert np.abs(np.subtract(found, ImageColor.getrgb(INKS[name]))).max() < 30, name


@pytest.mark.parametrize(
    ("position", "marks"), [(1, {"cabernet": "▲", "plummy": "▲"}), (6, {"viognier": "▼"})]
)
def test_a_weights_arrow_stands_on_its_row_and_points_its_way(tmp_path, position, marks):
    found = texts(written(tmp_path / "a.svg", Scene.of(WINE, position), view="step"))
    rows = {text: y for text, _, y, _ in found if text in WINE.traits}
    arrows = [(text, y) for text, _, y, _ in found if text in ("▲", "▼")]
    assert {min(rows, key=lambda name: abs(rows[name] - y)): text for text, y in arrows} == marks


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_line_that_leaves_the_plot_is_cut_off_and_nothing_else_is(tmp_path, kind):
    scene = Scene.of(WINE, 60).but(pins=(Run(WINE.but(rate=1.5)),))
    with_pin, shape = written(tmp_path / f"a.{kind}", scene, view="weights", size=SMALL), SMALL
    image = np.asarray(pixels(with_pin, shape))[..., :3].astype(int)
    assert (image[:16] == 255).all() and (image[-12:] == 255).all()
    assert (image[38:41, 100:700] == 255).all(), "between the key and the plot"
    assert (image[:, 830:] < 128).any(), "the labels beside the plot"


def test_a_line_under_another_is_dashed_over_it(slide):
    dashed = [group for _, group, _ in drawn(slide, "polyline") if group.get("stroke-dasharray")]
    assert INKS["viognier"] in {group.get("stroke") for group in dashed}


def test_a_slide_has_its_title_then_the_step_then_the_chosen_chart(tmp_path):
    path = written(tmp_path / "a.svg", Scene.of(WINE, 6), chart="error", title="A title")
    heights = {text: y for text, _, y, _ in texts(path)}
    (miss,) = (text for text in heights if text.startswith("typical miss"))
    assert 24 < heights["A title"] < heights["1 GUESS"] - 30 < heights[miss] - 200


def test_an_animations_time_axis_moves_once():
    spans = [time_span(scene) for scene, _ in storyboard(Scene.of(WINE), 1200)]
    assert spans == [(0, 6)] * 7 + [(0, 1200)] * (len(spans) - 7)
