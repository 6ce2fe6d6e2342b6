"""The card above the chart: the opening, the textbook's way, and what it learned."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from wine_gui import Lesson
from wine_gui.files.lesson_file import Saved
from wine_gui.model.preparing import prepare
from wine_gui.model.record import built_in


def show(window, lesson):
    window.document.load(Saved(lesson, (), 0))
    window.document.settle()


def guess(user):
    return user.find("Guess").accessibleDescription()


def houses(count=30, extra=0):
    """price = 10 + 0.5 × length + 20 with a garden + 30 in town, and `extra` idle traits."""
    random = np.random.default_rng(0)
    length, garden = random.integers(100, 400, count), random.integers(0, 2, count)
    town = np.arange(count) % 2
    units = np.c_[length, garden, 1 - town, town, random.random((count, extra)).round(2)]
    traits = ["length", "garden", "site: farm", "site: town", *(f"x{n}" for n in range(extra))]
    prices = 10 + 0.5 * length + 20 * garden + 30 * town
    return prepare(Lesson.from_arrays(units, prices, traits=traits)).lesson


def test_the_opening_card_explains_itself_and_offers_the_first_guide(user, window):
    assert "A computer is learning to guess wine prices" in user.worked
    assert "A weight is" in user.worked
    user.click("Start the first guide")
    assert window.document.aside


def test_what_it_learned_takes_the_step_s_place_at_the_end(user, window):
    user.click("Step")
    user.click("What it learned")
    assert "What it has learned by round 1, bottle 1" in user.worked
    assert "It values" not in user.worked
    user.click("Show the step")
    user.press("End")
    assert "It values cabernet at $17." in user.worked
    assert "R²" not in user.worked
    user.click("R squared")
    assert "guessing the average $11.65 (R² 0)" in user.worked
    user.click("Show the step")
    assert "Round 200, bottle 6" in user.worked
    user.click("Back")
    user.click("Step")
    assert "What it learned in 200 rounds" in user.worked


def test_the_last_stage_of_the_last_step_is_not_covered(user, window):
    show(window, built_in().but(rounds=1))
    window.document.seek(5)
    user.press("Ctrl+G")
    user.click("Step", 5)
    assert "11.66 → 11.09" in user.worked


def test_trying_a_bottle_learns_nothing_and_a_tiny_unit_does_no_harm(user, window):
    user.click("Step")
    user.press("Ctrl+T")
    assert user.find("Try cabernet").hasFocus()
    user.type("Try plummy", "0")
    user.type("Try apricotty", "1")
    assert guess(user) == "price $17"
    user.type("Try apricotty", "1e-40")
    user.click("Step", 3)
    assert guess(user) == "price $9.85"
    assert window.document.lesson == built_in()


@pytest.mark.parametrize("extra", [0, 8])
def test_a_case_is_tried_in_the_table_s_own_units(user, window, extra):
    show(window, houses(extra=extra))
    user.press("End")
    user.press("Ctrl+T")
    user.type("Try length", "200")
    if user.find("Try garden").isChecked():
        user.qtbot.keyClick(user.find("Try garden"), Qt.Key.Key_Space)
    for key, price in ((Qt.Key.Key_Up, 110), (Qt.Key.Key_Down, 140)):
        user.qtbot.keyClick(user.find("Try site"), key)
        assert float(guess(user).removeprefix("price $")) == pytest.approx(price, abs=0.1)


def test_the_opening_points_to_no_hidden_button(user):
    user.press("F5")
    assert "Press → to try the first bottle." in user.worked
    user.press("F5")
    assert "Click Step, or press →, to try the first bottle." in user.worked


def test_a_tried_guess_survives_a_pencil_or_says_that_it_does_not(user, window):
    units, prices = [[1, 0], [1, 0], [1, 1], [1, 1]], [5, 15, 20, 30]
    lesson = Lesson.from_arrays(units, prices, [10.3, 13.43], traits=["base price", "oak"])
    show(window, lesson.but(base_price=True))
    user.press("Ctrl+T")
    assert "price = 10.3 + 13.4 × oak" in user.worked
    assert guess(user) == "price $10.30"
    user.qtbot.keyClick(user.find("Try oak"), Qt.Key.Key_Space)
    assert guess(user) == "price ≈ $23.73"


def test_the_card_gives_no_prediction_away(user, window):
    user.click("Step")
    user.press("Ctrl+D")
    user.press("Ctrl+T")
    assert guess(user) == "price ?"


def test_the_textbook_s_way_follows_the_stages(user, window):
    user.press("Ctrl+G")
    user.click("Step", 2)
    user.click("The textbook’s way")
    assert "ŷ = w·x = (8, 8, 8, 8) · (1, 0, 0.5, 0) = 12." in user.worked
    assert "L = ½(y − ŷ)²." in user.worked
    user.click("Step", 3)
    for line in (
        "L = ½(y − ŷ)² = ½(22 − 12)² = 50.",
        "dL/dw = −(y − ŷ)x = −10 × (1, 0, 0.5, 0) = (−10, 0, −5, 0).",
        "w ← w + η(y − ŷ)x = (8, 8, 8, 8) + 0.1 × 10 × (1, 0, 0.5, 0) = (9, 8, 8.5, 8).",
    ):
        assert line in user.worked
    assert user.worked.count("half our rate: 0.05") == 1


def test_a_repaint_of_what_changed_looks_like_a_whole_one(user, window):
    card = window.worked.step
    for keys in ("Right", "Right", "Ctrl+U", "Right", "End", "Left", "Home"):
        user.press(keys)
        QGuiApplication.processEvents()
        on_screen = window.screen().grabWindow(window.winId()).toImage()
        corner = card.mapTo(window, card.rect().topLeft())
        whole = card.grab().toImage()
        assert on_screen.copy(card.rect().translated(corner)) == whole.convertToFormat(
            on_screen.format()
        )


@pytest.mark.parametrize("large", [False, True])
def test_copied_python_prints_the_same_weights(user, window, answer, tmp_path, large):
    show(window, houses(400).but(rounds=5) if large else built_in())
    user.click("Step")
    user.click("The textbook’s way")
    if large:
        answer(tmp_path / "it's units.csv")
    user.click("Copy as Python")
    code = QGuiApplication.clipboard().text()
    assert len(code.splitlines()) <= 24
    printed = subprocess.run([sys.executable, "-I", "-c", code], capture_output=True, check=True)
    weights = [float(line.split()[-1]) for line in printed.stdout.splitlines()]
    run = window.document.scene.run
    assert weights == pytest.approx(run.weights(run.end), rel=1e-9)
