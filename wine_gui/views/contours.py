"""Rings of equal typical miss over two weights. The miss is quadratic, so they are ellipses."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.values import Floats
from wine_gui.views.axes import Scale, tick_text
from wine_gui.views.canvas import CENTRE, SMALL, Canvas, width
from wine_gui.views.clipping import clip_shape, corners

_RINGS = 12
_TURN = np.linspace(0, np.pi, 36)


@dataclass(frozen=True)
class Ring:
    miss: float
    outline: Floats
    label: Floats  # a point on it


def find_rings(plot: QRectF, centre: Floats, form: Floats, floor: float) -> list[Ring]:
    """Outermost first. At `away` pixels from the centre, miss² = floor² + away · form · away."""
    (left, top), (right, bottom) = corners(plot)
    ways = np.array([[left, top], [right, top], [right, bottom], [left, bottom]]) - centre
    rises = np.maximum(np.vecdot(ways @ form, ways), 0)
    highest = float(np.sqrt(floor**2 + rises.max()))
    if highest - floor <= 1e-7 * highest:
        return []
    (gentle, steep), axes = np.linalg.eigh(form)
    reach = np.hypot(plot.width(), plot.height())
    rings = []
    for miss in reversed(Scale(floor, highest, 0, _RINGS).ticks(1)):
        rise = miss**2 - floor**2
        if not floor + 1e-3 * (highest - floor) < miss < highest:
            continue
        # A valley with a level floor has no ends, so follow each ring only as far as the plot.
        length = np.sqrt(rise / max(gentle, rise / reach**2))
        along = length * np.cos(_TURN)
        across = np.sqrt(np.maximum(rise - max(gentle, 0) * along**2, 0) / steep)
        half = np.column_stack([along, across]) @ axes.T
        outline = clip_shape(centre + np.vstack([half, -half]), plot)
        label = centre + ways[rises.argmax()] * np.sqrt(rise / rises.max())
        rings.append(Ring(miss, np.vstack([outline, outline[:1]]), label))
    return rings


def draw_rings(
    canvas: Canvas, plot: QRectF, rings: list[Ring], currency: str, marks: Floats
) -> None:
    """Deeper ground has a deeper tint. Labels keep clear of the marks."""
    theme = canvas.theme
    blue = theme.traits[4]
    strengths = np.linspace(0.02, 0.3, len(rings) + 1).round(3).tolist()
    canvas.box(plot, theme.tint(blue, strengths[0]))
    for ring, strength in zip(rings, strengths[1:], strict=True):
        xs, ys = ring.outline.T
        canvas.shape(xs, ys, theme.tint(blue, strength), smooth=False)
        canvas.curve(xs, ys, theme.tint(blue, strength + 0.14), 1)
    taken = [QRectF(x - 8, y - 8, 16, 16) for x, y in marks.tolist()]
    for ring, strength in zip(rings, strengths[1:], strict=True):
        text, (x, y) = tick_text(ring.miss, currency), ring.label
        wide = width(text, SMALL) + 8
        tag = QRectF(x - wide / 2, y - 8, wide, 16)
        if plot.contains(tag) and not any(map(tag.intersects, taken)):
            canvas.box(tag, theme.tint(blue, strength), 8)
            canvas.text(x, y, text, SMALL, theme.ink, align=CENTRE)
            taken.append(tag.adjusted(-4, -2, 4, 2))
