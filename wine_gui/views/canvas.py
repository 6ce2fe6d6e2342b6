"""Plain drawing in logical pixels, the same on a screen, a PNG, an SVG and a PDF."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPaintEngine, QPainter, QPen, QPolygonF, QStaticText

from wine_gui.model.values import Floats
from wine_gui.views.theme import Theme, colour, font

SMALL = 12  # the smallest text: 24 px on a 1080p slide
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_WIDGET = 1  # QPaintDevice.devType() of a widget
_FALLBACK = re.compile("[^ -ſ‐-⁹€←-↕−≈▲▼]")
Dashes = tuple[float, ...]  # lengths on and off, in logical pixels


@cache
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


@lru_cache(maxsize=512)
def wrap(text: str, room: float, size: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `room`; a word that is wider on its own is broken."""
    if width(text, size, bold) <= room:
        return (text,)
    lines = [""]
    for word in text.split(" "):
        longer = f"{lines[-1]} {word}" if lines[-1] else word
        if width(longer, size, bold) <= room:
            lines[-1] = longer
            continue
        if lines[-1]:
            lines.append("")
        for letter in [word] if width(word, size, bold) <= room else word:
            if lines[-1] and width(lines[-1] + letter, size, bold) > room:
                lines.append("")
            lines[-1] += letter
    return tuple(lines)


def fitting(text: str, room: float, largest: int, bold: bool = False) -> int:
    """The largest size, down to SMALL, at which one line fits."""
    return max(SMALL, min(largest, int(largest * room / max(width(text, largest, bold), 1))))


@lru_cache(maxsize=1024)
def _pen(name: str, thickness: float = 1, dashes: Dashes = (), alpha: int = 255) -> QPen:
    pen = QPen(colour(name, alpha), thickness)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        pen.setDashPattern([length / thickness for length in dashes])
    return pen


@lru_cache(maxsize=4096)
def _laid_out(text: str, size: int, bold: bool) -> tuple[QStaticText, float]:
    """Text that need not be shaped again, and its height above the baseline."""
    static = QStaticText(text)
    static.setTextFormat(Qt.TextFormat.PlainText)
    return static, _metrics(size, bold).ascent()


def polygon(xs: Floats, ys: Floats) -> QPolygonF:
    points: QPolygonF = pg.functions.create_qpolygonf(len(xs))
    memory = pg.functions.ndarray_from_qpolygonf(points)
    memory[:, 0], memory[:, 1] = xs, ys
    return points


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter = painter
        self.theme = theme
        self.shortened: list[str] = []  # text that had to be cut, for a footnote or a tooltip
        self._raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        # Only the screen shares laid-out text, because exports draw on other threads.
        self._on_screen = painter.device().devType() == _WIDGET
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = SMALL,
        ink: str = "",
        bold: bool = False,
        align: float = LEFT,
        room: float | None = None,
    ) -> float:
        """One line, centred on y, cut to `room` if given. Returns its width."""
        wide = width(text, size, bold)
        if room is not None and wide > room + 0.5:
            if text not in self.shortened:
                self.shortened.append(text)
            text = _metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideMiddle, room)
            wide = width(text, size, bold)
        self.painter.setFont(font(size, bold))
        self.painter.setPen(_pen(ink or self.theme.ink))
        x, y = x - wide * align, y + size * 0.36
        # A fallback typeface would shift the baseline of laid-out text.
        if self._on_screen and not _FALLBACK.search(text):
            static, ascent = _laid_out(text, size, bold)
            self.painter.drawStaticText(QPointF(x, y - ascent), static)
        else:
            self.painter.drawText(QPointF(x, y), text)
        return wide

    def paragraph(
        self,
        box: QRectF,
        text: str,
        size: int,
        ink: str = "",
        bold: bool = False,
        align: float = LEFT,
    ) -> None:
        """Wrapped text, centred in the box's height and as large as fits, up to `size`."""
        while (
            size > SMALL and len(wrap(text, box.width(), size, bold)) * size * 1.25 > box.height()
        ):
            size -= 1
        lines = list(wrap(text, box.width(), size, bold))
        most = max(1, int(box.height() / (size * 1.2)))
        if len(lines) > most:
            self.shortened.append(text)
            last = " ".join(lines[most - 1 :])
            cut = _metrics(size, bold).elidedText(last, Qt.TextElideMode.ElideMiddle, box.width())
            lines[most - 1 :] = [cut]
        top = box.center().y() - (len(lines) - 1) * size * 0.625
        for index, line in enumerate(lines):
            x = box.left() + box.width() * align
            self.text(x, top + index * size * 1.25, line, size, ink, bold, align)

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        ink: str,
        thickness: float = 1,
        dashes: Dashes = (),
    ) -> None:
        if not dashes and thickness == 1 and (x1 == x2 or y1 == y2):  # a crisp, quick rule
            left, top = round(min(x1, x2)), round(min(y1, y2))
            rule = QRectF(left, top, max(abs(x2 - x1), 1), max(abs(y2 - y1), 1))
            self.painter.fillRect(rule, colour(ink))
            return
        self.painter.setPen(_pen(ink, thickness, dashes))
        self.painter.drawLine(QLineF(x1, y1, x2, y2))

    def box(self, box: QRectF, fill: str, radius: float = 0, edge: str = "") -> None:
        self.painter.setPen(_pen(edge) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawRoundedRect(box, radius, radius)

    def dot(self, x: float, y: float, radius: float, fill: str, edge: str = "") -> None:
        self.painter.setPen(_pen(edge, 2) if edge else Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def shape(
        self, xs: Floats, ys: Floats, fill: str, alpha: int = 255, smooth: bool = True
    ) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour(fill, alpha))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        self.painter.drawPolygon(polygon(xs, ys))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, True)

    def curve(
        self,
        xs: Floats,
        ys: Floats,
        ink: str,
        thickness: float = 3,
        dashes: Dashes = (),
        alpha: int = 255,
    ) -> None:
        if len(xs) < 2:
            return
        painter, points = self.painter, polygon(xs, ys)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        travel = np.abs(np.diff(ys)).sum() + np.abs(np.diff(xs)).sum() / 4
        if not self._raster or (travel < 900 and len(xs) < 70):
            painter.setPen(_pen(ink, thickness, dashes, alpha))
            painter.drawPolyline(points)
            return
        # Stroking a wide zig-zag can take seconds; hairlines side by side take a millisecond.
        scale = painter.deviceTransform().m11()
        pen = _pen(ink, 1, tuple(length * scale for length in dashes), alpha)
        pen = QPen(pen)
        pen.setCosmetic(True)
        painter.setPen(pen)
        passes = max(1, round(thickness * scale * (0.7 if travel > 6000 else 1)))
        offsets = [(index - (passes - 1) / 2) / scale for index in range(passes)]
        shifts = {(shift, 0.0) for shift in offsets}
        if travel < 6000:
            shifts |= {(0.0, shift) for shift in offsets}
            if passes == 2:  # two diagonal neighbours cover as much as these four
                shifts = {(shift, shift) for shift in offsets}
        for across, down in sorted(shifts):
            painter.drawPolyline(points.translated(across, down))

    def pill(self, x: float, y: float, text: str, ink: str, align: float = LEFT) -> float:
        """A short, tinted label centred on y. Returns its width."""
        wide = width(text, SMALL, True) + 28
        self.box(QRectF(x - wide * align, y - 13, wide, 26), self.theme.tint(ink, 0.12), 13)
        self.text(x - wide * align + 14, y, text, SMALL, ink, True)
        return wide

    @contextmanager
    def scaled(self, box: QRectF, factor: float) -> Iterator[QRectF]:
        """Draw inside a box at another size; gives the box as it then measures."""
        self.painter.save()
        self.painter.translate(box.topLeft())
        self.painter.scale(factor, factor)
        try:
            yield QRectF(0, 0, box.width() / factor, box.height() / factor)
        finally:
            self.painter.restore()
