"""Lesson files: a lesson, its pinned runs and the position, as readable JSON."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec

from wine_gui import limits
from wine_gui.files.atomic import replacing
from wine_gui.model.bottles import Bottles
from wine_gui.model.lesson import Lesson
from wine_gui.model.record import BottleRecord, LessonRecord, from_record, to_record
from wine_gui.model.values import tidy
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal

SUFFIX = ".winelesson"
_FORMAT, _VERSION = "winelesson", 2  # version 1 is version 2 without `unseen` and `against`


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
    version: float = 0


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
    lesson = saved.lesson
    file: dict[str, object] = {"format": _FORMAT, "version": _VERSION, "lesson": _fields(lesson)}
    if saved.pins:
        file["pinned"] = [_fields(pin, lesson.bottles) for pin in saved.pins]
    if saved.position > 0:
        file["position"] = int(saved.position)
    progress(0.3)
    text = _laid_out(file, b"\n") + b"\n"
    progress(0.7)
    with replacing(path) as draft:
        draft.write_bytes(text)
        progress(1)  # the last chance to cancel


def _fields(lesson: Lesson, known: Bottles | None = None) -> dict[str, object]:
    fields = msgspec.structs.asdict(to_record(lesson))
    if lesson.bottles == known:
        del fields["bottles"]
    if not len(lesson.unseen):
        del fields["unseen"]
    return fields


def _laid_out(value: object, margin: bytes) -> bytes:
    """A field, a trait or a bottle a line; msgspec's own indenting gives every unit one."""
    inner = margin + b"  "
    if isinstance(value, dict):
        lines = (b'"%b": %b' % (name.encode(), _laid_out(value[name], inner)) for name in value)
        return b"{%b%b%b}" % (inner, (b"," + inner).join(lines), margin)
    if isinstance(value, list) and isinstance(value[0] if value else None, dict):
        lines = (_laid_out(each, inner) for each in value)
        return b"[%b%b%b]" % (inner, (b"," + inner).join(lines), margin)
    line = msgspec.json.format(msgspec.json.encode(value), indent=0)
    if isinstance(value, list) and value:
        # Inside a text a quotation mark is escaped, so this can only be the start of a row.
        rows = line[1:-1].replace(b', {"name": ', b',%b{"name": ' % inner)
        return b"[%b%b%b]" % (inner, rows, margin)
    return line


def load(path: Path, progress: Progress = unwatched) -> Saved:
    try:
        if path.stat().st_size > limits.LESSON_BYTES:
            raise Refusal(f"It is past the limit of {limits.LESSON_BYTES // 10**6:,} MB.")
        file = _parse(_text(path.read_bytes()))
        progress(0.5)
        lesson = from_record(file.lesson)
        pins = tuple(_pin(pin, number, lesson) for number, pin in enumerate(file.pinned, 1))
        progress(1)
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
        cause = "It is not a lesson file, which begins with “{”."
        raise Refusal(cause if text.strip() else "It is empty.")
    try:
        label = msgspec.json.decode(text, type=_Label, strict=False)
        if label.format != _FORMAT:
            raise Refusal(f'It is not a lesson file: it has no "format": "{_FORMAT}".')
        if label.version > _VERSION:
            raise Refusal(
                f"It comes from a newer Wine Weights (file version {label.version:g}; "
                f"this one reads up to {_VERSION}). Update the app to open it."
            )
        # Not strict, since other programs write 200.0 or "200" for 200.
        return msgspec.json.decode(text, type=_File, strict=False)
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
        return from_record(record, lesson.bottles if record.bottles is None else None)
    except Refusal as refusal:
        raise Refusal(f"Pinned run {number}: {refusal}") from None
