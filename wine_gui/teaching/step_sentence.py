"""What happened in a step, in one or two sentences."""

from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Step
from wine_gui.teaching.numbers import amount, cent_places, listed, rounded, to_the_cent


def overshoots(lesson: Lesson, step: Step) -> bool:
    """Whether the bottle's own correction carries its guess visibly past its price."""
    left = step.price - step.guess_after
    if step.saved is not None or left * step.error >= 0:
        return False
    places = cent_places(lesson)
    return bool(rounded(left, places) and rounded(step.error, places))


def who_moves(lesson: Lesson, step: Step, most: int = 4) -> str:
    """ "cabernet and plummy go up"; past `most` names, only how many."""
    moves, changes = [], dict(zip(lesson.traits, step.changes.tolist(), strict=True))
    for sign, one, many in ((1, "goes up", "go up"), (-1, "comes down", "come down")):
        if names := [name for name, change in changes.items() if change * sign > 0]:
            who = listed(names) if len(names) <= most else f"{len(names)} weights"
            moves.append(f"{who} {one if len(names) == 1 else many}")
    return " while ".join(moves)


def step_sentence(lesson: Lesson, step: Step, gap: str, again: str) -> str:
    """`gap` and `again` are the error's size and the new guess, or empty if too small to show."""
    words = lesson.words
    if gap:
        opening = f"The guess was {gap} too {'low' if step.error > 0 else 'high'}"
    elif step.error:
        opening = f"The guess is right {to_the_cent(lesson)}"
    else:
        opening = "The guess was right"
    closing = f"The same {words.bottle} would now be guessed at {again}."
    if not again:
        closing = "That is too little to show in the guess."
    elif overshoots(lesson, step):
        closing = (
            f"That overshoots: the same {words.bottle} would now be guessed at {again}, "
            f"{'above' if step.error > 0 else 'below'} its {words.price} of "
            f"{amount(step.price, lesson)}."
        )
    if step.saved is not None and step.bottle == len(lesson.bottles) - 1:
        return f"{opening}. The round is over, so each weight takes its mean change. {closing}"
    if not step.units.any():
        return (
            f"This {words.bottle} has no traits, so its guess is always 0 and it changes nothing."
        )
    if not step.changes.any():
        why = ", but the learning rate is 0" if step.error else ""
        return f"{opening}{why}, so nothing changes."
    if not gap:
        return f"{opening}, so the changes are too small to show."
    if step.saved is not None:
        return f"{opening}. Its changes wait for the round’s end, so the guess is still {again}."
    return f"{opening}, so {who_moves(lesson, step)}. {closing}"
