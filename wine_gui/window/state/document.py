"""The model as the window sees it: with undo, signals, and long work in the background.

Panels talk to this, never to each other.
"""

from copy import copy
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from wine_gui import limits
from wine_gui.files.atomic import File
from wine_gui.files.lesson_file import Saved
from wine_gui.model.lesson import Lesson
from wine_gui.model.line import is_a_line
from wine_gui.model.wine_model import WineModel
from wine_gui.teaching.working import Stage
from wine_gui.view_table import VIEW_KINDS
from wine_gui.views.scene import Scene
from wine_gui.window.state.by_hand import ByHand
from wine_gui.window.state.explorer import Explorer
from wine_gui.window.state.history import Entry, History
from wine_gui.window.state.jobs import cause_of
from wine_gui.window.state.pace import Pace
from wine_gui.window.state.rerun import Rerunner
from wine_gui.window.state.stepping import following, preceding
from wine_gui.window.state.work import Work
from wine_gui.window.widgets.appearance import Appearance


class Document(QObject):
    """While a guide runs, the user's own work is set aside.

    `saved`, `path` and `modified` then still speak of that work, and `load` ends the guide.
    """

    opened = Signal()  # other material has taken the lesson's place; precedes the next three
    lesson_changed = Signal()
    position_changed = Signal()
    scene_changed = Signal()  # anything drawn may differ; follows the two above
    chart_changed = Signal()
    selection_changed = Signal()
    mode_changed = Signal()  # staging, predicting or presenting
    file_changed = Signal()  # path, modified, guide_edited, pins or what can be undone
    brought_back = Signal()
    stopped = Signal()  # playback must not go on
    guide_wanted = Signal(Path)
    wanted = Signal(str)  # the accessible name of a control to bring into view
    said = Signal(str)
    progressed = Signal(float)  # of work in the background; 1 when there is none

    def __init__(self, appearance: Appearance, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.appearance = appearance
        self.chart = "weights"
        self.selected = 0
        self.staging = self.presenting = self._was_staging = False
        self.rows = 4  # how many traits the worked step has room for
        self._work = self._own = Work(WineModel(), self._edited)
        self._drawn = self._work, self._own  # as they were when the scene was derived
        self.scene = Scene.of(self.model)
        self.pace = Pace(self, urgent=lambda: self.scene.withholds)  # no answer may linger
        self.by_hand = ByHand(self)
        self._untold = False  # an edit of which the panels have yet to hear
        self._rerunner = Rerunner(self)
        self._rerunner.derived.connect(self._arrive)
        self._rerunner.failed.connect(self._take_back)
        self._explorer = Explorer(self, lambda: (self.scene, VIEW_KINDS[self.chart].needs_rates))
        self._explorer.found.connect(self._explored)
        self._explorer.failed.connect(self._not_explored)
        for worker in (self._rerunner.worker, self._explorer.worker):
            worker.progressed.connect(self._report)

    @property
    def model(self) -> WineModel:
        return self._work.model

    @property
    def lesson(self) -> Lesson:
        """As last edited. While `behind`, the scene still shows an earlier one."""
        return self.model.lesson

    @property
    def history(self) -> History:
        return self._work.history

    # The user's own work

    @property
    def file(self) -> File | None:
        return self._own.file

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def saved(self) -> Saved:
        return self._own.saved

    @property
    def modified(self) -> bool:
        return self._own.modified

    def load(self, saved: Saved, file: File | Path | None = None, modified: bool = False) -> None:
        """A new document, with no questions asked: `LessonFiles` asks them."""
        self.bring_back()
        was_a_line = is_a_line(self.lesson)
        self._own = Work(WineModel(saved.lesson, saved.pins, saved.position), self._edited)
        self._own.file = File.at(file) if isinstance(file, Path) else file
        if modified:
            self._own.safe = None
        self._turn_to(self._own)
        if is_a_line(saved.lesson):
            self.show_chart("line")
        elif was_a_line and self.chart == "line":
            self.show_chart("weights")

    def mark_saved(self, written: Saved, path: Path) -> None:
        self._own.file, self._own.safe = File.at(path), written
        self.file_changed.emit()

    def close(self) -> None:
        self._rerunner.worker.close()
        self._explorer.close()

    # A guide's lesson

    @property
    def aside(self) -> bool:
        return self._work is not self._own

    @property
    def on_screen(self) -> Saved:
        return self._work.saved

    def set_aside(self) -> None:
        """Park the user's work; edits go to a scratch copy until `bring_back`."""
        if not self.aside:
            self.settle()
            self._turn_to(Work(copy(self.model), self._edited))

    def turn_page(self, lesson: Lesson, pins: tuple[Lesson, ...] = ()) -> None:
        """Show a guide's set-up. Undo brings back any edits that it replaces."""
        self.model.pins = pins
        if self.guide_edited:
            self.history.record(Entry("Guide page", self.lesson))
        self.model.lesson = lesson
        self.excuse_edits()
        self._edited()

    @property
    def guide_edited(self) -> bool:
        """Whether leaving the guide would lose a change to its lesson."""
        safe = self._work.safe
        return self.aside and safe is not None and safe.lesson != self.lesson

    def excuse_edits(self) -> None:
        """The guide's lesson as it stands is no loss: the page asked for it, or it is saved."""
        if self.guide_edited:
            self._work.safe = self._work.saved
            self.file_changed.emit()

    def bring_back(self) -> None:
        if self.aside:
            self._turn_to(self._own)
            self.brought_back.emit()

    def _turn_to(self, work: Work) -> None:
        self.stop()
        self._work, self.selected = work, 0
        self.scene = self.scene.but(zoom=None, pair=None, best_fit=False, stage=Stage.NEW_WEIGHT)
        self.scene = self.scene.but(trait=None, hand=None, learned=None)
        self.opened.emit()
        self._edited()

    # Edits

    def edit(self, lesson: Lesson, label: str, gesture: int | None = None) -> None:
        """Change the lesson, in a way that can be undone. One `gesture` is one undo step."""
        if lesson != self.lesson:
            before, self.model.lesson = self.lesson, lesson
            self.history.record(Entry(label, before, gesture=gesture))

    def continue_from_here(self) -> None:
        """Make the present weights the start. Undo comes back to this position."""
        self.settle()
        if not abs(self.model.weights).max() <= limits.LARGEST:
            self.say("These weights have grown too large to start from. Step back a little first.")
        elif self.model.position:
            before = Entry("Continue from here", self.lesson, self.model.position)
            self.model.continue_from_here()
            self.scene = self.scene.but(zoom=None)
            self.history.record(before)

    def select(self, bottle: int) -> None:
        bottle = self._within_list(bottle)
        if bottle != self.selected:
            self.selected = bottle
            self.selection_changed.emit()

    def _within_list(self, bottle: int) -> int:
        return max(0, min(bottle, len(self.lesson.bottles) + len(self.lesson.unseen) - 1))

    def pin(self) -> None:
        self.model.pin()
        self.set_pins(self.model.pins)

    def set_pins(self, pins: tuple[Lesson, ...]) -> None:
        self.model.pins = pins
        self._derive(edited=False)

    def _edited(self) -> None:
        self.selected = self._within_list(self.selected)
        self._derive(edited=True)

    # From the model to the scene

    @property
    def behind(self) -> bool:
        return self.scene.lesson is not self.lesson

    @property
    def busy(self) -> bool:
        return self._rerunner.worker.busy or self._explorer.busy

    def settle(self) -> None:
        """Wait until the scene shows the latest edit."""
        self._rerunner.worker.wait()

    def _derive(self, edited: bool) -> None:
        self._untold = edited
        self._rerunner.start(self.model, self.scene)
        self._tell_of_edit()  # the editor does not wait for a long rerun
        self.file_changed.emit()

    def _tell_of_edit(self) -> None:
        if self._untold:
            self._untold = False
            self.lesson_changed.emit()

    def _arrive(self, derived: Scene) -> None:
        old, self._drawn = self.scene, (self._work, self._own)
        self.model.adopt(derived.run, *derived.pins)
        self.scene = self._explorer.carry_over(old, old.rerun(derived, self.model.position))
        self._tell_of_edit()
        if self.scene.position != old.position:
            self.position_changed.emit()
        self.scene_changed.emit()
        self.progressed.emit(1)
        self.pace.make_way()

    def _take_back(self, error: Exception) -> None:
        """A lesson that cannot be worked out gives way to the last one that could."""
        was_aside, scene = self.aside, self.scene
        self._work, self._own = self._drawn
        self.history.take_back(scene.lesson)
        self.model.pins = tuple(pin.lesson for pin in scene.pins)
        self.selected = self._within_list(self.selected)
        self._untold = True
        self._arrive(scene)
        self.file_changed.emit()
        if not was_aside:
            self.bring_back()
        self.say(f"That could not be worked out ({cause_of(error)}), so it has been taken back.")

    def _explored(self, found: Scene) -> None:
        self.set_view(marks=found.marks, trials=found.trials)
        self.progressed.emit(1)

    def _not_explored(self, error: Exception) -> None:
        self.set_view(trials=())
        self.progressed.emit(1)
        self.say(f"Other learning rates could not be tried ({cause_of(error)}).")

    def _report(self, share: float) -> None:
        if self.busy:
            self.progressed.emit(share)

    # Time

    def seek(self, position: int) -> None:
        self.reveal(position, Stage.NEW_WEIGHT)

    def reveal(self, position: int, stage: Stage) -> None:
        """Stand at a position; a `stage` short of NEW_WEIGHT shows part of the next step."""
        if self.behind:  # where the new run ends is not known yet
            self.model.bookmark = max(position, 0)
        else:
            self.model.seek(position)
        position = min(self.model.bookmark, self.scene.run.end)
        if position == self.scene.run.end:
            stage = Stage.NEW_WEIGHT
        if (position, stage) != (self.scene.position, self.scene.stage):
            self.scene = self.scene.moved_to(position, Stage(stage))
            self.position_changed.emit()
            self.scene_changed.emit()

    def forward(self) -> None:
        self.reveal(*following(self.scene, self.staging or self.predicting))

    def backward(self) -> None:
        self.reveal(*preceding(self.scene, self.staging or self.predicting))

    def finish_round(self) -> None:
        count = max(self.scene.run.count, 1)
        self.seek((self.scene.position // count + 1) * count)

    def stop(self) -> None:
        self.stopped.emit()

    # What is shown

    def set_view(self, **changes: Any) -> None:
        """Change fields of the scene that are no part of the model, such as `best_fit`."""
        self.scene = self.scene.but(**changes)
        self.scene_changed.emit()

    def show_chart(self, name: str) -> None:
        if name != self.chart:
            self.chart = name
            self.chart_changed.emit()
            self._explorer.explore()

    @property
    def predicting(self) -> bool:
        return self.scene.predicting

    def set_predicting(self, on: bool) -> None:
        self.stop()
        if on:
            self.by_hand.end()  # its card shows what is about to be asked
        self.set_view(predicting=on)
        if on and self.scene.stage is Stage.NEW_WEIGHT:
            self.reveal(self.scene.position, Stage.BOTTLE)
        self._change_mode()

    def set_staging(self, on: bool) -> None:
        self.staging = on
        self._change_mode()

    def set_presenting(self, on: bool) -> None:
        """A class is shown a stage at a time."""
        if on != self.presenting:
            if on:
                self._was_staging = self.staging
            self.presenting = on
            self.set_staging(on or self._was_staging)

    def _change_mode(self) -> None:
        if not (self.staging or self.predicting or self.aside):  # a guide's page keeps its stage
            self.seek(self.scene.position)
        self.mode_changed.emit()

    def bring_into_view(self, name: str) -> None:
        self.wanted.emit(name)

    def say(self, text: str) -> None:
        """Show a passing message."""
        self.said.emit(text)
