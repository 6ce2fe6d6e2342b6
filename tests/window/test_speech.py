"""What is handed to a screen reader. tests/screen_reader checks that Orca really says it."""

import sys

import pytest
from PySide6.QtGui import QAccessible

from wine_gui.window.widgets import controls, speech


@pytest.fixture
def listening(monkeypatch):
    """As if a screen reader were running, which the offscreen platform cannot have."""
    monkeypatch.setattr(controls, "QAccessible", type("On", (), {"isActive": lambda: True}))
    monkeypatch.setattr(speech, "_REST", 1)
    speech.speaker()._introducing.setInterval(1)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, Qt's announcements are used")
def test_an_action_is_one_short_message(user, window, listening):
    step = user.find("Step")
    user.click("Step")
    user.qtbot.waitUntil(lambda: bool(step.accessibleDescription()))
    assert step.accessibleDescription() == (
        "Round 1, bottle 1: Plummy cabernet. Guess $12, error 10. "
        "New weights: cabernet 9, plummy 8.5."
    )
    user.click("Step", 5)
    user.qtbot.waitUntil(lambda: "bottle 6" in step.accessibleDescription())
    assert "bottle 5" not in step.accessibleDescription()
    rate = user.type("Learning rate", "1.2")
    user.qtbot.waitUntil(lambda: rate.accessibleDescription() == "Blows up.")
    assert not step.accessibleDescription()


def test_a_slider_can_be_asked_for_interfaces_that_it_lacks(user):
    slider = QAccessible.queryAccessibleInterface(user.find("Timeline"))
    assert slider.textInterface() is None
    assert slider.tableCellInterface() is None


def test_tooltips_have_tags_only_where_text_could_be_taken_for_them():
    assert controls.tip("cabernet & co") == "cabernet & co"
    assert controls.tip("<b>x</b>") == "<qt>&lt;b&gt;x&lt;/b&gt;</qt>"


def test_labels_keep_numbers_in_order_but_leave_right_to_left_prose_alone(qtbot):
    assert controls.label("red\u202e is 12.5").text() == "red is 12.5"
    prose = "יין אדום טוב, " * 8
    assert controls.label(prose).text() == prose
