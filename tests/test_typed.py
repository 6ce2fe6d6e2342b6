import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wine_gui import Refusal
from wine_gui.typed import read_number

FORMS = {
    "0.05": 0.05,
    "0,05": 0.05,
    "0,005": 0.005,
    " .5 ": 0.5,
    "5.": 5,
    "+3": 3,
    "−5.66": -5.66,
    "1e-3": 0.001,
    "1E3": 1000,
    "1/35": 1 / 35,
    "-1 / 4": -0.25,
    "½": 0.5,
    "$22": 22,
    "-$5.66": -5.66,
    "$-5.66": -5.66,
    "22,50 €": 22.5,
    "1.250": 1.25,
    "1,250.50": 1250.5,
    "1.250,50": 1250.5,
    "1 250,5": 1250.5,
    "1\u202f250": 1250,
    "1’250.5": 1250.5,
    "1,000,000": 1e6,
    "1.000.000": 1e6,
    "２２": 22,
}


@pytest.mark.parametrize(("text", "number"), FORMS.items())
def test_forms(text, number):
    assert read_number(text) == number


def test_the_lessons_own_currency():
    assert read_number("22 kr", "kr") == 22
    assert read_number("-R$ 1,5", "R$") == -1.5
    assert read_number("1e3", "e") == 1000
    assert read_number("-.5", "-") == read_number("-.5", ".") == -0.5


@pytest.mark.parametrize(
    "text",
    ["nan", "inf", "1_0", "0x1f", "1½", "10²", "1 1/2", "1/2/3", "1,2,3", "--1", "5%", "$", "1$2"],
)
def test_what_is_not_a_number(text):
    with pytest.raises(Refusal, match="is not a number"):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" ", "Type a number"),
        ("1,250", "could be 1250 or 1.250"),
        ("1/0", "divides by zero"),
        ("1e999", "too large"),
    ],
)
def test_other_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_number(text)


@settings(derandomize=True)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_reads_back(number):
    assert read_number(repr(number)) == number


@settings(derandomize=True, max_examples=500)
@given(st.text("0123.,-+e/ $€'\n½", max_size=9) | st.text(max_size=5))
def test_any_text_is_read_or_refused_in_one_line(text):
    try:
        assert math.isfinite(read_number(text))
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
