from io import BytesIO

import numpy as np
import pytest
from openpyxl import load_workbook
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from wine_gui import Lesson, Refusal, WineModel
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.model.edits import change_bottle, with_base_price
from wine_gui.model.lesson import Words
from wine_gui.model.record import built_in
from wine_gui.progress import Cancelled
from wine_gui.views.scene import Scene

ODD, LONG = 'R&D <b>"é"</b> 甲州', "a long name " * 6 + "ends now"
SIX, RANDOM = built_in(), np.random.default_rng(0)


def write_deck(path, scene, *progress):
    formats.named("deck").write(path, scene, Asked(), *progress)


@pytest.fixture(scope="module")
def deck_of(qapp, tmp_path_factory):
    def made(lesson):
        path = tmp_path_factory.mktemp("deck") / "deck.pptx"
        write_deck(path, Scene.of(lesson))
        return Presentation(path)

    return made


@pytest.fixture(scope="module")
def six(deck_of):
    return deck_of(SIX)


def about(deck, topic):
    return [slide for slide in deck.slides if slide.placeholders[1].text.startswith(topic)]


def table(slide):
    (found,) = (shape.table for shape in slide.shapes if getattr(shape, "has_table", False))
    return [[cell.text for cell in row.cells] for row in found.rows][1:]


def chart(slide):
    (found,) = (shape.chart for shape in slide.shapes if getattr(shape, "has_chart", False))
    return found


def values(series):
    return list(map(float, series._element.xpath("c:yVal//c:v/text()")))


def lines(slide):
    return np.array([values(series) for series in chart(slide).series]).T


def read(text):
    return float(text.replace("−", "-").replace(",", ""))


def test_each_step_of_the_first_round_has_the_models_numbers(six):
    model, slides = WineModel(), about(six, "Round 1,")
    assert len(slides) == 6
    for slide in slides:
        step = model.step()
        shown = np.array([[read(row[column]) for column in (1, 3, 7, 9)] for row in table(slide)])
        real = np.column_stack([np.full(4, step.error), step.units, step.changes, step.after])
        assert shown == pytest.approx(real, abs=0.00501)
    assert "$5.66 too high, so viognier comes down" in slides[5].shapes.title.text


def test_the_chart_and_its_spreadsheet_hold_the_whole_run(six):
    (slide,) = about(six, "The whole run")
    assert slide.shapes.title.text == "At rate 0.1 the weights settle in 179 rounds"
    assert lines(slide)[::6] == pytest.approx(WineModel().weights_by_round())
    sheet = load_workbook(BytesIO(chart(slide).part.chart_workbook.xlsx_part.blob)).active
    for series in chart(slide).series:
        (cells,) = series._element.xpath("c:yVal//c:f/text()")
        column = sheet[cells.split("!")[1].replace("$", "")]
        assert [cell.value for (cell,) in column] == pytest.approx(values(series))


def test_the_rates_end_as_the_lesson_says(six):
    assert [(row[0], row[2], row[3]) for row in table(about(six, "The choice of rate")[0])] == [
        ("0.01", "$12.13", "Settles in 1,899 rounds"),
        ("0.1", "$13.25", "Settles in 179 rounds"),
        ("0.764", "$21.55", "Settles in 16 rounds"),
        ("1", "$24.50", "Hovers"),
        ("1.2", "$27", "Blows up"),
    ]


def test_a_long_run_that_hovers_shows_its_swing(deck_of):
    (slide,) = about(deck_of(SIX.but(rate=1, rounds=1_000_000)), "The loop")
    assert np.ptp(lines(slide)[:, 1]) == pytest.approx(27.25 - 6)


LESSONS = {
    "blows up": SIX.but(rate=1.2),
    "blows up at once": SIX.but(rate=1e9),
    "closes the gap": SIX.but(rule="close-the-gap"),
    "once a round": with_base_price(SIX).but(rule="once-a-round", rounds=5000),
    "one of everything": Lesson.from_arrays([[1]], [8], rounds=1),
    "nothing to learn": Lesson.from_arrays([[0], [0]], [0, 0], start=0, rate=0),
    "many bottles": Lesson.from_arrays(RANDOM.random((2000, 2)), RANDOM.random(2000) * 1e12),
    "many traits": Lesson.from_arrays(
        RANDOM.random((9, 200)),
        RANDOM.random(9),
        rule="close-the-gap",
        traits=[f"{trait:W<200}" for trait in range(100, 300)],
    ),
}


@pytest.mark.parametrize("name", LESSONS)
def test_any_lesson_gives_whole_slides(deck_of, name):
    deck = deck_of(LESSONS[name])
    assert 8 <= len(deck.slides) <= 26
    for slide in deck.slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        assert len({shape.shape_id for shape in slide.shapes}) == len(slide.shapes)
        for shape in slide.shapes:
            assert 0 <= shape.left < shape.left + shape.width <= deck.slide_width
            assert 0 <= shape.top < shape.top + shape.height <= deck.slide_height
            if shape.shape_type in (MSO_SHAPE_TYPE.PICTURE, MSO_SHAPE_TYPE.CHART):
                assert shape.element.xpath(".//p:cNvPr/@descr")[0]
            if shape.shape_type == MSO_SHAPE_TYPE.CHART:
                assert all(np.isfinite(values(series)).all() for series in shape.chart.series)


def test_names_and_words_stay_as_typed(deck_of):
    traits = (ODD, LONG, "=1+1", "{=A1}")
    words = Words("flat", "flats", "rent", "€")
    deck = deck_of(change_bottle(SIX, 0, name=LONG).but(traits=traits, title=ODD, words=words))
    assert deck.slides[0].shapes.title.text == ODD
    assert table(about(deck, "The flats")[0])[0][::5] == [LONG, "€22"]
    assert tuple(row[0] for row in table(about(deck, "Round 1,")[0])) == traits
    whole = chart(about(deck, "The whole run")[0])
    assert tuple(series.name for series in whole.series) == traits
    sheet = load_workbook(BytesIO(whole.part.chart_workbook.xlsx_part.blob)).active
    assert tuple(cell.value for cell in sheet["B"] if cell.data_type == "s") == traits
    shown = " ".join(text for slide in deck.slides for text in slide.element.xpath("//a:t/text()"))
    assert "bottle" not in shown.lower() and "$" not in shown


def test_a_refused_or_cancelled_deck_leaves_the_old_one(qapp, tmp_path):
    def cancel(share):
        if share > 0.4:
            raise Cancelled

    path = tmp_path / "deck.pptx"
    path.write_text("old")
    with pytest.raises(Cancelled):
        write_deck(path, Scene.of(SIX), cancel)
    with pytest.raises(Refusal, match="at least one bottle"):
        write_deck(path, Scene.of(SIX.but(bottles=SIX.bottles.take([]))))
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_run_is_not_said_to_loop_before_it_does(deck_of):
    noisy = change_bottle(SIX, 4, price=17.5).but(rate=0.01)
    early, late = deck_of(noisy.but(rounds=50)), deck_of(noisy.but(rounds=5000))
    assert "still on their way" in about(early, "The whole run")[0].shapes.title.text
    assert not about(early, "The loop")
    assert "hover" in about(late, "The whole run")[0].shapes.title.text
    swings = chart(about(late, "The loop")[0])
    assert swings.value_axis.maximum_scale - swings.value_axis.minimum_scale < 0.1
