"""Start to first paint, beside a bare PySide6 and pyqtgraph window."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.stage import private_home

# It imports no library itself, so that each program loads them in its own order.
REPORT = """
import os, resource, sys
from importlib.machinery import PathFinder

def report():
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
    os._exit(0)

def watch(pg):
    paint = pg.GraphicsView.paintEvent
    pg.GraphicsView.paintEvent = lambda *a: (paint(*a), pg.QtCore.QTimer.singleShot(0, report))[0]

class Finder:
    def find_spec(name, path, target=None):
        if name == "pyqtgraph":
            spec = PathFinder.find_spec(name)
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda pg: (load(pg), watch(pg))
            return spec

sys.meta_path.insert(0, Finder)
"""
BARE = """
import pyqtgraph as pg
a = pg.mkQApp(); w = pg.PlotWidget(); w.resize(1366, 768); w.show(); a.exec()
"""
OURS = "from wine_gui.cli import main; main([])"


def start(code):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", REPORT + code], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        kilobytes = int(child.stdout.readline())
        return time.perf_counter() - began, kilobytes / 1024


def full_screen():
    """Qt's stand-in for a screen is 800 pixels wide, which would cramp only our window."""
    if os.environ.get("QT_QPA_PLATFORM") == "offscreen":
        path = Path(os.environ["WINE_WEIGHTS_HOME"], "screen.json")
        path.write_text(json.dumps({"screens": [{"width": 1920, "height": 1080}]}))
        os.environ["QT_QPA_PLATFORM"] += f":configfile={path}"


def main():
    private_home()
    full_screen()
    # The libraries come compiled. The first pair of starts, which is not counted, compiles ours.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    runs = [(*start(BARE), *start(OURS)) for _ in range(16)][1:]
    bare, _, ours, megabytes = map(median, zip(*runs, strict=True))
    print(f"first paint: {ours:.2f} s, {ours / bare:.2f}× a bare window, {megabytes:.0f} MB")
    for command in (["verdict"], ["trace"], ["trace", "--rounds", "1e6", "--every", "round"]):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "wine_gui", *command], stdout=subprocess.DEVNULL)
        took = time.perf_counter() - began
        print(f"wine-gui {' '.join(command)}: {took:.2f} s, {took / bare:.2f}× that window")


if __name__ == "__main__":
    main()
