"""Lesson files: a lesson, its pinned runs and the position, as readable JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wine_gui import limits
from wine_gui.files.atomic import replacing
from wine_gui.files.lesson_rows import lift
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import BottleRecord, LessonRecord, bottle_records, from_record, outline
from wine_gui.model.values import tidy
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal

SUFFIX = ".winelesson"
_FORMAT, _VERSION = "winelesson", 2  # version 1 is version 2 without `unseen` and `against`
_AT_ONCE = 250  # bottles
_ROOMY = 100_000  # units; past this, the spaces in a row would only fill up the file

Pieces = Iterable[bytes]  # text that is written as it is made


@dataclass(frozen=True)
class Saved:
    lesson: Lesson
    pins: tuple[Lesson, ...] = ()
    position: int = 0

    def __post_init__(self) -> None:
        if len(self.pins) > limits.PINS:
            raise Refusal(f"{len(self.pins)} pinned runs is past the limit of {limits.PINS}.")


class _Label(msgspec.Struct):
    """What every version begins with."""

    format: Any = None
    version: Any = None


class _Pin(LessonRecord, kw_only=True):
    bottles: list[BottleRecord] | None = None  # type: ignore[assignment]


class _File(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]
    lesson: LessonRecord
    pinned: list[_Pin] = []
    position: Annotated[int, msgspec.Meta(ge=0)] = 0


def is_lesson_file(path: Path) -> bool:
    """By its name; anything else is taken for a table."""
    return path.name.lower().endswith(SUFFIX)


def save(path: Path, saved: Saved, progress: Progress = unwatched) -> None:
    lesson, share = saved.lesson, 1 / (1 + len(saved.pins))
    fields: dict[str, Pieces] = {
        "format": [_line(_FORMAT)],
        "version": [_line(_VERSION)],
        "lesson": _lesson_text(lesson, 1, part(progress, 0, share)),
    }
    if saved.pins:
        pins = (
            _lesson_text(
                pin, 2, part(progress, n * share, (n + 1) * share), pin.bottles == lesson.bottles
            )
            for n, pin in enumerate(saved.pins, 1)
        )
        fields["pinned"] = _block(b"[]", pins, 1)
    if saved.position > 0:
        fields["position"] = [_line(int(saved.position))]
    with replacing(path) as draft, draft.open("wb", buffering=2**20) as file:
        file.writelines(_object(fields, 0))
        file.write(b"\n")


def _line(value: object, roomy: bool = True) -> bytes:
    line = msgspec.json.encode(value)
    return msgspec.json.format(line, indent=0) if roomy else line


def _block(brackets: bytes, lines: Iterable[Pieces], depth: int) -> Pieces:
    outer = b"\n" + b"  " * depth
    comma = b""
    yield brackets[:1]
    for line in lines:
        yield comma + outer + b"  "
        yield from line
        comma = b","
    yield outer + brackets[1:] if comma else brackets[1:]


def _object(fields: dict[str, Pieces], depth: int) -> Pieces:
    return _block(b"{}", (chain([_line(name), b": "], fields[name]) for name in fields), depth)


def _lesson_text(
    lesson: Lesson, depth: int, progress: Progress, shares_bottles: bool = False
) -> Pieces:
    """A field a line, and in the lists a trait or a bottle a line."""
    roomy = lesson.units.size <= _ROOMY

    def listing(rows: Iterable[object]) -> Pieces:
        return _block(b"[]", ([_line(row, roomy)] for row in rows), depth + 1)

    def bottles() -> Iterator[BottleRecord]:
        for first in range(0, len(lesson.bottles), _AT_ONCE):
            progress(first / len(lesson.bottles))
            yield from bottle_records(lesson.bottles, slice(first, first + _AT_ONCE))

    fields = {
        name: listing(value) if isinstance(value, list) else [_line(value)]
        for name, value in msgspec.structs.asdict(outline(lesson)).items()
        if name not in ("bottles", "unseen")
    }
    if not shares_bottles:
        fields["bottles"] = listing(bottles())
    if len(lesson.unseen):
        fields["unseen"] = listing(bottle_records(lesson.unseen, slice(None)))
    return _object(fields, depth)


def load(path: Path, progress: Progress = unwatched) -> Saved:
    try:
        with path.open("rb") as opened:
            data, lists = lift(opened, progress)
        file = _parse(_text(data))
        lesson = _lesson(file.lesson, lists)
        pins = tuple(_pin(pin, number, lesson, lists) for number, pin in enumerate(file.pinned, 1))
        return Saved(lesson, pins, file.position)
    except OSError as error:
        raise Refusal(f"Cannot open “{path}”: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(tidy(f"Cannot open “{path}”: {refusal}")) from None


def _text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"Line {line} is not Unicode text. If this is a lesson file, save it as UTF-8."
        ) from None


def _parse(text: str) -> _File:
    if not text.lstrip().startswith("{"):
        raise Refusal("It is not a lesson file." if text.strip() else "It is empty.")
    try:
        label = msgspec.json.decode(text, type=_Label)
        if label.format != _FORMAT:
            raise Refusal(f'It is not a lesson file: it has no "format": "{_FORMAT}".')
        if isinstance(label.version, int) and label.version > _VERSION:
            raise Refusal(
                f"It comes from a newer Wine Weights (file version {label.version}; "
                f"this one reads up to {_VERSION}). Update the app to open it."
            )
        return msgspec.json.decode(text, type=_File)
    except RecursionError:
        raise Refusal("It is damaged: its brackets are nested too deeply.") from None
    except msgspec.DecodeError as error:
        raise Refusal(f"It is damaged: {_in_lines(str(error), text)[:300]}.") from None


def _in_lines(message: str, text: str) -> str:
    """A text editor shows lines, not bytes."""

    def line(match: re.Match[str]) -> str:
        return f"(line {len(text.encode()[: int(match[1]) + 1].splitlines())})"

    return re.sub(r"\(byte (\d+)\)$", line, message)


def _lesson(record: LessonRecord, lists: dict[str, Bottles]) -> Lesson:
    return from_record(record, lists.get(record.bottles[0].name) if record.bottles else None)


def _pin(record: _Pin, number: int, lesson: Lesson, lists: dict[str, Bottles]) -> Lesson:
    try:
        if record.bottles is None:
            return from_record(record, lesson.bottles)
        return _lesson(record, lists)
    except Refusal as refusal:
        raise Refusal(f"Pinned run {number}: {refusal}") from None
