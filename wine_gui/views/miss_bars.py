"""Typical misses side by side, as named bars."""

from typing import NamedTuple

from PySide6.QtCore import QRectF

from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width

_SHORTEST = 40  # the least room for the bars; beyond that, names are cut


class Bar(NamedTuple):
    name: str
    value: float
    text: str
    ink: str = ""  # grey without one
    ours: bool = False  # the one that the card is about
    r_squared: str = ""


def draw_miss_bars(
    canvas: Canvas, box: QRectF, bars: list[Bar], top: float, r_squared: bool = False
) -> None:
    """A miss of `top` fills the room, and a worse one is drawn broken off."""
    theme = canvas.theme
    canvas.text(box.left(), box.top() + 10, "TYPICAL MISS", SMALL, theme.quiet, True)
    shares = width("−0.000", 14) + 10 if r_squared else 0
    if r_squared:
        canvas.text(box.right(), box.top() + 10, "R²", SMALL, theme.quiet, True, RIGHT)
    # Never less than the usual amounts need, so that bars keep their scale as the digits change.
    values = max(48, *(width(bar.text, 14, True) for bar in bars)) + 8
    names = max(width(bar.name, 14, bar.ours) for bar in bars) + 12
    names = min(names, max(box.width() * 0.5, box.width() - shares - values - _SHORTEST))
    pitch = min(44.0, (box.height() - 28) / len(bars))
    # In a narrow card each bar goes under its name.
    stacked = box.width() - shares - names - values < 90 and pitch >= 28
    left = box.left() if stacked else box.left() + names
    room = max(box.right() - shares - values - left, 2)
    for index, bar in enumerate(bars):
        y = box.top() + 24 + (index + 0.5) * pitch
        if stacked:
            canvas.text(box.left(), y - 7, bar.name, 13, bold=bar.ours, room=box.width() - shares)
            thick, y = 9, y + 8
        else:
            canvas.text(box.left(), y, bar.name, 14, bold=bar.ours, room=names - 8)
            thick = 16
        long = max(2.0, room * min(1.0, bar.value / top) if top else 0)
        ink = bar.ink or theme.tint(theme.quiet, 0.45)
        canvas.box(QRectF(left, y - thick / 2, long, thick), ink, min(3, long / 2))
        if bar.value > top:
            canvas.line(left + long - 16, y + thick, left + long - 10, y - thick, theme.card, 3)
        canvas.text(left + long + 8, y, bar.text, 14, theme.accent if bar.ours else "", bar.ours)
        if r_squared:
            canvas.text(box.right(), y, bar.r_squared or "–", 14, bold=bar.ours, align=RIGHT)
