"""A teacher's table in the list and the editor: own numbers, tuning, and unseen bottles."""

import pytest
from PySide6.QtWidgets import QApplication
from pytest import approx

from wine_gui import Lesson
from wine_gui.files.lesson_file import Saved
from wine_gui.model.lesson import Words
from wine_gui.model.preparing import prepare
from wine_gui.model.scaling import own_table

MARKETS = Lesson.from_arrays(
    [[230.1, 1, 0, 0], [44.5, 0, 1, 0], [17.2, 0, 0, 1], [151.5, 1, 0, 0], [180.8, 0, 1, 0]] * 2,
    [22.1, 10.4, 9.3, 18.5, 12.9, 21, 11, 8, 17, 14],
    traits=["TV", "region: east", "region: north", "region: west"],
    words=Words("market", "markets", "sales", ""),
)


def listed(window, bottle):
    return window.bottles.table.model().index(bottle, 0).data()


@pytest.fixture
def first_market(window):
    window.document.load(Saved(prepare(MARKETS).lesson))
    window.document.select(window.document.lesson.names.index("Market 1"))
    return window.document.selected


def test_tune_for_me_is_one_undo_step(user, window):
    window.document.load(Saved(MARKETS))
    assert user.find("Verdict").text() == "Blows up"
    window.action("Tune for me").trigger()
    assert window.document.lesson == prepare(MARKETS).lesson
    assert "close to the best fit" in user.find("Verdict").text()
    user.press("Ctrl+Z")
    assert window.document.lesson == MARKETS


def test_the_list_and_the_editor_use_the_tables_numbers(user, window, first_market):
    assert "TV 230.1" in listed(window, first_market)
    assert user.find("TV unit").text() == "230.1"
    assert user.find("Scaling").text() == "TV’s unit = 230.1 ÷ 500 = 0.4602"
    user.type("TV unit", "100")
    assert window.document.lesson.units[first_market].tolist() == [1, 0.2, 0, 0]
    assert "TV 100" in listed(window, first_market)


def test_a_lesson_scaled_from_its_extremes_reads_back_too(user, window):
    window.document.load(
        Saved(Lesson.from_arrays([[0.25]], [5], traits=["area"], scaled=[(50, 250)]))
    )
    assert user.find("area unit").text() == "100"
    assert user.find("Scaling").text() == "unit = (100 − 50) ÷ 200 = 0.25"
    assert own_table(window.document.lesson, window.document.lesson.start) == approx(
        {"base price": -2, "area": 0.04}
    )


def test_a_bottle_has_one_value_of_a_category(user, window, first_market):
    user.click("region: north")
    user.click("region: west")
    assert window.document.lesson.units[first_market, 2:].tolist() == [0, 1]
    assert "region: west, " in listed(window, first_market)


def test_an_added_row_does_not_blow_the_run_up(user, window):
    years = Lesson.from_arrays([[1990], [2000], [2010], [2020]], [5, 7, 8, 11], traits=["year"])
    window.document.load(Saved(prepare(years).lesson))
    user.click("Add")
    assert user.find("year unit").text() == "2000"


def test_the_editor_follows_the_bottle_in_play_unless_someone_is_editing(user, window):
    user.click("Step", 3)
    assert user.find("Name").text() == "Apricot viognier"
    user.find("Price").setFocus()
    user.press("PgDown")
    assert (window.document.scene.position, user.find("Name").text()) == (4, "Apricot viognier")


def test_the_list_gives_the_error_before_and_after_a_step(user, window):
    user.click("Step")
    assert "error now +8.75, was +10 before its step" in listed(window, 0)
    assert "was" not in listed(window, 1)
    user.press("Ctrl+D")
    assert "error" not in listed(window, 0)


def test_a_step_leaves_nothing_stale_in_the_list(user, window):
    """Only part of the list is repainted, which must come to the same as all of it."""
    table = window.bottles.table

    def on_screen():
        for _ in range(3):  # a repaint may ask for another
            QApplication.processEvents()
        corner = table.mapTo(window, table.rect().topLeft())
        size = table.size()
        return window.screen().grabWindow(window.winId(), corner.x(), corner.y(), *size.toTuple())

    user.type("Learning rate", "1.5")
    user.wait()
    for _ in range(9):
        user.click("Step")
        partly = on_screen().toImage()
        table.viewport().update()
        assert partly == on_screen().toImage()


def test_a_share_is_kept_unseen(user, window, first_market):
    window.action("Keep some unseen").trigger()
    user.type("How many", "100%", enter=False)
    assert "at least one" in user.find("Result").text()
    assert not user.find("Keep them unseen").isEnabled()
    user.type("How many", "30%")
    lesson = window.document.lesson
    assert (len(lesson.bottles), len(lesson.unseen), window.document.scene.run.count) == (7, 3, 7)
    assert "kept unseen" in listed(window, 7)
    assert "kept unseen" not in listed(window, 6)
    user.type("Sales", "99")
    assert window.document.lesson.unseen.prices[0] == 99
    window.action("Keep some unseen").trigger()
    user.click("Learn from all")
    assert len(window.document.lesson.bottles) == 10


def test_one_bottle_is_marked_by_its_key(user, window):
    window.document.select(1)
    user.press("Ctrl+K")
    assert window.document.lesson.unseen.names == ("Orchard viognier",)
    assert user.find("Name").text() == "Orchard viognier"
    user.press("Ctrl+K")
    assert window.document.lesson.names[-1] == "Orchard viognier"


def test_the_list_finds_the_bottle_in_play_after_presenting(user, window, qtbot):
    many = Lesson.from_arrays([[1]] * 60, range(60), rate=0.01)
    window.document.load(Saved(many))
    window.action("Present").trigger()
    window.document.seek(50)
    window.action("Present").trigger()
    table = window.bottles.table
    in_play = table.model().index(49, 0)
    qtbot.waitUntil(lambda: table.viewport().rect().contains(table.visualRect(in_play).center()))
