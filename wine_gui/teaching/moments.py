"""The steps worth stopping on, found from the run."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from wine_gui.model import rule
from wine_gui.model.closeness import CLOSE, close_to, settled_within
from wine_gui.model.run import Run
from wine_gui.model.verdict import Ending, Verdict, rounds_to
from wine_gui.teaching.endings import headline, stopped, why
from wine_gui.teaching.numbers import amount, rounds

_EARLY = 48
_STEPS = 3000  # firsts are looked for this far into the run
_NUMBERS = 40_000  # and no further than this many weights


class Kind(StrEnum):
    """In order of precedence, where two fall on one step."""

    BLOWS_UP = "blows up"
    SETTLED = "settled"
    CLOSE = "close"
    ENDS = "ends"  # still learning, or swinging
    OVERSHOOT = "overshoot"
    UNDOES = "undoes"
    OTHER_SIDE = "other side"

    @property
    def tone(self) -> str:
        """The name of its colour in a theme."""
        if self is Kind.BLOWS_UP:
            return "bad"
        return "good" if self in (Kind.SETTLED, Kind.CLOSE) else "warn"


FIRSTS = (Kind.OVERSHOOT, Kind.UNDOES, Kind.OTHER_SIDE)  # the moments that are about one step


@dataclass(frozen=True)
class Moment:
    kind: Kind
    position: int
    title: str
    sentence: str


def find_moments(run: Run, verdict: Verdict) -> tuple[Moment, ...]:
    """In the order in which they happen."""
    moments: list[Moment] = []
    # Most firsts come early, and an overshoot needs a correction larger than its error.
    push = run.rates * run.lesson.bottles.fit.squared_norms
    possible = 3 if run.lesson.rule.is_batch or push.max(initial=0) > 1 else 2
    for steps in (_EARLY, min(_STEPS, _NUMBERS // len(run.lesson.traits))):
        if run.end and len(moments) < possible:
            moments = _firsts(run, min(steps, run.end))
    if run.end and (last := _last(run, verdict)):
        moments.append(last)
    return tuple(sorted(moments, key=lambda each: (each.position, list(Kind).index(each.kind))))


def _last(run: Run, verdict: Verdict) -> Moment | None:
    """The moment that shows how this run ends."""
    lesson = run.lesson
    if run.blew_up:
        return Moment(Kind.BLOWS_UP, run.end, "Blown up", stopped(run))
    if verdict.ending is Ending.SETTLES:
        if not verdict.settles_in:
            return None
        sentence = f"After {rounds(verdict.settles_in)} the guesses have all but stopped moving."
        return Moment(Kind.SETTLED, verdict.settles_in * run.count, "Settled", sentence)
    if verdict.ending is Ending.CLOSE:
        count = rounds_to(run, close_to(lesson, lesson.bottles.fit.min_rmse), lesson.rounds)
        sentence = (
            f"After {rounds(count)} the typical miss is within {CLOSE:.0%} of the best fit’s."
        )
        return Moment(Kind.CLOSE, count * run.count, "Close to the best fit", sentence)
    if verdict.ending is Ending.LEARNING:
        return Moment(Kind.ENDS, run.end, "Still learning", why(lesson, verdict))
    return Moment(Kind.ENDS, run.end, headline(verdict), why(lesson, verdict))


def _firsts(run: Run, steps: int) -> list[Moment]:
    lesson = run.lesson
    weights = run.trace(0, steps)
    bottles = np.arange(steps) % run.count
    units, prices = lesson.units[bottles], lesson.prices[bottles]
    before = rule.error(prices, rule.paired_guesses(units, weights[:-1]))
    after = rule.error(prices, rule.paired_guesses(units, weights[1:]))
    # The error of each step's bottle once the next bottle has had its turn.
    later = rule.error(prices[:-1], rule.paired_guesses(units[:-1], weights[2:]))
    seen = settled_within(lesson)
    sides = np.sign(before) * (np.abs(before) > seen)

    def cost(value: float) -> str:
        return amount(value, lesson)

    moments = []
    if len(found := np.flatnonzero(sides * sides[np.abs(sides).argmax()] < 0)):
        at = int(found[0])
        side, way = ("high", "negative") if before[at] < 0 else ("low", "positive")
        sentence = (
            f"{lesson.name(bottles[at])} is guessed at {cost(prices[at] - before[at])}, against "
            f"{cost(prices[at])}. The error is {way}, and the same rule moves the weights the "
            "other way."
        )
        moments.append(Moment(Kind.OTHER_SIDE, at + 1, f"First guess that is too {side}", sentence))
    if len(found := np.flatnonzero(sides * after < -seen)):
        at = int(found[0])
        sentence = (
            f"The correction carries the guess for {lesson.name(bottles[at])} from "
            f"{cost(prices[at] - before[at])} past {cost(prices[at])}, to "
            f"{cost(prices[at] - after[at])}."
        )
        moments.append(Moment(Kind.OVERSHOOT, at + 1, "First overshoot", sentence))
    # Undone: the bottle before was corrected, and is now further from its price than that left it.
    helped = np.abs(after - before)[:-1] > seen
    if len(found := np.flatnonzero(helped & (np.abs(later) > np.abs(after[:-1]) + seen))):
        at = int(found[0])
        sentence = (
            f"Correcting {lesson.name(bottles[at + 1])} moves the guess for "
            f"{lesson.name(bottles[at])} from {cost(prices[at] - after[at])} to "
            f"{cost(prices[at] - later[at])}, away from its {cost(prices[at])}."
        )
        title = f"Undoes the {lesson.words.bottle} before"
        moments.append(Moment(Kind.UNDOES, at + 2, title, sentence))
    return moments
