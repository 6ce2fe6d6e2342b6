"""Finds the table in a grid: its header, and the rows around it that are not bottles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds, holdings
from wine_gui.files.tables.footers import label_of, why_footer
from wine_gui.files.tables.grid import Cell, Grid, Row, as_text, rows_left_out
from wine_gui.files.tables.packed import BLOCK, Packed
from wine_gui.progress import Progress
from wine_gui.refusal import Refusal

_TOP = 100  # rows in which the header is looked for
_VALUES = (Holds.NUMBER, Holds.YES, Holds.NO)


@dataclass
class Layout:
    header: list[str] | None
    units: list[str]
    columns: list[Packed[Cell]]
    numbers: list[int]
    notes: list[str]


def lay_out(grid: Grid, progress: Progress) -> Layout:
    """This uses up the grid's rows."""
    if not grid.rows:
        raise Refusal("The table is empty.")
    if grid.width < 2:
        raise Refusal(
            "The table has one column. It needs a price and at least one trait, "
            "with commas, semicolons or tabs between them."
        )

    def padded(row: Row) -> Row:
        return row if len(row) == grid.width else (row + [""] * grid.width)[: grid.width]

    top_rows = list(islice(grid.rows, _TOP))
    top = [holdings(padded(row)) for row in top_rows]
    numeric = [_is_numeric(column) for column in zip(*top, strict=True)]
    at = _header_row(top_rows, top, numeric)
    skipped: dict[str, list[int]] = defaultdict(list)
    header, units = None, [""] * grid.width
    first = next((index for index, row in enumerate(top) if _filled(row) > 1), 0)
    skipped["above the table"] = grid.numbers[: first if at is None else at]
    if at is not None:
        header, first = [as_text(cell) for cell in padded(top_rows[at])], at + 1
        if first < len(top) and _is_units(top[first], numeric):
            units = [as_text(cell) for cell in padded(top_rows[first])]
            skipped["units of measure"].append(grid.numbers[first])
            first += 1
    head = [] if at is None else top_rows[at]
    named = len(head) or grid.width
    below = islice(grid.rows, first, None)
    if header and named == grid.width - 1 and _counts_rows(below, grid.width):
        header, named = ["", *header[:-1]], grid.width  # R gives its row numbers no header cell

    columns: list[Packed[Cell]] = [Packed() for _ in range(grid.width)]
    rows: list[Row] = []  # the last ones, which may yet turn out to be a footer
    numbers: list[int] = []
    long = []

    def settle(count: int) -> None:
        for column, cells in zip(columns, zip(*rows[:count], strict=True), strict=True):
            column.extend(cells)
        del rows[:count]

    for row, number in islice(zip(grid.rows.drain(), grid.numbers, strict=True), first, None):
        if len(rows) == BLOCK + 2 * _TOP:
            progress(len(numbers) / len(grid.numbers))
            settle(BLOCK)
        label = label_of(row)
        if label is None:
            continue
        if labels.TOTAL.fullmatch(label):
            skipped["totals"].append(number)
        elif row == head:
            skipped["the header again"].append(number)
        elif len(row) > named and any(map(as_text, row[named:])):
            long.append(number)
        else:
            rows.append(padded(row))
            numbers.append(number)
    if long:
        why = f"more cells than the header's {named}; a cell that holds the separator needs quotes"
        if len(long) >= len(numbers):
            raise Refusal(f"Row {long[0]} has {why}.")
        skipped[why] = long
    for _ in range(_TOP):
        if len(rows) < 2 or not (why := why_footer(columns, rows)):
            break
        rows.pop()
        skipped[why].insert(0, numbers.pop())
    if not rows:
        raise Refusal("The table has a header but no rows below it.")
    last_label = label_of(rows[-1]) or ""
    settle(len(rows))
    notes = [rows_left_out(found, why) for why, found in skipped.items() if found]
    if labels.SUMMARY_LIKE.fullmatch(last_label):
        notes.append(
            f"Row {numbers[-1]} is named like a summary, but is kept: its numbers are not one."
        )
    return Layout(header, units, columns, numbers, notes)


def _filled(row: list[Holds]) -> int:
    return len(row) - row.count(Holds.BLANK)


def _is_numeric(column: tuple[Holds, ...]) -> bool:
    """From its first value down, values are at least as common as words."""
    first = next((index for index, holds in enumerate(column) if holds in _VALUES), None)
    if first is None:
        return False
    return sum(holds in _VALUES for holds in column) >= column[first:].count(Holds.WORD)


def _header_row(rows: list[Row], top: list[list[Holds]], numeric: list[bool]) -> int | None:
    """The row that names the price, or else has the most words above columns of numbers."""
    best, found = (False, 0, 0), None
    widest = max(map(_filled, top))
    for index, row in enumerate(top):
        if _filled(row) < 2:
            continue
        # x, y and n are also good names for columns.
        words = sum(
            is_numeric and holds not in (Holds.NUMBER, Holds.BLANK, Holds.MISSING)
            for holds, is_numeric in zip(row, numeric, strict=True)
        )
        priced = any(labels.is_price(as_text(cell)) for cell in rows[index])
        if Holds.NUMBER in row and not priced:
            words = sum(n and h is Holds.WORD for h, n in zip(row, numeric, strict=True))
            if not words and _filled(row) * 2 > widest and (found is not None or index > 5):
                break
        score = (priced, words, _filled(row))
        if (priced or words or not any(numeric)) and score > best:
            best, found = score, index
    # One stray word far down a table with no header is not its header.
    above = top[: found or 0]
    if not best[0] and sum(Holds.NUMBER in row and _filled(row) == widest for row in above) > 1:
        return None
    return found


def _is_units(row: list[Holds], numeric: list[bool]) -> bool:
    if any(holds in _VALUES for holds in row):
        return False
    words = [
        is_numeric for holds, is_numeric in zip(row, numeric, strict=True) if holds is Holds.WORD
    ]
    # A name and one stray word are a bottle.
    return sum(words) > 1 or words == [True]


def _counts_rows(rows: Iterable[Row], width: int) -> bool:
    number = 0
    for number, row in enumerate(rows, 1):
        if len(row) < width or row[0] != str(number):
            return False
    return number > 1
