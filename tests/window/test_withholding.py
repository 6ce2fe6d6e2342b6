"""While a student works a number out, nothing in the window shows it."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QWidget

from wine_gui import Lesson
from wine_gui.export.picture import as_svg
from wine_gui.files.lesson_file import Saved
from wine_gui.teaching.shelf import find_guide
from wine_gui.teaching.working import Stage
from wine_gui.view_table import CHARTS
from wine_gui.views.canvas import Canvas
from wine_gui.views.theme import LIGHT
from wine_gui.views.view import view

BOX = QRectF(0, 0, 900, 320)
ROLES = ("Display", "ToolTip", "AccessibleText", "AccessibleDescription")


def in_the_charts(scene):
    for name in CHARTS:
        chart = view(name)
        svg = as_svg(
            lambda painter, chart=chart: chart.draw(Canvas(painter, LIGHT), BOX, scene),
            QSize(900, 320),
            BOX.size(),
        )
        yield name, " ".join(re.findall(r">([^<]+)</text>", svg.decode()))
        yield name, chart.describe(scene)
        sheet = chart.unseen(BOX, scene) if hasattr(chart, "unseen") else None
        for x in range(20, 900, 110):
            for y in range(20, 320, 55):
                point = QPointF(x, y)
                spot = chart.pick(sheet, scene, point) if sheet else chart.spot(BOX, scene, point)
                yield name, spot.reading if spot else ""
        for key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right):
            spot = chart.press(scene, key)
            yield name, spot.reading if spot else ""


def in_the_widgets(window):
    for widget in window.findChildren(QWidget):
        if not widget.isVisible():
            continue
        name = widget.accessibleName() or type(widget).__name__
        text = widget.text() if hasattr(widget, "text") and callable(widget.text) else ""
        yield name, f"{text} {widget.toolTip()} {widget.accessibleDescription()}"
        if isinstance(widget, QAbstractItemView):
            model = widget.model()
            for row in range(model.rowCount()):
                for role in ROLES:
                    yield name, str(model.index(row, 0).data(Qt.ItemDataRole[f"{role}Role"]))
    for moment in window.document.scene.told_moments:  # the timeline's hover text
        yield "Timeline", moment.sentence


def leaks(window, *answers):
    scene = window.document.scene.with_rates()
    found = set()
    for where, text in (*in_the_charts(scene), *in_the_widgets(window)):
        for number in re.findall(r"\d+\.\d+", text):
            places = len(number.partition(".")[2])
            if places > 1 and any(
                abs(float(number) - abs(a)) <= 0.51 / 10**places for a in answers
            ):
                found.add((where, text))
    return found


@pytest.mark.parametrize(("bottles", "position"), [(1, 1), (60, 3)])
def test_no_prediction_is_given_away(window, user, bottles, position):
    random = np.random.default_rng(bottles)
    lesson = Lesson.from_arrays(
        random.uniform(0.2, 0.9, (bottles, 2)).round(2),
        random.uniform(70, 120, bottles).round(2),
        [31.43, 17.91],
        rate=0.37,
    )
    window.document.load(Saved(lesson, position=position))
    step = window.document.scene.run.step(position + 1)
    window.document.set_view(textbook=True)
    user.press("Ctrl+D")
    assert not leaks(window, step.guess, step.error, *step.changes, *step.after)
    window.document.reveal(position, Stage.GUESS)
    assert leaks(window, step.guess)  # the search does find what is there
    assert not leaks(window, step.error, *step.changes, *step.after)
    window.document.reveal(position, Stage.ERROR)
    assert not leaks(window, *step.changes, *step.after)


def test_a_guides_question_is_not_given_away(window, user):
    window.guide.start(find_guide("the-other-way"))
    assert not leaks(window, 5.66)
    user.click("Next page")
    assert not leaks(window, 5.66)
    user.click("Show me this task")
    user.click("Next page")
    assert not leaks(window, 0.566, 11.094)
    window.guide.start(find_guide("take-a-tenth"))
    assert not leaks(window, 24.5)
    window.guide.start(find_guide("round-after-round"))
    assert not leaks(window, 13.83)


def test_an_older_guide_that_asks_in_its_text_is_not_given_away(window, user, request):
    window.guide.start(request.config.rootpath / "tests/teaching/released/4-the-other-way.toml")
    user.click("Next page")
    assert "Work out price − guess" in window.guide.text.text() and not leaks(window, 5.66)
