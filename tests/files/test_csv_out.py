"""Exported bottles come back unchanged, and a trace holds the run's own numbers."""

import csv
import io
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui import Lesson
from wine_gui.files import tables
from wine_gui.files.csv_out import write_bottles, write_trace
from wine_gui.model.lesson import Words
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.values import tidy

read_lesson = partial(tables.read_lesson, rate=0.1)  # as it is
ODD = [
    *("=1+1", "+x", "-", "@home", "'=1", "'t Hof", "'", "007", "1,250", "1", "2", "n/a", "yes"),
    *("Total", "average", "name", "Price", "price (€)", "price: x", "id", "No.", "date", "notes"),
    *("a;b;c", "a|b", 'R&D <b>"é"</b> 甲州', "2024-01-05", "x", "wine", "sep=;", "base price"),
    *("Class average", "total of all", "unseen", "Max", "5 kg"),
]
texts = st.sampled_from(ODD) | st.text(min_size=1, max_size=8).map(tidy).filter(bool)
numbers = st.sampled_from([0, 1, 2, 3, 1.125, 1250]) | st.floats(-1e15, 1e15).filter(
    lambda number: abs(number) > 1e-30
)


@st.composite
def lessons(draw):
    traits = draw(st.lists(texts, min_size=1, max_size=4, unique_by=str.casefold))
    names = draw(st.lists(texts | st.just(""), min_size=1, max_size=6))
    table = np.array([[draw(numbers) for _ in range(len(traits) + 1)] for _ in names], float)
    words = Words(price=draw(st.just("price") | texts), currency=draw(st.sampled_from("$€£")))
    return Lesson.from_arrays(table[:, 1:], table[:, 0], traits=traits, names=names, words=words)


def test_a_word_for_the_price_may_end_in_a_currency_sign(tmp_path):
    words = Words("bottle", "bottles", "price (€)", "€")
    with (tmp_path / "bottles.csv").open("w", encoding="utf-8", newline="") as out:
        write_bottles(Lesson.from_arrays([[1]], [2], words=words), out)
    assert read_lesson(tmp_path / "bottles.csv").lesson.words == words


def rows_of(write, *arguments, **options):
    out = io.StringIO()
    write(arguments[0], out, *arguments[1:], **options)
    return list(csv.reader(io.StringIO(out.getvalue())))


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(lesson=lessons())
def test_bottles_import_back_unchanged(tmp_path_factory, lesson):
    path = tmp_path_factory.getbasetemp() / "bottles.csv"
    with path.open("w", encoding="utf-8-sig", newline="") as out:
        write_bottles(lesson, out)
    back = read_lesson(path).lesson
    assert (back.names, back.keys) == (lesson.names, lesson.keys)
    assert (back.words.price, back.words.currency) == (lesson.words.price, lesson.words.currency)
    assert back.bottles == lesson.bottles


def test_a_prepared_table_exports_its_own_numbers_and_its_unseen_rows(tmp_path):
    rows = [f"Shop {n},{'NSE'[n % 3]},{230.1 + 17 * n * n:g},{n * 3 + n % 4}" for n in range(12)]
    (tmp_path / "shops.csv").write_text("\n".join(["name,side,TV,sales", *rows]))
    lesson = tables.read_lesson(tmp_path / "shops.csv", price="sales", unseen=3).lesson
    header, *written = rows_of(write_bottles, lesson)
    sides = ["side: E", "side: N", "side: S"]
    assert header == ["name", "unseen", "base price", *sides, "TV", "price: sales"]
    assert [row[1] for row in written] == ["no"] * 9 + ["yes"] * 3
    assert {row[6] for row in written} == {row.split(",")[2] for row in rows}
    with (tmp_path / "shops.csv").open("w", encoding="utf-8", newline="") as out:
        write_bottles(lesson, out)
    assert tables.read_lesson(tmp_path / "shops.csv").lesson == lesson
    assert rows_of(write_trace, Run(lesson), "round")[0][2] == "base price"


def test_formulas_stay_text():
    odd = ["=1+1", "+1", "-1", "@a", "a;=1"]
    lesson = Lesson.from_arrays(np.eye(5), [-1] * 5, traits=odd, names=odd, rounds=1)
    guarded = ["'=1+1", "'+1", "'-1", "'@a", "a;=1"]
    header, *rows = rows_of(write_bottles, lesson)
    assert header == ["name", *guarded, "price"]
    assert [row[0] for row in rows] == guarded
    assert rows[0][-1] == "-1.0"
    header, *rows = rows_of(write_trace, Run(lesson))
    assert header[6:] == [row[2] for row in rows] == guarded


@pytest.mark.parametrize("rule", Rule)
def test_the_trace_is_the_run_step_by_step(rule):
    random = np.random.default_rng(2)
    units, prices = random.uniform(0, 1, (7, 40)), random.uniform(5, 30, 7)
    run = Run(Lesson.from_arrays(units, prices, rate=0.02, rounds=200, rule=rule))
    header, *rows = rows_of(write_trace, run)
    assert header[:7] == ["round", "bottle", "name", "price", "guess", "error", "trait 1"]
    assert len(rows) == 1400
    for position in (1, 2, 7, 8, *range(1158, 1168), 1400):  # across a seam between blocks
        row, step = rows[position - 1], run.step(position)
        assert row[:3] == [str(step.round), str(step.bottle + 1), f"Bottle {step.bottle + 1}"]
        expected = [step.price, step.guess, step.error, *step.after]
        assert list(map(float, row[3:])) == pytest.approx(expected, abs=1e-9)


def test_a_row_a_round():
    units, prices = np.array([[1, 0], [1, 1], [0, 1]]), np.array([10, 22, 9])
    run = Run(Lesson.from_arrays(units, prices, rate=1e-4, rounds=12_000))
    header, *rows = rows_of(write_trace, run, "round")
    table, weights = np.array(rows, float), run.weights_by_round()[1:]
    assert header == ["round", "rms_error", "trait 1", "trait 2"]
    assert table[:, 0].tolist() == list(range(1, 12_001))
    np.testing.assert_allclose(table[:, 2:], weights, rtol=1e-10)
    np.testing.assert_allclose(table[:, 1], np.sqrt(((weights @ units.T - prices) ** 2).mean(1)))


@pytest.mark.parametrize("rate", [1.5, 1e9])
def test_a_run_that_blows_up_ends_with_finite_numbers(rate):
    run = Run(Lesson.from_arrays([[1, 1], [1, 0.5]] * 30, [22, 9] * 30, rate=rate))
    steps, rounds = rows_of(write_trace, run)[1:], rows_of(write_trace, run, "round")[1:]
    assert run.blew_up
    assert (len(steps), len(rounds)) == (run.end, run.end // 60)
    assert np.isfinite(np.array([row[3:] for row in steps], float)).all()


def test_no_bottles_give_only_a_header():
    lesson = Lesson.from_arrays(np.zeros((0, 1)), [])
    assert rows_of(write_bottles, lesson) == [["name", "trait 1", "price"]]
    assert len(rows_of(write_trace, Run(lesson))) == 1
    assert len(rows_of(write_trace, Run(lesson), "round")) == 1
