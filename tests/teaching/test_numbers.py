import pytest

from wine_gui.teaching.numbers import listed, money, number, precise, signed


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
        (13_300_000.4, "13,300,000"),
        (-1.23456e40, "−1.235×10⁴⁰"),
    ],
)
def test_numbers_round_half_up_and_never_vanish(value, shown):
    assert number(value) == shown


def test_money_signs_and_lists():
    assert [money(24.5, "$"), money(-5.66, "$"), money(22, "")] == ["$24.50", "−$5.66", "22"]
    assert money(12, "CHF") == "CHF\u00a012"
    assert [signed(6.2), signed(0), precise(1 / 35)] == ["+6.20", "0", "0.0285714"]
    assert listed(list("abc")) == "a, b and c"
    assert listed(list("abcdefg")) == "a, b, c and 4 more"
