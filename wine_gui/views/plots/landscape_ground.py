"""The landscape's ground: rings of equal typical miss, or one curve from the side."""

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.ground import Ring
from wine_gui.views.canvas import CENTRE, SMALL, width
from wine_gui.views.plots.axis import tick_text
from wine_gui.views.plots.landscape_map import Map
from wine_gui.views.plots.plot import Plot
from wine_gui.views.weak_cache import WeakCache

_RING = 0.7  # thick: one hairline on any screen, which is quick
_rings: WeakCache[list[Ring]] = WeakCache()


def draw_ground(plot: Plot, at: Map) -> None:
    if at.side_on:
        _draw_from_the_side(plot, at)
        return
    theme, ground = plot.theme, at.ground
    (left, right), (low, high) = plot.across.ends, plot.up.ends
    corners = np.array([left, low]), np.array([right, high])
    rings = _rings.get(ground, (left, right, low, high), lambda: ground.rings(*corners))
    # Deeper ground has a deeper tint.
    blue, strengths = theme.traits[4], np.linspace(0.02, 0.3, len(rings) + 1).round(3).tolist()
    frame = [left, right, right, left, left], [low, low, high, high, low]
    plot.area(*frame, theme.tint(blue, strengths[0]))
    for ring, strength in zip(rings, strengths[1:], strict=True):
        xs, ys = ring.outline.T
        plot.area(xs, ys, theme.tint(blue, strength))
        plot.curve(xs, ys, theme.tint(blue, strength + 0.3), _RING, name=_name(plot, ring))
    plot.curve(*frame, theme.edge, 1)
    _label_rings(plot, at, rings)


def _name(plot: Plot, ring: Ring) -> str:
    return tick_text(ring.miss, plot.up.currency)


def _label_rings(plot: Plot, at: Map, rings: list[Ring]) -> None:
    """Each label breaks its own ring, and keeps clear of the start, the bottom and the others."""
    marks = (at.bottom, at.places(at.start))
    taken = [QRectF(plot.x(x) - 9, plot.y(y) - 9, 18, 18) for x, y in marks]
    for ring in rings:
        if ring.label is None:
            continue
        text, (x, y) = _name(plot, ring), ring.label.tolist()
        wide = width(text, SMALL) + 8
        tag = QRectF(plot.x(x) - wide / 2, plot.y(y) - 8, wide, 16)
        if plot.rect.contains(tag) and not any(map(tag.intersects, taken)):
            plot.label(x, y, text, SMALL, plot.theme.ink, align=CENTRE, ground=plot.theme.card)
            taken.append(tag.adjusted(-4, -2, 4, 2))


def _draw_from_the_side(plot: Plot, at: Map) -> None:
    theme, (low, high) = plot.theme, plot.across.ends
    weights = np.sort(np.append(np.linspace(low, high, 80), np.clip(at.bottom[0], low, high)))
    xs, ys = at.places(weights[:, None]).T
    plot.area(np.append(xs, [high, low]), np.append(ys, [0, 0]), theme.accent, 36)
    plot.curve(xs, ys, theme.tint(theme.accent, 0.55), 2, name="typical miss")
