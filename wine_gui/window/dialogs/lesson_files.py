"""The File menu's work: new, open, save, recent files, drops, and never losing changes."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMenu

from wine_gui.files.atomic import File
from wine_gui.files.lesson_file import SUFFIX, Saved, is_lesson_file, load, save
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import built_in
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal
from wine_gui.teaching import shelf
from wine_gui.window.dialogs.unsaved import (
    APP,
    Role,
    ask_to_save,
    lesson_name,
    may_replace,
    offer_copy,
)
from wine_gui.window.state.document import Document
from wine_gui.window.state.jobs import wait_for
from wine_gui.window.state.recovery import Copy, Recovery, abandoned, changed_at
from wine_gui.window.widgets.controls import (
    finish_typing,
    guarded,
    literal,
    size_to_screen,
    tell,
    tip,
)

_LESSONS = f"Lessons (*{SUFFIX})"
_RECENT, _MOST_RECENT = "recent", 8
_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class LessonFiles(QObject):
    """`another` opens one more window, and gives that window's files."""

    def __init__(
        self, window: QMainWindow, document: Document, another: Callable[[], "LessonFiles"]
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._another = window, document, another
        self._listed: Path | None = None  # the last to be put among the recent files
        self._closed = False
        self._recovery = Recovery(self)
        once = Qt.ConnectionType.SingleShotConnection
        self._recovery.failed.connect(self._cannot_keep, once)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(lambda: self._recovery.keep(document.saved, document.file))
        document.file_changed.connect(self._follow)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        self._follow()

    def _follow(self) -> None:
        if self._closed:
            return
        document, modified = self._document, self._document.modified
        if document.path and document.path != self._listed:
            _set_recent([document.path, *_recent()])
        self._listed = document.path
        name = lesson_name(document.saved, document.path).replace(
            "[*]", "[*][*]"
        )  # doubled, it is text
        self._window.setWindowTitle(f"{name}[*] — {APP}")
        if modified != self._window.isWindowModified():  # Qt would tell the desktop every time
            self._window.setWindowModified(modified)
        if not modified:
            self._soon.stop()
            self._recovery.drop()
        elif not self._soon.isActive():  # not restarted, or a long drag would never be kept
            self._soon.start(500 + document.saved.lesson.units.size // 500)

    # Opening

    def new(self) -> None:
        from wine_gui.files.tables.sheet import blank_lesson

        if self.bring_in(blank_lesson()):
            self.edit_table()

    def edit_table(self) -> None:
        from wine_gui.window.dialogs.grid.dialog import show_grid

        show_grid(self._window, self._document)

    def open_example(self, name: str) -> bool:
        return self.bring_in(built_in(name))

    def bring_in(self, lesson: Lesson, modified: bool = False) -> bool:
        """Make other material the document, unless the user would rather keep the open lesson.

        It is `modified` if it could not simply be had again.
        """
        if not self.may_discard():
            return False
        self._document.load(Saved(lesson), modified=modified)
        return True

    def keep_guide_lesson(self) -> bool:
        """End the guide, and make its lesson as it stands the user's own."""
        finish_typing()
        kept = self._document.on_screen
        if not self._may_discard_own():
            return False
        self._document.load(kept, modified=True)
        return True

    def open(self) -> None:
        from wine_gui.files.tables import SUFFIXES

        tables = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        everything = f"Lessons, tables and guides (*{SUFFIX} {tables} *{shelf.SUFFIX})"
        kinds = [everything, _LESSONS, f"Tables ({tables})", f"Guides (*{shelf.SUFFIX})"]
        dialog = self._file_dialog("Open", [*kinds, "All files (*)"])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if path := _chosen(dialog):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if shelf.is_guide_file(path):
            self._document.guide_wanted.emit(path)
        elif not is_lesson_file(path):
            self._import(path)
        elif self.may_discard():  # first, since the answer may be to save to this very file
            self._read(path)

    def _read(self, path: Path) -> None:
        def read(progress: Progress) -> tuple[File, Saved]:
            # In this order, a change in between makes Save ask.
            return File.at(path), load(path, progress)

        try:
            if found := wait_for(self._window, f"Opening {path.name}…", read):
                self._document.load(found[1], found[0])
        except Refusal as refusal:
            tell(self._window, str(refusal))

    def paste_table(self) -> None:
        if (cells := QGuiApplication.clipboard().text()).strip():
            self._import(cells)
        else:
            tell(self._window, "There is nothing to paste. Copy cells in a spreadsheet first.")

    def _import(self, source: Path | str) -> None:
        from wine_gui.window.dialogs.importing.dialog import import_table

        if lesson := import_table(self._window, source):
            self.bring_in(lesson, modified=True)

    @guarded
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
        return self._save(own=not self._document.aside)

    def save_as(self) -> bool:
        return self._save_as(own=not self._document.aside)

    def _save(self, own: bool) -> bool:
        """The user's `own` work, even while it is set aside; or else a copy of a guide's lesson."""
        file = self._document.file
        if file is None or not own:
            return self._save_as(own)
        if file.changed and not may_replace(
            self._window, f"“{file.path.name}” has been changed outside this window."
        ):
            return False
        return self._write(file.path, own)

    def _save_as(self, own: bool) -> bool:
        document = self._document
        dialog = self._file_dialog("Save the lesson", [_LESSONS])
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        name = (
            lesson_name(document.saved, document.path)
            if own
            else lesson_name(document.on_screen, None)
        )
        name = re.sub(r'[<>:"/\\|?*]', " ", name)
        dialog.selectFile(f"{name.strip(' .') or 'Lesson'}{SUFFIX}")
        if (path := _chosen(dialog)) is None:
            return False
        if not is_lesson_file(path):  # the dialog takes the .5 of “rate 0.5” for a suffix
            path = path.with_name(path.name + SUFFIX)
            if changed_at(path) and not may_replace(self._window, f"“{path.name}” already exists."):
                return False
        return self._write(path, own)

    def _write(self, path: Path, own: bool) -> bool:
        finish_typing()
        document = self._document
        saved = document.saved if own else document.on_screen

        def write(progress: Progress) -> bool:
            save(path, saved, progress)
            return True

        try:
            if not wait_for(self._window, f"Saving {path.name}…", write):
                document.say(f"Stopped: {path.name} was not saved.")
                return False
        except Refusal as refusal:
            tell(self._window, str(refusal))
            return False
        if own:
            document.mark_saved(saved, path)
        else:
            document.excuse_edits()
        document.say(f"Saved {path.name}")
        return True

    def may_discard(self) -> bool:
        """Whether everything open may be closed: it is saved, or the user says so."""
        return self.may_leave_guide() and self._may_discard_own()

    def may_leave_guide(self) -> bool:
        finish_typing()
        if not self._document.guide_edited:
            return True
        answer = ask_to_save(
            self._window, "Save the changes that you made in the guide as a lesson?"
        )
        return self.save_as() if answer == Role.AcceptRole else answer == Role.DestructiveRole

    def _may_discard_own(self) -> bool:
        document = self._document
        if not document.modified:
            return True
        document.stop()
        answer = ask_to_save(
            self._window, f"Save the changes to “{lesson_name(document.saved, document.path)}”?"
        )
        if answer == Role.AcceptRole:
            return self._save(own=True)
        return answer == Role.DestructiveRole

    # After a crash

    def offer_recovery(self) -> None:
        """Offer all the unsaved work that a crash left behind, each lesson in its own window."""
        for copy in abandoned():
            if saved := offer_copy(self._window, copy):
                document = self._document
                in_use = document.file or document.modified or document.aside
                (self._another() if in_use else self)._restore(copy, saved)
            else:
                copy.release()

    def _restore(self, copy: Copy, saved: Saved) -> None:
        self._document.load(saved, copy.origin(), modified=True)
        self._recovery.adopt(copy)

    def _cannot_keep(self, why: str) -> None:
        self._document.say(f"Save often: no copy can be kept against a crash. {why}")

    def closed(self) -> None:
        self._closed = True
        self._soon.stop()
        self._recovery.drop()

    # Dialogs

    def _file_dialog(self, title: str, kinds: list[str]) -> QFileDialog:
        near = self._document.path or next(iter(_recent()), None)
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


def _recent() -> list[Path]:
    names = QSettings().value(_RECENT, [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def _set_recent(paths: list[Path]) -> None:
    QSettings().setValue(_RECENT, list(dict.fromkeys(map(str, paths)))[:_MOST_RECENT])
