"""A guide as values: its pages, the set-up that each shows, and what each asks of the student."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from wine_gui.model.by_hand import Hand
from wine_gui.model.lesson import Lesson
from wine_gui.model.verdict import Outcome
from wine_gui.teaching.working import Stage

About = Literal["card", "chart"]


class Card(StrEnum):
    """What stands above the chart."""

    STEP = "step"
    TEXTBOOK = "textbook"
    LEARNED = "learned"
    BY_HAND = "by-hand"


@dataclass(frozen=True)
class SetUp:
    """What the window shows."""

    lesson: Lesson
    step: int = 0  # the step in play, from 1; 0 is the start
    stage: Stage = Stage.NEW_WEIGHT
    chart: str = "weights"
    best_fit: bool = False
    log_error: bool = False
    card: Card = Card.STEP
    trait: int | None = None  # across, in the Line view
    pair: tuple[int, int] | None = None
    pins: tuple[Lesson, ...] = ()
    about: About | None = field(default=None, compare=False)  # of the text, not of the window

    @property
    def position(self) -> int:
        """Steps taken: one that is only part revealed does not count yet."""
        return self.step - (self.stage is not Stage.NEW_WEIGHT)

    @property
    def view(self) -> dict[str, Any]:
        """The fields of a scene that show it."""
        return {
            "best_fit": self.best_fit,
            "log_error": self.log_error,
            "pair": self.pair,
            "trait": self.trait,
            "textbook": self.card is Card.TEXTBOOK,
            "learned": self.card is Card.LEARNED,
            "hand": Hand(self.lesson.start) if self.card is Card.BY_HAND else None,
        }

    @property
    def is_about_chart(self) -> bool:
        """Rather than the card above it, for a screen that has room for only one."""
        if self.about:
            return self.about == "chart"
        whole_step = self.card is Card.STEP and self.stage is Stage.NEW_WEIGHT
        return whole_step and (self.chart != "weights" or self.step != 1)

    @property
    def moment(self) -> tuple[int, Stage]:
        """Compares as time does."""
        return self.step, self.stage


@dataclass(frozen=True, kw_only=True)
class Task:
    ask: str
    then: str
    goal: SetUp  # what `then` speaks of, and where "Show me" goes
    moves: bool  # the goal is at a later step

    def _far_enough(self, now: SetUp, end: int) -> bool:
        # A run that blows up ends early.
        return now.moment >= self.goal.moment or now.position == end


@dataclass(frozen=True, kw_only=True)
class Wait(Task):
    """Something to do in the window."""

    looks: bool  # the student must open the goal's chart
    outcome: Outcome | None  # any rate that ends so will do
    miss: float | None  # any starting weights that miss by no more will do

    def reached(self, now: SetUp, outcome: Outcome, end: int) -> SetUp | None:
        """Once the student has done it, the set-up that `then` speaks of."""
        goal = self.goal
        if self.outcome:
            goal = replace(goal, lesson=goal.lesson.but(rate=now.lesson.rate))
        if self.miss is not None and now.lesson.traits == goal.lesson.traits:
            if goal.lesson.bottles.fit.miss(now.lesson.start) > self.miss:
                return None
            goal = replace(goal, lesson=goal.lesson.but(start=now.lesson.start))
        done = (
            now.lesson == goal.lesson
            and self.outcome in (None, outcome)
            and (self._far_enough(now, end) or not self.moves)
            and (now.chart == goal.chart or not self.looks)
        )
        return goal if done else None


@dataclass(frozen=True, kw_only=True)
class Quiz(Task):
    """A number to type, or one of a few choices."""

    answer: str
    choices: tuple[str, ...]
    hints: tuple[tuple[str, str], ...]  # a wrong answer, and what to say to it
    hint: str  # for any other wrong answer

    def reached(self, now: SetUp, outcome: Outcome, end: int) -> SetUp | None:
        """A student who steps on has seen the answer."""
        seen = self.moves and now.lesson == self.goal.lesson and self._far_enough(now, end)
        return self.goal if seen else None


@dataclass(frozen=True)
class Page:
    text: str
    set_up: SetUp
    task: Wait | Quiz | None = None
    hides_verdict: bool = False
    hides_answers: bool = False  # until its task is done

    def withholds(self, done: SetUp | None, stage: Stage) -> bool:
        """Whether guesses and errors stay out of sight, with the worked step at this stage."""
        # The list must not run ahead of a page that stops short of the error.
        short = max((done or self.set_up).stage, stage) < Stage.ERROR
        return short or (self.hides_answers and not done)

    def invites(self, lesson: Lesson) -> bool:
        """Whether this is the page's lesson, but for the kind of change that the page asks for."""
        own = self.set_up.lesson
        goal = self.task.goal.lesson if isinstance(self.task, Wait) else own
        if goal.rate != own.rate:
            lesson, own = lesson.but(rate=goal.rate), own.but(rate=goal.rate)
        if lesson.traits == own.traits == goal.traits and (goal.start != own.start).any():
            lesson, own = lesson.but(start=goal.start), own.but(start=goal.start)
        return lesson in (own, goal)


@dataclass(frozen=True)
class Guide:
    title: str
    pages: tuple[Page, ...]
