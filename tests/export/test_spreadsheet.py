import csv
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from openpyxl import load_workbook

from tests.programs import output
from wine_gui import Lesson, Refusal, WineModel
from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.model.edits import change_bottle, with_base_price
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.scaling import own_table, scale
from wine_gui.model.unseen import choose_unseen, unseen_miss
from wine_gui.views.scene import Scene

SIX = built_in().but(rounds=5)


def houses(traits):
    random = np.random.default_rng(traits)
    own = random.integers(1900, 2000, (12, traits))
    table = Lesson.from_arrays(own, random.integers(100, 900, 12), start=0, rounds=3)
    return choose_unseen(scale(with_base_price(table)), 2)


def write(path, lesson):
    formats.for_file(path).write(path, Scene.of(lesson), Asked())
    return path


def labelled(sheet, label):
    (row,) = (row for row in sheet.iter_rows(values_only=True) if row[0] == label)
    return [value for value in row[1:] if value is not None]


def check(book, lesson):
    """Every step's numbers, and the results on the first sheet, are the model's."""
    model, traits = WineModel(lesson), len(lesson.traits)
    rows = list(book["Steps"].iter_rows(min_row=4, values_only=True))
    assert len(rows) == model.end
    for row in rows:
        step = model.step()
        assert row[3 : 6 + traits] == pytest.approx(
            (step.price, *step.units, step.guess, step.error)
        )
        assert row[-2 * traits :] == pytest.approx((*step.changes, *step.after), abs=1e-9)
    inputs, miss = book["Lesson"], lesson.bottles.fit.miss(model.weights)
    assert labelled(inputs, "typical miss at the end") == pytest.approx([miss])
    if lesson.unseen:
        miss = unseen_miss(lesson, model.weights)
        assert labelled(inputs, "typical miss on the unseen") == pytest.approx([miss])
        own = list(own_table(lesson, model.weights).values())
        assert labelled(inputs, "the same, in the table’s own units") == pytest.approx(own)


LESSONS = [each.but(rule=rule) for each in (SIX, houses(2), houses(7)) for rule in Rule]


@pytest.mark.parametrize("lesson", LESSONS)
def test_previews_show_the_models_numbers(tmp_path, lesson):
    check(load_workbook(write(tmp_path / "a.xlsx", lesson), data_only=True), lesson)


def test_a_new_rate_and_price_recalculate_to_the_model(tmp_path):
    paths = [write(tmp_path / f"{index}.xlsx", each) for index, each in enumerate(LESSONS)]
    for path, lesson in zip(paths, LESSONS, strict=True):
        book = load_workbook(path)  # which drops the stored results
        ((sheet, cell),) = book.defined_names["learning_rate"].destinations
        book[sheet][cell] = 0.25
        (row,) = (row for row in book[sheet].iter_rows() if row[0].value == lesson.name(1))
        row[1].value = 123
        book.save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out"]
    output("soffice", profile, *convert, *paths)
    for path, lesson in zip(paths, LESSONS, strict=True):
        book = load_workbook(tmp_path / "out" / path.name, data_only=True)
        check(book, change_bottle(lesson, 1, price=123).but(rate=0.25))


def test_negative_numbers_show_their_sign_and_huge_ones_fit(tmp_path):
    lesson = SIX.but(rate=2, rounds=20)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    as_shown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,2"
    path = write(tmp_path / "a.xlsx", lesson)
    output("soffice", profile, "--headless", "--convert-to", as_shown, "--outdir", tmp_path, path)
    text = (tmp_path / "a-Steps.csv").read_text(encoding="utf-8")
    model, rows = WineModel(lesson), list(csv.reader(text.splitlines()))[3:]
    for row in rows[: model.end]:
        step, shown = model.step(), [float(each.replace(",", "")) for each in row[8:]]
        real = (step.guess, step.error, *step.changes, *step.after)
        assert shown == pytest.approx(real, rel=0.006, abs=0.006)
    # Text that is saved as CSV goes without conditional formats.
    (huge,) = load_workbook(path)["Steps"].conditional_formatting
    assert (str(huge.sqref), huge.rules[0].dxf.numFmt.formatCode) == ("I3:R123", "0.00E+00")


def test_the_formulas_read_as_the_rule_does(tmp_path):
    book = load_workbook(write(tmp_path / "a.xlsx", SIX))
    first = [cell.value for cell in book["Steps"][4]]
    assert first[8:11] == ["=E4*O3+F4*P3+G4*Q3+H4*R3", "=D4-I4", "=J4*E4*learning_rate"]
    assert first[14] == "=O3+K4"


def test_only_common_functions_are_used_and_the_chart_follows_the_weights(tmp_path):
    used = set()
    for lesson in LESSONS:
        with zipfile.ZipFile(write(tmp_path / "a.xlsx", lesson)) as book:
            for sheet in (1, 2):
                xml = book.read(f"xl/worksheets/sheet{sheet}.xml").decode()
                used |= set(re.findall(r"([A-Z.]+)\(", " ".join(re.findall("<f>(.*?)</f>", xml))))
    assert used == {"SUMPRODUCT", "SUMSQ", "AVERAGE", "SQRT", "IF"}
    (chart,) = load_workbook(write(tmp_path / "a.xlsx", SIX))["Lesson"]._charts
    assert [each.yVal.numRef.f for each in chart.series] == [
        f"Steps!${column}$3:${column}$33" for column in "OPQR"
    ]
    ends = [float(each.yVal.numRef.numCache.pt[-1].v) for each in chart.series]
    assert ends == pytest.approx(WineModel(SIX).weights_by_round()[-1])


def test_names_stay_text(tmp_path):
    names = ("=1+1", "<r><t>&</r>", "{=A1}", "http://x.invalid")
    lesson = change_bottle(SIX, 0, name="=A1").but(traits=names, title="=B2")
    path = write(tmp_path / "a.xlsx", lesson)
    texts = {
        cell.value: cell.data_type for sheet in load_workbook(path) for row in sheet for cell in row
    }
    assert {texts[name] for name in (*names, "=A1", "=B2")} == {"s"}
    with zipfile.ZipFile(path) as book:
        chart = ElementTree.fromstring(book.read("xl/charts/chart1.xml"))
    assert [each.text for each in chart.findall(".//{*}ser/{*}tx//{*}v")] == list(names)


def test_a_long_run_stops_where_it_says(tmp_path):
    lesson = Lesson.from_arrays([[1], [2], [3]], [2, 4, 7], rate=1e9, rounds=1_000_000)
    book = load_workbook(write(tmp_path / "a.xlsx", lesson), data_only=True)
    assert book["Lesson"]["A4"].value.startswith("It stops at step 4,998, after 1,666 of")
    last = [cell.value for cell in book["Steps"][book["Steps"].max_row]]
    assert (last[0], last[-1]) == (4998, "#NUM!")


def test_a_round_that_cannot_fit_is_refused_if_it_would_move_nothing(tmp_path):
    lesson = Lesson.from_arrays(np.ones((5001, 1)), np.ones(5001), rule="once-a-round")
    with pytest.raises(Refusal, match="holds 5,000 steps"):
        write(tmp_path / "a.xlsx", lesson)
    assert not any(tmp_path.iterdir())


def test_a_run_too_long_for_the_sheet_gets_a_rate_that_learns_within_it(tmp_path, monkeypatch):
    monkeypatch.setattr("wine_gui.export.spreadsheet.plan.MOST_STEPS", 1200)
    random = np.random.default_rng(0)
    own = random.uniform(0, 300, (100, 2))
    lesson = prepare(Lesson.from_arrays(own, own @ [2, 1] + random.normal(50, 40, 100))).lesson
    fit = lesson.bottles.fit
    assert fit.miss(WineModel(lesson).weights_by_round()[12]) > 1.5 * fit.min_rmse

    book = load_workbook(write(tmp_path / "a.xlsx", lesson), data_only=True)
    (rate,) = labelled(book["Lesson"], "learning rate")
    check(book, lesson.but(rate=rate, rounds=12))
    ends = {
        each: fit.miss(WineModel(lesson.but(rate=each, rounds=12)).weights_by_round()[-1])
        for each in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
    }
    assert ends[rate] == min(ends.values()) < 1.15 * fit.min_rmse
    assert (
        f"its rate is {rate}. Type the lesson’s own, {lesson.rate}," in book["Lesson"]["A5"].value
    )

    timid = load_workbook(write(tmp_path / "a.xlsx", lesson.but(rate=1e-6)))["Lesson"]
    assert labelled(timid, "learning rate") == [1e-6] and not timid["A5"].value
