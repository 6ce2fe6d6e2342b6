"""The command's quick way of importing Qt and pyqtgraph, in a process of its own."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
from wine_gui.cli.qt import load_qt

load_qt()
import pyqtgraph as pg
from PySide6 import QtWidgets

print("QCalendarWidget" in dir(QtWidgets))
print(pg.QtWidgets.QCalendarWidget is QtWidgets.QCalendarWidget)
application = pg.mkQApp()
plot = pg.PlotWidget()
print(plot.plot([1, 3, 2]).getData()[1].tolist(), plot.grab().isNull())
"""


def test_every_class_can_still_be_listed_and_reached_and_a_stock_plot_draws():
    said = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], cwd=Path(__file__).parents[1], text=True
    )
    assert said.splitlines() == ["True", "True", "[1, 3, 2] False"]
