"""The File menu's work: new, open, save, recent files, drops, and never losing changes."""

import os
import re
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu, QMessageBox

from wine_gui.files.lesson_file import SUFFIX, Saved, is_lesson_file, load, save
from wine_gui.model.record import built_in
from wine_gui.refusal import Refusal
from wine_gui.window.state.document import Document
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.state.recovery import Copy, Recovery, abandoned, changed_at
from wine_gui.window.widgets.controls import finish_typing, literal, size_to_screen, tell, tip

_APP = "Wine Weights"
_LESSONS = f"Lessons (*{SUFFIX})"
_RECENT, _MOST_RECENT = "recent", 8
_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)
Role = QMessageBox.ButtonRole


class LessonFiles(QObject):
    def __init__(self, window: QMainWindow, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        # The document's file, and when that was last written as far as this window knows.
        self._path: Path | None = None
        self._written = 0
        self._closed = False
        self._recovery = Recovery(self)
        once = Qt.ConnectionType.SingleShotConnection
        self._recovery.failed.connect(self._cannot_keep, once)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(lambda: self._recovery.keep(document.saved, self._path))
        document.file_changed.connect(self._follow)
        document.lesson_changed.connect(self._follow)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self._follow()

    def _follow(self) -> None:
        if self._closed:
            return
        document = self._document
        if (document.path and document.path.absolute()) != self._path:
            self._note_file(document.path)
        name = _name(document.saved, self._path).replace("[*]", "[*][*]")  # doubled, it is text
        self._window.setWindowTitle(f"{name}[*] — {_APP}")
        self._window.setWindowModified(document.modified)
        if not document.modified:
            self._soon.stop()
            self._recovery.drop()
        elif not self._soon.isActive():  # not restarted, or a long drag would never be kept
            self._soon.start(500 + document.saved.lesson.units.size // 500)

    def _note_file(self, path: Path | None) -> None:
        self._path = path and path.absolute()
        if self._path:
            self._written = changed_at(self._path)
            _set_recent([self._path, *_recent()])

    # Opening

    def new(self) -> None:
        if self.may_discard():
            self._document.load(Saved(built_in()))

    def open(self) -> None:
        from wine_gui.files.tables import SUFFIXES

        tables = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        kinds = [f"Lessons and tables (*{SUFFIX} {tables})", _LESSONS, f"Tables ({tables})"]
        dialog = self._file_dialog("Open", [*kinds, "All files (*)"])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if path := _chosen(dialog):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if not is_lesson_file(path):
            self._import(path)
        # Asked first, since the answer may be to save to this very file.
        elif self.may_discard() and (saved := self._read(path)):
            self._document.load(saved, path.absolute())
            self._note_file(path)

    def _read(self, path: Path) -> Saved | None:
        try:
            return wait_for(self._window, f"Opening {path.name}…", partial(load, path))
        except Refusal as refusal:
            tell(self._window, str(refusal))
            return None

    def paste_table(self) -> None:
        if (cells := QGuiApplication.clipboard().text()).strip():
            self._import(cells)
        else:
            tell(self._window, "There is nothing to paste. Copy cells in a spreadsheet first.")

    def _import(self, source: Path | str) -> None:
        from wine_gui.window.dialogs.import_dialog import import_table

        if lesson := import_table(self._window, source):
            self._document.replace(lesson, "Import")
            self._document.say(
                "To change the word “bottle”: Edit ▸ Starting weights, rounds, traits and words."
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAGGING or not isinstance(event, QDropEvent):
            return False
        urls = event.mimeData().urls()
        if len(urls) != 1 or not urls[0].isLocalFile():
            return False
        # As a move, the file manager would delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            path = Path(urls[0].toLocalFile())
            # Later, so that the file manager does not wait on a dialog.
            QTimer.singleShot(0, self, lambda: self.open_path(path))
        return True

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        menu.setToolTipsVisible(True)
        paths = _recent()
        for number, path in enumerate(paths, 1):
            twin = sum(other.name == path.name for other in paths) > 1
            action = menu.addAction(f"&{number}  {literal(str(path) if twin else path.name)}")
            action.setToolTip(tip(str(path)))
            action.triggered.connect(lambda _=False, path=path: self.open_path(path))
        if paths:
            menu.addSeparator()
            menu.addAction("&Clear the list").triggered.connect(lambda: _set_recent([]))
        else:
            menu.addAction("No recent lessons").setEnabled(False)

    # Saving

    def save(self) -> bool:
        if self._path is None or self._document.aside:
            return self.save_as()
        if changed_at(self._path) not in (0, self._written) and not self._may_replace(
            f"“{self._path.name}” has been changed outside this window."
        ):
            return False
        return self._write(self._path)

    def save_as(self) -> bool:
        dialog = self._file_dialog("Save the lesson", [_LESSONS])
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        path = None if self._document.aside else self._path
        name = re.sub(r'[<>:"/\\|?*]', " ", _name(self._document.on_screen, path))
        dialog.selectFile(f"{name.strip(' .') or 'Lesson'}{SUFFIX}")
        if (path := _chosen(dialog)) is None:
            return False
        if not is_lesson_file(path):  # the dialog takes the .5 of “rate 0.5” for a suffix
            path = path.with_name(path.name + SUFFIX)
            if changed_at(path) and not self._may_replace(f"“{path.name}” already exists."):
                return False
        return self._write(path)

    def _write(self, path: Path) -> bool:
        finish_typing()
        saved = self._document.on_screen
        try:
            wait_for(self._window, f"Saving {path.name}…", lambda _: save(path, saved))
        except Refusal as refusal:
            tell(self._window, str(refusal))
            return False
        if not self._document.aside:  # in a guide, this is a copy of the guide's lesson
            self._note_file(path)
            self._document.mark_saved(path)
        self._document.say(f"Saved {path.name}")
        return True

    def may_discard(self) -> bool:
        """Whether the lesson may be closed: it is saved, or the user says so."""
        finish_typing()
        if not self._document.modified:
            return True
        self._document.bring_back()
        answer = self._ask(
            f"Save the changes to “{_name(self._document.saved, self._path)}”?",
            {Role.AcceptRole: "&Save", Role.DestructiveRole: "&Discard", Role.RejectRole: "Cancel"},
        )
        return self.save() if answer == Role.AcceptRole else answer == Role.DestructiveRole

    # After a crash

    def offer_recovery(self) -> None:
        """Offer unsaved work that a crash left behind, until some is restored."""
        copies = abandoned()
        for copy in copies:
            if self._offer(copy):
                self._recovery.adopt(copy)
                if another := next(copies, None):
                    another.release()
                    self._document.say(f"There is more unsaved work: start {_APP} again for it.")
                return
            copy.release()

    def _offer(self, copy: Copy) -> bool:
        try:
            saved = wait_for(self._window, "Reading unsaved work…", partial(load, copy.path))
        except Refusal as refusal:
            choices = {Role.RejectRole: "&Keep it", Role.DestructiveRole: "&Discard"}
            if self._ask(f"Unsaved work was found. {refusal}", choices) == Role.DestructiveRole:
                copy.remove()
            return False
        if saved is None:
            return False
        origin, kept = copy.origin(), changed_at(copy.path)
        answer = self._ask(
            f"{_APP} stopped before “{_name(saved, origin)}” was saved. "
            f"Restore the work as it was on {datetime.fromtimestamp(kept / 1e9):%d %B at %H:%M}?",
            {
                Role.AcceptRole: "&Restore",
                Role.DestructiveRole: "&Discard",
                Role.RejectRole: "&Later",
            },
        )
        if answer == Role.DestructiveRole:
            copy.remove()
        if answer != Role.AcceptRole or not self.may_discard():
            return False
        self._document.load(saved, origin, modified=True)
        self._written = min(self._written, kept)  # so that Save asks if the file is newer
        return True

    def _cannot_keep(self, why: str) -> None:
        self._document.say(f"Save often: no copy can be kept against a crash. {why}")

    def closed(self) -> None:
        self._closed = True
        self._soon.stop()
        self._recovery.drop()

    # Dialogs

    def _ask(self, question: str, choices: dict[Role, str]) -> Role:
        """Enter gives the first choice, and Escape the one that rejects."""
        box = QMessageBox(QMessageBox.Icon.Question, _APP, "", parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(question)
        buttons = [box.addButton(text, role) for role, text in choices.items()]
        box.setDefaultButton(buttons[0])
        box.exec()
        box.deleteLater()
        return box.buttonRole(box.clickedButton())

    def _may_replace(self, why: str) -> bool:
        choices = {Role.RejectRole: "Cancel", Role.DestructiveRole: "&Replace"}
        return self._ask(f"{why} Replace it?", choices) == Role.DestructiveRole

    def _file_dialog(self, title: str, kinds: list[str]) -> QFileDialog:
        near = self._path or next(iter(_recent()), None)
        dialog = QFileDialog(self._window, title, str(first_folder(near.parent if near else "")))
        dialog.setNameFilters(kinds)
        size_to_screen(dialog, *map(self._document.appearance.px, (680, 440)))
        return dialog


def first_folder(*wanted: Path | str) -> Path:
    """Where a file dialog starts: the first of these that exists, or Documents, or home."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(next(filter(os.path.isdir, (*wanted, documents)), Path.home()))


def _chosen(dialog: QFileDialog) -> Path | None:
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None


def _name(saved: Saved, path: Path | None) -> str:
    return path.stem if path else saved.lesson.title or "Untitled"


def _recent() -> list[Path]:
    names = QSettings().value(_RECENT, [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def _set_recent(paths: list[Path]) -> None:
    QSettings().setValue(_RECENT, list(dict.fromkeys(map(str, paths)))[:_MOST_RECENT])
