"""What it learned: the equation, a sentence a weight, and the typical misses side by side."""

from PySide6.QtCore import QRectF

from wine_gui.teaching.learned import Learned, Whose, what_it_learned
from wine_gui.teaching.numbers import MINUS
from wine_gui.views.canvas import SMALL, Canvas, width, wrap
from wine_gui.views.flow import Piece, flow
from wine_gui.views.miss_bars import Bar, draw_miss_bars
from wine_gui.views.scene import Scene
from wine_gui.views.step import FOOT, TITLE, draw_heading
from wine_gui.views.view import View
from wine_gui.views.weak_cache import WeakCache

EQUATION = 50  # the least height that it takes
_FEW = 5  # traits; with more, the type is kept smaller
_GAP = 20
_LEADING = 1.38
_SIZES = (17, 16, 15, 14)  # of the sentences
_LONGEST_BAR = 2.5  # times the average's; a worse miss is drawn broken off
_LONGEST_NAME = 36  # letters of a trait's name in the equation

_learned: WeakCache[Learned] = WeakCache()


def learned_of(scene: Scene) -> Learned:
    return _learned.get(
        scene.run, scene.position, lambda: what_it_learned(scene.run, scene.position)
    )


class WhatItLearned(View):
    def __init__(self, in_window: bool = False) -> None:
        self._in_window = in_window  # where the foot is kept for trying a case

    def describe(self, scene: Scene) -> str:
        return learned_of(scene).spoken(scene.r_squared)

    def _parts(self, box: QRectF, scene: Scene) -> tuple[QRectF, QRectF]:
        """The room for the words, and that for the misses."""
        body = box.adjusted(0, TITLE, 0, -FOOT if self._in_window else 0)
        if not learned_of(scene).misses:
            return body, QRectF()
        wide = min(max(body.width() * 0.4, 240), 420)
        return body.adjusted(0, 0, -wide - _GAP, 0), body.adjusted(
            body.width() - wide + _GAP, 0, 0, 0
        )

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        few = len(scene.lesson.traits) <= _FEW
        factor = max(1.0, min(box.height() / 230, box.width() / 700, 1.35)) if few else 1
        with canvas.scaled(box, factor) as box:
            if left_out := self.draw_card(canvas, box, scene):
                note = f"Sentences that there is no room for: {left_out}"
                room = self._parts(box, scene)[1]
                canvas.text(
                    room.left(),
                    room.bottom() - 8,
                    note,
                    SMALL,
                    canvas.theme.quiet,
                    room=room.width(),
                )

    def draw_card(self, canvas: Canvas, box: QRectF, scene: Scene, spare: float = 0) -> int:
        """`spare` is kept free beside the heading. Gives the number of findings left out."""
        learned, theme = learned_of(scene), canvas.theme
        words, misses = self._parts(box, scene)
        draw_heading(canvas, box, learned.heading, box.width() - spare)
        if learned.misses:
            x = misses.left() - _GAP
            canvas.line(x, misses.top() + 2, x, misses.bottom() - 6, theme.grid)
            _draw_misses(canvas, misses, learned, scene.r_squared)
        if self._in_window:
            canvas.line(box.left(), words.bottom() + 2, box.right(), words.bottom() + 2, theme.grid)
        used = _draw_equation(canvas, words, scene, learned) if learned.terms else 8
        return _draw_sentences(canvas, words.adjusted(0, used, 0, -2), scene, learned)


def draw_above_sheet(canvas: Canvas, box: QRectF, scene: Scene, spare: float) -> None:
    """Only the heading and the equation, while a case to try takes the rest of the card."""
    learned, foot = learned_of(scene), box.bottom() - FOOT + 2
    draw_heading(canvas, box, learned.heading, box.width() - spare)
    canvas.line(box.left(), foot, box.right(), foot, canvas.theme.grid)
    if learned.terms:
        _draw_equation(
            canvas, QRectF(box.left(), box.top() + TITLE, box.width(), 0), scene, learned
        )


def _pieces(canvas: Canvas, scene: Scene, learned: Learned, most: int) -> list[Piece]:
    theme = canvas.theme
    terms, tail = learned.shortened(most)
    pieces = [Piece(f"{_cut(canvas, learned.target)} =", theme.ink, True)]
    for index, term in enumerate(terms):
        sure = term.trait is not None and term.trait in learned.sure
        ink = theme.trait(scene.lesson, term.trait or 0) if sure else theme.quiet
        text = term.text(first=not index, name=_cut(canvas, term.name))
        pieces.append(Piece(text, ink, sure or term.trait is None))
    return [*pieces, Piece(tail, theme.quiet, False)] if tail else pieces


def _cut(canvas: Canvas, name: str) -> str:
    if len(name) <= _LONGEST_NAME:
        return name
    if name not in canvas.shortened:
        canvas.shortened.append(name)
    half = _LONGEST_NAME // 2
    return f"{name[:half]}…{name[1 - half :]}"


def _draw_equation(canvas: Canvas, box: QRectF, scene: Scene, learned: Learned) -> float:
    """As large as fits the top of the box; failing that, with fewer terms. Gives its height."""
    room = max(EQUATION - 6, box.height() * 0.36)

    def placed(pieces: list[Piece], size: int) -> tuple[list[tuple[float, int]], float]:
        places = flow(pieces, box.width(), size)
        return places, (places[-1][1] + 1) * size * 1.3

    def fits(pieces: list[Piece], size: int) -> bool:
        widest = max(width(piece.text, size, piece.bold) for piece in pieces)
        return placed(pieces, size)[1] <= room and widest <= box.width()

    # No term is narrower than this, which spares a long equation most of the tries.
    most = min(len(learned.terms), int(room // 19 * box.width() // 60))
    pieces = _pieces(canvas, scene, learned, most)
    while most > 1 and not fits(pieces, 15):
        most -= 1 + most // 24
        pieces = _pieces(canvas, scene, learned, most)
    largest = 30 if len(pieces) <= _FEW + 2 else 19
    size = next((size for size in range(largest, SMALL, -1) if fits(pieces, size)), SMALL)
    places, height = placed(pieces, size)
    for (text, ink, bold), (x, line) in zip(pieces, places, strict=True):
        y = box.top() + 3 + (line + 0.5) * size * 1.3
        sign, _, rest = text.partition(" ")
        if sign in ("+", MINUS):
            canvas.text(box.left() + x, y, sign, size, bold=bold)
            x, text = x + width(f"{sign} ", size, bold), rest
        canvas.text(box.left() + x, y, text, size, ink, bold, room=box.width() - x + 1)
    return height + 9


def _draw_sentences(canvas: Canvas, box: QRectF, scene: Scene, learned: Learned) -> int:
    """The doubts always have their room; the findings take what is left."""
    theme, count = canvas.theme, len(learned.findings)
    caution = wrap(learned.caution, box.width(), SMALL) if learned.caution else ()
    high = box.height() - len(caution) * SMALL * _LEADING - 2
    for size in _SIZES:
        doubts = [line for doubt in learned.doubts for line in wrap(doubt, box.width(), size)]
        rows = int(high // (size * _LEADING)) - len(doubts)
        widest = max((width(each.sentence, size) for each in learned.findings), default=0)
        columns = 2 if count > rows and widest <= box.width() / 2 - 8 else 1
        if rows * columns >= count and widest <= box.width():
            break
    room, pitch = box.width() / columns, size * _LEADING
    per_column = -(-min(count, max(rows, 0) * columns) // columns)
    row = drawn = 0
    for finding in learned.findings:
        sentence = wrap(finding.sentence, room, size)
        if row + len(sentence) > (per_column * 2 if columns == 2 else rows):
            break
        for line in sentence:
            column, down = divmod(row, per_column) if columns == 2 else (0, row)
            canvas.text(box.left() + column * room, box.top() + (down + 0.5) * pitch, line, size)
            row += 1
        drawn += 1
    top = box.top() + (per_column if columns == 2 else row) * pitch
    if doubts:
        room_left = box.top() + high - top + 2
        if len(doubts) * pitch > room_left:
            canvas.paragraph(
                QRectF(box.left(), top, box.width(), room_left),
                " ".join(learned.doubts),
                size,
                theme.warn,
            )
            top += room_left
        else:
            for line in doubts:
                canvas.text(box.left(), top + pitch / 2, line, size, theme.warn)
                top += pitch
    for index, line in enumerate(caution):
        canvas.text(
            box.left(), top + 3 + (index + 0.5) * SMALL * _LEADING, line, SMALL, theme.quiet
        )
    return count - drawn


def _draw_misses(canvas: Canvas, box: QRectF, learned: Learned, r_squared: bool) -> None:
    theme, misses = canvas.theme, learned.misses
    top = max(miss.value for miss in misses)
    if misses[0].value:
        top = min(top, _LONGEST_BAR * misses[0].value)
    inks = {Whose.THESE: theme.accent, Whose.UNSEEN: theme.unseen}
    bars = [
        Bar(
            miss.name,
            miss.value,
            miss.text,
            inks.get(miss.whose, ""),
            miss.whose is Whose.THESE,
            miss.r_squared,
        )
        for miss in misses
    ]
    draw_miss_bars(canvas, box, bars, top, r_squared)


VIEW = WhatItLearned()
