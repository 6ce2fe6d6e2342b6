"""Guess against price, for bottles too many for a row each."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model.values import Floats
from wine_gui.views.axes import Scale, draw_x_axis, draw_y_axis, margin_for, padded
from wine_gui.views.canvas import RIGHT, SMALL, Canvas
from wine_gui.views.clipping import clip_path
from wine_gui.views.guesses import guesses_of
from wine_gui.views.parts import Across, draw_arrow, draw_notice, draw_pair, short
from wine_gui.views.scene import Scene

_SINGLY = 80  # up to this many bottles, each shows its own move
_DOTS = 260  # beyond this many, neighbours share a dot


def _frame(box: QRectF, scene: Scene) -> tuple[QRectF, Scale, Scale]:
    prices, guesses = scene.lesson.prices, guesses_of(scene)
    ends = padded(float(prices.min()), float(prices.max()))
    low = min(prices.min(), guesses.now.min(), guesses.before.min())
    high = max(prices.max(), guesses.now.max(), guesses.before.max())
    y = Scale(*padded(float(low), float(high)), box.bottom() - 26, box.top() + 28)
    left = box.left() + margin_for(y, scene.lesson.words.currency)
    right = box.right() - min(max(box.width() * 0.24, 164), 250)
    return QRectF(left, y.end, right - left, y.start - y.end), Across(*ends, left, right), y


def _gathered(xs: Floats, ys: Floats) -> tuple[Floats, Floats, Floats]:
    """The middle and the number of the points in each cell of a grid just coarse enough."""
    left, top, counts = xs.min(), ys.min(), None
    cell, shrink = 3.0, 1.0
    while shrink >= 1:
        cell *= shrink
        rows = ((ys - top) * (1 / cell)).astype(np.int64)
        # Rows are laid like bricks, which hides the grid.
        columns = ((xs - left) * (1 / cell) + (rows & 1) * 0.5).astype(np.int64)
        cells = rows * (columns.max() + 1) + columns
        sums = [np.bincount(cells, counts)]
        filled = np.flatnonzero(sums[0])
        sums += [np.bincount(cells, each if counts is None else each * counts) for each in (xs, ys)]
        total = sums[0][filled].astype(float)
        middles = sums[1][filled] / total, sums[2][filled] / total
        if counts is None:  # coarser grids gather these cells, which are far fewer than the points
            (xs, ys), counts = middles, total
        shrink = 1.25 if len(filled) > _DOTS else 0
    return *middles, total


def draw(canvas: Canvas, box: QRectF, scene: Scene) -> None:
    theme, lesson, guesses, step = canvas.theme, scene.lesson, guesses_of(scene), scene.last_step
    words = lesson.words
    plot, x, y = _frame(box, scene)
    draw_y_axis(canvas, plot, y, words.currency)
    draw_x_axis(canvas, plot, x, words.currency)
    top, room = box.top() + 11, plot.width() / 2
    canvas.text(box.left(), top, f"Guess against {words.price}", 14, bold=True, room=room + 30)
    key = f"guess = {words.price}"
    end = plot.right() - canvas.text(
        plot.right(), top, key, SMALL, theme.quiet, align=RIGHT, room=room - 30
    )
    canvas.line(end - 28, top, end - 6, top, theme.ink, 1.5, (6, 4))

    xs, ys = x(lesson.prices), y(guesses.now)
    if len(xs) <= _SINGLY:
        for bottle, before in enumerate(y(guesses.before)):
            ink = guesses.ink(theme, bottle)
            if abs(before - ys[bottle]) > 4:
                canvas.line(xs[bottle], before, xs[bottle], ys[bottle], theme.tint(ink, 0.45), 2)
            canvas.dot(xs[bottle], ys[bottle], 4, ink)
    else:
        across, down, counts = _gathered(xs, ys)
        shares = np.sqrt((counts - 1) / max(counts.max() - 1, 8))
        dots = zip(shares.tolist(), across.tolist(), down.tolist(), strict=True)
        for share, left, height in sorted(dots):
            ink = theme.tint(theme.accent, 0.45 + round(share * 5) / 10)
            canvas.dot(left, height, 2.2 + 3.3 * share, ink)
    ends = np.array([x.low, x.high])
    for line in clip_path(np.column_stack([x(ends), y(ends)]), plot):
        canvas.curve(line[:, 0], line[:, 1], theme.ink, 1.5, (6, 4))
    if step:
        left, now, before = xs[step.bottle], ys[step.bottle], y(guesses.before[step.bottle])
        if abs(now - before) > 16:
            draw_arrow(canvas, left, before, left, now + np.sign(before - now) * 7, theme.warn, 2)
            canvas.dot(left, before, 4, theme.card, theme.warn)
        canvas.dot(left, now, 7.5, theme.warn, theme.card)
    left = plot.right() + 30
    _draw_panel(canvas, QRectF(left, box.top(), box.right() - left, box.height()), scene)


def _draw_panel(canvas: Canvas, panel: QRectF, scene: Scene) -> None:
    theme, lesson, guesses, step = canvas.theme, scene.lesson, guesses_of(scene), scene.last_step
    words, gap = lesson.words, min(26, (panel.height() - 22) / 8.5)
    y = panel.top() + 11
    canvas.text(panel.left(), y, words.count(scene.run.count), 14, bold=True, room=panel.width())
    miss = short(float(lesson.bottles.fit.miss(scene.weights)), words.currency)
    draw_pair(canvas, panel, y + gap, "typical miss", miss)
    if step is None:
        below = QRectF(panel.left() - 16, y + 2 * gap, panel.width() + 32, 4 * gap)
        draw_notice(canvas, below, "Good guesses lie on the dashed line.")
        return
    draw_pair(canvas, panel, y + 2 * gap, "came closer", f"{len(guesses.closer):,}", theme.good)
    draw_pair(canvas, panel, y + 3 * gap, "went further", f"{len(guesses.further):,}", theme.bad)
    canvas.line(panel.left(), y + 3.75 * gap, panel.right(), y + 3.75 * gap, theme.grid)
    y += 4.5 * gap
    canvas.dot(panel.left() + 6, y, 6, theme.warn)
    name = lesson.name(step.bottle)
    canvas.text(panel.left() + 18, y, name, 14, bold=True, room=panel.width() - 18)
    lines = (words.price, lesson.prices), ("guess before", guesses.before), ("after", guesses.now)
    for index, (name, values) in enumerate(lines, 1):
        draw_pair(canvas, panel, y + index * gap, name, short(values[step.bottle], words.currency))


def nearest(box: QRectF, scene: Scene, point: QPointF) -> int:
    """The bottle under the pointer, or −1."""
    _, x, y = _frame(box, scene)
    away = (x(scene.lesson.prices) - point.x()) ** 2 + (y(guesses_of(scene).now) - point.y()) ** 2
    return int(away.argmin()) if away.min() <= 12**2 else -1
