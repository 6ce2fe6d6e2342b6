"""Setting the weights by hand. They are the lesson's starting weights, shown at the start."""

from typing import TYPE_CHECKING
from weakref import ref

import numpy as np
from PySide6.QtCore import QObject, Signal

from wine_gui.model.by_hand import Hand, passing
from wine_gui.model.values import Floats
from wine_gui.teaching.working import Stage

if TYPE_CHECKING:
    from wine_gui.window.state.document import Document


class ByHand(QObject):
    """All that is drawn is in `scene.hand`.

    A drag only holds its weights there, and edits the lesson when it ends. So it is one undo
    entry, and costs no run a frame however long the table.
    """

    asked_for = Signal()  # the card was opened by its button or its key
    handed_back = Signal(object)  # the position to play to, or None to run as usual

    def __init__(self, document: "Document") -> None:
        super().__init__(document)
        self._document = document
        self._dragging = False
        self._put_away: tuple[Hand, ref[object], Floats] | None = None
        document.opened.connect(self._forget)
        document.position_changed.connect(self._moved)
        document.scene_changed.connect(self._follow)

    @property
    def _hand(self) -> Hand:
        """The open one, or else the last if its bottles and weights still stand."""
        lesson = self._document.lesson
        if hand := self._document.scene.hand:
            return hand
        if self._put_away:
            hand, bottles, start = self._put_away
            if bottles() is lesson.bottles and np.array_equal(start, lesson.start):
                return hand
        return Hand(lesson.start)

    def _forget(self) -> None:
        self._put_away, self._dragging = None, False

    def toggle(self) -> None:
        if self._document.scene.hand:
            self.end()
        else:
            self.begin()
            self.asked_for.emit()

    def begin(self) -> None:
        self._document.settle()
        self._show(self._hand.but(racing=False))

    def _show(self, hand: Hand) -> None:
        document = self._document
        document.stop()
        if document.predicting:
            document.set_predicting(False)
        document.seek(0)
        document.set_view(hand=hand)

    def end(self) -> None:
        document = self._document
        if hand := document.scene.hand:
            lesson = document.lesson
            self._put_away = (hand.but(held=None), ref(lesson.bottles), lesson.start)
            self._dragging = False
            document.set_view(hand=None)

    def hold(self, weights: Floats) -> None:
        """Show these weights, in mid-drag."""
        if not self._document.scene.hand:
            self._document.settle()
        self._dragging = True
        self._show(self._hand.holding(self._document.scene.lesson, weights))

    def let_go(self, gesture: int | None = None) -> None:
        document, hand = self._document, self._document.scene.hand
        if self._dragging and hand and hand.held is not None:
            document.edit(document.lesson.but(start=hand.held), "Weights by hand", gesture)
        self._dragging = False
        self._follow()

    def set(self, weights: Floats, gesture: int | None = None) -> None:
        self.hold(weights)
        self.let_go(gesture)

    def start_over(self) -> None:
        origin = self._hand.origin
        self.set(origin)
        self._document.set_view(hand=self._hand.but(best=None))

    def back_to_best(self) -> None:
        if (best := self._hand.best) is not None:
            self.set(best)

    def go_on(self) -> None:
        """Let the rule learn from the student's weights."""
        self.end()
        self._document.settle()
        self.handed_back.emit(None)

    def race(self) -> None:
        """Let the rule learn from where the student began, against their best try."""
        document, hand = self._document, self._hand
        document.edit(document.lesson.but(start=hand.origin), "Race the rule")
        document.settle()
        self._show(hand.but(held=None, racing=hand.best is not None))
        run = document.scene.run
        passed = passing(run, hand.best_miss(run.lesson) or 0, run.end)
        self.handed_back.emit(run.end if passed is None else passed)

    def _moved(self) -> None:
        """A step gives the card back to the worked step, except in a race."""
        scene = self._document.scene
        stepped = scene.position or scene.stage is not Stage.NEW_WEIGHT
        if scene.hand and stepped and not scene.hand.racing:
            self.end()

    def _follow(self) -> None:
        document, hand = self._document, self._document.scene.hand
        if hand is None or self._dragging or document.behind:
            return
        if hand.held is not None:  # the run has caught up
            document.set_view(hand=hand.but(held=None))
        elif hand.racing and not np.array_equal(hand.origin, document.lesson.start):  # an undo
            self.begin()
