"""Undo and redo: whole lessons, which share the arrays that an edit left alone."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from wine_gui.model.lesson import Lesson
from wine_gui.model.wine_model import WineModel

_MOST_STEPS = 500
_MOST_BYTES = 150_000_000  # three whole tables of the largest size
_BYTES_A_BOTTLE = 40  # its price, its name's place in a list, and what a fit keeps of it

_gestures = count(1)


def new_gesture() -> int:
    """For the edits of one drag, or one spell of typing, which are undone together."""
    return next(_gestures)


@dataclass(frozen=True)
class Entry:
    """The other side of an edit."""

    label: str
    lesson: Lesson
    position: int | None = None  # for an edit that also moved in time
    gesture: int | None = None


class History:
    """Changes a model's lesson, and calls `changed` afterwards."""

    def __init__(self, model: WineModel, changed: Callable[[], None]) -> None:
        self._model, self._changed = model, changed
        self.past: list[Entry] = []
        self.future: list[Entry] = []

    def record(self, before: Entry) -> None:
        """The model has just been edited. One gesture's edits go back together."""
        goes_on = self.past and not self.future and self.past[-1].gesture == before.gesture
        if before.gesture is None or not goes_on:
            self.past.append(before)
        self.future.clear()
        self._forget_oldest()
        self._changed()

    def undo(self) -> None:
        self._swap(self.past, self.future)

    def redo(self) -> None:
        self._swap(self.future, self.past)

    def take_back(self, lesson: Lesson) -> None:
        """Return, unannounced, to a lesson from before an edit that failed. Redo tries it again."""
        if lesson is not self._model.lesson:
            self.future.append(Entry("Edit", self._model.lesson))
            if self.past and self.past[-1].lesson is lesson:
                self.past.pop()
            self._model.lesson = lesson

    def _swap(self, source: list[Entry], sink: list[Entry]) -> None:
        if not source:
            return
        entry, model = source.pop(), self._model
        position = None if entry.position is None else model.bookmark
        sink.append(Entry(entry.label, model.lesson, position))
        model.lesson = entry.lesson
        if entry.position is not None:
            model.bookmark = entry.position
        self._changed()

    def _forget_oldest(self) -> None:
        """The latest edit can always be undone, however large."""
        counted = {id(array) for array, _ in _arrays(self._model.lesson)}
        size = 0
        for age, entry in enumerate(reversed(self.past)):
            for array, length in _arrays(entry.lesson):
                if id(array) not in counted:
                    counted.add(id(array))
                    size += length
            if age >= _MOST_STEPS or (age and size > _MOST_BYTES):
                del self.past[:-age]
                return


def _arrays(lesson: Lesson) -> list[tuple[object, int]]:
    """What a lesson may share with its neighbours in the history, and the bytes of each."""
    shared: list[tuple[object, int]] = []
    for bottles in (lesson.bottles, lesson.unseen):
        shared.append((bottles.units, bottles.units.nbytes))
        shared.append((bottles, _BYTES_A_BOTTLE * len(bottles)))
    return shared
