"""Each limit beside a tenth of it, through the window; then idling and long playback."""

import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.stage import noisy, open_window, rest

# bottles, traits, rounds: a tenth of the limit, then the limit
SIZES = {
    "100,000 bottles": ((10_000, 12, 200), (100_000, 12, 200)),
    "200 traits": ((500, 20, 200), (500, 200, 200)),
    "5 million units, long": ((10_000, 50, 200), (100_000, 50, 200)),
    "5 million units, wide": ((2_500, 200, 200), (25_000, 200, 200)),
    "1,000,000 rounds": ((6, 4, 100_000), (6, 4, 1_000_000)),
}


def work_with(bottles, traits, rounds):
    """Open, go to the end, edit a price, shuffle, undo, visit the views. Prints three figures."""
    from wine_gui.files.lesson_file import Saved
    from wine_gui.model.edits import change_bottle, shuffle
    from wine_gui.view_table import CHARTS

    application, window = open_window()
    document, lesson = window.document, noisy(bottles, traits, rounds=rounds, rate=0.5 / traits)
    acts = [
        lambda: document.load(Saved(lesson)),
        lambda: document.seek(document.model.end),
        lambda: document.edit(change_bottle(document.lesson, 3, price=1), "Price"),
        lambda: document.edit(shuffle(document.lesson, np.random.default_rng()), "Shuffle"),
        document.history.undo,
        *(lambda chart=chart: document.show_chart(chart) for chart in CHARTS),
    ]
    pauses, began = [], time.perf_counter()
    for act in acts:
        while act or document.behind or (document.busy and document.chart == "rate"):
            before = time.perf_counter()
            act = act and act() and None
            application.processEvents()
            pauses.append(time.perf_counter() - before)
            time.sleep(0.002)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(time.perf_counter() - began, peak, max(pauses) * 1000)
    window.close()


def endure():
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20

    from PySide6.QtCore import QEventLoop, QTimer

    application, window = open_window()
    loop, used = QEventLoop(), time.process_time()
    QTimer.singleShot(3000, loop.quit)
    loop.exec()
    print(f"idle for 3 s: {(time.process_time() - used) * 1000:.0f} ms of CPU")
    window.document.edit(window.document.lesson.but(rounds=20_000, rate=0.001), "Rounds")
    rest(window)
    marks = []
    for step in range(20_001):
        window.document.forward()
        if step % 25 == 0:
            application.processEvents()
        if step % 5_000 == 0:
            marks.append(f"{megabytes():.0f}")
    print(f"memory every 5,000 steps of playback: {', '.join(marks)} MB")
    window.close()


def main():
    for name, sizes in SIZES.items():
        command = [sys.executable, "-m", __spec__.name]
        runs = (
            subprocess.check_output([*command, *map(str, size)], stderr=subprocess.DEVNULL)
            for size in sizes
        )
        (tenth, _, _), (seconds, peak, pause) = (map(float, run.split()) for run in runs)
        print(
            f"{name}: {seconds:.1f} s, {seconds / tenth:.1f}× a tenth, "
            f"{peak:.0f} MB, longest pause {pause:.0f} ms"
        )
    endure()


if __name__ == "__main__":
    work_with(*map(int, sys.argv[1:])) if sys.argv[1:] else main()
