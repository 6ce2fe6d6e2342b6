"""The PNG, SVG and PDF formats: one picture, or a sequence of them."""

from pathlib import Path

from wine_gui.export.choices import Asked
from wine_gui.export.layout import Look
from wine_gui.export.picture import write_picture
from wine_gui.export.sequence import file_names, write_sequence
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene


def files(path: Path, scene: Scene, asked: Asked) -> list[Path]:
    return file_names(path, len(asked.stretch.frames(scene.run))) if asked.stretch else [path]


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    look = asked.look or Look()
    if asked.stretch:
        write_sequence(path, scene, look, asked.stretch, progress)
    else:
        write_picture(path, scene, look, progress)
