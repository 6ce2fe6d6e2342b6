"""Keeps words and numbers from being rewritten faster than anyone can read them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

PLAYBACK = "playback"  # as the cause of a hurry
_TURN_MS = 32  # every other frame, so that each of three panels has ten turns a second
_PUT_OFF_MS, _PATIENCE = 10, 3  # a turn makes way for so long, and so many times at most


class Pace(QObject):
    """While something hurries the scene along, the chart has every frame, and text takes turns.

    Text is never more than a round of turns behind, and is exact as soon as the hurry ends.
    """

    def __init__(self, parent: QObject, urgent: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._urgent = urgent
        self._causes: set[str] = set()
        self._due: list[Callable[[], object]] = []
        self._put_off = 0
        self._turns = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._turns.timeout.connect(self._take_turn)

    @property
    def waiting(self) -> int:
        """How many have yet to take their turn."""
        return len(self._due)

    def hurry(self, cause: str, on: bool) -> None:
        """Such as fast playback, or a drag. The hurry ends when every cause has."""
        if on:
            self._causes.add(cause)
            return
        self._causes.discard(cause)
        while self._due and not self._causes:
            self._take_turn()

    @property
    def playing_fast(self) -> bool:
        """Whether playback is too fast for anyone to follow single steps."""
        return PLAYBACK in self._causes

    def in_turn(self, refresh: Callable[[], object]) -> None:
        """Call it now or, in a hurry, when its turn comes."""
        if not self._causes or self._urgent():
            refresh()
        elif refresh not in self._due:
            self._due.append(refresh)
            if not self._turns.isActive():
                self._turns.start(_TURN_MS)

    def make_way(self) -> None:
        """This frame has had a rerun to do, so a turn that is due waits for a lighter one."""
        if 0 <= self._turns.remainingTime() < _PUT_OFF_MS and self._put_off < _PATIENCE:
            self._put_off += 1
            self._turns.start(_PUT_OFF_MS)

    def _take_turn(self) -> None:
        refresh, self._put_off = self._due.pop(0), 0
        if self._due:
            self._turns.start(_TURN_MS)
        else:
            self._turns.stop()
        refresh()
