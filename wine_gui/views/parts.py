"""Small pieces that several charts draw."""

from math import hypot

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.teaching.numbers import amount, money, precise, priced, weight
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, width

LONG = 1e6  # from here up, a number in a tight place is cut short


def no_bottles(lesson: Lesson) -> str:
    return f"There are no {lesson.words.bottles} yet, so there is nothing to show."


def draw_notice(canvas: Canvas, box: QRectF, text: str) -> None:
    """A sentence in place of a chart."""
    side = max(16, (box.width() - 560) / 2)
    canvas.paragraph(box.adjusted(side, 0, -side, 0), text, 16, canvas.theme.quiet, align=CENTRE)


def short(value: float, currency: str = "") -> str:
    """An amount for a tight place: to the cent, or in three digits from a million up."""
    if abs(value) < LONG:
        return money(value, currency)
    for size, word in ((1e6, "m"), (1e9, "bn"), (1e12, "tn")):
        if abs(value) < size * 999.5:
            return f"{priced(precise(value / size, 3), currency)}\u00a0{word}"
    return priced(precise(value, 2), currency)


def tight(value: float, lesson: Lesson) -> str:
    """An amount for a column, where millions are cut short."""
    return amount(value, lesson) if abs(value) < LONG else short(value, lesson.words.currency)


def tight_weight(value: float, lesson: Lesson, trait: int) -> str:
    return weight(value, lesson, trait) if abs(value) < LONG else short(value)


def draw_arrow(
    canvas: Canvas, x1: float, y1: float, x2: float, y2: float, ink: str, thickness: float = 3
) -> None:
    """With its tip on the second point."""
    length = hypot(x2 - x1, y2 - y1)
    if length < 1:
        return
    head = min(length, 4 + 2 * thickness)
    across, down = (x2 - x1) / length * head, (y2 - y1) / length * head
    x, y = x2 - across, y2 - down
    canvas.line(x1, y1, x, y, ink, thickness)
    xs = np.array([x2, x - down * 0.55, x + down * 0.55])
    canvas.shape(xs, np.array([y2, y + across * 0.55, y - across * 0.55]), ink)


def draw_pair(
    canvas: Canvas, panel: QRectF, y: float, name: str, value: str, ink: str = "", size: int = 14
) -> None:
    """A line of a side panel: a name on the left and its value on the right."""
    room = panel.width() - min(width(name, SMALL) + 8, panel.width() * 0.35)
    wide = canvas.text(panel.right(), y, value, size, ink, True, RIGHT, room)
    room = panel.width() - wide - 8
    canvas.text(panel.left(), y, name, SMALL, ink or canvas.theme.quiet, room=room)


def draw_tag(
    canvas: Canvas, within: QRectF, x: float, y: float, text: str, ink: str, ground: str = ""
) -> QRectF:
    """A label on its own ground, centred on a point as far as it can be while staying within."""
    wide = min(width(text, SMALL, True) + 14, within.width())
    left = max(within.left(), min(x - wide / 2, within.right() - wide))
    tag = QRectF(left, max(within.top(), min(y - 10, within.bottom() - 20)), wide, 20)
    canvas.box(tag, ground or canvas.theme.card, 10)
    canvas.text(left + 7, tag.center().y(), text, SMALL, ink, True, room=wide - 14)
    return tag
