import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tests.programs import output
from wine_gui.export.choices import VIEWS
from wine_gui.export.picture import Look, render, write_picture
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.refusal import Refusal
from wine_gui.view_table import CHARTS
from wine_gui.views.scene import Scene
from wine_gui.views.theme import DARK

pytestmark = pytest.mark.usefixtures("qapp")
ODD = 'R&D <b>"é"</b> 甲州'
SVG = "{http://www.w3.org/2000/svg}"
SMALL = (960, 540)


@pytest.fixture(scope="module")
def scene():
    return Scene.of(built_in(), 6).with_rates()


def written(path, scene, **look):
    write_picture(path, scene, Look(**look))
    return path


def pixels(path, size=SMALL):
    """By renderers that share nothing with Qt."""
    png = path.with_name(f"{path.name}.png")
    if path.suffix == ".svg":
        output("rsvg-convert", path, "-o", png)
    elif path.suffix == ".pdf":
        scale = ["-scale-to-x", str(size[0]), "-scale-to-y", str(size[1])]
        output("pdftoppm", "-png", "-singlefile", *scale, path, path)
    with Image.open(path if path.suffix == ".png" else png) as image:
        return image.convert("RGBA")


def differing(one, other):
    """The share of pixels that differ once the edges of letters are blurred away."""
    one, other = (np.asarray(each.filter(ImageFilter.BoxBlur(4)), int) for each in (one, other))
    return (np.abs(one - other).max(axis=2) > 60).mean()


def text_of(path):
    if path.suffix == ".svg":
        return "\n".join(each.text or "" for each in ET.parse(path).iter(f"{SVG}text"))
    return output("pdftotext", "-raw", path, "-")


def test_the_command_line_offers_every_view():
    assert {"slide", "step", "learned", *CHARTS} <= set(VIEWS)


@pytest.mark.parametrize("view", VIEWS)
def test_svg_and_pdf_look_like_the_png(tmp_path, scene, view):
    png, svg, pdf = (
        pixels(written(tmp_path / f"a.{kind}", scene, view=view, size=SMALL))
        for kind in ("png", "svg", "pdf")
    )
    assert differing(png, pdf) < 0.002
    assert differing(png, svg) < 0.025  # where Inter is not installed, the letters differ
    assert differing(png, Image.new("RGBA", SMALL, "white")) > 0.003


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_a_slide_is_real_text_and_vector_lines(tmp_path, scene, kind):
    path = written(tmp_path / f"a.{kind}", scene)
    assert all(figure in text_of(path) for figure in ("11.66", "−5.66", "11.09"))
    assert b"<image" not in path.read_bytes() and b"/Subtype /Image" not in path.read_bytes()


def test_text_is_at_least_24_pixels_at_1080p_and_has_a_fallback(tmp_path, scene):
    root = ET.parse(written(tmp_path / "a.svg", scene, title="A title")).getroot()
    assert (root.get("width"), root.get("viewBox")) == ("1920", "0 0 960 540")
    for group in root.iter(f"{SVG}g"):
        for text in group.findall(f"{SVG}text"):
            scale = float(group.get("transform").removeprefix("matrix(").split(",")[0])
            assert float(text.get("font-size")) * scale * 2 >= 24
            assert text.get("font-family").endswith("sans-serif")


def test_the_layout_is_the_same_at_every_resolution(tmp_path, scene):
    small = pixels(written(tmp_path / "small.png", scene, size=SMALL))
    large = pixels(written(tmp_path / "large.png", scene, size=(3840, 2160)))
    assert large.size == (3840, 2160)
    assert differing(small, large.reduce(4)) < 0.001


@pytest.mark.parametrize("size", [(1024, 768), (600, 900), (8192, 16), (200, 8192), (333, 777)])
def test_any_shape_is_drawn_with_clear_margins(tmp_path, scene, size):
    image = np.asarray(pixels(written(tmp_path / "a.png", scene, size=size)))
    assert image.shape[1::-1] == size
    assert (image[:, [0, -1]] == 255).all() and (image < 255).any()


@pytest.mark.parametrize("size", [(8193, 100), (100, 0), (-5, 100)])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(Refusal, match="pixels a side"):
        Look(size=size)


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_dark_and_transparent(tmp_path, scene, kind):
    dark = pixels(written(tmp_path / f"dark.{kind}", scene, theme=DARK, size=SMALL))
    clear = pixels(written(tmp_path / f"clear.{kind}", scene, transparent=True, size=SMALL))
    assert dark.getpixel((1, 1)) == (*bytes.fromhex(DARK.card[1:]), 255)
    assert clear.getpixel((1, 1))[3] == 0 and clear.getextrema()[3] == (0, 255)


@pytest.mark.parametrize("kind", ["svg", "pdf"])
@pytest.mark.parametrize("view", ["slide", "weights"])
def test_names_come_out_as_typed(tmp_path, kind, view):
    long = [f"{number} long name ".ljust(80, "x") for number in range(3)]
    lesson = Lesson.from_arrays(
        [[1, 1, 1, 1]], [22], traits=[ODD, *long], names=["Château ".ljust(80, "y")]
    )
    path = written(tmp_path / f"a.{kind}", Scene.of(lesson, 1), view=view, title='font-family="x"')
    text = "".join(text_of(path).split())
    for name in (*lesson.traits, 'font-family="x"', *lesson.names * (view == "slide")):
        assert "".join(name.split()) in text
    assert kind == "pdf" or ODD in text_of(path)


def test_a_footnote_too_long_for_the_page_counts_the_rest(tmp_path):
    traits = [f"{number} ".ljust(200, "w") for number in range(40)]
    lesson = Lesson.from_arrays(np.eye(40), np.arange(40), traits=traits)
    assert text_of(written(tmp_path / "a.svg", Scene.of(lesson, 40))).endswith(" more")


@pytest.mark.parametrize("view", VIEWS)
def test_a_blow_up_and_an_empty_lesson_are_drawn(view):
    lesson = built_in()
    for each in (lesson.but(rate=5), lesson.but(bottles=lesson.bottles.take([]))):
        assert not render(Scene.of(each, 10**6), Look(view, SMALL)).isNull()


@pytest.mark.parametrize("name", ["gone/a.png", "gone/a.svg", "gone/a.pdf", "a.jpg"])
def test_a_failed_write_says_so_and_leaves_nothing(tmp_path, scene, name):
    with pytest.raises(Refusal, match=r"does not exist|ends in"):
        written(tmp_path / name, scene)
    assert not any(tmp_path.iterdir())


def test_a_transparent_chart_has_no_ground_behind_its_labels(qapp):
    image = render(Scene.of(built_in(), 2), Look("weights", (960, 540), transparent=True))
    colours = (image.pixelColor(x, y) for x in range(0, 960, 3) for y in range(0, 540, 3))
    assert not any(each.alpha() == 255 and each.name() == "#ffffff" for each in colours)
