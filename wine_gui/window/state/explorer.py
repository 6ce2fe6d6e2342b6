"""Tries other learning rates in the background, for the slider's marks and the rate view."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from wine_gui.model.rates import find_marks
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene
from wine_gui.window.state.jobs import Worker


class Explorer(QObject):
    """`wanted` gives the present scene, and whether its trials are needed as well as its marks."""

    found = Signal(object)  # a scene whose marks and trials hold for the present one
    failed = Signal(object)

    def __init__(self, parent: QObject, wanted: Callable[[], tuple[Scene, bool]]) -> None:
        super().__init__(parent)
        self._wanted = wanted
        self.worker = Worker(self)
        self._asked: set[bool] = set()
        # A moment's wait lets the edit be painted first, and a burst of edits end.
        self._later = QTimer(self, singleShot=True, interval=30)
        self._later.timeout.connect(self.explore)
        self._later.start()

    @property
    def busy(self) -> bool:
        return self.worker.busy or self._later.isActive()

    def carry_over(self, old: Scene, new: Scene) -> Scene:
        """The new scene with whatever of the old one's findings still holds."""
        before, after = old.lesson, new.lesson
        marks = before.bottles is after.bottles and before.rule is after.rule
        trials = marks and before.rounds == after.rounds and (before.start == after.start).all()
        if not trials:
            self.worker.cancel()
            self._asked.clear()
            self._later.start()
        return new.but(marks=old.marks if marks else None, trials=old.trials if trials else None)

    def explore(self) -> None:
        scene, trials = self._wanted()
        if (scene.trials if trials else scene.marks) is not None or self._asked & {trials, True}:
            return
        self._asked.add(trials)

        def work(progress: Progress) -> Scene:
            if not trials:
                return scene.but(marks=find_marks(scene.lesson, progress))
            from wine_gui.views.plots.rate import prepare

            found = scene.with_rates(progress)
            prepare(found)
            return found

        self.worker.start(work, self.found.emit, self.failed.emit)

    def close(self) -> None:
        self._later.stop()
        self.worker.close()
