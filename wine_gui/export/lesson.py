"""A lesson file, which opens where the scene stands."""

from pathlib import Path

from wine_gui.export.choices import Asked
from wine_gui.files.lesson_file import Saved, save
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    pins = tuple(pin.lesson for pin in scene.pins)
    save(path, Saved(scene.lesson, pins, scene.position), progress)
