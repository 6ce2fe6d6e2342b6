"""How a run ends, in words. The only misses quoted are this run's own, and the best fit's."""

import numpy as np

from wine_gui import limits
from wine_gui.model.closeness import CLOSE, settled_within
from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks
from wine_gui.model.round_numbers import significant
from wine_gui.model.run import Run
from wine_gui.model.verdict import Ending, Outcome, Verdict
from wine_gui.teaching.numbers import amount, listed, precise, priced, rounds
from wine_gui.teaching.working import place

_UNLIKE = 30  # traits this many times apart in size learn a thousand times apart in speed


def headline(verdict: Verdict) -> str:
    match verdict.ending:
        case Ending.SETTLES:
            return f"Settles in {rounds(verdict.settles_in)}" if verdict.settles_in else "Stays put"
        case Ending.CLOSE:
            return "Ends close to the best fit"
        case Ending.LEARNING:
            if verdict.needs is None or verdict.needs > limits.ROUNDS:
                return "Still learning, very slowly"
            return f"Still learning: needs {rounds(verdict.needs)}"
        case Ending.SWINGS:
            return "Swings widely" if verdict.wide else "Swings near the best fit"
        case Ending.BLOWS_UP:
            return "Blows up, very slowly" if verdict.creeps else "Blows up"


def explain(lesson: Lesson, verdict: Verdict, marks: Marks | None = None) -> list[str]:
    """Why it ends so, what would help, what the bottles leave undecided, and the rates to know."""
    words = lesson.words
    if not len(lesson.bottles):
        return [f"There are no {words.bottles}, so there is nothing to learn from."]
    sentences = [why(lesson, verdict)]
    if best := lesson.bottles.fit.min_rmse:
        sentences.append(
            f"No weights fit every {words.bottle}: even the best fit misses by "
            f"{amount(best, lesson)}."
        )
    if advice := _advice(lesson, verdict, marks):
        sentences.append(advice)
    sentences += _undecided(lesson)
    if marks:
        if verdict.ending is Ending.SETTLES and not best:
            sentences.append(
                f"Fastest is not safest: a smaller rate is thrown less by one odd {words.price}."
            )
        sentences.append(rates_to_know(lesson, marks))
    return sentences


def why(lesson: Lesson, verdict: Verdict) -> str:
    match verdict.ending:
        case Ending.SETTLES:
            return _settles(lesson, verdict)
        case Ending.CLOSE:
            return f"{_end_miss(lesson, verdict)}, within {CLOSE:.0%} of the best fit’s."
        case Ending.LEARNING:
            return _learning(lesson, verdict)
        case Ending.SWINGS:
            return _swings(lesson, verdict)
        case Ending.BLOWS_UP:
            return _blows_up(lesson, verdict)


def _end_miss(lesson: Lesson, verdict: Verdict) -> str:
    miss = amount(verdict.end_miss or 0, lesson)
    return f"After {rounds(lesson.rounds)} the typical miss is {miss}"


def _many(count: float) -> str:
    """A number of rounds that is only roughly known."""
    if count > 1e9:
        return "over a billion rounds"
    if count >= 1e6:
        return f"about {precise(count / 1e6, 2)} million rounds"
    return f"about {rounds(round(significant(count, 2)))}"


def _settles(lesson: Lesson, verdict: Verdict) -> str:
    if not verdict.settles_in:
        if lesson.rule.has_rate and not lesson.rate:
            return "At a learning rate of 0 every change is 0, so nothing is learned."
        return "The guesses start where they end, so there is nothing left to learn."
    near = priced(precise(settled_within(lesson)), lesson.words.currency)
    if near in ("$0.005", "€0.005"):
        near = "half a cent"
    return (
        f"The corrections die away: after {rounds(verdict.settles_in)}, every guess is within "
        f"{near} of its final value."
    )


def _learning(lesson: Lesson, verdict: Verdict) -> str:
    so_far, needs = _end_miss(lesson, verdict), verdict.needs
    if not verdict.certain:
        return (
            f"{so_far}. Some weights move too little for the computer’s numbers to tell where "
            "they would end."
        )
    if needs is None:
        return f"{so_far}. It is on its way, but needs over a billion rounds."
    if needs == verdict.settles_in:
        return f"{so_far}. The corrections are dying away, and it settles after {rounds(needs)}."
    return f"{so_far}. It is on its way, and needs {_many(needs)} in all."


def _swings(lesson: Lesson, verdict: Verdict) -> str:
    words = lesson.words
    if verdict.on_the_edge:
        cause = (
            "Corrections overshoot by just as much as they mend, so the weights go round the same "
            "loop for ever."
        )
    else:
        cause = f"The {words.bottles} pull the weights different ways, so they never come to rest."
    peak, end = (amount(miss or 0, lesson) for miss in (verdict.peak_miss, verdict.end_miss))
    if peak == end:
        return f"{cause} {_end_miss(lesson, verdict)}."
    return f"{cause} In the last round the typical miss goes up to {peak}, and ends at {end}."


def _blows_up(lesson: Lesson, verdict: Verdict) -> str:
    if verdict.on_the_edge:
        return "No correction dies away at this rate, so the weights drift ever further off."
    if verdict.creeps:
        return (
            f"{_end_miss(lesson, verdict)}, and no blow-up shows yet. But the rate is too high: "
            f"part of the error doubles in {_many(verdict.doubles_in or 0)}, and goes on doubling."
        )
    return "Each round overshoots by more than the last, so the weights grow without bound."


def _advice(lesson: Lesson, verdict: Verdict, marks: Marks | None) -> str:
    fit = lesson.bottles.fit
    if verdict.ending in (Ending.SETTLES, Ending.CLOSE):
        return ""
    sizes = fit.typical_units[fit.used]
    if sizes.max() > _UNLIKE * sizes.min() and not any(lesson.scaled):
        return "The traits differ so much in size that no rate suits them all. Scaling them helps."
    if not lesson.rule.has_rate:
        return "A nudge at a small rate would come closer." if fit.min_rmse else ""
    if verdict.ending is Ending.SWINGS:
        return "A smaller rate would swing less."
    if verdict.ending is Ending.LEARNING and verdict.wide:
        return "At this rate it will swing widely even then."
    if verdict.ending is Ending.LEARNING and marks and lesson.rate != marks.fastest:
        if lesson.rate < marks.fastest:
            return "A larger rate would get there sooner."
        if verdict.outcome is Outcome.SETTLES and lesson.rate < marks.limit:
            return "A smaller rate would overshoot less, and get there sooner."
    return ""


def _undecided(lesson: Lesson) -> list[str]:
    fit, words, sentences = lesson.bottles.fit, lesson.words, []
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
    return sentences


def rates_to_know(lesson: Lesson, marks: Marks) -> str:
    fastest = "The fastest rate"
    if lesson.bottles.fit.min_rmse and not lesson.rule.is_batch:
        fastest += " that ends up close to the best fit, given enough rounds,"
    slowly = ""
    if marks.steep > marks.limit:
        slowly = f", though too slowly to see below about {precise(marks.steep, 2)}"
    return (
        f"{fastest} is {precise(marks.fastest, 3)}, and blowing up begins above "
        f"{precise(marks.limit, 5)}{slowly}."
    )


def stopped(run: Run) -> str:
    """Why a run that blew up ends early."""
    return (
        f"The run stops at {place(run.lesson, run.end)}: at rate {precise(run.lesson.rate)} the "
        "corrections overshoot more and more, and the weights blow up. Try a smaller rate."
    )
