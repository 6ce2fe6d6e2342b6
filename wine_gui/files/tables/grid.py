"""Rows of cells, as any kind of file gives them, and the names of places in them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wine_gui import limits
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal

Cell = str | float  # only a workbook knows that a cell is a number
Row = list[Cell] | list[str]
Cells = NDArray[Any]

SPACES = ("  ", " ")  # as separators: a run of at least so many

# A table may hold more than its lesson does: titles, names, columns to leave out.
ROWS = limits.BOTTLES + 1_000
COLUMNS = 1_000
CELLS = limits.UNITS + 10 * limits.BOTTLES

_ROWS_NAMED = 15
_BLOCK = 256  # rows that are Python's own objects at any one time
TEXT = np.dtypes.StringDType()  # takes a quarter of the room of Python's strings


class Grid:
    """The rows that hold something, each with the number that a spreadsheet shows for it."""

    def __init__(
        self, rows: Iterable[tuple[int, Row]] = (), separator: str = "", sheet: str = ""
    ) -> None:
        self.separator, self.sheet = separator, sheet
        self.notes: list[str] = []
        self.numbers: list[int] = []
        self.lengths: list[int] = []  # how many cells each row was written with
        self.width = 0
        kind = TEXT if separator else np.dtype(object)
        filled, blocks = self._filled(rows), [np.empty((0, 0), kind)]
        while block := list(islice(filled, _BLOCK)):
            check_extent(len(self.numbers), self.width)
            blocks.append(np.array([_at_width(row, self.width) for row in block], kind))
        self.cells: Cells = np.concatenate([_widened(cells, self.width) for cells in blocks])

    def _filled(self, rows: Iterable[tuple[int, Row]]) -> Iterator[Row]:
        for number, row in rows:
            if not any(row) and row.count("") == len(row):  # a number 0 is something
                continue
            self.numbers.append(number)
            self.lengths.append(len(row))
            if len(row) > self.width:
                ends = (end for end in range(len(row), self.width, -1) if row[end - 1] != "")
                self.width = next(ends, self.width)
                check_extent(0, self.width)
                row = row[: self.width]  # some programs write thousands of separators
            yield row


def _widened(cells: Cells, width: int) -> Cells:
    blanks = np.full((len(cells), width - cells.shape[1]), "", cells.dtype)
    return np.hstack([cells, blanks]) if blanks.shape[1] else cells


def _at_width(row: Row, width: int) -> Row:
    return row if len(row) == width else [*row, *[""] * width][:width]


def check_extent(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise Refusal(f"The table is past the limit of {limits.BOTTLES:,} bottles, one a row.")
    if columns > COLUMNS:
        raise Refusal(
            f"{columns:,} columns is past the limit of {COLUMNS:,}, "
            f"of which {limits.TRAITS} can be traits."
        )
    if rows * columns > CELLS:
        raise Refusal(f"The table is past the limit of {limits.UNITS:,} units (bottles × traits).")


def letters(column: int) -> str:
    """A, B, … Z, AA, for columns counted from 0."""
    rest, last = divmod(column, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


def as_text(cell: Cell) -> str:
    if not isinstance(cell, str):
        return f"{cell:.15g}"
    return cell.strip() if cell.isprintable() else tidy(cell)


def quoted(cell: Cell) -> str:
    text = as_text(cell)
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def listed(items: Iterable[object], count: int, most: int = 10) -> str:
    """The first few of so many items."""
    shown = [str(item) for _, item in zip(range(most), items, strict=False)]
    return ", ".join(shown) + (f" and {count - most:,} more" if count > most else "")


def rows_named(numbers: Sequence[int]) -> str:
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"rows {numbers[0]} to {numbers[-1]}"
    if len(numbers) > _ROWS_NAMED:
        return f"{len(numbers):,} rows ({listed(numbers, len(numbers), 5)})"
    rows = "row" if len(numbers) == 1 else "rows"
    return f"{rows} {listed(numbers, len(numbers), _ROWS_NAMED)}"


def rows_left_out(numbers: Sequence[int], why: str) -> str:
    return f"Left out {rows_named(numbers)}: {why}."
