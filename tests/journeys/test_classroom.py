"""Presenting, the keyboard alone, screen readers and large text."""

import pytest
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QPushButton,
    QWidget,
)

from wine_gui.view_table import CHARTS
from wine_gui.window.app import open_window


def test_a_clicker_reveals_a_stage_at_a_time(user, window):
    user.press("F5")
    assert window.isFullScreen()
    assert not window.toolbar.isVisible() and not window.bottles.isVisible()
    for newly in ("Plummy cabernet", "= $12", "22 − 12 = 10", "× 0.1 = 0.5", "8 → 8.5"):
        assert newly not in user.worked
        assert window.document.model.position == 0
        user.press("PgDown")
        assert newly in user.worked
    assert window.document.model.position == 1
    user.press("PgUp")
    assert "8 → 8.5" not in user.worked and "× 0.1 = 0.5" in user.worked
    user.press("Escape")
    assert not window.isFullScreen() and not window.document.staging


def tab_to(user, name):
    for _ in range(60):
        if QApplication.focusWidget().accessibleName() == name:
            return
        user.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_from_editing_a_bottle_to_a_slide_by_keyboard(user, window, qtbot, tmp_path):
    tab_to(user, "Bottles")
    user.press("Down")
    tab_to(user, "Price")
    qtbot.keyClicks(QApplication.focusWidget(), "45")
    tab_to(user, "cabernet")
    user.press("Space")
    user.press("PgDown", 2)
    assert window.document.lesson.units[1].tolist() == [1, 1, 0.5, 1]
    assert "45 − 29.25 = 15.75" in user.worked

    def name_the_file():
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        qtbot.waitUntil(dialog.isActiveWindow)
        field = dialog.focusWidget()
        field.selectAll()
        qtbot.keyClicks(field, str(tmp_path / "slide.png"))
        qtbot.keyClick(field, Qt.Key.Key_Return)

    poll = QTimer(window, interval=10)
    poll.timeout.connect(
        lambda: QApplication.activeModalWidget() and (poll.stop(), name_the_file())
    )
    poll.start()
    user.press("Ctrl+Shift+E")
    assert QImage(str(tmp_path / "slide.png")).size() == QSize(1920, 1080)


def test_tab_goes_through_the_window_in_reading_order(user):
    names = []
    for _ in range(28):
        names.append(QApplication.focusWidget().accessibleName())
        user.press("Tab")
    order = ["Step", "Run", "Learning rate", "Export", "Bottles", "Add", "Name", "Price"]
    order += ["cabernet", "cabernet unit", "apricotty unit", "View"]
    assert [name for name in names if name in order] == order


@pytest.mark.parametrize("chart", CHARTS)
def test_every_control_has_a_name_and_every_chart_a_description(user, window, chart):
    window.document.show_chart(chart)
    window.menus.show_setup()
    user.wait()
    nameless = [
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not widget.accessibleName()
        and not widget.focusProxy()
    ]
    assert nameless == []
    assert len(window.charts.chart.accessibleDescription()) > 30


@pytest.mark.parametrize(
    ("size", "scale"), [((1024, 768), 1), ((1280, 720), 1), ((1366, 768), 2), ((1920, 1080), 2)]
)
def test_no_label_or_button_is_clipped(user, window, qtbot, size, scale):
    window.resize(*size)
    window.document.appearance.choose(scale=float(scale))
    user.press("End")
    qtbot.wait(50)
    clipped = [
        widget.text()
        for widget in window.centralWidget().findChildren(QWidget)
        if isinstance(widget, QLabel | QPushButton)
        and widget.isVisible()
        and widget.sizeHint().boundedTo(widget.size()) != widget.sizeHint()
    ]
    assert clipped == []
    assert window.charts.tabs.width() >= window.charts.tabs.sizeHint().width()
    assert window.workspace.page.horizontalScrollBar().maximum() == 0
    if scale == 1:
        assert window.workspace.page.widget().size() == window.workspace.page.size()
    assert all(
        button.height() >= 20 * scale for button in window.editor.findChildren(QAbstractButton)
    )


def test_theme_text_and_size_are_remembered(user, window):
    window.action("Dark").trigger()
    user.press("Ctrl+=")
    window.resize(780, 560)
    window.close()
    again = open_window()
    assert (again.document.appearance.theme.name, again.document.appearance.scale) == ("dark", 1.25)
    assert again.size() == QSize(780, 560)
    again.close()
    again.deleteLater()
