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
REFUSED = ["lots", "1,250", "1e99", "n/a", "12k", "2024-01-05"]


def cells(lesson):
    rows, columns = sheet.size(lesson)
    return [[sheet.text_at(lesson, row, at) for at in range(columns)] for row in range(rows)]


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
    lesson = sheet.paste(lesson, range(8), range(2, 4), "x")
    assert (lesson.units[:, :2] == 1).all() and lesson.traits == built_in().traits


def test_the_word_for_the_price_brings_its_sign():
    lesson = sheet.put(sheet.blank_lesson(), 0, sheet.PRICE, [["score"]])
    assert (lesson.words.price, lesson.words.currency) == ("score", "")
    lesson = sheet.put(lesson, 0, sheet.PRICE, [["Rent"], ["700 €"]])
    assert (lesson.words.price, lesson.words.currency) == ("rent", "€")
