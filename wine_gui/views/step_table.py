"""The worked step's table: a row a trait, with its change and its new weight."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.teaching.step_form import Cells, captions, cells, heads, left_out
from wine_gui.teaching.working import Row, Stage, Working
from wine_gui.views.canvas import CENTRE, LEFT, RIGHT, SMALL, Canvas, width
from wine_gui.views.scene import Scene

HEAD, ROW = 42, 25
_LARGEST = 20
_ERROR, _CHANGE, _BEFORE, _ARROW, _AFTER, _MARK = map(
    Cells._fields.index, ("error", "change", "before", "arrow", "after", "mark")
)
_ALIGN = (RIGHT, CENTRE, RIGHT, CENTRE, RIGHT, CENTRE, RIGHT, RIGHT, CENTRE, LEFT, LEFT)
_FROM = "unit from"
_GAPS = 14  # between and around the columns, in all


class _Measures(NamedTuple):
    """What a table's widths at every size of type follow from."""

    columns: list[tuple[float, float]]  # the cells in type of size 1, and the head as it is
    names: float  # in type of size 1
    origins: float


@lru_cache(maxsize=2)
def _measure(traits: tuple[str, ...], working: Working) -> _Measures:
    still = {row.stays for row in working.rows}  # drawn smaller, and never bold
    rows, columns = [cells(working, row) for row in working.rows], []
    for column, texts in enumerate(zip(*rows, strict=True)):
        bold = column in (_CHANGE, _AFTER)
        ems = [width(text, 1) * 0.8 if text in still else width(text, 1, bold) for text in {*texts}]
        # Room for a usual number keeps the columns still from one step to the next.
        usual = 3.1 if column in (_ERROR, _CHANGE, _BEFORE, _AFTER) else 0
        columns.append(max(usual, *ems))
    columns[_ARROW], columns[_MARK] = 1, 0.7
    return _Measures(
        list(zip(columns, [width(head, SMALL) for head in heads(working)], strict=True)),
        max(width(traits[row.trait], 1, True) for row in working.rows),
        max(width(row.origin, SMALL) for row in working.rows),
    )


def _widths(lesson: Lesson, working: Working, size: int, stacked: bool) -> list[float]:
    """The names' column, the one that says where scaled units came from, then the cells'."""
    columns, names, origins = _measure(lesson.traits, working)
    widths = [max(ems * size, head) for ems, head in columns]
    names = min(names * max(SMALL, size - 3), size * 9)
    if stacked:
        return [max(names, origins + 6), 0, *widths]
    # The wide margin keeps "4 ÷ 5" from being read with the error after it.
    return [names, max(origins, width(_FROM, SMALL)) + 16 if origins else 0, *widths]


def table_width(lesson: Lesson, working: Working, size: int, stacked: bool) -> float:
    """`stacked` puts each unit's origin under its trait's name, in place of beside it."""
    return sum(_widths(lesson, working, size, stacked)) + size * 0.4 * _GAPS


def row_height(high: float, working: Working) -> float:
    return min(40.0, (high - HEAD - 2) / (len(working.rows) + bool(working.hidden)))


def draw_table(canvas: Canvas, box: QRectF, scene: Scene, working: Working, stacked: bool) -> None:
    theme, lesson, stage = canvas.theme, scene.lesson, scene.stage
    height = row_height(box.height(), working)
    size = max(SMALL, min(_LARGEST, int(height * 0.7)))
    share = box.width() / table_width(lesson, working, size, stacked)
    size = max(SMALL, min(size, int(size * share)))
    name_room, origins, *widths = _widths(lesson, working, size, stacked)
    gap = (box.width() - name_room - origins - sum(widths)) / _GAPS
    if gap > size:  # long names get the slack first
        longest = _measure(lesson.traits, working).names * size
        name_room += max(0.0, min(longest - name_room, (gap - size) * _GAPS))
        gap = (box.width() - name_room - origins - sum(widths)) / _GAPS
    origin_x = box.left() + name_room + gap
    anchors, x = [], origin_x + origins + gap
    for column, wide in enumerate(widths):
        if column == _BEFORE:
            x += gap * 2
        anchors.append(x + wide * _ALIGN[column])
        x += wide + gap * (0.6 if column == _AFTER else 1)

    top = box.top()
    third, fourth = (caption.title for caption in captions(lesson, working)[2:])
    fourth_x = min(anchors[_BEFORE] - widths[_BEFORE], box.right() - width(fourth, SMALL, True))
    canvas.text(box.left(), top + 10, third, SMALL, theme.quiet, True)
    canvas.text(fourth_x, top + 10, fourth, SMALL, theme.quiet, True)
    if working.note and stage >= Stage.ERROR:
        room = fourth_x - box.left() - 96
        canvas.text(box.left() + 84, top + 10, working.note, SMALL, theme.quiet, room=room)
    for x, head in zip(anchors, heads(working, stage), strict=True):
        if head:
            canvas.text(x, top + 30, head, SMALL, theme.quiet, align=RIGHT)
    if any(row.origin for row in working.rows):
        canvas.text(box.left() if stacked else origin_x, top + 30, _FROM, SMALL, theme.quiet)

    for index, row in enumerate(working.rows):
        y = top + HEAD + height * (index + 0.5)
        ink = theme.trait(lesson, row.trait)
        if not row.silent:
            band = QRectF(box.left() - 9, y - height / 2 + 1, box.width() + 9, height - 2)
            canvas.box(band, theme.tint(ink), 6)
        name, room = lesson.traits[row.trait], name_room + gap * (0.7 if origins else 1.5)
        if row.origin and stacked:
            canvas.text(box.left(), y - 6.5, name, SMALL, ink, True, room=room)
            canvas.text(box.left(), y + 6.5, row.origin, SMALL, theme.quiet)
        else:
            name_box = QRectF(box.left(), y - height / 2, room, height)
            canvas.paragraph(name_box, name, max(SMALL, size - 3), ink, True)
            if row.origin:
                canvas.text(origin_x, y, row.origin, SMALL, theme.quiet)
        shown = cells(working, row, stage, answered=index < scene.answered)
        _draw_cells(canvas, anchors, y, size, ink, row, shown)
    if working.hidden:
        y = top + HEAD + height * (len(working.rows) + 0.5)
        canvas.text(box.left(), y, left_out(working), SMALL + 1, theme.quiet)


def _draw_cells(
    canvas: Canvas, anchors: list[float], y: float, size: int, ink: str, row: Row, shown: Cells
) -> None:
    theme = canvas.theme
    for column, text in enumerate(shown):
        if not text:
            continue
        moved = bool(shown.mark) and column >= _AFTER
        quiet = (row.silent and not moved) or text == row.stays
        small = size - 3 if quiet else size - 7 if column == _MARK else size
        bold = moved or (column == _CHANGE and not quiet)
        shade = ink if moved else theme.quiet if quiet else theme.ink
        canvas.text(anchors[column], y, text, max(SMALL, small), shade, bold, _ALIGN[column])
