"""What the opening card says, for someone who has read nothing."""

from wine_gui.model.lesson import Lesson, Words
from wine_gui.model.line import line_traits
from wine_gui.teaching.numbers import listed, number


def _subject(lesson: Lesson) -> str:
    words = lesson.words
    if words == Words() and "cabernet" in lesson.traits:
        return "wine prices"
    return f"each {words.bottle}’s {words.price}"


def heading(lesson: Lesson) -> str:
    if not len(lesson.bottles):
        return f"No {lesson.words.bottles} yet"
    return "Watch a computer learn"


def introduction(lesson: Lesson) -> tuple[str, str]:
    words = lesson.words
    # One value of a category, such as "maker: ford", is a poor example of a trait.
    traits = line_traits(lesson) or range(1)
    example = lesson.traits[min(traits, key=lambda trait: bool(lesson.references[trait]))]
    return (
        f"A computer is learning to guess {_subject(lesson)}, by trying one {words.bottle} at a "
        "time and correcting itself.",
        f"A weight is the number it keeps for how much one trait, such as {example}, adds to "
        f"the {words.price}.",
    )


def how_to_step(presenting: bool) -> str:
    """Presenter mode hides the Step button."""
    return "Press →" if presenting else "Click Step, or press →,"


def start(lesson: Lesson, invitation: str = "") -> str:
    """`invitation` says how to take a step, which only the window can do."""
    words = lesson.words
    if not len(lesson.bottles):
        return f"Add one {words.bottle}, and there is something to learn from."
    if len(set(lesson.start.tolist())) == 1:
        sentence = f"Every weight starts at {number(lesson.start[0])}."
    else:
        pairs = zip(lesson.traits, lesson.start.tolist(), strict=True)
        sentence = f"The weights start at {listed([f'{t} {number(w)}' for t, w in pairs])}."
    if invitation:
        sentence += f" {invitation} to try the first {words.bottle}."
    return sentence
