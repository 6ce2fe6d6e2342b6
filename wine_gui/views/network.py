"""The guess as a network: each unit joined to it by a line as thick as its weight."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model.scaling import own_units
from wine_gui.teaching.numbers import amount, precise
from wine_gui.teaching.working import place
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, fitting, width
from wine_gui.views.parts import draw_pair, tight, tight_weight
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot, View

_HEAD, _LEAST_ROW = 24, 20
_ALONG = np.linspace(0, 1, 16)
_BEND = _ALONG**2 * (3 - 2 * _ALONG)


@dataclass(frozen=True)
class Layout:
    traits: list[int]  # those with a row; any others share one more
    top: float
    row: float
    size: int
    unit_x: float
    unit_width: float
    weight_x: float
    weight_width: float
    guess: QPointF
    radius: float
    panel: QRectF | None

    def y(self, index: int) -> float:
        return self.top + self.row * (index + 0.5)


def _weight(scene: Scene, trait: int) -> str:
    return tight_weight(scene.weights[trait], scene.lesson, trait)


def _told(scene: Scene, value: float) -> str:
    """A guess, or what follows from one."""
    return "?" if scene.withholds else tight(value, scene.lesson)


def _layout(box: QRectF, scene: Scene) -> Layout:
    lesson, step = scene.lesson, scene.last_step
    room, count = box.height() - _HEAD, len(lesson.traits)
    traits = list(range(count))
    if count > (most := int(room // _LEAST_ROW)):
        # The present bottle's traits, and of those the ones that count for most on all bottles.
        say = np.abs(scene.weights) * lesson.bottles.fit.trait_norms
        silent = step.units == 0 if step else np.zeros(count)
        traits = sorted(np.lexsort((-say, silent))[: most - 1].tolist())
    rows = min(count, most)
    row = min(room / rows, 84)
    size = 16 if row >= 44 and box.width() >= 760 else 14 if row >= 28 else SMALL
    wide = box.width() >= 760
    right = box.right() - (box.width() * 0.2 + 28 if wide else 2)
    names = max(width(name, size, True) for name in lesson.traits)
    units = max(width(precise(step.units[trait], 3), size, True) for trait in traits) if step else 0
    unit_width = max(min(row - 4, 44), units + 12, 48 if row < 40 else 0)
    unit_x = box.left() + min(max(names, 84) + 14, box.width() * 0.24) + unit_width / 2
    weights = max(width(_weight(scene, trait), size, True) for trait in traits)
    weight_width = max(weights, size * 3) + size * 2 + 16
    radius = min(room * 0.28, box.width() * 0.1, 72)
    middle = box.top() + _HEAD + room / 2
    spare = right - 2 * radius - unit_x - unit_width / 2 - weight_width
    return Layout(
        traits,
        middle - row * rows / 2,
        row,
        size,
        unit_x,
        unit_width,
        unit_x + unit_width / 2 + spare * 0.22 + weight_width / 2,
        weight_width,
        QPointF(right - radius, middle),
        radius,
        QRectF(right + 28, middle - 62, box.right() - right - 28, 124) if wide else None,
    )


def _draw_wire(
    canvas: Canvas, at: Layout, y: float, ink: str, thickness: float, dashed: bool
) -> None:
    # Wires arrive fanned out round the guess, so that none hides another.
    rise = (y - at.guess.y()) / max(at.guess.y() - at.top, 1) * at.radius * 0.8
    first, last = at.weight_x + at.weight_width / 2, at.guess.x() - at.radius * 0.5
    xs = np.append(at.unit_x, first + (last - first) * _ALONG)
    ys = np.append(y, y + (at.guess.y() + rise - y) * _BEND)
    canvas.curve(xs, ys, ink, thickness, (9, 5) if dashed else ())


def _draw_trait(canvas: Canvas, box: QRectF, at: Layout, scene: Scene, index: int) -> None:
    theme, step, trait, y = canvas.theme, scene.last_step, at.traits[index], at.y(index)
    lit = step is not None and step.units[trait] != 0
    colour = theme.trait(scene.lesson, trait)
    ink = colour if lit or step is None else theme.quiet
    left = at.unit_x - at.unit_width / 2
    name = scene.lesson.traits[trait]
    canvas.text(left - 10, y, name, at.size, ink, ink == colour, RIGHT, left - 10 - box.left())

    tall = min(at.row - 3, 44)
    node = QRectF(left, y - tall / 2, at.unit_width, tall)
    canvas.box(node, colour if lit else theme.card, tall / 2, "" if lit else theme.tint(ink, 0.6))
    unit = precise(step.units[trait], 3) if step else "?"
    canvas.text(at.unit_x, y, unit, at.size, theme.card if lit else theme.quiet, lit, CENTRE)

    tall = min(at.row - 3, 28)
    tag = QRectF(at.weight_x - at.weight_width / 2, y - tall / 2, at.weight_width, tall)
    canvas.box(tag, theme.tint(colour, 0.12) if lit else theme.card, 6, theme.tint(ink, 0.4))
    way = np.sign(step.after[trait] - step.before[trait]) if step else 0
    text = f"× {_weight(scene, trait)}"
    canvas.text(tag.left() + 8, y, text, at.size, ink, ink == colour)
    if way:
        xs = tag.right() - 11 + np.array([-4.5, 4.5, 0])
        canvas.shape(xs, y + way * np.array([4, 4, -4]), ink)


def _draw_guess(canvas: Canvas, box: QRectF, at: Layout, scene: Scene) -> None:
    theme, step, words = canvas.theme, scene.last_step, scene.lesson.words
    x, y = at.guess.x(), at.guess.y()
    canvas.dot(x, y, at.radius, theme.accent, theme.card)
    guess, room = _told(scene, step.guess_after) if step else "?", at.radius * 1.7
    size = fitting(guess, room, 26, True)
    canvas.text(x, y + 7, guess, size, theme.on_accent, True, CENTRE, room)
    caption = "guess now" if step and at.radius >= 42 else "guess"
    canvas.text(x, y - 17, caption, SMALL, theme.on_accent, align=CENTRE)
    if step is None:
        if at.panel:
            text = f"Each {words.bottle} lights its own traits. A thicker line is a larger weight."
            canvas.paragraph(at.panel, text, 14, theme.quiet)
        return
    name, price = scene.lesson.name(step.bottle), tight(step.price, scene.lesson)
    if at.panel is None:
        room = box.right() - at.weight_x - at.weight_width / 2
        canvas.text(box.right(), box.top() + 11, name, 14, "", True, RIGHT, room)
        text = f"{words.price} {price}"
        canvas.text(x, y + at.radius + 14, text, SMALL, "", True, CENTRE, 2 * at.radius + 4)
        return
    top = at.panel.top() + 10
    canvas.text(at.panel.left(), top, name, 16, bold=True, room=at.panel.width())
    canvas.line(at.panel.left(), top + 17, at.panel.right(), top + 17, theme.grid)
    error = scene.run.error(scene.weights, step.bottle)
    lines = (
        (words.price, price),
        ("guess before", _told(scene, step.guess)),
        ("error now", _told(scene, error)),
    )
    for index, (name, value) in enumerate(lines):
        draw_pair(canvas, at.panel, top + 38 + 27 * index, name, value)


def _reading(scene: Scene, trait: int) -> str:
    lesson, step, weight = scene.lesson, scene.last_step, _weight(scene, trait)
    name = lesson.traits[trait]
    if step is None:
        return f"{name}: weight {weight}"
    if lesson.scaled[trait]:
        name += f" {precise(own_units(lesson, step.units)[trait])}"
    said = f"{name}: unit {precise(step.units[trait])}, weight {weight}"
    if scene.withholds:
        return said
    return f"{said}, adds {amount(step.units[trait] * scene.weights[trait], lesson)}"


def _total(scene: Scene) -> str:
    lesson, step = scene.lesson, scene.last_step
    if step is None or scene.withholds:
        return "The guess is unit × weight, added up"
    guess, price = (amount(each, lesson) for each in (step.guess_after, step.price))
    return f"{lesson.name(step.bottle)} is now guessed at {guess}, against {price}"


class Network(View):
    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        theme, lesson, step, at = canvas.theme, scene.lesson, scene.last_step, _layout(box, scene)
        for x, heading in ((at.unit_x, "UNIT"), (at.weight_x, "WEIGHT")):
            canvas.text(x, at.top - 13, heading, SMALL, theme.quiet, True, CENTRE)
        weights = scene.weights
        # Measured against where the weights are heading, so that lines grow as they learn.
        goal = lesson.bottles.fit.best(lesson.start) if scene.run.count else weights
        largest = np.abs(weights[at.traits]).max()
        largest = min(max(largest, np.abs(goal[at.traits]).max()), 4 * largest) or 1.0
        thickest = min(at.row * 0.4, 1.5 * at.radius / len(at.traits), 18)
        lit = [step is None or step.units[trait] != 0 for trait in at.traits]
        for index in sorted(range(len(lit)), key=lit.__getitem__):
            trait = at.traits[index]
            ink = theme.tint(theme.trait(lesson, trait), 1 if lit[index] else 0.25)
            thickness = round(4 + 4 * thickest * abs(weights[trait]) / largest) / 4
            _draw_wire(canvas, at, at.y(index), ink, thickness, weights[trait] < 0)
        if hidden := len(lesson.traits) - len(at.traits):
            y, text = at.y(len(at.traits)), f"and {hidden} more"
            if step:
                rest = np.delete(step.units * weights, at.traits).sum()
                text += f", adding {_told(scene, rest)}"
            _draw_wire(canvas, at, y, theme.edge, 1, False)
            left = at.unit_x - at.unit_width / 2
            canvas.box(QRectF(left, y - 8, width(text, SMALL) + 8, 16), theme.card)
            canvas.text(left, y, text, SMALL, theme.quiet)
        for index in range(len(at.traits)):
            _draw_trait(canvas, box, at, scene, index)
        _draw_guess(canvas, box, at, scene)
        if at.panel and (weights[at.traits] < 0).any():
            x, y = at.panel.left(), box.bottom() - 10
            canvas.line(x, y, x + 23, y, theme.quiet, 3, (9, 5))
            canvas.text(x + 30, y, "a weight below 0", SMALL, theme.quiet)

    def describe(self, scene: Scene) -> str:
        lesson, step = scene.lesson, scene.last_step
        traits = np.flatnonzero(step.units).tolist() if step else range(len(lesson.traits))
        parts = [_reading(scene, trait) for trait in traits[:12]]
        if len(traits) > 12:
            parts.append(f"and {len(traits) - 12} more")
        opening = f"Units joined to the guess by their weights, at {place(lesson, scene.position)}"
        return ". ".join(filter(None, [opening, "; ".join(parts), _total(scene)])) + "."

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        at = _layout(box, scene)
        away = point - at.guess
        if np.hypot(away.x(), away.y()) <= at.radius:
            return Spot(_total(scene))
        index = int((point.y() - at.top) // at.row)
        if 0 <= index < len(at.traits) and box.left() <= point.x() <= at.weight_x + at.weight_width:
            return Spot(_reading(scene, at.traits[index]))
        return None


VIEW = Network()
