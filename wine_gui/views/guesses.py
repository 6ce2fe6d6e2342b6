"""Every bottle's guess before and after the latest step, and that in words."""

from dataclasses import dataclass

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import capital
from wine_gui.model.values import Floats, Ints
from wine_gui.teaching.numbers import listed, money
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.weak_cache import WeakCache


@dataclass(frozen=True)
class Guesses:
    before: Floats
    now: Floats
    gain: Floats  # how much nearer its price each guess came; below 0 if it was pushed away

    @property
    def closer(self) -> Ints:
        return np.flatnonzero(self.gain > 0)

    @property
    def further(self) -> Ints:
        return np.flatnonzero(self.gain < 0)

    def ink(self, theme: Theme, bottle: int) -> str:
        gain = self.gain[bottle]
        return theme.good if gain > 0 else theme.bad if gain < 0 else theme.accent


_guesses: WeakCache[Guesses] = WeakCache()


def guesses_of(scene: Scene) -> Guesses:
    def make() -> Guesses:
        lesson, step = scene.lesson, scene.last_step
        now = rule.guess(lesson.units, scene.weights)
        before = rule.guess(lesson.units, step.before) if step else now
        gain = np.abs(rule.error(lesson.prices, before)) - np.abs(rule.error(lesson.prices, now))
        # Rounding noise is neither a gain nor a loss.
        noise = 1e-11 * max(np.abs(lesson.prices).max(), np.abs(before).max())
        gain[np.abs(gain) <= noise] = 0
        for guesses in (before, now):
            guesses[np.abs(guesses) <= noise * 1e-3] = 0
        return Guesses(before, now, gain)

    return _guesses.get(scene.run, scene.position, make)


def effect(scene: Scene) -> str:
    """What the latest step did to all the guesses."""
    lesson, step, guesses = scene.lesson, scene.last_step, guesses_of(scene)
    if step is None:
        return "These are the guesses from the starting weights."
    closer, further = len(guesses.closer), guesses.further
    if lesson.rule.is_batch and step.position % scene.run.count:
        return "The changes are saved up, so no guess moves until the round ends."
    if not (step.error or lesson.rule.is_batch):
        return f"{lesson.name(step.bottle)} is guessed exactly, so no guess moves."
    cause = (
        "The round’s change" if lesson.rule.is_batch else f"Correcting {lesson.name(step.bottle)}"
    )
    helped = f"brings {closer:,} guess{'' if closer == 1 else 'es'} closer"
    if not len(further):
        return f"{cause} {helped if closer else 'brings no guess closer'}."
    names = [lesson.name(int(bottle)) for bottle in further[:2]]
    hurt = listed(names) if len(further) <= 2 else f"{len(further):,} guesses"
    return f"{cause} {helped + ', but ' if closer else ''}pushes {hurt} further off."


def reading(scene: Scene, bottle: int, joint: str = "\n") -> str:
    lesson, guesses = scene.lesson, guesses_of(scene)
    before, now, gain, price = (
        money(value[bottle], lesson.words.currency)
        for value in (guesses.before, guesses.now, np.abs(guesses.gain), lesson.prices)
    )
    parts = [capital(lesson.name(bottle)), f"{lesson.words.price} {price}"]
    parts.append(f"guess {now}" if before == now else f"guess {before} → {now}")
    if guesses.gain[bottle]:
        parts.append(f"{gain} {'closer' if guesses.gain[bottle] > 0 else 'further off'}")
    return joint.join(parts)
