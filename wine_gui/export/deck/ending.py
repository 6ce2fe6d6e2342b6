"""The deck's last slides: the fitted line, what it learned, and what to remember."""

from typing import Any

from wine_gui.export.deck.slide import Ink, Row, Slide
from wine_gui.export.deck.template import BODY
from wine_gui.model.closeness import settled_within
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.line import line_traits, telling_trait
from wine_gui.teaching.endings import headline
from wine_gui.teaching.learned import Learned, Whose, what_it_learned
from wine_gui.teaching.step_form import formula
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT

_TERMS, _SENTENCES = 6, 5  # that a slide has room for
_CARD, _GAP, _MISSES = 84, 12, 270  # points
_ELSEWHERE = "Elsewhere this is called the delta rule, or gradient descent on the squared error."


def is_table(lesson: Lesson) -> bool:
    """Whether the lesson is about its data, rather than about the rule."""
    return bool(any(lesson.scaled) or lesson.base_price or lesson.bottles.fit.min_rmse)


def fitted_line(deck: Any, scene: Scene) -> None:
    lesson, run, words = scene.lesson, scene.run, scene.lesson.words
    if run.blew_up or not line_traits(lesson):
        return
    trait, learned = telling_trait(lesson), what_it_learned(run, run.end)
    titles = [f"The line of guesses for {lesson.traits[trait]}, at the end of the run"]
    titles = [
        each.sentence.rstrip(".") for each in learned.findings if each.trait == trait
    ] + titles
    how = f"Each point is one {words.bottle}; its distance above or below the line is its error."
    notes = [how, learned.equation(), *learned.doubts, learned.caution]
    titles.append("The line of guesses, at the end of the run")
    slide = Slide.finding(deck, "The fitted line", titles, how, notes)
    slide.picture(scene.but(position=run.end, trait=trait), "line")


def _learned_title(scene: Scene, learned: Learned) -> str:
    if not learned.terms:
        return learned.heading
    found = {miss.whose: miss for miss in learned.misses}
    own, average = found[Whose.THESE], found[Whose.AVERAGE]
    if unseen := found.get(Whose.UNSEEN):
        return f"The weights typically miss by {own.text}, and by {unseen.text} {unseen.name}"
    if own.value <= settled_within(scene.lesson):
        return f"The weights meet every {scene.lesson.words.price}: the typical miss is {own.text}"
    return f"The typical miss is {own.text}, against {average.text} for guessing the average"


def learned(deck: Any, scene: Scene) -> None:
    lesson, run = scene.lesson, scene.run
    found = what_it_learned(run, run.end)
    takeaway = found.caution or "The rule was never told these weights. The errors led it to them."
    if not found.findings:
        takeaway = "The best fit is the set of weights with the smallest typical miss."
    notes = [found.spoken(r_squared=True), _ELSEWHERE]
    topic = found.heading if found.terms else "What it learned"
    slide = Slide.finding(deck, topic, [_learned_title(scene, found)], takeaway, notes)

    below = BODY
    if found.terms:
        terms, tail = found.shortened(_TERMS)
        inks = [Ink(f"{found.target} =", bold=True)]
        for index, term in enumerate(terms):
            colour = LIGHT.quiet
            if term.trait is not None and term.trait in found.sure:
                colour = LIGHT.trait(lesson, term.trait)
            inks.append(Ink(f" {term.text(first=not index)}", colour, True))
        inks += [Ink(f" {tail}", LIGHT.quiet)] if tail else []
        slide.card(BODY._replace(high=_CARD), "THE EQUATION", inks, 22)
        below = BODY._replace(top=BODY.top + _CARD + _GAP, high=BODY.high - _CARD - _GAP)

    room = max(_SENTENCES - len(found.doubts), 1)
    rows: list[Row] = [[each.sentence] for each in found.findings[:room]]
    rows += [[Ink(doubt, LIGHT.warn)] for doubt in found.doubts]
    head = "what the weights say"
    if len(found.findings) > room:
        head += f" ({len(found.findings) - room} more in the notes)"
    left = below._replace(wide=below.wide - _MISSES - 2 * _GAP)
    slide.table("Findings", left, [head], rows, "<", largest=18)
    misses: list[Row] = [
        [Ink(each.name, bold=each.whose is Whose.THESE), Ink(each.text, bold=True)]
        for each in found.misses
    ]
    right = below._replace(left=below.left + below.wide - _MISSES, wide=_MISSES)
    slide.table("Misses", right, ["typical miss", ""], misses, "<>", largest=16)


def summary(deck: Any, scene: Scene) -> None:
    lesson = scene.lesson
    size = "The rate sets the size: too small is slow, too large blows up."
    points = [
        ("The rule", capital(formula(lesson)) + "."),
        ("The error", "Its sign sets the direction: up if the guess was low, down if high."),
        ("The unit", "It shares out the blame. A unit of 0 leaves its weight alone."),
        *([("The rate", size)] if lesson.rule.has_rate else []),
        ("This run", f"{headline(scene.verdict)}."),
    ]
    slide = Slide.finding(
        deck,
        "To remember",
        ["Guess, measure the error, correct the weights, and repeat"],
        "Neural networks learn in much the same way, with many more weights.",
        [*(f"{name}: {point}" for name, point in points), _ELSEWHERE],
    )
    rows: list[Row] = [[Ink(name, LIGHT.accent, True), point] for name, point in points]
    slide.table("Summary", BODY, ["idea", "in a line"], rows, "<<")
