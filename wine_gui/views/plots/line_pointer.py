"""What the pointer and the keys do in the Line view: move the line, move a dot, or add one."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt

from wine_gui import limits
from wine_gui.model import edits, rule
from wine_gui.model.by_hand import for_a_pencil
from wine_gui.model.lesson import Lesson, capital, column_and_value
from wine_gui.model.scaling import own_units, scaled_units
from wine_gui.model.values import Floats
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import amount, precise
from wine_gui.views.guesses import bottle_title
from wine_gui.views.hand_card import dials_of, nudged
from wine_gui.views.plots.crowd import inside, nearest
from wine_gui.views.plots.line_layout import Layout, answers, layout_of
from wine_gui.views.plots.plot import Plot
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot

_NEAR, _NEAR_BY_HAND = 8, 16  # pixels, to a dot or the line
_UPRIGHT = 6  # pixels; a drag that strays no further sideways changes only the price
_LIVE = 4000  # units; a longer table is rerun when the dot is dropped, not as it moves


def _said(at: Layout, across: float, price: float) -> list[str]:
    lesson, trait = at.line.lesson, at.line.trait
    name, value = lesson.traits[trait], precise(across)
    if at.yes_or_no:
        value = answers(lesson, trait)[round(across)]
        name = column_and_value(name)[0] if lesson.references[trait] is not None else name
    return [f"{name} {value}", f"{lesson.words.price} {amount(price, lesson)}"]


def _reading(at: Layout, scene: Scene, bottle: int) -> list[str]:
    lesson, everyone = scene.lesson, scene.lesson.all_bottles
    units, price = everyone.units[bottle], float(everyone.prices[bottle])
    name = bottle_title(lesson, bottle)
    lines = [name, *_said(at, float(own_units(lesson, units)[at.line.trait]), price)]
    if not scene.withholds:
        guess = float(rule.guess(units, scene.weights))
        if at.line.others.any():
            share = float(at.line.share(units, scene.weights))
            lines.append(f"the other traits’ share {amount(share, lesson)}")
        lines.append(f"guess {amount(guess, lesson)}, error {amount(price - guess, lesson, True)}")
    return lines


def _pointed(plot: Plot, point: QPointF) -> tuple[float, float]:
    """Held within the axes."""
    x, y = plot.values(point)
    return min(max(x, plot.across.low), plot.across.high), min(max(y, plot.up.low), plot.up.high)


def _bottle_at(
    plot: Plot, at: Layout, scene: Scene, units: Floats, point: QPointF, sideways: bool
) -> tuple[Floats, float, list[str]]:
    """The units and price that put a bottle's dot under the pointer, and those in words."""
    lesson, trait = scene.lesson, at.line.trait
    (x, y), units = _pointed(plot, point), units.copy()
    own = own_units(lesson, units).copy()
    if sideways:
        own[trait] = round(x) if at.yes_or_no else for_a_pencil(plot.across.ends, x)
        units[trait] = scaled_units(lesson, own)[trait].clip(-limits.LARGEST, limits.LARGEST)
    price = for_a_pencil(plot.up.ends, y + float(at.line.share(units, scene.weights)))
    return units, price, _said(at, float(own[trait]), price)


def _dot(plot: Plot, at: Layout, scene: Scene, bottle: int) -> Spot:
    lesson = scene.lesson
    (x,), (y,) = at.places(np.array([bottle]))
    began, label = QPointF(plot.x(x), plot.y(y)), f"Move a {lesson.words.bottle}"
    # A category's values exclude each other, so the editor changes those.
    may_cross = lesson.references[at.line.trait] is None

    def move(point: QPointF, edit: bool = True) -> Spot:
        sideways = may_cross and abs(point.x() - began.x()) > _UPRIGHT
        old = lesson.all_bottles.units[bottle]
        units, price, said = _bottle_at(plot, at, scene, old, point, sideways)
        reading = "\n".join([capital(lesson.name(bottle)), *said])
        if not edit:
            return Spot(reading, bottle=bottle, rule=QLineF(began, point))
        changed = edits.change_bottle(lesson, bottle, price=price, units=units)
        return Spot(reading, lesson=changed, label=label, bottle=bottle)

    reading = "\n".join(_reading(at, scene, bottle))
    if lesson.all_bottles.units.size <= _LIVE:
        return Spot(reading, bottle=bottle, drag=move)
    return Spot(reading, bottle=bottle, drag=partial(move, edit=False), drop=move)


def _with_bottle(plot: Plot, at: Layout, scene: Scene, point: QPointF) -> Lesson:
    count = scene.run.count
    lesson = edits.add_bottle(scene.lesson, count)
    units, price, _ = _bottle_at(plot, at, scene, lesson.units[count], point, True)
    return edits.change_bottle(lesson, count, price=price, units=units)


def _new_dot(plot: Plot, at: Layout, scene: Scene, point: QPointF) -> Spot | None:
    lesson, word = scene.lesson, scene.lesson.words.bottle
    try:
        limits.check_size(len(lesson.all_bottles) + 1, len(lesson.traits))
    except Refusal:
        return None
    x, _ = _pointed(plot, point)
    across = round(x) if at.yes_or_no else for_a_pencil(plot.across.ends, x)

    def add(_: QPointF) -> Spot:
        added = _with_bottle(plot, at, scene, point)
        return Spot(lesson=added, label=f"Add a {word}", bottle=scene.run.count)

    return Spot(f"Click to add a {word}\n{_said(at, across, 0)[0]}", drop=add)


def _line(plot: Plot, at: Layout, scene: Scene, point: QPointF) -> Spot:
    """Held by an end, the line turns about the other; held in the middle, it is lifted."""
    line, weights, dials, grips = at.line, scene.weights, dials_of(scene), at.grips
    x, y = plot.values(point)
    held = float(np.clip(x, *at.ends))
    grip = int(np.abs(grips - held).argmin())
    pivot = None if grip == 1 else float(grips[-1 - grip])
    if at.yes_or_no or (
        not scene.lesson.base_price
        and abs(line.unit(np.array(held))) < abs(line.unit(grips[0])) / 4
    ):
        held = float(grips[grip])  # nearer the pivot, a small move would swing the line wildly
    off = y - float(line.guesses(np.array(held), weights))

    def move(point: QPointF) -> Spot:
        height = plot.values(point)[1] - off
        return Spot(weights=line.through(weights, np.array([held, height]), pivot, dials))

    return Spot(f"Drag to {'lift' if pivot is None else 'tilt'} the line", drag=move)


def _from_line(plot: Plot, at: Layout, scene: Scene, point: QPointF) -> float:
    """In pixels, square to the line."""
    xs, ys = plot.x(at.knots), plot.y(at.heights_of(scene.weights))
    here, beside = np.interp([point.x(), point.x() + 1], xs, ys)
    return float(abs(here - point.y()) / np.hypot(1, beside - here))


def pick(plot: Plot, scene: Scene, point: QPointF) -> Spot | None:
    if not inside(plot).contains(point):
        return None
    at = layout_of(scene)
    bottles = np.append(scene.step.bottle, at.bottles) if scene.step else at.bottles
    index, from_dot = nearest(plot, *at.places(bottles), point)
    from_line = _from_line(plot, at, scene, point)
    if scene.hand:  # the weights are being set, so the bottles stay as they are
        if from_line <= _NEAR_BY_HAND:
            return _line(plot, at, scene, point)
        near = from_dot <= _NEAR
        return Spot("\n".join(_reading(at, scene, int(bottles[index])))) if near else None
    if from_dot <= _NEAR and (from_dot <= _NEAR / 2 or from_dot < from_line):
        return _dot(plot, at, scene, int(bottles[index]))
    if from_line <= _NEAR:
        return _line(plot, at, scene, point)
    return _new_dot(plot, at, scene, point) if plot.rect.contains(point) else None


def press(scene: Scene, key: Qt.Key) -> Spot | None:
    trait = layout_of(scene).line.trait
    return nudged(scene, key, trait, 0 if scene.lesson.base_price else trait)
