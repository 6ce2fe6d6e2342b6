"""File ▸ New and the grid, by keyboard alone."""

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from wine_gui import Lesson
from wine_gui.files.lesson_file import Saved
from wine_gui.model import scaling
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in
from wine_gui.model.unseen import choose_unseen
from wine_gui.model.verdict import Ending

PIZZAS = (
    "pizza\t\tcheese\tham\tolives\n"
    "Plain\t8\tx\nHam\t11\tx\tx\nGreek\t10\tx\t\tx\nWorks\t13\tx\tx\tx\nVegan\t2\t\t\tx\n"
)


class Keyboard:
    """Each key goes to whatever has the focus, and is counted."""

    def __init__(self, user):
        self.user, self.qtbot, self.count = user, user.qtbot, 0

    def open(self, keys):
        self.press(keys)
        grid = self.user.find("Table")
        self.qtbot.waitUntil(grid.hasFocus)
        return grid

    def press(self, *keys):
        for each in keys:
            self.count += 1
            self.qtbot.keySequence(QApplication.activeWindow().windowHandle(), each)

    def type(self, text):
        for key in text:
            self.count += 1
            key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key)
            self.qtbot.keyClick(QApplication.activeWindow().windowHandle(), key)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")


@pytest.fixture
def keys(user):
    return Keyboard(user)


def learned(window):
    scene = window.document.scene
    return scaling.own_table(scene.lesson, scene.run.weights(scene.run.end))


def test_five_pizzas_take_under_a_hundred_keys(keys, window):
    keys.open("Ctrl+N")
    keys.type(PIZZAS)
    keys.press("Ctrl+Return")
    lesson = window.document.lesson
    assert keys.count < 100  # a minute at a slow 20 words a minute
    assert (QApplication.activeModalWidget(), window.document.chart) == (None, "weights")
    assert lesson.names == ("Plain", "Ham", "Greek", "Works", "Vegan")
    assert (lesson.title, lesson.notes, lesson.words.count(5)) == ("Pizzas", "", "5 pizzas")
    assert learned(window) == pytest.approx({"cheese": 8, "ham": 3, "olives": 2}, abs=0.01)


def test_measurements_learn_at_the_first_try_however_the_grid_is_closed(keys, window):
    keys.open("Ctrl+N")
    keys.type("Plants\theight\tdays\n\t70\t120\n\t110\t200\n\t90\t160\n\t170\t320")
    keys.type("\n")
    keys.press("Esc")
    lesson = window.document.lesson
    assert (lesson.words.bottle, lesson.words.currency) == ("plant", "")
    assert learned(window) == pytest.approx({"base price": 10, "days": 0.5}, abs=0.01)
    window.document.history.undo()
    assert window.document.lesson.units[:, 0].tolist() == [120, 200, 160, 320]


def test_a_column_of_words_is_a_category(keys, window):
    keys.open("Ctrl+N")
    keys.type("pizza\t\tsize\tham\nA\t8\tsmall\tno\nB\t13\tlarge\tyes\n")
    keys.type("C\t10\tSmall\tyes\nD\t11\tlarge\tno\n")
    keys.press("Ctrl+Return")
    assert window.document.lesson.references == (None, "large", None)
    found = {"base price": 11, "size: small": -3, "ham": 2}
    assert learned(window) == pytest.approx(found, abs=0.01)


def test_a_slip_stays_to_be_mended_and_a_forgotten_price_is_asked_for(keys, user, window):
    keys.open("Ctrl+N")
    keys.type("\n" + "Ham\tlots\t")
    assert "“lots” is not a number" in user.find("Problem").text()
    keys.type("11\t1/2\nPlain\n")
    keys.press("Ctrl+Return")
    assert "Plain has no price" in user.find("Problem").text()
    keys.type("8\n")
    lesson = window.document.lesson
    assert (lesson.units.tolist(), lesson.prices.tolist()) == ([[0.5], [0]], [11, 8])


def test_traits_and_rows_change_in_place_and_come_back(keys, user, window):
    keys.open("Ctrl+Shift+T")
    keys.press("Up", "Right", "Right")
    keys.type("red\tRed\t")
    assert "Two traits" in user.find("Problem").text()
    keys.press("Esc", "Del")
    user.click("Move trait left")
    user.click("Add trait")
    keys.type("oak\nx\n")
    user.click("Remove row")
    lesson = window.document.lesson
    assert lesson.traits == ("plummy", "red", "apricotty", "oak")
    assert lesson.units[:2].tolist() == [[0.5, 1, 0, 1], [0, 0, 1, 0]]
    keys.press(*["Ctrl+Z"] * 7)
    assert window.document.lesson == built_in()
    keys.press("Ctrl+Tab")
    assert QApplication.focusWidget() is user.find("Add trait")
    user.click("Done")
    assert window.document.lesson == built_in()


def test_an_edit_that_breaks_the_lesson_ticks_the_tuning(keys, user, window):
    keys.open("Ctrl+Shift+T")
    keys.type("\t\t")
    assert not user.find("Tune it for me").isChecked()
    keys.type("750\n")
    assert user.find("Tune it for me").isChecked()
    user.click("Done")
    assert window.document.scene.verdict.ending in (Ending.SETTLES, Ending.CLOSE)


def test_cells_are_copied_and_pasted_in_own_units_around_unseen_rows(keys, window):
    own = Lesson.from_arrays([[230.1], [44.5], [17.2], [151.5]], [22, 10, 9, 18], traits=["TV"])
    lesson = prepare(choose_unseen(own, 1)).lesson
    window.document.load(Saved(lesson))
    grid = keys.open("Ctrl+Shift+T")
    keys.press("Ctrl+A", "Ctrl+C")
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert sorted(row[2] for row in copied) == ["151.5", "17.2", "230.1", "44.5", "TV"]
    keys.press("Down", "Down", "Down")
    keys.paste("Hull\t1.250,5\t80,5\t\nLeeds\t7\t\tyes\n")
    now = window.document.lesson
    assert (now.names[3:], now.prices[3:].tolist()) == (("Hull", "Leeds"), [1250.5, 7])
    assert scaling.own_units(now, now.units[3:]).tolist() == [[1, 80.5, 0], [1, 0, 1]]
    assert np.array_equal(now.unseen.units[:, :2], lesson.unseen.units)
    spoken = grid.model().index(4, 2).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == "Hull, TV: 80.5"
    keys.paste("Bad\t5\t1\nWorse\tcheap\t1")
    assert window.document.lesson is now


def test_a_whole_table_pasted_into_a_new_lesson_goes_through_the_preview(keys, window, qtbot):
    def accept():
        if (dialog := QApplication.activeModalWidget()) and hasattr(dialog, "lesson"):
            timer.stop()
            dialog.accept()

    keys.open("Ctrl+N")
    timer = QTimer(interval=10, timeout=accept)
    timer.start()
    keys.paste("house\tarea\trent\nElm\t50\t700\nOak\t80\t1000\nAsh\t120\t1400\nTotal\t250\t3100")
    assert window.document.lesson.words.count(len(window.document.lesson.bottles)) == "3 houses"
    assert learned(window) == pytest.approx({"base price": 200, "area": 10}, abs=0.5)
