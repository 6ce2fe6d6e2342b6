"""What would be lost if a lesson were closed."""

from collections.abc import Callable

from wine_gui.files.atomic import File
from wine_gui.files.lesson_file import Saved
from wine_gui.model.wine_model import WineModel
from wine_gui.window.state.history import History


class Work:
    """The user's own lesson, or a guide's. `changed` is called after each edit, undo and redo."""

    def __init__(self, model: WineModel, changed: Callable[[], None]) -> None:
        self.model = model
        self.history = History(model, changed)
        self.file: File | None = None
        self.safe: Saved | None = self.saved  # what could be had again, from a file or a menu

    @property
    def saved(self) -> Saved:
        return Saved(self.model.lesson, self.model.pins, self.model.bookmark)

    @property
    def modified(self) -> bool:
        safe, model = self.safe, self.model
        return safe is None or (safe.lesson, safe.pins) != (model.lesson, model.pins)
