"""The import preview, worked with keys and clicks."""

import io
import math

import openpyxl
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from wine_gui.files.csv_out import write_bottles
from wine_gui.model.record import built_in
from wine_gui.window.dialogs.importing.dialog import ImportDialog, import_table

HOUSES = "house\tarea\trooms\trent\nElm\t50\t2\t700\nOak\t80\tn/a\t950\nAsh\t120\t4\t1400\n"
MARKETS = "TV\tsales\n" + "".join(f"{100 * n}\t{9 * n + 4 * (n % 2)}\n" for n in range(1, 10))


def prices(dialog):
    return sorted(dialog.lesson.prices.tolist())


def named(dialog, name):
    (found,) = (
        w for w in dialog.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()
    )
    return found


@pytest.fixture
def preview(qtbot):
    def preview(source):
        dialog = ImportDialog(None, source)
        qtbot.addWidget(dialog)
        assert dialog.load(dialog)
        dialog.show()
        return dialog

    return preview


@pytest.fixture
def choose(qtbot):
    def choose(dialog, name, text):
        combo = named(dialog, name)
        combo.showPopup()
        qtbot.keyClick(combo.view(), Qt.Key.Key_Home)
        for _ in range(combo.findText(text, Qt.MatchFlag.MatchStartsWith)):
            qtbot.keyClick(combo.view(), Qt.Key.Key_Down)
        qtbot.keyClick(combo.view(), Qt.Key.Key_Return)

    return choose


def test_roles_are_proposed_and_can_be_changed(preview, choose):
    dialog = preview(HOUSES)
    roles = [named(dialog, f"Role of {c}").currentText() for c in ("house", "area", "rent")]
    assert roles == ["Name", "Trait", "To guess"]
    assert "row 3: “rooms” is missing" in named(dialog, "Notes on the import").toPlainText()
    assert sorted(dialog.lesson.names) == ["Ash", "Elm"]
    choose(dialog, "Role of rooms", "Leave out")
    assert prices(dialog) == [700, 950, 1400]
    choose(dialog, "Role of area", "Leave out")
    assert "No column is a trait" in named(dialog, "Problem").text()
    assert not named(dialog, "Import").isEnabled()
    choose(dialog, "Column to guess", "area")
    assert (prices(dialog), dialog.lesson.traits) == ([50, 80, 120], ("base area", "rent"))
    assert all(combo.accessibleName() for combo in dialog.findChildren(QComboBox))


def test_numbers_can_be_made_a_category_and_too_few_rows_are_pointed_out(preview, choose):
    dialog = preview("gears\tkg\tprice\n3\t9\t20\n5\t12\t31\n7\t10\t38\n3\t15\t17\n")
    said = named(dialog, "Typical miss").accessibleDescription
    assert "proves nothing" not in said()
    choose(dialog, "Role of gears", "Category")
    assert dialog.lesson.traits == ("base price", "gears: 5", "gears: 7", "kg")
    assert "With 4 weights for 4 rows, a miss of 0 proves nothing" in said()


def test_a_guessed_target_is_the_first_question_and_else_the_row(preview, qtbot):
    dialog = preview(HOUSES)
    assert dialog.focusWidget() is named(dialog, "Column to guess")
    assert named(dialog, "Summary").text() == "2 houses, 2 traits"
    dialog = preview(MARKETS.replace("sales", "price"))
    assert dialog.focusWidget() is named(dialog, "What one row is")
    qtbot.keyClicks(dialog.focusWidget(), "A City")
    qtbot.mouseClick(named(dialog, "Import"), Qt.MouseButton.LeftButton)
    assert dialog.lesson.words.count(2) == "2 cities"
    assert sorted(dialog.lesson.names)[0] == "City 1"


def test_each_step_is_listed_and_can_be_turned_off(preview, qtbot):
    dialog = preview(MARKETS)
    said = named(dialog, "Typical miss").accessibleDescription
    assert "The best fit misses by 1.99, and guessing the average by 23.32" in said()
    assert dialog.lesson.units.max() <= 1 and dialog.lesson.traits[0] == "base sales"
    scale = named(dialog, "Scale the units by round numbers")
    assert scale.accessibleDescription() == "TV ÷ 1000"
    qtbot.keyClick(scale, Qt.Key.Key_Space)
    assert dialog.lesson.units.max() == 900
    qtbot.keyClick(named(dialog, "Choose the rate and the rounds"), Qt.Key.Key_Space)
    assert said().startswith("The run blows up.") and "rate is too large" in said()
    qtbot.keyClick(scale, Qt.Key.Key_Space)
    assert (dialog.lesson.units[:, 1].max(), dialog.lesson.rate) == (0.9, 0.1)


def test_a_table_like_the_six_bottles_is_left_as_it_is(preview):
    out = io.StringIO()
    write_bottles(built_in(), out)
    lesson = preview(out.getvalue()).lesson
    assert (lesson.names, lesson.words) == (built_in().names, built_in().words)
    assert (lesson.rate, lesson.start[0], lesson.base_price) == (0.1, 8, False)


def test_any_row_can_be_taken_in_or_out(preview, qtbot):
    dialog = preview(HOUSES + "Total\t250\t6\t3050\n")
    cells = named(dialog, "Preview of the table")

    def click(number):
        place = cells.visualRect(cells.model().index(number, 0)).center()
        qtbot.mouseClick(cells.viewport(), Qt.MouseButton.LeftButton, pos=place)

    assert prices(dialog) == [700, 1400]
    click(5)
    assert prices(dialog) == [700, 1400, 3050]
    qtbot.keyClick(cells, Qt.Key.Key_Space)
    click(3)
    assert prices(dialog) == [700, 950, 1400]
    notes = named(dialog, "Notes on the import").toPlainText
    assert "In row 3, “rooms” is taken to be its average, 3." in notes()
    click(2)
    assert prices(dialog) == [950, 1400] and "row 2: taken out" in notes()


def test_the_target_in_disguise_is_one_click_from_gone(preview, qtbot):
    rows = (f"{n % 4}\t{math.log(n):.4f}\t{n}" for n in range(5, 20))
    dialog = preview("\n".join(["rain\tlnprice\tprice", *rows]))
    assert "“lnprice” looks like “price” in disguise" in named(dialog, "Warning").text()
    qtbot.mouseClick(named(dialog, "Leave it out"), Qt.MouseButton.LeftButton)
    assert dialog.lesson.traits == ("base price", "rain")


def test_an_ambiguous_column_is_asked_about(preview, choose):
    dialog = preview("oak\tprice\n1\t1,250\n0\t2,500\n")
    assert "“1,250” in “price”" in named(dialog, "Problem").text()
    assert not named(dialog, "Import").isEnabled()
    choose(dialog, "Numbers in price", "1,250 as 1.25")
    assert prices(dialog) == [1.25, 2.5]
    choose(dialog, "Numbers in price", "1,250 as 1250")
    assert prices(dialog) == [1250, 2500]


def test_the_encoding_can_be_changed(preview, choose, tmp_path):
    path = tmp_path / "wines.csv"
    path.write_bytes("name,oak,price\nВино,1,10\n".encode("cp1251"))
    dialog = preview(path)
    choose(dialog, "Encoding", "UTF-8")
    assert "not UTF-8" in named(dialog, "Problem").text()
    choose(dialog, "Encoding", "Windows-1251")
    assert dialog.lesson.names == ("Вино",)


def test_the_sheet_can_be_changed(preview, choose, tmp_path):
    book = openpyxl.Workbook()
    for name, price in (("red", 10), ("white", 12)):
        sheet = book.create_sheet(name)
        for row in (["oak", "price"], [1, price], [0, 5]):
            sheet.append(row)
    book.save(tmp_path / "wines.xlsx")
    dialog = preview(tmp_path / "wines.xlsx")
    assert named(dialog, "Sheet").currentText() == "red"
    choose(dialog, "Sheet", "Sheet")
    assert named(dialog, "Problem").text() == "The table is empty."
    choose(dialog, "Sheet", "white")
    assert prices(dialog) == [5, 12]


def test_a_file_that_cannot_be_read_is_explained(preview, tmp_path):
    dialog = preview(tmp_path / "<b>gone.csv")
    assert "cannot be read" in named(dialog, "Problem").text()
    assert not named(dialog, "Import").isEnabled()


@pytest.mark.parametrize("button", ["Import", "Cancel"])
def test_the_lesson_comes_back_only_on_import(qtbot, button):
    parent = QWidget()
    qtbot.addWidget(parent)

    def press():
        if isinstance(dialog := QApplication.activeModalWidget(), ImportDialog):
            timer.stop()
            qtbot.mouseClick(named(dialog, button), Qt.MouseButton.LeftButton)

    timer = QTimer(interval=10, timeout=press)
    timer.start()
    lesson = import_table(parent, HOUSES)
    assert lesson is None if button == "Cancel" else lesson.traits[1:] == ("area", "rooms")
