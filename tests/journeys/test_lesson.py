"""The lesson, given with real clicks and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from wine_gui.model.record import built_in
from wine_gui.window.app import report

LEFT = Qt.MouseButton.LeftButton


def test_the_first_step(user, window):
    assert "weight change = error × unit × learning rate" in user.worked
    assert "Click Step" in user.worked
    user.click("Step")
    assert "1 × 8 + 0.5 × 8 = $12" in user.worked
    assert "22 − 12 = 10" in user.worked
    assert window.document.model.weights.tolist() == [9, 8, 8.5, 8]
    assert "cabernet 9, viognier 8, plummy 8.5, apricotty 8" in (
        user.find("Weights chart").accessibleDescription()
    )


def test_the_overshoot_at_rate_one(user):
    user.click("Step")
    user.type("Learning rate", "1")
    assert "would now be guessed at $24.50" in user.worked
    assert "First overshoot" in user.worked
    assert user.find("Verdict").text() == "Swings widely"


def test_the_error_goes_the_other_way(user, window):
    user.click("Step", 6)
    for part in ("1 × 11.66 = $11.66", "6 − 11.66 = −5.66", "11.66 → 11.09"):
        assert part in user.worked
    assert "error now −5.09" in window.bottles.table.model().index(5, 0).data()


def test_back_round_and_reset_by_button_and_key(user, window):
    def after(act, *arguments):
        act(*arguments)
        return window.document.model.position

    clicks = ("Step", "Round", "Round", "Back", "Reset", "Back")
    assert [after(user.click, name) for name in clicks] == [1, 6, 12, 11, 0, 0]
    keys = ("Right", "PgDown", "Shift+Right", "Left", "End", "Home")
    assert [after(user.press, key) for key in keys] == [1, 2, 6, 5, 1200, 0]
    assert window.document.lesson == built_in()


def test_run_pause_and_more_rounds(user, window, qtbot):
    window.action("Sixty a second").trigger()
    user.click("Run")
    assert user.find("Run").text() == "Pause"
    qtbot.waitUntil(lambda: window.document.model.position > 5)
    user.click("Run")
    assert not window.playback.running
    window.action("The whole run at once").trigger()
    user.click("Run")
    final = [16.99858968, 6.00205144, 10.00248952, 29.99663975]
    assert window.document.model.weights == pytest.approx(final)
    assert not user.find("Step").isEnabled()
    user.click("More rounds")
    user.click("Step")
    assert "Round 201, bottle 1" in user.worked


def test_playback_leaves_an_editor_alone(user, window, qtbot):
    window.action("Sixty a second").trigger()
    user.click("Run")
    user.find("Bottles").setFocus()
    window.document.select(2)
    price = user.type("Price", "3", enter=False)
    qtbot.waitUntil(lambda: window.document.model.position > 10)
    assert (price.text(), price.hasFocus(), window.document.selected) == ("3", True, 2)


def test_ticks_remember_their_unit(user, window):
    user.click("Step")
    user.click("plummy")
    assert "1 × 8 = $8" in user.worked
    user.click("plummy")
    user.click("viognier")
    user.type("apricotty unit", "1/4")
    assert window.document.lesson.units[0].tolist() == [1, 1, 0.5, 0.25]
    assert user.find("apricotty").isChecked()
    assert window.document.model.position == 1


def test_every_edit_is_undone_and_redone(user, window):
    lessons = [window.document.lesson]
    for act in (
        lambda: user.type("Name", "R&D <b>"),
        lambda: user.type("Price", "$30"),
        lambda: user.click("Duplicate"),
        lambda: user.click("Move down"),
        lambda: user.click("Remove"),
        lambda: user.click("Add"),
        lambda: user.type("Learning rate", "0,05"),
        window.action("Shuffle").trigger,
        window.action("Base price").trigger,
        window.action("Once a round").trigger,
        lambda: (user.click("Round"), window.action("Continue from here").trigger()),
    ):
        act()
        assert window.document.lesson != lessons[-1]
        lessons.append(window.document.lesson)
    user.find("Step").setFocus()
    for keys, expected in (("Ctrl+Z", lessons[-2::-1]), ("Ctrl+Y", lessons[1:])):
        for lesson in expected:
            user.press(keys)
            assert window.document.lesson == lesson


def test_undo_works_from_inside_a_field(user, window):
    user.type("Learning rate", "0.5")
    user.press("Ctrl+Z")
    assert window.document.lesson == built_in()
    assert user.find("Learning rate").text() == "0.1"


def test_a_slider_drag_redraws_at_once_and_is_one_undo(user, window, qtbot):
    user.click("Step", 3)
    slider, seen = user.find("Learning rate slider"), set()
    qtbot.mousePress(slider, LEFT, pos=QPoint(40, 13))
    for x in (60, 90, 120):
        qtbot.mouseMove(slider, QPoint(x, 13))
        qtbot.waitUntil(lambda: not window.document.pace.waiting)  # the text has had its turn
        seen.add(user.worked)
    qtbot.mouseRelease(slider, LEFT, pos=QPoint(120, 13))
    assert len(seen) == 3
    assert all("Round 1, bottle 3" in text for text in seen)
    user.press("Ctrl+Z")
    assert window.document.lesson == built_in()


@pytest.mark.parametrize("typed", ["lots", "-1", "1/0", "nan", "1,250", ""])
def test_a_field_refuses_in_place(user, window, qtbot, typed):
    field = user.type("Learning rate", typed or " ")
    assert field.problem and field.text().strip() == typed
    assert window.document.lesson.rate == 0.1
    qtbot.keyClick(field, Qt.Key.Key_Escape)
    assert (field.text(), field.problem) == ("0.1", "")


def test_a_blow_up_stops_the_run_and_the_position_comes_back(user, window):
    user.press("End")
    user.type("Learning rate", "1.5")
    assert "the weights blow up" in user.worked
    assert user.find("Verdict").text() == "Blows up"
    assert np.isfinite(window.document.model.weights).all()
    user.type("Learning rate", "0.1")
    assert window.document.model.position == 1200


def test_no_bottles_and_no_traits_are_explained(user):
    user.click("Remove", 6)
    assert "No bottles yet" in user.worked
    user.click("Add")
    user.click("Step")
    assert "has no traits" in user.worked


def test_the_chart_reads_jumps_and_zooms(user, window, qtbot):
    user.click("Round", 5)
    chart = window.charts.chart
    plot = chart.sheet.plots[0]
    point = QPointF(plot.x(6), plot.rect.center().y())
    assert "viognier 11.09" in chart.shown.spot(chart.box, window.document.scene, point).reading
    qtbot.mouseMove(chart.viewport(), point.toPoint())
    wheel = (QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    at = QPointF(chart.mapToGlobal(point))
    event = QWheelEvent(point, at, *wheel, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(chart.viewport(), event)
    low, high = window.document.scene.zoom
    assert 0 < low < 6 < high < 30
    user.click("Zoom out")
    assert window.document.scene.zoom is None
    qtbot.mouseClick(chart.viewport(), LEFT, pos=point.toPoint())
    assert window.document.model.position == 6


def test_the_timeline_scrubs_and_reaches_moments(user, window, qtbot):
    slider = user.find("Timeline")
    qtbot.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 2, 13))
    assert window.document.model.position == pytest.approx(600, abs=3)
    qtbot.mouseClick(slider, LEFT, pos=QPoint(round(slider.x_of(179 / 200)), 31))
    assert "Settled" in user.worked


def test_set_up_edits_weights_words_and_rounds(user, window):
    user.click("Rounds and starting weights")
    user.type("Rounds", "1e6")
    user.type("Start every weight at", "0")
    user.type("Word for one row", "house")
    user.type("Currency sign", "GBP")
    table = user.find("Starting weights")
    table.item(0, 0).setText("2,5")
    table.item(1, 0).setText("lots")
    assert "not a number" in table.window().problem.text()
    lesson = window.document.lesson
    assert (lesson.rounds, lesson.start[0], lesson.words.bottles) == (1_000_000, 2.5, "houses")
    user.click("Step")
    assert "Round 1, house 1" in user.worked
    assert "GBP\u00a02.50" in user.worked


def test_three_pins_are_kept(user, window):
    for rate in ("0.2", "0.3", "0.4", "0.5"):
        user.type("Learning rate", rate)
        user.click("Pin this run")
    assert [pin.lesson.rate for pin in window.document.scene.pins] == [0.3, 0.4, 0.5]
    user.click("Unpin")
    assert window.document.scene.pins == ()


def test_a_newer_edit_supersedes_long_work(user, window):
    from wine_gui import Lesson, WineModel

    units = np.random.default_rng(1).random((20_000, 8))
    lesson = Lesson.from_arrays(units, units.sum(axis=1))
    for rate in (0.01, 0.02, 0.03):
        window.document.edit(lesson.but(rate=rate), "Rate")
    assert window.document.behind
    user.wait()
    user.click("Step")
    assert window.document.model.weights == pytest.approx(
        WineModel(lesson.but(rate=0.03)).step().after
    )
    assert window.document.scene.marks is not None


def test_an_exception_while_painting_does_not_crash(window, qtbot, monkeypatch):
    with monkeypatch.context() as patched, qtbot.capture_exceptions() as raised:
        patched.setattr(type(window.charts.chart.shown), "draw", lambda *_: 1 / 0)
        window.charts.chart.refresh()
        window.grab()
    assert {kind for kind, _, _ in raised} == {ZeroDivisionError}


def test_an_unexpected_exception_shows_a_dialog_and_keeps_the_lesson(user, window, qtbot, capsys):
    user.type("Price", "30")
    report(window, KeyError, KeyError("planted"), None)
    qtbot.waitUntil(lambda: window.findChild(QMessageBox) is not None)
    assert "planted" in window.findChild(QMessageBox).detailedText()
    assert window.document.lesson.prices[0] == 30


def test_a_zoomed_chart_keeps_up_with_the_position(user, window):
    document = window.document
    document.seek(510)
    document.set_view(zoom=(480, 520))
    for button in ("Round", "Round", "Round", *["Back"] * 30):
        user.click(button)
        low, high = document.scene.zoom
        assert low <= document.scene.position <= high == low + 40
    user.click("Reset")
    assert document.scene.zoom is None


def test_undoing_continue_from_here_goes_back_there(user, window):
    document = window.document
    user.click("Round", 4)
    reached = document.model.weights.tolist()
    window.action("Continue from here").trigger()
    assert (document.model.position, document.lesson.start.tolist()) == (0, reached)
    user.press("Ctrl+Z")
    assert (document.model.position, document.model.weights.tolist()) == (24, reached)
    assert document.lesson == built_in()
