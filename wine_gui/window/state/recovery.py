"""A copy of each window's unsaved work, for after a crash.

A window holds a lock on its copy. A copy whose lock can be taken has lost its window.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Signal

from wine_gui.files.atomic import File, replacing
from wine_gui.files.lesson_file import SUFFIX, Saved, save
from wine_gui.refusal import Refusal
from wine_gui.window.state.jobs import Worker

# Names a folder for the settings and the recovery copies, in place of the system's usual ones.
HOME = "WINE_WEIGHTS_HOME"


def _folder() -> Path:
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
    return Path(os.environ.get(HOME) or data) / "recovery"


class Copy:
    """A lesson file, and beside it its lock and the name and digest of its own file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._origin = path.with_suffix(".origin")
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale when its process is gone, never by age

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def origin(self) -> File | None:
        try:
            name, _, digest = os.fsdecode(self._origin.read_bytes()).partition("\0")
        except OSError:
            return None
        return File(Path(name), digest) if name else None

    def write(self, saved: Saved, origin: File | None) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.claim():
            raise Refusal(f"Cannot write in “{self.path.parent}”.")
        # In this order, a crash in between never pairs work with another lesson's file.
        moved = origin != self.origin()
        if moved:
            self._origin.unlink(missing_ok=True)
        save(self.path, saved)
        if moved and origin:
            with replacing(self._origin) as draft:
                draft.write_bytes(os.fsencode(f"{origin.path}\0{origin.digest}"))

    def remove(self) -> None:
        with suppress(OSError):
            drafts = self.path.parent.glob(f".{self.path.stem}-*")  # of a write cut short
            for each in (self.path, self._origin, *drafts):
                each.unlink(missing_ok=True)
        self.release()


def abandoned() -> Iterator[Copy]:
    """The copies that no running window holds, newest first, each claimed as it is reached."""
    for path in sorted(_folder().glob(f"[!.]*{SUFFIX}"), key=changed_at, reverse=True):
        copy = Copy(path)
        if copy.claim():
            if path.exists():
                yield copy
            else:  # its window has just closed
                copy.release()


def changed_at(path: Path) -> int:
    """In nanoseconds; 0 if there is no such file."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


class Recovery(QObject):
    """Keeps one window's copy up to date, off the GUI thread."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._copy: Copy | None = None

    def keep(self, saved: Saved, origin: File | None) -> None:
        copy = self._copy = self._copy or Copy(_folder() / f"{os.urandom(8).hex()}{SUFFIX}")
        self._worker.start(
            lambda _: copy.write(saved, origin),
            lambda _: None,
            lambda error: self.failed.emit(str(error)),
        )

    def drop(self) -> None:
        """The work is saved, or not wanted."""
        self._worker.close()
        if self._copy:
            self._copy.remove()
        self._copy = None

    def adopt(self, copy: Copy) -> None:
        """Go on with a restored copy, so that its work is never off the disk."""
        self.drop()
        self._copy = copy
