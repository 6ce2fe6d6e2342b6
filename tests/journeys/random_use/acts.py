"""What a restless user might do next."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPushButton,
    QSlider,
)

from tests.journeys.random_use.dialogs import Dialogs
from tests.journeys.random_use.hands import LEFT, Hands, named, within_reach
from tests.journeys.random_use.tables import NAMES, NUMBERS, RATES, table
from wine_gui.export import formats
from wine_gui.model import edits
from wine_gui.teaching import quiz
from wine_gui.teaching.pages import Quiz
from wine_gui.teaching.working import Stage
from wine_gui.view_table import CHARTS
from wine_gui.views.plots.items import Curve, Dots
from wine_gui.window import presenter
from wine_gui.window.widgets.controls import finish_typing

ENTER, ESCAPE = Qt.Key.Key_Return, Qt.Key.Key_Escape
MOVES = ["Step"] * 5 + ["Back", "Round", "Round", "Reset", "Go to the end", "Run"]
COMMANDS = ["Nudge", "Nudge", "Close the gap", "Once a round", "Pin this run", "Unpin", "Best fit"]
COMMANDS += ["Stage by stage", "Zoom in on the position", "Zoom out", "Undo", "Undo", "Redo"]
COMMANDS += ["Keep this one unseen", "Continue from here", "Base price", "What it learned"]
COMMANDS += ["The textbook’s way", "Predict, then reveal", "By hand", "Chart only", "Side panel"]
COMMANDS += ["Copy as Python", "Shuffle"]
SLOW_COMMANDS = ["Tune for me", "Keep some unseen", "Edit the table", "Edit the table"]
LOOKS = ["Light", "Dark", "Larger text", "Smaller text", "Smaller text", "Present", "Present"]
KEYS = ["Tab", "Shift+Tab", "Left", "Right", "Up", "Down", "PgUp", "PgDown", "Home", "End", "Esc"]
ONE_STROKE = [*(key for key in presenter.KEYS.values() if key != "?"), *"CLV+-[]"]
SIZES = [(1024, 768), (1366, 768), (1920, 1080), (640, 420)]
EXPORTS = [entry.replace("&", "").rstrip("…") for entry in formats.MENU]
EXPORTS += EXPORTS[:1] * 2 + ["Slide as PNG", "Copy slide"]
LONG_RUN = 20_000  # steps; writing them all out is slow


class Monkey(Hands):
    def __init__(self, window, folder, random, ledger):
        super().__init__(random)
        self.window, self.document = window, window.document
        self.folder, self.ledger = folder, ledger
        self.dialogs = Dialogs(self, folder, ledger)

    def __enter__(self):
        self.dialogs.watch(True)
        return self

    def __exit__(self, *_):
        self.dialogs.watch(False)

    def act(self):
        document, scene = self.document, self.document.scene
        acts = {
            self.move: 14,
            self.command: 13,
            self.any_button: 13,
            self.any_field: 11,
            self.any_key: 7,
            self.any_slider: 5,
            self.any_list: 1,
            self.point: 5,
            self.drag_in_chart: 7,
            self.switch_chart: 7,
            self.select: 3,
            self.drag_divider: 1.5,
            self.try_a_case: 1.5,
            self.set_up: 0.7,
            self.slow_command: 1.2,
            self.change_look: 1,
            self.bring_in: 2,
            self.save: 0.7,
            self.export: 0.3,
            self.follow_guide: 30 if document.aside else 0.8,
            self.predict: 15 if document.predicting else 0,
            self.by_hand: 20 if scene.hand else 1,
            self.present: 15 if document.presenting else 0,
        }
        self.did = []
        self.random.choices(list(acts), list(acts.values()))[0]()
        self.settle()

    def settle(self):
        """A run and the background work go by the clock, which a seed cannot repeat."""
        self.window.playback.pause()
        QApplication.processEvents()
        while self.document.busy or QApplication.activeModalWidget():
            QTest.qWait(1)
        for dialog in within_reach(self.window, QDialog):
            dialog.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not self.window.isActiveWindow():
            self.window.activateWindow()
        QApplication.processEvents()

    def ask_for(self, name):
        action = self.window.action(name)
        if action.shortcuts() and self.maybe(0.7):
            self.press(self.window, action.shortcuts()[-1])
        elif name == "Shuffle":  # whose order no seed repeats
            order = np.random.default_rng(self.random.randrange(99))
            self.document.edit(edits.shuffle(self.document.lesson, order), name)
        else:
            self.did.append(name)
            action.trigger()

    def from_menu(self, title):
        (menu,) = (one for one in self.window.findChildren(QMenu) if one.title() == title)
        entries = [each for each in menu.actions() if each.text() and not each.menu()]
        entry = self.any([each for each in entries if not each.text().startswith("&Open")])
        self.did.append(entry.text())
        entry.trigger()

    # Anything within reach

    def move(self):
        self.ask_for(self.any(MOVES))

    def command(self):
        self.ask_for(self.any(COMMANDS))

    def slow_command(self):
        self.ask_for(self.any(SLOW_COMMANDS))

    def any_button(self):
        buttons = within_reach(self.window.centralWidget(), QAbstractButton)
        self.click(self.any([one for one in buttons if not getattr(one, "menu", bool)()]))

    def any_field(self, parent=None):
        if field := self.any(within_reach(parent or self.window, QLineEdit)):
            texts = NAMES if type(field).__name__ == "TextField" else NUMBERS
            texts = RATES if field is self.window.toolbar.rate.field else texts
            # Now and then it is left half typed.
            self.type(field, self.any(texts), *([ENTER] if self.maybe(0.85) else []))
            if getattr(field, "problem", ""):
                QTest.keyClick(field, ESCAPE)

    def any_key(self):
        self.press(self.window, self.any(KEYS))

    def any_slider(self, parent=None):
        sliders = within_reach(parent or self.window, QSlider)
        self.drag(self.any(sliders), meanwhile=self.slip)

    def any_list(self):
        self.choose(self.any(within_reach(self.window, QComboBox)))

    def slip(self):
        """A key goes down in the middle of a drag."""
        if self.maybe(0.1):
            self.press(self.window, self.any(["Ctrl+Z", "Right", "Ctrl+J", "Ctrl+D", "Ctrl+3"]))

    def select(self):
        rows = self.window.bottles.table.viewport()
        self.click(rows, self.somewhere(rows))

    # The chart and the layout

    def switch_chart(self):
        self.press(self.window, f"Ctrl+{self.random.randrange(len(CHARTS)) + 1}")

    def point(self):
        chart = self.window.charts.chart.viewport()
        at = self.somewhere(chart)
        QTest.mouseMove(chart, at)
        self.click(chart, at)

    def drag_in_chart(self):
        """From a dot or a line if one is drawn, since most of a chart does nothing."""
        chart, start = self.window.charts.chart, None
        for plot in chart.sheet.plots[:1]:
            drawn = [item.getData() for item in plot.shown(Dots) + plot.shown(Curve)]
            xs, ys = self.any(drawn) or (None, None)
            if xs is not None and len(xs):
                one = self.any([0, -1, self.random.randrange(len(xs))])
                if plot.rect.contains(at := QPointF(plot.x(xs[one]), plot.y(ys[one]))):
                    start = (at * chart.zoom).toPoint()
        self.drag(chart.viewport(), start, self.slip)

    def drag_divider(self):
        divider = self.any([each for each in self.window.workspace.dividers if each.isVisible()])
        if divider and self.maybe(0.4):
            QTest.mouseDClick(divider, LEFT)
        elif divider:
            way = QPoint(*(self.random.randrange(-300, 300) for _ in "xy"))
            self.did.append(f"drag {divider.accessibleName()} by {way.toTuple()}")
            self.stroke(divider, [divider.rect().center(), divider.rect().center() + way])

    def change_look(self):
        if self.maybe(0.25) and not self.document.presenting:
            self.window.resize(*self.any(SIZES))
            self.did.append(f"resize to {self.window.size().toTuple()}")
        else:
            self.ask_for(self.any(LOOKS))

    def present(self):
        self.press(self.window, "F5" if self.maybe(0.15) else self.any(ONE_STROKE))

    # The cards

    def by_hand(self):
        if not self.document.scene.hand:
            self.ask_for("By hand")
            return
        card, way = self.window.workspace.hand, self.random.random()
        if way < 0.35:
            self.any_slider(card)
        elif way < 0.7:
            self.any_field(card)
        else:
            self.click(self.any([card.over, card.best, card.go_on, card.race, card.race]))
            if self.window.playback.running:  # as the race would, in its own time
                self.document.seek(self.random.randrange(40))

    def try_a_case(self):
        self.ask_for("Try a bottle")
        self.any_field(self.window.worked)

    def set_up(self):
        self.window.action("Starting weights, rounds and words").trigger()
        (dialog,) = within_reach(self.window, QDialog)
        field = self.any(within_reach(dialog, QLineEdit))
        rounds = ["1", "2", "200", "200", "1000000", "0"]
        texts = {dialog.rounds: rounds, dialog.start: NUMBERS}.get(field, NAMES)
        self.type(field, self.any(texts), ENTER)

    def predict(self):
        bar, scene = self.window.predict, self.document.scene
        if self.maybe(0.15):
            self.click(named(bar, QPushButton, "Stop predicting"))
        elif scene.stage in (Stage.BOTTLE, Stage.GUESS) and self.maybe(0.7):
            finish_typing()
            scene, right = self.document.scene, self.maybe(0.6)
            if scene.position == scene.run.end:  # that edit has ended the run
                return
            answer = scene.step.guess if scene.stage is Stage.BOTTLE else scene.step.error
            far_off = 17 * (abs(answer) + abs(scene.step.price) + abs(scene.weights).sum()) + 31
            self.type(bar.answer, repr(float(answer if right else far_off)), ENTER)
            if far_off < 1e12 and self.document.scene.run is scene.run:
                assert (self.document.scene.stage is not scene.stage) == right, bar.reply.text()
        else:
            self.click(bar.go_on if bar.go_on.isVisible() else bar.show_me)

    def follow_guide(self):
        if not self.document.aside or self.maybe(0.03):
            self.from_menu("&Lessons")
            return
        finish_typing()  # the guide's remark on an edit moves its buttons from under a click
        self.settle()
        guide = self.window.guide
        task = guide._tour.open_task
        if not isinstance(task, Quiz) or self.maybe(0.2):
            self.click(guide.previous if self.maybe(0.1) else guide.next)
            return
        right = self.maybe(0.6)
        if choices := quiz.choices(task):
            text = self.any([one.text for one in choices if (one.hint is None) == right])
            self.click(named(guide, QPushButton, text))
        else:
            answer = quiz.question(task).right[0] if right else 98765.4321
            self.type(guide.answers.field, repr(float(answer)), ENTER)
        assert guide.waiting != right and guide.hint.isVisible() != right

    # Files

    def bring_in(self):
        way = self.any(["example", "example", "set-up", "new", "paste", "table", "table", "lesson"])
        lessons = sorted(self.folder.glob("*.winelesson"))
        self.ledger.can_be_had_again = way not in ("paste", "table")
        if way in ("example", "set-up"):
            self.from_menu("&Example lessons" if way == "example" else "A guide’s &set-up only")
        elif way == "new":
            self.ask_for("New")
        elif way == "paste":
            QGuiApplication.clipboard().setText(table(self.random, "\t"))
            self.ask_for("Paste a table")
        elif way == "table":
            (self.folder / "houses.csv").write_text(table(self.random), encoding="utf-8")
            self.open(self.folder / "houses.csv")
        elif lessons:
            self.open(self.any(lessons))

    def open(self, path):
        if self.maybe(0.5):
            self.dialogs.to_open = path
            self.ask_for("Open a lesson or a table")
            return
        self.did.append(f"drop {path.name}")
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path)])
        how = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(self.window, QDragEnterEvent(QPoint(9, 9), *how))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), *how))

    def save(self):
        self.ask_for(self.any(["Save", "Save", "Save as"]))

    def export(self):
        if self.document.scene.run.end > LONG_RUN:
            return
        said = []
        self.document.said.connect(hear := lambda text: said.append(text))
        self.ask_for(self.any(EXPORTS))
        self.document.said.disconnect(hear)
        for text in said:
            for name in re.findall(r"saved-\S+", text):
                assert (self.folder / name).stat().st_size
