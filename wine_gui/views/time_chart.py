"""A chart of the run over time, up to the position: what the weights and the error share."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from wine_gui.model.lesson import Lesson, capital
from wine_gui.model.rule import Rule
from wine_gui.model.run import Run
from wine_gui.model.samples import Samples
from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import precise, rounds
from wine_gui.teaching.working import place
from wine_gui.views.canvas import CENTRE, SMALL, Dashes, width
from wine_gui.views.parts import draw_tag, short_weight
from wine_gui.views.plots import time_marks
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.items import Label
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import PlotView, Sheet
from wine_gui.views.plots.time_axis import Span, span_from, time_axis, time_span, zoomed
from wine_gui.views.plots.time_marks import BEST_DASHES, End, Entry, Line
from wine_gui.views.plots.trajectories import (
    Trajectories,
    close_up,
    last_rounds,
    read_off,
    trajectories,
)
from wine_gui.views.recording import around
from wine_gui.views.scene import Scene
from wine_gui.views.theme import Theme
from wine_gui.views.view import Spot
from wine_gui.views.weak_cache import WeakCache

GHOST_DASHES: tuple[Dashes, ...] = ((2, 3), (7, 3), (9, 3, 2, 3))
_NEAR = 6  # pixels from a line, for the pointer to pick it
_READ = 12  # lines in a reading
_CLOSE_UP, _GAP = 0.3, 26  # the close-up's share of the plots' width, and the gap before it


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


class TimeChart(PlotView):
    keys = "Up and Down pick out a line, and plus and minus zoom."

    def __init__(self) -> None:
        self._whole: WeakCache[Trajectories] = WeakCache()
        self._close: WeakCache[Samples] = WeakCache()

    # What a kind of chart says for itself

    def measure(self, lesson: Lesson, weights: Floats) -> Floats:
        """The values to draw, a line each, on the last axis."""
        raise NotImplementedError

    def names(self, lesson: Lesson) -> tuple[str, ...]:
        raise NotImplementedError

    def ink(self, theme: Theme, lesson: Lesson, line: int) -> str:
        raise NotImplementedError

    def written(self, scene: Scene, line: int, value: float) -> str:
        raise NotImplementedError

    def targets(self, scene: Scene) -> dict[int, float]:
        """The best fit's value for each line that is to show one."""
        raise NotImplementedError

    def y_axis(self, scene: Scene, fitted: list[Trajectories], more: list[float]) -> Axis:
        raise NotImplementedError

    def forward(self, lesson: Lesson) -> list[int]:
        """The lines that have their colour and a label; the rest are grey."""
        return list(range(len(self.names(lesson))))

    def remarks(self, scene: Scene, theme: Theme, up: Axis) -> list[Entry]:
        """For the end of the key."""
        return []

    def readings(self, scene: Scene, position: int, lines: list[int]) -> list[str]:
        values, names = self.shown_at(scene, position), self.names(scene.lesson)
        return [f"{names[line]} {self.written(scene, line, values[line])}" for line in lines]

    # Its data

    def at(self, run: Run, position: int) -> Floats:
        return self.measure(run.lesson, run.weights(position))

    def shown_at(self, scene: Scene, position: int) -> Floats:
        """As `at`, but it follows weights that are being dragged."""
        if position == scene.position:
            return self.measure(scene.lesson, scene.weights)
        return self.at(scene.run, position)

    def whole(self, run: Run, span: Span) -> Trajectories:
        measure = partial(self.measure, run.lesson)
        return self._whole.get(run, span, lambda: trajectories(run, span, measure))

    def _upto(self, run: Run, span: Span, position: int) -> Trajectories:
        position = max(min(span[0], run.end), min(position, span[1], run.end))
        return self.whole(run, span).upto(position, self.at(run, position))

    def _last_rounds(self, run: Run, position: int) -> Samples:
        measure = partial(self.measure, run.lesson)
        return self._close.get(run, position, lambda: close_up(run, position, measure))

    def _keeps_swinging(self, scene: Scene) -> bool:
        lasting = self.whole(scene.run, time_span(scene)).lasting
        return any(line in lasting for line in self.forward(scene.lesson))

    def _lines(self, theme: Theme, scene: Scene) -> tuple[list[Line], list[Line]]:
        """Those behind, and those in front. A line that is picked out comes last."""
        lesson, names = scene.lesson, self.names(scene.lesson)
        forward = self.forward(lesson)
        picked = names.index(scene.picked) if scene.picked in names else None
        thickness = 3 if len(forward) == len(names) else 2.5
        grey = theme.tint(theme.quiet, 0.42)
        back = [
            Line(line, name, grey, 1)
            for line, name in enumerate(names)
            if line not in forward and line != picked
        ]
        front = [
            Line(line, names[line], self.ink(theme, lesson, line), thickness)
            for line in forward
            if line != picked
        ]
        if picked is not None:
            front = [replace(line, thickness=1.5) for line in front]
            front.append(Line(picked, scene.picked, self.ink(theme, lesson, picked), 4))
        return back, front

    # Its drawing

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        theme, lesson, run, span = sheet.theme, scene.lesson, scene.run, time_span(scene)
        position = max(span[0], min(scene.position, span[1]))
        so_far, targets = self._upto(run, span, position), self.targets(scene)
        back, front = self._lines(theme, scene)
        up = self._fit(scene, span, so_far, targets)
        key = self._key(
            theme, scene, any(line.column in so_far.swinging for line in front), targets
        )
        key += self.remarks(scene, theme, up)
        size = 14 if box.height() >= 30 * len(self.forward(lesson)) else SMALL
        room = box.adjusted(0, 30 if key else 12, -self._label_room(box, scene, up, size), -2)
        closer = QRectF(room)
        swings = self._keeps_swinging(scene)
        if swings:
            closer.setLeft(room.right() - room.width() * _CLOSE_UP)
            room.setRight(closer.left() - _GAP)
        across = time_axis(span, run.count, lesson.words.bottle, room.width() - 64)
        plot = last = sheet.plot(room, across, up)
        time_marks.draw_key(
            sheet, QRectF(plot.rect.left(), box.top(), box.right() - plot.rect.left(), 24), key
        )
        time_marks.draw_rounds(plot, span, max(run.count, 1))
        self._draw_ghosts(plot, scene, span, front)
        for line in front:
            if line.column in targets:
                plot.rule(line.ink, 1.2, BEST_DASHES, y=targets[line.column])
        if scene.position >= span[0]:
            picked = scene.picked in self.names(lesson)
            banded = front[-1:] if picked else front
            time_marks.draw_bands(plot, so_far, banded, 16 if len(banded) > 2 else 30)
            plot.rule(theme.quiet, 1, (3, 3), x=position)
            time_marks.draw_lines(plot, so_far.line, back, front)
            recent = None
            if swings:
                recent = self._last_rounds(run, position)
                last = self._draw_close_up(sheet, closer, plot, scene, position)
                time_marks.draw_lines(last, recent, [], [_thinner(each) for each in front])
            ends = self._ends(scene, position, front, targets, recent)
            right = min(box.right(), last.x(position) + box.width() * 0.34 + 18)
            clear = bool(scene.pins or targets or swings)
            time_marks.draw_ends(sheet, last, position, ends, right, size, clear)
        if position != scene.position:
            text = "The run has not got this far yet"
            if scene.position > position:
                text = f"Labels read at {place(lesson, position)}"
            rect = plot.rect
            draw_tag(sheet, rect, rect.right(), rect.top(), text, theme.quiet, theme.page)

    def _fit(
        self, scene: Scene, span: Span, so_far: Trajectories, targets: dict[int, float]
    ) -> Axis:
        """The axis fits the whole span, unless a blow-up further on would flatten what is drawn."""
        run, fitted = scene.run, self.whole(scene.run, span)
        if scene.verdict.miss is None and span[1] > run.count:
            fitted = self._upto(run, span, max(scene.position, scene.horizon or 0))
        ghosts = [self.whole(pin, span) for pin in scene.pins if not pin.unstable]
        more = [*so_far.line.values[-1].tolist(), *targets.values()]
        if scene.hand:
            more += self.shown_at(scene, scene.position).tolist()
        return self.y_axis(scene, [fitted, *ghosts], more)

    def _label_room(self, box: QRectF, scene: Scene, up: Axis, size: int) -> float:
        """It depends on the axis and not on the values, so that stepping leaves the plot still."""
        names, forward = self.names(scene.lesson), self.forward(scene.lesson)
        longest = max(width(names[line], size, True) for line in forward)
        if len(forward) < len(names):  # any of the others may be picked out
            longest = max(longest, 110)
        largest = 0.88888 * max(abs(up.low), abs(up.high))
        digits = width(
            self.written(scene, forward[0], -largest if up.low < 0 else largest), size, True
        )
        return min(longest + max(digits, 44) + 34, box.width() * 0.34)

    def _key(
        self, theme: Theme, scene: Scene, banded: bool, targets: dict[int, float]
    ) -> list[Entry]:
        lesson = scene.lesson
        key = [
            Entry(pin_name(pin.lesson, lesson), theme.quiet, dashes)
            for pin, dashes in zip(scene.pins, GHOST_DASHES, strict=False)
        ]
        if targets:
            single = f" {self.written(scene, 0, targets[0])}" if len(targets) == 1 else ""
            key.append(Entry(f"best fit{single}", theme.quiet, BEST_DASHES))
        if banded:
            key.append(Entry("swings from step to step", theme.quiet, band=True))
        return key

    def _draw_ghosts(self, plot: Plot, scene: Scene, span: Span, front: list[Line]) -> None:
        for pin, dashes in zip(scene.pins, GHOST_DASHES, strict=False):
            names = self.names(pin.lesson)
            lines = [
                Line(names.index(line.name), "", plot.theme.tint(line.ink, 0.55), 1.5, dashes)
                for line in front
                if line.name in names
            ]
            time_marks.draw_ghost(plot, self.whole(pin, span), lines)

    def _draw_close_up(
        self, sheet: Sheet, room: QRectF, whole: Plot, scene: Scene, position: int
    ) -> Plot:
        """Its frame, on the same heights as the whole run, with a rule between rounds."""
        theme, count = sheet.theme, scene.run.count
        first, last = last_rounds(scene.run, position)
        rect = QRectF(room.left(), whole.rect.top(), room.width(), whole.rect.height())
        sheet.box(rect.adjusted(-6, -2, 6, 2), "", 6, theme.edge)
        shown = (last - first) // count
        name = f"close-up: last {rounds(shown) if shown > 1 else 'round'}"
        if width(name, SMALL, True) > rect.width() + 40:
            name = "close-up"
        sheet.text(rect.center().x(), rect.bottom() + 15, name, SMALL, theme.quiet, True, CENTRE)
        plot = sheet.plot(rect, Axis(first, last, ticks=()), replace(whole.up, ticks=()))
        for opening in range(first - first % count + count, last, count):
            plot.rule(theme.grid, x=opening)
        return plot

    def _ends(
        self,
        scene: Scene,
        position: int,
        front: list[Line],
        targets: dict[int, float],
        recent: Samples | None,
    ) -> list[End]:
        values, ends = self.shown_at(scene, position).tolist(), []
        for line in front:
            write, value, note = partial(self.written, scene, line.column), values[line.column], ""
            if len(targets) > 1:
                note = f"best fit {write(targets[line.column])}"
            elif recent and line.column in self.whole(scene.run, time_span(scene)).swinging:
                low, high = recent.low[:, line.column], recent.high[:, line.column]
                note = f"swings {write(low.min())} to {write(high.max())}"
            text = write(value)
            brief = short_weight(value) if abs(value) >= 1e6 and text != "?" else text
            ends.append(End(line, value, text, brief, note))
        return ends

    # Words, the pointer and the keys

    def reading(self, scene: Scene, position: int) -> list[str]:
        """Every line's value; among many, those in front come first."""
        forward, count = self.forward(scene.lesson), len(self.names(scene.lesson))
        lines = forward if count > _READ else list(range(count))
        more = [f"and {count - len(lines)} more"] if len(lines) < count else []
        return self.readings(scene, position, lines) + more

    def swings(self, scene: Scene) -> str:
        """A sentence for a description, if there is a close-up."""
        if not self._keeps_swinging(scene):
            return ""
        return " It keeps swinging; a close-up shows the last rounds."

    def _pick_out(self, scene: Scene, line: int, position: int) -> Spot:
        name = self.names(scene.lesson)[line]
        (reading,) = self.readings(scene, position, [line])
        kept = name == scene.picked
        hint = "Click to let it go." if kept else "Click to keep it picked out."
        return Spot(
            f"{reading}\nat {place(scene.lesson, position)}\n{hint}",
            shown={"picked": "" if kept else name},
            hover={"picked": name},
        )

    def _line_near(self, plot: Plot, scene: Scene, point: QPointF) -> int | None:
        span, at = time_span(scene), plot.values(point)[0]
        if at > scene.position:
            return None
        heights = plot.y(read_off(self.whole(scene.run, span).line, np.array([at]))[0])
        away = np.abs(heights - point.y())
        return int(away.argmin()) if away.min() <= _NEAR else None

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        lesson, names, span = scene.lesson, self.names(scene.lesson), time_span(scene)
        for label in sheet.plots[-1].shown(Label):
            if len(names) > 1 and label.name in names and around(label.marks).contains(point):
                return self._pick_out(scene, names.index(label.name), min(scene.position, span[1]))
        under = [plot for plot in sheet.plots if plot.rect.adjusted(-8, -8, 8, 8).contains(point)]
        if not (scene.run.end and under):
            return None
        plot, grabbed = under[0], under[0].values(point)[0]
        position = int(min(max(round(grabbed), plot.across.low), plot.across.high, scene.run.end))
        pace, left = (span[1] - span[0]) / plot.rect.width(), point.x()

        def pan(to: QPointF) -> Spot:
            moved = span_from(scene, span[0] - (to.x() - left) * pace, span[1] - span[0])
            return Spot(shown={"zoom": moved}) if moved != span or scene.zoom else Spot()

        drag = pan if plot is sheet.plots[0] else None
        crowded = len(self.forward(lesson)) < len(names)
        if drag and crowded and (line := self._line_near(plot, scene, point)) is not None:
            return replace(self._pick_out(scene, line, min(position, scene.position)), drag=drag)
        lines = [capital(place(lesson, position))]
        if position <= scene.position or not scene.withholds:
            lines += self.reading(scene, position)
        x = float(plot.x(position))
        rule = QLineF(x, plot.rect.top(), x, plot.rect.bottom())
        return Spot("\n".join(lines), position, drag=drag, rule=rule)

    def scroll(self, sheet: Sheet, scene: Scene, point: QPointF, notches: float) -> Spot | None:
        plot = sheet.plots[0]
        if not (notches and plot.rect.contains(point)):
            return None
        return Spot(shown={"zoom": zoomed(scene, 0.75**notches, plot.values(point)[0])})

    def press(self, scene: Scene, key: Qt.Key) -> Spot | None:
        names, keys = self.names(scene.lesson), Qt.Key
        if factor := {keys.Key_Plus: 0.5, keys.Key_Equal: 0.5, keys.Key_Minus: 2}.get(key):
            return Spot(shown={"zoom": zoomed(scene, factor, scene.position)})
        if key == keys.Key_Escape and scene.picked in names:
            return Spot("No line is picked out.", shown={"picked": ""})
        if key not in (keys.Key_Up, keys.Key_Down):
            return None
        order = np.argsort(self.at(scene.run, scene.position), kind="stable").tolist()
        order = order if key == keys.Key_Up else order[::-1]
        now = order.index(names.index(scene.picked)) if scene.picked in names else -1
        line = order[(now + 1) % len(order)]
        return Spot(self.readings(scene, scene.position, [line])[0], shown={"picked": names[line]})


def _thinner(line: Line) -> Line:
    return replace(line, thickness=max(1, line.thickness - 1))
