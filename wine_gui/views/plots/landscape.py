"""The typical miss as ground over two weights, and the run's way down it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from wine_gui.model.run import Step
from wine_gui.model.values import Floats, Ints
from wine_gui.teaching.numbers import amount, precise, weight
from wine_gui.teaching.working import Stage, place
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, fitting, wrap
from wine_gui.views.hand_card import dials_of, is_by_hand, nudged
from wine_gui.views.parts import (
    draw_arrow,
    draw_notice,
    draw_pair,
    draw_tag,
    no_bottles,
    tight_weight,
)
from wine_gui.views.plots.landscape_ground import draw_ground
from wine_gui.views.plots.landscape_map import Map, pair_of, trail_of
from wine_gui.views.plots.pins import GHOST_DASHES, pin_name
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import PlotView, Sheet
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot

_RECENT = 8  # the most steps that are drawn in bold
_INK = 2400  # pixels of path; more would be a slow scribble
_ARROW = 46  # pixels; a shorter step is drawn this long, so that its direction shows
_CLICKS = 60  # round numbers along an axis that a click chooses from


def _affordable(plot: Plot, places: Floats, positions: Ints, count: int) -> Floats:
    """A path that swings on and on is thinned to the ends of its rounds, and then ended."""

    def spent(path: Floats) -> Floats:
        xs, ys = plot.x(path[:, 0].clip(*plot.across.ends)), plot.y(path[:, 1].clip(*plot.up.ends))
        return np.cumsum(np.hypot(np.diff(xs, prepend=xs[:1]), np.diff(ys, prepend=ys[:1])))

    places = places[(spent(places) < _INK) | (positions % max(count, 1) == 0)]
    return np.asarray(places[spent(places) < _INK * 1.5])


def _pixel(plot: Plot, spot: Floats) -> QPointF:
    return QPointF(plot.x(spot[0]), plot.y(spot[1]))


def _draw_paths(plot: Plot, at: Map) -> None:
    scene, theme, ink = at.scene, plot.theme, plot.theme.traits[0]
    for number, pin, places in at.pinned():
        xs, ys = _affordable(plot, places, trail_of(pin).positions, pin.count).T
        plot.curve(xs, ys, theme.quiet, 1.5, GHOST_DASHES[number], name="pinned")
    if not scene.position:
        return
    run, trail = scene.run, trail_of(scene.run)
    first = max(0, scene.position - min(max(run.count, 2), _RECENT))
    recent, early = at.places(run.trace(first, scene.position)), trail.positions < first
    places = np.vstack([at.places(trail.values[early]), recent[:1]])
    xs, ys = _affordable(plot, places, np.append(trail.positions[early], 0), run.count).T
    plot.curve(xs, ys, theme.tint(ink, 0.8), 1.2, name="earlier")
    plot.curve(recent[:, 0], recent[:, 1], ink, 3, name="recent")
    plot.dots(recent[:-1, 0], recent[:-1, 1], 3, ink)


def _arrow_step(scene: Scene) -> Step | None:
    """The step to draw the textbook's way, once the worked step has shown its changes."""
    shown = scene.textbook and scene.stage >= Stage.CHANGE and not scene.withholds
    return scene.step if shown else None


def _draw_step(canvas: Canvas, plot: Plot, at: Map, step: Step) -> str:
    """An arrow the way that this bottle asks the weights to go. Gives its name for the key."""
    tail = _pixel(plot, at.places(step.before))
    way = _pixel(plot, at.places(step.before + step.changes)) - tail
    length = float(np.hypot(way.x(), way.y()))
    if not (length and plot.rect.contains(tail)):
        return ""
    drawn = max(length, _ARROW)
    while drawn > 8 and not plot.rect.contains(tail + way * (drawn / length)):
        drawn *= 0.8
    tip = tail + way * (drawn / length)
    draw_arrow(canvas, tail.x(), tail.y(), tip.x(), tip.y(), canvas.theme.ink, 3.5)
    if drawn == length:
        return "this step"
    return "this step, enlarged" if drawn > length else "this step, cut short"


def _draw_cross(canvas: Canvas, x: float, y: float) -> None:
    for ink, thickness in ((canvas.theme.card, 6), (canvas.theme.ink, 2.5)):
        for lean in (-6, 6):
            canvas.line(x - 6, y - lean, x + 6, y + lean, ink, thickness)


def _draw_marks(canvas: Canvas, plot: Plot, at: Map) -> None:
    theme, ink, hand = plot.theme, plot.theme.traits[0], at.scene.hand

    def mark(weights: Floats, radius: float, fill: str, edge: str, name: str) -> None:
        x, y = at.places(weights)
        plot.dot(x, y, radius, fill, edge, name=name)

    mark(at.start, 5, theme.card, ink, "start")
    if hand and hand.best is not None:
        mark(hand.best, 5, theme.good, theme.card, "your best")
    now = at.places(at.scene.weights)
    mark(at.scene.weights, 9 if is_by_hand(at.scene) else 7, ink, theme.card, "now")
    if plot.rect.contains(bottom := _pixel(plot, at.bottom)):
        _draw_cross(canvas, bottom.x(), bottom.y())
    if not plot.rect.contains(point := _pixel(plot, now)):
        within = plot.rect.adjusted(3, 3, -3, -3)
        draw_tag(canvas, within, point.x(), point.y(), "off the map", theme.card, theme.bad)


def _draw_key(canvas: Canvas, panel: QRectF, plot: Plot, at: Map, arrow: str) -> None:
    scene, lesson, theme, ink = at.scene, at.lesson, canvas.theme, canvas.theme.traits[0]
    pins, tried = at.pinned(), scene.hand is not None and scene.hand.best is not None
    lines = 3 + len(at.traits) * (1 + scene.best_fit) + len(pins) + tried + bool(arrow)
    gap, inner = min(23, (panel.height() - 2) / lines), panel.adjusted(22, 0, 0, 0)
    rows = iter(panel.top() + 10 + gap * np.arange(lines))
    x = panel.left() + 7

    def name(text: str, size: int = 14, colour: str = "") -> float:
        y, size = float(next(rows)), fitting(text, inner.width(), size)
        canvas.text(inner.left(), y, text, size, colour, room=inner.width())
        return y

    def values(weights: Floats) -> None:
        for trait, value in zip(at.traits, weights.tolist(), strict=False):
            shown = tight_weight(value, lesson, trait)
            draw_pair(
                canvas, inner, next(rows), lesson.traits[trait], shown, theme.trait(lesson, trait)
            )

    canvas.dot(x, name("start"), 5, theme.card, ink)
    canvas.dot(x, name("now"), 6, ink)
    values(scene.weights[at.traits])
    if tried:
        canvas.dot(x, name("your best"), 5, theme.good)
    if arrow:
        y = name(arrow)
        draw_arrow(canvas, x - 8, y, x + 10, y, theme.ink, 2.5)
    best = "best for these two" if at.holds_others else "best fit"
    _draw_cross(
        canvas,
        x,
        name(best if plot.rect.contains(_pixel(plot, at.bottom)) else "best: off the map"),
    )
    if scene.best_fit:
        values(at.bottom)
    for number, pin, _ in pins:
        y = name(pin_name(pin.lesson, lesson), SMALL, theme.quiet)
        canvas.line(x - 10, y, x + 10, y, theme.quiet, 1.5, GHOST_DASHES[number])
    note = _downhill(scene) if arrow else at.caption()
    if any(lesson.scaled[trait] for trait in at.traits):
        note += " Weights are of scaled units."
    needed = len(wrap(note, panel.width(), SMALL)) * SMALL * 1.25
    top = max(panel.top() + gap * lines + 4, panel.bottom() - 40 - needed)
    if top + needed <= panel.bottom():
        canvas.paragraph(QRectF(panel.left(), top, panel.width(), needed), note, SMALL, theme.quiet)


def _downhill(scene: Scene) -> str:
    return f"The arrow points downhill on this {scene.lesson.words.bottle}’s own squared error."


def _weight_said(scene: Scene, trait: int, value: float) -> str:
    """A scaled weight also in the table's own units."""
    name, span = scene.lesson.traits[trait], dials_of(scene)[trait].span
    said = f"{name} {precise(value, 5)}"
    return said if span == 1 else f"{said} ({precise(value / span, 4)} for each 1 {name})"


def _pointed(plot: Plot, at: Map, weights: Floats, point: QPointF, *most: int) -> Floats:
    """The weights, with the map's two at round numbers near the pointer."""
    moved, dials = weights.copy(), dials_of(at.scene)
    for trait, axis, value in zip(
        at.traits, (plot.across, plot.up), plot.values(point), strict=False
    ):
        moved[trait] = dials[trait].near(axis.ends, min(max(value, axis.low), axis.high), *most)
    return moved


class Landscape(PlotView):
    keys = "By hand, the arrow keys move the point."

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        theme, lesson = sheet.theme, scene.lesson
        if not scene.run.count:
            draw_notice(sheet, box, no_bottles(lesson))
            return
        at, side = Map(scene), min(max(box.width() * 0.23, 160), 250)
        plot = sheet.plot(box.adjusted(0, 26, -side, -14), *at.axes())
        draw_ground(plot, at)
        _draw_paths(plot, at)
        _draw_marks(sheet, plot, at)
        step = _arrow_step(scene)
        arrow = _draw_step(sheet, plot, at, step) if step else ""
        left = plot.rect.right() + 24
        _draw_key(sheet, QRectF(left, box.top(), box.right() - left, box.height()), plot, at, arrow)

        (across, up), room = at.pair, plot.rect.width()
        name, ink = lesson.traits[up], theme.trait(lesson, up)
        if at.side_on:
            name, ink = "typical miss", theme.accent
        sheet.text(box.left(), box.top() + 10, f"↑ {name}", 14, ink, True, room=room)
        ink, y, end = theme.trait(lesson, across), box.bottom() - 9, plot.rect.right()
        name = sheet.shorten(lesson.traits[across], room - 20, 14, True)
        sheet.text(end, y, f"{name} →", 14, ink, True, RIGHT)

    def describe(self, scene: Scene) -> str:
        lesson = scene.lesson
        if not scene.run.count:
            return no_bottles(lesson)
        at = Map(scene)

        def named(weights: Floats) -> str:
            return ", ".join(
                f"{lesson.traits[each]} {weight(weights[each], lesson, each)}" for each in at.traits
            )

        parts = ["The way down the error landscape.", at.caption()]
        parts.append(f"At {place(lesson, scene.position)}: {named(scene.weights)}.")
        if scene.best_fit:
            parts.append(f"The best fit: {named(at.fit.best(at.start))}.")
        if _arrow_step(scene):
            parts.append(_downhill(scene))
        return " ".join(parts)

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        if not (scene.run.count and sheet.plots[0].rect.contains(point)):
            return None
        plot, at, lesson = sheet.plots[0], Map(scene), scene.lesson
        chosen = _pointed(
            plot, at, scene.weights if is_by_hand(scene) else lesson.start, point, _CLICKS
        )
        miss = float(at.fit.miss(chosen) if at.side_on else at.ground.miss(at.places(chosen)))
        at_best = " at best" if len(lesson.traits) > 2 and not at.holds_others else ""
        lines = [_weight_said(scene, trait, chosen[trait]) for trait in at.traits]
        if not scene.asking:  # a guide may ask for the typical miss
            lines.append(f"typical miss {amount(miss, lesson)}{at_best}")

        def drag(to: QPointF) -> Spot:
            return Spot(weights=_pointed(plot, at, scene.weights, to))

        if is_by_hand(scene):
            return Spot("\n".join(lines), weights=chosen, drag=drag)
        reading = "\n".join([*lines, "Click to start from here, or drag."])
        edited, label = lesson.but(start=chosen), "Change the starting weights"
        return Spot(reading, lesson=edited, label=label, drag=drag)

    def press(self, scene: Scene, key: Qt.Key) -> Spot | None:
        return nudged(scene, key, *pair_of(scene))


VIEW = Landscape()
