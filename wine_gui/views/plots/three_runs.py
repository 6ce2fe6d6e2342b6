"""A too-small rate, the fastest and a too-large one, each tried on the present lesson."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks, learning_span
from wine_gui.model.round_numbers import round_up
from wine_gui.model.run import Run
from wine_gui.model.samples import sample
from wine_gui.model.values import Floats
from wine_gui.model.verdict import Verdict, judge
from wine_gui.teaching.endings import headline
from wine_gui.teaching.numbers import precise, rounds
from wine_gui.views.canvas import RIGHT, SMALL, fitting, width
from wine_gui.views.parts import short
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import Sheet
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
        # Long enough for the fastest rate to shed nearly all of its miss.
        needed = learning_span(lesson.but(rate=marks.fastest))
        least = 5 if lesson.rule.is_batch else ceil(8 / len(lesson.bottles))
        span = min(lesson.rounds, round(round_up(max(needed, least))))
        return [_example(name, lesson.but(rate=rate), span) for name, rate in rates.items()]

    key = (lesson.start.tobytes(), lesson.rule, lesson.rounds, marks)
    return _examples.get(lesson.bottles.fit, key, make)


def inks(theme: Theme) -> tuple[str, str, str]:
    return theme.warn, theme.accent, theme.bad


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


def draw(sheet: Sheet, panel: QRectF, scene: Scene, three: list[Example]) -> None:
    theme, lesson = sheet.theme, scene.lesson
    title = f"Typical miss over {rounds(three[0].rounds)}"
    if width(title, 14, True) > panel.width():
        title = f"Miss over {rounds(three[0].rounds)}"
    size = fitting(title, panel.width(), 14, True)
    sheet.text(panel.left(), panel.top() + 11, title, size, bold=True, room=panel.width())
    # One scale for all three, with room above for the start of a blow-up.
    highest = max(float(each.misses.max()) for each in three[:2]) * 1.8 or 1.0
    for example, card, ink in zip(three, cards(panel), inks(theme), strict=True):
        chosen = example.rate == lesson.rate
        sheet.box(card, theme.tint(ink, 0.07), 8, ink if chosen else "")
        inner, rate = card.adjusted(10, 0, -10, 0), precise(example.rate, 3)
        if panel.width() < 330:
            y = card.top() + 12
            room = inner.width() - sheet.text(inner.left(), y, example.name, SMALL, ink, True) - 6
            sheet.text(inner.right(), y, rate, SMALL, align=RIGHT, room=room)
            inside = inner.adjusted(0, 23, 0, -6)
        else:
            sheet.text(inner.left(), card.top() + 17, example.name, 14, ink, True)
            sheet.text(inner.left(), card.top() + 36, f"rate {rate}", room=inner.width())
            foot = QRectF(inner.left(), card.bottom() - 38, inner.width(), 34)
            sheet.paragraph(foot, example.ending(lesson), SMALL, ink, True)
            inside = inner.adjusted(0, 54, 0, -42)
        across = Axis(0, example.rounds * scene.run.count, ticks=())
        _draw_miss(
            sheet, sheet.plot(inside, across, Axis(0, highest, ticks=())), scene, example, ink
        )


def _draw_miss(sheet: Sheet, plot: Plot, scene: Scene, example: Example, ink: str) -> None:
    """The whole curve, shaded as far as the present position."""
    theme, positions, misses = sheet.theme, example.positions, example.misses
    now = min(scene.position, plot.across.high)
    miss, past = float(np.interp(now, positions, misses)), positions < now
    heights = np.minimum(np.append(misses[past], [miss, 0, 0]), plot.up.high)
    plot.area(np.append(positions[past], [now, now, 0]), heights, theme.tint(ink, 0.22))
    plot.rule(theme.tint(ink, 0.35), y=0)
    kept = int(np.flatnonzero(misses <= plot.up.high).max(initial=0)) + 2  # until gone for good
    plot.curve(positions[:kept], misses[:kept], ink, 2, name=example.name)
    plot.dot(now, miss, 4, ink)
    if miss > plot.up.high:
        tip = plot.x(now) + np.array([-5, 5, 0]), plot.rect.top() + np.array([6, 6, -2])
        sheet.shape(*tip, ink)
