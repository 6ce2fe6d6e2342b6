"""A too-small, a good and a too-large rate, each tried on the present lesson."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks, learning_span
from wine_gui.model.run import Run
from wine_gui.model.samples import sample
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Verdict, judge
from wine_gui.teaching.endings import headline
from wine_gui.teaching.numbers import precise, rounds
from wine_gui.views.axes import Scale, round_up
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, fitting, width
from wine_gui.views.clipping import clip_path
from wine_gui.views.parts import short
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.weak_cache import WeakCache

_GAP, _HEAD = 8, 26


@dataclass(frozen=True)
class Example:
    name: str
    rate: float
    verdict: Verdict
    rounds: int
    positions: Floats
    misses: Floats  # the worst typical miss since the position before
    miss_left: float  # at the end of these rounds

    def ending(self, lesson: Lesson) -> str:
        # On noisy prices every tame rate hovers; what differs is how far it has come.
        if self.verdict.miss is not None and not lesson.bottles.fit.is_consistent:
            return f"Misses by {short(self.miss_left, lesson.words.currency)}"
        return headline(self.verdict)


_examples: WeakCache[list[Example]] = WeakCache()


def _example(name: str, lesson: Lesson, span: int) -> Example:
    run, fit = Run(lesson), lesson.bottles.fit
    seen = sample(run, 0, span * run.count, 64, lambda each: fit.miss(each)[..., None])
    positions, misses = seen.positions.astype(float), seen.high[:, 0]
    left = float(fit.miss(run.weights(min(span * run.count, run.end))))
    return Example(name, lesson.rate, judge(run), span, positions, misses, left)


def examples(lesson: Lesson, marks: Marks) -> list[Example]:
    """These do not depend on the lesson's own rate, so dragging it costs nothing here."""

    def make() -> list[Example]:
        rates = {
            "Too small": marks.too_small,
            "Fastest": marks.fastest,
            "Too large": marks.too_large,
        }
        # Long enough for the good rate to shed nearly all of its miss.
        needed = learning_span(lesson.but(rate=marks.fastest))
        least = 5 if lesson.rule.is_batch else ceil(8 / len(lesson.bottles))
        span = min(lesson.rounds, round(round_up(max(needed, least))))
        return [_example(name, lesson.but(rate=rate), span) for name, rate in rates.items()]

    key = (lesson.start.tobytes(), lesson.rule, lesson.rounds, marks)
    return _examples.get(lesson.bottles.fit, key, make)


def inks(theme: Theme) -> tuple[str, str, str]:
    return theme.warn, theme.good, theme.bad


def cards(panel: QRectF) -> list[QRectF]:
    """Side by side, or one above the other where the panel is narrow."""
    panel = panel.adjusted(0, _HEAD, 0, 0)
    if panel.width() < 330:
        tall = (panel.height() + _GAP / 2) / 3
        first = QRectF(panel.left(), panel.top(), panel.width(), tall - _GAP / 2)
        return [first.translated(0, tall * index) for index in range(3)]
    wide = (panel.width() + _GAP) / 3
    first = QRectF(panel.left(), panel.top(), wide - _GAP, panel.height())
    return [first.translated(wide * index, 0) for index in range(3)]


def draw(canvas: Canvas, panel: QRectF, scene: Scene, three: list[Example]) -> None:
    theme, lesson = canvas.theme, scene.lesson
    title = f"Typical miss over {rounds(three[0].rounds)}"
    if width(title, 14, True) > panel.width():
        title = f"Miss over {rounds(three[0].rounds)}"
    size = fitting(title, panel.width(), 14, True)
    canvas.text(panel.left(), panel.top() + 11, title, size, bold=True, room=panel.width())
    # One scale for all three, with room above for the start of a blow-up.
    highest = max(float(each.misses.max()) for each in three[:2]) * 1.8 or 1.0
    for example, card, ink in zip(three, cards(panel), inks(theme), strict=True):
        chosen = example.rate == lesson.rate
        canvas.box(card, theme.tint(ink, 0.07), 8, ink if chosen else "")
        inner, rate = card.adjusted(10, 0, -10, 0), precise(example.rate, 3)
        if panel.width() < 330:
            y = card.top() + 12
            room = inner.width() - canvas.text(inner.left(), y, example.name, SMALL, ink, True) - 6
            canvas.text(inner.right(), y, rate, SMALL, align=RIGHT, room=room)
            plot = inner.adjusted(0, 23, 0, -6)
        else:
            canvas.text(inner.left(), card.top() + 17, example.name, 14, ink, True)
            canvas.text(inner.left(), card.top() + 36, f"rate {rate}", room=inner.width())
            foot = QRectF(inner.left(), card.bottom() - 38, inner.width(), 34)
            canvas.paragraph(foot, example.ending(lesson), SMALL, ink, True)
            plot = inner.adjusted(0, 54, 0, -42)
        x = Scale(0, example.rounds * scene.run.count, plot.left(), plot.right())
        y_scale = Scale(0, highest, plot.bottom(), plot.top())
        points = np.column_stack([x(example.positions), y_scale(example.misses)])
        _draw_miss(canvas, plot, points, min(x(scene.position), plot.right()), ink)


def _draw_miss(canvas: Canvas, plot: QRectF, points: Floats, now: float, ink: str) -> None:
    """The whole curve, shaded as far as the present position."""
    theme = canvas.theme
    height = np.interp(now, points[:, 0], points[:, 1])
    past = np.vstack([points[points[:, 0] < now], [now, height]])
    xs = np.append(past[:, 0], [now, plot.left()])
    ys = np.append(np.maximum(past[:, 1], plot.top()), [plot.bottom()] * 2)
    canvas.shape(xs, ys, theme.tint(ink, 0.22), smooth=False)
    canvas.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), theme.tint(ink, 0.35))
    for stretch in clip_path(points, plot.adjusted(-1, 0, 1, 1)):
        canvas.curve(stretch[:, 0], stretch[:, 1], ink, 2)
    if height >= plot.top():
        canvas.dot(now, height, 4, ink)
    else:
        canvas.shape(now + np.array([-5, 5, 0]), plot.top() + np.array([6, 6, -2]), ink)
