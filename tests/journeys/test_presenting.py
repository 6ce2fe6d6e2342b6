"""The class of docs/teaching.md, given without leaving presenter mode."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from wine_gui import Lesson
from wine_gui.files.lesson_file import Saved
from wine_gui.model.preparing import prepare
from wine_gui.teaching.shelf import shipped_guides


@pytest.fixture
def present(user, window, qtbot):
    user.press("F5")
    qtbot.wait(10)
    assert window.isFullScreen() and not window.toolbar.isVisible()


def test_the_documented_class(user, window, qtbot, present):
    document, rate = window.document, window.toolbar.rate
    user.press("B")
    assert window.bottles.isVisible()
    user.press("B")
    user.press("PgDown", 5)
    assert "22 − 12 = 10" in user.worked and document.scene.weights.tolist() == [9, 8, 8.5, 8]

    user.press("+", 3)
    assert rate.field.text() == "1" and rate.verdict.isVisible() and "$24.50" in user.worked

    user.press("-", 3)
    user.press("Shift+Right")
    assert "6 − 11.66 = −5.66" in user.worked and "11.09" in user.worked

    user.press("F")
    user.press("]", 4)
    user.press("R")
    qtbot.waitUntil(lambda: document.scene.position > 8)
    assert not window.worked.isVisible() and window.playback.speed == "10 s"
    user.press("End")
    assert document.scene.weights == pytest.approx([17, 6, 10, 30], abs=0.01)

    user.press("P")
    user.press("L")
    qtbot.keyClicks(window.focusWidget(), "0.01")
    user.press("Return")
    assert "Still learning" in rate.verdict.text()
    assert [pin.lesson.rate for pin in document.scene.pins] == [0.1]
    user.press("+", 6)
    assert "Swings" in rate.verdict.text()
    user.press("+")
    assert "Blows up" in rate.verdict.text()
    assert window.isFullScreen()

    user.press("Escape")
    assert window.worked.isVisible() and window.bottles.isVisible() and not document.staging
    user.press("R")
    assert not window.playback.running, "the keys of one stroke are the presenter's alone"


def test_the_documented_class_on_a_table(user, window, qtbot, present):
    document, random = window.document, np.random.default_rng(5)
    tv = np.linspace(10, 290, 40)
    table = Lesson.from_arrays(tv[:, None], 7 + 0.05 * tv + random.normal(0, 1, 40), traits=["TV"])
    document.load(Saved(prepare(table).lesson))
    user.press("2")
    user.press("H")
    user.type("base price weight", "3")
    user.click("Race the rule")
    qtbot.waitUntil(lambda: not window.playback.running)
    document.seek(document.scene.run.end)
    user.press("W")
    assert "more TV goes with" in user.worked

    while "Blows up" not in window.toolbar.rate.verdict.text():
        assert document.lesson.rate < 10
        user.press("+")
    window.action("Tune for me").trigger()
    user.wait()
    assert "Ends close" in window.toolbar.rate.verdict.text() and window.isFullScreen()


def test_the_mouse_brings_the_controls_and_leaves_the_clicker_its_keys(
    user, window, qtbot, present
):
    def click(name):
        qtbot.mouseMove(window.windowHandle(), QPoint(300, 300))
        control = user.find(name)
        middle = control.mapTo(window, control.rect().center())
        qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
        qtbot.wait(10)

    click("Controls")
    click("Pin this run")
    click("Learning rate slider")
    rate = window.document.lesson.rate
    assert rate != 0.1 and len(window.document.scene.pins) == 1
    click("Chart only")
    user.press("Right")
    assert (window.document.scene.position, window.document.lesson.rate) == (1, rate)
    click("Side panel")
    assert window.bottles.isVisible() and not window.worked.isVisible()
    click("Leave")
    assert not window.isFullScreen()


def test_a_guide_names_the_presenters_keys(user, window, present):
    window.guide.start(next(path for path in shipped_guides() if "choosing" in path.name))
    while not window.guide.waiting:
        user.press("PgDown")
    assert "Press L," in window.guide.accessibleDescription()
    user.press("L")
    user.qtbot.keyClicks(window.focusWidget(), "0.5")
    user.press("Return")
    assert not window.guide.waiting


def test_run_suits_its_speed_to_the_lesson(user, window, qtbot):
    assert window.playback.speed == "1×"
    window.action("Three a second").trigger()
    units = np.random.default_rng(0).random((80, 2)) * 300
    table = prepare(Lesson.from_arrays(units, units @ [2, 1] + 50)).lesson
    window.document.load(Saved(table))
    assert window.playback.speed == "10 s" and user.find("Speed").text().startswith("10 s")
    window.document.seek(window.document.scene.run.end * 19 // 20)
    user.click("Run")
    qtbot.waitUntil(lambda: not window.playback.running)
    assert window.document.scene.position == window.document.scene.run.end


def test_leaving_keeps_the_stage_that_a_guides_page_shows(user, window, present):
    window.guide.start(next(path for path in shipped_guides() if "one-bottle" in path.name))
    shown = user.worked
    user.press("Escape")
    assert not window.isFullScreen() and user.worked == shown
