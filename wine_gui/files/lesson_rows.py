"""Reads the long lists of bottles in a lesson file a piece at a time.

Parsed whole, the largest lesson would take a gigabyte and stop the window for seconds. JSON has no
line breaks inside strings, so a list with a bottle a line can be cut between any two lines.
"""

import os
import re
from typing import BinaryIO

import msgspec
import numpy as np

from wine_gui import limits
from wine_gui.model.bottles import Bottles
from wine_gui.model.record import BottleRecord, bottles_of
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

_PIECE = 1_000_000
# A unit takes at most 25 bytes, a character of a name 4, and the rest of a bottle's line 100.
LESSON_BYTES = (1 + limits.PINS) * (
    25 * limits.UNITS + (4 * limits.NAME_LENGTH + 100) * limits.BOTTLES + 10 * _PIECE
)
_OPENING = re.compile(rb'"bottles": \[(?=(\r?\n))')
_CLOSING = re.compile(rb"\n *\]")


def lift(file: BinaryIO, progress: Progress) -> tuple[bytes, dict[str, Bottles]]:
    """The file with a stand-in bottle for each long list, and the lists by the stand-ins' names.

    Lines keep their numbers. A list laid out otherwise, or faulty, stays for the parser to judge.
    """
    size = os.fstat(file.fileno()).st_size
    if size > LESSON_BYTES:
        raise Refusal(f"It is past the limit of {LESSON_BYTES // 10**6} MB.")
    rest, lists = bytearray(), {}
    tries = 1 + limits.PINS if size > _PIECE else 0
    while piece := file.read(_PIECE) + file.readline(_PIECE):
        opening = _OPENING.search(piece) if tries else None
        rest += piece[: opening.end()] if opening else piece
        if len(rest) > limits.FILE_BYTES:
            raise Refusal(
                f"It is damaged or rearranged, and past the limit of "
                f"{limits.FILE_BYTES // 10**6} MB for a file not laid out as Wine Weights saves it."
            )
        if opening:
            tries -= 1
            start = file.seek(opening.end() - len(piece), os.SEEK_CUR)
            try:
                bottles, lines = _list(file, opening[1], lambda at: progress(at / size))
            except (msgspec.DecodeError, ValueError, Refusal):
                file.seek(start)
            else:
                name = os.urandom(16).hex()
                lists[name] = bottles
                rest += msgspec.json.encode(BottleRecord(name, [], 0)) + b"\n" * lines
    return bytes(rest), lists


def _list(file: BinaryIO, newline: bytes, reached: Progress) -> tuple[Bottles, int]:
    """The bottles up to the closing bracket, and how many lines they take."""
    parts: list[Bottles] = []
    count = lines = 0
    closing = None
    while not closing:
        reached(file.tell())
        piece = file.read(_PIECE)
        closing = _CLOSING.search(piece)
        if closing and not parts:
            raise ValueError("The list is short enough to stay.")
        end = closing.start() if closing else piece.rindex(b"," + newline)
        file.seek(end + (not closing) - len(piece), os.SEEK_CUR)
        rows = msgspec.json.decode(b"[%b]" % piece[:end], type=list[BottleRecord])
        if not rows:
            raise ValueError("A comma has no bottle after it.")
        count, lines = count + len(rows), lines + piece.count(b"\n", 0, end)
        limits.check_size(count, len(rows[0].units))
        parts.append(bottles_of(rows, len(rows[0].units)))
    units = np.concatenate([part.units for part in parts])
    prices = np.concatenate([part.prices for part in parts])
    names = [name for part in parts for name in part.names]
    examples = np.concatenate([part.examples for part in parts])
    parts.clear()  # before the units are copied once more
    return Bottles(units, prices, names, examples), lines
