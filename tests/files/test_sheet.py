"""Whatever is typed into the grid's cells reads back from them, or is refused whole."""

import random

import pytest

from wine_gui import Lesson, Refusal
from wine_gui.files.tables import sheet
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.unseen import choose_unseen

NUMBERS = {
    "x": "1",
    "": "0",
    "230.1": "230.1",
    "1/4": "0.25",
    "0,5": "0.5",
    "-3": "-3",
    "5%": "0.05",
}
REFUSED = ["1,250", "1e99", "n/a", "12k", "2024-01-05"]


def cells(lesson):
    return [sheet.row_at(lesson, row) for row in range(sheet.size(lesson)[0])]


def measured():
    units = [[120, 3], [75.5, 2], [310, 5], [44, 1], [98, 2]]
    return prepare(choose_unseen(Lesson.from_arrays(units, [9, 6, 20, 4, 8]), 2)).lesson


@pytest.mark.parametrize("start", [sheet.blank_lesson, built_in, measured])
def test_a_number_changes_its_own_cell_and_no_other(start):
    chance, lesson = random.Random(3), start()
    for _ in range(40):
        before, (rows, columns) = cells(lesson), sheet.size(lesson)
        row, column = chance.randrange(1, rows), chance.randrange(sheet.PRICE, columns)
        with pytest.raises(Refusal):
            sheet.put(lesson, row, column, [[chance.choice(REFUSED)]])
        typed = chance.choice(list(NUMBERS))
        is_spare = row == sheet.spare_row(lesson) or column == columns - 1
        lesson = sheet.put(lesson, row, column, [[typed]])
        after = cells(lesson)
        if not is_spare:
            before[row][column] = NUMBERS[typed]
        if is_spare and typed:
            assert after[row][column] == NUMBERS[typed]
        else:
            assert after == before


def test_a_copied_column_keeps_its_blanks_and_one_cell_fills_a_selection():
    lesson = sheet.paste(built_in(), range(1, 2), range(2, 3), "2\n\n3")
    assert lesson.units[:4, 0].tolist() == [2, 0, 3, 1]
    row = sheet.paste(lesson, range(2, 3), range(2, 3), "5\t\t\t").units[1]
    assert row[:4].tolist() == [5, 0, 0, 0]
    lesson = sheet.paste(lesson, range(8), range(2, 4), "x")
    assert (lesson.units[:, :2] == 1).all() and lesson.traits == built_in().traits


def test_the_word_for_the_price_brings_its_sign():
    lesson = sheet.put(sheet.blank_lesson(), 0, sheet.PRICE, [["score"]])
    assert (lesson.words.price, lesson.words.currency) == ("score", "")
    lesson = sheet.put(lesson, 0, sheet.PRICE, [["Rent"], ["700 €"]])
    assert (lesson.words.price, lesson.words.currency) == ("rent", "€")


def sized():
    rows = [["8", "small", "1"], ["13", "large", "2"], ["10", "medium", "4"], ["9", "small", "3"]]
    return sheet.put(sheet.blank_lesson(), 0, sheet.PRICE, [["price", "size", "toppings"], *rows])


@pytest.mark.parametrize("start", [sized, lambda: prepare(choose_unseen(sized(), 1)).lesson])
def test_a_word_changes_its_own_cell_and_leaves_no_idle_trait(start):
    chance, lesson = random.Random(5), start()
    for _ in range(40):
        before, word = cells(lesson), chance.choice(["small", "large", "7A", "huge: XL", ""])
        row = chance.choice([row for row in range(1, 6) if row != sheet.spare_row(lesson)])
        lesson = sheet.put(lesson, row, 2, [[word]])
        before[row][2] = word
        assert cells(lesson) == before == cells(sheet.put(lesson, row, 2, [[word.upper()]]))
        values = sheet.traits_at(lesson, 2)
        assert len(values) == 1 or lesson.all_bottles.units[:, values].any(axis=0).all()


def test_a_category_is_renamed_moved_copied_and_removed_as_one_column():
    lesson = sheet.move_trait(sheet.put(sized(), 0, 2, [["crust"]]), 2, 1)
    assert lesson.traits == ("toppings", "crust: small", "crust: large", "crust: medium")
    copied = sheet.block_at(lesson, range(3), range(2, 5))
    assert list(map(list, copied)) == [["toppings", "crust"], ["1", "small"], ["2", "large"]]
    with pytest.raises(Refusal, match="Two traits"):
        sheet.put(lesson, 0, 2, [["Crust"]])
    assert sheet.remove_traits(lesson, [3]).traits == ("toppings",)
    assert "crust: large" not in sheet.remove_rows(lesson, [2]).traits


def test_a_slip_does_not_turn_numbers_into_words():
    with pytest.raises(Refusal, match="“lots” is not a number"):
        sheet.put(sized(), 1, 3, [["lots"]])
    slipped = sheet.put(sized(), 1, 4, [["lots"]])
    assert sheet.put(slipped, 1, 4, [["1/5"]]) == sheet.put(sized(), 1, 4, [["0.2"]])
