"""How the run ends at every learning rate, with three rates side by side."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from wine_gui.model.lesson import Lesson
from wine_gui.model.rates import Marks, Trial, dial, stops, sure_rate, try_rate
from wine_gui.model.round_numbers import significant
from wine_gui.model.values import Floats
from wine_gui.teaching.endings import headline
from wine_gui.teaching.numbers import amount, precise, rounds
from wine_gui.views.canvas import RIGHT, SMALL, width
from wine_gui.views.parts import draw_notice, draw_tag, no_bottles
from wine_gui.views.plots import three_runs
from wine_gui.views.plots.axis import Axis, padded
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.sheet import PlotView, Sheet
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot

_LABEL = "Change the learning rate"
_FOR_EVER = 1e9  # rounds; the verdict counts no further


@dataclass(frozen=True)
class Sweep:
    """The rates that were tried and did not blow up, and how each ends."""

    marks: Marks
    rates: Floats
    outcomes: Floats
    up: Axis

    def outcome_at(self, rate: float) -> float:
        """Read off the curve, between the rates that were tried."""
        height = float(np.interp(np.log(rate), np.log(self.rates), self.up.placed(self.outcomes)))
        return 10**height if self.up.log else height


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
    if scene.hides_verdict:
        return "This chart would give the ending away. Run it and see."
    return "Trying rates…"


def _noisy(lesson: Lesson) -> bool:
    return not lesson.bottles.fit.is_consistent


def _outcome(lesson: Lesson, trial: Trial) -> float | None:
    if trial.miss_left is None or _noisy(lesson):
        return trial.miss_left
    return _FOR_EVER if trial.verdict.settles_in is None else max(trial.verdict.settles_in, 1)


def _title(lesson: Lesson) -> str:
    return f"Miss left after {rounds(lesson.rounds)}" if _noisy(lesson) else "Rounds to settle"


def _sweep(scene: Scene) -> Sweep | None:
    lesson, marks = scene.lesson, scene.marks
    tried = [(trial.rate, _outcome(lesson, trial)) for trial in scene.trials or ()]
    found = [each for each in tried if each[1] is not None]
    if not (marks and found and lesson.rule.has_rate) or scene.hides_verdict:
        return None
    rates, outcomes = np.array(found).T
    # The climb just short of the limit has no top, so it may leave the plot.
    low = float(outcomes.min())
    high = float(outcomes[rates <= max(marks.limit * 0.8, rates[0])].max())
    currency = lesson.words.currency if _noisy(lesson) else ""
    if _noisy(lesson) and not high > 30 * low > 0:
        up = Axis(0, padded(0, max(high, 2 * low))[1], currency)
    else:
        least = low / 4 if _noisy(lesson) else 1
        up = Axis(least, max(high * 1.5, least * 10), currency, log=True)
    return Sweep(marks, rates, outcomes, up)


def _panel(box: QRectF) -> QRectF:
    """Where the three runs go."""
    side = box.width() * (0.44 if box.width() >= 760 else 0.34)
    return QRectF(box.right() - side, box.top(), side, box.height())


def _present(scene: Scene) -> str:
    lesson, ending = scene.lesson, headline(scene.verdict).lower()
    left = try_rate(scene.run, scene.verdict).miss_left if _noisy(lesson) else None
    if left is not None:
        ending = f"misses by {amount(left, lesson)}"
    return f"Rate {precise(lesson.rate)}: {ending}"


def _draw_curve(sheet: Sheet, plot: Plot, sweep: Sweep) -> None:
    theme, limit, rect, up = sheet.theme, sweep.marks.limit, plot.rect, plot.up
    end = max(limit, plot.across.high)
    plot.area([limit, end, end, limit], [up.low, up.low, up.high, up.high], theme.bad, 36)
    plot.rule(theme.bad, 1.5, x=limit)
    plot.curve(sweep.rates, sweep.outcomes, theme.accent, name="outcome")
    y, text = rect.bottom() + 32, f"blows up above {precise(limit, 4)}"
    room = rect.width() - sheet.text(rect.right(), y, text, SMALL, theme.bad, True, RIGHT)
    if room > width("learning rate", SMALL) + 12:
        sheet.text(rect.left(), y, "learning rate", SMALL, theme.quiet)


def _draw_fastest(sheet: Sheet, plot: Plot, sweep: Sweep, lesson: Lesson) -> None:
    """In plain ink: the fastest rate is not for that reason a good one."""
    theme, rect, fastest = sheet.theme, plot.rect, sweep.marks.fastest
    x = float(plot.x(fastest))
    y = min(max(float(plot.y(sweep.outcome_at(fastest))), rect.top()), rect.bottom())
    text = f"{'fastest useful' if _noisy(lesson) else 'fastest'} {precise(fastest, 3)}"
    below = y + 28 <= rect.bottom()
    middle = x - width(text, SMALL, True) / 2 if below or not _noisy(lesson) else x
    ground = theme.tint(theme.quiet, 0.14)
    draw_tag(sheet, rect, middle, y + (18 if below else -20), text, theme.ink, ground)
    sheet.shape(x + np.array([-7, 0, 7, 0]), y + np.array([0, -8, 0, 8]), theme.ink)


def _draw_present(sheet: Sheet, plot: Plot, box: QRectF, scene: Scene) -> None:
    theme, lesson, rect = sheet.theme, scene.lesson, plot.rect
    rate = min(max(lesson.rate, plot.across.low), plot.across.high)
    outcome = _outcome(lesson, try_rate(scene.run, scene.verdict))
    ink = theme.bad if outcome is None else theme.accent
    plot.rule(ink, 1.5, (3, 3), x=rate)
    if outcome is not None:
        height = min(max(outcome, plot.up.low), plot.up.high)
        plot.dot(rate, height, 7, ink, theme.card, name="present rate")
    within = QRectF(box.left(), box.top(), rect.right() + 12 - box.left(), box.height())
    x, y = float(plot.x(rate)), rect.top() - 14
    draw_tag(sheet, within, x, y, _present(scene), theme.on_accent, ink)


class RateChart(PlotView):
    keys = "Left and Right change the rate, and 1, 2 and 3 choose among the three runs."

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        lesson, sweep, panel = scene.lesson, _sweep(scene), _panel(box)
        if sweep is None:
            draw_notice(sheet, box, _excuse(scene))
            return
        room = box.adjusted(0, 52, -panel.width() - 22, -16)
        sheet.text(box.left(), box.top() + 11, _title(lesson), 14, bold=True, room=room.width())
        plot = sheet.plot(room, Axis(*dial(lesson, sweep.marks), log=True), sweep.up)
        _draw_curve(sheet, plot, sweep)
        _draw_fastest(sheet, plot, sweep, lesson)
        _draw_present(sheet, plot, box, scene)
        three_runs.draw(sheet, panel, scene, three_runs.examples(lesson, sweep.marks))

    def describe(self, scene: Scene) -> str:
        lesson, marks = scene.lesson, scene.marks
        if not (marks and _sweep(scene)):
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

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        lesson, sweep = scene.lesson, _sweep(scene)
        if sweep is None:
            return None
        three = three_runs.examples(lesson, sweep.marks)
        for example, card in zip(three, three_runs.cards(_panel(sheet.page)), strict=True):
            if card.contains(point):
                return _offer(_choice(lesson, example.rate, example.ending(lesson).lower()))
        plot = sheet.plots[0]

        def under(point: QPointF) -> Spot:
            x = min(max(point.x(), plot.rect.left()), plot.rect.right())
            rate = significant(plot.values(QPointF(x, plot.rect.top()))[0], 2)
            return _choice(lesson, rate, _ending(lesson, sweep, rate))

        if not plot.rect.adjusted(-6, -8, 6, 22).contains(point):
            return None
        return replace(_offer(under(point)), drag=lambda to: replace(under(to), reading=""))

    def press(self, scene: Scene, key: Qt.Key) -> Spot | None:
        """The window says how the new rate ends."""
        lesson, marks, keys = scene.lesson, scene.marks, Qt.Key
        if not (marks and _sweep(scene)):
            return None
        three = {
            keys.Key_1: marks.too_small,
            keys.Key_2: marks.fastest,
            keys.Key_3: marks.too_large,
        }
        if key in three:
            rate = three[key]
        elif key == keys.Key_Left:
            lower = (stop for stop in stops(lesson, marks) if stop < lesson.rate)
            rate = max(lower, default=lesson.rate)
        elif key == keys.Key_Right:
            higher = (stop for stop in stops(lesson, marks) if stop > lesson.rate)
            rate = min(higher, default=lesson.rate)
        else:
            return None
        return Spot(f"Rate {precise(rate)}", lesson=lesson.but(rate=rate), label=_LABEL)


def _ending(lesson: Lesson, sweep: Sweep, rate: float) -> str:
    if rate > sweep.marks.limit:
        return "blows up"
    if rate > sweep.rates[-1]:
        return "on the edge of blowing up"
    if _noisy(lesson):
        return f"misses by about {amount(sweep.outcome_at(rate), lesson)}"
    return f"settles in about {rounds(round(significant(sweep.outcome_at(rate), 2)))}"


def _choice(lesson: Lesson, rate: float, ending: str) -> Spot:
    return Spot(f"Rate {precise(rate)}: {ending}", lesson=lesson.but(rate=rate), label=_LABEL)


def _offer(choice: Spot) -> Spot:
    return replace(choice, reading=f"{choice.reading}\nClick to use this rate.")


VIEW = RateChart()
