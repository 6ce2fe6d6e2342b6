"""The band under the worked step that repeats it in a textbook's symbols."""

from contextlib import nullcontext

from PySide6.QtCore import QRectF

from wine_gui.teaching.textbook import Line, legend, lines, remark
from wine_gui.teaching.working import Working
from wine_gui.views.canvas import SMALL, Canvas, width
from wine_gui.views.scene import Scene

_HEAD, _LINE, _REMARK = 26, 21, 20
HEIGHT = _HEAD + 4 * _LINE + _REMARK
_SIZES = (16, 15, 14)  # traits are left out of the lists before the type gets smaller than this
_GAP = 14


def _columns(shown: tuple[Line, ...], size: int, named: bool) -> tuple[float, float, float]:
    """Where the symbols and the numbers begin, and where the longest line ends."""
    symbols = max(width(line.name, SMALL) for line in shown) + _GAP if named else 0
    numbers = symbols + max(width(line.symbols, size, True) for line in shown) + _GAP
    longest = max(
        sum(width(piece.text, size) for piece in line.numbers)
        + sum(width(piece.text, size, True) for piece in line.result)
        for line in shown
    )
    return symbols, numbers, numbers + longest + size / 3


def _fitted(scene: Scene, working: Working, room: float) -> tuple[tuple[Line, ...], int, bool]:
    """The lines, their size, and whether there is room for their names."""
    for most in range(len(working.rows), 0, -1):
        shown = lines(scene.lesson, working, most)
        for named in (True, False) if most <= 4 else (True,):
            for size in _SIZES:
                if _columns(shown, size, named)[-1] <= room:
                    return shown, size, named
    return shown, SMALL, False


def draw_textbook(canvas: Canvas, box: QRectF, scene: Scene, working: Working) -> None:
    theme, lesson = canvas.theme, scene.lesson
    canvas.box(box.adjusted(-6, 0, 2, 0), theme.tint(theme.accent, 0.05), 8)
    box = box.adjusted(4, 0, -4, 0)
    y = box.top() + 14
    x = (
        box.left()
        + canvas.text(box.left(), y, "THE TEXTBOOK’S WAY", SMALL, theme.quiet, True)
        + _GAP
    )
    canvas.text(x, y, legend(lesson), SMALL, theme.quiet, room=box.right() - x)
    y = box.bottom() - _REMARK / 2 - 2
    canvas.text(box.left(), y, remark(lesson), SMALL, theme.quiet, room=box.width())

    shown, size, named = _fitted(scene, working, box.width())
    symbols, numbers, end = _columns(shown, size, named)
    # Numbers are never cut: past the smallest type, the lines shrink.
    factor = min(1.0, box.width() / end)
    box = box.adjusted(0, _HEAD, 0, -_REMARK)
    with canvas.scaled(box, factor) if factor < 1 else nullcontext(box) as box:
        symbols, numbers = box.left() + symbols, box.left() + numbers
        for index, line in enumerate(shown):
            y, revealed = box.top() + (index + 0.45) * _LINE / factor, scene.stage >= line.stage
            if named:
                canvas.text(box.left(), y, line.name, SMALL, theme.quiet)
            canvas.text(
                symbols, y, line.symbols, size, theme.accent if revealed else theme.quiet, True
            )
            x = numbers
            for pieces, bold in ((line.numbers, False), (line.result, True)) if revealed else ():
                for text, trait in pieces:
                    ink = theme.ink if trait is None else theme.trait(lesson, trait)
                    # An SVG drops the spaces at a text's ends, so they are stepped over instead.
                    lead = width(text[: len(text) - len(text.lstrip())], size, bold)
                    canvas.text(x + lead, y, text.strip(), size, ink, bold)
                    x += width(text, size, bold)
                x += size / 3
