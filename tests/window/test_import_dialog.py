"""The import preview, worked with keys and clicks."""

import openpyxl
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from wine_gui.window.dialogs.import_dialog import ImportDialog, import_table

HOUSES = "house\tarea\trooms\trent\nElm\t50\t2\t700\nOak\t80\tn/a\t950\nAsh\t120\t4\t1400\n"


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
    assert roles == ["Name", "Trait", "Price"]
    notes = named(dialog, "Notes on the import").toPlainText()
    for note in ("“rent” is taken as the price", "row 3: “rooms” is missing", "would blow up"):
        assert note in notes
    assert dialog.lesson.names == ("Elm", "Ash")
    choose(dialog, "Role of rooms", "Leave out")
    assert dialog.lesson.prices.tolist() == [700, 950, 1400]
    choose(dialog, "Role of area", "Price")
    assert "No column is a trait" in named(dialog, "Problem").text()
    assert not named(dialog, "Import").isEnabled()
    choose(dialog, "Role of rent", "Trait")
    assert dialog.lesson.prices.tolist() == [50, 80, 120]
    assert all(combo.accessibleName() for combo in dialog.findChildren(QComboBox))


def test_scaling_is_recommended_but_left_to_the_teacher(preview, qtbot):
    dialog = preview(HOUSES)
    assert "recommended" in named(dialog, "Advice").text()
    assert dialog.lesson.units[:, 0].tolist() == [50, 120]
    qtbot.keyClick(named(dialog, "Scale units to 0–1"), Qt.Key.Key_Space)
    assert dialog.lesson.units[:, 0].tolist() == [0, 1]
    assert dialog.lesson.rate == 0.1


def test_an_ambiguous_column_is_asked_about(preview, choose):
    dialog = preview("oak\tprice\n1\t1,250\n0\t2,500\n")
    assert "“1,250” in “price”" in named(dialog, "Problem").text()
    assert not named(dialog, "Import").isEnabled()
    choose(dialog, "Numbers in price", "1,250 as 1.25")
    assert dialog.lesson.prices.tolist() == [1.25, 2.5]
    choose(dialog, "Numbers in price", "1,250 as 1250")
    assert dialog.lesson.prices.tolist() == [1250, 2500]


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
    assert dialog.lesson.prices.tolist() == [12, 5]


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
    assert lesson is None if button == "Cancel" else lesson.traits == ("area", "rooms")
