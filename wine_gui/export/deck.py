"""A PowerPoint deck of the whole lesson, ready to present."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from wine_gui.export import deck_rates, deck_run, deck_steps
from wine_gui.export.deck_template import new_presentation
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal
from wine_gui.views.scene import Scene


def write_deck(path: Path, scene: Scene, progress: Progress = unwatched) -> None:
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
        about.title, about.comments = deck_steps.deck_title(scene.lesson)[:255], ""
        about.last_modified_by = "Wine Weights"
        about.created = about.modified = datetime.now(UTC)

        def steps(positions: list[int]) -> list[Callable[[Any, Scene], None]]:
            return [partial(deck_steps.worked_step, position=position) for position in positions]

        # Each adds its slides, or none if this lesson gives it nothing to say.
        story: list[Callable[[Any, Scene], None]] = [
            deck_steps.cover,
            deck_steps.bottles,
            deck_steps.rule,
            *steps(deck_steps.first_round(scene)),
            deck_run.after_one_round,
            deck_run.every_bottle,
            *steps(deck_steps.later_steps(scene)),
            deck_steps.moments,
            deck_run.early_swings,
            deck_run.whole_run,
            deck_run.loop,
            deck_run.typical_miss,
            deck_run.final_weights,
        ]
        for index, add in enumerate(story):
            progress(0.3 + 0.45 * index / len(story))
            add(deck, scene)
        deck_rates.choice_of_rate(deck, scene, part(progress, 0.75, 0.95))
        deck_rates.every_rate(deck, scene)
        deck_run.summary(deck, scene)
        deck.save(str(draft))
        progress(1)
