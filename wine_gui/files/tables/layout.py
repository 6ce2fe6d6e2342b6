"""Finds the table in a grid: its header, and the rows under it that are not part of it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import VALUES, Holds, holdings
from wine_gui.files.tables.grid import SPACES, Cells, Grid, Row, as_text, rows_left_out
from wine_gui.refusal import Refusal

_TOP = 100  # rows in which the header is looked for
_TITLES = 10  # and those in which it may be one of years


@dataclass
class Layout:
    header: list[str] | None
    captions: list[str]  # the row of units under the header
    rows: Cells  # all those under the header
    numbers: list[int]  # each row's, as a spreadsheet shows it
    passed: dict[int, str] = field(default_factory=dict)  # why a row is no bottle, by its place
    notes: list[str] = field(default_factory=list)


def upright(grid: Grid) -> Grid:
    """A textbook prints a table of two or three quantities sideways, a quantity to a row."""
    height = len(grid.numbers)
    if height not in (2, 3) or not 2 * height < grid.width <= _TOP:
        return grid
    for first, *rest in map(holdings, grid.cells.tolist()):
        if first in (Holds.NUMBER, Holds.BLANK) or set(rest) != {Holds.NUMBER}:
            return grid
    turned = Grid(enumerate(grid.cells.T.tolist(), 1), grid.separator, grid.sheet)
    turned.notes = [*grid.notes, "The table runs sideways, so its rows were made columns."]
    return turned


def lay_out(grid: Grid) -> Layout:
    if not grid.numbers:
        raise Refusal("The table is empty.")
    if grid.width < 2:
        raise Refusal(
            "The table has one column. It needs a price and at least one trait, "
            "with commas, semicolons, tabs or spaces between them."
        )
    width, rows = grid.width, grid.cells[:_TOP].tolist()
    top = [holdings(row) for row in rows]
    for row, holds in zip(rows[:_TITLES], top, strict=False):
        if _names_years(row, holds):
            holds[:] = [Holds.WORD if each is Holds.NUMBER else each for each in holds]
            break
    numeric = [_is_numeric(column) for column in zip(*top, strict=True)]
    at = _header_row(rows, top, numeric)
    start = next((index for index, row in enumerate(top) if _filled(row) > 1), 0)
    first = start if at is None else at + 1
    if first == len(grid.numbers):
        raise Refusal("The table has a header but no rows below it.")
    layout = Layout(None, [""] * width, grid.cells[first:], grid.numbers[first:])
    if above := grid.numbers[: start if at is None else at]:
        layout.notes.append(rows_left_out(range(above[0], above[-1] + 1), "above the table"))
    if at is None:
        layout.notes.append("The table has no header, so its columns are named by their letters.")
        _pass_over_ragged(layout, grid, grid.lengths[first] if grid.separator in SPACES else width)
        return layout
    layout.header = [as_text(cell) for cell in rows[at]]
    if all(len(name) > 2 and name[0] == name[-1] == "'" for name in layout.header):
        layout.header = [name[1:-1] for name in layout.header]
    named = grid.lengths[at]
    if named == width - 1 and _has_row_names(layout, grid.separator):
        layout.header, named = ["", *layout.header[:-1]], width
        layout.notes.append(
            "The header is one cell short, as R writes it: column A names the rows."
        )
    # A file that was put together from several can repeat its header.
    again = np.flatnonzero((layout.rows == grid.cells[at]).all(axis=1))
    layout.passed = dict.fromkeys(again.tolist(), "the header again")
    if first < len(top) and _is_units(top[first], numeric):
        layout.captions = [as_text(cell) for cell in rows[first]]
        layout.passed[0] = "units of measure"
    _pass_over_ragged(layout, grid, named)
    return layout


def _pass_over_ragged(layout: Layout, grid: Grid, width: int) -> None:
    """Rows that would be read shifted."""
    lengths = grid.lengths[-len(layout.rows) :]
    if grid.separator in SPACES:
        why = f"more or fewer cells than {width}, and spaces do not show which is which"
        ragged = [place for place, length in enumerate(lengths) if length != width]
    else:
        why = f"more cells than the header's {width}; a cell that holds the separator needs quotes"
        beyond = layout.rows[:, width:].tolist() if width < grid.width else []
        ragged = [place for place, cells in enumerate(beyond) if any(map(as_text, cells))]
    if len(ragged) * 2 >= len(lengths):
        raise Refusal(f"Row {layout.numbers[ragged[0]]} has {why}.")
    layout.passed = dict.fromkeys(ragged, why) | layout.passed


def _has_row_names(layout: Layout, separator: str) -> bool:
    """R gives its row names no header cell. Unquoted decimal commas make rows too long as well."""
    names, last = layout.rows[:, 0].tolist(), layout.rows[:, -1].tolist()
    first = labels.key(layout.header[0]) if layout.header else ""
    if len(set(names)) < max(len(names), 2) or "" in last:
        return False
    if names == [str(number + 1) for number in range(len(names))]:
        return True
    if separator in SPACES and all(as_text(name).isdigit() for name in names):
        return True
    has_own = labels.NAME.fullmatch(first) or labels.NAME_LIKE.fullmatch(first)
    return not has_own and Holds.NUMBER not in holdings(names[:_TOP])


def _names_years(row: Row, holds: list[Holds]) -> bool:
    """As in “Country, 2019, 2020, 2021”."""
    texts = [as_text(cell) for cell, its in zip(row, holds, strict=True) if its is Holds.NUMBER]
    if len(texts) < 3 or not all(re.fullmatch(r"(19|20)\d\d", text) for text in texts):
        return False
    return {abs(int(later) - int(earlier)) for earlier, later in pairwise(texts)} in (
        {1},
        {5},
        {10},
    )


def _filled(row: list[Holds]) -> int:
    return len(row) - row.count(Holds.BLANK)


def _is_numeric(column: tuple[Holds, ...]) -> bool:
    """From its first value down, values are at least as common as words."""
    first = next((index for index, holds in enumerate(column) if holds in VALUES), None)
    if first is None:
        return False
    return sum(holds in VALUES for holds in column) >= column[first:].count(Holds.WORD)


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
    if any(holds in VALUES for holds in row):
        return False
    words = [
        is_numeric for holds, is_numeric in zip(row, numeric, strict=True) if holds is Holds.WORD
    ]
    # A name and one stray word are a bottle.
    return sum(words) > 1 or words == [True]
