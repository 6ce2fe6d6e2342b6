"""The calls to QPainter behind every drawing: the same on a screen, a PNG, an SVG and a PDF."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from functools import cache, lru_cache
from math import ceil

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
)

from wine_gui.model.values import Floats
from wine_gui.views.theme import colour, font

Dashes = tuple[float, ...]  # lengths on and off, in logical pixels
Bounds = tuple[float, float, float, float]  # left, top, right, bottom
# Where a mark lies, what paints it, and with what. Equal marks look the same.
Mark = tuple[Bounds, Callable[..., None], tuple[Hashable, ...]]

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), Qt.BrushStyle.NoBrush
_WIDGET = 1  # QPaintDevice.devType() of a widget
_THIN = 1.25  # up to this thickness, two hairlines look the same and are always quicker
_CROWD = 30  # dots
_RASTER = QPaintEngine.Type.Raster


@cache
def metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=1024)
def pen(name: str, thickness: float = 1, dashes: Dashes = (), alpha: int = 255) -> QPen:
    """Not cosmetic, since an SVG would draw that as a blob."""
    made = QPen(colour(name, alpha), thickness)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern([length / thickness for length in dashes])
    return made


def is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == _RASTER


def pack(xs: Floats, ys: Floats) -> bytes:
    """Points in a form that can be compared and hashed."""
    points = np.empty((len(xs), 2))
    points[:, 0], points[:, 1] = xs, ys
    return points.tobytes()


def unpack(points: bytes) -> Floats:
    return np.frombuffer(points).reshape(-1, 2)


def polygon(points: Floats) -> QPolygonF:
    made: QPolygonF = pg.functions.create_qpolygonf(len(points))
    pg.functions.ndarray_from_qpolygonf(made)[:] = points
    return made


def text(
    painter: QPainter, x: float, baseline: float, words: str, size: int, bold: bool, ink: str
) -> None:
    painter.setFont(font(size, bold))
    painter.setPen(pen(ink))
    painter.drawText(QPointF(x, baseline), words)


def line(
    painter: QPainter,
    x1: float,
    y1: float,
    x2: float,
    y2: float,
    ink: str,
    thickness: float,
    dashes: Dashes,
) -> None:
    if not dashes and thickness == 1 and (x1 == x2 or y1 == y2):  # a crisp, quick rule
        left, top = round(min(x1, x2)), round(min(y1, y2))
        rule = QRectF(left, top, max(abs(x2 - x1), 1), max(abs(y2 - y1), 1))
        painter.fillRect(rule, colour(ink))
    else:
        painter.setPen(pen(ink, thickness, dashes))
        painter.drawLine(QLineF(x1, y1, x2, y2))


def box(
    painter: QPainter,
    x: float,
    y: float,
    wide: float,
    high: float,
    fill: str,
    radius: float,
    edge: str,
) -> None:
    painter.setPen(pen(edge) if edge else _NO_PEN)
    painter.setBrush(colour(fill) if fill else _NO_BRUSH)
    painter.drawRoundedRect(QRectF(x, y, wide, high), radius, radius)


def dot(painter: QPainter, x: float, y: float, radius: float, fill: str, edge: str) -> None:
    painter.setPen(pen(edge, 2) if edge else _NO_PEN)
    painter.setBrush(colour(fill) if fill else _NO_BRUSH)
    painter.drawEllipse(QPointF(x, y), radius, radius)


@lru_cache(maxsize=16)
def _stamp(scale: float, radius: float, fill: str, edge: str, alpha: int) -> QPixmap:
    """One dot in the screen's own pixels."""
    side = 2 * ceil((radius + 1.5) * scale)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHints(SMOOTH)
        painter.translate(side / 2, side / 2)
        painter.scale(scale, scale)
        dots(painter, bytes(16), radius, fill, edge, alpha)
    return stamp


def _stamp_dots(painter: QPainter, places: Floats, *style: Hashable) -> None:
    """At whole pixels, where a stamp is only copied: ten times as quick as drawing each."""
    scale = painter.deviceTransform().m11()
    stamp, fragments = _stamp(scale, *style), PrimitiveArray(QPainter.PixmapFragment, 10)
    side = stamp.width()
    fragments.resize(len(places))
    rows = fragments.ndarray()
    rows[:, 2:] = 0, 0, side, side, 1, 1, 0, 1  # the source, the scales, the turn, the opacity
    rows[:, :2] = np.rint(places * scale)
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    painter.drawPixmapFragments(*fragments.drawargs(), stamp)  # type: ignore[call-arg]
    painter.restore()


def dots(painter: QPainter, points: bytes, radius: float, fill: str, edge: str, alpha: int) -> None:
    if len(unpack(points)) > _CROWD and painter.device().devType() == _WIDGET:
        _stamp_dots(painter, unpack(points), radius, fill, edge, alpha)
        return
    painter.setPen(pen(edge, min(2, radius / 2)) if edge else _NO_PEN)
    painter.setBrush(colour(fill, alpha) if fill else _NO_BRUSH)
    for x, y in unpack(points).tolist():
        painter.drawEllipse(QPointF(x, y), radius, radius)


def shape(painter: QPainter, points: bytes, fill: str, alpha: int, smooth: bool) -> None:
    painter.setPen(_NO_PEN)
    painter.setBrush(colour(fill, alpha))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.drawPolygon(polygon(unpack(points)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)


class Stroke(IntEnum):
    """How a curve goes onto pixels. A wide zig-zag takes seconds; hairlines, a millisecond."""

    WIDE = 0
    HAIRLINES = 1  # side by side, across and down
    UPRIGHT_HAIRLINES = 2  # for a curve that is nearly all ups and downs


def stroke_for(xs: Floats, ys: Floats, thickness: float) -> Stroke:
    travel = np.abs(ys[1:] - ys[:-1]).sum()  # up and down, which is what takes the time
    if thickness > _THIN and (len(xs) < 8 or (travel < 350 and len(xs) < 40)):
        return Stroke.WIDE
    return Stroke.HAIRLINES if travel < 6000 else Stroke.UPRIGHT_HAIRLINES


@lru_cache(maxsize=256)
def _hairlines(
    scale: float, ink: str, thickness: float, dashes: Dashes, alpha: int, stroke: Stroke
) -> tuple[QPen, list[tuple[float, float]]]:
    """A pen one device pixel wide, and the shifts at which it makes up the thickness."""
    hair = QPen(pen(ink, 1, tuple(length * scale for length in dashes), alpha))
    hair.setCosmetic(True)
    upright = stroke is Stroke.UPRIGHT_HAIRLINES
    passes = max(1, round(thickness * scale * (0.7 if upright else 1)))
    offsets = [(index - (passes - 1) / 2) / scale for index in range(passes)]
    if upright:
        return hair, [(shift, 0.0) for shift in offsets]
    if passes == 2:  # two diagonal neighbours cover as much as four would
        return hair, [(shift, shift) for shift in offsets]
    return hair, sorted({each for shift in offsets for each in ((shift, 0.0), (0.0, shift))})


def curve(
    painter: QPainter,
    points: bytes,
    ink: str,
    thickness: float,
    dashes: Dashes,
    alpha: int,
    stroke: Stroke,
) -> None:
    path = polygon(unpack(points))
    if stroke is Stroke.WIDE or not is_raster(painter):
        painter.setBrush(_NO_BRUSH)
        painter.setPen(pen(ink, thickness, dashes, alpha))
        painter.drawPolyline(path)
        return
    scale = painter.deviceTransform().m11()
    hair, shifts = _hairlines(scale, ink, thickness, dashes, alpha, stroke)
    painter.setPen(hair)
    for right, lower in shifts:
        painter.drawPolyline(path.translated(right, lower))


def clipped(painter: QPainter, bounds: Bounds, mark: Mark) -> None:
    left, top, right, bottom = bounds
    painter.save()
    painter.setClipRect(
        QRectF(left, top, right - left, bottom - top), Qt.ClipOperation.IntersectClip
    )
    mark[1](painter, *mark[2])
    painter.restore()
    if painter.paintEngine().type() == QPaintEngine.Type.SVG:  # which would keep the clip
        painter.setClipRect(painter.clipBoundingRect())
