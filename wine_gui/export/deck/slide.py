"""One slide of native text, tables and pictures, each sized to fit its box.

Text is measured in the app's typeface, which is a little wider than the deck's.
"""

from collections.abc import Sequence
from copy import deepcopy
from io import BytesIO
from typing import Any, NamedTuple

from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from wine_gui.export.deck import template
from wine_gui.export.deck.template import BODY, Box, Place, element, paint
from wine_gui.export.picture import png
from wine_gui.teaching.direction import in_order
from wine_gui.views.canvas import SMALL, Canvas, width, wrap
from wine_gui.views.scene import Scene
from wine_gui.views.theme import LIGHT
from wine_gui.views.view import view

_LEADING = 1.2
_SHARP = 3  # a picture's pixels to the point
_PAD = 6  # beside a cell's text
_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_ALIGN = {"<": PP_ALIGN.LEFT, "^": PP_ALIGN.CENTER, ">": PP_ALIGN.RIGHT}


class Ink(NamedTuple):
    """A run of text in one colour."""

    text: str
    colour: str = LIGHT.ink
    bold: bool = False


Row = Sequence[Ink | str]


def _ink(cell: Ink | str, colour: str = LIGHT.ink) -> Ink:
    return cell if isinstance(cell, Ink) else Ink(cell, colour)


def _height(text: str, wide: float, size: int, bold: bool) -> float:
    return len(wrap(text, wide, size, bold)) * size * _LEADING


def _fitting(text: str, box: Box, largest: int, bold: bool) -> int:
    sizes = range(largest, SMALL, -1)
    return next((size for size in sizes if _height(text, box.wide, size, bold) <= box.high), SMALL)


def _write(paragraph: Any, ink: Ink, size: int) -> None:
    run = paragraph.add_run()
    run.text = in_order(ink.text)
    run.font.size, run.font.bold = Pt(size), ink.bold
    paint(run.font.color, ink.colour)


def set_alt_text(shape: Any, name: str, text: str) -> None:
    shape.name = name
    shape.element.xpath(".//p:cNvPr")[0].set("descr", text)


class Slide:
    def __init__(self, deck: Any, layout: str, notes: Sequence[str]) -> None:
        self.slide = deck.slides.add_slide(deck.slide_layouts.get_by_name(layout))
        self.shapes = self.slide.shapes
        self._notes = self.slide.notes_slide.notes_text_frame
        self._notes.text = "\n".join(map(in_order, filter(None, notes)))

    @classmethod
    def finding(
        cls, deck: Any, topic: str, titles: Sequence[str], takeaway: str, notes: Sequence[str]
    ) -> "Slide":
        """The title is the first of `titles` that fits at full size, or else the last."""
        slide, place = cls(deck, template.FINDING, notes), template.TITLE
        fits = (
            each for each in titles if _fitting(each, place.box, place.size, True) == place.size
        )
        slide.fill(0, place, next(fits, titles[-1]))
        slide.fill(1, template.TOPIC, topic)
        slide.fill(2, template.TAKEAWAY, takeaway)
        number = deepcopy(slide.slide.slide_layout.placeholders[-1].element)
        number.xpath(".//p:cNvPr")[0].set("id", str(len(slide.shapes) + 2))
        number.xpath(".//a:t")[0].text = str(len(deck.slides))
        slide.shapes.element.insert_element_before(number, "p:extLst")
        return slide

    def fill(self, index: int, place: Place, text: str) -> None:
        frame = self.slide.placeholders[index].text_frame
        size = _fitting(text, place.box, place.size, place.bold)
        frame.text = in_order(self._cut(text, place.box, size, place.bold))
        if size < place.size:
            for run in frame.paragraphs[0].runs:
                run.font.size = Pt(size)

    def _in_full(self, text: str) -> None:
        if text not in self._notes.text:
            self._notes.add_paragraph().text = f"In full: {text}"

    def _cut(self, text: str, box: Box, size: int, bold: bool) -> str:
        """What fits; the speaker's notes then get the whole."""
        lines = wrap(text, box.wide, size, bold)
        most = max(1, int(box.high / (size * _LEADING) + 0.01))
        if len(lines) <= most:
            return text
        self._in_full(text)
        return text[: max(1, len("".join(lines[:most])) - 2)] + "…"

    def card(
        self, box: Box, label: str, inks: Sequence[Ink], largest: int, below: str = ""
    ) -> None:
        """A tinted panel: a small label over a large line, and perhaps a remark."""
        shape = self.shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, *box.lengths)
        shape.name, shape.adjustments[0] = label, 8 / min(box.wide, box.high)
        shape.fill.solid()
        paint(shape.fill.fore_color, LIGHT.page)
        shape.line.fill.background()
        frame = shape.text_frame
        frame.word_wrap, frame.vertical_anchor = True, MSO_ANCHOR.MIDDLE
        frame.margin_left = frame.margin_right = Pt(16)
        line = box._replace(wide=box.wide - 32, high=14 * _LEADING)
        _write(frame.paragraphs[0], Ink(self._cut(label, line, 14, True), LIGHT.quiet, True), 14)
        room = line._replace(high=(box.high - 30) / (2 if below else 1))
        paragraphs = [(inks, largest)]
        if below:
            paragraphs.append(([Ink(below, LIGHT.quiet)], 17))
        for runs, most in paragraphs:
            whole, bold = "".join(ink.text for ink in runs), runs[0].bold
            size = _fitting(whole, room, most, bold)
            shown = self._cut(whole, room, size, bold)
            paragraph = frame.add_paragraph()
            paragraph.space_before = Pt(6 if below else 3)
            for ink in runs if shown == whole else [Ink(shown)]:
                _write(paragraph, ink, size)
        for paragraph in frame.paragraphs:
            paragraph.alignment = PP_ALIGN.LEFT

    def footnote(self, text: str, box: Box = BODY) -> Box:
        """Write it at the foot of a box, and give back the rest of the box."""
        if not text:
            return box
        high = 18 if width(text, 13) <= box.wide else 32
        foot = box._replace(top=box.top + box.high - high, high=high)
        shape = self.shapes.add_textbox(*foot.lengths)
        shape.name, frame = "Footnote", shape.text_frame
        frame.word_wrap = True
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        _write(frame.paragraphs[0], Ink(self._cut(text, foot, 13, False), LIGHT.quiet), 13)
        return box._replace(high=box.high - high - 6)

    def table(
        self,
        name: str,
        box: Box,
        heads: Row,
        rows: Sequence[Row],
        aligns: str,
        washes: Sequence[str] = (),
        largest: int = 22,
    ) -> None:
        """`aligns` has a <, ^ or > for each column; `washes` a colour or "" for each row."""
        grid = [[_ink(head, LIGHT.quiet)._replace(bold=True) for head in heads]]
        grid += [[_ink(cell) for cell in row] for row in rows]
        sizes, widths, heights = _lay_out(grid, box, largest)
        frame = self.shapes.add_table(len(grid), len(heads), *box.lengths)
        set_alt_text(frame, name, f"{name}: {', '.join(ink.text for ink in grid[0] if ink.text)}")
        table = frame.table
        table.horz_banding = False
        frame.element.xpath(".//a:tableStyleId")[0].text = _NO_STYLE
        for column, wide in zip(table.columns, widths, strict=True):
            column.width = Pt(wide)
        for index, (row, inks) in enumerate(zip(table.rows, grid, strict=True)):
            row.height, size = Pt(heights[index]), sizes[index]
            rule = LIGHT.grid if index else LIGHT.accent
            for cell, ink, wide, align in zip(row.cells, inks, widths, aligns, strict=True):
                cell.margin_left = cell.margin_right = Pt(_PAD)
                cell.margin_top = cell.margin_bottom = Pt(2)
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                paragraph = cell.text_frame.paragraphs[0]
                paragraph.alignment = _ALIGN[align]
                room = Box(0, 0, wide - 2 * _PAD + 0.5, heights[index] - 4)
                # An empty cell would take the default size, and so push its row apart.
                text = self._cut(ink.text, room, size, ink.bold) or " "
                _write(paragraph, ink._replace(text=text), size)
                cell._tc.tcPr.append(
                    element(
                        f'<a:lnB w="12700"><a:solidFill><a:srgbClr val="{rule[1:]}"/>'
                        "</a:solidFill></a:lnB>"
                    )
                )
                if index and washes and washes[index - 1]:
                    cell.fill.solid()
                    paint(cell.fill.fore_color, washes[index - 1])

    def picture(self, scene: Scene, name: str) -> None:
        """One of the app's views, as the window draws it. No text is under 12 points."""
        image = QImage(int(BODY.wide * _SHARP), int(BODY.high * _SHARP), QImage.Format.Format_RGB32)
        image.fill(LIGHT.card)
        with QPainter(image) as painter:
            painter.scale(_SHARP, _SHARP)
            canvas = Canvas(painter, LIGHT)
            view(name).draw(canvas, QRectF(2, 2, BODY.wide - 4, BODY.high - 4), scene)
        for text in canvas.shortened:
            self._in_full(text)
        picture = self.shapes.add_picture(BytesIO(png(image)), *BODY.lengths)
        set_alt_text(picture, f"The {name} view", view(name).describe(scene))


def _lay_out(
    grid: list[list[Ink]], box: Box, largest: int
) -> tuple[list[int], list[float], list[float]]:
    """Each row's text size, each column's width and each row's height."""
    for size in range(largest, SMALL - 1, -1):
        sizes = [max(SMALL, min(size, 15)), *[size] * (len(grid) - 1)]
        wanted, least = [], []
        for column in zip(*grid, strict=True):
            cells = list(zip(column, sizes, strict=True))
            wanted.append(max(width(ink.text, at, ink.bold) for ink, at in cells) + 2 * _PAD + 4)
            words = (width(word, at, ink.bold) for ink, at in cells for word in ink.text.split(" "))
            least.append(max(words) + 2 * _PAD + 4)
        widths = _share(wanted, least, box.wide)
        heights = [
            4
            + max(
                _height(ink.text, wide - 2 * _PAD + 0.5, at, ink.bold)
                for ink, wide in zip(row, widths, strict=True)
            )
            for row, at in zip(grid, sizes, strict=True)
        ]
        # Large text is no gain if short cells must wrap for it.
        allowed = 0 if size > 18 else 0.85 if size > 15 else 1
        roomy = sum(wanted) <= box.wide or sum(least) <= box.wide * allowed
        if roomy and sum(heights) + 4 * len(grid) <= box.high:
            break
    spare = min((box.high - sum(heights)) / len(grid), 26 if largest > 18 else 12)
    if spare < 0:
        return sizes, widths, _capped(heights, box.high)
    return sizes, widths, [high + spare * (1 if row else 0.5) for row, high in enumerate(heights)]


def _share(wanted: list[float], least: list[float], room: float) -> list[float]:
    """Each column gets its longest word, then a share of the rest by what it still wants."""
    if sum(wanted) <= room:
        return [each + (room - sum(wanted)) / len(wanted) for each in wanted]
    if sum(least) >= room:
        return _capped(least, room)
    more = _capped([want - has for want, has in zip(wanted, least, strict=True)], room - sum(least))
    return [has + extra for has, extra in zip(least, more, strict=True)]


def _capped(wanted: list[float], room: float) -> list[float]:
    """The largest are cut down to one size, until all fit the room."""
    for index, each in enumerate(sorted(wanted)):
        cap = room / (len(wanted) - index)
        if each > cap:
            return [min(want, cap) for want in wanted]
        room -= each
    return wanted
