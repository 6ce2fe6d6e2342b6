"""What a guide says beside its pages: how to do a task, how near a try was, and what changed."""

from collections.abc import Callable

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.values import Flags
from wine_gui.model.verdict import Outcome
from wine_gui.teaching.numbers import amount, listed, precise, weight
from wine_gui.teaching.pages import Card, SetUp, Wait
from wine_gui.teaching.working import Stage, place

_FEW_STEPS = 5  # more than these are tedious to click through
_NEAR = 1.25  # a rate within this factor of the one asked for was aimed at it
_ENDS = {
    Outcome.SETTLES: "still settles",
    Outcome.HOVERS: "goes round a loop",
    Outcome.BLOWS_UP: "blows up",
}


def how(wait: Wait, start: SetUp, key: Callable[[str], str], presenting: bool) -> str:
    """The controls for a wait. `key` names a command's key as this system writes it."""
    goal, ways = wait.goal, []
    if goal.lesson.rate != start.lesson.rate:
        if presenting:
            ways.append(f"Press {key('Type a rate')}, type a rate and press Enter.")
        else:
            ways.append("Type in the Learning rate box, or drag its slider.")
    if start.card is Card.BY_HAND and not np.array_equal(goal.lesson.start, start.lesson.start):
        line = " or the line" if start.chart == "line" else ""
        ways.append(f"Drag a weight’s slider{line}, or type in the box beside it.")
    if wait.moves:
        ways.append(_how_to_move(start, goal, key, presenting))
    if wait.looks:
        keys = key(goal.chart)
        ways.append(f"Press {keys}." if presenting else f"Click the chart’s tab, or press {keys}.")
    return " ".join(ways)


def _how_to_move(start: SetUp, goal: SetUp, key: Callable[[str], str], presenting: bool) -> str:
    steps, count = goal.position - start.position, len(goal.lesson.bottles)
    if 1 < steps <= count and not goal.step % count:
        command = "Round"
    else:
        command = "Step" if steps <= _FEW_STEPS else "Run"  # which stops at the goal
    if not presenting:
        return f"Click {command}, or press {key(command)}."
    return f"Press {key(command)}{' for each stage' if command == 'Step' else ''}."


def near_miss(wait: Wait, start: SetUp, now: SetUp, outcome: Outcome) -> str:
    """A hint for a student who has made the right kind of move, but is not there yet."""
    rate, wanted, first = now.lesson.rate, wait.goal.lesson.rate, start.lesson.rate
    if wanted != first and rate not in (wanted, first):
        way = "higher" if rate < wanted else "lower"
        if wait.outcome:
            return f"At {precise(rate)} the run {_ENDS[outcome]}. Go {way}."
        if wanted / _NEAR <= rate <= wanted * _NEAR:
            return f"Nearly: that is {precise(rate)}. Typing {precise(wanted)} makes it exact."
        return f"That is {precise(rate)}. Go {way}, to {precise(wanted)}."
    if not np.array_equal(now.lesson.start, start.lesson.start) and (
        hint := _weights(wait, start, now)
    ):
        return hint
    if wait.moves and now.moment < start.moment:
        return f"You have gone back to {_where(now)}. Go forward."
    if wait.moves and start.position < now.position and now.moment < wait.goal.moment:
        return f"You are at {_where(now)}. Keep going."
    return ""


def _weights(wait: Wait, start: SetUp, now: SetUp) -> str:
    lesson, wanted = now.lesson, wait.goal.lesson
    if wait.miss is not None:
        miss = float(lesson.bottles.fit.miss(lesson.start))
        return f"Your typical miss is {amount(miss, lesson)}. Keep going."
    if lesson.traits != wanted.traits:
        return ""
    for trait in np.flatnonzero(lesson.start != wanted.start).tolist():
        name, aim = lesson.traits[trait], wanted.start[trait]
        if aim == start.lesson.start[trait]:
            return f"Leave {name} at {weight(aim, lesson, trait)} for now."
        return f"Not yet: {name} needs to go {'higher' if lesson.start[trait] < aim else 'lower'}."
    return ""


def _where(set_up: SetUp) -> str:
    return place(set_up.lesson, set_up.step)


def moved(told: SetUp, now: SetUp, end: int) -> str:
    """Why the text is about another step than the one on screen, if it is."""
    if now.step in (told.step, min(told.step, end)) or (
        now.stage is not Stage.NEW_WEIGHT and now.position == told.position
    ):
        return ""
    return f"You are at {_where(now)}. The text above is about {_where(told)}."


def edited(told: Lesson, now: Lesson) -> str:
    """Why the text's numbers are not those on screen."""
    what = listed(_differences(told, now), 3) or "the lesson"
    return f"You changed {what}. The text above still has the numbers from before."


def _differences(old: Lesson, new: Lesson) -> list[str]:
    words, found = old.words, []
    if old.traits != new.traits:
        return ["the traits"]
    if old.names != new.names:
        found.append(f"the {words.bottles}")
    else:
        if not np.array_equal(old.prices, new.prices):
            found.append(f"the {words.price} of {_which(old, old.prices != new.prices)}")
        if not np.array_equal(old.units, new.units):
            found.append(f"the units of {_which(old, (old.units != new.units).any(axis=1))}")
    for name, differs in (
        ("the learning rate", old.rate != new.rate),
        ("the rule", old.rule != new.rule),
        ("the starting weights", not np.array_equal(old.start, new.start)),
        ("the number of rounds", old.rounds != new.rounds),
    ):
        if differs:
            found.append(name)
    return found


def _which(lesson: Lesson, changed: Flags) -> str:
    first, *more = np.flatnonzero(changed)
    return lesson.words.count(len(more) + 1) if more else lesson.name(int(first))
