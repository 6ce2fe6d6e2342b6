"""A table as read, before anyone has said what its columns are for."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import VALUES, Holds
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.grid import rows_left_out, rows_named
from wine_gui.files.tables.layout import Layout, lay_out, upright
from wine_gui.files.tables.source import Source
from wine_gui.files.tables.summaries import find_summaries
from wine_gui.model.lesson import capital
from wine_gui.model.values import Flags, Ints
from wine_gui.progress import Progress, part, unwatched
from wine_gui.refusal import Refusal


@dataclass(frozen=True)
class Table:
    title: str
    sheet: str
    separator: str
    layout: Layout
    every_row: list[Column]
    columns: list[Column]  # of the rows that are in
    places: Ints  # where those rows are in the layout
    chosen: dict[int, bool]  # the places that someone has taken in or out
    sound_like_summaries: list[int]

    @property
    def has_header(self) -> bool:
        return self.layout.header is not None

    def numbers(self, rows: Flags | Ints) -> list[int]:
        """What a spreadsheet calls these rows of the columns."""
        return [self.layout.numbers[place] for place in self.places[rows].tolist()]

    @property
    def notes(self) -> list[str]:
        numbers, left_out = self.layout.numbers, defaultdict(list)
        for place, why in sorted(_passed(self.layout, self.chosen).items()):
            left_out[why].append(numbers[place])
        notes = [*self.layout.notes, *(rows_left_out(rows, why) for why, rows in left_out.items())]
        if kept := [numbers[p] for p in self.sound_like_summaries if p not in self.chosen]:
            notes.append(
                f"{capital(rows_named(kept))}: named like a summary, but kept, "
                "since the numbers are not one."
            )
        return notes

    def with_rows(self, chosen: dict[int, bool], progress: Progress = unwatched) -> "Table":
        """With the rows at these places in or out, whatever was guessed of them."""
        is_in = _is_in(self.layout, chosen)
        if np.array_equal(np.flatnonzero(is_in), self.places):
            return replace(self, chosen=chosen)
        if not is_in.any():
            raise Refusal("Every row is left out.")
        columns: list[Column] = []
        for column in self.every_row:
            progress(len(columns) / len(self.every_row))
            columns.append(column.take(is_in))
        return replace(self, columns=columns, places=np.flatnonzero(is_in), chosen=chosen)

    def mark(self, column: Column) -> str | None:
        """A column's decimal mark, from its own cells or else its neighbours'; None if unsure."""
        if not column.doubt:
            return min(column.marks, default=".")
        marks = column.marks or {
            mark for other in self.columns if other.kind is Kind.NUMBERS for mark in other.marks
        }
        if len(marks) == 1:
            return next(iter(marks))
        if column.marks:
            return None
        if "," not in column.doubt:  # where commas separate cells, a point is the decimal mark
            return "." if self.separator == "," else None
        # Where dollars and pounds are written so, and where 800 stands beside it, 1,250 is no 1.25.
        if re.match("[$£]", column.doubt):
            return "."
        sizes = np.abs(column.numbers("."))
        beside = ((sizes >= 100) & (sizes < 1000)).any()
        return "." if beside or (self.separator == "," and column.unit) else None


def read_table(
    source: Source,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> Table:
    grid = upright(source.grid(sheet, encoding, part(progress, 0, 0.4)))
    layout = lay_out(grid)
    layout.notes[:0] = grid.notes
    columns = [
        column
        for column in _columns(layout, part(progress, 0.4, 0.9))
        if column.header or column.kind is not Kind.EMPTY
    ]
    if not columns:
        raise Refusal("The table is empty.")
    has_value = np.any([column.where(*VALUES) for column in columns], axis=0)
    if has_value.any():
        without = dict.fromkeys(np.flatnonzero(~has_value).tolist(), "no numbers")
        layout.passed = without | layout.passed
    usable = _is_in(layout, {})
    merged = _is_merged(columns[0], usable)
    summaries, alike = find_summaries(columns, usable, merged)
    layout.passed |= dict.fromkeys(summaries, "a summary of other rows")
    limits.check_size(len(layout.numbers) - len(layout.passed), 0)
    if merged:
        columns[0] = _filled_down(columns[0])
        layout.notes.append(f"A blank in {columns[0]} is taken to be the same as above it.")
    every = np.arange(len(layout.numbers))
    table = Table(
        source.title, grid.sheet, grid.separator, layout, columns, columns, every, {}, alike
    )
    return table.with_rows({}, part(progress, 0.9, 1))


def _is_merged(column: Column, is_in: Flags) -> bool:
    """Whether it names each group once, at its top, as merged cells and pivot tables do."""
    words, blanks = column.where(Holds.WORD), column.where(Holds.BLANK) & is_in
    if labels.NAME.fullmatch(column.key) or not words[0] or column.count(Holds.NUMBER):
        return False
    groups = int((words[:-1] & blanks[1:]).sum())
    named = column.cells[words & is_in].tolist()
    return groups > 1 and 2 * groups > len(named) and len(set(named)) == len(named)


def _filled_down(column: Column) -> Column:
    rows = np.arange(len(column.cells))
    above = np.maximum.accumulate(np.where(column.where(Holds.BLANK), 0, rows))
    return Column(column.index, column.header, column.caption, column.cells[above])


def _passed(layout: Layout, chosen: dict[int, bool]) -> dict[int, str]:
    guessed = {place: why for place, why in layout.passed.items() if not chosen.get(place)}
    return {place: "taken out" for place, is_in in chosen.items() if not is_in} | guessed


def _is_in(layout: Layout, chosen: dict[int, bool]) -> Flags:
    is_in = np.ones(len(layout.numbers), bool)
    is_in[list(_passed(layout, chosen))] = False
    return is_in


def _columns(layout: Layout, progress: Progress) -> list[Column]:
    columns = []
    for index, cells in enumerate(layout.rows.T):
        progress(index / len(layout.captions))
        header = layout.header[index] if layout.header else ""
        columns.append(Column(index, header, layout.captions[index], cells))
    return columns
