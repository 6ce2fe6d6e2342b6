"""Each price beside its guess, before and after the latest step."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model import rule
from wine_gui.model.samples import sample
from wine_gui.model.values import Floats
from wine_gui.teaching.working import place
from wine_gui.views import bottle_cloud
from wine_gui.views.axes import Scale, draw_x_axis, padded
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.views.guesses import effect, guesses_of, reading
from wine_gui.views.parts import Across, draw_arrow, draw_notice, no_bottles, short
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot, View
from wine_gui.views.weak_cache import WeakCache

_HEAD, _AXIS, _SENTENCE, _LEAST_ROW = 26, 24, 26, 18
_reaches: WeakCache[Floats] = WeakCache()


@dataclass(frozen=True)
class Rows:
    plot: QRectF
    x: Scale
    height: float
    size: int
    column: float  # the width of each column of numbers
    roomy: bool  # whether the guess before the step has a column too


def _reach(scene: Scene) -> Floats:
    """The lowest and highest guesses up to the horizon."""
    run, last = scene.run, scene.horizon or 0

    def make() -> Floats:
        seen = sample(run, 0, last, 64, lambda weights: weights @ run.lesson.units.T)
        return np.array([seen.low.min(), seen.high.max()])

    return _reaches.get(run, last, make) if last else rule.guess(run.lesson.units, run.lesson.start)


def _rows(box: QRectF, scene: Scene) -> Rows | None:
    """None when the bottles are too many for a row each."""
    lesson, count = scene.lesson, scene.run.count
    room = box.height() - _HEAD - _AXIS
    if count * _LEAST_ROW > room:
        return None
    if count * (_LEAST_ROW + 4) <= room - _SENTENCE:
        room -= _SENTENCE
    height, roomy = min(room / count, 64), box.width() >= 760
    size = 14 if roomy and height >= 22 else SMALL
    guesses = guesses_of(scene)
    values = np.concatenate([[0], lesson.prices, guesses.before, guesses.now, _reach(scene)])
    low, high = padded(float(values.min()), float(values.max()))
    low = low if values.min() < 0 else 0
    amounts = (short(end * 0.98765, lesson.words.currency) for end in (low, high))
    column = min(max(width(amount, size, True) for amount in amounts) + 22, box.width() * 0.17)
    head = max(width(lesson.words.price, SMALL), width("before", SMALL)) + 24
    column = max(column, min(head, box.width() * 0.13))
    names = max(width(lesson.name(bottle), size, True) for bottle in range(count))
    left = box.left() + min(names + 30, box.width() * 0.26)
    right = box.right() - column * (3 if roomy else 2) - (104 if roomy else 68)
    plot = QRectF(left, box.top() + _HEAD, right - left, height * count)
    return Rows(plot, Across(low, high, left, right), height, size, column, roomy)


def _draw_head(canvas: Canvas, rows: Rows, scene: Scene) -> None:
    """The columns' headings, which are also the key to the marks."""
    theme, y = canvas.theme, rows.plot.top() - 14
    names = [scene.lesson.words.price, *(["before", "after"] if rows.roomy else ["guess"])]
    if rows.roomy and not scene.last_step:
        names[1:] = "", "guess"
    for index, name in enumerate(names):
        x = rows.plot.right() + 8 + rows.column * (index + 1)
        x -= canvas.text(x, y, name, SMALL, theme.quiet, align=RIGHT, room=rows.column - 20) + 9
        if index == 0:
            canvas.line(x + 2, y - 5, x + 2, y + 5, theme.ink, 3)
        elif index == len(names) - 1:
            canvas.dot(x, y, 4.5, theme.accent)
        elif name:
            canvas.dot(x, y, 3.5, theme.card, theme.quiet)


def _draw_row(canvas: Canvas, box: QRectF, rows: Rows, scene: Scene, bottle: int) -> None:
    theme, lesson, guesses, step = canvas.theme, scene.lesson, guesses_of(scene), scene.last_step
    y, ink = rows.plot.top() + rows.height * (bottle + 0.5), guesses.ink(theme, bottle)
    present = step is not None and step.bottle == bottle
    room = rows.plot.left() - box.left() - 26
    canvas.text(box.left() + 12, y, lesson.name(bottle), rows.size, bold=present, room=room)

    values = lesson.prices[bottle], guesses.before[bottle], guesses.now[bottle]
    zero, price, before, now = (float(rows.x(value)) for value in (0, *values))
    half = min(rows.height * 0.27, 12)
    bar = QRectF(min(zero, price), y - half, abs(price - zero), 2 * half)
    canvas.box(bar, theme.tint(theme.quiet, 0.2))
    canvas.line(price, y - half - 1, price, y + half + 1, theme.ink, 3)
    radius = min(6.5, rows.height * 0.27)
    if abs(now - before) > 0.5:
        canvas.dot(before, y, radius - 1, theme.card, theme.quiet)
    if abs(now - before) > 2 * radius + 4:
        edge = radius if now > before else -radius
        draw_arrow(canvas, before + edge, y, now - edge, y, ink, 2.5)
    canvas.dot(now, y, radius, ink)

    texts = [short(value, lesson.words.currency) for value in values]
    moved = texts[1] != texts[2]
    cells = [(texts[0], theme.ink, False), (texts[2], ink, True)]
    if rows.roomy:
        cells.insert(1, (texts[1] if moved else "", theme.quiet, False))
    x = rows.plot.right() + 8
    for text, colour, bold in cells:
        x += rows.column
        canvas.text(x, y, text, rows.size, colour, bold, RIGHT, rows.column - 4)
    gain = guesses.gain[bottle]
    if not gain:
        return
    word = "closer" if gain > 0 else "further"
    if not rows.roomy:
        canvas.text(x + 10, y, word, SMALL, ink, gain < 0)
    elif not moved:  # by less than the digits shown
        canvas.text(x + 14, y, f"barely {word}", SMALL, theme.quiet)
    elif gain > 0:
        canvas.text(x + 19, y, word, SMALL, ink)
    else:
        canvas.box(QRectF(x + 10, y - 9, 80, 18), theme.tint(ink, 0.14), 9)
        canvas.text(x + 19, y, "further off", SMALL, ink, True)


class EveryBottle(View):
    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        theme, lesson = canvas.theme, scene.lesson
        if not scene.run.count:
            draw_notice(canvas, box, no_bottles(lesson))
            return
        rows = _rows(box, scene)
        if rows is None:
            bottle_cloud.draw(canvas, box, scene)
            return
        if scene.last_step:
            top = rows.plot.top() + rows.height * scene.last_step.bottle
            canvas.box(QRectF(box.left(), top, box.width(), rows.height), theme.chosen, 6)
            canvas.box(QRectF(box.left(), top, 4, rows.height), theme.accent, 2)
        draw_x_axis(canvas, rows.plot, rows.x, lesson.words.currency)
        _draw_head(canvas, rows, scene)
        for bottle in range(scene.run.count):
            _draw_row(canvas, box, rows, scene, bottle)
        if box.bottom() - rows.plot.bottom() > _AXIS + _SENTENCE - 1:
            line = QRectF(box.left(), box.bottom() - _SENTENCE + 2, box.width(), _SENTENCE - 2)
            canvas.paragraph(line, effect(scene), 14)

    def describe(self, scene: Scene) -> str:
        lesson, count = scene.lesson, scene.run.count
        if not count:
            return no_bottles(lesson)
        shown = range(count) if count <= 12 else [scene.last_step.bottle if scene.last_step else 0]
        return (
            f"Each {lesson.words.price} and its guess at {place(lesson, scene.position)}. "
            f"{effect(scene)} {'. '.join(reading(scene, bottle, ', ') for bottle in shown)}."
        )

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        """A click goes to that bottle's step in the present round."""
        run = scene.run
        if not (run.count and box.contains(point)):
            return None
        if rows := _rows(box, scene):
            bottle = int((point.y() - rows.plot.top()) // rows.height)
        else:
            bottle = bottle_cloud.nearest(box, scene, point)
        if not 0 <= bottle < run.count:
            return None
        position = max(scene.position - 1, 0) // run.count * run.count + bottle + 1
        return Spot(reading(scene, bottle), position if position <= run.end else None)


VIEW = EveryBottle()
