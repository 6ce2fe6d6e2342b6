import numpy as np
import pytest

from wine_gui import Lesson, Refusal
from wine_gui.model import edits
from wine_gui.model.record import built_in
from wine_gui.model.scaling import scale


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"units": [[1, 0], [1]]}, "rows of one length"),
        ({"units": [1, 0]}, "a row a bottle"),
        ({"units": [[1, 0], [np.nan, 1]]}, "row 2"),
        ({"units": np.ones((2, 201))}, "limit of 200"),
        ({"units": np.ones((2, 0))}, "at least one trait"),
        ({"prices": [1]}, "2 rows of units but 1 prices"),
        ({"prices": [1, np.inf]}, "Prices.*row 2"),
        ({"start": [1, 2, 3]}, "one starting weight or 2"),
        ({"rate": -0.1}, "learning rate"),
        ({"rate": np.nan}, "learning rate"),
        ({"rounds": 2.5}, "whole number"),
        ({"rounds": 1_000_001}, "1,000,000"),
        ({"rule": "adam"}, "no rule “adam”"),
        ({"traits": ["Oak", "oak "]}, "Two traits"),
        ({"traits": ["oak", 5]}, "must be text"),
        ({"names": ["a\nb", ""]}, "line break"),
        ({"notes": None}, "must be text"),
        ({"base_price": True}, "unit 1 on every bottle"),
        ({"scaled": [(0, np.inf), None]}, "scaled trait"),
        ({"scaled": [(0, 1, 2), None]}, "scaled trait"),
    ],
)
def test_a_bad_lesson_is_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason):
        Lesson.from_arrays(**{"units": np.eye(2), "prices": [1, 2], **changes})


def test_a_lesson_keeps_its_own_unchangeable_numbers():
    units = np.eye(2)
    lesson = Lesson.from_arrays(units, [1, 2])
    units[0, 0] = 5
    assert lesson == Lesson.from_arrays(np.eye(2), [1, 2]) != lesson.but(rate=0.2)
    with pytest.raises(ValueError, match="read-only"):
        lesson.units[0, 0] = 5


def test_edits_and_their_opposites():
    lesson = built_in()
    assert edits.remove_bottle(edits.add_bottle(lesson, 2), 2) == lesson
    assert edits.remove_bottle(edits.duplicate_bottle(lesson, 5), 6) == lesson
    assert edits.move_bottle(edits.move_bottle(lesson, 0, 4), 4, 0) == lesson
    assert edits.pick_traits(edits.add_trait(lesson, "oaky", 1), [0, 2, 3, 4]) == lesson
    assert edits.with_base_price(edits.with_base_price(lesson), False) == lesson
    shuffled = edits.shuffle(lesson, np.random.default_rng(0))
    assert shuffled != lesson
    assert sorted(zip(shuffled.names, shuffled.prices, strict=True)) == sorted(
        zip(lesson.names, lesson.prices, strict=True)
    )


def test_edits_keep_to_the_limits_and_stay_unchangeable():
    full = Lesson.from_arrays(np.ones((100_000, 1)), np.ones(100_000))
    with pytest.raises(Refusal, match="limit of 100,000"):
        edits.duplicate_bottle(full, 0)
    for edited in (edits.remove_bottle(full, 0), edits.move_bottle(full, 0, 1)):
        assert not (edited.units.flags.writeable or edited.prices.flags.writeable)


def test_a_changed_price_is_no_longer_an_example():
    assert edits.change_bottle(built_in(), 1, name="Mine").bottles.examples[1]
    assert not edits.change_bottle(built_in(), 1, price=40).bottles.examples[1]


def test_scaling_touches_only_traits_outside_0_to_1():
    lesson = scale(Lesson.from_arrays([[0.5, -10, 4], [0.2, 30, 4], [0, 0, 4]], [1, 2, 3]))
    assert lesson.units.tolist() == [[0.5, 0.2, 0.8], [0.2, 1, 0.8], [0, 0.4, 0.8]]
    assert lesson.scaled == (None, (-20, 30), (0, 5))


@pytest.mark.parametrize("at", [0, 2])
def test_a_column_of_ones_called_base_price_becomes_the_base_price(at):
    lesson = edits.add_trait(built_in(), "Base Price", at, unit=1)
    based = edits.with_base_price(lesson)
    assert based.base_price
    assert based.traits == ("Base Price", *built_in().traits)
