"""A chart of the run over time, up to the position: what the weights and the error share."""

from functools import partial
from math import ceil, floor

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.samples import Samples, sample
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import number, precise
from wine_gui.teaching.working import place
from wine_gui.views.axes import Scale, draw_y_axis, margin_for, padded, round_up, spread
from wine_gui.views.canvas import SMALL, Canvas, Dashes, width
from wine_gui.views.parts import draw_tag, short_weight
from wine_gui.views.plots.sheet import Sheet
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.time_lines import Frame, covered, draw_line, draw_time_axis
from wine_gui.views.view import Spot, View
from wine_gui.views.weak_cache import WeakCache

_COLUMNS = 300
_WHOLE = 5_000  # with up to this many weights in all, every step is drawn
GHOST_DASHES: tuple[Dashes, ...] = ((2, 3), (7, 3), (9, 3, 2, 3))


def time_span(scene: Scene) -> tuple[int, int]:
    """The positions on the axis. It grows in jumps, so that most steps leave it still."""
    run = scene.run
    if scene.zoom and scene.zoom[0] < run.end:
        return scene.zoom[0], min(scene.zoom[1], run.end)
    if not run.end:
        return 0, 1
    reached = max(scene.position, scene.horizon or 0, 1)
    if reached <= run.count:
        last = min(run.count, round_up(max(reached, 10)))
    else:
        last = run.count * round_up(-(-reached // run.count), (1, 2, 3, 5, 10))
    return 0, max(1, min(round(last), run.end))


def pin_name(pin: Lesson, lesson: Lesson) -> str:
    """A pinned run's rate or rule, and how else it differs from the present run."""
    parts = [f"rate {precise(pin.rate)}"] if pin.rule.has_rate else []
    if pin.rule is not lesson.rule or pin.rule is Rule.CLOSE_THE_GAP:
        parts.insert(0, pin.rule.replace("-", " "))
    if pin.units.shape[1] != lesson.units.shape[1]:
        parts.append("earlier traits")
    elif pin.bottles != lesson.bottles:
        reordered = np.array_equal(np.sort(pin.prices), np.sort(lesson.prices))
        reordered &= not np.array_equal(pin.prices, lesson.prices)
        parts.append("earlier order" if reordered else f"earlier {lesson.words.bottles}")
    elif not np.array_equal(pin.start, lesson.start):
        parts.append("earlier start")
    return ", ".join(parts)


def zoomed(scene: Scene, factor: float, about: float) -> tuple[int, int] | None:
    """The time axis made longer or shorter by a factor, with one position staying where it is."""
    (first, last), end = time_span(scene), scene.run.end
    length = (floor if factor < 1 else ceil)((last - first) * factor)
    length = min(max(length, 2), end)
    first = round(about - (about - first) * length / (last - first))
    first = max(0, min(first, end - length))
    return (first, first + length) if end > 1 else None


class TimeChart(View):
    def __init__(self) -> None:
        self._sampled: WeakCache[Samples] = WeakCache()

    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        """The values to draw, a line each, on the last axis."""
        raise NotImplementedError

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        raise NotImplementedError

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        raise NotImplementedError

    def targets(self, scene: Scene) -> Floats | None:
        """The best fit's value for each line, if it is to be shown."""
        raise NotImplementedError

    def y_scale(self, scene: Scene, values: Floats, bottom: float, top: float) -> Scale:
        low, high = float(values.min()), float(values.max())
        least = max(abs(low), abs(high)) * (0.002 if scene.zoom else 0.25)
        return Scale(*padded(low, high, least), bottom, top)

    def samples(self, run: Run, span: tuple[int, int]) -> Samples:
        measure = partial(self.measure, run.lesson)
        steps = span[1] - span[0] + 1
        columns = steps if steps * len(run.lesson.traits) <= _WHOLE else _COLUMNS
        return self._sampled.get(run, span, lambda: sample(run, *span, columns, measure))

    def _upto(self, run: Run, span: tuple[int, int], position: int) -> Samples:
        position = max(min(span[0], run.end), min(position, span[1], run.end))
        return self.samples(run, span).upto(
            position, self.measure(run.lesson, run.weights(position))
        )

    def frame(self, box: QRectF, scene: Scene) -> Frame:
        span, lesson = time_span(scene), scene.lesson
        so_far = self._upto(scene.run, span, scene.position)
        ghosts = [self.samples(pin, span) for pin in scene.pins]
        # Axes fit the whole span, unless a blow-up further on would flatten what is drawn.
        fitted = self.samples(scene.run, span)
        if scene.verdict.miss is None and span[1] > scene.run.count:
            fitted = self._upto(scene.run, span, max(scene.position, scene.horizon or 0))
        values = [fitted.low, fitted.high, so_far.low[-1]]
        for pin, ghost in zip(scene.pins, ghosts, strict=True):
            if not pin.unstable:
                values += [ghost.low, ghost.high]
        if (targets := self.targets(scene)) is not None:
            values.append(targets)
        top = box.top() + (30 if scene.pins or targets is not None else 12)
        y = self.y_scale(scene, np.concatenate([v.ravel() for v in values]), box.bottom() - 28, top)
        left = box.left() + margin_for(y, lesson.words.currency)
        names = max(width(name, 14, True) for name in self.names(lesson))
        digits = max(width(number(1.1111 * max(abs(y.low), abs(y.high))), 14, True), 44)
        right = box.right() - min(names + digits + 36, box.width() * 0.34)
        plot = QRectF(left, top, right - left, y.start - top)
        return Frame(plot, Scale(span[0], span[1], left, right), y, so_far, ghosts, scene.run.count)

    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        theme, lesson = canvas.theme, scene.lesson
        frame = self.frame(box, scene)
        plot, names = frame.plot, self.names(lesson)
        draw_y_axis(canvas, plot, frame.y, lesson.words.currency)
        draw_time_axis(canvas, frame, lesson)
        inks = [self.ink(theme, lesson, line) for line in range(len(names))]
        key: list[tuple[str, Dashes]] = []
        for pin, ghost, dashes in zip(scene.pins, frame.ghosts, GHOST_DASHES, strict=False):
            key.append((pin_name(pin.lesson, lesson), dashes))
            for line, name in enumerate(self.names(pin.lesson)):
                if name in names:
                    pale = theme.tint(inks[names.index(name)], 0.55)
                    draw_line(canvas, frame, ghost, line, pale, 1.5, dashes, 24)
        if (targets := self.targets(scene)) is not None:
            single = f" {number(targets[0])}" if len(targets) == 1 else ""
            key.append((f"best fit{single}", (14, 5)))
            for ink, y in zip(inks, frame.y(targets), strict=True):
                canvas.line(plot.left(), y, plot.right(), y, ink, 1.2, (14, 5))
        x = plot.left()
        for text, dashes in key:
            canvas.line(x, box.top() + 12, x + 33, box.top() + 12, theme.quiet, 1.5, dashes)
            room = (box.right() - plot.left()) / len(key) - 48
            x += 56 + canvas.text(x + 39, box.top() + 12, text, SMALL, theme.quiet, room=room)

        so_far = frame.so_far
        now_x = float(frame.x(so_far.positions[-1]))
        if scene.position >= frame.x.low:
            canvas.line(now_x, plot.top() - 4, now_x, plot.bottom() + 4, theme.quiet, 1, (3, 3))
            thickness = 3 if len(names) <= 8 else 1.5 if len(names) <= 16 else 1
            for line, ink in enumerate(inks):
                draw_line(canvas, frame, so_far, line, ink, thickness, (), 44)
            for line, stretch, dashes in covered(frame, so_far):
                draw_line(canvas, frame, stretch, line, inks[line], thickness, dashes, 0)
            if so_far.exact and thickness == 3 and frame.x(1) - frame.x(0) > 22:
                xs, ys = frame.x(so_far.positions).tolist(), frame.y(so_far.low).tolist()
                for x, row in zip(xs, ys, strict=True):
                    for y, ink in zip(row, inks, strict=True):
                        canvas.dot(x, y, 3.5, ink)
            self._draw_ends(canvas, box, frame, scene, inks)
        if not frame.x.low <= scene.position <= frame.x.high:
            text = "The run has not got this far yet"
            if scene.position > frame.x.high:
                text = f"Labels read at {place(lesson, int(frame.x.high))}"
            draw_tag(canvas, plot, plot.right(), plot.top(), text, theme.quiet, theme.page)

    def _draw_ends(
        self, canvas: Canvas, box: QRectF, frame: Frame, scene: Scene, inks: list[str]
    ) -> None:
        """A dot and a label at each line's end; with too many, labels go to an even spread."""
        lesson, position = scene.lesson, int(frame.so_far.positions[-1])
        values, names = self.measure(lesson, scene.run.weights(position)), self.names(lesson)
        targets = self.targets(scene) if len(names) > 1 else None
        x, plot = float(frame.x(position)), frame.plot
        size = 14 if len(names) <= 8 else SMALL
        gap = size + 4 + (14 if targets is not None else 0)
        most = max(2, int(plot.height() // gap) + 1)
        lines = list(range(len(names)))
        if len(lines) > most:
            ranks = np.linspace(len(lines) - 1, 0, most - 1).round().astype(int)
            lines = sorted(np.argsort(values, kind="stable")[ranks].tolist())
            more = f"and {len(names) - len(lines)} more"
            canvas.text(x + 16, plot.bottom() - 3, more, SMALL, canvas.theme.quiet)
        ends = np.clip(frame.y(values), plot.top(), plot.bottom())
        bottom = plot.bottom() - (gap if len(lines) < len(names) else gap - size - 4)
        places = spread([float(ends[line]) for line in lines], gap, plot.top(), bottom)
        for line, y in zip(lines, places, strict=True):
            ink = inks[line]
            if abs(y - ends[line]) > 5:
                canvas.line(x + 4, ends[line], x + 13, y, ink, 1.01)
            canvas.dot(x, ends[line], 5.5 if len(names) <= 8 else 3, ink)
            room = min(box.right() - x - 18, box.width() * 0.34)
            value = " " + number(values[line])
            if width(value, size, True) > room * 0.6:
                value = " " + short_weight(values[line])
            room -= width(value, size, True)
            best = "" if targets is None else f"best fit {number(targets[line])}"
            if x < plot.right() and (scene.pins or best):  # their lines run on under the label
                wide = min(width(names[line], size, True), room) + width(value, size, True)
                ground = QRectF(
                    x + 14, y - size / 2 - 1, max(wide, width(best, SMALL)) + 5, gap - 2
                )
                canvas.box(ground, canvas.theme.card, 4)
            name = canvas.text(x + 16, y, names[line], size, ink, True, room=room)
            canvas.text(x + 16 + name, y, value, size, ink, True)
            if best:
                canvas.text(x + 16, y + 15, best, SMALL, ink, room=box.right() - x - 18)

    def reading(self, scene: Scene, position: int, joint: str = ", ") -> str:
        values = self.measure(scene.lesson, scene.run.weights(position))
        pairs = list(zip(self.names(scene.lesson), values, strict=True))
        parts = [f"{name} {number(value)}" for name, value in pairs[:12]]
        return joint.join(parts + [f"and {len(pairs) - 12} more"] * (len(pairs) > 12))

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        frame = self.frame(box, scene)
        if not (scene.run.end and frame.plot.adjusted(-8, -8, 8, 8).contains(point)):
            return None
        position = int(min(max(round(frame.x.value(point.x())), frame.x.low), frame.x.high))
        where = capital(place(scene.lesson, position))
        return Spot(where + "\n" + self.reading(scene, position, "\n"), position)

    def scroll(self, sheet: Sheet, scene: Scene, point: QPointF, notches: float) -> Spot | None:
        about = self.frame(sheet.page, scene).x.value(point.x())
        return Spot(shown={"zoom": zoomed(scene, 0.75**notches, about)})
