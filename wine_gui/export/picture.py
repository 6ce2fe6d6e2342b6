"""A scene as a PNG, an SVG or a PDF, drawn by the views that draw the window."""

import re
import sys
from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from pathlib import Path
from zlib import crc32

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from wine_gui.export.aside import aside
from wine_gui.export.choices import PICTURES
from wine_gui.export.layout import Look, describe, draw, footnote_lines, prepared
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal
from wine_gui.views.scene import Scene
from wine_gui.views.theme import FAMILY

__all__ = ["Look", "encode", "ensure_app", "pdf", "render", "write_picture"]


def ensure_app() -> None:
    """Text needs an application, but not a display."""
    if QApplication.instance() is None:
        # Qt's off-screen platform sees none of Windows' fonts; a desktop's theme wants a display.
        unseen = ["-platform", "offscreen", "-platformtheme", "generic"]
        QApplication(["wine-gui", *(unseen if sys.platform != "win32" else [])])


def render(scene: Scene, look: Look, lines: int | None = None) -> QImage:
    """`lines` is the footnote's room, where several pictures must share one layout."""
    ensure_app()
    scene = prepared(scene, look)
    kind = QImage.Format
    image = QImage(
        *look.size, kind.Format_ARGB32_Premultiplied if look.transparent else kind.Format_RGB32
    )
    if image.isNull():
        raise Refusal(f"There is not enough memory for {look.size[0]:,} × {look.size[1]:,} pixels.")
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        scale = look.size[0] / look.page.width()
        painter.scale(scale, scale)
        draw(painter, scene, look, footnote_lines([scene], look) if lines is None else lines)
    return image


def write_picture(path: Path, scene: Scene, look: Look, progress: Progress = unwatched) -> None:
    ensure_app()
    with replacing(path) as draft:
        scene = prepared(scene, look, part(progress, 0, 0.7))
        lines = footnote_lines([scene], look)
        draft.write_bytes(encode(path.suffix, scene, look, lines, part(progress, 0.7, 1)))
        progress(1)


def encode(
    suffix: str, scene: Scene, look: Look, lines: int, progress: Progress = unwatched
) -> bytes:
    """The file's bytes. Qt writes only to memory, since it keeps quiet about a failed write."""
    match suffix.lower():
        case ".png":
            return aside(partial(png, render(scene, look, lines)), progress)
        case ".svg":
            return _svg(scene, look, lines)
        case ".pdf":
            return pdf([scene], look, lines)
    raise Refusal(f"A picture's name ends in {', '.join(PICTURES)}, not in “{suffix}”.")


def png(image: QImage) -> bytes:
    memory = QBuffer()
    writer = QImageWriter(memory, b"png")
    if not writer.write(image):
        raise Refusal(f"Cannot make the PNG: {writer.errorString()}.")
    return bytes(memory.data().data())


def pdf(scenes: Iterable[Scene], look: Look, lines: int) -> bytes:
    """A page a scene, a point a logical pixel: 16:9 is the usual 13⅓ × 7½ inch slide."""
    memory = QBuffer()
    memory.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(memory)
    writer.setCreator("Wine Weights")
    writer.setTitle(look.title)
    writer.setResolution(72)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(look.page, QPageSize.Unit.Point, "", exactly))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for index, scene in enumerate(scenes):
            if index:
                writer.newPage()
            draw(painter, scene, look, lines)
    return bytes(memory.data().data())


class _WholeText(QPainter):
    """Draws a number in each text's place. Qt would split a text wherever its script changes."""

    def __init__(self, generator: QSvgGenerator) -> None:
        super().__init__(generator)
        self.texts: list[str] = []

    def drawText(self, point: QPointF, text: str) -> None:  # type: ignore[override]
        super().drawText(point, str(len(self.texts)))
        self.texts.append(text)


def _name_clips(svg: str) -> str:
    """By their outlines, so that pictures pasted into one page cannot take each other's."""
    names: dict[str, str] = {}

    def define(clip: re.Match[str]) -> str:
        name = f"clip{crc32(clip[2].encode()):08x}"
        known = name in names.values()
        names[clip[1]] = name
        return "" if known else f'<clipPath id="{name}">{clip[2]}</clipPath>\n'

    svg = re.sub(r'<clipPath id="(\w+)">(.*?)</clipPath>\s*', define, svg, flags=re.DOTALL)
    return re.sub(r'(clip-path="url\(#)(\w+)', lambda used: used[1] + names[used[2]], svg)


def _svg(scene: Scene, look: Look, lines: int) -> bytes:
    title = look.title or scene.lesson.title or "Wine Weights"
    paint = partial(draw, scene=scene, look=look, lines=lines)
    return as_svg(paint, QSize(*look.size), look.page, title, describe(scene, look))


def as_svg(
    paint: Callable[[QPainter], None], size: QSize, page: QSizeF, title: str = "", about: str = ""
) -> bytes:
    """`paint` fills the logical `page`, which is shown `size` pixels large."""
    memory, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # which clips
    generator.setOutputDevice(memory)
    generator.setSize(size)
    generator.setViewBox(QRectF(QPointF(), page))
    generator.setTitle(title)
    generator.setDescription(about)
    painter = _WholeText(generator)
    with painter:
        paint(painter)
    svg = bytes(memory.data().data()).decode()
    pixels = f'<svg width="{size.width()}" height="{size.height()}"'
    svg = re.sub(r'<svg width="[^"]*" height="[^"]*"', pixels, svg, count=1)
    # Without Arial's twins, Linux takes a typeface so wide that words run into each other.
    families = f"{FAMILY}, Arial, Liberation Sans, Nimbus Sans, sans-serif"
    svg = re.sub(r'font-family="[^"]*"', f'font-family="{families}"', svg)
    for _ in range(2):  # Qt opens a group at every change of pen, inside one for the clip
        svg = re.sub(r"<g [^>]*>\s*</g>\s*", "", svg)
    svg = _name_clips(svg)
    texts = painter.texts
    return re.sub(
        r"(\d+)</text>", lambda n: f"{escape(texts[int(n[1])], False)}</text>", svg
    ).encode()
