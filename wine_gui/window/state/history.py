"""Undo entries that hold only the bottles that differ, so long tables stay light."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QUndoCommand

from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson

Way = Callable[[Lesson], Lesson]


def _shared(ours: Bottles, theirs: Bottles, direction: int, most: int) -> int:
    """How many bottles the two have in common at the front (1) or the back (−1)."""
    for own, other in (
        (ours.prices[:, None], theirs.prices[:, None]),
        (ours.units, theirs.units),
        (ours.examples[:, None], theirs.examples[:, None]),
        (np.array(ours.names, object)[:, None], np.array(theirs.names, object)[:, None]),
    ):
        same = (own[::direction][:most] == other[::direction][:most]).all(axis=1)
        most = most if same.all() else int(same.argmin())
    return most


def _way(start: Lesson, goal: Lesson) -> Way:
    """How to get from one lesson to the other without keeping either."""
    ours, theirs = start.bottles, goal.bottles
    if len(start.traits) != len(goal.traits):
        return lambda _: goal
    bare = goal.but(bottles=theirs.take([]))
    if ours is theirs:
        return lambda lesson: bare.but(bottles=lesson.bottles)
    most = min(len(ours), len(theirs))
    front = _shared(ours, theirs, 1, most)
    back = _shared(ours, theirs, -1, most - front)
    middle, end = theirs.take(np.arange(front, len(theirs) - back)), len(ours) - back
    return _splicing(bare, front, end, middle)


def _splicing(bare: Lesson, front: int, end: int, middle: Bottles) -> Way:
    return lambda lesson: bare.but(bottles=lesson.bottles.splice(front, end, middle))


class Edit(QUndoCommand):
    """Swaps the present lesson for another; undoing and redoing are the same swap."""

    def __init__(
        self,
        label: str,
        goal: Lesson,
        present: Callable[[], Lesson],
        show: Callable[[Lesson], None],
        gesture: int | None,
    ) -> None:
        super().__init__(label)
        self._way: Way = lambda _: goal
        self._present, self._show, self._gesture = present, show, gesture

    def redo(self) -> None:
        present = self._present()
        other = self._way(present)
        self._way = _way(other, present)
        self._show(other)

    def undo(self) -> None:
        self.redo()

    def id(self) -> int:
        return -1 if self._gesture is None else self._gesture

    def mergeWith(self, other: QUndoCommand) -> bool:
        """A gesture leaves the bottles alone, so the way back from its first edit still holds."""
        return True
