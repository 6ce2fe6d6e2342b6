"""What must be true of the window after any action."""

import re
from dataclasses import fields
from functools import lru_cache

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget

from tests.journeys.random_use.hands import named, within_reach
from wine_gui.model.rule import Rule
from wine_gui.model.scaling import own_units, own_weights
from wine_gui.teaching.endings import headline
from wine_gui.teaching.numbers import MINUS, amount
from wine_gui.teaching.opening import how_to_step
from wine_gui.teaching.predict import seen
from wine_gui.teaching.working import Stage
from wine_gui.view_table import CHARTS
from wine_gui.views.hand_card import score
from wine_gui.views.learned import WhatItLearned
from wine_gui.views.scene import Scene
from wine_gui.views.step import WorkedStep
from wine_gui.views.view import view
from wine_gui.window.widgets.number_field import NumberField

BY_PENCIL = 300  # steps
BLOCK = 16  # pixels


def check(window):
    document, scene = window.document, window.document.scene
    assert scene.lesson is document.lesson and scene.position == document.model.position
    assert tuple(pin.lesson for pin in scene.pins) == document.model.pins
    fresh = afresh(scene)
    check_numbers(scene, fresh)
    check_controls(window, fresh)
    check_bottles(window)
    check_cards(window, fresh)
    if scene.withholds:
        check_nothing_is_given_away(window)


@lru_cache(1)
def _again(run):
    return Scene.of(run.lesson.but())


def afresh(scene):
    """The same scene from a new run, of which the window's caches know nothing."""
    new = _again(scene.run)
    kept = {field.name: getattr(scene, field.name) for field in fields(scene)}
    return Scene(**kept | {"run": new.run, "verdict": new.verdict, "moments": new.moments})


def by_pencil(lesson, steps):
    """The weights, and the largest that any has been, whose rounding they carry."""
    weights, saved, count = lesson.start.copy(), 0, len(lesson.bottles)
    largest = 0
    for step in range(steps):
        largest = max(largest, np.abs(weights).max())
        units = lesson.units[step % count]
        asked = (lesson.prices[step % count] - units @ weights) * units
        if lesson.rule is Rule.NUDGE:
            weights += asked * lesson.rate
        elif lesson.rule is Rule.CLOSE_THE_GAP:
            weights += asked / (units @ units or 1)
        else:
            saved += asked * lesson.rate / count
            if (step + 1) % count == 0:
                weights, saved = weights + saved, 0
    return weights, largest


def check_numbers(scene, fresh):
    lesson = scene.lesson
    assert scene.hand is None or scene.hand.held is None, "a drag is over, but its weights stay"
    assert scene.position <= scene.run.end and np.array_equal(scene.weights, fresh.weights)
    # An overshoot magnifies rounding, a pencil's as much as the model's.
    overshoots = lesson.rule.has_rate and (lesson.rate * (lesson.units**2).sum(1) > 2).any()
    if scene.position <= BY_PENCIL and not overshoots:
        weights, on_the_way = by_pencil(lesson, scene.position)
        largest = np.abs([*weights, *lesson.start, *lesson.prices]).max()
        assert scene.weights == pytest.approx(weights, abs=1e-6 * largest + 1e-12 * on_the_way)


def check_controls(window, fresh):
    document, rate = window.document, window.toolbar.rate
    verdict = "How will it end?" if fresh.hides_verdict else headline(fresh.verdict)
    assert rate.verdict.text().replace("\n", ": ") == verdict
    assert rate.field.value == fresh.lesson.rate
    assert window.toolbar.buttons["Step"].isEnabled() == (fresh.position < fresh.run.end)
    assert window.action("Undo").isEnabled() == bool(document.history.past)
    assert CHARTS[window.charts.tabs.currentIndex()] == document.chart
    assert window.charts.timeline.slider.reading.number == fresh.position
    assert window.isFullScreen() == document.presenting == window.menuBar().isHidden()
    assert document.aside or not (fresh.asking or fresh.hides_verdict), "a guide left its mark"
    assert (named(window, QLabel, "Guide text") is not None) == document.aside
    assert not (window.playback.running and document.predicting)


def check_bottles(window):
    document, table, editor = window.document, window.bottles.table, window.editor
    lesson, bottle = document.lesson, document.selected
    assert table.model().rowCount() == len(lesson.all_bottles)
    if not len(lesson.all_bottles):
        return
    price, units = lesson.all_bottles.prices[bottle], lesson.all_bottles.units[bottle]
    assert table.currentIndex().row() == bottle
    if not (document.pace.waiting or document.scene.withholds):
        for row, error in table.errors.items():
            if "×" not in error:  # a power of ten
                shown = float(error.replace(MINUS, "-").replace(",", ""))
                real = document.scene.run.error(document.scene.weights, row)
                assert shown == pytest.approx(real, rel=1e-3, abs=0.006)
    assert editor.price.value == price
    assert (
        editor.name.isModified() or editor.name.text().strip() == lesson.all_bottles.names[bottle]
    )
    own = own_units(lesson, units).tolist()
    assert [field.value for field in editor.traits.fields] == own
    assert [tick.isChecked() for tick in editor.traits.ticks] == list(map(bool, own))


def check_cards(window, fresh):
    document = window.document
    chart, card = (
        each.accessibleDescription() for each in (window.charts.chart, window.worked.step)
    )
    assert chart.startswith(view(document.chart).describe(fresh).strip())
    assert not re.search(r"\b(nan|inf|infinity)\b", f"{card} {chart}", re.IGNORECASE)
    if fresh.hand:
        hand = window.workspace.hand
        assert hand.isVisibleTo(hand.parentWidget())
        assert hand.score.accessibleDescription() == score(fresh)
        assert fresh.hand.racing or fresh.position == 0
    elif fresh.shows_learned:
        assert card == WhatItLearned(True).describe(fresh)
        check_the_case_tried(window, fresh)
    else:
        worked = WorkedStep(how_to_step(document.presenting))
        assert card == worked.describe(fresh, document.rows)


def check_the_case_tried(window, scene):
    """The guess is the equation's, for the numbers in the fields."""
    lesson, guess = scene.lesson, named(window, QLabel, "Guess")
    traits = lesson.traits[lesson.base_price :]
    tried = [named(window.worked, NumberField, f"Try {trait}") for trait in traits]
    if guess and all(tried) and not scene.withholds:
        equation = own_weights(lesson, scene.weights)
        terms = equation.slopes[lesson.base_price :] * [field.value for field in tried]
        total = equation.base + terms.sum()
        slack = 1e-9 * np.abs([*terms, equation.base]).max()
        low, high = (amount(total + each, lesson) for each in (-slack, slack))
        if low == high and abs(total) < 1000:  # a larger one is rounded unless it is exact
            shown = guess.accessibleDescription().removeprefix(f"{lesson.words.price} ")
            assert seen(shown.removeprefix("≈"), lesson.words.currency) == seen(
                low, lesson.words.currency
            )


def check_nothing_is_given_away(window):
    scene, table = window.document.scene, window.bottles.table
    lesson, step = scene.lesson, scene.step
    assert "error now" not in (table.currentIndex().data() or "")
    assert not any(table.errors.values())
    if guess := named(window, QLabel, "Guess"):
        assert guess.text().endswith("?")
    if not scene.predicting:
        return
    assert scene.hand is None, "By hand shows every guess"
    if step is None or scene.stage is not Stage.BOTTLE:
        return
    assert named(window.predict, QLineEdit, "Your answer"), "no question is asked"
    # Only a guess that could not be on screen as anything else.
    guess = amount(step.guess, lesson).lstrip("−$")
    others = (*lesson.all_bottles.prices, *step.before, *(step.units * step.before))
    if (
        re.fullmatch(r"\d\d+\.\d[1-9]", guess)
        and np.abs(np.abs(others) - abs(step.guess)).min() > 1
    ):
        for shown in (window.charts.chart, window.worked.step, *within_reach(window, QLabel)):
            assert not re.search(rf"(?<![\d.,]){guess}(?!\d)", shown.accessibleDescription())


def check_pixels(window, folder):
    """Repainting only what changed leaves the picture that painting it all would."""

    def on_screen():
        for _ in range(4):  # a layout, a scene and its view each take a turn; timers get none
            QApplication.sendPostedEvents()
        return window.screen().grabWindow(window.winId()).toImage()

    scene, piecemeal = window.document.scene, on_screen()
    for widget in (window, *window.findChildren(QWidget)):  # a parent leaves out opaque children
        QWidget.update(widget)
    whole = on_screen()
    if scene is not window.document.scene or piecemeal.size() != whole.size():
        return
    first, second = (np.array(image.constBits(), np.int16) for image in (piecemeal, whole))
    change, chart = (first - second).reshape(whole.height(), -1, 4), window.charts.chart

    def leave_out(widget):
        left, top = (max(0, each) for each in widget.mapTo(window, QPoint()).toTuple())
        change[top : top + widget.height(), left : left + widget.width()] = 0

    # Qt alone decides when a field repaints its selection, or scrolls back to its caret.
    for field in filter(QWidget.isVisible, window.findChildren(QLineEdit)):
        leave_out(field)
    # Dashes may fall elsewhere on a line that is cut, so the chart is compared by blocks.
    rows, columns = (length // BLOCK for length in change.shape[:2])
    blocks = change[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, columns, BLOCK, 4)
    off_blocks = np.count_nonzero(np.abs(blocks.mean(axis=(1, 3))).max(axis=2) > 16)
    if chart.isVisible():
        leave_out(chart)
    if off_blocks > 3 or np.count_nonzero(np.abs(change) > 50) > 12:
        piecemeal.save(str(folder / "piecemeal.png"))
        whole.save(str(folder / "whole.png"))
        raise AssertionError("something was left behind on the screen")
