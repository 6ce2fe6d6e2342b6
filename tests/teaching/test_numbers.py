import pytest

from wine_gui import Lesson
from wine_gui.model.record import built_in
from wine_gui.teaching.direction import in_order
from wine_gui.teaching.numbers import amount, listed, money, number, precise, scaled_from, weight


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (10.075, "10.08"),
        (10.074999999999998, "10.08"),
        (22 - 21.875, "0.13"),
        (-2.675, "−2.68"),
        (-0.0, "0"),
        (-0.00042, "−0.00042"),
        (3e-12, "3×10⁻¹²"),
        (13_300_000.404, "13,300,000"),
        (-1.23456e40, "−1.2346×10⁴⁰"),
        (5192.93396, "5192.9"),
        (4_766_729.248, "4,766,700"),
        (1_234_567, "1,234,567"),
        (2e-8, "0.00000002"),
    ],
)
def test_numbers_round_half_up_and_never_vanish(value, shown):
    assert number(value) == shown


def test_money_signs_and_lists():
    assert [money(24.5, "$"), money(-5.66, "$"), money(22, "")] == ["$24.50", "−$5.66", "22"]
    assert money(12, "CHF") == "CHF\u00a012"
    assert precise(1 / 35) == "0.0285714"
    assert listed(list("abc")) == "a, b and c"
    assert listed(list("abcdefg")) == "a, b, c and 4 more"


def test_a_lesson_says_how_small_is_too_small():
    wine, tiny = built_in(), Lesson.from_arrays([[1], [2]], [0.002, 0.005])
    assert [amount(value, wine) for value in (1.3e-9, 0, 24.5, 5192.93396, 41207.9135)] == [
        *("$0.00", "$0", "$24.50", "$5192.93", "$41,208")
    ]
    assert [amount(value, wine, sign=True) for value in (6.254, -0.004)] == ["+6.25", "0.00"]
    assert amount(0.000312, tiny) == "$0.00031"
    assert [weight(7.00000000065, wine, 0), weight(3e-12, wine, 0)] == ["7", "0"]
    assert weight(-0.0214489, Lesson.from_arrays([[240_000]], [3650]), 0) == "−0.021449"


@pytest.mark.parametrize(
    ("span", "own", "origin"),
    [
        ((0, 500), 230.1, "230.1 ÷ 500"),
        ((1950, 2000), 1987, "(1987 − 1950) ÷ 50"),
        ((0.7, 296.4), 44.5, "(44.5 − 0.7) ÷ 295.7"),
        ((-10, 10), 0, "(0 + 10) ÷ 20"),
        ((1000, 1000.5), 1000.125, "(1000.125 − 1000) ÷ 0.5"),
        ((0, 1), 0.5, ""),
    ],
)
def test_a_scaled_unit_says_where_it_came_from(span, own, origin):
    unit = (own - span[0]) / (span[1] - span[0])
    assert scaled_from(Lesson.from_arrays([[unit]], [1], scaled=(span,)), 0, unit) == origin


def test_names_cannot_reorder_the_numbers_beside_them():
    assert in_order("red\u202e $12.50") == "red $12.50"
    line = in_order("יין אדום −5.66 × 1")
    assert line == "\u200eיין אדום\u200e −5.66 × 1"
    assert in_order(line) == line
