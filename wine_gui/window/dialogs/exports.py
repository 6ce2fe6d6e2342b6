"""What the Export menu does. Dialogs and writers are loaded when first used."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox

from wine_gui.files.atomic import replacing
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import listed
from wine_gui.views.scene import Scene
from wine_gui.window.dialogs.lesson_files import first_folder
from wine_gui.window.state.document import Document
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.widgets.controls import tell

_FOLDER = "export/folder"
_KINDS = {
    ".png": "PNG picture",
    ".svg": "SVG picture",
    ".pdf": "PDF document",
    ".gif": "GIF animation",
    ".pptx": "PowerPoint deck",
    ".csv": "CSV table",
}


@dataclass(frozen=True)
class _Shown:
    """The window's contents when the export was asked for; playback may move on meanwhile."""

    scene: Scene
    chart: str
    window: QImage | None = None


@dataclass(frozen=True)
class _Export:
    name: str
    suffix: str
    write: Callable[[Path, _Shown, Progress], object]
    files: Callable[[Path, _Shown], list[Path]] = lambda path, _: [path]


def _following(path: Path) -> Path:
    """slide.png, slide-2.png, slide-3.png; or slide-09.png, slide-10.png."""
    if match := re.fullmatch(r"(.*?)([0-9]+)", path.stem):
        return path.with_stem(f"{match[1]}{int(match[2]) + 1:0{len(match[2])}}")
    return path.with_stem(f"{path.stem}-2")


def _free(path: Path, export: _Export, shown: _Shown) -> Path:
    while any(map(os.path.lexists, export.files(path, shown))):
        path = _following(path)
    return path


def _key_of(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-key")


class Exports(QObject):
    def __init__(self, window: QMainWindow, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._last: tuple[Path, _Export] | None = None

    def slide(self) -> None:
        from wine_gui.export.picture import Look, write_picture

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            write_picture(path, shown.scene, Look(chart=shown.chart), progress)

        self._save(_Export("slide", ".png", write), self._shown())

    def copy_slide(self) -> None:
        from wine_gui.export.layout import Look, prepared
        from wine_gui.export.picture import render

        shown = self._shown()
        look = Look(chart=shown.chart)
        scene = wait_for(
            self._window,
            "Drawing the slide…",
            lambda progress: prepared(shown.scene, look, progress),
        )
        if scene is not None:
            QGuiApplication.clipboard().setImage(render(scene, look))
            self._document.say("Copied the slide")

    def capture_window(self) -> None:
        from wine_gui.export.picture import png

        def write(path: Path, shown: _Shown, _: Progress) -> None:
            assert shown.window is not None
            with replacing(path) as draft:
                draft.write_bytes(png(shown.window))

        self._save(_Export("window", ".png", write), self._shown(grab=True))

    def picture(self) -> None:
        from wine_gui.export.picture import write_picture
        from wine_gui.window.dialogs.export_dialog import PictureDialog

        shown = self._shown()
        dialog = PictureDialog(self._window, shown.scene, shown.chart)
        if not dialog.ask():
            return
        look = dialog.look()

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            write_picture(path, shown.scene, replace(look, chart=shown.chart), progress)

        self._save(_Export(look.view, dialog.suffix, write), replace(shown, scene=dialog.scene))

    def sequence(self) -> None:
        from wine_gui.export.sequence import file_names, write_sequence
        from wine_gui.window.dialogs.export_dialog import SequenceDialog

        shown = self._shown()
        dialog = SequenceDialog(self._window, shown.scene, shown.chart)
        if not dialog.ask():
            return
        look, stretch = dialog.look(), dialog.stretch()

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            write_sequence(path, shown.scene, replace(look, chart=shown.chart), stretch, progress)

        def files(path: Path, shown: _Shown) -> list[Path]:
            return file_names(path, len(stretch.frames(shown.scene.run)))

        self._save(
            _Export("sequence", dialog.suffix, write, files), replace(shown, scene=dialog.scene)
        )

    def animation(self) -> None:
        from wine_gui.export.animation import write_animation
        from wine_gui.window.dialogs.export_dialog import AnimationDialog

        shown = self._shown()
        dialog = AnimationDialog(self._window, shown.scene, shown.chart)
        if not dialog.ask():
            return
        look, rounds = dialog.look(), dialog.rounds()

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            last = min(rounds * shown.scene.run.count, shown.scene.run.end)
            write_animation(path, shown.scene, replace(look, chart=shown.chart), last, progress)

        self._save(_Export("animation", ".gif", write), replace(shown, scene=dialog.scene))

    def deck(self) -> None:
        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            from wine_gui.export.deck import write_deck

            write_deck(path, shown.scene, progress)

        self._save(_Export("deck", ".pptx", write), self._shown())

    def worksheet(self) -> None:
        from wine_gui.export.worksheet import write_worksheet
        from wine_gui.window.dialogs.export_form import WorksheetDialog

        shown = self._shown()
        dialog = WorksheetDialog(self._window, shown.scene.lesson)
        if not dialog.ask():
            return
        versions, seed = int(dialog.versions.value), int(dialog.seed.value)
        paper = dialog.paper.currentData()

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            write_worksheet(
                path,
                _key_of(path),
                shown.scene.lesson,
                versions=versions,
                seed=seed,
                paper=paper,
                progress=progress,
            )

        self._save(
            _Export("worksheet", ".pdf", write, lambda path, _: [path, _key_of(path)]), shown
        )

    def bottles(self) -> None:
        from wine_gui.export.tables import save_bottles

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            save_bottles(path, shown.scene.lesson, progress)

        self._save(_Export("table", ".csv", write), self._shown())

    def trace(self) -> None:
        from wine_gui.export.tables import save_trace
        from wine_gui.window.dialogs.export_form import TraceDialog

        shown = self._shown()
        dialog = TraceDialog(self._window, shown.scene.run)
        if not dialog.ask():
            return
        every = dialog.every

        def write(path: Path, shown: _Shown, progress: Progress) -> None:
            save_trace(path, shown.scene.run, every, progress)

        self._save(_Export("trace", ".csv", write), shown)

    def repeat(self) -> None:
        """The last export again, of what the window shows now. The first time, a slide."""
        if self._last is None:
            self.slide()
            return
        path, export = self._last
        shown = self._shown(grab=export.name == "window")
        try:
            self._write(_free(_following(path), export, shown), export, shown)
        except Refusal as refusal:
            tell(self._window, str(refusal))

    def _shown(self, grab: bool = False) -> _Shown:
        self._document.settle()
        window = self._window.grab().toImage() if grab else None
        return _Shown(self._document.scene, self._document.chart, window)

    def _save(self, export: _Export, shown: _Shown) -> None:
        try:
            if path := self._choose(export, shown):
                self._write(path, export, shown)
        except Refusal as refusal:
            tell(self._window, str(refusal))

    def _suggestion(self, export: _Export) -> Path:
        lesson = self._document.path
        folder = first_folder(str(QSettings().value(_FOLDER, "")), lesson.parent if lesson else "")
        return folder / f"{lesson.stem if lesson else 'wine-weights'}-{export.name}{export.suffix}"

    def _choose(self, export: _Export, shown: _Shown) -> Path | None:
        name, _ = QFileDialog.getSaveFileName(
            self._window,
            f"Export {export.name}",
            str(_free(self._suggestion(export), export, shown)),
            f"{_KINDS[export.suffix]} (*{export.suffix})",
        )
        if not name:
            return None
        path = Path(name if Path(name).suffix.lower() == export.suffix else name + export.suffix)
        # The file dialog has asked about the name as it was typed, and about no other.
        others = [each for each in export.files(path, shown) if each != Path(name)]
        taken = [each for each in others if os.path.lexists(each)]
        return path if not taken or self._may_replace(taken) else None

    def _may_replace(self, paths: list[Path]) -> bool:
        names = listed([f"“{path.name}”" for path in paths])
        box = QMessageBox(QMessageBox.Icon.Question, "Wine Weights", "", parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{names} already {'exist' if paths[1:] else 'exists'} in that folder.")
        agree = box.addButton("Replace", QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        box.exec()
        box.deleteLater()
        return box.clickedButton() is agree

    def _write(self, path: Path, export: _Export, shown: _Shown) -> None:
        def work(progress: Progress) -> list[Path]:
            export.write(path, shown, progress)
            return export.files(path, shown)

        if files := wait_for(self._window, f"Writing “{path.name}”…", work):
            self._last = path, export
            QSettings().setValue(_FOLDER, str(path.parent))
            names = files[0].name, files[-1].name
            joint = " and " if len(files) == 2 else " to "
            self._document.say(f"Saved {joint.join(dict.fromkeys(names))}")
