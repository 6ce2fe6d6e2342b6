"""Run and Pause: one timer that seeks."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from wine_gui.model.lesson import Lesson
from wine_gui.window.state.document import Document
from wine_gui.window.state.pace import PLAYBACK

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
_FRAME = 16  # milliseconds
_EASE = 2.5  # a whole run starts slowly, since its first rounds are when the most is learned
_FEW = 12  # bottles that a class would follow one by one


def _speed_for(lesson: Lesson) -> str:
    """A few bottles are there to be followed, and a prepared table to be watched as a whole."""
    prepared = any(lesson.scaled) or (lesson.base_price and not lesson.start.any())
    return "10 s" if prepared or len(lesson.bottles) > _FEW else "1×"


class Playback(QObject):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._chosen: str | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._clock = QElapsedTimer()
        self._owed = 0.0  # steps that are due but not yet taken
        self._goal: int | None = None  # where a run that sets its own pace stops
        document.stopped.connect(self.pause)
        document.opened.connect(self._forget_speed)
        document.lesson_changed.connect(self.changed)  # the speed that suits it may differ
        document.by_hand.handed_back.connect(self._play_to)

    @property
    def speed(self) -> str:
        return self._chosen or _speed_for(self._document.lesson)

    def _forget_speed(self) -> None:
        self._chosen = None

    def shift(self, notches: int) -> None:
        """To a faster or a slower speed, short of the one that leaves nothing to watch."""
        speeds = list(SPEEDS)
        self.set_speed(speeds[max(0, min(speeds.index(self.speed) + notches, len(speeds) - 2))])
        self._document.say(SPEEDS[self.speed])

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            # At one step a second, a guide's "go on to round 30" would take minutes.
            self._play_to(None if self._chosen else self._document.scene.goal)

    def _play_to(self, goal: int | None) -> None:
        self._goal = goal
        self._start()

    def pause(self) -> None:
        self._goal = None
        self._document.pace.hurry(PLAYBACK, False)
        if self.running:
            self._timer.stop()
            self.changed.emit()

    def set_speed(self, speed: str) -> None:
        self._chosen, self._goal = speed, None
        if self.running:
            self._start()
        self.changed.emit()

    def _per_second(self) -> float:
        if self._goal is not None:
            return max(self._goal / _RACE_SECONDS, 2)
        if self.speed.endswith("×"):
            return float(self.speed[:-1])
        scene = self._document.scene
        share = max(scene.position, 1) / max(scene.run.end, 1)
        # The slope of position = end × (time ÷ 10 s) ^ _EASE.
        return max(_EASE * scene.run.end / 10 * float(share ** (1 - 1 / _EASE)), 1)

    def _start(self) -> None:
        if self._document.predicting:  # running would answer every question
            self._document.set_predicting(False)
        self._owed = self._document.scene.run.end if self.speed == "All" else 1
        self._clock.start()
        self._timer.start()
        self.changed.emit()
        self._tick()

    def _tick(self) -> None:
        document = self._document
        pace = self._per_second()
        document.pace.hurry(PLAYBACK, pace > _READABLE)
        if (interval := max(_FRAME, round(1000 / pace))) != self._timer.interval():
            self._timer.setInterval(interval)
        self._owed += self._clock.restart() / 1000 * pace
        steps = round(self._owed)
        self._owed -= steps
        last = document.scene.run.end if self._goal is None else self._goal
        if steps:
            document.seek(min(document.scene.position + steps, last))
        if document.scene.position >= min(last, document.scene.run.end):
            self.pause()
