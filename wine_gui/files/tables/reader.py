"""Reads the chosen columns, and keeps track of the rows that they spoil."""

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import cautions, dates, labels
from wine_gui.files.tables.cells import TIME, Holds, read_cell
from wine_gui.files.tables.columns import BLANK, Column, Kind
from wine_gui.files.tables.grid import listed, quoted, rows_left_out, rows_named
from wine_gui.files.tables.roles import Choices
from wine_gui.files.tables.table import Table
from wine_gui.model.values import Flags, Floats
from wine_gui.refusal import Refusal


def readings(cell: str) -> dict[str, str]:
    """What a doubtful cell is under each decimal mark."""
    return {mark: f"{read_cell(cell).number(mark):.15g}" for mark in ".,"}


def trait_count(column: Column, choices: Choices) -> int:
    count = 1 if choices.is_measured(column) else len(column.values[0])
    if count > limits.TRAITS:
        raise Refusal(
            f"{column} has {count:,} different values, past the limit of {limits.TRAITS} traits."
        )
    return count


class Reader:
    def __init__(self, table: Table, choices: Choices) -> None:
        self._table = table
        self._choices = choices
        self._insisted = np.isin(table.places, [at for at, is_in in table.chosen.items() if is_in])
        self._zeros: list[Column] = []
        self._notes: list[str] = []
        self._far: set[int] = set()
        self.kept = np.ones(len(table.places), bool)
        self.gaps: list[str] = []

    @property
    def notes(self) -> list[str]:
        if not self._zeros:
            return self._notes
        columns = listed(self._zeros, len(self._zeros))
        return [f"Blanks among the ticks of {columns} count as 0.", *self._notes]

    def name(self, column: Column, as_header: bool = False) -> str:
        """Its header, with the unit that its cells gave up."""
        name = (as_header and column.header) or column.title
        if len(column.title) > limits.NAME_LENGTH:
            raise Refusal(
                f"The header of column {column.letter} is past the limit of "
                f"{limits.NAME_LENGTH} characters."
            )
        has_it = name.endswith((f"({column.unit})", f" {column.unit}"))
        if column.unit in ("", "%", TIME) or has_it or not column.takes_numbers:
            return name
        return f"{name} ({column.unit})"[: limits.NAME_LENGTH]

    def price(self, column: Column) -> Floats:
        if not column.takes_numbers:
            stray = int(column.where(Holds.WORD, Holds.DATE).argmax())
            raise Refusal(
                f"The column to guess must be numbers, but in {column} {self._cell(column, stray)}."
            )
        numbers = self._numbers(column, 0)
        self._leave_out_gaps(column, numbers, self.kept)
        return numbers

    def trait(self, column: Column) -> tuple[str, Floats]:
        if dates.has_dates(column):
            name, numbers = dates.counted(column)
            self._notes.append(f"{column} is counted in {name}.")
            return name, self._without_gaps(column, numbers)
        numbers = self._numbers(column, limits.SMALLEST_UNIT)
        if column.count(Holds.BLANK) and column.is_tick_sheet:
            numbers[column.where(Holds.BLANK)] = 0
            self._zeros.append(column)
        return self.name(column), self._without_gaps(column, numbers)

    def _without_gaps(self, column: Column, numbers: Floats) -> Floats:
        """A row with a gap goes, unless someone has taken it in."""
        self._leave_out_gaps(column, numbers, ~self._insisted)
        gaps = np.isnan(numbers)
        if (filled := gaps & self.kept).any():
            numbers[filled] = average = 0 if gaps.all() else float(f"{numbers[~gaps].mean():.6g}")
            rows = rows_named(self._table.numbers(filled))
            self._notes.append(f"In {rows}, {column} is taken to be its average, {average:g}.")
        return numbers

    def ticks(self, column: Column) -> list[tuple[str, Floats]]:
        """A trait for each of a category's values. One word or nothing is a single tick."""
        values, codes = column.values
        used = {values[code]: code for code in np.unique(codes[self.kept]).tolist()}
        if len(used) == 2:
            used.pop(BLANK, None)
        self._notes.append(f"{column} is a category: {listed(map(quoted, used), len(used))}.")
        return [
            (labels.value_trait(self.name(column), text), (codes == code).astype(float))
            for text, code in used.items()
        ]

    def names(self, column: Column) -> list[str]:
        texts, rows = column.texts, np.flatnonzero(self.kept).tolist()
        for row in rows:
            if len(texts[row]) > limits.NAME_LENGTH:
                raise Refusal(
                    f"In {column}, {self._cell(column, row)}, "
                    f"past the limit of {limits.NAME_LENGTH} characters."
                )
        return [texts[row] for row in rows]

    def distinct(self, traits: list[str]) -> list[str]:
        """Traits of one name get a number."""
        taken: dict[str, str] = {}
        for trait in traits:
            name, number = trait, 1
            while name.strip().casefold() in taken:
                number += 1
                name = f"{trait[: limits.NAME_LENGTH - 6]} ({number})"
            if number > 1:
                self._notes.append(f"Another column called {quoted(trait)} became {quoted(name)}.")
            taken[name.strip().casefold()] = name
        return list(taken.values())

    def note_far_value(self, column: Column, numbers: Floats) -> None:
        far = np.flatnonzero(self.kept)[cautions.far_outside(numbers[self.kept])]
        if not self._far.issuperset(far.tolist()):  # a row is named once
            self._far.update(far.tolist())
            self._notes.append(
                f"In {column}, {self._cell(column, int(far[0]))}, far outside the rest. If it is a "
                f"slip or stands for “unknown”, take out {rows_named(self._table.numbers(far))}."
            )

    def _numbers(self, column: Column, least: float) -> Floats:
        """With nan wherever there is none that can be used."""
        mark = self._choices.marks.get(column) or self._table.mark(column)
        if mark is None:
            one, other = readings(column.doubt).values()
            raise Refusal(
                f"In {column}, {quoted(column.doubt)} could be {one} or {other}. "
                "Write it in one of those ways, or give the decimal mark with --decimal."
            )
        numbers = column.numbers(mark)
        numbers[column.other_unit] = np.nan
        size = np.abs(numbers)
        if (wild := (size > limits.LARGEST) | ((size > 0) & (size < least))).any():
            raise Refusal(
                f"In {column}, {self._cell(column, int(wild.argmax()))}, past the limit: numbers "
                f"are 0 or from {limits.SMALLEST_UNIT:g} to {limits.LARGEST:g} in size."
            )
        if "%" in column.units:
            self._notes.append(f"Percentages in {column} are shares of 1: 50% is 0.5.")
        if column.unit == TIME and not np.isnan(numbers).all():
            row = int(np.nanargmax(numbers % 1))
            self._notes.append(
                f"Times in {column} are decimals: {quoted(column.cells[row])} is {numbers[row]:g}."
            )
        return numbers

    def _leave_out_gaps(self, column: Column, numbers: Floats, among: Flags) -> None:
        """A row is named once, for the first thing wrong with it."""
        gaps = np.isnan(numbers) & among & self.kept
        if not gaps.any():
            return
        self.kept = self.kept & ~gaps
        missing = column.where(Holds.BLANK, Holds.MISSING)
        wanted = "date" if column.kind is Kind.DATES else "number"
        for rows, why, shows_cells in (
            (missing, f"{column} is missing", False),
            (~missing & ~column.other_unit, f"not a {wanted} in {column}", True),
            (column.other_unit, f"{column} mixes {column.units_named}", True),
        ):
            if (spoiled := np.flatnonzero(rows & gaps)).size:
                cells = listed((self._cell(column, int(row)) for row in spoiled), len(spoiled), 5)
                reason = f"{why} ({cells})" if shows_cells else why
                self.gaps.append(rows_left_out(self._table.numbers(spoiled), reason))

    def _cell(self, column: Column, row: int) -> str:
        number = self._table.layout.numbers[self._table.places[row]]
        return f"cell {column.letter}{number} is {quoted(column.cells[row])}"
