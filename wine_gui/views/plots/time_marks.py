"""The marks of a chart over time: its lines and bands, the labels at their ends, and its key."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from wine_gui.model.samples import Samples
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, Dashes, width
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.time_axis import Span, in_rounds
from wine_gui.views.plots.trajectories import Trajectories
from wine_gui.views.spread import spread

BEST_DASHES: Dashes = (14, 5)
_ROOMY_STEP = 22  # pixels; steps this far apart each get a dot
_TOGETHER, _CROSSING = 2, 24  # pixels apart and along: lines that hide each other, or only cross
_PERIOD = 16  # of the dashes that share such a stretch
_NOTE = 14  # the height of a label's second line


@dataclass(frozen=True)
class Line:
    column: int  # among the measure's values
    name: str
    ink: str
    thickness: float = 3
    dashes: Dashes = ()


@dataclass(frozen=True)
class End:
    """What is written at the end of a line."""

    line: Line
    value: float
    text: str
    brief: str  # for where the text has no room
    note: str = ""


@dataclass(frozen=True)
class Entry:
    """Of the key: a sample of a line or of a band, or else words alone."""

    text: str
    ink: str = ""
    dashes: Dashes = ()
    band: bool = False


def draw_bands(plot: Plot, drawn: Trajectories, lines: list[Line], alpha: int) -> None:
    if (band := drawn.band) is None:
        return
    xs = np.concatenate([band.positions, band.positions[::-1]])
    for line in lines:
        if line.column in drawn.swinging:
            edges = band.high[:, line.column], band.low[::-1, line.column]
            plot.area(xs, np.concatenate(edges), line.ink, alpha)


def draw_ghost(plot: Plot, drawn: Trajectories, lines: list[Line]) -> None:
    """A pinned run. One that blows up ends where it leaves the plot."""
    draw_bands(plot, drawn, lines, 14)
    for line in lines:
        values = drawn.line.values[:, line.column]
        low = 0 if plot.up.log else plot.up.low
        outside = np.flatnonzero((values < low) | (values > plot.up.high))
        kept = slice(int(outside[0]) + 1 if len(outside) else None)
        plot.curve(drawn.line.positions[kept], values[kept], line.ink, line.thickness, line.dashes)


def draw_lines(plot: Plot, samples: Samples, back: list[Line], front: list[Line]) -> None:
    positions, values = samples.positions, samples.values
    for line in (*back, *front):
        plot.curve(positions, values[:, line.column], line.ink, line.thickness, name=line.name)
    for line, rows, dashes in _covered(plot, samples, front):
        plot.curve(positions[rows], values[rows, line.column], line.ink, line.thickness, dashes)
    if plot.rect.width() > _ROOMY_STEP * (plot.across.high - plot.across.low):
        for line in front:
            plot.dots(positions, values[:, line.column], line.thickness + 0.5, line.ink)


def _covered(
    plot: Plot, samples: Samples, lines: list[Line]
) -> Iterator[tuple[Line, slice, Dashes]]:
    """Stretches where a line lies under later ones, to be dashed over them, lowest line last."""
    if len(samples.positions) < 2 or len(lines) < 2:
        return
    ys = plot.y(samples.values[:, [line.column for line in lines]].T)
    close = np.abs(ys[:, None] - ys) < _TOGETHER
    later = np.arange(len(lines))[:, None, None] < np.arange(len(lines))[:, None]
    over = (close[..., 1:] & close[..., :-1] & later).sum(axis=1)
    xs = plot.x(samples.positions)
    covered = np.zeros((len(lines), len(xs) + 1), bool)  # with a clear stretch at either end
    covered[:, 1:-1] = over
    for index in np.flatnonzero(covered[:, 1:-1] @ (xs[1:] - xs[:-1]) > _CROSSING)[::-1].tolist():
        edges = np.flatnonzero(covered[index, 1:] != covered[index, :-1]).reshape(-1, 2)
        for first, last in edges[xs[edges[:, 1]] - xs[edges[:, 0]] > _CROSSING].tolist():
            # The deeper it lies, the shorter its dash, so that each line keeps a share.
            on = _PERIOD / (int(over[index, first:last].max()) + 1)
            yield lines[index], slice(first, last + 1), (on, _PERIOD - on)


def draw_rounds(plot: Plot, span: Span, count: int) -> None:
    """On an axis told in bottles, where each round begins."""
    first, last = span
    if in_rounds(span, count) or last <= count:
        return
    for opening in range(first - first % count, last, count):
        start, end = max(opening, first), min(opening + count, last)
        plot.rule(plot.theme.edge, x=start)
        if plot.x(end) - plot.x(start) > 110:
            name, quiet = f"round {opening // count + 1:,}", plot.theme.quiet
            plot.label(end, plot.up.low, name, ink=quiet, align=RIGHT, shift=(-6, -9))


def draw_key(canvas: Canvas, room: QRectF, entries: list[Entry]) -> None:
    x, y = room.left(), room.center().y()
    wanted = [width(entry.text, SMALL) + (54 if entry.ink else 17) for entry in entries]
    for index, entry in enumerate(entries):
        # Those that follow keep their fair share of the room.
        left = room.right() - x
        share = max(left / (len(entries) - index), left - sum(wanted[index + 1 :]))
        sample = 37 if entry.ink else 0
        if entry.band:
            canvas.box(QRectF(x, y - 6, 31, 12), canvas.theme.tint(entry.ink, 0.16), 2)
        elif entry.ink:
            canvas.line(x, y, x + 31, y, entry.ink, 1.5, entry.dashes)
        text_room = share - sample - 8
        x += sample + canvas.text(
            x + sample, y, entry.text, SMALL, canvas.theme.quiet, room=text_room
        )
        x += 17


def draw_ends(
    canvas: Canvas, plot: Plot, position: int, ends: list[End], right: float, size: int, clear: bool
) -> None:
    """A dot and a label for each line. `clear` is for when other lines run on under the labels."""
    rect, x = plot.rect, float(plot.x(position))
    noted = any(end.note for end in ends) and len(ends) * (size + 4 + _NOTE) <= rect.height() + 20
    below = _NOTE if noted else 0
    heights = plot.y([end.value for end in ends]).tolist()
    wanted = [min(max(height, rect.top()), rect.bottom()) for height in heights]
    gap = min(size + 4 + below, (rect.height() + 8) / max(len(ends) - 1, 1))
    places = spread(wanted, gap, rect.top(), rect.bottom() - below)
    ground = canvas.theme.card if clear and x < rect.right() - 1 else ""
    room = right - x - 18
    for end, height, y in zip(ends, heights, places, strict=True):
        ink, name = end.line.ink, end.line.name
        if abs(y - height) > 5:
            canvas.line(x + 4, height, x + 13, y, ink, 1.01)
        plot.dot(position, end.value, end.line.thickness + 2.5, ink)
        value = end.text if width(end.text, size, True) <= room * 0.6 else end.brief
        text = canvas.shorten(name, room - width(f" {value}", size, True), size, True)
        shift = (16, y - height)
        plot.label(
            position, end.value, f"{text} {value}", size, ink, True, shift=shift, ground=ground,
            name=name,
        )  # fmt: skip
        if noted and 0 < width(end.note, SMALL) <= room:  # half a number would be worse than none
            shift = (16, y - height + _NOTE + 1)
            plot.label(
                position, end.value, end.note, SMALL, ink, shift=shift, ground=ground,
                name=name,
            )  # fmt: skip
