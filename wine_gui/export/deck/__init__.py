"""A PowerPoint deck of the whole lesson, ready to present."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from wine_gui.export.choices import Asked
from wine_gui.export.deck import rates, run, steps
from wine_gui.export.deck.template import new_presentation
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress, part
from wine_gui.refusal import Refusal
from wine_gui.views.scene import Scene


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    """The deck tells the whole run, wherever the scene stands in it."""
    if not len(scene.lesson.bottles):
        raise Refusal(
            f"A deck needs at least one {scene.lesson.words.bottle}; the lesson has none."
        )
    with replacing(path) as draft:
        whole = Scene(
            scene.run, scene.verdict, scene.moments, marks=scene.marks, trials=scene.trials
        )
        scene = whole.with_rates(part(progress, 0, 0.3))
        deck = new_presentation()
        about = deck.core_properties
        about.title, about.comments = steps.deck_title(scene.lesson)[:255], ""
        about.last_modified_by = "Wine Weights"
        about.created = about.modified = datetime.now(UTC)

        def worked(positions: list[int]) -> list[Callable[[Any, Scene], None]]:
            return [partial(steps.worked_step, position=position) for position in positions]

        # Each adds its slides, or none if this lesson gives it nothing to say.
        story: list[Callable[[Any, Scene], None]] = [
            steps.cover,
            steps.bottles,
            steps.rule,
            *worked(steps.first_round(scene)),
            run.after_one_round,
            run.every_bottle,
            *worked(steps.later_steps(scene)),
            steps.moments,
            run.early_swings,
            run.whole_run,
            run.loop,
            run.typical_miss,
            run.final_weights,
        ]
        for index, add in enumerate(story):
            progress(0.3 + 0.45 * index / len(story))
            add(deck, scene)
        rates.choice_of_rate(deck, scene, part(progress, 0.75, 0.95))
        rates.every_rate(deck, scene)
        run.summary(deck, scene)
        deck.save(str(draft))
        progress(1)
