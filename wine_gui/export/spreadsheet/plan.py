"""How much of a run the spreadsheet holds, and where everything goes. Cells count from 0."""

from functools import cached_property

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from wine_gui.model.closeness import close_to
from wine_gui.model.rates import highest_calm_rate, sure_rate
from wine_gui.model.round_numbers import round_index, round_number
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, quietly
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import precise, rounds

INPUTS, STEPS = "Lesson", "Steps"  # the two sheets
RATE = "learning_rate"  # the name of its cell
# Within these, a browser's spreadsheet on a school laptop has little to work out after a change.
MOST_STEPS, MOST_FORMULAS = 5_000, 120_000
CHART_ROWS = 19
_CHART_BESIDE = 5  # traits; with more, the chart would be off the screen, so it goes on top


def cell(row: int, column: int) -> str:
    return f"{xl_col_to_name(column)}{row + 1}"


def fixed(row: int, column: int) -> str:
    """A reference that stays put when a student fills a formula down."""
    return f"${xl_col_to_name(column)}${row + 1}"


@quietly
def _quick_enough(run: Run, steps: int) -> Run:
    """The run, at a higher rate if its own would leave the learning beyond the last row.

    A rate at which the whole run fails is kept, since failing may be the point of the lesson.
    """
    lesson, fit = run.lesson, run.lesson.bottles.fit
    goal, sure = close_to(lesson, fit.min_rmse), sure_rate(lesson)
    if steps >= run.end or not (sure and lesson.rate) or not fit.miss(run.weights(run.end)) <= goal:
        return run
    higher = range(round_index(lesson.rate) + 1, round_index(highest_calm_rate(sure)) + 1)
    best, least = run, fit.miss(run.weights(steps))
    for index in higher:
        if least <= goal:
            break
        quicker = Run(lesson.but(rate=round_number(index)))
        if (miss := fit.miss(quicker.weights(steps))) < least:
            best, least = quicker, miss
    return best


class Plan:
    def __init__(self, run: Run) -> None:
        self.run, self.lesson = run, run.lesson
        lesson, self.traits = run.lesson, len(run.lesson.traits)
        self.scaled = any(lesson.scaled)
        self.steps = self._steps()
        self.whole_run, self.run = run, _quick_enough(run, self.steps)
        self.lesson = self.run.lesson
        # Those that the steps reach, then the unseen ones.
        reached = min(run.count, self.steps)
        unseen = range(run.count, run.count + min(len(lesson.unseen), self._most()))
        self.bottles = [*range(reached), *unseen]

        # The sheet of inputs has a column for the name, the price, and each trait.
        self.first_trait = 2
        self.chart_beside = self.traits <= _CHART_BESIDE
        self.rate_row = 5
        self.miss_row = 6
        self.traits_row = 8 + bool(lesson.unseen)
        if not self.chart_beside:
            self.traits_row += CHART_ROWS - 4
        self.start_row, self.end_row = self.traits_row + 1, self.traits_row + 2
        self.slope_row, self.origin_row, self.span_row = (self.end_row + n for n in (1, 2, 3))
        self.bottles_row = (self.span_row if self.scaled else self.end_row) + 3

        # The sheet of steps has two rows of headings, the start, and then the steps.
        self.zero_row = 2
        self.price, self.units = 3, 4
        self.guess = self.units + self.traits
        self.error = self.guess + 1
        self.squares = None if lesson.rule.has_rate else self.error + 1
        self.changes = (self.squares or self.error) + 1
        self.weights = self.changes + self.traits

    def _most(self) -> int:
        return min(MOST_STEPS, MOST_FORMULAS // (3 * self.traits + 3))

    def _steps(self) -> int:
        """All the rounds, even of a run that blows up: a student may choose a better rate."""
        lesson, count, most = self.lesson, self.run.count, self._most()
        lesson.require_bottles("A live spreadsheet")
        if count <= most:
            return min(lesson.rounds, most // count) * count
        if lesson.rule.is_batch:
            raise Refusal(
                f"A live spreadsheet of this lesson holds {most:,} steps, and with “"
                f"{lesson.rule.label}” no weight moves until step {count:,}. Choose another rule."
            )
        return most

    @property
    def extent(self) -> str:
        count, all_rounds = self.run.count, self.lesson.rounds
        if self.steps == all_rounds * count:
            return f"It holds the whole run: {rounds(all_rounds)}, to step {self.steps:,}."
        reach = f"step {self.steps:,}"
        if self.steps >= count:
            return (
                f"It stops at {reach}, after {self.steps // count:,} of the {all_rounds:,} rounds."
            )
        return f"It stops at {reach}, partway through the {self.lesson.words.count(count)}."

    @property
    def rate_note(self) -> str:
        if self.run is self.whole_run:
            return ""
        own = precise(self.whole_run.lesson.rate)
        return (
            f"To learn in so few steps, its rate is {precise(self.lesson.rate)}. Type the "
            f"lesson’s own, {own}, to get the app’s steps."
        )

    def bottle_row(self, listed: int) -> int:
        """The row of the inputs that holds one of `bottles`, by its place in that list."""
        heading = 2 if self.bottles[listed] >= self.run.count else 0
        return self.bottles_row + 1 + listed + heading

    @cached_property
    @quietly
    def history(self) -> Floats:
        """The weights at each position. Past a float's range, they are not finite."""
        return np.asarray(self.run.trace(0, self.steps))
