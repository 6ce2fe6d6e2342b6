"""Each price beside its guess, before and after the latest step."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model import rule
from wine_gui.model.samples import sample
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import amount
from wine_gui.teaching.working import place
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.views.guesses import WITHHELD, Guesses, Move, effect, guesses_of, readings
from wine_gui.views.hand_card import hand_of, is_by_hand
from wine_gui.views.parts import draw_arrow, draw_notice, no_bottles, tight
from wine_gui.views.plots import bottle_cloud
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.crowd import round_range
from wine_gui.views.plots.plot import BELOW, Plot
from wine_gui.views.plots.sheet import PlotView, Sheet
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot
from wine_gui.views.weak_cache import WeakCache

_HEAD, _SENTENCE, _LEAST_ROW = 26, 26, 18
_READ_OUT = 12  # up to so many bottles, the description has them all
_reaches: WeakCache[Floats] = WeakCache()


@dataclass(frozen=True)
class Rows:
    """Bottle n's row is at height −n on the plot."""

    plot: QRectF
    ends: tuple[float, float]
    height: float
    size: int
    column: float  # the width of each column of numbers
    roomy: bool  # whether the guess before the step has a column too

    def y(self, bottle: float) -> float:
        return self.plot.top() + self.height * (bottle + 0.5)


def _reach(scene: Scene) -> Floats:
    """The lowest and highest guesses up to the horizon."""
    run, units, last = scene.run, scene.lesson.all_bottles.units, scene.horizon or 0

    def make() -> Floats:
        seen = sample(run, 0, last, 64, lambda weights: weights @ units.T)
        return np.array([seen.low.min(), seen.high.max()])

    return _reaches.get(run, last, make) if last else rule.guess(units, hand_of(scene).origin)


def _have_rows(box: QRectF, scene: Scene) -> bool:
    return len(scene.lesson.all_bottles) * _LEAST_ROW <= box.height() - _HEAD - BELOW


def _rows(box: QRectF, scene: Scene, guesses: Guesses) -> Rows:
    lesson, count = scene.lesson, len(guesses.bottles)
    room = box.height() - _HEAD - BELOW
    if count * (_LEAST_ROW + 4) <= room - _SENTENCE:
        room -= _SENTENCE
    height, roomy = min(room / count, 64), box.width() >= 760
    size = 14 if roomy and height >= 22 else SMALL
    ends = round_range(np.zeros(1), guesses.prices, guesses.before, guesses.now, _reach(scene))
    amounts = (tight(end * 0.98765, lesson) for end in ends)
    column = min(max(width(text, size, True) for text in amounts) + 22, box.width() * 0.17)
    head = max(width(lesson.words.price, SMALL), width("before", SMALL)) + 24
    column = max(column, min(head, box.width() * 0.13))
    names = max(width(lesson.name(bottle), size, True) for bottle in range(count))
    left = box.left() + min(names + 30, box.width() * 0.26)
    right = box.right() - column * (3 if roomy else 2) - (104 if roomy else 72)
    plot = QRectF(left, box.top() + _HEAD, right - left, height * count)
    return Rows(plot, ends, height, size, column, roomy)


def _draw_head(canvas: Canvas, rows: Rows, scene: Scene) -> None:
    """The columns' headings, which are also the key to the marks."""
    theme, y = canvas.theme, rows.plot.top() - 14
    names = [scene.lesson.words.price, *(["before", "after"] if rows.roomy else ["guess"])]
    if rows.roomy and (scene.withholds or not scene.last_step):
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
    if len(scene.lesson.unseen):
        y = rows.y(scene.run.count - 0.5)
        canvas.line(rows.plot.left(), y, rows.plot.right(), y, theme.unseen, 1, (4, 3))


def _draw_prices(plot: Plot, rows: Rows, scene: Scene, guesses: Guesses) -> None:
    theme, half = plot.theme, min(0.27, 12 / rows.height)
    for bottle, price in enumerate(guesses.prices.tolist()):
        ink = theme.unseen if scene.lesson.is_unseen(bottle) else theme.quiet
        top, bottom = half - bottle, -half - bottle
        plot.area([0, price, price, 0], [top, top, bottom, bottom], theme.tint(ink, 0.2))
    half += 1 / rows.height
    ticks = np.array([half, -half, np.nan]) - guesses.bottles[:, None]
    plot.curve(guesses.prices.repeat(3), ticks.ravel(), theme.ink, 3, name="prices")


def _draw_guesses(canvas: Canvas, plot: Plot, rows: Rows, guesses: Guesses) -> None:
    theme, radius, ys = plot.theme, min(6.5, rows.height * 0.27), -guesses.bottles
    before, now = plot.x(guesses.before), plot.x(guesses.now)
    moved = np.abs(now - before) > 0.5
    plot.dots(
        guesses.before[moved], ys[moved], radius - 0.5, theme.card, theme.quiet, name="before"
    )
    for move in Move:
        these = guesses.moves == move
        plot.dots(guesses.now[these], ys[these], radius, move.ink(theme), name=move.name.lower())
    for bottle in np.flatnonzero(np.abs(now - before) > 2 * radius + 4).tolist():
        y, edge = rows.y(bottle), np.copysign(radius, now[bottle] - before[bottle])
        ink = Move(guesses.moves[bottle]).ink(theme)
        draw_arrow(canvas, before[bottle] + edge, y, now[bottle] - edge, y, ink, 2.5)


def _draw_numbers(canvas: Canvas, rows: Rows, scene: Scene, guesses: Guesses, bottle: int) -> None:
    theme, lesson, y = canvas.theme, scene.lesson, rows.y(bottle)
    price, before, now = (
        tight(values[bottle], lesson) for values in (guesses.prices, guesses.before, guesses.now)
    )
    move = Move(guesses.moves[bottle])
    if scene.withholds:
        before, now, move = "?", "?", Move.NONE
    ink = move.ink(theme)
    cells = [(price, theme.ink, False), (now, ink, True)]
    if rows.roomy:
        cells.insert(1, ("" if before == now else before, theme.quiet, False))
    x = rows.plot.right() + 8
    for text, colour, bold in cells:
        x += rows.column
        canvas.text(x, y, text, rows.size, colour, bold, RIGHT, rows.column - 4)
    word, left = move.name.lower(), x + (19 if rows.roomy else 10)
    if lesson.is_unseen(bottle):
        canvas.text(left, y, "unseen", SMALL, theme.unseen, True)
    elif move is Move.NONE:
        return
    elif rows.roomy and before == now:  # by less than the digits shown
        canvas.text(x + 14, y, f"barely {word}", SMALL, theme.quiet, room=82)
    elif move is Move.CLOSER or not rows.roomy:
        canvas.text(left, y, word, SMALL, ink, move is not Move.CLOSER)
    else:
        canvas.box(QRectF(x + 10, y - 9, 80, 18), theme.tint(ink, 0.14), 9)
        canvas.text(left, y, "further off" if move is Move.FURTHER else word, SMALL, ink, True)


def _everyone(scene: Scene) -> Guesses:
    return guesses_of(scene, np.arange(len(scene.lesson.all_bottles)))


class EveryBottle(PlotView):
    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        theme, lesson = sheet.theme, scene.lesson
        if not scene.run.count:
            draw_notice(sheet, box, no_bottles(lesson))
            return
        if not _have_rows(box, scene):
            bottle_cloud.draw(sheet, box, scene)
            return
        guesses, step = _everyone(scene), scene.step if scene.withholds else scene.last_step
        rows, count = _rows(box, scene, guesses), len(guesses.bottles)
        if step:
            top = rows.y(step.bottle - 0.5)
            sheet.box(QRectF(box.left(), top, box.width(), rows.height), theme.chosen, 6)
            sheet.box(QRectF(box.left(), top, 4, rows.height), theme.accent, 2)
        across, up = Axis(*rows.ends, lesson.words.currency), Axis(0.5 - count, 0.5, ticks=())
        plot = sheet.plot(rows.plot.adjusted(0, 0, 0, BELOW), across, up)
        _draw_head(sheet, rows, scene)
        _draw_prices(plot, rows, scene, guesses)
        if not scene.withholds:
            _draw_guesses(sheet, plot, rows, guesses)
        room = rows.plot.left() - box.left() - 26
        for bottle in range(count):
            ink = theme.unseen if lesson.is_unseen(bottle) else theme.ink
            present = step is not None and step.bottle == bottle
            name = lesson.name(bottle)
            sheet.text(box.left() + 12, rows.y(bottle), name, rows.size, ink, present, room=room)
            _draw_numbers(sheet, rows, scene, guesses, bottle)
        if box.bottom() - rows.plot.bottom() > BELOW + _SENTENCE - 1:
            line = QRectF(box.left(), box.bottom() - _SENTENCE + 2, box.width(), _SENTENCE - 2)
            sheet.paragraph(line, effect(scene, guesses), 14)

    def describe(self, scene: Scene) -> str:
        lesson, count = scene.lesson, len(scene.lesson.all_bottles)
        if not scene.run.count:
            return no_bottles(lesson)
        if count <= _READ_OUT:
            shown = _everyone(scene)
            summary = effect(scene, shown)
        else:
            miss = amount(float(lesson.bottles.fit.miss(scene.weights)), lesson)
            summary = WITHHELD if scene.withholds else f"The typical miss is {miss}."
            shown = guesses_of(scene, np.array([scene.last_step.bottle if scene.last_step else 0]))
        return (
            f"Each {lesson.words.price} and its guess at {place(lesson, scene.position)}. "
            f"{summary} {'. '.join(readings(scene, shown, ', '))}."
        )

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        """A click goes to that bottle's step in the present round."""
        run, count = scene.run, len(scene.lesson.all_bottles)
        if not (sheet.plots and sheet.page.contains(point)):
            return None
        if _have_rows(sheet.page, scene):
            bottle = round(-sheet.plots[0].values(point)[1])
        else:
            bottle = bottle_cloud.pointed(sheet.plots[0], scene, point)
        if not 0 <= bottle < count:
            return None
        position = max(scene.position - 1, 0) // run.count * run.count + bottle + 1
        (reading,) = readings(scene, guesses_of(scene, np.array([bottle])))
        if bottle >= run.count or position > run.end or scene.withholds or is_by_hand(scene):
            return Spot(reading, bottle=bottle)
        return Spot(reading, position)


VIEW = EveryBottle()
