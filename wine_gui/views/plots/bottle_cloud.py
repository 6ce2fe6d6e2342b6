"""Guess against price, for bottles too many for a row each."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model import rule
from wine_gui.views.canvas import SMALL, Canvas
from wine_gui.views.guesses import WITHHELD, Move, guesses_of
from wine_gui.views.hand_card import hand_of
from wine_gui.views.parts import draw_arrow, draw_notice, draw_pair, tight
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.crowd import (
    crowd,
    draw_crowd,
    draw_key,
    inside,
    nearest,
    round_range,
    steady_range,
)
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import Sheet
from wine_gui.views.scene import Scene


def draw(sheet: Sheet, box: QRectF, scene: Scene) -> None:
    theme, lesson, step = sheet.theme, scene.lesson, scene.last_step
    if scene.withholds:
        draw_notice(sheet, box, WITHHELD)
        return
    words, bottles, everyone = lesson.words, crowd(lesson), lesson.all_bottles
    units, prices = everyone.units[bottles], everyone.prices[bottles]
    guesses = rule.guess(units, scene.weights)
    present = guesses_of(scene, np.array([step.bottle])) if step else None
    best, start = lesson.bottles.fit.best(lesson.start), hand_of(scene).origin
    up = steady_range(
        np.append(rule.guess(units, best), everyone.prices),
        rule.guess(units, start),
        np.concatenate([guesses, present.before, present.now]) if present else guesses,
        scene.horizon is not None or scene.hand is not None,
    )
    across, side = round_range(everyone.prices), min(max(box.width() * 0.24, 164), 250)
    room = box.adjusted(0, 28, -side, 0)
    plot = sheet.plot(room, Axis(*across, words.currency), Axis(*up, words.currency))
    draw_crowd(plot, lesson, bottles, prices, guesses)
    plot.curve(across, across, theme.ink, 1.5, (6, 4), name="right")
    if present:
        (price,), (before,), (now,) = present.prices, present.before, present.now
        x, was, y = float(plot.x(price)), float(plot.y(before)), float(plot.y(now))
        if abs(y - was) > 16:
            ink = Move(present.moves[0]).ink(theme)
            draw_arrow(sheet, x, was, x, y + np.copysign(7, was - y), ink, 2)
            plot.dot(price, before, 4, theme.card, theme.quiet, name="before")
        plot.dot(price, now, 7.5, theme.accent, theme.card, name="present")
    top = box.top() + 11
    room_left = draw_key(sheet, plot.rect.right(), top, lesson) - box.left()
    sheet.text(
        box.left(), top, f"Guess against {words.price}", 14, bold=True, room=max(room_left, 60)
    )
    left = plot.rect.right() + 30
    _draw_panel(sheet, QRectF(left, box.top(), box.right() - left, box.height()), scene)


def _draw_panel(canvas: Canvas, panel: QRectF, scene: Scene) -> None:
    theme, lesson, step = canvas.theme, scene.lesson, scene.last_step
    words, gap = lesson.words, min(26, (panel.height() - 22) / 8)
    left, y = panel.left(), panel.top() + 11
    canvas.text(left, y, words.count(len(lesson.all_bottles)), 14, bold=True, room=panel.width())
    y += gap
    canvas.line(left, y, left + 22, y, theme.ink, 1.5, (6, 4))
    canvas.text(left + 28, y, f"guess = {words.price}", SMALL, theme.quiet, room=panel.width() - 28)
    for name, bottles, ink in (
        ("typical miss", lesson.bottles, ""),
        ("on the unseen", lesson.unseen, theme.unseen),
    ):
        if len(bottles):
            y += gap
            draw_pair(
                canvas, panel, y, name, tight(float(bottles.fit.miss(scene.weights)), lesson), ink
            )
    if step is None:
        below = QRectF(left, y + gap, panel.width(), 2 * gap)
        canvas.paragraph(below, "Good guesses lie on the dashed line.", 14, theme.quiet)
        return
    canvas.line(left, y + 0.75 * gap, panel.right(), y + 0.75 * gap, theme.grid)
    y += 1.5 * gap
    canvas.dot(left + 6, y, 6, theme.accent)
    canvas.text(left + 18, y, lesson.name(step.bottle), 14, bold=True, room=panel.width() - 18)
    lines = (words.price, step.price), ("guess before", step.guess), ("after", step.guess_after)
    for index, (name, value) in enumerate(lines, 1):
        draw_pair(canvas, panel, y + index * gap, name, tight(value, lesson))


def pointed(plot: Plot, scene: Scene, point: QPointF) -> int:
    """The bottle under the pointer, or −1."""
    guesses = guesses_of(scene, crowd(scene.lesson))
    index, away = nearest(plot, guesses.prices, guesses.now, point)
    return int(guesses.bottles[index]) if away <= 12 and inside(plot).contains(point) else -1
