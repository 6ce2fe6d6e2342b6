"""Lesson files: a lesson, its pinned runs and the position, as readable JSON."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wine_gui import limits
from wine_gui.files.atomic import replacing
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import BottleRecord, LessonRecord, from_record, to_record
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal

SUFFIX = ".winelesson"
_FORMAT, _VERSION = "winelesson", 1
_LIMIT = f"the limit of {limits.FILE_BYTES // 10**6} MB"
_ROOMY = 100_000  # units; past this, the spaces in a row would only fill up the file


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


def save(path: Path, saved: Saved) -> None:
    lesson = saved.lesson
    fields = {
        "format": _line(_FORMAT),
        "version": _line(_VERSION),
        "lesson": _lesson_text(lesson, 1),
    }
    if saved.pins:
        pins = [_lesson_text(pin, 2, pin.bottles == lesson.bottles) for pin in saved.pins]
        fields["pinned"] = _block(b"[]", pins, 1)
    if saved.position > 0:
        fields["position"] = _line(int(saved.position))
    data = _object(fields, 0) + b"\n"
    if len(data) > limits.FILE_BYTES:  # it could not be opened again
        raise Refusal(
            f"Cannot write “{path}”: it would be past {_LIMIT}. "
            "Remove some pinned runs, bottles or traits."
        )
    with replacing(path) as draft:
        draft.write_bytes(data)


def _line(value: object, roomy: bool = True) -> bytes:
    line = msgspec.json.encode(value)
    return msgspec.json.format(line, indent=0) if roomy else line


def _block(brackets: bytes, lines: list[bytes], depth: int) -> bytes:
    if not lines:
        return brackets
    outer = b"\n" + b"  " * depth
    inner = outer + b"  "
    return b"".join([brackets[:1], inner, (b"," + inner).join(lines), outer, brackets[1:]])


def _object(fields: dict[str, bytes], depth: int) -> bytes:
    return _block(b"{}", [_line(name) + b": " + text for name, text in fields.items()], depth)


def _lesson_text(lesson: Lesson, depth: int, shares_bottles: bool = False) -> bytes:
    """A field a line, and in the lists a trait or a bottle a line."""
    record = to_record(lesson.but(bottles=lesson.bottles.take([])) if shares_bottles else lesson)
    roomy = lesson.units.size <= _ROOMY
    fields = {
        name: _block(b"[]", [_line(row, roomy) for row in value], depth + 1)
        if isinstance(value, list)
        else _line(value)
        for name, value in msgspec.structs.asdict(record).items()
    }
    if shares_bottles:
        del fields["bottles"]
    return _object(fields, depth)


def load(path: Path) -> Saved:
    try:
        file = _parse(_read(path))
        lesson = from_record(file.lesson)
        pins = tuple(_pin(pin, number, lesson) for number, pin in enumerate(file.pinned, 1))
        return Saved(lesson, pins, file.position)
    except OSError as error:
        raise Refusal(f"Cannot open “{path}”: {error.strerror}.") from error
    except Refusal as refusal:
        raise Refusal(tidy(f"Cannot open “{path}”: {refusal}")) from None


def _read(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"It is past {_LIMIT}.")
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


def _pin(record: _Pin, number: int, lesson: Lesson) -> Lesson:
    try:
        if record.bottles is not None:
            return from_record(record)
        return from_record(msgspec.structs.replace(record, bottles=[])).but(bottles=lesson.bottles)
    except Refusal as refusal:
        raise Refusal(f"Pinned run {number}: {refusal}") from None
