"""Room for what matters, on small screens and with large text."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QPushButton

from tests.journeys.random_use.checks import check_pixels
from wine_gui.teaching.shelf import shipped_guides
from wine_gui.view_table import CHARTS

SMALL = [((1024, 768), 1.0), ((1366, 768), 1.0), ((1366, 768), 2.0), ((1024, 768), 2.0)]


def whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


@pytest.fixture
def sized(window, qtbot):
    def resize(size, scale):
        window.resize(*size)
        window.document.appearance.choose(scale=scale)
        qtbot.wait(20)

    return resize


@pytest.fixture
def drag(qtbot):
    def move(divider, x, y):
        start = divider.mapTo(divider.window(), divider.rect().center())
        handle = divider.window().windowHandle()
        qtbot.mousePress(handle, Qt.MouseButton.LeftButton, pos=start)
        for share in (0.5, 1):
            qtbot.mouseMove(handle, start + QPoint(x, y) * share)
            qtbot.wait(1)
        qtbot.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=start + QPoint(x, y))
        qtbot.wait(10)

    return move


@pytest.mark.parametrize(("size", "scale"), SMALL)
def test_what_is_asked_for_is_in_view(user, window, qtbot, sized, size, scale):
    sized(size, scale)
    before = window.charts.size()
    user.press("Ctrl+3")
    qtbot.waitUntil(lambda: whole(window.charts))
    user.press("Ctrl+D")
    qtbot.waitUntil(lambda: whole(window.predict))
    assert window.worked.visibleRegion().boundingRect().height() > 0.8 * window.worked.height()
    user.press("Ctrl+D")
    window.document.bring_into_view("Price")
    qtbot.waitUntil(lambda: whole(user.find("Price")))

    window.guide.start(shipped_guides()[3])
    qtbot.waitUntil(lambda: whole(window.guide.text) and whole(window.guide.next))
    if scale < 2:
        assert window.charts.size() == before, "the guide costs the chart nothing"
    else:  # where it stands above the chart, the plot is whole in all the room that is left
        user.click("Show me this task")
        plot = window.charts.chart
        qtbot.waitUntil(lambda: whole(plot.viewport()))
        assert window.charts.width() == before.width()
        assert plot.height() > 0.9 * window.workspace.page.viewport().height()
    for name in ("Step", "Run", "Learning rate", "Learning rate slider", "Verdict"):
        assert whole(user.find(name)), name


def test_a_step_comes_into_view_with_large_text(user, window, qtbot, sized):
    sized((1366, 768), 2.0)
    window.editor.price.setFocus()
    qtbot.waitUntil(lambda: whole(window.editor.price))
    assert window.worked.visibleRegion().isEmpty()
    user.click("Step")
    qtbot.waitUntil(lambda: whole(window.worked))


def test_dividers_are_dragged_and_put_back(user, window, qtbot, drag):
    charts, card, side = window.charts, user.find("Chart divider"), user.find("Side divider")
    qtbot.wait(10)
    before = charts.geometry()
    drag(side, 100, 0)
    assert charts.width() == before.width() - 100
    drag(card, 0, -40)
    assert charts.height() == pytest.approx(before.height() + 40, abs=3) and whole(window.worked)
    drag(card, 0, -400)
    drag(side, -420, 0)
    assert not (window.worked.isVisible() or window.bottles.isVisible())
    assert charts.width() > 1320 and charts.height() > 640
    for divider in (card, side):
        qtbot.mouseDClick(divider, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: charts.geometry() == before)
    tall = window.bottles.height()
    drag(user.find("Editor divider"), 0, -60)
    assert window.bottles.height() == tall - 60


def test_a_question_brings_back_the_card_that_the_chart_took(user, window, qtbot):
    user.press("Ctrl+F")
    assert not window.worked.isVisible()
    user.press("Ctrl+D")
    qtbot.waitUntil(lambda: whole(window.worked))


def test_no_menu_is_empty_before_it_opens(window):
    """macOS leaves an empty menu out."""
    assert [menu.title() for menu in window.findChildren(QMenu) if not menu.actions()] == []


def test_a_message_stays_on_top_while_the_page_scrolls_under_it(window, sized, tmp_path):
    sized((640, 420), 1.25)
    window.document.say("A message that floats over the page")
    for value in (30, 300, 0, 400, 0):
        window.workspace.page.verticalScrollBar().setValue(value)
        check_pixels(window, tmp_path)


@pytest.mark.parametrize("scale", [1.0, 1.25, 1.5])
def test_no_button_in_the_toolbar_is_squeezed(window, sized, scale):
    window.playback.set_speed("10 s")
    for wide in range(640, 1500, 43):
        sized((wide, 600), scale)
        for each in window.toolbar.findChildren(QPushButton):
            assert not each.isVisible() or each.width() >= each.sizeHint().width(), (
                wide,
                each.text(),
            )


@pytest.mark.parametrize("chart", CHARTS)
def test_on_a_laptop_the_six_bottles_controls_stay_beside_the_tabs(window, sized, chart):
    window.document.show_chart(chart)
    sized((1366, 768), 1.0)
    assert window.charts.head.height() < 1.5 * window.charts.tabs.height()
