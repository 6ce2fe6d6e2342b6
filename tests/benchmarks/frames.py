"""A Step click beside a stock plot, and every view's frames beside 60 Hz."""

import time
from itertools import product

import numpy as np

from tests.benchmarks.stage import noisy, open_window, rest
from wine_gui.model.record import built_in

FRAME = 1000 / 60


def timed(application, act):
    began = time.perf_counter()
    act()
    application.processEvents()
    return (time.perf_counter() - began) * 1000


def stepping(application, window):
    import pyqtgraph as pg

    plot = pg.PlotWidget()
    plot.resize(1280, 720)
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
        window.document.seek(0 if batch % 2 else 40)
        rest(window)
        ours += [timed(application, window.toolbar.buttons["Step"].click) for _ in range(60)]
    plot.close()
    ours, theirs = np.median(ours), np.median(theirs)
    print(f"Step click: {ours:.1f} ms, {ours / theirs:.2f}× a stock plot's {theirs:.1f} ms")


def gestures(window):
    """Each gives one frame's work, for a share of the way through the gesture."""
    from tests.benchmarks.by_hand import by_hand

    document, slider = window.document, window.toolbar.rate.slider
    handle = slider.value() / slider.maximum()
    random = np.random.default_rng()

    def drag(share):
        slider.setSliderDown(share < 1)
        slider.move_to(min(1, handle + 0.08 * np.sin(share * 6.3)))

    return {
        "run": lambda share: document.seek(round(share * document.model.end)),
        "scrub": lambda _: window.charts.timeline.slider.move_to(random.random()),
        "rate drag": drag,
        **by_hand(window),
    }


def frames(application, window, count=30):
    from wine_gui.files.lesson_file import Saved
    from wine_gui.views.view import CHARTS

    six = [built_in().but(rate=r, rounds=n) for r, n in product((0.1, 1, 1.5), (200, 10**6))]
    print(f"{'view':10} {'lessons':12} {'gesture':10} median  95% worst  within a frame")
    for chart, (name, lessons) in product(
        CHARTS, {"six bottles": six, "1,599 × 11": [noisy(1599, 11) for _ in range(3)]}.items()
    ):
        times = {}
        for lesson in lessons:
            window.document.load(Saved(lesson))
            window.document.show_chart(chart)
            rest(window)
            for gesture, act in gestures(window).items():
                for share in np.linspace(0, 1, count).tolist():
                    before = window.document.scene
                    took = timed(application, lambda a=act, s=share: a(s))
                    if window.document.scene is not before:  # a move that changes nothing is free
                        times.setdefault(gesture, []).append(took)
        for gesture, each in times.items():
            middle, most, worst = np.percentile(each, [50, 95, 100])
            within = np.mean(np.array(each) <= FRAME)
            print(
                f"{chart:10} {name:12} {gesture:10} "
                f"{middle:6.1f} {most:4.1f} {worst:5.1f}  {within:.0%}"
            )


def main():
    application, window = open_window()
    stepping(application, window)
    frames(application, window)
    window.close()


if __name__ == "__main__":
    main()
