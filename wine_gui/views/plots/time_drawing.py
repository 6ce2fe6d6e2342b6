"""One frame of a chart over time: where its parts go, and what is in each."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF

from wine_gui.model.samples import Samples
from wine_gui.teaching.numbers import rounds
from wine_gui.teaching.working import counted_as, place
from wine_gui.views.canvas import CENTRE, SMALL, width
from wine_gui.views.parts import LONG, draw_tag, short
from wine_gui.views.plots import time_marks
from wine_gui.views.plots.axis import Axis
from wine_gui.views.plots.pins import GHOST_DASHES, pin_name
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.series import Series
from wine_gui.views.plots.sheet import Sheet
from wine_gui.views.plots.time_axis import time_axis, time_span
from wine_gui.views.plots.time_marks import BEST_DASHES, End, Entry, Line
from wine_gui.views.plots.trajectories import (
    last_rounds,
)
from wine_gui.views.scene import Scene

GREY = 0.42  # how strong a line in the background is
_CLOSE_UP, _GAP = 0.3, 26  # the close-up's share of the plots' width, and the gap before it
_LABELS = 0.34  # of the chart's width, at most


class Drawing:
    def __init__(self, series: Series, sheet: Sheet, scene: Scene) -> None:
        self.series, self.sheet, self.scene, self.theme = series, sheet, scene, sheet.theme
        self.span = time_span(scene)
        self.position = max(self.span[0], min(scene.position, self.span[1]))
        self.so_far = series.upto(scene.run, self.span, self.position)
        self.targets = series.targets(scene)
        self.names, self.forward = series.names(scene.lesson), series.forward(scene.lesson)
        self.picked = self.names.index(scene.picked) if scene.picked in self.names else None
        self.back, self.front = self._lines()

    def draw(self, box: QRectF) -> None:
        sheet, scene, count = self.sheet, self.scene, self.scene.run.count
        up = self._y_axis()
        key = self._key() + self.series.remarks(scene, self.theme, up)
        size = 14 if box.height() >= 30 * len(self.forward) else SMALL
        labels = min(self._label_room(up, size), box.width() * _LABELS)
        room, closer = box.adjusted(0, 30 if key else 12, -labels, -2), None
        if self.series.keeps_swinging(scene):
            closer = room.adjusted(room.width() * (1 - _CLOSE_UP), 0, 0, 0)
            room.setRight(closer.left() - _GAP)
        across = time_axis(self.span, count, counted_as(scene.lesson), room.width() - 64)
        plot = sheet.plot(room, across, up)
        left = plot.rect.left()
        time_marks.draw_key(sheet, QRectF(left, box.top(), box.right() - left, 24), key)
        time_marks.draw_rounds(plot, self.span, max(count, 1))
        self._draw_others(plot)
        if scene.position >= self.span[0]:
            self._draw_run(plot)
            recent = self.series.recent(scene.run, self.position) if closer else None
            last = self._draw_close_up(closer, plot, recent) if closer and recent else plot
            right = min(box.right(), last.x(self.position) + box.width() * _LABELS + 18)
            clear = bool(scene.pins or self.targets or closer)
            time_marks.draw_ends(sheet, last, self.position, self._ends(recent), right, size, clear)
        if self.position != scene.position:
            text, rect = "The run has not got this far yet", plot.rect
            if scene.position > self.position:
                text = f"Labels read at {place(scene.lesson, self.position)}"
            draw_tag(sheet, rect, rect.right(), rect.top(), text, self.theme.quiet, self.theme.page)

    def _lines(self) -> tuple[list[Line], list[Line]]:
        """Those behind, and those in front. A line that is picked out comes last."""
        names, grey = self.names, self.theme.tint(self.theme.quiet, GREY)

        def coloured(line: int, thickness: float) -> Line:
            ink = self.series.ink(self.theme, self.scene.lesson, line)
            return Line(line, names[line], ink, thickness)

        others = [line for line in range(len(names)) if line != self.picked]
        back = [Line(line, names[line], grey, 1) for line in others if line not in self.forward]
        if self.picked is None:
            return back, [coloured(line, 2.5 if back else 3) for line in self.forward]
        front = [coloured(line, 1.5) for line in others if line in self.forward]
        return back, [*front, coloured(self.picked, 4)]

    def _y_axis(self) -> Axis:
        """It fits the whole span, unless a blow-up further on would flatten what is drawn."""
        series, scene, span = self.series, self.scene, self.span
        fitted = series.whole(scene.run, span)
        if scene.verdict.miss is None and span[1] > scene.run.count:
            fitted = series.upto(scene.run, span, max(scene.position, scene.horizon or 0))
        ghosts = [series.whole(pin, span) for pin in scene.pins if not pin.unstable]
        more = [*self.so_far.line.values[-1].tolist(), *self.targets.values()]
        if scene.hand:
            more += series.shown_at(scene, scene.position).tolist()
        return series.y_axis(scene, [fitted, *ghosts], more)

    def _label_room(self, up: Axis, size: int) -> float:
        """It depends on the axis and not on the values, so that stepping leaves the plot still."""
        longest = max(width(self.names[line], size, True) for line in self.forward)
        if len(self.forward) < len(self.names):  # any of the others may be picked out
            longest = max(longest, 110)
        widest = 0.88888 * max(abs(up.low), abs(up.high))
        text = self.series.written(self.scene, self.forward[0], -widest if up.low < 0 else widest)
        wanted = longest + max(width(text, size, True), 44) + 34
        if self.series.keeps_swinging(self.scene):
            return max(wanted, width(f"swings {text} to {text}", SMALL) + 24)
        return wanted

    def _key(self) -> list[Entry]:
        scene, quiet = self.scene, self.theme.quiet
        key = [
            Entry(pin_name(pin.lesson, scene.lesson), quiet, dashes)
            for pin, dashes in zip(scene.pins, GHOST_DASHES, strict=False)
        ]
        if len(self.targets) == 1:
            best = self.series.written(scene, 0, self.targets[0])
            key.append(Entry(f"best fit {best}", quiet, BEST_DASHES))
        elif self.targets:
            key.append(Entry("best fit", quiet, BEST_DASHES))
        if any(line.column in self.so_far.swinging for line in self.front):
            key.append(Entry("swings from step to step", quiet, band=True))
        return key

    def _draw_others(self, plot: Plot) -> None:
        """The pinned runs and the best fit."""
        for pin, dashes in zip(self.scene.pins, GHOST_DASHES, strict=False):
            names = self.series.names(pin.lesson)
            lines = [
                Line(names.index(line.name), "", self.theme.tint(line.ink, 0.55), 1.5, dashes)
                for line in self.front
                if line.name in names
            ]
            time_marks.draw_ghost(plot, self.series.whole(pin, self.span), lines)
        for line in self.front:
            if line.column in self.targets:
                plot.rule(line.ink, 1.2, BEST_DASHES, y=self.targets[line.column])

    def _draw_run(self, plot: Plot) -> None:
        banded = self.front if self.picked is None else self.front[-1:]
        time_marks.draw_bands(plot, self.so_far, banded, 16 if len(banded) > 2 else 30)
        plot.rule(self.theme.quiet, 1, (3, 3), x=self.position)
        time_marks.draw_lines(plot, self.so_far.line, self.back, self.front)

    def _draw_close_up(self, room: QRectF, whole: Plot, recent: Samples) -> Plot:
        """On the same heights as the whole run, with a rule between rounds."""
        sheet, theme, count = self.sheet, self.theme, self.scene.run.count
        first, last = last_rounds(self.scene.run, self.position)
        rect = QRectF(room.left(), whole.rect.top(), room.width(), whole.rect.height())
        sheet.box(rect.adjusted(-6, -2, 6, 2), "", 6, theme.edge)
        shown = (last - first) // count
        name = f"close-up: last {rounds(shown) if shown > 1 else 'round'}"
        if width(name, SMALL, True) > rect.width() - 8:
            name = "close-up"
        sheet.text(rect.center().x(), rect.bottom() + 15, name, SMALL, theme.quiet, True, CENTRE)
        plot = sheet.plot(rect, Axis(first, last, ticks=()), replace(whole.up, ticks=()))
        for opening in range(first - first % count + count, last, count):
            plot.rule(theme.grid, x=opening)
        thinner = [replace(line, thickness=max(1, line.thickness - 1)) for line in self.front]
        time_marks.draw_lines(plot, recent, [], thinner)
        return plot

    def _ends(self, recent: Samples | None) -> list[End]:
        values, ends = self.series.shown_at(self.scene, self.position).tolist(), []
        for line in self.front:
            write = partial(self.series.written, self.scene, line.column)
            value, note = values[line.column], ""
            if len(self.targets) > 1:
                note = f"best fit {write(self.targets[line.column])}"
            elif recent and line.column in self.so_far.swinging:
                low, high = recent.low[:, line.column], recent.high[:, line.column]
                note = f"swings {write(low.min())} to {write(high.max())}"
            text = write(value)
            brief = short(value) if abs(value) >= LONG and text != "?" else text
            ends.append(End(line, value, text, brief, note))
        return ends
