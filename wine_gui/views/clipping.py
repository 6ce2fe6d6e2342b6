"""Geometry cut to a plot, since SVG and PDF disagree about a painter's clipping.

Points are rows of x and y, in pixels.
"""

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.values import Flags, Floats, quietly


def corners(plot: QRectF) -> tuple[Floats, Floats]:
    return np.array([plot.left(), plot.top()]), np.array([plot.right(), plot.bottom()])


@quietly
def clip_path(points: Floats, plot: QRectF) -> list[Floats]:
    """The stretches of a path that lie inside."""
    low, high = corners(plot)
    inside: Flags = np.asarray(((points >= low) & (points <= high)).all(axis=1))
    if inside.all():
        return [points]
    starts, moves = points[:-1], np.diff(points, axis=0)
    to_low, to_high = (low - starts) / moves, (high - starts) / moves
    enter = np.fmin(to_low, to_high).max(axis=1, initial=0)
    leave = np.fmax(to_low, to_high).min(axis=1, initial=1)
    seen = np.flatnonzero(enter < leave)
    if not len(seen):
        return []
    firsts, lasts = (
        np.clip(starts[seen] + moves[seen] * share[seen, None], low, high)
        for share in (enter, leave)
    )
    breaks = (np.flatnonzero(~inside[seen[1:]]) + 1).tolist()
    return [
        np.vstack([firsts[first], lasts[first:end]])
        for first, end in zip([0, *breaks], [*breaks, len(seen)], strict=True)
    ]


@quietly
def clip_shape(points: Floats, plot: QRectF) -> Floats:
    """The part of a convex shape that lies inside."""
    for corner, sign in zip(corners(plot), (1, -1), strict=True):
        for axis in (0, 1):
            depth = sign * (points[:, axis] - corner[axis])
            inside = depth >= 0
            if inside.all():
                continue
            after = (np.arange(len(points)) + 1) % len(points)
            crossings = (
                points + (points[after] - points) * (depth / (depth - depth[after]))[:, None]
            )
            both = np.stack([points, crossings], axis=1)
            points = both[np.column_stack([inside, inside != inside[after]])]
    return points
