import re

import numpy as np
import pytest
from PIL import Image

from tests.programs import output
from wine_gui import Lesson, Refusal
from wine_gui.export.worksheet import write_worksheet
from wine_gui.model.edits import change_bottle
from wine_gui.model.lesson import Words
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.progress import Cancelled
from wine_gui.teaching.versions import make_exercises

pytestmark = pytest.mark.usefixtures("qapp")
ODD, LONG = 'R&D <b>"é"</b> 甲州', "a long name " * 6 + "ends now"


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "sheet.pdf"


@pytest.fixture
def key(tmp_path):
    return tmp_path / "key.pdf"


def text(path, how="-layout"):
    return output("pdftotext", how, path, "-")


def rows(page, label):
    found = re.findall(rf"{label}((?: +−?[\d.]+(?= |$))+)", page, re.MULTILINE)
    return [[float(each.replace("−", "-")) for each in row.split()] for row in found]


@pytest.mark.parametrize("rule", Rule)
def test_the_key_has_the_answers_and_the_sheet_has_none(sheet, key, rule):
    lesson = built_in().but(rule=rule)
    write_worksheet(sheet, key, lesson, versions=3, seed=7)
    keys, sheets = text(key).split("\f")[:-1:2], text(sheet).split("\f")[:-1:2]
    for exercise, filled, blank in zip(make_exercises(lesson, 3, 7), keys, sheets, strict=True):
        steps = exercise.steps
        ends = steps[-1:] if rule.is_batch else steps
        for label, answers in {
            "guess": [[step.guess] for step in steps],
            "error": [[step.error] for step in steps],
            "change": [step.changes for step in steps],
            "new weight": [step.after for step in ends],
        }.items():
            # The instructions above the table use the same words.
            assert rows(filled.split("starting")[1], label) == np.array(answers, float).tolist()
            assert not rows(blank.split("starting")[1], label)
        assert rows(blank, " unit") == [list(map(float, step.units)) for step in steps]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_two_grey_pages_with_clear_margins(sheet, tmp_path, paper, size):
    write_worksheet(sheet, None, built_in(), paper=paper)
    output("pdftoppm", "-r", "72", sheet, tmp_path / "page")
    pages = sorted(tmp_path.glob("page*"))
    assert len(pages) == 2
    for page in pages:
        with Image.open(page) as image:
            pixels = np.array(image)
        assert pixels.shape[1::-1] == size
        assert not np.ptp(pixels, axis=2).any()
        pixels[18:-18, 30:-30] = 255
        assert pixels.min() == 255


def test_names_and_words_come_out_as_typed(sheet, key):
    lesson = change_bottle(built_in(), 1, name=LONG.upper()).but(
        traits=(ODD, LONG, "c", "d"), words=Words("flat", "flats", "rent", "€")
    )
    write_worksheet(sheet, key, lesson)
    for path in (sheet, key):
        printed = "".join(text(path, "-raw").split())
        for typed in (ODD, LONG, LONG.upper(), "rent €22", "one flat at a time"):
            assert "".join(typed.split()) in printed
        assert "bottle" not in printed.replace("Sixbottles", "")


@pytest.mark.parametrize("name", ["a\u202eb", "a\u2067b", "יין"])
def test_a_name_cannot_reverse_the_price_after_it(sheet, name):
    write_worksheet(sheet, None, change_bottle(built_in(), 0, name=name, price=21))
    words = re.findall(r'xMin="([\d.]+)" yMin="([\d.]+)".*>(.*)</word>', text(sheet, "-bbox"))
    row = next(y for _, y, word in words if word == "Step")
    line = [word for _, word in sorted((float(x), word) for x, y, word in words if y == row)]
    assert line[-2:] == ["price", "$21"]


def test_awkward_numbers_give_way_to_simple_ones(sheet):
    random = np.random.default_rng(0)
    write_worksheet(sheet, None, Lesson.from_arrays(random.random((9, 200)), random.random(9)))
    assert "4 of the 200 traits" in " ".join(text(sheet).split())


def test_a_failed_or_cancelled_pair_leaves_the_old_sheet(sheet, key, tmp_path):
    def cancel(share):
        if share > 0.6:
            raise Cancelled

    sheet.write_text("old")
    with pytest.raises(Cancelled):
        write_worksheet(sheet, key, built_in(), versions=4, progress=cancel)
    for key_path, lesson, paper, cause in (
        (tmp_path / "nowhere" / "key.pdf", built_in(), "a4", "folder does not exist"),
        (sheet, built_in(), "a4", "cannot both"),
        (key, built_in(), "a5", "no paper"),
        (key, built_in().but(bottles=built_in().bottles.take([])), "a4", "at least one bottle"),
    ):
        with pytest.raises(Refusal, match=cause):
            write_worksheet(sheet, key_path, lesson, paper=paper)
    assert list(tmp_path.iterdir()) == [sheet]
    assert sheet.read_text() == "old"
