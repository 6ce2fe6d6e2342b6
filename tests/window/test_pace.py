"""Text takes turns while the run is hurried along, and is exact whenever things rest."""

from itertools import cycle

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from wine_gui.teaching.working import place
from wine_gui.views.theme import LIGHT

LEFT = Qt.MouseButton.LeftButton


def reads_the_present(window):
    document = window.document
    where = place(document.lesson, document.scene.position)
    texts = window.worked.step.accessibleDescription(), window.charts.chart.accessibleDescription()
    return all(where in text.lower() for text in texts)


def assert_nothing_stale(window):
    QApplication.processEvents()
    on_screen = window.screen().grabWindow(window.winId()).toImage()
    whole = window.grab().toImage().convertToFormat(on_screen.format())
    for widget in (window.worked, window.bottles, window.editor, window.charts.timeline):
        part = widget.rect().translated(widget.mapTo(window, QPoint()))
        assert on_screen.copy(part) == whole.copy(part)


def drag(qtbot, slider, *shares):
    points = [QPoint(round(slider.width() * share), 13) for share in shares]
    qtbot.mousePress(slider, LEFT, pos=points[0])
    for point in points[1:]:
        qtbot.mouseMove(slider, point)
    return lambda: qtbot.mouseRelease(slider, LEFT, pos=points[-1])


def test_a_scrub_moves_the_chart_at_once_and_the_text_while_the_handle_is_still_held(window, qtbot):
    let_go = drag(qtbot, window.charts.timeline.slider, 0.1, 0.2, 0.3)
    curve = window.charts.chart.sheet.plots[0].item.listDataItems()[0]
    assert curve.getData()[0][-1] == window.document.scene.position > 0
    assert not reads_the_present(window)
    qtbot.waitUntil(lambda: reads_the_present(window) and not window.document.pace.waiting)
    assert_nothing_stale(window)
    let_go()


@pytest.mark.parametrize("name", ["timeline", "rate"])
def test_letting_go_makes_the_text_exact_at_once(user, window, qtbot, name):
    user.click("Round")
    slider = window.toolbar.rate.slider if name == "rate" else window.charts.timeline.slider
    before = window.worked.step.accessibleDescription()
    drag(qtbot, slider, 0.1, 0.2, 0.15)()
    assert not window.document.pace.waiting and reads_the_present(window)
    assert window.worked.step.accessibleDescription() != before
    assert_nothing_stale(window)


def test_the_text_makes_way_for_reruns_but_not_for_ever(user, window, qtbot):
    user.click("Round")
    slider, before = window.toolbar.rate.slider, window.worked.step.accessibleDescription()
    let_go, shares = drag(qtbot, slider, 0.1), cycle((0.25, 0.1))

    def rerun_and_look():
        qtbot.mouseMove(slider, QPoint(round(slider.width() * next(shares)), 13))
        QApplication.processEvents()
        return window.worked.step.accessibleDescription() != before

    assert any(rerun_and_look() for _ in range(500))
    let_go()


def test_pausing_a_fast_run_makes_the_text_exact_at_once(window, qtbot):
    window.playback.set_speed("60×")
    window.playback.toggle()
    qtbot.waitUntil(lambda: window.document.scene.position > 8)
    window.playback.pause()
    assert reads_the_present(window)
    assert_nothing_stale(window)


def test_an_open_question_does_not_wait_its_turn(window, qtbot):
    window.document.set_view(asking=True)
    let_go = drag(qtbot, window.charts.timeline.slider, 0.1, 0.2)
    assert not window.document.pace.waiting and reads_the_present(window)
    let_go()


def test_a_unit_is_greyed_exactly_while_it_is_0(user, window, qtbot):
    def assert_greyed_at_0():
        assert_nothing_stale(window)
        for field in window.editor.traits.fields:
            ground = field.grab().toImage().pixelColor(field.width() - 8, field.height() // 2)
            assert ground.name() == (LIGHT.card if field.value else LIGHT.page)

    for _ in range(3):
        user.click("Step")
        assert_greyed_at_0()
    field = window.editor.traits.fields[0]
    for typed in ("2", "0"):
        field.setFocus()
        qtbot.keyClicks(field, typed)
        QApplication.processEvents()
        qtbot.keyClick(field, Qt.Key.Key_Return)
        assert field.value == int(typed)
        assert_greyed_at_0()
