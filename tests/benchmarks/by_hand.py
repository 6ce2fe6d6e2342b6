"""What a hand does. Each gesture gives one frame's work, for a share of the way through it."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from wine_gui.views.plots.line_layout import layout_of
from wine_gui.window.panels.hand_panel import WeightSlider

LEFT = Qt.MouseButton.LeftButton


def _dragging(find):
    """Round a loop with the real pointer, from where `find` says: a widget and a point."""
    held = []

    def move(share):
        if not share:
            held[:] = find()
            QTest.mousePress(held[0], LEFT, pos=held[1])
        turn = share * 2 * np.pi
        point = held[1] + QPoint(round(70 * np.sin(turn)), round(-50 * np.sin(turn / 2)))
        if share < 1:
            QTest.mouseMove(held[0], point)
        else:
            QTest.mouseRelease(held[0], LEFT, pos=point)

    return move


def by_hand(window):
    """The gestures of setting weights by hand, as far as the present view has them."""
    document, chart = window.document, window.charts.chart

    def on_chart(x, y):
        plot = chart.sheet.plots[0]
        return chart.viewport(), QPoint(
            round(plot.x(x) * chart.zoom), round(plot.y(y) * chart.zoom)
        )

    def slider():
        document.by_hand.begin()
        found = window.workspace.hand.findChild(WeightSlider)
        return found, found.rect().center()

    def line():
        document.by_hand.begin()
        at = layout_of(document.scene)
        return on_chart(at.grips[-1], at.line.guesses(at.grips[-1], document.scene.weights))

    def dot():
        document.by_hand.end()
        document.seek(document.scene.run.end)
        at = layout_of(document.scene)
        return on_chart(at.xs[0], at.ys[0])

    def point():
        document.by_hand.begin()
        return chart.viewport(), (chart.sheet.plots[0].rect.center() * chart.zoom).toPoint()

    def start():
        document.by_hand.begin()
        return on_chart(0, document.scene.weights[0])

    own = {
        "weights": {"start drag": start},
        "line": {"line drag": line, "dot drag": dot},
        "landscape": {"point drag": point},
    }
    found = {"slider": slider, **own.get(document.chart, {})}
    return {name: _dragging(find) for name, find in found.items()}
