"""A guide in progress: which page is open, whether its task is done, and the set-up it shows."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from wine_gui.teaching import coaching
from wine_gui.teaching.pages import Guide, Page, Quiz, SetUp, Wait
from wine_gui.teaching.shelf import guide_after
from wine_gui.teaching.working import Stage
from wine_gui.window.state.document import Document


class Tour(QObject):
    changed = Signal()  # anything that the panel shows may differ

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.guide: Guide | None = None
        self.following: Path | None = None  # the guide to offer at the end
        self.number = 0
        self.done: SetUp | None = None  # once the task is done, what the page then speaks of
        # How the user's own lesson was being shown: where it stood, and its scene's fields.
        self._own_view: tuple[SetUp, dict[str, Any]] | None = None
        self.turning = False
        document.scene_changed.connect(self._follow)
        document.chart_changed.connect(self._follow)
        document.brought_back.connect(self._ended)

    @property
    def page(self) -> Page:
        assert self.guide
        return self.guide.pages[self.number]

    @property
    def told(self) -> SetUp:
        """What the text on screen speaks of."""
        return self.done or self.page.set_up

    @property
    def on_last_page(self) -> bool:
        return self.guide is not None and self.number == len(self.guide.pages) - 1

    @property
    def open_task(self) -> Wait | Quiz | None:
        return None if self.done or not self.guide else self.page.task

    def begin(self, guide: Guide, path: Path) -> None:
        document = self._document
        document.bring_back()
        document.set_predicting(False)  # first, so that it is not part of what is put back
        now = self._on_screen()
        self._own_view = now, {name: getattr(document.scene, name) for name in now.view}
        document.set_aside()
        self.guide, self.following = guide, guide_after(path)
        self.turn_to(0)

    def turn_to(self, number: int) -> None:
        self.number, self.done = number, None
        self.restore()

    def complete(self) -> None:
        """Go where the task leads, because it was answered or the student asks to be shown."""
        if task := self.open_task:
            self.done = task.goal
            self.restore()

    def restore(self) -> None:
        set_up = self.told
        self.turning = True  # so that no half-made set-up is taken for the student's doing
        try:
            self._document.turn_page(set_up.lesson, set_up.pins)
            self.look(set_up)
            self._tell_scene()
            if not set_up.step:
                self._document.select(0)
        finally:
            self.turning = False
        self._follow()

    def look(self, set_up: SetUp) -> None:
        """Show the open lesson as this set-up does."""
        document = self._document
        document.stop()
        if document.predicting:  # the guide asks its own questions
            document.set_predicting(False)
        document.settle()
        document.reveal(set_up.position, set_up.stage)
        document.set_view(**set_up.view, zoom=None)
        document.show_chart(set_up.chart)

    def _on_screen(self) -> SetUp:
        document, scene = self._document, self._document.scene
        return SetUp(
            scene.lesson,
            step=scene.position + (scene.stage is not Stage.NEW_WEIGHT),
            stage=scene.stage,
            chart=document.chart,
        )

    def _tell_scene(self) -> None:
        """What to hide, and where Run should stop."""
        scene, guided, task = self._document.scene, self.guide is not None, self.open_task
        ahead = isinstance(task, Wait) and task.moves and scene.position < task.goal.position
        wanted = {
            "guided": guided,
            "goal": task.goal.position if task and ahead else None,
            "asking": guided and self.page.withholds(self.done, scene.stage),
            "hides_verdict": guided and self.page.hides_verdict,
        }
        if any(getattr(scene, name) != value for name, value in wanted.items()):
            self._document.set_view(**wanted)

    def _follow(self) -> None:
        if self.guide is None or self.turning:
            return
        document, scene, page = self._document, self._document.scene, self.page
        now = self._on_screen()
        reached = page.task and page.task.reached(now, scene.verdict.outcome, scene.run.end)
        if reached and reached != self.done:
            first, self.done = self.done is None, reached
            if first and page.task and page.task.moves:
                document.stop()  # a run pauses where the text takes it up
        self._tell_scene()
        if page.invites(document.lesson):
            document.excuse_edits()
        self.changed.emit()

    def _ended(self) -> None:
        """Opening a file ends a guide too."""
        own, self._own_view, self.guide, self.done = self._own_view, None, None, None
        self._tell_scene()
        if own:
            self.look(own[0])
            self._document.set_view(**own[1])
        self.changed.emit()

    def remark(self) -> tuple[str, bool]:
        """What to say of the student's doings, and whether the page can be put back."""
        scene, page, now = self._document.scene, self.page, self._on_screen()
        told, task = self.told, self.open_task
        if isinstance(task, Wait) and page.invites(now.lesson):
            if task.moves or now.step == told.step:
                return coaching.near_miss(task, told, now, scene.verdict.outcome), False
        elif now.lesson != told.lesson:
            return coaching.edited(told.lesson, now.lesson), True
        remark = coaching.moved(told, now, scene.run.end)
        return remark, bool(remark)
