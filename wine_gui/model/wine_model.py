"""The model that the window, the command line and programs all drive."""

from collections.abc import Iterable

from wine_gui import limits
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.model.run import Run, Step
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Verdict, judge
from wine_gui.progress import Progress, unwatched


class WineModel:
    """A lesson, its run, a position in the run, and pinned runs to compare it with.

    Without a lesson, the built-in one. A run is worked out when it is first needed, so changing
    the lesson is always quick.
    """

    def __init__(
        self, lesson: Lesson | None = None, pins: Iterable[Lesson] = (), position: int = 0
    ) -> None:
        self.lesson = lesson or built_in()
        self.pins = tuple(pins)
        # The position as asked for: an edit that shortens the run does not forget it.
        self.bookmark = max(0, int(position))
        self._runs: tuple[Run, ...] = ()

    # The lesson and its pins

    def pin(self) -> None:
        """Keep this run to compare with, in place of the oldest if there is no room."""
        others = [pin for pin in self.pins if pin != self.lesson]
        self.pins = (*others, self.lesson)[-limits.PINS :]

    def continue_from_here(self) -> None:
        """Make the present weights the start."""
        self.lesson, self.bookmark = self.lesson.but(start=self.weights), 0

    # Their runs

    @property
    def course(self) -> Run:
        """The lesson's run."""
        return self._run_of(self.lesson)

    def runs(self, progress: Progress = unwatched) -> tuple[Run, ...]:
        """The lesson's run, and then the pinned ones."""
        return tuple(self._run_of(lesson, progress) for lesson in (self.lesson, *self.pins))

    def adopt(self, *runs: Run) -> None:
        """Take runs that a copy has worked out, and let go of those that no longer apply."""
        lessons = {id(lesson) for lesson in (self.lesson, *self.pins)}
        known = {id(run.lesson): run for run in (*self._runs, *runs)}
        self._runs = tuple(run for key, run in known.items() if key in lessons)

    def _run_of(self, lesson: Lesson, progress: Progress = unwatched) -> Run:
        for run in self._runs:
            if run.lesson is lesson:
                return run
        run = Run(lesson, progress)
        self.adopt(run)
        return run

    # Where it stands

    @property
    def position(self) -> int:
        """Steps taken."""
        return min(self.bookmark, self.end)

    @property
    def end(self) -> int:
        """The last position: all the rounds, or the step at which the run blows up."""
        return self.course.end

    @property
    def weights(self) -> Floats:
        return self.course.weights(self.position)

    @property
    def last_step(self) -> Step | None:
        return self.course.step(self.position) if self.position else None

    def seek(self, position: int) -> None:
        """Go to a position, or to the nearer end of the run if it lies outside."""
        self.bookmark = max(0, min(int(position), self.end))

    def step(self) -> Step | None:
        """Take the next bottle. At the end of the run, nothing happens and this is None."""
        if self.position == self.end:
            return None
        self.seek(self.position + 1)
        return self.last_step

    def back(self) -> None:
        self.seek(self.position - 1)

    def run(self) -> None:
        self.seek(self.end)

    def reset(self) -> None:
        self.seek(0)

    # The whole run

    def weights_by_round(self) -> Floats:
        """(rounds + 1) × traits; row 0 is the start. Past a float's range, rows are not finite."""
        return self.course.weights_by_round()

    def verdict(self) -> Verdict:
        return judge(self.course)

    def best_fit(self) -> Floats:
        """The least-squares weights; where many fit equally, those nearest the start."""
        return self.lesson.bottles.fit.best(self.lesson.start)
