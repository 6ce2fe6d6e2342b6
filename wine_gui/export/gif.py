"""The GIF format."""

from pathlib import Path

from wine_gui.export.animation import write_animation
from wine_gui.export.choices import Asked
from wine_gui.export.layout import Look
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    last = None if asked.last is None else min(asked.last, scene.run.end)
    write_animation(path, scene, asked.look or Look(), last, progress)
