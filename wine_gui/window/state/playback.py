"""Run and Pause: one timer that seeks."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from wine_gui.window.state.document import Document

# The button's text and the menu's. A plain number is steps a second.
SPEEDS = {
    "1×": "One a second",
    "3×": "Three a second",
    "10×": "Ten a second",
    "60×": "Sixty a second",
    "10 s": "The whole run in ten seconds",
    "All": "The whole run at once",
}
_RACE_SECONDS = 8
_READABLE = 3  # steps a second


class Playback(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.speed = "1×"
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._clock = QElapsedTimer()
        self._owed = 0.0  # steps that are due but not yet taken
        self._goal: int | None = None  # where a run that sets its own pace stops
        document.stopped.connect(self.pause)
        document.by_hand.handed_back.connect(self._play_to)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            self._start()

    def _play_to(self, goal: int) -> None:
        self._goal = goal
        self._start()

    def pause(self) -> None:
        self._goal, self._document.racing = None, False
        if self.running:
            self._timer.stop()
            self.changed.emit()

    def set_speed(self, speed: str) -> None:
        self.speed, self._goal = speed, None
        if self.running:
            self._start()
        self.changed.emit()

    def _per_second(self) -> float:
        if self._goal is not None:
            return max(self._goal / _RACE_SECONDS, 2)
        if self.speed.endswith("×"):
            return float(self.speed[:-1])
        return max(self._document.scene.run.end / 10, 1)

    def _start(self) -> None:
        if self._document.predicting:  # running would answer every question
            self._document.set_predicting(False)
        self._owed = self._document.scene.run.end if self.speed == "All" else 1
        self._document.racing = self._per_second() > _READABLE
        self._clock.start()
        self._timer.start(max(16, round(1000 / self._per_second())))
        self.changed.emit()
        self._tick()

    def _tick(self) -> None:
        document = self._document
        self._owed += self._clock.restart() / 1000 * self._per_second()
        steps = round(self._owed)
        self._owed -= steps
        last = document.scene.run.end if self._goal is None else self._goal
        if steps:
            document.seek(min(document.scene.position + steps, last))
        if document.scene.position >= min(last, document.scene.run.end):
            self.pause()
