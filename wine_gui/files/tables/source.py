"""A file's bytes, or pasted cells, and the choices they offer: sheets or an encoding."""

from dataclasses import dataclass
from pathlib import Path

from wine_gui import limits
from wine_gui.files.tables import delimited, workbook
from wine_gui.files.tables.grid import Grid
from wine_gui.model.values import tidy
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods")


@dataclass(frozen=True)
class Source:
    title: str
    data: bytes
    sheets: tuple[str, ...] = ()  # a workbook's
    encoding: str = ""  # text's
    separator: str = ""  # where it is known without a look at the text

    def grid(self, sheet: str | None, encoding: str | None, progress: Progress) -> Grid:
        if self.sheets:
            return workbook.read(self.data, self.sheets, sheet, progress)
        return delimited.read(self.data, encoding or self.encoding, self.separator, progress)


def open_source(source: Path | str) -> Source:
    """A str is pasted cells."""
    if isinstance(source, str):
        data = _within_limit(source[: limits.FILE_BYTES + 1].encode(errors="replace"))
        return Source(
            "Pasted cells", data, encoding="utf_8", separator="\t" if "\t" in source else ""
        )
    try:
        with source.open("rb") as file:
            data = _within_limit(file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None
    title = tidy(source.stem)[: limits.NAME_LENGTH]
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("This workbook is an old .xls or has a password. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return Source(title, data, sheets=workbook.sheets(data))
    return Source(title, data, encoding=delimited.encoding_of(data))


def _within_limit(data: bytes) -> bytes:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The file is past the limit of {limits.FILE_BYTES // 10**6} MB.")
    return data
