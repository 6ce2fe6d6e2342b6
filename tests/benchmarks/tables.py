"""Time and peak memory to open tables and lesson files.

Each job has a new process. The 100,000 × 12 tables are read with no window, and their CPU time
includes starting Python. The rest run in the window, where the longest wait between two ticks of
a timer shows how long it froze. Words given as arguments keep only the files named with them.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BARE = ("100000x10-plain.csv", "100000x10-decimal-commas.csv", "100000x10-workbook.xlsx")
TABLES = ("10000x50-short.csv", "100000x50-short.csv", "100000x50-long.csv", "25000x200-long.csv")
LESSONS = tuple(
    f"{name}.winelesson" for name in ("10000x50-a", "100000x50-a", "25000x200-a", "100000x50-pins")
)


def shape(path):
    return tuple(map(int, path.name.split("-")[0].split("x")))


def write(path):
    import numpy as np

    count, traits = shape(path)
    random = np.random.default_rng(0)
    # Long numbers bring the file close to 100 MB.
    units = random.uniform(0, 100, (count, traits)).round(15 if "long" in path.name else 4)
    prices = (units @ random.uniform(1, 9, traits) + random.normal(0, 5, count)).round(2)
    rows = [["name", *(f"trait {n}" for n in range(traits)), "price"]]
    rows += [[f"Rosé {n}", *row] for n, row in enumerate(np.c_[units, prices].tolist())]
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
        return
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    if "commas" in path.name:
        text = text.replace(",", ";").replace(".", ",")
    path.write_text(text, "utf-8")


def report(job, path, figures):
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    size = path.stat().st_size / 1e6
    print(f"{job} {path.name} ({size:.0f} MB): {figures}, {megabytes:.0f} MB at the peak")


def read(path):
    from wine_gui.files.tables import read_lesson

    lesson = read_lesson(path, rate=1e-6).lesson
    assert lesson.units.shape == shape(path)
    report("read", path, f"{time.process_time():.2f} s of CPU")


def in_window(job, path, work):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks.stage import private_home
    from wine_gui.window.app import keep_frames_even, open_window

    private_home()
    app = QApplication([])
    window = open_window()
    keep_frames_even()
    app.processEvents()
    ticks, start = [time.perf_counter()], time.process_time()
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    lesson = work(window)
    ticks.append(time.perf_counter())
    assert len(lesson.bottles) == shape(path)[0]
    wait = max(ticks[n + 1] - ticks[n] for n in range(len(ticks) - 1)) * 1000
    report(job, path, f"{time.process_time() - start:.2f} s of CPU, longest wait {wait:.0f} ms")


def preview(path):
    def work(window):
        from wine_gui.window.dialogs.importing.dialog import ImportDialog

        dialog = ImportDialog(window, path)
        dialog.load(window)
        assert any(dialog.lesson.scaled)
        return dialog.lesson

    in_window("import and prepare", path, work)


def save(path):
    import numpy as np

    from wine_gui import Lesson
    from wine_gui.files import lesson_file
    from wine_gui.window.state.jobs import wait_for

    random = np.random.default_rng(0)
    first, *pins = (
        Lesson.from_arrays(random.random(shape(path)), random.random(shape(path)[0]))
        for _ in range(4 if "pins" in path.name else 1)
    )
    saved = lesson_file.Saved(first, tuple(pins))

    def work(window):
        wait_for(window, "Saving…", lambda progress: lesson_file.save(path, saved, progress))
        return first

    in_window("save", path, work)


def load(path):
    from wine_gui.files import lesson_file
    from wine_gui.window.state.jobs import wait_for

    def work(window):
        return wait_for(window, "Opening…", lambda report: lesson_file.load(path, report)).lesson

    in_window("open", path, work)


def main(words):
    # Writing has its own process too, since a child starts with its parent's peak memory.
    plan = {BARE: ("write", "read"), TABLES: ("write", "preview"), LESSONS: ("save", "load")}
    for names, jobs in plan.items():
        for name in names:
            if not words or any(word in name for word in words):
                with tempfile.TemporaryDirectory() as folder:
                    for job in jobs:
                        command = [sys.executable, __file__, "--job", job, Path(folder, name)]
                        subprocess.run(command, check=True)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    if sys.argv[1:2] == ["--job"]:
        globals()[sys.argv[2]](Path(sys.argv[3]))
    else:
        main(sys.argv[1:])
