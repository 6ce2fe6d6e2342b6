import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible

from wine_gui.model.record import built_in
from wine_gui.window.panels import rate_control


@pytest.fixture
def slider(user, window, qtbot):
    qtbot.waitUntil(lambda: window.document.scene.marks is not None)
    return user.find("Learning rate slider")


def click_at(qtbot, slider, x):
    qtbot.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(round(x), 13))
    return slider.document.lesson.rate


@pytest.mark.parametrize("hidden", [False, True])
def test_round_rates_are_easy_to_hit(slider, window, qtbot, hidden):
    window.document.set_view(hides_verdict=hidden)
    for rate in (0.02, 0.1, 0.5, 1, 1.2):
        x = slider.x_of(slider.share_of(rate))
        assert {click_at(qtbot, slider, x + off) for off in (-3, 0, 3)} == {rate}


def test_keys_go_from_stop_to_stop(slider, user, window, qtbot):
    def press(key):
        qtbot.keyClick(slider, key)
        return window.document.lesson.rate

    assert [press(Qt.Key.Key_Right) for _ in range(8)] == [0.2, 0.3, 0.5, 0.7, 0.764, 0.9, 1, 1.2]
    assert [press(Qt.Key.Key_Left) for _ in range(2)] == [1, 0.9]
    for key, expected in ((Qt.Key.Key_Left, 0.3), (Qt.Key.Key_Right, 0.5)):
        user.type("Learning rate", "0.31")
        assert press(key) == expected
    assert [press(Qt.Key.Key_Home), press(Qt.Key.Key_End)] == [0.001, 2.5]


def test_a_screen_reader_reads_and_moves_the_rate(slider, window):
    heard = QAccessible.queryAccessibleInterface(slider)
    assert heard.role() == QAccessible.Role.Slider
    assert (heard.text(QAccessible.Text.Value), heard.valueInterface().currentValue()) == (
        "0.1",
        0.1,
    )
    assert heard.textInterface() is None  # Orca asks every control for what it may lack
    heard.valueInterface().setCurrentValue(0.1 + heard.valueInterface().minimumStepSize())
    assert window.document.lesson.rate == heard.valueInterface().currentValue() == 0.2


def test_a_changed_verdict_is_said_once_the_handle_is_let_go(slider, user, qtbot, monkeypatch):
    said = []
    monkeypatch.setattr(rate_control, "announce", lambda _, text: said.append(text))
    user.click("Step")
    qtbot.mousePress(slider, Qt.MouseButton.LeftButton, pos=QPoint(20, 13))
    end = QPoint(round(slider.x_of(slider.share_of(1))), 13)
    qtbot.mouseMove(slider, end)
    qtbot.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=end)
    for typed in ("1.5", "2", "0.01"):
        user.type("Learning rate", typed)
    assert said == ["Swings widely", "Blows up", "Still learning: needs 1,899 rounds"]


def test_the_slider_holds_still_whatever_the_verdict(slider, window, qtbot):
    places = set()
    noisy = built_in().from_arrays(built_in().units, [22, 41, 36, 27, 19, 6])
    for lesson in (built_in(), noisy):
        for rate in (1e-9, 0.0001, 0.05, 0.3, 1, 2):
            window.document.edit(lesson.but(rate=rate), "Rate")
            qtbot.wait(1)
            places.add(slider.geometry().getRect())
    assert len(places) == 1


def test_a_guide_can_hide_the_verdict_and_the_marks(slider, user, window, qtbot):
    marked = slider.grab().toImage()
    window.document.set_view(hides_verdict=True)
    assert slider.grab().toImage() != marked
    verdict, shown = user.find("Verdict"), set()
    for x in range(0, slider.width(), 5):
        assert click_at(qtbot, slider, x) != 0.764
        shown.add((verdict.text(), verdict.toolTip(), verdict.property("role")))
    assert len(shown) == 1
