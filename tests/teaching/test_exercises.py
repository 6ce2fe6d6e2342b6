import re
from decimal import Decimal
from fractions import Fraction
from math import floor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui import Lesson, Refusal, WineModel
from wine_gui.model.edits import with_base_price
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.scaling import own_units
from wine_gui.model.unseen import choose_unseen
from wine_gui.teaching.exercises import rate_text
from wine_gui.teaching.questions import ask
from wine_gui.teaching.versions import MOST_VERSIONS, make_exercises


def student(exercise):
    """Follows the sheet's instructions in exact fractions."""
    lesson, scale = exercise.lesson, 10**exercise.places

    def written(value):
        return Fraction(floor(abs(value) * scale + Fraction(1, 2)), scale) * (-1, 1)[value > 0]

    weights, saved = np.array([Fraction(str(each)) for each in lesson.start]), 0
    for step in exercise.steps:
        units = np.array([Fraction(unit) for unit in step.units])
        guess = written(units @ weights)
        error = Fraction(step.price) - guess
        if lesson.rule.has_rate:
            rate = Fraction(rate_text(lesson.rate))
        else:
            rate = 1 / (units @ units or Fraction(1))
        changes = np.array([written(error * unit * rate) for unit in units])
        saved = saved + changes
        if not lesson.rule.is_batch:
            weights = weights + changes
        elif step.bottle == len(lesson.bottles) - 1:
            weights, saved = weights + [written(each / len(lesson.bottles)) for each in saved], 0
        yield guess, error, tuple(changes), tuple(weights)


def test_one_version_has_the_lessons_own_numbers():
    (exercise,) = make_exercises(built_in())
    assert exercise.lesson == built_in()
    assert exercise.steps[0].after == (9, 8, 8.5, 8)
    assert exercise.steps[5].error == Decimal("-5.66")
    answers = " ".join(question.answer for question in ask(exercise))
    assert "$13.25" in answers and "$24.50, which overshoots" in answers


def test_a_rate_with_no_short_decimal_stays_a_fraction():
    (exercise,) = make_exercises(Lesson.from_arrays([[2, 5, 3]], [850], start=50, rate=1 / 35))
    assert rate_text(exercise.lesson.rate) == "1/35"
    assert exercise.steps[0].after == (70, 100, 80)


@pytest.mark.parametrize("rule", Rule)
def test_the_pencil_stays_within_cents_of_the_model(rule):
    lesson = with_base_price(built_in()).but(rule=rule)
    model = WineModel(lesson)
    for step in make_exercises(lesson)[0].steps:
        assert list(map(float, step.after)) == pytest.approx(model.step().after, abs=0.03)


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(
    bottles=st.integers(1, 9),
    traits=st.sampled_from([1, 2, 4, 6, 7, 199]),
    units=st.sampled_from([(0, 0.5, 1), (0, 1), (0,), (2,), (-1, 0.25, 3), (0.123456, 7e5)]),
    rate=st.sampled_from([0, 1e-7, 0.001, 0.1, 1 / 35, 0.764, 1.2, 5, 1e9]),
    rule=st.sampled_from(Rule),
    base=st.booleans(),
    versions=st.sampled_from([1, 1, 4]),
    seed=st.integers(0, 999),
)
def test_a_student_gets_exactly_the_key(bottles, traits, units, rate, rule, base, versions, seed):
    random = np.random.default_rng(seed)
    table, prices = random.choice(units, (bottles, traits)), random.integers(0, 60, bottles)
    lesson = with_base_price(Lesson.from_arrays(table, prices, rate=rate, rule=rule), base)
    for exercise in make_exercises(lesson, versions, seed):
        key = [(step.guess, step.error, step.changes, step.after) for step in exercise.steps]
        assert list(student(exercise)) == key
        assert (exercise.lesson.rule, exercise.lesson.base_price) == (rule, base)
        assert len(ask(exercise)) >= 3


@pytest.mark.parametrize("lesson", [built_in(), Lesson.from_arrays([[1]], [3], base_price=True)])
def test_every_version_differs_and_has_a_negative_error(lesson):
    exercises = make_exercises(lesson, MOST_VERSIONS, seed=3)
    errors = {tuple(step.error for step in exercise.steps) for exercise in exercises}
    assert len(errors) == MOST_VERSIONS
    assert all(min(each) < 0 < max(each) for each in errors)
    assert make_exercises(lesson, 5, seed=3) == exercises[:5]
    assert make_exercises(lesson, 5, seed=-3) != exercises[:5]


@pytest.mark.parametrize("versions", [0, MOST_VERSIONS + 1])
def test_too_few_or_many_versions_are_refused(versions):
    with pytest.raises(Refusal, match="1 to 200 versions"):
        make_exercises(built_in(), versions)


def houses(seed, measure=1):
    random = np.random.default_rng(seed)
    own = np.column_stack(
        [
            random.integers(1600, 16000, 300),
            random.integers(1, 7, 300),
            random.random((300, 6)) < 0.4,
        ]
    )
    prices = (own @ [300, 4e5, 9e5, 0, 0, 1e4, 0, 7e5] + random.normal(2e6, 5e5, 300)) * measure
    traits = ["area", "bedrooms", "pool", "a", "b", "c", "d", "garage"]
    return Lesson.from_arrays(own, prices, traits=traits)


@pytest.mark.parametrize("prepared", [True, False])
@pytest.mark.parametrize(
    ("measure", "word", "counts"),
    [(1, "thousand", 1e3), (1e-5, "", 1), (1e-8, "thousandths", 1e-3), (100, "million", 1e6)],
)
def test_a_tables_sheets_are_its_real_rows_rounded(prepared, measure, word, counts):
    lesson = houses(0, measure)
    lesson = prepare(lesson).lesson if prepared else lesson
    names = [lesson.name(bottle) for bottle in range(300)]
    for exercise in make_exercises(lesson, 8):
        sheet = exercise.lesson
        assert exercise.measure == word
        assert sheet.traits[prepared:] == ("area", "bedrooms", "pool", "garage")
        rows = [names.index(name) for name in sheet.names]
        assert sheet.prices * counts == pytest.approx(lesson.prices[rows], rel=0.02)
        real = own_units(lesson, lesson.units[rows])[:, prepared:][:, [0, 1, 2, 7]]
        assert (np.abs(own_units(sheet, sheet.units)[:, prepared:] - real) <= [1000, 0, 0, 0]).all()
        assert all(abs(step.error) < step.price for step in exercise.steps)


def test_made_up_prices_stay_near_the_lessons_own():
    units = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 1], [0.5, 0, 2]]
    prices = dict(zip("ABCDE", [8, 9.5, 11, 12.5, 10], strict=True))
    pizzas = Lesson.from_arrays(units, list(prices.values()), names=prices)
    for exercise in make_exercises(pizzas, 30):
        sheet = exercise.lesson
        assert sheet.prices == pytest.approx([prices[name] for name in sheet.names], rel=0.25)
        assert sheet.units.tolist() == [units["ABCDE".index(name)] for name in sheet.names]


def test_the_six_bottles_weight_and_new_bottle():
    *_, reading, new = ask(make_exercises(built_in())[0])
    assert "only one has “viognier”" in reading.asked
    assert reading.answer.startswith("It is $11.09 higher")
    assert "cabernet 0, viognier 1, plummy 1 and apricotty 1" in new.asked
    assert new.answer == "1 × 11.09 + 1 × 10.39 + 1 × 11.66 = $33.14."


def test_questions_on_a_table_are_in_its_own_units_and_reach_the_unseen():
    lesson = prepare(choose_unseen(houses(1), 30)).lesson
    (exercise,) = make_exercises(lesson)
    *_, reading, new, unseen = ask(exercise)
    weights = np.array(exercise.steps[-1].after, float)
    assert "one has 2000 more area" in reading.asked
    assert reading.answer.startswith(f"It is ${weights[1] / 10 + 1e-9:.0f} thousand higher")
    area, bedrooms, pool, garage = (
        int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", new.asked)
    )
    guess = weights @ [1, area / 20_000, bedrooms / 10, pool, garage]
    assert float(new.answer.split("$")[1].split()[0].replace(",", "")) == pytest.approx(
        guess, abs=0.5
    )
    sheet = exercise.lesson
    assert set(sheet.unseen.names) < set(lesson.unseen.names)
    errors = [float(n.replace("−", "-")) for n in re.findall(r"error is (−?\d+)", unseen.answer)]
    assert errors == pytest.approx(sheet.unseen.prices - sheet.unseen.units @ weights, abs=0.5)


@pytest.mark.parametrize("count", [5, 60])
def test_prices_that_differ_only_in_their_last_digits_stay_plausible(count):
    depth = np.linspace(10, 90, count).round()
    years = (1990 - depth / 3 + np.arange(count) % 3).round()
    lesson = prepare(Lesson.from_arrays(depth[:, None], years)).lesson
    for exercise in make_exercises(lesson, 10):
        assert 1945 < exercise.lesson.prices.min() < exercise.lesson.prices.max() < 2005
        assert ("a few of 60" in exercise.origin) == (count == 60)


def test_a_new_case_is_priced_with_weights_that_have_learned():
    toppings = [[1, 0, 1], [0, 0, 1], [1, 0, 0], [1, 1, 0], [1, 1, 1]]
    table = Lesson.from_arrays(toppings, [10, 7, 8, 11, 13.5], traits=["cheese", "ham", "olives"])
    (exercise,) = make_exercises(prepare(table).lesson)
    *_, reading, new = ask(exercise)
    assert "final weights are base price 4.75, cheese 3.13, ham 3.25 and olives" in reading.asked
    assert any(exercise.new_units[1:]) and "the final weights" in new.asked
    assert 7 <= float(new.answer.rpartition("$")[2].rstrip(".")) <= 13.5
    assert "your last weights" in ask(make_exercises(built_in())[0])[-1].asked


def test_units_in_a_narrow_band_keep_two_places():
    units = np.random.default_rng(0).uniform(0, 0.4, (40, 1))
    (exercise,) = make_exercises(Lesson.from_arrays(units, 10 + 20 * units[:, 0]))
    for name, unit in zip(exercise.lesson.names, exercise.lesson.units[:, 0], strict=True):
        assert unit == pytest.approx(units[int(name.split()[-1]) - 1, 0], abs=0.01)
