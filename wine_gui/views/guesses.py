"""Bottles' guesses before and after the latest step, and that in words."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from wine_gui.model import rule
from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.values import Floats, Ints
from wine_gui.teaching.numbers import amount, cent_places, listed
from wine_gui.views.hand_card import is_by_hand
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme

_NOISE = 1e-11  # a move this small a share of the prices is the float's, not the run's
_ZERO = 1e-14  # and a guess this small a share is a sum whose terms cancel
WITHHELD = "The guesses are hidden while there is a question to answer."


class Move(IntEnum):
    NONE = 0
    CLOSER = 1
    FURTHER = 2
    OVERSHOT = 3  # past its price, whether it ends nearer to it or not

    def ink(self, theme: Theme) -> str:
        return (theme.accent, theme.good, theme.bad, theme.warn)[self]


@dataclass(frozen=True, eq=False)
class Guesses:
    bottles: Ints
    prices: Floats
    before: Floats
    now: Floats
    moves: Ints


def guesses_of(scene: Scene, bottles: Ints) -> Guesses:
    lesson, step = scene.lesson, scene.last_step
    units, prices = lesson.all_bottles.units[bottles], lesson.all_bottles.prices[bottles]
    now = rule.guess(units, scene.weights)
    before = rule.guess(units, step.before) if step else now
    was, left = rule.error(prices, before), rule.error(prices, now)
    size = max(np.abs(prices).max(), np.abs(before).max())
    noise = _NOISE * size
    gain, half_a_cent = np.abs(was) - np.abs(left), 0.5 * 10.0 ** -cent_places(lesson)
    crossed = (was * left < 0) & (np.minimum(abs(was), abs(left)) >= max(half_a_cent, noise))
    moves = np.select(
        [crossed, gain > noise, gain < -noise], [Move.OVERSHOT, Move.CLOSER, Move.FURTHER]
    )
    before, now = (np.where(np.abs(each) <= _ZERO * size, 0, each) for each in (before, now))
    return Guesses(bottles, prices, before, now, moves)


def effect(scene: Scene, guesses: Guesses) -> str:
    """What the latest step did to the guesses."""
    lesson, step = scene.lesson, scene.last_step
    if scene.withholds:
        return WITHHELD
    if step is None:
        whose = "your" if is_by_hand(scene) else "the starting"
        return f"These are the guesses from {whose} weights."
    if lesson.rule.is_batch and step.position % scene.run.count:
        return "The changes are saved up, so no guess moves until the round ends."
    if not (step.error or lesson.rule.is_batch):
        return f"{lesson.name(step.bottle)} is guessed exactly, so no guess moves."

    def those(move: Move) -> list[int]:
        found: list[int] = guesses.bottles[guesses.moves == move].tolist()
        return found

    def named(bottles: list[int]) -> str:
        if len(bottles) > 2:
            return f"{len(bottles):,} guesses"
        return listed([lesson.name(bottle) for bottle in bottles])

    closer, overshot, further = those(Move.CLOSER), those(Move.OVERSHOT), those(Move.FURTHER)
    harms = []
    if step.bottle in overshot and not lesson.rule.is_batch:
        more = f" and {len(overshot) - 1} more" if len(overshot) > 1 else ""
        harms.append(f"overshoots its own {lesson.words.price}{more}")
    elif overshot:
        harms.append(f"makes {named(overshot)} overshoot")
    if further:
        harms.append(f"pushes {named(further)} further off")
    helps = f"brings {len(closer):,} guess{'' if len(closer) == 1 else 'es'} closer"
    parts = filter(None, [helps if closer else "", " and ".join(harms)])
    cause = (
        "The round’s change" if lesson.rule.is_batch else f"Correcting {lesson.name(step.bottle)}"
    )
    return f"{cause} {', but '.join(parts) or 'brings no guess closer'}."


def bottle_title(lesson: Lesson, bottle: int) -> str:
    """The first line of a bottle's reading."""
    return capital(lesson.name(bottle)) + (" (unseen)" if lesson.is_unseen(bottle) else "")


def readings(scene: Scene, guesses: Guesses, joint: str = "\n") -> list[str]:
    """Each of these bottles in words."""
    lesson, found = scene.lesson, []
    columns = guesses.bottles, guesses.prices, guesses.before, guesses.now, guesses.moves
    for bottle, price, before, now, move in zip(*(each.tolist() for each in columns), strict=True):
        parts = [bottle_title(lesson, bottle), f"{lesson.words.price} {amount(price, lesson)}"]
        if not scene.withholds:
            was, is_now = amount(before, lesson), amount(now, lesson)
            parts.append(f"guess {is_now}" if was == is_now else f"guess {was} → {is_now}")
            if move == Move.OVERSHOT:
                parts.append(f"overshot by {amount(abs(price - now), lesson)}")
            elif move:
                gain = amount(abs(abs(price - before) - abs(price - now)), lesson)
                parts.append(f"{gain} {'closer' if move == Move.CLOSER else 'further off'}")
        found.append(joint.join(parts))
    return found
