"""The worked step's table: a row a trait, with its change and its new weight."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.teaching.working import Row, Stage, Working
from wine_gui.views.canvas import CENTRE, LEFT, RIGHT, SMALL, Canvas, width
from wine_gui.views.scene import Scene

HEAD, ROW = 42, 25
_LARGEST = 20
_ERROR, _UNIT, _RATE, _CHANGE, _BEFORE, _ARROW, _AFTER, _MARK = 0, 2, 4, 6, 7, 8, 9, 10
_ALIGN = (RIGHT, CENTRE, RIGHT, CENTRE, RIGHT, CENTRE, RIGHT, RIGHT, CENTRE, LEFT, LEFT)


def _cells(working: Working, row: Row) -> tuple[str, ...]:
    moved = ("→", row.becomes, "▲" if row.direction > 0 else "▼")
    return (
        *(working.error, "×", row.unit, working.operator, working.rate, row.equals, row.change),
        row.before,
        *(moved if row.direction else ("", "stays", "")),
    )


def _heads(working: Working) -> dict[int, str]:
    return {_ERROR: "error", _UNIT: "unit", _RATE: working.rate_name, _CHANGE: "change"}


@lru_cache(maxsize=2)
def _ems(working: Working) -> list[float]:
    """Each column's width in type of size 1. Unhinted text widens in step with its size."""
    columns = zip(*(_cells(working, row) for row in working.rows), strict=True)
    return [
        max(width(text, _LARGEST, column in (_CHANGE, _AFTER)) for text in set(texts)) / _LARGEST
        for column, texts in enumerate(columns)
    ]


def _widths(lesson: Lesson, working: Working, size: int) -> list[float]:
    """The names' column, then each of the cells'."""
    widths = [ems * size for ems in _ems(working)]
    for column, head in _heads(working).items():
        widths[column] = max(widths[column], width(head, SMALL))
    # Room for a usual number keeps the columns still from one step to the next.
    for column in (_ERROR, _CHANGE, _BEFORE, _AFTER):
        widths[column] = max(widths[column], size * 3.1)
    widths[_ARROW], widths[_MARK] = size, size * 0.7
    names = max(width(lesson.traits[row.trait], max(SMALL, size - 3), True) for row in working.rows)
    return [min(names, size * 9), *widths]


def table_width(lesson: Lesson, working: Working, size: int) -> float:
    return sum(_widths(lesson, working, size)) + size * 0.4 * 14


def draw_table(canvas: Canvas, box: QRectF, scene: Scene, working: Working) -> None:
    theme, lesson, stage = canvas.theme, scene.lesson, scene.stage
    height = min(40.0, (box.height() - HEAD - 2) / (len(working.rows) + bool(working.hidden)))
    size = max(SMALL, min(_LARGEST, int(height * 0.7)))
    size = max(SMALL, min(size, int(size * box.width() / table_width(lesson, working, size))))
    name_room, *widths = _widths(lesson, working, size)
    gap = (box.width() - name_room - sum(widths)) / 14
    if gap > size:  # long names get the slack first
        longest = max(width(lesson.traits[row.trait], size, True) for row in working.rows)
        name_room += max(0.0, min(longest - name_room, (gap - size) * 14))
        gap = (box.width() - name_room - sum(widths)) / 14
    anchors, x = [], box.left() + name_room + gap * 2
    for column, wide in enumerate(widths):
        x += gap * 2 * (column == _BEFORE)
        anchors.append(x + wide * _ALIGN[column])
        x += wide + gap * (0.6 if column == _AFTER else 1)

    top = box.top()
    name = f"4 {working.outcome_name.upper()}"
    fourth = min(anchors[_BEFORE] - widths[_BEFORE], box.right() - width(name, SMALL, True))
    canvas.text(box.left(), top + 10, "3 CHANGE", SMALL, theme.quiet, True)
    canvas.text(fourth, top + 10, name, SMALL, theme.quiet, True)
    if working.note and stage >= Stage.ERROR:
        room = fourth - box.left() - 96
        canvas.text(box.left() + 84, top + 10, working.note, SMALL, theme.quiet, room=room)
    early = stage < Stage.NEW_WEIGHT
    for column, head in (_heads(working) | ({_BEFORE: "weight"} if early else {})).items():
        canvas.text(anchors[column], top + 30, head, SMALL, theme.quiet, align=RIGHT)

    for index, row in enumerate(working.rows):
        y = top + HEAD + height * (index + 0.5)
        ink = theme.trait(lesson, row.trait)
        if not row.silent:
            band = QRectF(box.left() - 9, y - height / 2 + 1, box.width() + 9, height - 2)
            canvas.box(band, theme.tint(ink), 6)
        name_box = QRectF(box.left(), y - height / 2, name_room + gap * 1.5, height)
        canvas.paragraph(name_box, lesson.traits[row.trait], max(SMALL, size - 3), ink, True)
        cells = list(_cells(working, row))
        if early:
            cells[_BEFORE:] = row.weight, "", "?" * (stage is Stage.CHANGE), ""
        if stage < Stage.CHANGE and not (stage is Stage.ERROR and index < scene.answered):
            cells[_CHANGE] = "?" * (stage is Stage.ERROR)
            cells[_CHANGE - 1] = "=" * (stage is Stage.ERROR)
        if stage < Stage.ERROR:
            cells[_ERROR] = cells[_ERROR + 1] = cells[_UNIT + 1] = cells[_RATE] = ""
        for column, text in enumerate(cells):
            moved = bool(row.direction) and column >= _AFTER and not early
            quiet = (row.silent and not moved) or text == "stays"
            small = size - 3 if quiet else size - 7 if column == _MARK else size
            bold = moved or (column == _CHANGE and not quiet)
            shade = ink if moved else theme.quiet if quiet else theme.ink
            if text:
                canvas.text(
                    anchors[column], y, text, max(SMALL, small), shade, bold, _ALIGN[column]
                )
    if working.hidden:
        y = top + HEAD + height * (len(working.rows) + 0.5)
        more = f"and {working.hidden} more traits, whose units are no larger"
        canvas.text(box.left(), y, more, SMALL + 1, theme.quiet)
