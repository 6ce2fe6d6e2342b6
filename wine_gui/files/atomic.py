"""Writing a file so that it is either the old one or the whole new one."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from wine_gui.refusal import Refusal


@dataclass(frozen=True)
class File:
    """A file, and a digest of what it held when it was last read or written here."""

    path: Path
    digest: str  # of the bytes, since a memory stick keeps times only to two seconds

    @classmethod
    def at(cls, path: Path) -> "File":
        import hashlib  # which loads OpenSSL, and the window can start without it

        digest = ""
        with suppress(OSError):
            if path.is_file():  # reading a pipe would use it up
                with path.open("rb") as opened:
                    digest = hashlib.file_digest(opened, "sha256").hexdigest()
        return cls(path.absolute(), digest)

    @property
    def changed(self) -> bool:
        """Whether writing it now would replace someone else's work."""
        return File.at(self.path).digest not in ("", self.digest)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty file to write, which takes the place of `path` if nothing goes wrong."""
    try:
        target = Path(os.path.realpath(path))
        # A rename would get past both of these.
        if os.path.lexists(target) and not target.is_file():
            raise OSError("It is a folder" if target.is_dir() else "It is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("It is read-only")
        # The suffix is kept, since some writers choose their format by it.
        draft = target.with_name(f".{target.stem[:40]}-{os.urandom(4).hex()}{path.suffix[:20]}")
        draft.touch(exist_ok=False)
        try:
            if target.exists():
                with suppress(OSError):  # memory sticks have no permissions to keep
                    shutil.copymode(target, draft)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            _swap(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError as error:
        cause = error.strerror if path.parent.is_dir() else "Its folder does not exist"
        raise Refusal(f"Cannot write “{path}”: {cause}.") from error
    except OSError as error:
        raise Refusal(f"Cannot write “{path}”: {error.strerror or error}.") from error


def _swap(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        if sys.platform == "win32":  # which says only "Access is denied" of a file that is in use
            raise OSError(
                "It may be open in another program, such as Excel or PowerPoint. Close it there "
                "and try again"
            ) from error
        raise
