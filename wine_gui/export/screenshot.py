"""The whole window, controls included, as a PNG."""

from pathlib import Path

from wine_gui.export.choices import Asked
from wine_gui.export.picture import png
from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress
from wine_gui.views.scene import Scene


def write(path: Path, scene: Scene, asked: Asked, progress: Progress) -> None:
    assert asked.window is not None
    with replacing(path) as draft:
        draft.write_bytes(png(asked.window))
