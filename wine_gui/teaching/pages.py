"""A guide as values: its pages, the set-up that each shows, and what each waits for."""

from dataclasses import dataclass, replace

from wine_gui.model.lesson import Lesson
from wine_gui.model.verdict import Outcome
from wine_gui.teaching.working import Stage


@dataclass(frozen=True)
class SetUp:
    """What the window shows."""

    lesson: Lesson
    step: int = 0  # the step in play, from 1; 0 is the start
    stage: Stage = Stage.NEW_WEIGHT
    chart: str = "weights"
    best_fit: bool = False
    log_error: bool = False
    pair: tuple[int, int] | None = None
    pins: tuple[Lesson, ...] = ()

    @property
    def position(self) -> int:
        """Steps taken: one that is only part revealed does not count yet."""
        return self.step - (self.stage is not Stage.NEW_WEIGHT)


@dataclass(frozen=True)
class Wait:
    ask: str
    then: str
    goal: SetUp  # where "Show me" goes
    moves: bool  # the student must get as far as the goal's step
    looks: bool  # the student must open the goal's chart
    outcome: Outcome | None  # any rate that ends so will do

    def reached(self, now: SetUp, outcome: Outcome, end: int) -> SetUp | None:
        """Once the student has done it, the set-up that `then` speaks of."""
        goal = self.goal
        if self.outcome:
            goal = replace(goal, lesson=goal.lesson.but(rate=now.lesson.rate))
        # A run that blows up ends early.
        far = (now.step, now.stage) >= (goal.step, goal.stage) or now.position == end
        done = (
            now.lesson == goal.lesson
            and self.outcome in (None, outcome)
            and (far or not self.moves)
            and (now.chart == goal.chart or not self.looks)
        )
        return goal if done else None


@dataclass(frozen=True)
class Page:
    text: str
    set_up: SetUp
    wait: Wait | None = None

    def expects(self, lesson: Lesson) -> bool:
        """Whether this is the page's lesson, but for any change that the page asks for."""
        own = self.set_up.lesson
        goal = self.wait.goal.lesson if self.wait else own
        if goal.rate != own.rate:
            return lesson.but(rate=goal.rate) in (own.but(rate=goal.rate), goal)
        return lesson in (own, goal)


@dataclass(frozen=True)
class Guide:
    title: str
    pages: tuple[Page, ...]
