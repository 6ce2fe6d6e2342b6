"""The By hand card. On screen its sliders are widgets, and only the score is drawn here."""

from math import ceil

from PySide6.QtCore import QRectF, Qt

from wine_gui.model.by_hand import Dial, Hand, dials
from wine_gui.teaching.by_hand import base_note, heading, is_nothing, remark
from wine_gui.teaching.numbers import amount, precise
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.views.parts import short
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot, View
from wine_gui.views.weak_cache import WeakCache

_HEAD, _ROW, _LEAST_ROW = 42, 34, 20
YOUR_BEST = (2.0, 4.0)  # the dashes of the best try, in every chart
_dials: WeakCache[list[Dial]] = WeakCache()


def hand_of(scene: Scene) -> Hand:
    return scene.hand or Hand(scene.lesson.start)


def is_by_hand(scene: Scene) -> bool:
    """Whether the weights shown are a student's own."""
    return scene.hand is not None and not scene.hand.racing


def dials_of(scene: Scene) -> list[Dial]:
    lesson, origin = scene.lesson, hand_of(scene).origin
    key = origin.tobytes(), lesson.scaled, lesson.base_price
    return _dials.get(lesson.bottles.fit, key, lambda: dials(lesson, origin))


def nudged(scene: Scene, key: Qt.Key, across: int, up: int) -> Spot | None:
    """By hand, a chart's arrow keys move one weight sideways and another up and down."""
    keys = Qt.Key
    moves = {
        keys.Key_Right: (across, 1),
        keys.Key_Left: (across, -1),
        keys.Key_Up: (up, 1),
        keys.Key_Down: (up, -1),
    }
    if scene.hand is None or key not in moves:
        return None
    (trait, way), weights = moves[key], scene.weights.copy()
    dial = dials_of(scene)[trait]
    weights[trait] = dial.snapped(weights[trait] + way * dial.notch * dial.span)
    return Spot(weights=weights)


def draw_dial(canvas: Canvas, groove: QRectF, scene: Scene, trait: int, ink: str) -> float:
    """A groove filled from 0 to the weight, with a tick at the best try. Gives the handle's x."""
    dial, best, y = dials_of(scene)[trait], hand_of(scene).best, groove.center().y()

    def x_of(weight: float) -> float:
        return groove.left() + groove.width() * dial.share(weight)

    x = x_of(scene.weights[trait])
    canvas.line(groove.left(), y, groove.right(), y, canvas.theme.edge, 4)
    canvas.line(x_of(0), y, x, y, ink, 4)
    if best is not None:
        canvas.line(x_of(best[trait]), y - 7, x_of(best[trait]), y + 7, canvas.theme.good, 2.5)
    canvas.dot(x, y, 8, canvas.theme.card, ink)
    return x


def _misses(scene: Scene) -> list[tuple[str, float]]:
    """The typical misses to compare, the present one first."""
    lesson, hand = scene.lesson, hand_of(scene)
    fit = lesson.bottles.fit
    if not scene.run.count:
        return []
    misses = [("the rule now" if hand.racing else "your weights", float(fit.miss(scene.weights)))]
    if hand.best is not None:
        misses.append(("your best so far", float(fit.miss(hand.best))))
    misses.append(("guessing the average", lesson.bottles.average_miss))
    if scene.best_fit:
        misses.append(("the best fit", fit.min_rmse))
    if len(lesson.unseen):
        misses.append(
            (f"on {len(lesson.unseen):,} unseen", float(lesson.unseen.fit.miss(scene.weights)))
        )
    return [(name, 0.0 if is_nothing(lesson, miss) else miss) for name, miss in misses]


def draw_score(canvas: Canvas, box: QRectF, scene: Scene) -> None:
    theme, lesson, hand, misses = canvas.theme, scene.lesson, hand_of(scene), _misses(scene)
    canvas.text(box.left(), box.top() + 10, "TYPICAL MISS", SMALL, theme.quiet, True)
    # The bars keep one scale, so that a bar's moving is the miss's moving.
    longest = max(
        float(lesson.bottles.fit.miss(hand.origin)), *(miss for _, miss in misses[-1:]), 0
    )
    left, right = box.left() + width("guessing the average", 13) + 10, box.right() - 76
    gap = min(28, (box.height() - 58) / max(len(misses), 1))
    inks = {"your best so far": theme.good}
    for index, (name, miss) in enumerate(misses):
        y, first = box.top() + 22 + gap * (index + 0.5), index == 0
        ink = theme.accent if first else inks.get(name, theme.tint(theme.quiet, 0.45))
        length = max(right - left, 0) * min(miss / (longest or 1), 1)
        canvas.text(box.left(), y, name, 13, bold=first)
        canvas.box(QRectF(left, y - 7, length, 14), ink, 3)
        text = amount(miss, lesson) if miss < 1e7 else short(miss, lesson.words.currency)
        canvas.text(left + length + 7, y, text, 16 if first else 13, bold=first)
    said = remark(scene.run, scene.position, hand, scene.weights)
    canvas.paragraph(QRectF(box.left(), box.bottom() - 36, box.width(), 36), said, 14)


def score(scene: Scene) -> str:
    """The score in words."""
    parts = [f"{name} {amount(miss, scene.lesson)}" for name, miss in _misses(scene)]
    said = remark(scene.run, scene.position, hand_of(scene), scene.weights)
    return f"Typical miss: {', '.join(parts)}. {said}" if parts else said


class HandCard(View):
    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        theme, lesson = canvas.theme, scene.lesson
        canvas.text(box.left(), box.top() + 20, heading(hand_of(scene)), 18, bold=True)
        body = box.adjusted(0, _HEAD, 0, -4)
        divide = body.left() + body.width() * 0.6
        canvas.line(divide, body.top(), divide, body.bottom(), theme.grid)
        draw_score(canvas, body.adjusted(divide + 18 - body.left(), 0, 0, 0), scene)
        if note := base_note(lesson):
            room = divide - body.left() - 16
            canvas.text(body.left(), body.bottom() - 8, note, SMALL, theme.quiet, room=room)
            body.adjust(0, 0, 0, -_LEAST_ROW)
        most = int(body.height() // _LEAST_ROW)
        columns = 1 if len(lesson.traits) <= most else 2
        shown = min(len(lesson.traits), most * columns)
        rows, wide = ceil(shown / columns), (divide - body.left()) / columns
        high = min(body.height() / rows, _ROW)
        for trait in range(shown):
            column, line = divmod(trait, rows)
            cell = QRectF(body.left() + column * wide, body.top() + line * high, wide - 16, high)
            if trait == shown - 1 and shown < len(lesson.traits):
                more = f"and {len(lesson.traits) - trait} more"
                canvas.text(cell.left(), cell.center().y(), more, SMALL, theme.quiet)
            else:
                self._draw_row(canvas, cell, scene, trait)

    @staticmethod
    def _draw_row(canvas: Canvas, cell: QRectF, scene: Scene, trait: int) -> None:
        ink, y = canvas.theme.trait(scene.lesson, trait), cell.center().y()
        size, room = 14 if cell.width() > 300 else SMALL, min(cell.width() * 0.35, 120)
        canvas.text(cell.left(), y, scene.lesson.traits[trait], size, ink, True, room=room)
        draw_dial(canvas, cell.adjusted(room + 14, 0, -76, 0), scene, trait, ink)
        own = precise(dials_of(scene)[trait].own(scene.weights[trait]), 4)
        canvas.text(cell.right(), y, own, size, bold=True, align=RIGHT, room=66)

    def describe(self, scene: Scene) -> str:
        named = zip(scene.lesson.traits, dials_of(scene), scene.weights.tolist(), strict=True)
        weights = [f"{name} {precise(dial.own(weight), 4)}" for name, dial, weight in named]
        return f"{heading(hand_of(scene))}. {', '.join(weights[:12])}. {score(scene)}"


VIEW = HandCard()
