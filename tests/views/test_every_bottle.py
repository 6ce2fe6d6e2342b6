import numpy as np
import pytest

from tests.views.placed import BOX, Placed
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.unseen import mark_unseen
from wine_gui.views import strokes
from wine_gui.views.recording import Recording
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT
from wine_gui.views.view import view

pytestmark = pytest.mark.usefixtures("qapp")
WINE = built_in()


def crowded(count):
    random = np.random.default_rng(1)
    units = random.random((count, 3)).round(2)
    return Lesson.from_arrays(units, units @ [5, 20, 9] + random.normal(0, 2, count), rate=0.01)


def test_guesses_and_prices_stand_on_their_own_rows():
    page = Placed("bottles", Scene.of(WINE, 1))
    assert page.dots("closer")[0] == pytest.approx([13.25, 0], abs=1e-6)
    assert page.dots("before")[0] == pytest.approx([12, 0], abs=1e-6)
    assert page.dots("none")[-1] == pytest.approx([8, -5])
    assert page.curve("prices")[::2, 0] == pytest.approx(WINE.prices)
    for bottle, name in enumerate(WINE.names):
        assert page.where(name)[0].y() == pytest.approx(page.at(0, -bottle).y(), abs=1)
    assert page.where(WINE.names[0])[0].y() < page.where(WINE.names[5])[0].y()
    assert page.where("$40")[0].x() == pytest.approx(page.at(40, 0).x(), abs=1)


def test_a_correction_is_seen_to_undo_the_bottle_before():
    scene = Scene.of(WINE.but(rule="close-the-gap"), 2)
    page = Placed("bottles", scene)
    spot = page.pick(page.where("Plummy cabernet")[0])
    assert spot.reading == "Plummy cabernet\nprice $22\nguess $22 → $24.11\n$2.11 further off"
    assert spot.position == 1
    assert page.where("$24.11")[0].y() == pytest.approx(page.where("further off")[0].y())
    assert "Orchard viognier, price $41, guess $22 → $41, $19 closer" in page.view.describe(scene)


def test_an_overshoot_is_neither_green_nor_closer():
    scene = Scene.of(WINE.but(rate=1), 1)
    page = Placed("bottles", scene)
    assert page.dots("overshot")[0] == pytest.approx([24.5, 0], abs=1e-6)
    assert page.where("overshot")[0].y() == pytest.approx(page.where("$24.50")[0].y())
    (ink,) = (m[2][5] for m in page.marks if m[1] is strokes.text and m[2][2] == "$24.50")
    assert ink == LIGHT.warn
    assert page.pick(page.where("$24.50")[0]).reading.endswith("overshot by $2.50")
    assert "1 guess closer, but overshoots its own price and 2 more." in page.view.describe(scene)


def test_saved_up_changes_move_no_guess():
    waiting = WINE.but(rule="once-a-round")
    assert "no guess moves" in view("bottles").describe(Scene.of(waiting, 3))
    assert "brings 5 guesses closer" in view("bottles").describe(Scene.of(waiting, 6))


def test_a_move_too_small_to_show_is_called_slight():
    words = Placed("bottles", Scene.of(WINE, 1200)).words
    assert words.count("barely closer") == 2 and words.count("barely further") == 1
    assert "further off" not in words


def test_a_click_on_a_bottle_goes_to_its_step_in_this_round():
    page = Placed("bottles", Scene.of(WINE, 12))
    assert page.pick(page.where("Jammy cabernet")[0]).position == 10


def test_an_unseen_bottle_is_named_so_and_has_no_step():
    page = Placed("bottles", Scene.of(mark_unseen(WINE, 0), 3))
    (row,) = page.where("Plummy cabernet")
    assert page.where("unseen")[0].y() == pytest.approx(row.y())
    assert (page.pick(row).position, page.pick(row).bottle) == (None, 5)


def test_many_bottles_become_guess_against_price():
    scene = Scene.of(mark_unseen(crowded(60), 7), 5)
    page, everyone = Placed("bottles", scene), scene.lesson.all_bottles
    wanted = np.column_stack([everyone.prices, everyone.units @ scene.weights])
    assert page.dots("learned from") == pytest.approx(wanted[:59])
    assert page.dots("unseen") == pytest.approx(wanted[59:])
    assert page.dots("present")[0] == pytest.approx(wanted[4])
    assert page.curve("right")[:, 0] == pytest.approx(page.curve("right")[:, 1], abs=1e-6)
    assert page.pick(page.at(*wanted[20])).position == 21


def test_a_long_table_is_drawn_as_a_sample_and_says_so():
    page = Placed("bottles", Scene.of(crowded(100_000), 5))
    assert len(page.dots("learned from")) == 1600
    assert "1,600 of 100,000 drawn" in page.words


@pytest.mark.parametrize("chart", ["bottles", "line", "network", "landscape"])
@pytest.mark.parametrize("question", ["predicting", "asking"])
def test_no_answer_is_given_away(chart, question):
    scene = Scene.of(WINE, 1).but(textbook=True, **{question: True})
    if chart == "network":
        canvas = Recording(LIGHT)
        view(chart).draw(canvas, BOX, scene)
        said = [mark[2][2] for mark in canvas.marks if mark[1] is strokes.text]
    else:
        page = Placed(chart, scene)
        points = [page.at(0.5, 13), page.at(20, 0), page.at(20, -1)]
        said = page.words + [spot.reading for spot in map(page.pick, points) if spot]
        assert not any(len(page.dots(name)) for name in ("before", "closer", "none"))
        assert not len(page.curve("error"))
    said = " ".join([*said, view(chart).describe(scene)])
    assert not any(each in said for each in ("13.25", "8.75", "20.25", "20.75", "this step"))
