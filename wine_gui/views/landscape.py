"""The typical miss as ground over two weights, and the run's way down it.

With one trait, the ground is seen from the side: the miss against that weight.
"""

from dataclasses import dataclass
from math import floor, log10

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui import limits
from wine_gui.model.fit import Fit
from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Run
from wine_gui.model.values import Floats, Ints
from wine_gui.teaching.numbers import money, number, precise
from wine_gui.teaching.working import place
from wine_gui.views.axes import Scale, draw_x_axis, draw_y_axis, margin_for, padded
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, Dashes, wrap
from wine_gui.views.clipping import clip_path, corners
from wine_gui.views.contours import Ring, draw_rings, find_rings
from wine_gui.views.parts import Across, draw_notice, draw_pair, draw_tag, no_bottles, short_weight
from wine_gui.views.scene import Scene
from wine_gui.views.time_chart import GHOST_DASHES, pin_name
from wine_gui.views.trail import trail_of
from wine_gui.views.view import Spot, View
from wine_gui.views.weak_cache import WeakCache

Pair = tuple[int, int]
_RECENT = 8  # the most steps that are drawn in bold
_INK = 2400  # pixels of path; more would be a slow scribble
_pairs: WeakCache[Pair] = WeakCache()
_forms: WeakCache[Floats] = WeakCache()
_rings: WeakCache[list[Ring]] = WeakCache()


def pair_of(scene: Scene) -> Pair:
    """The traits across and up. A lesson with one trait gives (0, 0)."""
    lesson, pair = scene.lesson, scene.pair
    if pair and pair[0] != pair[1] and all(0 <= trait < len(lesson.traits) for trait in pair):
        return pair
    if len(lesson.traits) == 1 or not scene.run.count:
        return 0, min(1, len(lesson.traits) - 1)
    return _pairs.get(lesson.bottles.fit, None, lambda: _telling_pair(lesson.bottles.fit))


def _telling_pair(fit: Fit) -> Pair:
    """The trait that counts for most, and the one most easily mistaken for it.

    Only the bottles decide, so that a new rate or start leaves the axes' traits alone.
    """
    sizes = np.sqrt(np.diag(fit.gram))
    standing = 2 * fit.used.astype(int)
    standing[fit.twins()] = 1  # the ground is level along a twin
    first = int(np.lexsort((-np.abs(fit.best(0 * sizes)) * sizes, -standing))[0])
    standing[first] = -1
    likeness = np.abs(fit.gram[first]) / np.where(fit.used, sizes, 1)
    return first, int(np.lexsort((-likeness, -standing))[0])


def _form(fit: Fit, pair: Pair) -> Floats:
    return _forms.get(fit, pair, lambda: fit.slice(pair))


def _places(lesson: Lesson, pair: Pair, weights: Floats) -> Floats:
    """Where some weights, or a stack of them, stand on the two axes."""
    if pair[0] == pair[1]:
        return np.stack([weights[..., 0], lesson.bottles.fit.miss(weights)], axis=-1)
    return weights[..., list(pair)]


@dataclass(frozen=True)
class Frame:
    pair: Pair
    best: Floats
    plot: QRectF
    x: Scale
    y: Scale

    @property
    def side_on(self) -> bool:
        return self.pair[0] == self.pair[1]

    def pixels(self, places: Floats) -> Floats:
        return np.stack([self.x(places[..., 0]), self.y(places[..., 1])], axis=-1)


def _pinned(scene: Scene, pair: Pair) -> list[tuple[Run, Floats, Dashes]]:
    """Each pinned run that has these traits, with its places."""
    lesson, found = scene.lesson, []
    names = [lesson.traits[trait] for trait in pair]
    for pin, dashes in zip(scene.pins, GHOST_DASHES, strict=False):
        if all(name in pin.lesson.traits for name in names):
            columns = [pin.lesson.traits.index(name) for name in dict.fromkeys(names)]
            weights = trail_of(pin).values[:, columns]
            found.append((pin, _places(lesson, (0, len(columns) - 1), weights), dashes))
    return found


def _frame(box: QRectF, scene: Scene) -> Frame:
    """The axes suit the whole run, so they stand still whatever the position or the horizon."""
    lesson, pair = scene.lesson, pair_of(scene)
    fit = lesson.bottles.fit
    best, start = (_places(lesson, pair, each) for each in (fit.best(lesson.start), lesson.start))
    home = np.array([start, best * 0.6, best * 1.4, best + (best - start) * 0.3])
    if pair[0] == pair[1]:
        home[3, 0] = 2 * best[0] - start[0]
    paths = [_places(lesson, pair, trail_of(scene.run).values)]
    paths += [places for pin, places, _ in _pinned(scene, pair) if not pin.unstable]
    # A wild run leaves the map rather than shrink it to a speck.
    sizes = np.sqrt(np.diag(fit.gram)[list(pair)] / scene.run.count)
    usual = float(fit.miss(lesson.start)) / np.where(sizes > 0, sizes, np.inf)
    slack = np.maximum(np.ptp(home, axis=0), usual) * (1.5 if scene.run.unstable else 4)
    seen = np.clip(np.vstack([home, *paths]), home.min(axis=0) - slack, home.max(axis=0) + slack)
    low, high = seen.min(axis=0), seen.max(axis=0)
    air = (high - low) * 0.05
    across, up = (
        padded(*ends) for ends in zip((low - air).tolist(), (high + air).tolist(), strict=True)
    )
    y = Scale(*up, box.bottom() - 40, box.top() + 26)
    left = box.left() + margin_for(y, lesson.words.currency)
    right = box.right() - min(max(box.width() * 0.23, 150), 250)
    x = Across(*across, left, right)
    if pair[0] == pair[1]:
        highest = float(fit.miss(np.array(across)[:, None]).max())
        y = Scale(0, padded(0, highest)[1], y.start, y.end)
        left = box.left() + margin_for(y, lesson.words.currency)
        x = Across(*across, left, right)
    return Frame(pair, best, QRectF(left, y.end, right - left, y.start - y.end), x, y)


def _draw_ground(canvas: Canvas, box: QRectF, frame: Frame, lesson: Lesson) -> None:
    theme, fit, plot, x, y = canvas.theme, lesson.bottles.fit, frame.plot, frame.x, frame.y
    currency, (across, up) = lesson.words.currency, frame.pair
    draw_y_axis(canvas, plot, y, currency)
    draw_x_axis(canvas, plot, x, currency)
    if frame.side_on:
        weights = np.sort(np.append(np.linspace(x.low, x.high, 80), frame.best[0]))
        xs, ys = frame.pixels(_places(lesson, frame.pair, weights[:, None])).T
        ground = np.append(xs, [x.end, x.start]), np.append(ys, [y.start] * 2)
        canvas.shape(*ground, theme.accent, 36, smooth=False)
        canvas.curve(xs, ys, theme.tint(theme.accent, 0.55), 2)
        name, ink = "typical miss", theme.accent
    else:

        def make() -> list[Ring]:
            sizes = np.array([(each.high - each.low) / (each.end - each.start) for each in (x, y)])
            form = _form(fit, frame.pair) * np.outer(sizes, sizes)
            return find_rings(plot, frame.pixels(frame.best), form, fit.min_rmse)

        rings = _rings.get(fit, (frame.pair, x, y, frame.best.tobytes()), make)
        marks = np.array([frame.best, _places(lesson, frame.pair, lesson.start)])
        draw_rings(canvas, plot, rings, currency, frame.pixels(marks))
        canvas.box(plot, "", 0, theme.edge)
        name, ink = lesson.traits[up], theme.trait(lesson, up)
    canvas.text(box.left(), box.top() + 10, f"↑ {name}", 14, ink, True, room=plot.width())
    ink, bottom = theme.trait(lesson, across), box.bottom() - 9
    end = plot.right() - canvas.text(plot.right(), bottom, " →", 14, ink, True, RIGHT)
    canvas.text(end, bottom, lesson.traits[across], 14, ink, True, RIGHT, plot.width() - 20)


def _affordable(points: Floats, plot: QRectF, positions: Ints, count: int) -> Floats:
    """A path that swings on and on is thinned to the ends of its rounds, and then ended."""

    def spent(path: Floats) -> Floats:
        held = np.clip(path, *corners(plot))
        return np.cumsum(np.hypot(*np.diff(held, axis=0, prepend=held[:1]).T))

    points = points[(spent(points) < _INK) | (positions % max(count, 1) == 0)]
    return np.asarray(points[spent(points) < _INK * 1.5])


def _draw_path(
    canvas: Canvas, plot: QRectF, points: Floats, ink: str, thickness: float, dashes: Dashes = ()
) -> None:
    for stretch in clip_path(points, plot):
        canvas.curve(stretch[:, 0], stretch[:, 1], ink, thickness, dashes)


def _draw_run(canvas: Canvas, frame: Frame, scene: Scene) -> None:
    theme, run, lesson, plot = canvas.theme, scene.run, scene.lesson, frame.plot
    trail, ink = trail_of(run), theme.traits[0]
    first = max(0, scene.position - min(max(run.count, 2), _RECENT))
    recent = frame.pixels(_places(lesson, frame.pair, run.trace(first, scene.position)))
    early = trail.positions < first
    points = np.vstack([frame.pixels(_places(lesson, frame.pair, trail.values[early])), recent[:1]])
    points = _affordable(points, plot, np.append(trail.positions[early], 0), run.count)
    _draw_path(canvas, plot, points, theme.tint(ink, 0.7), 1.5)
    _draw_path(canvas, plot, recent, ink, 3)
    for x, y in recent[:-1].tolist():
        if plot.contains(x, y):
            canvas.dot(x, y, 3, ink)
    x, y = frame.pixels(_places(lesson, frame.pair, lesson.start)).tolist()
    canvas.dot(x, y, 5, theme.card, ink)
    _draw_cross(canvas, *frame.pixels(frame.best).tolist())
    x, y = np.clip(recent[-1], *corners(plot)).tolist()
    if plot.contains(*recent[-1].tolist()):
        canvas.dot(x, y, 7, ink, theme.card)
    else:
        draw_tag(canvas, plot.adjusted(3, 3, -3, -3), x, y, "off the map", theme.card, theme.bad)


def _draw_cross(canvas: Canvas, x: float, y: float) -> None:
    for ink, thickness in ((canvas.theme.card, 6), (canvas.theme.ink, 2.5)):
        for lean in (-6, 6):
            canvas.line(x - 6, y - lean, x + 6, y + lean, ink, thickness)


def _caption(lesson: Lesson, pair: Pair) -> str:
    if not lesson.bottles.fit.used[list(pair)].all():
        return f"The ground is level along a trait that no {lesson.words.bottle} has."
    if not _form(lesson.bottles.fit, pair).any():
        return "The ground is level: the other weights can make up for these two."
    if set(pair) & set(lesson.bottles.fit.twins()):
        return "Many weights fit equally well, so the valley has a level floor."
    if pair[0] == pair[1]:
        return "The curve is the typical miss at each weight."
    rest = ", with the other weights at their best" * (len(lesson.traits) > 2)
    return f"Rings show the typical miss{rest}."


def _draw_panel(canvas: Canvas, panel: QRectF, frame: Frame, scene: Scene) -> None:
    theme, lesson, ink = canvas.theme, scene.lesson, canvas.theme.traits[0]
    traits, pins = list(dict.fromkeys(frame.pair)), _pinned(scene, frame.pair)
    lines = 3 + len(traits) * (1 + scene.best_fit) + len(pins)
    gap = min(23, (panel.height() - 2) / lines)
    left, y, inner = panel.left(), panel.top() + 10, panel.adjusted(22, 0, 0, 0)

    def values(y: float, weights: Floats) -> float:
        for trait, weight in zip(traits, weights, strict=False):
            y += gap
            name, colour = lesson.traits[trait], theme.trait(lesson, trait)
            draw_pair(canvas, inner, y, name, short_weight(weight), colour)
        return y

    canvas.dot(left + 7, y, 5, theme.card, ink)
    canvas.text(inner.left(), y, "start", 14)
    y += gap
    canvas.dot(left + 7, y, 6, ink)
    canvas.text(inner.left(), y, "now", 14)
    y = values(y, scene.weights[traits]) + gap
    _draw_cross(canvas, left + 7, y)
    canvas.text(inner.left(), y, "best fit", 14)
    y = values(y, frame.best) if scene.best_fit else y
    for pin, _, dashes in pins:
        y += gap
        canvas.line(left - 3, y, left + 17, y, theme.quiet, 1.5, dashes)
        name = pin_name(pin.lesson, lesson)
        canvas.text(inner.left(), y, name, SMALL, theme.quiet, room=inner.width())
    note = _caption(lesson, frame.pair)
    needed = len(wrap(note, panel.width(), SMALL)) * SMALL * 1.25
    if y + 16 + needed <= panel.bottom():
        top = max(y + 16, frame.plot.bottom() - needed)
        canvas.paragraph(QRectF(left, top, panel.width(), needed), note, SMALL, theme.quiet)


def _for_a_pencil(scale: Scale, pixel: float) -> float:
    """A round number near the pointer: the axis has 12 to 120 to choose from."""
    places = -floor(log10((scale.high - scale.low) / 12))
    value = round(scale.value(pixel), places) + 0.0
    return min(max(value, -limits.LARGEST), limits.LARGEST)


class Landscape(View):
    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        if not scene.run.count:
            draw_notice(canvas, box, no_bottles(scene.lesson))
            return
        frame = _frame(box, scene)
        _draw_ground(canvas, box, frame, scene.lesson)
        for pin, places, dashes in _pinned(scene, frame.pair):
            path = _affordable(frame.pixels(places), frame.plot, trail_of(pin).positions, pin.count)
            _draw_path(canvas, frame.plot, path, canvas.theme.quiet, 1.5, dashes)
        _draw_run(canvas, frame, scene)
        left = frame.plot.right() + 24
        _draw_panel(canvas, QRectF(left, box.top(), box.right() - left, box.height()), frame, scene)

    def describe(self, scene: Scene) -> str:
        lesson, pair = scene.lesson, pair_of(scene)
        if not scene.run.count:
            return no_bottles(lesson)
        traits = list(dict.fromkeys(pair))

        def named(weights: Floats) -> str:
            return ", ".join(f"{lesson.traits[each]} {number(weights[each])}" for each in traits)

        best = f" The best fit: {named(lesson.bottles.fit.best(lesson.start))}." * scene.best_fit
        return (
            f"The way down the error landscape. {_caption(lesson, pair)} "
            f"At {place(lesson, scene.position)}: {named(scene.weights)}.{best}"
        )

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        lesson, fit = scene.lesson, scene.lesson.bottles.fit
        if not scene.run.count or not (frame := _frame(box, scene)).plot.contains(point):
            return None
        start = lesson.start.copy()
        start[frame.pair[1]] = _for_a_pencil(frame.y, point.y())
        start[frame.pair[0]] = _for_a_pencil(frame.x, point.x())
        if frame.side_on:
            miss = float(fit.miss(start))
        else:
            away = start[list(frame.pair)] - frame.best
            miss = float(np.sqrt(fit.min_rmse**2 + abs(away @ _form(fit, frame.pair) @ away)))
        noise = 1e-7 * np.abs(lesson.prices).max()
        lines = [
            f"{lesson.traits[each]} {precise(start[each], 8)}" for each in dict.fromkeys(frame.pair)
        ]
        lines += [
            f"typical miss {money(miss * (miss > noise), lesson.words.currency)}"
            + " at best" * (len(lesson.traits) > 2),
            "Click to start from here.",
        ]
        return Spot(
            "\n".join(lines), lesson=lesson.but(start=start), label="Change the starting weights"
        )


VIEW = Landscape()
