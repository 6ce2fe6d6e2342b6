"""Plain drawing in logical pixels, the same on a screen, a PNG, an SVG and a PDF."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QTextLayout, QTextOption

from wine_gui.model.values import Floats
from wine_gui.teaching.direction import in_order
from wine_gui.views import strokes
from wine_gui.views.strokes import Bounds, Mark, metrics, pack
from wine_gui.views.strokes import Dashes as Dashes
from wine_gui.views.theme import Theme, font

SMALL = 12  # the smallest text: 24 px on a 1080p slide
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_FEW = 64  # points; NumPy takes longer to start on so few than Python takes to finish
_MEASURED = 48  # the size of type that is measured; Qt rounds a letter's width to 1/64
_in_order = lru_cache(maxsize=8192)(in_order)


@lru_cache(maxsize=8192)
def _ems(text: str, bold: bool) -> float:
    return metrics(_MEASURED, bold).horizontalAdvance(text) / _MEASURED


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool = False) -> float:
    """Unhinted text widens in step with its size, so it is shaped once for every size."""
    return _ems(text, bold) * size


@lru_cache(maxsize=512)
def wrap(text: str, room: float, size: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `room`; a word that is wider on its own is broken."""
    if width(text, size, bold) <= room:
        return (text,)
    layout, option = QTextLayout(text, font(size, bold)), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout.setTextOption(option)
    units, lines = text.encode("utf-16-le", "surrogatepass"), []  # as Qt counts letters
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room)
        part = units[2 * line.textStart() :][: 2 * line.textLength()]
        lines.append(part.decode("utf-16-le", "surrogatepass").rstrip(" "))
    layout.endLayout()
    return tuple(lines)


def fitting(text: str, room: float, largest: int, bold: bool = False) -> int:
    """The largest size, down to SMALL, at which one line fits."""
    return max(SMALL, min(largest, int(largest * room / max(width(text, largest, bold), 1))))


def bounds_of(xs: Floats, ys: Floats, reach: float) -> Bounds:
    if len(xs) < _FEW:
        across, down = xs.tolist(), ys.tolist()
        return min(across) - reach, min(down) - reach, max(across) + reach, max(down) + reach
    left, top, right, bottom = float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max())
    return left - reach, top - reach, right + reach, bottom + reach


class Canvas:
    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter = painter
        self.theme = theme
        self.shortened: list[str] = []  # text that had to be cut, for a footnote or a tooltip
        painter.setRenderHints(strokes.SMOOTH)

    def put(self, mark: Mark) -> None:
        mark[1](self.painter, *mark[2])

    def shorten(self, text: str, room: float, size: int, bold: bool = False) -> str:
        """Cut in the middle if it is too wide, and then noted in `shortened`."""
        if width(text, size, bold) <= room + 0.5:
            return text
        if text not in self.shortened:
            self.shortened.append(text)
        return metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideMiddle, room)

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
        if room is not None:
            text = self.shorten(text, room, size, bold)
        wide = width(text, size, bold)
        x, text = x - wide * align, _in_order(text)
        bounds = (x - 2, y - size, x + wide + 2, y + size)
        self.put(
            (bounds, strokes.text, (x, y + size * 0.36, text, size, bold, ink or self.theme.ink))
        )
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
            cut = metrics(size, bold).elidedText(last, Qt.TextElideMode.ElideMiddle, box.width())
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
        reach = thickness / 2 + 1
        bounds = (
            min(x1, x2) - reach,
            min(y1, y2) - reach,
            max(x1, x2) + reach,
            max(y1, y2) + reach,
        )
        self.put((bounds, strokes.line, (x1, y1, x2, y2, ink, thickness, dashes)))

    def box(self, box: QRectF, fill: str, radius: float = 0, edge: str = "") -> None:
        x, y, wide, high = box.x(), box.y(), box.width(), box.height()
        bounds = (x - 1, y - 1, x + wide + 1, y + high + 1)
        self.put((bounds, strokes.box, (x, y, wide, high, fill, radius, edge)))

    def dot(self, x: float, y: float, radius: float, fill: str, edge: str = "") -> None:
        reach = radius + 2
        bounds = (x - reach, y - reach, x + reach, y + reach)
        self.put((bounds, strokes.dot, (x, y, radius, fill, edge)))

    def dots(
        self, xs: Floats, ys: Floats, radius: float, fill: str, edge: str = "", alpha: int = 255
    ) -> None:
        if len(xs):
            style = (radius, fill, edge, alpha)
            self.put((bounds_of(xs, ys, radius + 2), strokes.dots, (pack(xs, ys), *style)))

    def shape(
        self, xs: Floats, ys: Floats, fill: str, alpha: int = 255, smooth: bool = True
    ) -> None:
        if len(xs) > 2:
            self.put((bounds_of(xs, ys, 1), strokes.shape, (pack(xs, ys), fill, alpha, smooth)))

    def curve(
        self,
        xs: Floats,
        ys: Floats,
        ink: str,
        thickness: float = 3,
        dashes: Dashes = (),
        alpha: int = 255,
    ) -> None:
        if len(xs) > 1:
            style = (ink, thickness, dashes, alpha, strokes.stroke_for(xs, ys, thickness))
            self.put((bounds_of(xs, ys, thickness / 2 + 1), strokes.curve, (pack(xs, ys), *style)))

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
