"""The bottles as a CSV file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from wine_gui.export.choices import Asked
from wine_gui.files.atomic import replacing
from wine_gui.files.csv_out import write_bottles
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene


@contextmanager
def csv_file(path: Path) -> Iterator[TextIO]:
    """Marked as UTF-8, so that Excel reads every name."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as out:
        yield out


def about(scene: Scene, asked: Asked) -> str:
    count = scene.lesson.words.count(len(scene.lesson.all_bottles))
    return f"The {count}, as a table that can be opened here again."


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    with csv_file(path) as out:
        write_bottles(scene.lesson, out, progress)
