"""A table and the choices about its columns, as a lesson."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from wine_gui import limits
from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import Holds, form_of, shapes, value
from wine_gui.files.tables.columns import Column, Kind
from wine_gui.files.tables.grid import listed, quoted, rows_left_out
from wine_gui.files.tables.roles import Choices, Role, unfit
from wine_gui.files.tables.table import Table
from wine_gui.model.lesson import BASE_PRICE, Lesson, Words
from wine_gui.model.preparing import Prepared
from wine_gui.model.values import Flags, Floats
from wine_gui.progress import Progress, unwatched
from wine_gui.refusal import Refusal


@dataclass
class Imported:
    lesson: Lesson
    notes: list[str]
    kept: Flags  # which of the table's rows became bottles
    prepared: Prepared | None = None  # what was done to make it learn, and how well it does


def build(table: Table, choices: Choices, progress: Progress = unwatched) -> Imported:
    prices, columns = choices.having(Role.PRICE), choices.having(Role.TRAIT)
    if len(prices) != 1:
        raise Refusal("Choose one column as the price.")
    left_out = _columns_left_out(table, choices)
    if not columns:
        raise Refusal(" ".join(["No column is a trait, and a lesson needs one.", *left_out]))
    reader = _Reader(table, choices)
    limits.check_size(len(table.numbers), sum(map(_trait_count, columns)))
    price = reader.numbers(prices[0], is_trait=False)
    traits, units = [], []
    for done, column in enumerate(columns):
        progress(done / len(columns))
        for trait, its_units in reader.traits(column):
            traits.append(trait)
            units.append(its_units)
    kept = reader.kept
    if not kept.any():
        raise Refusal(f"No row is complete. {reader.gaps[0]}")
    matrix = np.array(units).T[kept]
    del units
    traits = reader.distinct(traits)
    lesson = Lesson.from_arrays(
        matrix,
        price[kept],
        traits=traits,
        names=reader.names(),
        title=table.title,
        words=price_words(prices[0].header or prices[0].title, prices[0].unit, prices[0].signs),
        base_price=traits[0] == BASE_PRICE and bool((matrix[:, 0] == 1).all()),
    )
    return Imported(lesson, [*table.notes, *left_out, *reader.gaps, *reader.notes], kept)


def readings(cell: str) -> dict[str, float]:
    """What a doubtful cell is under each decimal mark."""
    return {mark: value(cell, form_of(shapes([cell])[0]), mark) for mark in ".,"}


def price_words(header: str, unit: str = "", signs: list[str] | None = None) -> Words:
    word = labels.without_unit(header)
    currency = labels.currency_in(" ".join([*(signs or []), header[len(word) :], unit]))
    if header.startswith(labels.OWN_WORD):
        word = (word if currency else header).removeprefix(labels.OWN_WORD)
    elif labels.is_price(header):
        word = "price"
    elif word.istitle() and labels.MONEY.search(labels.key(word)):
        word = word.lower()
    if not currency and labels.MONEY.search(labels.key(word)):
        currency = Words().currency
    return Words(price=word.strip()[: limits.NAME_LENGTH] or "price", currency=currency)


def takes_numbers(column: Column) -> bool:
    """Whether, as a trait, it gives its numbers rather than one trait a value."""
    if column.kind is Kind.DATES:
        return column.count(Holds.NUMBER) > column.count(Holds.DATE, Holds.WORD)
    return column.kind in (Kind.NUMBERS, Kind.ROW_NUMBERS, Kind.EMPTY)


def _trait_count(column: Column) -> int:
    count = 1 if takes_numbers(column) else len(column.values[0])
    if count > limits.TRAITS:
        raise Refusal(
            f"{column} has {count:,} different values, past the limit of {limits.TRAITS} traits."
        )
    return count


def _columns_left_out(table: Table, choices: Choices) -> list[str]:
    reasons = defaultdict(list)
    for column in choices.having(Role.LEAVE_OUT):
        reasons[unfit(table, column) or "not chosen"].append(column)
    return [f"Left out {listed(found, len(found), 30)}: {why}." for why, found in reasons.items()]


class _Reader:
    """Reads the chosen columns, and keeps track of the rows that they spoil."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table = table
        self.choices = choices
        self.kept = np.ones(len(table.numbers), bool)
        self.gaps: list[str] = []
        self.notes: list[str] = []

    def traits(self, column: Column) -> list[tuple[str, Floats]]:
        if len(column.title) > limits.NAME_LENGTH:
            raise Refusal(
                f"The header of column {column.letter} is past the limit of "
                f"{limits.NAME_LENGTH} characters."
            )
        if takes_numbers(column):
            return [(column.title, self.numbers(column, is_trait=True))]
        values, codes = column.values
        # One word or nothing is a tick.
        gaps = column.where(Holds.MISSING) if len(values) == 1 else codes < 0
        self._leave_out(gaps, f"{column} is missing")
        self.notes.append(
            f"{column} became one trait a value: {listed(map(quoted, values), len(values))}."
        )
        return [
            (f"{column.title}: {text}"[: limits.NAME_LENGTH], (codes == code).astype(float))
            for code, text in enumerate(values)
        ]

    def numbers(self, column: Column, is_trait: bool) -> Floats:
        if not is_trait and not takes_numbers(column):
            stray = int(column.where(Holds.WORD, Holds.DATE).argmax())
            raise Refusal(
                f"The price must be numbers, but in {column} {self._cell(column, stray)}."
            )
        mark = self.choices.marks.get(column) or self.table.mark(column)
        if mark is None:
            one, other = (f"{number:.15g}" for number in readings(column.doubt).values())
            raise Refusal(
                f"In {column}, {quoted(column.doubt)} could be {one} or {other}. "
                "Write it in one of those ways, or give the decimal mark with --decimal."
            )
        numbers, gaps = column.numbers(mark), column.where(Holds.BLANK, Holds.MISSING)
        if is_trait and column.is_tick_sheet(mark):
            numbers = np.where(column.where(Holds.BLANK), 0, numbers)
            gaps = column.where(Holds.MISSING)
        self._leave_out(gaps, f"{column} is missing")
        strays = column.where(Holds.WORD, Holds.DATE)
        cells = (self._cell(column, row) for row in np.flatnonzero(strays).tolist())
        self._leave_out(strays, f"not a number in {column} ({listed(cells, int(strays.sum()), 5)})")
        size = np.abs(numbers)
        wild = (size > limits.LARGEST) | (is_trait & (size > 0) & (size < limits.SMALLEST_UNIT))
        if wild.any():
            raise Refusal(
                f"In {column}, {self._cell(column, int(wild.argmax()))}, past the limit: numbers "
                f"are 0 or from {limits.SMALLEST_UNIT:g} to {limits.LARGEST:g} in size."
            )
        if "%" in column.signs:
            self.notes.append(f"Percentages in {column} are shares of 1: 50% is 0.5.")
        if len({labels.currency_in(sign) for sign in column.signs}) > 1:
            self.notes.append(f"{column} mixes {' and '.join(column.signs)}; nothing is converted.")
        return numbers

    def names(self) -> list[str] | None:
        columns = self.choices.having(Role.NAME)
        if not columns:
            return None
        texts, rows = columns[0].texts, np.flatnonzero(self.kept).tolist()
        for row in rows:
            if len(texts[row]) > limits.NAME_LENGTH:
                raise Refusal(
                    f"In {columns[0]}, {self._cell(columns[0], row)}, "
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
                self.notes.append(f"Another column called {quoted(trait)} became {quoted(name)}.")
            taken[name.strip().casefold()] = name
        return list(taken.values())

    def _cell(self, column: Column, row: int) -> str:
        return f"cell {column.letter}{self.table.numbers[row]} is {quoted(column.cells[row])}"

    def _leave_out(self, rows: Flags, why: str) -> None:
        if rows.any():
            self.kept &= ~rows
            numbers = [self.table.numbers[row] for row in np.flatnonzero(rows).tolist()]
            self.gaps.append(rows_left_out(numbers, why))
