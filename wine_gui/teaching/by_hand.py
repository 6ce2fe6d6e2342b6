"""How a student's own weights are doing, in words."""

from wine_gui.model.by_hand import Hand, passing
from wine_gui.model.closeness import miss_noise
from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Run
from wine_gui.model.values import Floats
from wine_gui.teaching.equation import terms_of
from wine_gui.teaching.numbers import amount, listed, precise
from wine_gui.teaching.working import place

_SHORT = 3  # weights
_AS_GOOD = 1.01  # a miss within this share of the least is as good as sliders can be set


def heading(hand: Hand) -> str:
    return "The rule against you" if hand.racing else "Set the weights yourself"


def equation(lesson: Lesson, weights: Floats) -> str:
    """Only where it is short enough to take in at a glance."""
    if len(lesson.traits) > _SHORT:
        return ""
    terms = (term.text(first=not index) for index, term in enumerate(terms_of(lesson, weights)))
    return f"{lesson.words.price} = {' '.join(terms)}"


def base_note(lesson: Lesson) -> str:
    """Where traits are measured from a round origin, the base is the guess there."""
    origins = [
        f"{name} {precise(span[0])}"
        for name, span in zip(lesson.traits, lesson.scaled, strict=True)
        if span and span[0]
    ]
    if not (lesson.base_price and origins):
        return ""
    return f"Here {lesson.traits[0]} is the guess at {listed(origins, 3)}."


def remark(run: Run, position: int, hand: Hand, weights: Floats) -> str:
    lesson = run.lesson
    fit, best = lesson.bottles.fit, hand.best_miss(lesson)
    if not run.count:
        return f"Add some {lesson.words.bottles} to guess."
    if best is None:
        return "Move a weight, and make the typical miss as small as you can."
    if hand.racing:
        return _race(run, position, best, float(fit.miss(weights)))
    miss = float(fit.miss(weights))
    if miss <= fit.min_rmse * _AS_GOOD or miss <= miss_noise(lesson):
        if not fit.min_rmse:
            return f"Every guess meets its {lesson.words.price}."
        return "No weights do much better than these."
    if amount(miss, lesson) == amount(best, lesson):
        return "This is your best so far."
    return "You have done better than this."


def _race(run: Run, position: int, best: float, miss: float) -> str:
    lesson = run.lesson
    if miss < best and best > miss_noise(lesson):
        passed = passing(run, best, position)
        if passed == 0:
            return "The rule started ahead of you."
        return f"The rule passed you at {place(lesson, passed or position)}."
    if position < run.end:
        return "You are ahead."
    return "You win: the rule ends further off than you."
