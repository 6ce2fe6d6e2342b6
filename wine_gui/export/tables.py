"""The bottles and the trace as CSV files, marked as UTF-8 so that Excel reads every name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TextIO

from wine_gui.files.atomic import replacing
from wine_gui.files.csv_out import write_bottles, write_trace
from wine_gui.model.lesson import Lesson
from wine_gui.model.run import Run
from wine_gui.progress import Progress, unwatched


@contextmanager
def _table(path: Path) -> Iterator[TextIO]:
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as out:
        yield out


def save_bottles(path: Path, lesson: Lesson, progress: Progress = unwatched) -> None:
    with _table(path) as out:
        write_bottles(lesson, out, progress)


def save_trace(
    path: Path, run: Run, every: Literal["step", "round"], progress: Progress = unwatched
) -> None:
    with _table(path) as out:
        write_trace(run, out, every, progress)
