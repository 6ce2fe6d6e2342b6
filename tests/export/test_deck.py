import os
import re
from io import BytesIO

import numpy as np
import pytest
from openpyxl import load_workbook
from openxml_audit import OpenXmlValidator
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from wine_gui import Lesson, Refusal, WineModel
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.export.deck.template import BODY, TITLE
from wine_gui.model.edits import change_bottle, with_base_price
from wine_gui.model.lesson import Words
from wine_gui.model.preparing import prepare
from wine_gui.model.rates import sure_rate
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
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


def table(slide, name=""):
    tables = (shape for shape in slide.shapes if getattr(shape, "has_table", False))
    (found,) = (shape.table for shape in tables if shape.name.startswith(name))
    return [[cell.text for cell in row.cells] for row in found.rows][1:]


def chart(slide):
    (found,) = (shape.chart for shape in slide.shapes if getattr(shape, "has_chart", False))
    return found


def values(series):
    return list(map(float, series._element.xpath("c:yVal//c:v/text()")))


def xs(slide):
    return list(map(float, chart(slide).series[0]._element.xpath("c:xVal//c:v/text()")))


def lines(slide):
    return np.array([values(series) for series in chart(slide).series]).T


def read(text):
    return float(text.replace("−", "-").replace(",", ""))


def test_each_step_of_the_first_round_has_the_models_numbers(six):
    model, slides = WineModel(), about(six, "Round 1,")
    assert len(slides) == 6
    for slide in slides:
        step = model.step()
        rows = [[*row[:9], row[9].replace("stays", row[8])] for row in table(slide)]
        shown = np.array([[read(row[column]) for column in (1, 3, 7, 9)] for row in rows])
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
    assert [(row[0], row[2], row[3]) for row in table(about(six, "The choice of rate")[1])] == [
        ("0.01", "$12.13", "Still learning: needs 1,899 rounds"),
        ("0.1", "$13.25", "Settles in 179 rounds"),
        ("0.764", "$21.55", "Settles in 16 rounds"),
        ("1", "$24.50", "Swings widely"),
        ("1.2", "$27", "Blows up"),
    ]


def test_a_long_run_that_hovers_shows_its_swing(deck_of):
    deck = deck_of(SIX.but(rate=1, rounds=1_000_000))
    (slide,), (error,) = about(deck, "The last rounds"), about(deck, "The error")
    assert error.shapes.title.text.endswith("swings from $11.88 to $17.08")
    assert not about(deck, "The whole run")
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
    assert 8 <= len(deck.slides) <= 21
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
    early, late = deck_of(noisy.but(rounds=50)), deck_of(noisy.but(rounds=5000, rate=0.3))
    assert "It is on its way" in about(early, "The whole run")[0].placeholders[2].text
    assert not about(early, "The last rounds")
    assert "level off" in about(late, "The whole run")[0].shapes.title.text
    swings = chart(about(late, "The last rounds")[0])
    assert swings.value_axis.maximum_scale - swings.value_axis.minimum_scale < 1


def generated(seed):
    """Small and long tables, raw and prepared, exact and noisy, at every kind of rate."""
    random = np.random.default_rng(seed)
    count, traits = random.choice([3, 6, 40]), random.integers(1, 5)
    own = random.integers(0, random.choice([2, 3, 300]), (count, traits)) + np.eye(count, traits)
    prices = own @ random.uniform(-2, 9, traits) + random.normal(0, random.choice([0, 3]), count)
    lesson = Lesson.from_arrays(own, prices.round(2), rounds=random.choice([3, 40, 400]))
    if seed % 2:
        return prepare(lesson).lesson
    rate = float(f"{sure_rate(lesson) * random.choice([0.002, 0.3, 0.95, 1.1, 3]):.2g}")
    return lesson.but(rate=rate, rule=random.choice(["nudge", "nudge", *Rule]))


def numbers(text):
    return [read(each.replace("$", "")) for each in re.findall(r"−?\$?\d[\d,]*\.?\d*", text)]


def near(value):
    return pytest.approx(value, rel=1e-3, abs=0.011)


def check_steps(deck):
    sides = []
    for slide in about(deck, "Round "):
        title, error = slide.shapes.title.text, read(table(slide)[0][-9])
        said = re.search(r"(\S+) too (low|high)", title)
        assert (numbers(said[1])[0] * {"low": 1, "high": -1}[said[2]] if said else 0) == error
        if "First guess that is too" in slide.placeholders[1].text:
            assert f"too {said[2]}" in slide.placeholders[1].text and said[2] not in sides
        sides.append(said and said[2])


def check_weights(slide):
    title, ys = slide.shapes.title.text, lines(slide)
    names = [series.name for series in chart(slide).series]
    named = re.search(r"weight of (.*) (has moved most|ranges|still swings)", title)
    late = np.array(xs(slide)) > 0.75 * xs(slide)[-1]
    if named and named[2] == "has moved most":
        line = names.index(named[1])
        assert abs(ys[-1, line] - ys[0, line]) == np.abs(ys[-1] - ys[0]).max()
        assert numbers(title)[-2:] == near(ys[[0, -1], line].tolist())
    elif named:
        line = ys[:, names.index(named[1])]
        assert numbers(title)[-2:] == near([line.min(), line.max()])
        assert np.ptp(line) > 0.1 * np.ptp(ys) or named[2] == "ranges"
    elif "the weight has moved" in title:
        assert numbers(title)[-2:] == near(ys[[0, -1], 0].tolist())
    elif "swing by" in title:
        assert numbers(title)[-1] == pytest.approx(np.ptp(ys, axis=0).max(), rel=0.06)
    elif "blow up" in title:
        assert np.ptp(ys[late]) > 2 * np.ptp(ys[~late]) or np.abs(ys[-1]).max() > 1e5
    elif re.search("level off|only slowly", title):
        since = np.array(xs(slide)) >= 1.06 * numbers(title)[-1]
        assert np.abs(ys[since] - ys[-1]).max(initial=0) <= 0.02 * np.ptp(ys)
    elif re.search("settle|stay put|barely move", title):
        assert np.abs(ys[late] - ys[-1]).max() <= 0.02 * np.ptp(ys)
    else:
        assert "are where they began" in title and ys[-1] == near(ys[0])


def check_rates(race, outcomes):
    drawn = {series.name.removeprefix("rate "): values(series) for series in chart(race).series}
    top = max(map(max, drawn.values()))
    rows = {row[0]: row[-2:] for row in table(outcomes)}
    blown = {name for name, (ending, _) in rows.items() if ending == "Blows up"}
    assert all(drawn[name][-1] == top for name in blown)
    for slide, ends in (
        (race, {name: ys[-1] for name, ys in drawn.items() if name not in blown}),
        (outcomes, {name: numbers(row[1])[0] for name, row in rows.items() if name not in blown}),
    ):
        least, winners = slide.shapes.title.text.split(" is ")[1].split(", with ")
        assert numbers(least) == near([min(ends.values())])
        for winner in re.split(", | and ", winners.replace("rate ", "")):
            assert ends[winner] == near(min(ends.values()))


@pytest.mark.parametrize("seed", range(int(os.environ.get("WINE_DECKS", 10))))
def test_each_title_agrees_with_the_numbers_on_its_slide(deck_of, seed):
    deck = deck_of(generated(seed))
    check_steps(deck)
    for topic in ("The first round", "The whole run", "The last rounds"):
        for slide in about(deck, topic):
            check_weights(slide)
    (slide,) = about(deck, "The error")
    title, ys = slide.shapes.title.text, values(chart(slide).series[0])
    ends = [min(ys), max(ys)] if "last two" in title else [ys[0], ys[-1]]
    assert [numbers(title)[0], numbers(title)[-1]] == near(ends)
    assert "began" in title or ("falls" in title) == (ends[1] < ends[0])
    if rates := about(deck, "The choice of rate"):
        check_rates(*rates)
    (slide,) = about(deck, "What it learned")
    assert set(numbers(slide.shapes.title.text)) <= set(numbers(str(table(slide, "Misses"))))


def test_a_tables_deck_ends_on_its_line_and_what_it_learned(deck_of):
    area = np.arange(50, 150.0)
    table = Lesson.from_arrays(area[:, None], 20 + 3 * area + (-1) ** area, traits=["area"])
    *_, line, learned = deck_of(prepare(table).lesson).slides
    assert line.shapes.title.text == "Each 10 more area goes with $30 more"
    assert any(shape.shape_type == MSO_SHAPE_TYPE.PICTURE for shape in line.shapes)
    (card,) = (shape for shape in learned.shapes if shape.name == "THE EQUATION")
    assert numbers(card.text) == pytest.approx([20, 3], rel=0.01) and card.text.endswith("× area")


def test_the_file_is_valid(six, tmp_path):
    six.save(tmp_path / "a.pptx")
    assert [str(each) for each in OpenXmlValidator().validate(tmp_path / "a.pptx").errors] == []
    ids = chart(about(six, "The whole run")[0])._chartSpace.xpath(
        ".//c:axId/@val | .//c:crossAx/@val"
    )
    assert len(ids) == 6 and all(map(str.isdecimal, ids))
    (listed,) = six.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert six.part.related_part(listed) is six.notes_master.part


def test_two_lines_of_title_stay_clear_of_the_body():
    assert 2 * 1.2 * TITLE.size <= TITLE.box.high <= BODY.top - TITLE.box.top - TITLE.size / 2


def test_a_tables_deck_shows_its_columns_and_its_early_learning(deck_of):
    random = np.random.default_rng(1)
    makers, noise, size = np.eye(9)[np.arange(90) % 9], random.random((90, 7)), random.random(90)
    names = [*(f"maker: {each}" for each in "abcdefghi"), *"tuvwxyz", "size"]
    prices = 100 + 40 * size + 10 * makers[:, 3] + random.normal(0, 1, 90)
    own = np.column_stack([makers, noise, size])
    lesson = prepare(Lesson.from_arrays(own, prices, traits=names)).lesson
    deck = deck_of(lesson)
    for row, units in zip(table(deck.slides[1]), lesson.units, strict=False):
        assert row[1] == "abcdefghi"[int(units[1:9] @ np.arange(1, 9))]
        assert read(row[-2]) == near(units[-1])

    (slide,) = about(deck, "The error")
    assert chart(slide).category_axis._element.xpath("c:scaling/c:logBase")
    model, steps = WineModel(lesson), xs(slide)
    model.seek(int(steps[30]) - 1)
    assert values(chart(slide).series[0])[30] == near(lesson.bottles.fit.miss(model.weights))


def test_the_small_rate_is_smaller_than_one_that_does_well(deck_of):
    outcomes = about(deck_of(SIX.but(rate=0.01, rounds=3000)), "The choice of rate")[1]
    small, ours, *_ = table(outcomes)
    assert (small[:2], ours[:2]) == (["0.001", "small"], ["0.01", "ours"])
    assert small[3].startswith("Still learning") and ours[3].startswith("Settles")
