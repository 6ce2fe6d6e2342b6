"""A wheel, built from the sdist and installed outside the checkout, is the whole app."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# The real entry point; a timer presses Step in the window and reports what is then shown.
OPEN_AND_STEP = """
import os, wine_gui
from importlib.metadata import entry_points
from PySide6 import QtCore, QtWidgets

def step(app):
    widgets = [widget for widget in app.allWidgets() if widget.isVisible()]
    buttons = [widget for widget in widgets if isinstance(widget, QtWidgets.QAbstractButton)]
    button = next(button for button in buttons if button.accessibleName() == "Step")
    button.click()
    app.processEvents()
    assert button.window().windowIcon().availableSizes()
    print(wine_gui.__file__, *(widget.accessibleDescription() for widget in widgets), flush=True)
    os._exit(0)

class Watched(QtWidgets.QApplication):
    def exec(self):
        QtCore.QTimer.singleShot(0, lambda: step(self))
        return super().exec()

QtWidgets.QApplication = Watched
entry_points(group="gui_scripts")["wine-weights"].load()([])
"""


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in found if not path.name.startswith(".")}


def test_the_installed_wheel_opens_the_window_and_writes_every_export(tmp_path):
    dist, site, home = tmp_path / "dist", tmp_path / "site", tmp_path / "home"
    home.mkdir()
    python = [sys.executable, "-m"]
    # Given neither --sdist nor --wheel, build makes the wheel from the sdist.
    subprocess.run([*python, "build", "--no-isolation", "--outdir", dist, ROOT], check=True)
    install = ["pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*python, *install, *dist.glob("*.whl")], check=True)

    assert files(site / "wine_gui/_resources") == {
        path
        for path in files(ROOT / "resources")
        if path.parts[0] not in ("launchers", "packaging")
    }

    environment = {name: text for name, text in os.environ.items() if "XDG_" not in name}
    environment |= {"PYTHONPATH": str(site), "HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    smoke = runpy.run_path(str(ROOT / "resources/packaging/smoke.py"))
    smoke["try_files"]([str(site / "bin/wine-gui")], home, environment)

    window = [sys.executable, "-X", "utf8", "-c", OPEN_AND_STEP]
    shown = subprocess.check_output(window, cwd=home, env=environment, timeout=60).decode()
    assert shown.startswith(str(site))
    assert "8.5" in shown
