"""Everything that a view draws, as one value: the model at one moment, and how it is looked at."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from wine_gui.model.by_hand import Hand
from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks, Trial, find_marks, sweep
from wine_gui.model.run import Run, Step
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Verdict
from wine_gui.model.wine_model import WineModel
from wine_gui.progress import Progress, part, unwatched
from wine_gui.teaching.moments import Moment, find_moments
from wine_gui.teaching.working import Stage


@dataclass(frozen=True, eq=False)
class Scene:
    run: Run
    verdict: Verdict
    moments: tuple[Moment, ...]
    position: int = 0
    # Short of NEW_WEIGHT, the worked step shows part of the step after `position`.
    stage: Stage = Stage.NEW_WEIGHT
    answered: int = 0  # at ERROR, how many rows' changes a student has already given
    predicting: bool = False  # predict, then reveal
    guided: bool = False  # a guide is open, and says what to do
    goal: int | None = None  # the position that a guide asks the student to play to
    asking: bool = False  # a guide's question is open
    hides_verdict: bool = False  # a guide asks how the run ends: no badge, no marks on the sliders
    textbook: bool = False  # the step is also shown in the usual symbols
    learned: bool | None = None  # what it learned, in the step's place; None: at the run's end
    r_squared: bool = False
    pins: tuple[Run, ...] = ()
    best_fit: bool = False
    log_error: bool = False
    pair: tuple[int, int] | None = None  # the landscape's two traits; None lets it choose
    trait: int | None = None  # the one across in the Line view; None lets it choose
    hand: Hand | None = None  # while the weights are set by hand, or raced against
    picked: str = ""  # the name of the line that stands out on a chart over time
    zoom: tuple[int, int] | None = None  # the positions on a time axis
    horizon: int | None = None  # hold the axes as they would be at this position
    marks: Marks | None = None
    trials: tuple[Trial, ...] | None = None  # None until the rates have been tried

    @classmethod
    def of(
        cls, shown: WineModel | Lesson, position: int = 0, progress: Progress = unwatched
    ) -> "Scene":
        """A model as it stands, or a lesson at a position."""
        model = shown if isinstance(shown, WineModel) else WineModel(shown, position=position)
        run, *pins = model.runs(progress)
        verdict = model.verdict()
        return cls(run, verdict, find_moments(run, verdict), model.position, pins=tuple(pins))

    def rerun(self, new: "Scene", position: int) -> "Scene":
        """The new scene's runs, looked at in this one's way."""
        same_traits = self.lesson.traits == new.lesson.traits
        same_units = same_traits and self.lesson.scaled == new.lesson.scaled
        return self.but(
            run=new.run,
            verdict=new.verdict,
            moments=new.moments,
            pins=new.pins,
            position=position,
            stage=self.stage if position < new.run.end else Stage.NEW_WEIGHT,
            pair=self.pair if same_traits else None,
            trait=self.trait if same_traits else None,
            hand=self.hand if same_units else None,
        )

    def but(self, **changes: Any) -> "Scene":
        return replace(self, **changes)

    def moved_to(self, position: int, stage: Stage) -> "Scene":
        """A zoomed axis turns its page to keep up, and the start ends the zoom."""
        zoom = self.zoom
        if zoom and position != self.position and not zoom[0] <= position <= zoom[1]:
            span = zoom[1] - zoom[0]
            lead = span // 4 if position > zoom[1] else span - span // 4
            first = max(0, min(position - lead, self.run.end - span))
            zoom = (first, first + span) if position else None
        # Once asked for, what it learned stays until the start, or until a step is staged.
        learned = True if self.learned and position and self.stage is Stage.NEW_WEIGHT else None
        if self.stage is Stage.CHANGE and position == self.position + 1 == self.run.end:
            learned = False  # the last step's last stage is still to be seen
        return self.but(position=position, stage=stage, zoom=zoom, learned=learned)

    def with_rates(self, progress: Progress = unwatched) -> "Scene":
        """With what the learning-rate view needs."""
        if self.trials is not None:
            return self
        marks = self.marks or find_marks(self.lesson, part(progress, 0, 0.5))
        trials = sweep(self.lesson, marks, part(progress, 0.5, 1)) if marks else []
        return self.but(marks=marks, trials=tuple(trials))

    @property
    def lesson(self) -> Lesson:
        return self.run.lesson

    @property
    def withholds(self) -> bool:
        """Whether guesses, errors and changes are the student's to work out.

        Only the worked step may then show them, and only as far as its stage. Between two
        predictions it stays true, since the errors of that moment are the next answers.
        """
        return self.asking or self.predicting

    @property
    def told_moments(self) -> tuple[Moment, ...]:
        """Those still to come would answer a question, or say how the run ends."""
        if self.withholds or self.hides_verdict:
            return tuple(each for each in self.moments if each.position <= self.position)
        return self.moments

    @property
    def shows_learned(self) -> bool:
        """A run that blows up has learned nothing, so its last step stays."""
        if self.stage is not Stage.NEW_WEIGHT:
            return False
        if self.learned is not None:
            return self.learned
        return 0 < self.position == self.run.end and not (self.withholds or self.run.blew_up)

    @cached_property
    def weights(self) -> Floats:
        if self.hand and self.hand.held is not None:
            return self.hand.held
        return self.run.weights(self.position)

    @cached_property
    def last_step(self) -> Step | None:
        """The step that led to the position; charts show this one."""
        return self.run.step(self.position) if self.position else None

    @cached_property
    def step(self) -> Step | None:
        """The step in play, which may be only part revealed."""
        return (
            self.last_step if self.stage is Stage.NEW_WEIGHT else self.run.step(self.position + 1)
        )

    @property
    def moment(self) -> Moment | None:
        if self.stage is not Stage.NEW_WEIGHT:
            return None
        return next((each for each in self.moments if each.position == self.position), None)
