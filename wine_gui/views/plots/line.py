"""Price against one trait, with the line of guesses and the present bottle's error."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from wine_gui.model.values import Floats
from wine_gui.teaching.numbers import amount, precise
from wine_gui.teaching.working import Stage, place
from wine_gui.views.canvas import LEFT, RIGHT, SMALL, Dashes, width
from wine_gui.views.hand_card import YOUR_BEST, is_by_hand
from wine_gui.views.parts import draw_notice, no_bottles
from wine_gui.views.plots import line_pointer
from wine_gui.views.plots.axis import tick_text
from wine_gui.views.plots.crowd import draw_crowd, draw_key
from wine_gui.views.plots.line_layout import Layout, layout_of
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import PlotView, Sheet
from wine_gui.views.scene import Scene
from wine_gui.views.spread import spread
from wine_gui.views.view import Spot

_HEAD, _MARGIN = 26, 108  # above the plot, and at least this beside it for the lines' names
_GHOSTS, _APART = 3, 7  # earlier lines: at most so many, and so many pixels from the others
_CROWDED = 250  # bottles: too many for a stick each by hand, or for plain text among them
_SHARE = "with the other traits’ share taken out"


@dataclass(frozen=True)
class _Drawn:
    """A line across the plot, named at its end."""

    name: str
    heights: Floats
    ink: str
    text_ink: str
    thickness: float = 1.25
    dashes: Dashes = ()


def _trouble(scene: Scene) -> str:
    lesson = scene.lesson
    if not scene.run.count:
        return no_bottles(lesson)
    if len(lesson.traits) == lesson.base_price:
        return f"A line needs a trait besides the {lesson.traits[0]}."
    return ""


def _earlier(scene: Scene) -> list[tuple[str, Floats]]:
    """The start, and the ends of rounds 1, 4, 16 and so on."""
    run, done = scene.run, (scene.position - 1) // scene.run.count
    rounds = [4**power for power in range(10) if 4**power <= done]
    found = [(f"round {each:,}", run.after_round(each)) for each in rounds]
    return [("start", scene.lesson.start), *found] if scene.position else []


def _lines(plot: Plot, at: Layout, scene: Scene) -> list[_Drawn]:
    """The line of guesses, and then the others."""
    theme, lesson, hand = plot.theme, scene.lesson, scene.hand
    ink = theme.trait(lesson, at.line.trait)
    name = "your line" if is_by_hand(scene) else "guess now"
    lines = [_Drawn(name, at.heights_of(scene.weights), ink, ink, 3)]

    def is_new(heights: Floats) -> bool:
        apart = min(np.abs(plot.y(heights) - plot.y(each.heights)).max() for each in lines)
        return bool(
            apart >= _APART and heights.max() > plot.up.low and heights.min() < plot.up.high
        )

    if scene.best_fit:
        best = at.best_heights()
        lines.append(_Drawn("best fit", best, theme.ink, theme.ink, 1.5, (6, 4)))
    if hand and hand.best is not None and is_new(best := at.heights_of(hand.best)):
        lines.append(_Drawn("your best", best, theme.good, theme.good, 2, YOUR_BEST))
    most = len(lines) + _GHOSTS
    for name, weights in _earlier(scene):
        if len(lines) < most and is_new(heights := at.heights_of(weights)):
            lines.append(_Drawn(name, heights, theme.tint(ink, 0.36), theme.quiet))
    return lines


def _draw_lines(plot: Plot, at: Layout, lines: list[_Drawn]) -> None:
    for line in lines:
        plot.curve(at.knots, line.heights, line.ink, line.thickness, line.dashes, name=line.name)


def _draw_names(plot: Plot, at: Layout, lines: list[_Drawn], room: float) -> None:
    ends = [min(max(line.heights[-1], plot.up.low), plot.up.high) for line in lines]
    wanted = [float(plot.y(end)) for end in ends]
    places = spread(wanted, 16, plot.rect.top(), plot.rect.bottom() - 4)
    for line, end, y, put in zip(lines, ends, wanted, places, strict=True):
        first, name = line is lines[0], line.name
        if first and end != line.heights[-1]:
            name += " ↑" if end < line.heights[-1] else " ↓"
        size, shift = 14 if first else SMALL, (10, put - y)
        plot.label(plot.across.high, end, name, size, line.text_ink, first, LEFT, room, shift)


def _draw_sticks(plot: Plot, at: Layout, scene: Scene) -> None:
    seen = at.bottles < scene.run.count
    xs, ys = at.xs[seen], at.ys[seen]
    on_line = at.line.guesses(at.across(at.bottles[seen]), scene.weights)
    ink = plot.theme.tint(plot.theme.accent, 0.5 if len(xs) <= 40 else 0.25)
    # One path, which goes along under the line and out and back to each dot, is quick to draw.
    bends = at.heights_of(scene.weights)
    path = np.column_stack([np.append(each, bends) for each in (on_line, ys, on_line)])
    order = np.argsort(across := np.append(xs, at.knots))
    thickness = 2 if len(xs) <= 40 else 1
    plot.curve(across[order].repeat(3), path[order].ravel(), ink, thickness, name="errors")


def _error(scene: Scene) -> tuple[str, float] | None:
    """The present bottle's error and its name, once the worked step has shown it."""
    step = scene.step
    if step is None or scene.withholds or scene.stage < Stage.ERROR:
        return None
    error = scene.run.error(scene.weights, step.bottle)
    # After the step it is no longer the error that the worked step shows.
    name = "error now" if scene.stage is Stage.NEW_WEIGHT else "error"
    return f"{name} {amount(error, scene.lesson, sign=True)}", error


def _draw_present(plot: Plot, at: Layout, scene: Scene) -> None:
    if scene.step is None:
        return
    theme = plot.theme
    (x,), (y,) = at.places(np.array([scene.step.bottle]))
    if found := _error(scene):
        text, error = found
        plot.curve([x, x], [y, y - error], theme.accent, 2.5, name="error")
        # Beside the dot, on the side where the line falls away from it, if there is room.
        needed, slope = 14 + width(text, 13, True), np.diff(at.heights_of(scene.weights)[[0, -1]])
        fits = plot.x(x) + needed < plot.rect.right()
        rightwards = plot.x(x) - needed < plot.rect.left() or (fits and error * slope[0] <= 0)
        down = min(plot.y(y) - np.copysign(11, error), plot.rect.bottom() - 9) - plot.y(y)
        shift, align = ((12, down), LEFT) if rightwards else ((-12, down), RIGHT)
        crowded = len(at.bottles) > _CROWDED
        ink, ground = (theme.on_accent, theme.accent) if crowded else (theme.accent, theme.card)
        plot.label(x, y, text, 13, ink, True, align, None, shift, ground)
    plot.dot(x, y, 7, theme.accent, theme.card, name="present")


class LineView(PlotView):
    keys = "By hand, the arrow keys lift and tilt the line."

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        if trouble := _trouble(scene):
            draw_notice(sheet, box, trouble)
            return
        theme, lesson, at = sheet.theme, scene.lesson, layout_of(scene)
        name, ink = lesson.traits[at.line.trait], theme.trait(lesson, at.line.trait)
        across, up = at.axes()
        past_ticks = width(tick_text(across.high), SMALL) / 2 + 12
        margin = max(min(width(name, 14, True) + past_ticks + 2, box.width() * 0.2), _MARGIN)
        plot = sheet.plot(box.adjusted(0, _HEAD, -margin, 0), across, up)
        lines = _lines(plot, at, scene)
        _draw_lines(plot, at, [line for line in lines[1:] if not line.dashes])
        by_hand = is_by_hand(scene)
        if by_hand and len(at.bottles) <= _CROWDED and not scene.withholds:
            _draw_sticks(plot, at, scene)
        draw_crowd(plot, lesson, at.bottles, at.xs, at.ys)
        # Dashed lines go on top, to be seen even where the line of guesses has reached them.
        _draw_lines(plot, at, [lines[0], *(line for line in lines if line.dashes)])
        if by_hand:
            grips = at.grips
            plot.dots(
                grips, at.line.guesses(grips, scene.weights), 7, theme.card, ink, name="grips"
            )
        _draw_present(plot, at, scene)
        _draw_names(plot, at, lines, margin - 10)

        x, below = plot.rect.right() + past_ticks, plot.rect.bottom() + 15
        sheet.text(x, below, name, 14, ink, True, room=margin - past_ticks)
        top = box.top() + 10
        room = draw_key(sheet, box.right(), top, lesson) - box.left()
        wide = sheet.text(
            box.left(), top, lesson.words.price, 14, bold=True, room=max(room / 2, 60)
        )
        if at.line.others.any():
            share = _SHARE if width(_SHARE, SMALL) < room - wide - 8 else "less the others’ share"
            sheet.text(box.left() + wide + 8, top, share, SMALL, theme.quiet, room=room - wide - 8)

    def describe(self, scene: Scene) -> str:
        if trouble := _trouble(scene):
            return trouble
        lesson, at = scene.lesson, layout_of(scene)
        name = lesson.traits[at.line.trait]
        share = f", {_SHARE}" if at.line.others.any() else ""
        parts = [
            f"The {lesson.words.price} against {name}{share}, at {place(lesson, scene.position)}"
        ]
        if not scene.withholds:
            ends = at.ends
            low, high = (
                f"{amount(float(guess), lesson)} at {name} {precise(end)}"
                for end, guess in zip(ends, at.line.guesses(ends, scene.weights), strict=True)
            )
            parts.append(f"The line of guesses runs from {low} to {high}")
        if scene.step and (found := _error(scene)):
            parts.append(f"{lesson.name(scene.step.bottle)}: {found[0]}")
        return ". ".join(parts) + "."

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        return None if _trouble(scene) else line_pointer.pick(sheet.plots[0], scene, point)

    def press(self, scene: Scene, key: Qt.Key) -> Spot | None:
        return None if _trouble(scene) else line_pointer.press(scene, key)


VIEW = LineView()
