"""Seeded random use of the real window. WINE_ACTIONS=50000 makes a long run of it."""

import os
import random
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication

from wine_gui import WineModel
from wine_gui.export.picture import Look, write_picture
from wine_gui.files import lesson_file
from wine_gui.model import edits
from wine_gui.model.record import built_in
from wine_gui.model.scaling import own_units
from wine_gui.teaching.endings import headline
from wine_gui.teaching.working import spoken, work_out
from wine_gui.view_table import CHARTS
from wine_gui.views.plots.items import Curve, Dots
from wine_gui.window.widgets.number_field import NumberField

ACTIONS = int(os.environ.get("WINE_ACTIONS", "300"))
SEED = int(os.environ.get("WINE_SEED", "1"))
BUTTONS = ["Step"] * 4 + ["Back", "Round", "Reset", "Add", "Duplicate", "Remove", "Remove"]
BUTTONS += ["Move up", "Move down", "Run"]
COMMANDS = ["Nudge", "Nudge", "Close the gap", "Once a round", "Base price", "Pin this run"]
COMMANDS += ["Unpin", "Best fit", "Go to the end", "Stage by stage", "Zoom in on the position"]
COMMANDS += ["Zoom out", "Undo", "Undo", "Undo", "Redo", "Light", "Dark"]
PRICES = ["0", "1e-9", "1e12", "-3", "22", "7,5", "$41", "18", "what", "1e99"]
UNITS = ["0", "1", "0.5", "-1", "1/3", "40", "1e-9", "0.25", "?"]
RATES = ["0", "0.01", "0.1", "0.1", "0.764", "1", "1.5", "1e-9", "1e6", "-1"]


class Monkey:
    def __init__(self, user, folder):
        self.user, self.window, self.document = user, user.window, user.window.document
        self.folder, self.random = folder, random.Random(SEED)
        self.buttons = self.window.toolbar.buttons | self.window.bottles.buttons

    def act(self):
        acts = {self.click: 30, self.command: 16, self.type: 16, self.point: 12, self.tick: 5}
        acts |= {self.look: 8, self.select: 6, self.restructure: 4, self.save: 1, self.export: 0.5}
        acts |= {self.drag: 8, self.by_hand: 6}
        self.random.choices(list(acts), list(acts.values()))[0]()

    def click(self):
        name = self.random.choice(BUTTONS if len(self.document.lesson.bottles) < 12 else ["Remove"])
        self.user.qtbot.mouseClick(self.buttons[name], Qt.MouseButton.LeftButton)

    def command(self):
        name = self.random.choice(COMMANDS)
        if name != "Base price" or len(self.document.lesson.traits) > 1:
            self.window.action(name).trigger()

    def type(self):
        editor = self.window.editor
        field, texts = self.random.choice(
            [
                (editor.price, PRICES),
                (editor.name, ["", "R&D <b>x</b>", "=1+1", "long " * 16]),
                (self.random.choice(editor.traits.fields), UNITS),
                (self.window.toolbar.rate.field, RATES),
            ]
        )
        field.selectAll()
        self.user.qtbot.keyClicks(field, self.random.choice(texts))
        self.user.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.user.qtbot.keyClick(field, Qt.Key.Key_Escape)

    def point(self):
        charts = self.window.charts
        places = (charts.chart.viewport(), charts.timeline.slider, self.window.toolbar.rate.slider)
        widget = self.random.choice(places)
        at = QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))
        self.user.qtbot.mouseMove(widget, at)
        self.user.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at)

    def drag(self):
        """From a dot or a line if one is drawn, since most of a chart does nothing."""
        chart, left = self.window.charts.chart, Qt.MouseButton.LeftButton
        widget = chart.viewport()
        start, *later = (
            QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))
            for _ in range(3)
        )
        for plot in chart.sheet.plots[:1]:
            drawn = [item.getData() for item in plot.shown(Dots) + plot.shown(Curve)]
            xs, ys = self.random.choice(drawn or [((), ())])
            if len(xs) and plot.rect.contains(at := QPointF(plot.x(xs[-1]), plot.y(ys[-1]))):
                start = (at * chart.zoom).toPoint()
        self.user.qtbot.mousePress(widget, left, pos=start)
        for point in later:
            self.user.qtbot.mouseMove(widget, point)
        self.user.qtbot.mouseRelease(widget, left, pos=later[-1])

    def by_hand(self):
        if not self.document.scene.hand:
            self.window.action("By hand").trigger()
        card = self.window.workspace.hand
        if self.random.random() < 0.3:
            self.random.choice([card.over, card.best, card.go_on, card.race]).click()
            return
        field = self.random.choice(card.findChildren(NumberField))
        field.selectAll()
        self.user.qtbot.keyClicks(field, self.random.choice(PRICES))
        self.user.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.user.qtbot.keyClick(field, Qt.Key.Key_Escape)

    def tick(self):
        tick = self.random.choice(self.window.editor.traits.ticks)
        self.user.qtbot.mouseClick(tick, Qt.MouseButton.LeftButton)

    def look(self):
        self.window.charts.tabs.setCurrentIndex(self.random.randrange(len(CHARTS)))
        self.document.set_view(log_error=self.random.random() < 0.5)

    def select(self):
        self.window.bottles.table.selectRow(self.random.randrange(8))

    def restructure(self):
        lesson, count = self.document.lesson, len(self.document.lesson.traits)
        choices = [
            lesson.but(rounds=self.random.choice([1, 2, 200, 1_000_000])),
            lesson.but(start=self.random.choice([0, 8, -2.5])),
            edits.shuffle(lesson, np.random.default_rng(self.random.randrange(99))),
            edits.pick_traits(lesson, range(max(1, count - 1))),
            built_in(),
        ]
        if count < 9:
            choices.append(edits.add_trait(lesson, f"t{self.random.randrange(10**9)}", count))
        self.document.edit(self.random.choice(choices), "Set-up")

    def save(self):
        path = self.folder / "saved.winelesson"
        self.document.mark_saved(self.document.saved, path)
        assert self.window.files.save()
        assert lesson_file.load(path).lesson == self.document.lesson

    def export(self):
        path = self.folder / f"picture.{self.random.choice(['png', 'svg', 'pdf'])}"
        write_picture(path, self.document.scene, Look(size=(960, 540), chart=self.document.chart))
        assert path.stat().st_size > 1000

    def check(self):
        window, document = self.window, self.document
        lesson, scene = document.lesson, document.scene
        model = WineModel(lesson)
        model.seek(scene.position)
        assert scene.position == model.position == document.model.position
        assert scene.weights == pytest.approx(model.weights)
        assert window.toolbar.rate.verdict.text() == headline(model.verdict())
        assert window.toolbar.rate.field.value == lesson.rate
        assert window.bottles.table.model().rowCount() == len(lesson.all_bottles)
        if len(lesson.all_bottles):
            assert window.bottles.table.currentIndex().row() == document.selected
            assert window.editor.price.value == lesson.all_bottles.prices[document.selected]
            units = own_units(lesson, lesson.all_bottles.units[document.selected]).tolist()
            assert [field.value for field in window.editor.traits.fields] == units
            assert [tick.isChecked() for tick in window.editor.traits.ticks] == list(
                map(bool, units)
            )
        worked = window.worked.step.accessibleDescription()
        if scene.step and not (scene.shows_learned or scene.hand):
            working = work_out(lesson, model.course.step(scene.step.position), document.rows)
            assert spoken(lesson, working, scene.stage) in worked
        shown = worked + window.charts.chart.accessibleDescription()
        assert not re.search(r"\b(nan|inf|infinity)\b", shown, re.IGNORECASE)


def test_random_use(user, window, tmp_path, qtbot):
    monkey = Monkey(user, tmp_path)
    with qtbot.capture_exceptions() as raised:
        for number in range(ACTIONS):
            monkey.act()
            QApplication.processEvents()
            assert not raised, (number, raised)
            monkey.check()
    while window.document.history.past:
        window.document.history.undo()
    assert window.document.lesson == built_in()
