"""The open lesson and all that is shown of it. Panels talk to this, never to each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from wine_gui import limits
from wine_gui.files.lesson_file import Saved
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.run import Run
from wine_gui.model.wine_model import WineModel
from wine_gui.progress import Progress, unwatched
from wine_gui.teaching.working import Stage
from wine_gui.views.scene import Scene
from wine_gui.window.state.explorer import Explorer
from wine_gui.window.state.history import Edit
from wine_gui.window.state.jobs import Worker
from wine_gui.window.widgets.appearance import Appearance


@dataclass
class _Work:
    """What would be lost if the lesson were closed."""

    lesson: Lesson
    history: QUndoStack
    path: Path | None = None
    pins: tuple[Lesson, ...] = ()
    saved_pins: tuple[Lesson, ...] = ()
    position: int = 0  # as asked for; an edit that shortens the run does not forget it

    @property
    def saved(self) -> Saved:
        return Saved(self.lesson, self.pins, self.position)


def _takes_long(lesson: Lesson) -> bool:
    return lesson.units.size > 60_000 or len(lesson.traits) > 64


class Document(QObject):
    """While a guide runs, the user's own work is set aside.

    `saved`, `path` and `modified` then still speak of that work, and `load` and `replace` end the
    guide.
    """

    lesson_changed = Signal()
    position_changed = Signal()
    scene_changed = Signal()  # anything drawn may differ; follows the two above
    chart_changed = Signal()
    selection_changed = Signal()
    mode_changed = Signal()  # staging or predicting
    file_changed = Signal()  # path, modified or pins
    brought_back = Signal()
    said = Signal(str)
    progressed = Signal(float)  # of work in the background; 1 when there is none

    def __init__(self, appearance: Appearance, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.appearance = appearance
        self.history = QUndoGroup(self)
        self.history.cleanChanged.connect(self.file_changed)
        self.chart = "weights"
        self.selected = 0
        self.staging = self.predicting = False
        self.rows = 4  # how many traits the worked step has room for
        self._work = self._own = self._fresh(built_in())
        self.history.setActiveStack(self._work.history)
        self.scene = Scene.of(self.lesson)
        self.model = WineModel(self.scene.run)
        self._runner = Worker(self)
        self._explorer = Explorer(self, lambda: (self.scene, self.chart == "rate"))
        self._explorer.found.connect(self._explored)
        for worker in (self._runner, self._explorer.worker):
            worker.progressed.connect(self._report)

    # The file

    def _fresh(self, lesson: Lesson) -> _Work:
        return _Work(lesson, QUndoStack(self.history))

    @property
    def lesson(self) -> Lesson:
        """As last edited. While `behind`, the scene still shows an earlier one."""
        return self._work.lesson

    @property
    def path(self) -> Path | None:
        return self._own.path

    @property
    def saved(self) -> Saved:
        return self._own.saved

    @property
    def modified(self) -> bool:
        return not self._own.history.isClean() or self._own.pins != self._own.saved_pins

    def load(self, saved: Saved, path: Path | None = None, modified: bool = False) -> None:
        self.bring_back()
        old, work = self._own, self._fresh(saved.lesson)
        work.path, work.position = path, saved.position
        work.pins = work.saved_pins = saved.pins
        if modified:
            work.history.resetClean()
        self._own = work
        self._turn_to(work)
        self._drop(old)

    def mark_saved(self, path: Path) -> None:
        self._own.path, self._own.saved_pins = path, self._own.pins
        self._own.history.setClean()
        self.file_changed.emit()

    @property
    def aside(self) -> bool:
        return self._work is not self._own

    @property
    def on_screen(self) -> Saved:
        return self._work.saved

    def set_aside(self) -> None:
        """Park the user's work; edits go to a scratch copy until `bring_back`."""
        if not self.aside:
            self._turn_to(self._fresh(self.lesson))

    def bring_back(self) -> None:
        if (scratch := self._work) is not self._own:
            self._turn_to(self._own)
            self._drop(scratch)
            self.brought_back.emit()

    def _drop(self, work: _Work) -> None:
        self.history.removeStack(work.history)
        work.history.deleteLater()

    def _turn_to(self, work: _Work) -> None:
        self._work, self.selected = work, 0
        self.history.setActiveStack(work.history)
        self.scene = self.scene.but(zoom=None, pair=None, best_fit=False, stage=Stage.NEW_WEIGHT)
        self._show(work.lesson)
        self.file_changed.emit()

    def close(self) -> None:
        self._runner.close()
        self._explorer.close()

    # Edits

    def edit(self, lesson: Lesson, label: str, gesture: int | None = None) -> None:
        """The only way to change the lesson. Edits with one `gesture` are one undo entry."""
        if lesson != self.lesson:
            self._work.history.push(Edit(label, lesson, lambda: self.lesson, self._show, gesture))

    def replace(self, lesson: Lesson, label: str) -> None:
        """Turn to other material, in one undo step. It has no file yet, and no pins."""
        self.bring_back()
        work = self._work
        other: tuple[Path | None, tuple[Lesson, ...]] = (None, ())

        def show(shown: Lesson) -> None:
            nonlocal other
            other, (work.path, work.pins) = (work.path, work.pins), other
            self._show(shown)
            self.file_changed.emit()

        work.position = self.selected = 0
        work.history.push(Edit(label, lesson, lambda: self.lesson, show, None))

    def continue_from_here(self) -> None:
        """Make the present weights the start. Undo comes back to this position."""
        self.settle()
        lesson, work, other = self.lesson.but(start=self.scene.weights), self._work, 0

        def show(shown: Lesson) -> None:
            nonlocal other
            other, work.position = work.position, other
            self.scene = self.scene.but(zoom=None)
            self._show(shown)

        if lesson != self.lesson:
            work.history.push(Edit("Continue from here", lesson, lambda: self.lesson, show, None))

    def select(self, bottle: int) -> None:
        bottle = max(0, min(bottle, len(self.lesson.bottles) - 1))
        if bottle != self.selected:
            self.selected = bottle
            self.selection_changed.emit()

    def pin(self) -> None:
        """Keep this run as a ghost, in place of the oldest if there is no room."""
        others = [pin for pin in self._work.pins if pin != self.lesson]
        self.set_pins((*others, self.lesson)[-limits.PINS :])

    def set_pins(self, pins: tuple[Lesson, ...]) -> None:
        self._work.pins = pins
        self._rerun()
        self.file_changed.emit()

    def _show(self, lesson: Lesson) -> None:
        self._work.lesson = lesson
        self.selected = max(0, min(self.selected, len(lesson.bottles) - 1))
        self._rerun(edited=True)

    @property
    def behind(self) -> bool:
        return self.scene.lesson is not self.lesson

    def settle(self) -> None:
        """Wait until the scene shows the latest edit."""
        while self._runner.busy:
            flag = QEventLoop.ProcessEventsFlag
            QEventLoop().processEvents(flag.ExcludeUserInputEvents | flag.WaitForMoreEvents)

    def _rerun(self, edited: bool = False) -> None:
        lesson, pins, old = self.lesson, self._work.pins, self.scene
        known = {id(run.lesson): run for run in (old.run, *old.pins)}

        def work(progress: Progress) -> Scene:
            scene = old if lesson is old.lesson else Scene.of(lesson, progress=progress)
            scene = scene.but(pins=tuple(known.get(id(pin)) or Run(pin, progress) for pin in pins))
            if _takes_long(lesson):
                lesson.bottles.fit.best(lesson.start)  # so that no view has to wait for it
            return scene

        if any(map(_takes_long, (lesson, *pins))):
            self._runner.start(work, self._arrive)
            self.progressed.emit(0)
            if edited:
                self.lesson_changed.emit()
        else:
            self._runner.cancel()
            self._arrive(work(unwatched), edited)

    def _arrive(self, new: Scene, edited: bool = False) -> None:
        old = self.scene
        self.model = WineModel(new.run)
        self.model.seek(self._work.position)
        shown = old.but(
            run=new.run,
            verdict=new.verdict,
            moments=new.moments,
            pins=new.pins,
            position=self.model.position,
            stage=old.stage if self.model.position < self.model.end else Stage.NEW_WEIGHT,
            pair=old.pair if old.lesson.traits == new.lesson.traits else None,
        )
        self.scene = self._explorer.carry_over(old, shown)
        if edited:
            self.lesson_changed.emit()
        if self.scene.position != old.position:
            self.position_changed.emit()
        self.scene_changed.emit()
        self.progressed.emit(1)

    def _explored(self, found: Scene) -> None:
        self.set_view(marks=found.marks, trials=found.trials)
        self.progressed.emit(1)

    @property
    def busy(self) -> bool:
        return self._runner.busy or self._explorer.busy

    def _report(self, share: float) -> None:
        if self.busy:
            self.progressed.emit(share)

    # Time

    def seek(self, position: int) -> None:
        self.reveal(position, Stage.NEW_WEIGHT)

    def reveal(self, position: int, stage: Stage) -> None:
        """Stand at a position; a `stage` short of NEW_WEIGHT shows part of the next step."""
        self.model.seek(position)
        self._work.position = max(position, 0) if self.behind else self.model.position
        if self.model.position == self.model.end:
            stage = Stage.NEW_WEIGHT
        if (self.model.position, stage) != (self.scene.position, self.scene.stage):
            self.scene = self.scene.moved_to(self.model.position).but(stage=Stage(stage))
            self.position_changed.emit()
            self.scene_changed.emit()

    def forward(self) -> None:
        position, stage = self.scene.position, self.scene.stage
        if not (self.staging or self.predicting) or stage is Stage.CHANGE:
            self.seek(position + 1)
        else:
            self.reveal(position, Stage((stage + 1) % len(Stage)))

    def backward(self) -> None:
        position, stage = self.scene.position, self.scene.stage
        if stage is not Stage.NEW_WEIGHT:
            self.reveal(position, Stage((stage - 1) % len(Stage)))
        elif position and (self.staging or self.predicting):
            self.reveal(position - 1, Stage.CHANGE)
        else:
            self.seek(position - 1)

    def finish_round(self) -> None:
        count = max(self.scene.run.count, 1)
        self.seek((self.scene.position // count + 1) * count)

    # What is shown

    def set_view(self, **changes: Any) -> None:
        """Change fields of the scene that are no part of the lesson, such as `best_fit`."""
        self.scene = self.scene.but(**changes)
        self.scene_changed.emit()

    def show_chart(self, name: str) -> None:
        if name != self.chart:
            self.chart = name
            self.chart_changed.emit()
            self._explorer.explore()

    def set_staging(self, on: bool) -> None:
        self.staging = on
        self._change_mode()

    def set_predicting(self, on: bool) -> None:
        self.predicting = on
        self.set_view(predicting=on)
        if on and self.scene.stage is Stage.NEW_WEIGHT:
            self.reveal(self.scene.position, Stage.BOTTLE)
        self._change_mode()

    def _change_mode(self) -> None:
        if not (self.staging or self.predicting):
            self.seek(self.scene.position)
        self.mode_changed.emit()

    def say(self, text: str) -> None:
        """Show a passing message."""
        self.said.emit(text)
