"""Rows that speak of other rows: named like a statistic, and holding that statistic."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

import numpy as np

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds
from wine_gui.files.tables.columns import Column
from wine_gui.files.tables.grid import as_text
from wine_gui.model.values import Flags, Floats, Ints

# By `labels.summary_named`. A spreadsheet's total row averages some of its columns.
_STATISTICS: dict[str, list[Callable[[Floats], Any]]] = {
    "sum": [np.sum, np.mean, len],
    "mean": [np.mean],
    "median": [np.median],
    "spread": [np.std, lambda numbers: np.std(numbers, ddof=len(numbers) > 1)],
    "variance": [np.var, lambda numbers: np.var(numbers, ddof=len(numbers) > 1)],
    "range": [np.ptp],
    "min": [np.min],
    "max": [np.max],
    "count": [len, np.count_nonzero],
}
_BY_CHANCE = ("min", "max", "median", "range", "count")  # an ordinary row often has some of these
_ROUNDING = 1e-9  # of a float's sum, as a share of it
_GROUPS = 100  # different cells in a column that rows could be grouped by
_PATIENCE = 30  # after so many rows that only sound like summaries, it is a matter of names


def find_summaries(
    columns: list[Column], usable: Flags, merged: bool
) -> tuple[list[int], list[int]]:
    """Among the usable rows, the summaries, and those that are only named like one.

    `merged` says that the first column is blank in ordinary rows too.
    """
    named = _named_rows(columns, usable, merged)
    if not named:
        return [], []
    numeric = [c for c in columns if c.count(Holds.NUMBER) > c.count(Holds.WORD)] or columns
    numbers = np.column_stack([column.numbers(_mark(column, columns)) for column in numeric])
    plain = usable.copy()
    plain[list(named)] = False
    data = usable.copy()  # the summaries leave it as they are found
    summaries, failed = [], dict[str, int]()
    for row, label in named.items():
        if label in failed:
            failed[label] = -1  # a category's value, such as "average", and not worth a note
        elif len(failed) < _PATIENCE:
            groups = _groups(row, label, columns, data, plain)
            if any(_sums_up(numbers[row], numbers[group], label) for group in groups):
                summaries.append(row)
                data[row] = False
            else:
                failed[label] = row
    return summaries, [row for label, row in failed.items() if row >= 0 and _sounds_sure(label)]


def _sounds_sure(label: str) -> bool:
    """“Class average” and “Max” are worth a note if they stay; “Iron Range Airport” is not."""
    name = labels.summary_named(label)
    return name in ("sum", "mean") or (bool(name) and " " not in label)


def _mark(column: Column, columns: list[Column]) -> str:
    return min(column.marks or {mark for other in columns for mark in other.marks}, default=".")


def _named_rows(columns: list[Column], usable: Flags, merged: bool) -> dict[int, str]:
    """Each row's label, from the top down. A last row that alone has no name gets ""."""
    named: dict[int, str] = {}
    for column in columns:
        texts = [cell if isinstance(cell, str) else "" for cell in column.odd_cells]
        if column.count(Holds.WORD) and (found := labels.summary_labels(texts)):
            rows = column.rows_of([text in found for text in texts]) & usable
            for row in np.flatnonzero(rows).tolist():
                named.setdefault(row, labels.key(as_text(column.cells[row])))
    nameless = np.flatnonzero(usable & columns[0].where(Holds.BLANK)).tolist()
    if merged:
        nameless = nameless[-1:]
    if usable.sum() > 3 and nameless == [np.flatnonzero(usable)[-1]]:
        named.setdefault(nameless[0], "")
    return dict(sorted(named.items()))


def _groups(
    row: int, label: str, columns: list[Column], data: Flags, plain: Flags
) -> Iterator[Ints]:
    """The sets of rows that a summary here could speak of."""
    above = np.flatnonzero(data[:row])
    if label:
        yield _unbroken(above[::-1])
        yield _unbroken(row + np.flatnonzero(plain[row:]))
    yield above
    yield np.flatnonzero(plain)
    for column in columns:  # "Red total", wherever the reds stand
        own = labels.key(as_text(column.cells[row]))
        if column.count(Holds.WORD) and len(column.odd_cells) <= _GROUPS and own:
            keys = (labels.key(as_text(cell)) for cell in column.odd_cells)
            rows = column.rows_of([f" {key} " in f" {own} " for key in keys])
            yield np.flatnonzero(rows & plain)


def _unbroken(rows: Ints) -> Ints:
    breaks = np.flatnonzero(np.abs(np.diff(rows)) > 1)
    return rows[: breaks[0] + 1] if len(breaks) else rows


def _sums_up(own: Floats, group: Floats, label: str) -> bool:
    name = labels.summary_named(label) or "sum"
    if len(group) < (2 if name in _BY_CHANCE else 1):
        return False
    if name == "full":  # a gradebook's full marks, which only extra credit exceeds
        beaten = np.count_nonzero(group > own, axis=0)[np.isfinite(own)]
        return bool(2 * np.count_nonzero(beaten) < len(beaten))
    agree = []
    for number, cells in zip(own.tolist(), group.T, strict=True):
        cells = cells[np.isfinite(cells)]
        if np.isfinite(number) and len(cells):
            agree.append([_rounds_to(each(cells), number) for each in _STATISTICS[name]])
    if name in _BY_CHANCE or not label or len(group) == 1:
        return bool(agree) and all(map(any, agree)) and (name != "sum" or agree[-1][0])
    if name != "sum":
        return 2 * sum(map(any, agree)) > len(agree)
    sums = sum(each[0] for each in agree)
    return 2 * sums > len(agree) or (sums > 0 and all(map(any, agree)))


def _rounds_to(exact: float, shown: float) -> bool:
    """Any share rounds to 0 or 1, so those must be exact."""
    places = max(0, -int(Decimal(f"{shown:.12g}").as_tuple().exponent))
    half = 0 if shown in (0, 1) else 0.5 * 10**-places
    return bool(abs(exact - shown) <= half + _ROUNDING * abs(shown))
