"""The worked step: guess, error, change and new weight, with the real numbers."""

from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.teaching.moments import Kind
from wine_gui.teaching.numbers import listed, number
from wine_gui.teaching.working import Stage, Working, formula, spoken, work_out
from wine_gui.views.canvas import CENTRE, RIGHT, SMALL, Canvas, fitting, width
from wine_gui.views.scene import Scene
from wine_gui.views.step_table import HEAD, ROW, draw_table, table_width
from wine_gui.views.view import View
from wine_gui.views.weak_cache import WeakCache

_TITLE, _FOOT = 40, 42


def natural_height(lesson: Lesson, most: int = 6) -> int:
    """The height at which up to `most` traits are shown at ease."""
    rows = min(len(lesson.traits), most)
    return _TITLE + HEAD + max(124, rows * (ROW + 3)) + _FOOT + 4


def rows_in(box: QRectF, lesson: Lesson) -> int:
    """How many traits get a row; one row's room goes to saying so when not all do."""
    room = max(2, int((box.height() - _TITLE - HEAD - _FOOT) // ROW))
    return len(lesson.traits) if len(lesson.traits) <= room else room - 1


_workings: WeakCache[Working] = WeakCache()


def working_of(scene: Scene, rows: int) -> Working | None:
    if (step := scene.step) is None:
        return None
    key = (step.position, rows)
    return _workings.get(scene.run, key, lambda: work_out(scene.lesson, step, rows))


def _opening(lesson: Lesson) -> tuple[str, str]:
    words = lesson.words
    if not len(lesson.bottles):
        return (
            f"No {words.bottles} yet",
            f"Add one {words.bottle}, and there is something to learn from.",
        )
    starts = [
        f"{trait} {number(start)}" for trait, start in zip(lesson.traits, lesson.start, strict=True)
    ]
    if len(set(lesson.start.tolist())) == 1:
        return "The rule", f"Every weight starts at {number(lesson.start[0])}."
    return "The rule", f"The weights start at {listed(starts)}."


class WorkedStep(View):
    def __init__(self, invitation: bool = False) -> None:
        self._invitation = invitation  # only the window has a Step button to point to

    def _opening(self, lesson: Lesson) -> tuple[str, str]:
        heading, sentence = _opening(lesson)
        if self._invitation and len(lesson.bottles):
            sentence += f" Click Step, or press →, to try the first {lesson.words.bottle}."
        return heading, sentence

    def describe(self, scene: Scene, rows: int = 12) -> str:
        lesson = scene.lesson
        working = working_of(scene, min(rows, len(lesson.traits)))
        if working is None:
            heading, sentence = self._opening(lesson)
            return f"{heading}: {formula(lesson)}. {sentence}"
        moment = f"\n{scene.moment.title}. {scene.moment.sentence}" if scene.moment else ""
        return spoken(lesson, working, scene.stage) + moment

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        theme, lesson = canvas.theme, scene.lesson
        working = working_of(scene, rows_in(box, lesson))
        body = box.adjusted(0, _TITLE, 0, -_FOOT)
        room = box.width()
        if working is None:
            heading, sentence = self._opening(lesson)
            _draw_rule(canvas, body, lesson)
        else:
            heading, sentence = working.heading, _sentence(scene, working)
            if moment := scene.moment:
                ink = {Kind.BLOWS_UP: theme.bad, Kind.SETTLED: theme.good}.get(
                    moment.kind, theme.warn
                )
                room -= canvas.pill(box.right(), box.top() + 19, moment.title[:40], ink, RIGHT) + 12
            _draw_working(canvas, body, scene, working)
        canvas.paragraph(QRectF(box.left(), box.top() + 2, room, 34), heading, 18, bold=True)
        canvas.line(box.left(), body.bottom() + 2, box.right(), body.bottom() + 2, theme.grid)
        # One line in slightly smaller type reads better than two with a word left over.
        size, room = fitting(sentence, box.width(), 16), box.width()
        if size < 15:
            size, room = 15, min(room, width(sentence, 15) * 0.62)
        canvas.paragraph(QRectF(box.left(), body.bottom() + 4, room, _FOOT - 4), sentence, size)


def _sentence(scene: Scene, working: Working) -> str:
    words = scene.lesson.words
    if scene.moment and scene.moment.kind is Kind.BLOWS_UP:
        return scene.moment.sentence
    return (
        f"Its {words.price} is {working.price}. What do the weights guess?",
        f"Its {words.price} is {working.price}. How far off is the guess?",
        "Which weights should change, and by how much?",
        "Where does that leave each weight?",
        working.sentence,
    )[scene.stage]


def _draw_rule(canvas: Canvas, body: QRectF, lesson: Lesson) -> None:
    theme, rule = canvas.theme, formula(lesson)
    middle = body.center().y()
    size = fitting(rule, body.width() - 40, 30, True)
    canvas.text(body.center().x(), middle - 40, rule, size, theme.accent, True, CENTRE)
    stages = (
        ("1 GUESS", "unit × weight, added up"),
        ("2 ERROR", f"{lesson.words.price} − guess"),
        ("3 CHANGE", "by the rule above"),
        ("4 NEW WEIGHT", "weight + change"),
    )
    wide = (body.width() - 36) / 4
    for index, (name, how) in enumerate(stages):
        card = QRectF(body.left() + index * (wide + 12), middle + 2, wide, 64)
        canvas.box(card, theme.tint(theme.accent, 0.06), 8)
        canvas.text(card.center().x(), card.top() + 18, name, SMALL, theme.quiet, True, CENTRE)
        canvas.paragraph(card.adjusted(6, 28, -6, -4), how, 16, align=CENTRE)


def _draw_working(canvas: Canvas, body: QRectF, scene: Scene, working: Working) -> None:
    """The sums on the left and the table on the right, each as large as the room allows."""
    least = table_width(scene.lesson, working, SMALL)
    longest = max(
        width(f"{working.subtraction}  = {working.error}", SMALL, True),
        *(width(f"+ {text}", SMALL) for _, text in working.terms),
        140,
    )
    # Numbers are never cut: past the smallest type, the whole working shrinks.
    with canvas.scaled(body, min(1.0, body.width() / (least + longest + 28))) as body:
        ample = body.width() - table_width(scene.lesson, working, 17) - 28
        left = max(
            longest,
            min(max(ample, body.width() * 0.25), body.width() * 0.32, body.width() - least - 28),
        )
        _draw_sums(canvas, QRectF(0, 0, left, body.height()), scene, working)
        canvas.line(left + 10, 2, left + 10, body.height() - 6, canvas.theme.grid)
        draw_table(canvas, body.adjusted(left + 28, 0, 0, 0), scene, working)


def _flow(pieces: list[tuple[str, str, bool]], room: float, size: int) -> list[tuple[float, int]]:
    """Where each piece starts, and on which line."""
    places, x, line = [], 0.0, 0
    for text, _, bold in pieces:
        wide = width(text, size, bold)
        if x and x + wide > room:
            x, line = 0.0, line + 1
        places.append((x, line))
        x += wide + size * 0.3
    return places


def _draw_sums(canvas: Canvas, box: QRectF, scene: Scene, working: Working) -> None:
    theme, lesson = canvas.theme, scene.lesson
    guess = [
        (
            f"+ {text}" if index else text,
            theme.quiet if trait is None else theme.trait(lesson, trait),
            False,
        )
        for index, (trait, text) in enumerate(working.terms)
    ]
    guess.append((f"{working.guess_equals} {working.guess}", theme.ink, True))
    error = [
        (working.subtraction, theme.ink, False),
        (f"{working.error_equals} {working.error}", theme.ink, True),
    ]
    for size in range(22, SMALL - 1, -1):
        flows = [_flow(pieces, box.width(), size) for pieces in (guess, error)]
        heights = [38 + (flow[-1][1] + 1) * size * 1.3 for flow in flows]
        widest = max(width(text, size, bold) for text, _, bold in guess + error)
        if sum(heights) + 14 <= box.height() and widest <= box.width():
            break
    top, air = 0.0, min(24.0, max(0.0, box.height() - sum(heights) - 8))
    blocks = (
        (Stage.GUESS, "1 GUESS", "unit × weight, added up", guess),
        (Stage.ERROR, "2 ERROR", f"{lesson.words.price} − guess", error),
    )
    for (stage, name, how, pieces), flow, height in zip(blocks, flows, heights, strict=True):
        canvas.text(0, top + 10, name, SMALL, theme.quiet, True)
        canvas.text(0, top + 28, how, SMALL + 1, theme.quiet, room=box.width() + 8)
        y = top + 40 + size * 0.62
        if scene.stage >= stage:
            for (text, ink, bold), (x, line) in zip(pieces, flow, strict=True):
                canvas.text(x, y + line * size * 1.3, text, size, ink, bold)
        elif scene.stage == stage - 1:
            canvas.text(0, y, "?", size, theme.accent, True)
        top += height + air


VIEW = WorkedStep()
