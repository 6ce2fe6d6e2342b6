"""How the run ends at every learning rate, with three rates side by side."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks, Trial, dial, significant, sure_rate, try_rate
from wine_gui.model.values import Floats
from wine_gui.teaching.endings import headline
from wine_gui.teaching.numbers import money, precise, rounds
from wine_gui.views import three_runs
from wine_gui.views.axes import Scale, draw_x_axis, draw_y_axis, margin_for, padded
from wine_gui.views.canvas import RIGHT, SMALL, Canvas, width
from wine_gui.views.clipping import clip_path
from wine_gui.views.parts import Across, draw_notice, draw_tag, no_bottles
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot, View

_LABEL = "Change the learning rate"
_FOR_EVER = 1e9  # rounds; the verdict counts no further


@dataclass(frozen=True)
class Frame:
    marks: Marks
    plot: QRectF
    panel: QRectF
    x: Scale
    y: Scale
    rates: Floats
    outcomes: Floats

    def outcome_at(self, rate: float) -> float:
        """Read off the curve, between the rates that were tried."""
        height = np.interp(self.x(rate), self.x(self.rates), self.y(self.outcomes))
        return self.y.value(float(height))


def prepare(scene: Scene) -> None:
    """Runs the three examples ahead of the first frame, for a caller with a thread to spare."""
    if scene.marks:
        three_runs.examples(scene.lesson, scene.marks)


def _excuse(scene: Scene) -> str:
    """Why there is no chart, where there is none."""
    lesson = scene.lesson
    if not scene.run.count:
        return no_bottles(lesson)
    if not lesson.rule.has_rate:
        return (
            "“Close the gap” has no learning rate: it always corrects the whole error. "
            "Choose another rule to try rates."
        )
    if sure_rate(lesson) is None:
        return f"No {lesson.words.bottle} has a trait, so the learning rate has nothing to change."
    return "Trying rates…"


def _noisy(lesson: Lesson) -> bool:
    return not lesson.bottles.fit.is_consistent


def _outcome(lesson: Lesson, trial: Trial) -> float | None:
    if trial.miss_left is None or _noisy(lesson):
        return trial.miss_left
    return _FOR_EVER if trial.verdict.settles_in is None else max(trial.verdict.settles_in, 1)


def _title(lesson: Lesson) -> str:
    return f"Miss left after {rounds(lesson.rounds)}" if _noisy(lesson) else "Rounds to settle"


def _frame(box: QRectF, scene: Scene) -> Frame | None:
    lesson, marks = scene.lesson, scene.marks
    tried = [(trial.rate, _outcome(lesson, trial)) for trial in scene.trials or ()]
    found = [each for each in tried if each[1] is not None]
    if not (marks and found and lesson.rule.has_rate):
        return None
    rates, outcomes = np.array(found).T
    # The climb just short of the limit has no top, so it may leave the plot.
    low = float(outcomes.min())
    high = float(outcomes[rates <= max(marks.limit * 0.8, rates[0])].max())
    bottom, top = box.bottom() - 42, box.top() + 54
    if _noisy(lesson) and not high > 30 * low > 0:
        y = Scale(0, padded(0, max(high, 2 * low))[1], bottom, top)
    else:
        least = low / 4 if _noisy(lesson) else 1
        y = Scale(least, max(high * 1.5, least * 10), bottom, top, log=True)
    side = box.width() * (0.44 if box.width() >= 760 else 0.34)
    left = box.left() + margin_for(y, lesson.words.currency * _noisy(lesson))
    right = box.right() - side - 22
    return Frame(
        marks,
        QRectF(left, top, right - left, bottom - top),
        QRectF(box.right() - side, box.top(), side, box.height()),
        Across(*dial(lesson, marks), left, right, log=True),
        y,
        rates,
        outcomes,
    )


def _present(scene: Scene) -> str:
    lesson, ending = scene.lesson, headline(scene.verdict).lower()
    left = try_rate(scene.run, scene.verdict).miss_left if _noisy(lesson) else None
    if left is not None:
        ending = f"misses by {money(left, lesson.words.currency)}"
    return f"Rate {precise(lesson.rate)}: {ending}"


def _draw_curve(canvas: Canvas, frame: Frame, lesson: Lesson) -> None:
    theme, plot, marks = canvas.theme, frame.plot, frame.marks
    currency, edge = lesson.words.currency * _noisy(lesson), float(frame.x(marks.limit))
    zone = QRectF(edge, plot.top(), plot.right() - edge, plot.height())
    canvas.box(zone, theme.tint(theme.bad, 0.14))
    tame = QRectF(plot.left(), plot.top(), edge - plot.left(), plot.height())
    draw_y_axis(canvas, tame, frame.y, currency)
    draw_x_axis(canvas, plot, frame.x)
    canvas.line(edge, plot.top(), edge, plot.bottom(), theme.bad, 1.5)
    points = np.column_stack([frame.x(frame.rates), frame.y(frame.outcomes)])
    for stretch in clip_path(points, plot.adjusted(-1, 0, 1, 1)):
        canvas.curve(stretch[:, 0], stretch[:, 1], theme.accent, 3)

    y, text = plot.bottom() + 32, f"blows up above {precise(marks.limit, 4)}"
    room = plot.width() - canvas.text(plot.right(), y, text, SMALL, theme.bad, True, RIGHT)
    if room > width("learning rate", SMALL) + 12:
        canvas.text(plot.left(), y, "learning rate", SMALL, theme.quiet)


def _draw_marks(canvas: Canvas, box: QRectF, frame: Frame, scene: Scene) -> None:
    theme, lesson, plot, fastest = canvas.theme, scene.lesson, frame.plot, frame.marks.fastest

    def height(outcome: float) -> float:
        return float(min(max(frame.y(outcome), plot.top()), plot.bottom()))

    now = min(float(frame.x(lesson.rate)), plot.right())
    outcome = _outcome(lesson, try_rate(scene.run, scene.verdict))
    ink = theme.bad if outcome is None else theme.accent
    canvas.line(now, plot.top() - 8, now, plot.bottom(), ink, 1.5, (3, 3))

    x, y = float(frame.x(fastest)), height(frame.outcome_at(fastest))
    text = f"fastest {'useful ' * _noisy(lesson)}{precise(fastest, 3)}"
    below = y + 28 <= plot.bottom()
    left = x - width(text, SMALL, True) / 2 * (below or not _noisy(lesson))
    draw_tag(
        canvas,
        plot,
        left,
        y + (18 if below else -20),
        text,
        theme.good,
        theme.tint(theme.good, 0.12),
    )
    canvas.shape(x + np.array([-7, 0, 7, 0]), y + np.array([0, -8, 0, 8]), theme.good)

    if outcome is not None:
        canvas.dot(now, height(outcome), 7, ink, theme.card)
    within = QRectF(box.left(), box.top(), plot.right() + 12 - box.left(), box.height())
    draw_tag(canvas, within, now, plot.top() - 18, _present(scene), theme.on_accent, ink)


class RateChart(View):
    def draw(self, canvas: Canvas, box: QRectF, scene: Scene) -> None:
        lesson, frame = scene.lesson, _frame(box, scene)
        if frame is None:
            draw_notice(canvas, box, _excuse(scene))
            return
        room = frame.plot.right() - box.left()
        canvas.text(box.left(), box.top() + 11, _title(lesson), 14, bold=True, room=room)
        _draw_curve(canvas, frame, lesson)
        _draw_marks(canvas, box, frame, scene)
        three_runs.draw(canvas, frame.panel, scene, three_runs.examples(lesson, frame.marks))

    def describe(self, scene: Scene) -> str:
        lesson, marks = scene.lesson, scene.marks
        if not (marks and scene.trials and lesson.rule.has_rate):
            return _excuse(scene)
        three = " ".join(
            f"{each.name}, rate {precise(each.rate)}: {each.ending(lesson).lower()}."
            for each in three_runs.examples(lesson, marks)
        )
        return (
            f"{_title(lesson)} at each learning rate. {_present(scene)}. The fastest rate is "
            f"{precise(marks.fastest, 3)}, and blowing up begins above {precise(marks.limit, 4)}. "
            f"{three}"
        )

    def spot(self, box: QRectF, scene: Scene, point: QPointF) -> Spot | None:
        lesson, frame = scene.lesson, _frame(box, scene)
        if frame is None:
            return None
        three = three_runs.examples(lesson, frame.marks)
        for example, card in zip(three, three_runs.cards(frame.panel), strict=True):
            if card.contains(point):
                return _pick(lesson, example.rate, example.ending(lesson).lower())
        if not frame.plot.adjusted(-6, -8, 6, 22).contains(point):
            return None
        rate = significant(min(max(frame.x.value(point.x()), frame.x.low), frame.x.high), 2)
        outcome = frame.outcome_at(rate)
        if rate > frame.marks.limit:
            ending = "blows up"
        elif rate > frame.rates[-1]:
            ending = "on the edge of blowing up"
        elif _noisy(lesson):
            ending = f"misses by about {money(outcome, lesson.words.currency)}"
        else:
            ending = f"settles in about {rounds(round(significant(outcome, 2)))}"
        return _pick(lesson, rate, ending)


def _pick(lesson: Lesson, rate: float, ending: str) -> Spot:
    reading = f"Rate {precise(rate)}: {ending}\nClick to use this rate."
    return Spot(reading, lesson=lesson.but(rate=rate), label=_LABEL)


VIEW = RateChart()
