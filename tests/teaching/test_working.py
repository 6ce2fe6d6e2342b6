"""The pencil check: read the shown text back and redo each sum in exact fractions."""

import re
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.teaching.step_form import spoken
from wine_gui.teaching.working import Stage, work_out

PLAIN = str.maketrans("−×÷⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-*/-0123456789", ",$")


def plain(text):
    return re.sub(r"×10(?=[⁻⁰¹²³⁴-⁹])", "e", re.sub(r" from \d+ more", "", text)).translate(PLAIN)


def pencil(text):
    return eval(re.sub(r"\d[\d.]*(e-?\d+)?", r'Fraction("\g<0>")', plain(text)))


def gives(sum_, result):
    """Whether the sum, rounded half up to the result's last shown digit, is the result."""
    digits, _, power = plain(result).partition("e")
    half = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2])) / 2
    exact, shown = pencil(sum_), pencil(result)
    return abs(exact - shown) < half or (abs(exact - shown) == half and abs(shown) > abs(exact))


def digits(text):
    return len(re.sub(r"\D", "", plain(text).partition("e")[0]).strip("0"))


def check(lesson, step, most=12):
    working = work_out(lesson, step, most)
    text = spoken(lesson, working)
    assert not re.search(r"nan|inf|-|−\$?0(\.0+)?(?![.\d])", text), text
    if working.guess_equals == "=" and step.units.any():
        assert gives(" + ".join(term for _, term in working.terms), working.guess), text
    if working.error_equals == "=":
        assert gives(working.subtraction, working.error), text
    if step.error and not pencil(working.error) and step.units.any():
        assert "The guess is right to " in text
    for row in working.rows:
        for shown in (row.weight, row.change, row.after):
            assert digits(shown) <= (6 if re.search(r"\d{4}\.\d\d$", shown) else 5), text
        if step.changes[row.trait] and not pencil(row.change) and pencil(working.error):
            assert row.equals == "≈", text
        if row.equals == "=":
            product = f"({working.error}) × ({row.unit}) {working.operator} {working.rate}"
            assert gives(product, row.change), text
        if row.direction and row.arrow == "→":
            whole = "÷" in row.before
            assert gives(row.before if whole else f"{row.before} + ({row.change})", row.after), text
    return working


@settings(max_examples=250, derandomize=True, deadline=None)
@given(
    seed=st.integers(0, 10**6),
    rule=st.sampled_from(list(Rule)),
    rate=st.sampled_from([0, 0.001, 1 / 35, 0.1, 0.764, 1, 1.5]),
    size=st.sampled_from([0, 1e-9, 1, 40, 1e6, 1e12]),
    digits=st.sampled_from([0, 1, 9]),
    position=st.integers(1, 3000) | st.integers(1, 8),
)
def test_shown_operands_give_the_shown_result(seed, rule, rate, size, digits, position):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 8, 2)
    units = random.uniform(-1, 1.5, shape).round(digits) * (random.random(shape) < 0.7)
    prices = random.random(shape[0]).round(digits + 2) * size
    lesson = Lesson.from_arrays(units, prices, rate=rate, rounds=500, rule=rule)
    run = Run(lesson)
    check(lesson, run.step(min(position, run.end)), most=5)


def test_the_built_in_lesson_stays_calm_to_its_end():
    run = Run(built_in().but(rate=0.5))
    for position in range(1, 1201, 7):
        assert not re.search(
            r"10⁻|\.\d{5}", spoken(run.lesson, check(run.lesson, run.step(position)))
        )
    last = work_out(run.lesson, run.step(200))
    assert last.sentence == "The guess is right to the cent, so the changes are too small to show."
    assert [row.stays for row in last.rows] == ["stays", *["barely moves"] * 3]
    run = Run(built_in())
    assert not any(check(run.lesson, run.step(position)).doubts for position in range(1, 7))


def test_an_overshoot_is_called_one():
    run = Run(built_in().but(rate=1))
    working = work_out(run.lesson, run.step(1))
    assert working.overshoots
    assert working.sentence.endswith(
        "That overshoots: the same bottle would now be guessed at $24.50, above its price of $22."
    )
    for exact in (built_in().but(rate=0.8), built_in().but(rule="close-the-gap")):
        assert not work_out(exact, Run(exact).step(1)).overshoots


def test_digits_are_added_where_two_would_not_add_up():
    run = Run(built_in())
    assert work_out(run.lesson, run.step(2)).rows[1].after == "10.08"
    third = spoken(run.lesson, work_out(run.lesson, run.step(3)))
    assert "Guess: 1 × 10.075 + 1 × 10.075 = $20.15." in third


def test_each_rule_shows_its_own_arithmetic():
    gap = Run(built_in().but(rule="close-the-gap"))
    working = work_out(gap.lesson, gap.step(1))
    assert "cabernet: change 10 × 1 ÷ 1.25 = 8; new weight 8 → 16." in spoken(gap.lesson, working)
    assert working.note == "squared units: 1² + 0.5² = 1.25"
    batch = Run(built_in().but(rule="once-a-round"))
    assert "saved so far 0 → 1." in spoken(batch.lesson, work_out(batch.lesson, batch.step(1)))
    last = work_out(batch.lesson, batch.step(6)).rows[1]
    assert (last.before, last.after) == ("8 + (4.1 − 0.2) ÷ 6", "8.65")


def test_a_stage_keeps_later_answers_back():
    run = Run(built_in())
    working = work_out(run.lesson, run.step(1))
    assert "$12" not in spoken(run.lesson, working, Stage.BOTTLE)
    assert "$12" in spoken(run.lesson, working, Stage.GUESS)
    assert "Error" not in spoken(run.lesson, working, Stage.GUESS)


def test_a_weight_that_leaves_zero_keeps_the_digits_of_its_change():
    lesson = Lesson.from_arrays([[1, 0.0764], [1, 0.4968]], [7.6, 20.2], start=0, rate=0.005)
    first, second = (work_out(lesson, Run(lesson).step(position)) for position in (1, 2))
    assert (first.rows[1].change, first.rows[1].after) == ("0.0029", "0.0029")
    assert second.terms[1][1] == "0.4968 × 0.0029"
