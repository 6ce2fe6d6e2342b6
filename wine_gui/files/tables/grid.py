"""Rows of cells, as any kind of file gives them, and the names of places in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from wine_gui import limits
from wine_gui.model.values import tidy
from wine_gui.refusal import Refusal

Cell = str | float  # only a workbook knows that a cell is a number
Row = tuple[Cell, ...]  # the garbage collector skips a tuple of text, but visits every list

NOT_A_TABLE = "This is not a table of text, nor an XLSX, XLS or ODS workbook."
SPACES = ("  ", " ")  # as separators: a run of at least so many

# A table may hold more than its lesson does: titles, names, columns to leave out.
ROWS = limits.BOTTLES + 1_000
COLUMNS = 1_000
CELLS = limits.UNITS + 10 * limits.BOTTLES

_ROWS_NAMED = 15


@dataclass
class Grid:
    """The rows that hold something, each with the number that a spreadsheet shows for it."""

    rows: list[Row] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    separator: str = ""
    sheet: str = ""
    width: int = 0
    notes: list[str] = field(default_factory=list)

    def add(self, number: int, row: Sequence[Cell]) -> None:
        if not any(row) and row.count("") == len(row):  # a number 0 is something
            return
        self.numbers.append(number)
        if len(row) > self.width:
            self.width = next(
                (end for end in range(len(row), self.width, -1) if row[end - 1] != ""), self.width
            )
        # Some programs write thousands of trailing separators.
        self.rows.append(tuple(row[: self.width + 1]))
        check_extent(len(self.numbers), self.width)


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
    return tidy(cell) if isinstance(cell, str) else f"{cell:.15g}"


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
