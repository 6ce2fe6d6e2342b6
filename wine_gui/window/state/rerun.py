"""From a changed model to its scene: at once where that is quick, or else in the background."""

from copy import copy

from PySide6.QtCore import QObject, Signal

from wine_gui.model.lesson import Lesson
from wine_gui.model.wine_model import WineModel
from wine_gui.progress import Progress, unwatched
from wine_gui.views.scene import Scene
from wine_gui.window.state.jobs import Worker

# Up to this many units and traits, a lesson is rerun within a frame.
_QUICK_UNITS, _QUICK_TRAITS = 60_000, 64


def _is_quick(lesson: Lesson) -> bool:
    return lesson.units.size <= _QUICK_UNITS and len(lesson.traits) <= _QUICK_TRAITS


class Rerunner(QObject):
    derived = Signal(object)  # the scene
    failed = Signal(object)  # the exception

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)

    def start(self, model: WineModel, old: Scene) -> None:
        """Whatever still holds of the old scene is used again. A rerun under way is dropped."""
        model = copy(model)  # it may be edited again while another thread works on this
        model.adopt(old.run, *old.pins)

        def work(progress: Progress) -> Scene:
            if model.lesson is old.lesson:
                return old.but(pins=model.runs(progress)[1:])
            scene = Scene.of(model, progress=progress)
            model.best_fit()  # so that no view has to wait for it
            return scene

        if not all(map(_is_quick, (model.lesson, *model.pins))):
            self.worker.start(work, self.derived.emit, self.failed.emit)
            self.worker.progressed.emit(0)
            return
        self.worker.cancel()
        try:
            scene = work(unwatched)
        except Exception as error:
            self.failed.emit(error)
        else:
            self.derived.emit(scene)
