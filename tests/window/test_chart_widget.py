"""The chart on screen: its pixels, and real pointers and keys."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent
from PySide6.QtWidgets import QApplication

from wine_gui.files.lesson_file import Saved
from wine_gui.model.edits import remove_bottle
from wine_gui.model.record import built_in
from wine_gui.view_table import CHARTS
from wine_gui.views.theme import LIGHT
from wine_gui.window.main_window import MainWindow

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def chart(window):
    return window.charts.chart


def on_screen(chart, x, y):
    plot = chart.sheet.plots[0]
    return (QPointF(plot.x(x), plot.y(y)) * chart.zoom).toPoint()


def hover(chart, point):
    at, none = QPointF(point), Qt.MouseButton.NoButton
    event = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(chart.viewport(), event)


def as_shown(chart):
    """What the window's pixels hold now, without asking it to paint anew."""
    for _ in range(4):  # a view's controls may take a line, and each layout takes a turn
        QApplication.processEvents()
    window = chart.window()
    corner = chart.mapTo(window, QPoint())
    image = window.screen().grabWindow(window.winId()).toImage()
    image = image.copy(corner.x(), corner.y(), chart.width(), chart.height())
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits(), int).reshape(image.height(), -1, 4)[..., 2::-1]


@pytest.mark.parametrize("zoom", [1, 1.3])
def test_higher_weights_are_painted_higher_in_their_own_colours(user, window, chart, zoom):
    user.click("Round")
    chart.set_zoom(zoom)
    pixels, rows = as_shown(chart), []
    for trait, weight in ((2, 9.5375), (0, 9), (3, 11.66)):  # after bottle 3
        point = on_screen(chart, 3, weight)
        assert QColor(*pixels[point.y(), point.x()]).name() == LIGHT.traits[trait]
        rows.append(point.y())
    assert rows[2] < rows[0] < rows[1]


@pytest.mark.parametrize("name", CHARTS)
def test_repainting_only_what_changed_leaves_nothing_stale(user, window, chart, name):
    document = window.document
    document.show_chart(name)
    user.wait()
    moves = [lambda at=at: document.seek(at) for at in (1, 2, 1, 7, 70, 71, 72, 90, 71, 700, 701)]
    moves += [
        lambda: hover(chart, chart.rect().center()),
        lambda: document.edit(built_in().but(rate=1), "Rate"),
        document.forward,
        lambda: chart.leaveEvent(None),
        lambda: document.set_view(picked="plummy"),
        lambda: document.show_chart("network"),
    ]
    for move in moves:
        move()
        piecemeal = as_shown(chart)
        chart.viewport().update()
        # A steep hairline that is cut elsewhere is shaded differently in a few pixels.
        assert (np.abs(piecemeal - as_shown(chart)).max(axis=2) > 90).sum() < 10


def test_a_label_picks_out_its_line_while_pointed_at_and_a_click_keeps_it(user, chart, qtbot):
    user.click("Round")
    label = on_screen(chart, 6, 11.094) + QPoint(50, 0)

    def on_top():
        curves = [item for item in chart.sheet.plots[0].item.listDataItems() if item.name()]
        return max(curves, key=lambda item: item.zValue()).name()

    hover(chart, label)
    assert on_top() == "viognier" and not user.window.document.scene.picked
    hover(chart, QPoint(1, 1))
    assert on_top() == "apricotty"
    qtbot.mouseClick(chart.viewport(), LEFT, pos=label)
    assert user.window.document.scene.picked == "viognier"


def test_the_chart_is_a_tab_stop_with_keys_for_what_the_pointer_does(user, window, chart):
    user.click("Round", 5)
    chart.setFocus(Qt.FocusReason.TabFocusReason)
    user.press("Shift+Tab")
    assert not chart.hasFocus()
    user.press("Tab")
    assert chart.hasFocus() and "At round 5, bottle 6" in chart.accessibleDescription()
    document = window.document
    user.press("Down")
    assert document.scene.picked == "apricotty"
    user.press("Down")
    assert document.scene.picked == "cabernet"
    user.press("Escape")
    user.press("=")
    assert (document.scene.picked, document.scene.zoom) == ("", (15, 30))
    user.press("Left")
    assert document.scene.position == 29


def test_a_drag_pans_a_zoomed_axis(window, chart, qtbot):
    window.document.seek(600)
    window.document.set_view(zoom=(100, 200))
    began, ended = on_screen(chart, 170, 25), on_screen(chart, 140, 25)
    qtbot.mousePress(chart.viewport(), LEFT, pos=began)
    qtbot.mouseMove(chart.viewport(), ended)
    qtbot.mouseRelease(chart.viewport(), LEFT, pos=ended)
    assert (window.document.scene.zoom, window.document.scene.position) == ((130, 230), 600)


def test_a_drag_along_the_rates_is_one_undo_step(user, window, chart, qtbot):
    window.document.show_chart("rate")
    user.wait()
    qtbot.mousePress(chart.viewport(), LEFT, pos=on_screen(chart, 0.01, 100))
    for rate in (0.02, 0.05, 0.3):
        qtbot.mouseMove(chart.viewport(), on_screen(chart, rate, 100))
    qtbot.mouseRelease(chart.viewport(), LEFT, pos=on_screen(chart, 0.3, 100))
    assert window.document.lesson.rate == pytest.approx(0.3, abs=0.011)
    user.press("Ctrl+Z")
    assert window.document.lesson.rate == 0.1


def test_the_timeline_names_its_marks_round_unless_a_guide_hides_the_ending(window):
    from wine_gui.views.recording import Recording

    def words():
        canvas = Recording(LIGHT)
        window.charts.timeline.slider.draw_marks(canvas)
        return [mark[2][2] for mark in canvas.marks if isinstance(mark[2][2], str)]

    assert words() == ["settled in round 179"]
    window.document.set_view(hides_verdict=True)
    assert words() == []


def test_the_timeline_keeps_its_handle_when_a_key_has_nowhere_to_go(window, qtbot):
    while len(window.document.lesson.bottles):
        window.document.edit(remove_bottle(window.document.lesson, 0), "Remove")
    slider = window.charts.timeline.slider
    before = slider.grab().toImage()
    qtbot.keyClick(slider, Qt.Key.Key_End)
    assert window.document.scene.position == 0
    assert slider.grab().toImage() == before


def test_tabs_that_were_renamed_before_the_window_showed_have_their_room(qtbot, home):
    lesson = built_in()
    window = MainWindow()
    qtbot.addWidget(window)
    window.document.load(Saved(lesson.but(words=replace(lesson.words, bottle="mansion"))))
    window.resize(1600, 768)
    window.show()
    QApplication.processEvents()
    assert window.charts.tabs.width() >= window.charts.tabs.sizeHint().width()


def test_a_step_under_the_pointer_is_repainted_as_one_rectangle(window, chart):
    """Qt's hairlines are several times as slow inside a ragged region."""
    counts = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                counts.append(event.region().rectCount())
            return False

    window.document.seek(700)
    as_shown(chart)
    chart.viewport().installEventFilter(Watcher(chart))
    hover(chart, on_screen(chart, 100, 12))
    window.document.forward()
    as_shown(chart)
    assert counts == [1]
