"""The worked step: guess, error, change and new weight, with the real numbers."""

from contextlib import nullcontext

from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.teaching import opening, textbook
from wine_gui.teaching.moments import Kind
from wine_gui.teaching.step_form import captions, formula, prompt, spoken
from wine_gui.teaching.working import Working, work_out
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, fitting, width
from wine_gui.views.flow import Piece, flow
from wine_gui.views.opening import draw_opening
from wine_gui.views.scene import Scene
from wine_gui.views.step_table import HEAD, ROW, draw_table, row_height, table_width
from wine_gui.views.textbook import HEIGHT as BAND
from wine_gui.views.textbook import draw_textbook
from wine_gui.views.view import View
from wine_gui.views.weak_cache import WeakCache

TITLE, FOOT = 40, 42
_TWO_LINES = 27  # the height of a row that has room for them
_LEAST_HEADING = 220  # a moment's pill gives way to this much


def natural_height(lesson: Lesson, most: int = 6, textbook: bool = False) -> int:
    """The height at which up to `most` traits are shown at ease."""
    rows = min(len(lesson.traits), most)
    if textbook:  # the chart pays for the band, so the rows close up
        return TITLE + HEAD + max(100, rows * ROW) + FOOT + 4 + BAND
    return TITLE + HEAD + max(124, rows * (ROW + 3)) + FOOT + 4


def has_band(scene: Scene) -> bool:
    """Whether the card needs room for the textbook's way just now."""
    return scene.textbook and scene.step is not None and not scene.shows_learned


def rows_in(box: QRectF, scene: Scene) -> int:
    """How many traits get a row; one row's room goes to saying so when not all do."""
    high = box.height() - (BAND if scene.textbook and scene.step else 0)
    room, traits = max(4, int((high - TITLE - HEAD - FOOT) // ROW)), len(scene.lesson.traits)
    return traits if traits <= room else room - 1


_workings: WeakCache[Working] = WeakCache()


def working_of(scene: Scene, rows: int) -> Working | None:
    if (step := scene.step) is None:
        return None
    key = (step.position, rows)
    return _workings.get(scene.run, key, lambda: work_out(scene.lesson, step, rows))


def draw_heading(canvas: Canvas, box: QRectF, heading: str, room: float) -> None:
    canvas.paragraph(QRectF(box.left(), box.top() + 2, max(room, 60), 34), heading, 18, bold=True)


class WorkedStep(View):
    def __init__(self, invitation: str = "") -> None:
        self._invitation = invitation  # how to take the first step, in the window

    def _start(self, scene: Scene) -> str:
        return opening.start(scene.lesson, "" if scene.guided else self._invitation)

    def describe(self, scene: Scene, rows: int = 12) -> str:
        lesson = scene.lesson
        working = working_of(scene, min(rows, len(lesson.traits)))
        if working is None:
            start = self._start(scene)
            about = " ".join(opening.introduction(lesson))
            return f"{opening.heading(lesson)}. {about} The rule: {formula(lesson)}. {start}"
        parts = [spoken(lesson, working, scene.stage)]
        if scene.moment:
            parts.append(f"{scene.moment.title}. {scene.moment.sentence}")
        if scene.textbook:
            parts.append(textbook.spoken(lesson, working, scene.stage))
        return "\n".join(parts)

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene, spare: float = 0) -> None:
        """`spare` is kept free beside the heading."""
        least = natural_height(scene.lesson, 4, True) if scene.textbook and scene.step else 0
        if box.height() >= least:
            self._draw(canvas, box, scene, spare)
            return
        with canvas.scaled(box, box.height() / least) as box:
            self._draw(canvas, box, scene, spare)

    def _draw(self, canvas: Canvas, box: QRectF, scene: Scene, spare: float) -> None:
        theme, lesson = canvas.theme, scene.lesson
        working = working_of(scene, rows_in(box, scene))
        if working and scene.textbook:
            band = QRectF(box.left(), box.bottom() - BAND - 2, box.width(), BAND)
            draw_textbook(canvas, band, scene, working)
            box = box.adjusted(0, 0, 0, -BAND - 2)
        body, room = box.adjusted(0, TITLE, 0, -FOOT), box.width() - spare
        if working is None:
            heading, sentence = opening.heading(lesson), self._start(scene)
            draw_opening(canvas, body, lesson)
        else:
            heading, sentence = working.heading, prompt(lesson, working, scene.stage)
            if scene.moment and scene.moment.kind is Kind.BLOWS_UP:
                sentence = scene.moment.sentence
            room -= _draw_moment(canvas, box.left() + room, box.top() + 19, room, scene)
            _draw_working(canvas, body, scene, working)
        draw_heading(canvas, box, heading, room)
        canvas.line(box.left(), body.bottom() + 2, box.right(), body.bottom() + 2, theme.grid)
        # One line in slightly smaller type reads better than two with a word left over.
        size, room = fitting(sentence, box.width(), 16), box.width()
        if size < 15:
            size, room = 15, min(room, width(sentence, 15) * 0.62)
        canvas.paragraph(QRectF(box.left(), body.bottom() + 4, room, FOOT - 4), sentence, size)


def _draw_moment(canvas: Canvas, right: float, y: float, room: float, scene: Scene) -> float:
    """Gives the width that it took."""
    theme, moment = canvas.theme, scene.moment
    if not moment or width(moment.title[:40], SMALL, True) + _LEAST_HEADING > room:
        return 0
    return canvas.pill(right, y, moment.title[:40], getattr(theme, moment.kind.tone), RIGHT) + 12


def _draw_working(canvas: Canvas, body: QRectF, scene: Scene, working: Working) -> None:
    """The sums on the left and the table on the right, each as large as the room allows."""
    longest = max(
        width(f"{working.subtraction}  = {working.error}", SMALL, True),
        *(width(f"+ {text}", SMALL) for _, text in working.terms),
        140,
    )
    cramped = table_width(scene.lesson, working, 14, False) + longest + 28 > body.width()
    stacked = cramped and row_height(body.height(), working) >= _TWO_LINES
    least = table_width(scene.lesson, working, SMALL, stacked)
    # Numbers are never cut: past the smallest type, the whole working shrinks.
    factor = body.width() / (least + longest + 28)
    with canvas.scaled(body, factor) if factor < 1 else nullcontext(body) as body:
        ample = body.width() - table_width(scene.lesson, working, 17, stacked) - 28
        left = max(
            longest,
            min(max(ample, body.width() * 0.25), body.width() * 0.32, body.width() - least - 28),
        )
        _draw_sums(canvas, QRectF(body.left(), body.top(), left, body.height()), scene, working)
        x = body.left() + left + 10
        canvas.line(x, body.top() + 2, x, body.bottom() - 6, canvas.theme.grid)
        draw_table(canvas, body.adjusted(left + 28, 0, 0, 0), scene, working, stacked)


def _draw_sums(canvas: Canvas, box: QRectF, scene: Scene, working: Working) -> None:
    theme, lesson = canvas.theme, scene.lesson
    guess = [
        Piece(
            f"+ {text}" if index else text,
            theme.quiet if trait is None else theme.trait(lesson, trait),
            False,
        )
        for index, (trait, text) in enumerate(working.terms)
    ]
    guess.append(Piece(f"{working.guess_equals} {working.guess}", theme.ink, True))
    error = [
        Piece(working.subtraction, theme.ink, False),
        Piece(f"{working.error_equals} {working.error}", theme.ink, True),
    ]
    for size in range(22, SMALL - 1, -1):
        flows = [flow(pieces, box.width(), size) for pieces in (guess, error)]
        heights = [38 + (places[-1][1] + 1) * size * 1.3 for places in flows]
        widest = max(width(text, size, bold) for text, _, bold in guess + error)
        if sum(heights) + 14 <= box.height() and widest <= box.width():
            break
    left, top, air = box.left(), box.top(), min(24.0, max(0.0, box.height() - sum(heights) - 8))
    blocks = zip(captions(lesson)[:2], (guess, error), flows, heights, strict=True)
    for caption, pieces, places, height in blocks:
        canvas.text(left, top + 10, caption.title, SMALL, theme.quiet, True)
        canvas.text(left, top + 28, caption.how, SMALL + 1, theme.quiet, room=box.width() + 8)
        y = top + 40 + size * 0.62
        if scene.stage >= caption.stage:
            for (text, ink, bold), (x, line) in zip(pieces, places, strict=True):
                canvas.text(left + x, y + line * size * 1.3, text, size, ink, bold)
        elif scene.stage == caption.stage - 1:
            canvas.text(left, y, "?", size, theme.accent, True)
        top += height + air


VIEW = WorkedStep()
