"""The model that the window, the command line and programs all drive."""

from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.run import Run, Step
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Verdict, judge


class WineModel:
    """A lesson and a position in its run. Without a lesson, the built-in one."""

    def __init__(self, lesson: Lesson | Run | None = None) -> None:
        self.course = lesson if isinstance(lesson, Run) else Run(lesson or built_in())
        self._position = 0

    @property
    def lesson(self) -> Lesson:
        return self.course.lesson

    @property
    def position(self) -> int:
        """Steps taken."""
        return self._position

    @property
    def end(self) -> int:
        """The last position: all the rounds, or the step at which the run blows up."""
        return self.course.end

    @property
    def weights(self) -> Floats:
        return self.course.weights(self._position)

    @property
    def last_step(self) -> Step | None:
        return self.course.step(self._position) if self._position else None

    def seek(self, position: int) -> None:
        """Go to a position, or to the nearer end of the run if it lies outside."""
        self._position = max(0, min(int(position), self.end))

    def step(self) -> Step | None:
        """Take the next bottle. At the end of the run, nothing happens and this is None."""
        if self._position == self.end:
            return None
        self._position += 1
        return self.last_step

    def back(self) -> None:
        self.seek(self._position - 1)

    def run(self) -> None:
        self.seek(self.end)

    def reset(self) -> None:
        self.seek(0)

    def weights_by_round(self) -> Floats:
        """(rounds + 1) × traits; row 0 is the start. Past a float's range, rows are not finite."""
        return self.course.weights_by_round()

    def verdict(self) -> Verdict:
        return judge(self.course)

    def best_fit(self) -> Floats:
        """The least-squares weights; where many fit equally, those nearest the start."""
        return self.lesson.bottles.fit.best(self.lesson.start)
