"""The By hand card. On screen its sliders are widgets, and only the score is drawn here."""

from math import ceil

from PySide6.QtCore import QRectF, Qt

from wine_gui.model.by_hand import Dial, Hand, dials
from wine_gui.model.closeness import miss_noise
from wine_gui.model.unseen import unseen_miss
from wine_gui.teaching.by_hand import base_note, equation, heading, remark
from wine_gui.teaching.numbers import precise
from wine_gui.views.canvas import RIGHT, SMALL, Canvas
from wine_gui.views.miss_bars import Bar, draw_miss_bars
from wine_gui.views.parts import tight
from wine_gui.views.scene import Scene
from wine_gui.views.step import TITLE, draw_heading
from wine_gui.views.theme import LIGHT, Theme
from wine_gui.views.view import Spot, View
from wine_gui.views.weak_cache import WeakCache

_ROW, _LEAST_ROW = 34, 20
YOUR_BEST = (2.0, 4.0)  # the dashes of the best try, in every chart
_dials: WeakCache[list[Dial]] = WeakCache()


def hand_of(scene: Scene) -> Hand:
    return scene.hand or Hand(scene.lesson.start)


def is_by_hand(scene: Scene) -> bool:
    """Whether the weights shown are a student's own."""
    return scene.hand is not None and not (scene.hand.racing or scene.position)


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


def _bars(scene: Scene, theme: Theme = LIGHT) -> list[Bar]:
    """The typical misses to compare, the present one first."""
    lesson, hand = scene.lesson, hand_of(scene)
    if not scene.run.count:
        return []

    def bar(name: str, miss: float | None, ink: str = "") -> Bar:
        if miss is None or scene.asking:  # a guide may ask for the typical miss
            return Bar(name, 0, "?" if scene.asking else "–", ink, ink == theme.accent)
        miss = 0 if miss <= miss_noise(lesson) else miss
        return Bar(name, miss, tight(miss, lesson), ink, ink == theme.accent)

    now = float(lesson.bottles.fit.miss(scene.weights))
    bars = [
        bar("the rule now" if hand.racing else "your weights", now, theme.accent),
        bar("your best so far", hand.best_miss(lesson), theme.good),
        bar("guessing the average", lesson.bottles.average_miss),
    ]
    if scene.best_fit:
        bars.append(bar("the best fit", lesson.bottles.fit.min_rmse))
    if len(lesson.unseen):
        bars.append(
            bar(
                f"on unseen {lesson.words.bottles}",
                unseen_miss(lesson, scene.weights),
                theme.unseen,
            )
        )
    return bars


def draw_score(canvas: Canvas, box: QRectF, scene: Scene) -> None:
    bottles, hand = scene.lesson.bottles, hand_of(scene)
    said = remark(scene.run, scene.position, hand, scene.weights)
    foot = 40 if box.height() >= 170 else 20
    if bars := _bars(scene, canvas.theme):
        # The bars keep one scale, so that a bar's moving is its miss's moving.
        top = float(bottles.fit.miss(hand.origin))
        if average := bottles.average_miss:
            top = min(max(top, 1.25 * average), 2 * average)
        draw_miss_bars(canvas, box.adjusted(0, 0, 0, 4 - foot), bars, top)
    canvas.paragraph(QRectF(box.left(), box.bottom() - foot, box.width(), foot), said, 15)


def score(scene: Scene, most: int | None = None) -> str:
    """The score in words, with at most so many of its misses."""
    parts = [f"{bar.name} {bar.text}" for bar in _bars(scene)[:most] if bar.text != "–"]
    said = remark(scene.run, scene.position, hand_of(scene), scene.weights)
    return f"Typical miss: {', '.join(parts)}. {said}" if parts else said


def _tried(scene: Scene) -> Scene:
    """Where nobody is trying by hand, the card shows the starting weights."""
    return scene if scene.hand else scene.but(position=0)


class HandCard(View):
    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        theme, lesson, scene = canvas.theme, scene.lesson, _tried(scene)
        draw_heading(canvas, box, heading(hand_of(scene)), box.width())
        body = box.adjusted(0, TITLE, 0, -4)
        divide = body.left() + body.width() * 0.6
        canvas.line(divide, body.top(), divide, body.bottom(), theme.grid)
        draw_score(canvas, body.adjusted(divide + 18 - body.left(), 0, 0, 0), scene)
        if note := base_note(lesson):
            room = divide - body.left() - 16
            canvas.text(body.left(), body.bottom() - 8, note, SMALL, theme.quiet, room=room)
            body.adjust(0, 0, 0, -_LEAST_ROW)
        if written := equation(lesson, scene.weights):
            below = QRectF(body.left(), body.bottom() - 52, divide - body.left() - 16, 48)
            canvas.paragraph(below, written, 22, bold=True)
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
        scene = _tried(scene)
        named = zip(scene.lesson.traits, dials_of(scene), scene.weights.tolist(), strict=True)
        weights = [f"{name} {precise(dial.own(weight), 4)}" for name, dial, weight in named]
        return f"{heading(hand_of(scene))}. {', '.join(weights[:12])}. {score(scene)}"


VIEW = HandCard()
