import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui import Lesson
from wine_gui.model.lesson import Words
from wine_gui.model.record import built_in
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.teaching.predict import questions
from wine_gui.teaching.working import Stage
from wine_gui.typed import read_number


def asked(position, lesson=None, rows=12, **changes):
    lesson = (lesson or built_in()).but(**changes)
    step = Run(lesson).step(position)
    return {
        question.name.split()[-1]: question
        for stage in Stage
        for question in questions(lesson, step, stage, rows)
    }


@pytest.mark.parametrize(
    ("position", "rule", "what", "answer", "hint"),
    [
        (1, "nudge", "guess", 16, "units are missing"),
        (1, "nudge", "guess", 32, "silent"),
        (1, "nudge", "guess", 28, "silent"),
        (1, "nudge", "guess", 22, "real price"),
        (1, "nudge", "guess", 8, "One trait is missing"),
        (1, "nudge", "guess", 99, "multiply the unit by the weight"),
        (2, "nudge", "guess", 20, "is close"),
        (1, "nudge", "error", -10, "reversed.*too low"),
        (6, "nudge", "error", 5.66, "reversed.*too high"),
        (1, "nudge", "error", 34, "added"),
        (1, "nudge", "error", 3, "22 − 12"),
        (1, "nudge", "plummy", 1, "unit is missing"),
        (1, "nudge", "plummy", 5, "missing: × learning rate"),
        (1, "nudge", "cabernet", 10, "missing: × learning rate"),
        (1, "nudge", "plummy", 10, "whole error"),
        (1, "nudge", "plummy", 0, "is not 0"),
        (1, "nudge", "plummy", 8.5, "only the change"),
        (1, "nudge", "plummy", 1.1, "not from the price"),
        (1, "nudge", "plummy", 0.6, "not from the guess"),
        (1, "nudge", "plummy", 0.05, "decimal point"),
        (1, "nudge", "plummy", 3, "error × unit × learning rate"),
        (1, "nudge", "viognier", 1, "silent"),
        (1, "nudge", "viognier", 0.001, "silent"),
        (1, "nudge", "viognier", 8, "only the change"),
        (6, "nudge", "viognier", 0.566, "sign.*too high"),
        (1, "close-the-gap", "plummy", 5, "missing: ÷ sum of squared units"),
        (1, "close-the-gap", "plummy", 0.5, "no learning rate"),
        (1, "close-the-gap", "plummy", 6.25, "do not multiply"),
        (1, "close-the-gap", "plummy", 3.33, "Square each unit"),
        (1, "once-a-round", "cabernet", 0.17, "round’s end"),
    ],
)
def test_each_slip_is_named(position, rule, what, answer, hint):
    given = asked(position, rule=rule)[what].hint(answer)
    assert all(part in given for part in hint.split(".*"))


@pytest.mark.parametrize("answer", [-0.566, -0.57])
def test_an_answer_may_be_exact_or_to_the_cent(answer):
    assert asked(6)["viognier"].hint(answer) is None


def test_an_answer_from_rounded_weights_is_right():
    lesson = Lesson.from_arrays([[300, 700]], [50], start=[1 / 3, 1 / 7])
    guess = asked(1, lesson)["guess"]
    assert guess.hint(200) is None
    assert guess.hint(guess.right[-1]) is None
    assert guess.hint(201)


def test_traits_without_a_row_are_given_and_not_asked():
    lesson = Lesson.from_arrays([[4, 3, 2, 1]], [100], traits="abcd")
    found = asked(1, lesson, rows=2)
    assert list(found) == ["guess", "error", "a", "b"]
    assert "not shown add 24." in found["guess"].prompt


sizes = st.sampled_from([0, 1, 0.5, -2, 1 / 3, 1234.5678, 1e-9, 3e14])


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(sizes, min_size=4, max_size=4), min_size=1, max_size=3),
    st.sampled_from(Rule),
    st.sampled_from([0, 1e-12, 1 / 35, 5]),
    st.sampled_from(["$", "", "CHF", "1", "e", "−", "."]),
    st.integers(1, 9),
)
def test_what_the_screen_will_show_is_always_accepted(rows, rule, rate, currency, position):
    units, prices = [row[:3] for row in rows], [row[3] for row in rows]
    lesson = Lesson.from_arrays(units, prices, rate=rate, rule=rule, words=Words(currency=currency))
    for name, question in asked(min(position, Run(lesson).end), lesson, 2).items():
        assert question.hint(question.right[0]) is None
        if name != "guess" and not {"×", ","} & set(question.shown):
            assert question.hint(read_number(question.shown)) is None
        assert question.hint(-1e300)
