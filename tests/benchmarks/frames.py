"""A Step click beside a stock plot, and every view's frames beside 60 Hz.

Name views to time only those. `--cpu` counts the GUI thread's own time, for a busy machine.
Frames are timed in a second process, at a pixel ratio of 2.
"""

import os
import subprocess
import sys
import time
from itertools import product

import numpy as np

from tests.benchmarks.stage import noisy, open_window, rest
from wine_gui.model.record import built_in
from wine_gui.view_table import CHARTS

FRAME = 1000 / 60
clock = time.thread_time if "--cpu" in sys.argv else time.perf_counter


def timed(application, act):
    began = clock()
    act()
    application.processEvents()
    return (clock() - began) * 1000


def stepping(application, window):
    import pyqtgraph as pg

    plot = pg.PlotWidget()
    plot.resize(1280, 720)
    plot.setRange(xRange=(0, 1), yRange=(0, 4))  # finding its own range would double its time
    curves = [plot.plot(pen=pg.mkPen(index, width=3), antialias=True) for index in range(4)]
    plot.show()
    xs, ours, theirs = np.linspace(0, 1, 100), [], []

    def redraw(shift):
        for index, curve in enumerate(curves):
            curve.setData(xs, (index + 1) * (1 - np.exp(-(3 + shift) * xs)))

    for batch in range(5):
        plot.raise_()
        rest(window)
        theirs += [timed(application, lambda n=n: redraw(n / 999)) for n in range(60)]
        window.raise_()
        # A new rate each time, so that no number has been written or shaped before.
        window.document.edit(built_in().but(rate=0.1 + batch / 137), "Rate")
        window.document.seek(0 if batch % 2 else 40)
        rest(window)
        ours += [timed(application, window.toolbar.buttons["Step"].click) for _ in range(60)]
    plot.close()
    ours, theirs = np.median(ours), np.median(theirs)
    print(f"Step click: {ours:.1f} ms, {ours / theirs:.2f}× a stock plot's {theirs:.1f} ms")


def gestures(window):
    """Each gives one frame's work, for a share of the way through the gesture."""
    from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
    from PySide6.QtGui import QMouseEvent, QWheelEvent
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks.by_hand import by_hand

    document, slider = window.document, window.toolbar.rate.slider
    handle = slider.value() / slider.maximum()
    timeline = window.charts.timeline.slider
    random, chart = np.random.default_rng(), window.charts.chart.viewport()

    def across(share):
        return QPoint(round(chart.width() * (0.25 + 0.3 * share)), chart.height() // 2)

    def hover(share):
        at, none = QPointF(across(share)), Qt.MouseButton.NoButton
        kind, keys = QEvent.Type.MouseMove, Qt.KeyboardModifier.NoModifier
        QApplication.sendEvent(chart, QMouseEvent(kind, at, at, none, none, keys))

    def run(share):
        """The whole run in these few frames, so its axes change more often than in playback."""
        document.pace.hurry("playback", True)
        document.seek(round(share * document.model.end))
        document.pace.hurry("playback", share < 1)

    def scrub(share):
        timeline.setSliderDown(share < 1)
        if share < 1:  # letting go moves nothing
            timeline.move_to(random.random())

    def zoom(share):
        at, notch = QPointF(across(0.5)), QPoint(0, 30 if share < 0.7 else -30)
        none, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        phase = Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(
            chart, QWheelEvent(at, at, QPoint(), notch, none, keys, phase, False)
        )

    def drag_in_chart(share):
        if share == 0:
            QTest.mousePress(chart, Qt.MouseButton.LeftButton, pos=across(share))
        if share < 1:
            QTest.mouseMove(chart, across(share))
        else:
            QTest.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=across(share))
            if document.scene.zoom:
                document.set_view(zoom=None)

    def drag(share):
        slider.setSliderDown(share < 1)
        if share < 1:
            slider.move_to(min(1, handle + 0.08 * np.sin(share * 6.3)))

    return {
        "run": run,
        "scrub": scrub,
        "rate drag": drag,
        "hover": hover,
        "zoom": zoom,
        "chart drag": drag_in_chart,
        **by_hand(window),
    }


def play(application, document, act, count, always):
    """The times of a gesture's frames, but for those in which there was nothing to do."""
    times = []
    for share in np.linspace(0, 1, count).tolist():
        began, before, turns = time.perf_counter(), document.scene, document.pace.waiting
        took = timed(application, lambda s=share: act(s))
        if always or document.scene is not before or document.pace.waiting != turns:
            times.append(took)
        if document.pace.waiting:  # turns go by the clock, so these frames must come at 60 Hz
            time.sleep(max(0, began + FRAME / 1000 - time.perf_counter()))
    return times


def frames(application, window, count=30):
    from wine_gui.files.lesson_file import Saved

    six = [built_in().but(rate=r, rounds=n) for r, n in product((0.1, 1, 1.5), (200, 10**6))]
    print(f"{'view':10} {'lessons':12} {'gesture':10} median  95% worst  within a frame")
    charts = [name for name in CHARTS if name in sys.argv] or CHARTS
    for chart, (name, lessons) in product(
        charts, {"six bottles": six, "1,599 × 11": [noisy(1599, 11) for _ in range(3)]}.items()
    ):
        times = {}
        for lesson in lessons:
            window.document.load(Saved(lesson))
            window.document.show_chart(chart)
            rest(window)
            for gesture, act in gestures(window).items():
                reads = gesture in ("hover", "dot drag")  # a reading follows the pointer
                took = play(application, window.document, act, count, reads)
                times[gesture] = times.get(gesture, []) + took
            window.charts.chart.leaveEvent(None)
        for gesture, each in times.items():
            if not each:
                continue
            middle, most, worst = np.percentile(each, [50, 95, 100])
            within = np.mean(np.array(each) <= FRAME)
            print(
                f"{chart:10} {name:12} {gesture:10} "
                f"{middle:6.1f} {most:4.1f} {worst:5.1f}  {within:.0%}"
            )


def main():
    application, window = open_window()
    if "--frames" in sys.argv:
        print(f"Frames in ms, at a pixel ratio of {window.devicePixelRatioF():g}:")
        frames(application, window)
        window.close()
        return
    stepping(application, window)
    window.close()
    command = [sys.executable, "-m", "tests.benchmarks.frames", "--frames", *sys.argv[1:]]
    sys.stdout.flush()
    subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": "2"}, check=True)


if __name__ == "__main__":
    main()
