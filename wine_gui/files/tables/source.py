"""A file's bytes, or pasted cells, and the choices they offer: sheets or an encoding."""

from dataclasses import dataclass, field
from pathlib import Path

from wine_gui import limits
from wine_gui.files.tables import delimited, encodings, workbook
from wine_gui.files.tables.grid import Grid, quoted
from wine_gui.model.values import tidy
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods")


@dataclass(frozen=True)
class Source:
    title: str
    data: bytes
    sheets: dict[str, str] = field(default_factory=dict)  # a workbook's, and why one is unreadable
    encoding: str = ""  # text's
    separator: str = ""  # where it is known without a look at the text

    def grid(self, sheet: str | None, encoding: str | None, progress: Progress) -> Grid:
        if self.sheets:
            grid = workbook.read(self.data, self.sheets, sheet, progress)
            if len(self.sheets) > 1:
                grid.notes.append(
                    f"Read the sheet {quoted(grid.sheet)}, one of {len(self.sheets)}."
                )
            return grid
        text = encodings.decoded(self.data, encoding or self.encoding)
        grid = delimited.read(text, self.separator, progress)
        grid.notes += self.doubts(encoding)
        return grid

    def doubts(self, chosen: str | None) -> list[str]:
        """What to say of its encoding, unless someone chose one."""
        return [] if chosen or self.sheets else encodings.doubts(self.encoding)


def open_source(source: Path | str) -> Source:
    """A str is pasted cells."""
    if isinstance(source, str):
        data = _within_limit(source[: limits.FILE_BYTES + 1].encode(errors="replace"))
        return Source(
            "Pasted cells", data, encoding="utf-8", separator="\t" if "\t" in source else ""
        )
    try:
        with source.open("rb") as file:
            data = _within_limit(file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror}.") from None
    title = tidy(source.stem)[: limits.NAME_LENGTH]
    if data.startswith((workbook.ZIP, workbook.XLS)):
        return Source(title, data, sheets=workbook.sheets(data))
    return Source(title, data, encoding=encodings.detected(data))


def _within_limit(data: bytes) -> bytes:
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"The file is past the limit of {limits.FILE_BYTES // 10**6} MB.")
    return data
