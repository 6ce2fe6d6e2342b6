"""The whole run as a CSV file."""

from pathlib import Path

from wine_gui.export.choices import Asked
from wine_gui.export.tables import csv_file
from wine_gui.files.csv_out import write_trace
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene


def about(scene: Scene, asked: Asked) -> str:
    stride = max(scene.run.count, 1) if asked.every == "round" else 1
    rows = -(-scene.run.end // stride)
    return f"The whole run as plain numbers. It ends at {asked.every} {rows:,}."


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    with csv_file(path) as out:
        write_trace(scene.run, out, asked.every, progress)
