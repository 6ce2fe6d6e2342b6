"""A PowerPoint deck of the whole lesson, ready to present."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from wine_gui.export.choices import Asked
from wine_gui.export.deck import ending, opening, rates, run, steps
from wine_gui.export.deck.template import new_presentation
from wine_gui.export.handout import lesson_title
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress, part
from wine_gui.views.scene import Scene

# Adds its slides, or none if the lesson gives it nothing to say.
Part = Callable[[Any, Scene], None]


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    """The deck tells the whole run, wherever the scene stands in it."""
    lesson = scene.lesson
    lesson.require_bottles("A deck")
    scene = Scene(scene.run, scene.verdict, scene.moments, marks=scene.marks)
    is_table = ending.is_table(lesson)
    worked = steps.chosen_steps(scene)

    def shown(in_round_one: bool) -> list[Part]:
        return [
            partial(steps.worked_step, shown=each)
            for each in worked
            if (each.step.round == 1) == in_round_one
        ]

    story: list[Part] = [opening.cover, opening.bottles, opening.rule]
    story += [*shown(True), run.after_one_round, *([] if is_table else [run.every_bottle])]
    story += [*shown(False), run.early_swings, run.whole_run, run.typical_miss]
    close = [ending.fitted_line, ending.learned] if is_table else [ending.learned, ending.summary]

    with replacing(path) as draft:
        deck = new_presentation()
        about = deck.core_properties
        about.title, about.comments = lesson_title(lesson)[:255], ""
        about.last_modified_by = "Wine Weights"
        about.created = about.modified = datetime.now(UTC)
        for index, add in enumerate(story):
            progress(0.5 * index / len(story))
            add(deck, scene)
        rates.choice_of_rate(deck, scene, part(progress, 0.5, 0.9))
        for add in close:
            progress(0.9)
            add(deck, scene)
        deck.save(str(draft))
        progress(1)
