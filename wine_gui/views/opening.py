"""The card that stands in for the worked step before the first one."""

from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.teaching.opening import introduction
from wine_gui.teaching.step_form import captions, formula
from wine_gui.views.canvas import CENTRE, SMALL, Canvas, fitting

_WORDS, _RULE, _STAGES = 50, 50, 58  # the three parts' heights


def draw_opening(canvas: Canvas, body: QRectF, lesson: Lesson) -> None:
    theme, rule = canvas.theme, formula(lesson)
    with canvas.scaled(body, min(1.0, body.height() / (_WORDS + _RULE + _STAGES + 4))) as body:
        air = (body.height() - _WORDS - _RULE - _STAGES) / 3
        first, second = introduction(lesson)
        size = min(fitting(sentence, body.width(), 16) for sentence in (first, second))
        if size >= 14:
            canvas.text(0, 12, first, size)
            canvas.text(0, 35, second, size)
        else:
            canvas.paragraph(QRectF(0, -4, body.width(), _WORDS + air + 6), f"{first} {second}", 15)
        size = fitting(rule, body.width() - 40, 26, True)
        y = _WORDS + air + _RULE / 2
        canvas.text(body.center().x(), y, rule, size, theme.accent, True, CENTRE)
        wide, top = (body.width() - 36) / 4, _WORDS + _RULE + 2 * air
        size = max(13, min(fitting(each.how, wide - 12, 15) for each in captions(lesson)))
        for index, caption in enumerate(captions(lesson)):
            card = QRectF(index * (wide + 12), top, wide, _STAGES)
            canvas.box(card, theme.tint(theme.accent, 0.06), 8)
            canvas.text(
                card.center().x(), top + 15, caption.title, SMALL, theme.quiet, True, CENTRE
            )
            canvas.paragraph(card.adjusted(6, 24, -6, -2), caption.how, size, align=CENTRE)
