"""What the Export menu does. Dialogs and writers are loaded when first used."""

import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox

from wine_gui.export import formats
from wine_gui.export.choices import Asked
from wine_gui.export.layout import Look, prepared
from wine_gui.export.picture import render
from wine_gui.export.signals import stopping_tidily
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal
from wine_gui.teaching.numbers import listed
from wine_gui.views.scene import Scene
from wine_gui.window.dialogs.exports.form import Order
from wine_gui.window.dialogs.lesson_files import first_folder
from wine_gui.window.state.document import Document
from wine_gui.window.state.jobs import wait_for, wait_for_drawing
from wine_gui.window.widgets.controls import ask, tell

_FOLDER = "export/folder"


def _following(path: Path) -> Path:
    """slide.png, slide-2.png, slide-3.png; or slide-09.png, slide-10.png."""
    if match := re.fullmatch(r"(.*?)([0-9]+)", path.stem):
        return path.with_stem(f"{match[1]}{int(match[2]) + 1:0{len(match[2])}}")
    return path.with_stem(f"{path.stem}-2")


def _free(path: Path, order: Order, scene: Scene) -> Path:
    while order.format.touches(path, scene, order.asked):
        path = _following(path)
    return path


class Exports(QObject):
    def __init__(self, window: QMainWindow, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._last: tuple[Path, Order] | None = None

    def slide(self) -> None:
        self._save(Order("slide", formats.BY_SUFFIX[".png"], Asked(Look())))

    def copy_slide(self) -> None:
        shown, look = self._scene(), Look(chart=self._document.chart)
        scene = wait_for(
            self._window, "Drawing the slide…", lambda progress: prepared(shown, look, progress)
        )
        if scene is not None:
            QGuiApplication.clipboard().setImage(render(scene, look))
            self._document.say("Copied the slide")

    def make(self, entry: str) -> None:
        """Ask whatever the formats under this entry of the menu need to know, and save one."""
        offered = [each for each in formats.FORMATS if each.menu == entry]
        order: Order | None = Order(offered[0].name, offered[0])
        if entry == formats.PICTURES:
            from wine_gui.window.dialogs.exports.pictures import PictureDialog

            scene, window = self._scene(), self._window.grab().toImage()
            order = PictureDialog(self._window, scene, self._document.chart, window).ask()
        elif len(offered) > 1 or offered[0].options:
            from wine_gui.window.dialogs.exports.handouts import HandoutDialog

            order = HandoutDialog(self._window, offered, self._scene()).ask()
        if order:
            self._save(order)

    def repeat(self) -> None:
        """The last export again, of what the window shows now. The first time, a slide."""
        if self._last is None:
            self.slide()
            return
        path, order = self._last
        try:
            order, scene = self._as_shown(order)
            self._write(_free(_following(path), order, scene), order, scene)
        except Refusal as refusal:
            tell(self._window, str(refusal))

    def _scene(self) -> Scene:
        self._document.settle()
        return self._document.scene

    def _as_shown(self, order: Order) -> tuple[Order, Scene]:
        """With what the window shows now."""
        scene, asked = self._scene().but(**order.view), order.asked
        if "position" in order.view:  # the end, which an edit may since have moved
            scene = scene.but(position=scene.run.end)
        if asked.look:
            asked = replace(asked, look=replace(asked.look, chart=self._document.chart))
        if order.name == "window":
            asked = replace(asked, window=self._window.grab().toImage())
        return replace(order, asked=asked), scene

    def _save(self, order: Order) -> None:
        try:
            order, scene = self._as_shown(order)
            if path := self._choose(order, scene):
                self._write(path, order, scene)
        except Refusal as refusal:
            tell(self._window, str(refusal))

    def _suggestion(self, order: Order) -> Path:
        lesson = self._document.path
        folder = first_folder(str(QSettings().value(_FOLDER, "")), lesson.parent if lesson else "")
        stem = lesson.stem if lesson else "wine-weights"
        return folder / f"{stem}-{order.name}{order.format.suffix}"

    def _choose(self, order: Order, scene: Scene) -> Path | None:
        suffix = order.format.suffix
        name, _ = QFileDialog.getSaveFileName(
            self._window,
            f"Export {order.name}",
            str(_free(self._suggestion(order), order, scene)),
            f"{order.format.kind} (*{suffix})",
        )
        if not name:
            return None
        path = Path(name if Path(name).suffix.lower() == suffix else name + suffix)
        # The file dialog has asked about the name as it was typed, and about no other.
        touched = order.format.touches(path, scene, order.asked)
        taken = [each for each in touched if each != Path(name)]
        return path if not taken or self._may_replace(taken) else None

    def _may_replace(self, paths: list[Path]) -> bool:
        names = listed([f"“{path.name}”" for path in paths])
        taken = f"{names} already {'exist' if paths[1:] else 'exists'} in that folder."
        role = QMessageBox.ButtonRole
        choices = {role.RejectRole: "Cancel", role.DestructiveRole: "Replace"}
        return ask(self._window, taken, choices) == role.DestructiveRole

    def _write(self, path: Path, order: Order, scene: Scene) -> None:
        wait = wait_for_drawing if order.format.draws else wait_for
        with stopping_tidily() as stoppable:

            def work(progress: Progress) -> list[Path]:
                order.format.write(path, scene, order.asked, stoppable(progress))
                return order.format.files(path, scene, order.asked)

            files = wait(self._window, f"Writing “{path.name}”…", work)
        if files:
            self._last = path, order
            QSettings().setValue(_FOLDER, str(path.parent))
            names = files[0].name, files[-1].name
            joint = " and " if len(files) == 2 else " to "
            self._document.say(f"Saved {joint.join(dict.fromkeys(names))}")
