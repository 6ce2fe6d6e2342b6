"""Telling a sequence's own frames from other files, so that stale ones can be cleared away.

Each frame carries a hash of its name and contents. One that was renamed or edited no longer
matches it, and is then somebody's work.
"""

import re
import zlib
from contextlib import suppress
from hashlib import sha256
from os import fsencode
from pathlib import Path

_PNG_END = 12  # bytes in the chunk that must come last


def _ending(path: Path, body: bytes) -> bytes:
    mark = b"Wine Weights frame " + sha256(fsencode(path.name) + body).hexdigest().encode()
    if path.suffix.lower() != ".png":
        return b"<!-- " + mark + b" -->\n"
    return _chunk(b"tEXt", b"Comment\0" + mark) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def marked(path: Path, picture: bytes) -> bytes:
    """A PNG or an SVG, as the frame that is to be called `path`."""
    body = picture[:-_PNG_END] if path.suffix.lower() == ".png" else picture
    return body + _ending(path, body)


def _is_frame(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    whole, length = path.read_bytes(), len(_ending(path, b""))
    return whole[-length:] == _ending(path, whole[:-length])


def stale_frames(path: Path, fresh: list[Path]) -> list[Path]:
    """The frames of an earlier sequence called `path` that the fresh ones do not replace."""
    numbered = re.compile(rf"{re.escape(path.stem)}-[0-9]{{2,4}}{re.escape(path.suffix)}")
    names, stale = {each.name for each in fresh}, []
    with suppress(OSError):  # what cannot be read cannot be shown to be ours
        for each in sorted(path.parent.iterdir()):
            with suppress(OSError):
                if numbered.fullmatch(each.name) and each.name not in names and _is_frame(each):
                    stale.append(each)
    return stale


def clear_stale_frames(path: Path, fresh: list[Path]) -> None:
    for each in stale_frames(path, fresh):
        with suppress(OSError):  # the new sequence is whole, whatever becomes of these
            each.unlink()
