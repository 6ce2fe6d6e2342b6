"""Copy as Python. A large lesson's data goes in a CSV, which the lines then read."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from wine_gui.export.tables import csv_file
from wine_gui.files.csv_out import write_bottles
from wine_gui.model.lesson import Lesson
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal
from wine_gui.teaching.as_python import as_python, needs_table
from wine_gui.window.state.document import Document
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.widgets.controls import tell


def copy_as_python(window: QWidget, document: Document) -> None:
    document.settle()
    run, table = document.scene.run, None
    if needs_table(run.lesson):
        try:
            table = _save_table(window, document)
        except Refusal as refusal:
            tell(window, str(refusal))
        if table is None:
            return
    QGuiApplication.clipboard().setText(as_python(run, table))
    reads = f" It reads “{table.name}”." if table else ""
    document.say(f"Copied as Python.{reads}")


def _save_table(window: QWidget, document: Document) -> Path | None:
    lesson, source = document.scene.lesson, document.path or Path.home() / "lesson"
    suggestion = source.with_name(f"{source.stem}-units.csv")
    name, _ = QFileDialog.getSaveFileName(
        window, "Save the table that the Python will read", str(suggestion), "CSV (*.csv)"
    )
    if not name:
        return None
    # Just the rows that the rule sees, in the units that it uses.
    plain = Lesson(lesson.bottles, lesson.traits, lesson.start, words=lesson.words)

    def work(progress: Progress) -> Path:
        with csv_file(Path(name)) as out:
            write_bottles(plain, out, progress)
        return Path(name)

    return wait_for(window, "Writing the table…", work)
