"""The app's own charts as small inline SVGs."""

import re
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from wine_gui.export.page.markup import Html, tag
from wine_gui.export.picture import as_svg
from wine_gui.views.canvas import Canvas
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT
from wine_gui.views.view import view

# For a phone and for anything wider: one drawing scaled to both would have unreadable labels.
_PHONE, _WIDE = QSize(390, 300), QSize(840, 260)
# These have more words across than fit a phone, so they are drawn wider and shown smaller.
_WORDY, _WORDY_PHONE = ("error", "bottles", "rate"), QSize(560, 400)
_MARGIN = 6
_PAINT = re.compile(r"fill|stroke|font|opacity|vector-effect")
_UNMOVED = "matrix(1,0,0,1,0,0)"
_OUTLINES = ("d", "x", "y", "cx", "cy")
_FINE_DIGITS = re.compile(r"(?<=\.\d)\d+(?![\de])")  # those past a tenth of a pixel


def _path(points: str, closed: bool) -> str:
    """Each point as a move from the one before, which takes half the digits."""
    places = np.array(points.replace(",", " ").split(), float).reshape(-1, 2).round(1)
    moves = np.diff(places, axis=0, prepend=0).round(1)
    numbers = " ".join(f"{move:g}" for move in moves.ravel().tolist())
    return "m" + re.sub(r"\b0\.", ".", numbers).replace(" -", "-") + ("z" if closed else "")


class Charts:
    """Qt writes out every pen and font in full, each time. Here each becomes one CSS class."""

    def __init__(self) -> None:
        self._classes: dict[str, str] = {}

    @property
    def css(self) -> str:
        return "".join(f".{name}{{{rules}}}" for rules, name in self._classes.items())

    def draw(self, name: str, scene: Scene) -> list[Html]:
        """For a phone, and for anything wider."""
        narrow = _WORDY_PHONE if name in _WORDY else _PHONE
        return [self._draw(name, scene, size) for size in (narrow, _WIDE)]

    def _draw(self, name: str, scene: Scene, size: QSize) -> Html:
        def paint(painter: QPainter) -> None:
            box = QRectF(0, 0, size.width(), size.height())
            inside = box.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            view(name).draw(Canvas(painter, LIGHT), inside, scene)

        drawing = ElementTree.fromstring(as_svg(paint, size, size.toSizeF()))
        return tag(
            "svg",
            *map(self._shortened, drawing),
            viewBox=f"0 0 {size.width()} {size.height()}",
            role="img",
            aria_label=view(name).describe(scene),
        )

    def _shortened(self, element: ElementTree.Element) -> Html:
        kind = element.tag.rpartition("}")[2]
        if kind in ("title", "desc") or (kind == "defs" and not len(element)):
            return Html()
        rules, attributes = [], {}
        for key, value in element.attrib.items():
            if _PAINT.match(key):
                if kind == "text" or not key.startswith("font"):
                    rules.append(f"{key}:{value}{'px' if key == 'font-size' else ''}")
            elif key == "points" and value.strip():
                attributes["d"] = _path(value, closed=kind == "polygon")
                kind = "path"
            elif key in _OUTLINES:
                attributes[key] = _FINE_DIGITS.sub("", value)
            elif value not in (_UNMOVED, "preserve"):
                attributes[key.rpartition("}")[2]] = value
        children = [self._shortened(child) for child in element]
        if kind == "g" and not attributes and all(c.tag.endswith("}text") for c in element):
            return Html("".join(children))  # a text names its own pen and font
        style = self._classes.setdefault(";".join(rules), f"c{len(self._classes)}") if rules else ""
        text = element.text or "" if kind == "text" else ""
        return tag(f"{kind}.{style}", text, *children, **attributes)
