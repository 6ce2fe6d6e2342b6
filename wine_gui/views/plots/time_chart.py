"""A chart of the run over time, up to the position: what the pointer and the keys do on it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from wine_gui.model.lesson import capital
from wine_gui.teaching.working import place
from wine_gui.views.plots.items import Label
from wine_gui.views.plots.plot import Plot
from wine_gui.views.plots.series import Series
from wine_gui.views.plots.sheet import PlotView, Sheet
from wine_gui.views.plots.time_axis import span_from, time_span, zoomed
from wine_gui.views.plots.time_drawing import Drawing
from wine_gui.views.plots.trajectories import (
    read_off,
)
from wine_gui.views.recording import around
from wine_gui.views.scene import Scene
from wine_gui.views.view import Spot

_NEAR = 6  # pixels from a line, for the pointer to pick it


class TimeChart(Series, PlotView):
    keys = "Up and Down pick out a line, and plus and minus zoom."

    def plot(self, sheet: Sheet, box: QRectF, scene: Scene) -> None:
        Drawing(self, sheet, scene).draw(box)

    def _pick_out(self, scene: Scene, line: int, position: int) -> Spot:
        name = self.names(scene.lesson)[line]
        (reading,) = self.readings(scene, position, [line])
        kept = name == scene.picked
        hint = "Click to let it go." if kept else "Click to keep it picked out."
        return Spot(
            f"{reading}\nat {place(scene.lesson, position)}\n{hint}",
            shown={"picked": "" if kept else name},
            hover={"picked": name},
        )

    def _line_near(self, plot: Plot, scene: Scene, point: QPointF) -> int | None:
        span, at = time_span(scene), plot.values(point)[0]
        if at > scene.position:
            return None
        heights = plot.y(read_off(self.whole(scene.run, span).line, np.array([at]))[0])
        away = np.abs(heights - point.y())
        return int(away.argmin()) if away.min() <= _NEAR else None

    def pick(self, sheet: Sheet, scene: Scene, point: QPointF) -> Spot | None:
        lesson, names, span = scene.lesson, self.names(scene.lesson), time_span(scene)
        for label in sheet.plots[-1].shown(Label):
            if len(names) > 1 and label.name in names and around(label.marks).contains(point):
                return self._pick_out(scene, names.index(label.name), min(scene.position, span[1]))
        under = [plot for plot in sheet.plots if plot.rect.adjusted(-8, -8, 8, 8).contains(point)]
        if not (scene.run.end and under):
            return None
        plot, grabbed = under[0], under[0].values(point)[0]
        position = int(min(max(round(grabbed), plot.across.low), plot.across.high, scene.run.end))
        pace, left = (span[1] - span[0]) / plot.rect.width(), point.x()

        def pan(to: QPointF) -> Spot:
            moved = span_from(scene, span[0] - (to.x() - left) * pace, span[1] - span[0])
            return Spot(shown={"zoom": moved}) if moved != span or scene.zoom else Spot()

        drag = pan if plot is sheet.plots[0] else None
        crowded = len(self.forward(lesson)) < len(names)
        if drag and crowded and (line := self._line_near(plot, scene, point)) is not None:
            return replace(self._pick_out(scene, line, min(position, scene.position)), drag=drag)
        lines = [capital(place(lesson, position))]
        if position <= scene.position or not scene.withholds:
            lines += self.reading(scene, position)
        x = float(plot.x(position))
        rule = QLineF(x, plot.rect.top(), x, plot.rect.bottom())
        return Spot("\n".join(lines), position, drag=drag, rule=rule)

    def scroll(self, sheet: Sheet, scene: Scene, point: QPointF, notches: float) -> Spot | None:
        plot = sheet.plots[0]
        if not (notches and plot.rect.contains(point)):
            return None
        return Spot(shown={"zoom": zoomed(scene, 0.75**notches, plot.values(point)[0])})

    def press(self, scene: Scene, key: Qt.Key) -> Spot | None:
        names, keys = self.names(scene.lesson), Qt.Key
        if factor := {keys.Key_Plus: 0.5, keys.Key_Equal: 0.5, keys.Key_Minus: 2}.get(key):
            return Spot(shown={"zoom": zoomed(scene, factor, scene.position)})
        if key == keys.Key_Escape and scene.picked in names:
            return Spot("No line is picked out.", shown={"picked": ""})
        if key not in (keys.Key_Up, keys.Key_Down):
            return None
        order = np.argsort(self.at(scene.run, scene.position), kind="stable").tolist()
        order = order if key == keys.Key_Up else order[::-1]
        now = order.index(names.index(scene.picked)) if scene.picked in names else -1
        line = order[(now + 1) % len(order)]
        return Spot(self.readings(scene, scene.position, [line])[0], shown={"picked": names[line]})
