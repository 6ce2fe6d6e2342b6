"""How a run ends, in words."""

import numpy as np

from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks
from wine_gui.model.run import Run
from wine_gui.model.verdict import Outcome, Verdict, hovers_far
from wine_gui.teaching.numbers import listed, money, precise, rounds
from wine_gui.teaching.working import place


def headline(verdict: Verdict) -> str:
    if verdict.outcome is Outcome.BLOWS_UP:
        return "Blows up"
    if verdict.outcome is Outcome.HOVERS:
        return "Hovers"
    if verdict.settles_in is None:
        return "Settles, very slowly"
    return f"Settles in {rounds(verdict.settles_in)}" if verdict.settles_in else "Stays put"


def explain(lesson: Lesson, verdict: Verdict, marks: Marks | None = None) -> list[str]:
    """Why it ends so, then what the bottles leave undecided, then the rates worth knowing."""
    fit, words = lesson.bottles.fit, lesson.words
    if not len(lesson.bottles):
        return [f"There are no {words.bottles}, so there is nothing to learn from."]
    sentences = [_why(lesson, verdict)]
    if fit.min_rmse:
        sentences.append(
            f"No weights fit every {words.bottle}: the best fit still misses by about "
            f"{money(fit.min_rmse, words.currency)}."
        )
    if hovers_far(lesson, verdict):
        sentences.append(f"A smaller rate would come closer, and so may shuffled {words.bottles}.")
    if bare := [lesson.name(int(bottle)) for bottle in np.flatnonzero(fit.squared_norms == 0)]:
        has = "has no traits, so it teaches" if len(bare) == 1 else "have no traits, so they teach"
        sentences.append(f"{listed(bare)} {has} nothing.")
    if unused := [lesson.traits[trait] for trait in np.flatnonzero(~fit.used)]:
        moves = "its weight never moves" if len(unused) == 1 else "their weights never move"
        sentences.append(f"No {words.bottle} has {listed(unused)}, so {moves}.")
    if twins := [lesson.traits[trait] for trait in fit.twins()]:
        sentences.append(
            f"These {words.bottles} cannot tell {listed(twins)} apart, so the starting weights "
            "decide how they share the credit."
        )
    if marks:
        sentences.append(
            f"The fastest {'useful ' if fit.min_rmse else ''}rate is {precise(marks.fastest, 3)}, "
            f"and blowing up begins above {precise(marks.limit, 5)}."
        )
    return sentences


def _why(lesson: Lesson, verdict: Verdict) -> str:
    words = lesson.words
    if verdict.outcome is Outcome.BLOWS_UP:
        if verdict.on_the_edge:
            return "No correction dies away at this rate, so the weights drift ever further off."
        return "Each round overshoots by more than the last, so the weights grow without bound."
    if verdict.outcome is Outcome.HOVERS:
        if verdict.on_the_edge:
            return (
                "Corrections overshoot by just as much as they mend, so the weights go round "
                "the same loop for ever."
            )
        return (
            f"The {words.bottles} pull the weights different ways, so in the end they go round "
            f"one loop every round, missing by about {money(verdict.miss or 0, words.currency)}."
        )
    if verdict.settles_in is None:
        return "The changes are so small that settling would take over a billion rounds."
    if verdict.settles_in == 0:
        if lesson.rule.has_rate and not lesson.rate:
            return "At a learning rate of 0 every change is 0, so nothing is learned."
        return "The guesses start where they end, so there is nothing left to learn."
    near = "half a cent" if words.currency in ("$", "€") else "0.005"
    return (
        f"The corrections die away: after {rounds(verdict.settles_in)}, every guess is within "
        f"{near} of its final value."
    )


def stopped(run: Run) -> str:
    """Why a run that blew up ends early."""
    return (
        f"The run stops at {place(run.lesson, run.end)}: at rate {precise(run.lesson.rate)} each "
        "round overshoots by more than the last, and the weights blow up. Try a smaller rate."
    )
