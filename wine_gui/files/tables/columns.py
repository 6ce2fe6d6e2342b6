"""One column of a table: what kind it is, and its cells as numbers or as a few values."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from enum import Enum
from functools import cached_property
from itertools import count
from math import nan
from typing import TypeVar, cast

import numpy as np

from wine_gui.files.tables import labels
from wine_gui.files.tables.cells import OUT_OF, Holds, read_cell
from wine_gui.files.tables.grid import Cell, Cells, as_text, letters, quoted
from wine_gui.model.values import Flags, Floats, Ints

T = TypeVar("T", bound=Hashable)

BLANK = "blank"  # the name of that value in a category
_FEW_VALUES = 20
_SHORT_VALUE = 60
_FEW_UNITS = 4  # with more, "12 Elm" and "7 Oak" are addresses
_DAYS = range(20_000, 60_000)  # a spreadsheet's numbers for the days from 1954 to 2064
_SLIPS = 0.1  # the share of a column that can be mistakes, not a pattern
_THOUSANDS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_DOUBTFUL = re.compile(rf"(?m)^ *{_THOUSANDS} *$")
_PROOFS = {mark: re.compile(rf"(?m)^ *(?!{_THOUSANDS} *$)[-+]?\d*[{mark}]\d+ *$") for mark in ".,"}
_DIGIT_FIRST = re.compile(r"(?m)^[^\S\n]*+[-+]?[.,]?\d")
# float() takes an underscore between digits, and only a point as the decimal mark.
_FOR_FLOAT = {".": str.maketrans("_", "?"), ",": str.maketrans("_.,", "??.")}


class Kind(Enum):
    EMPTY = "empty"
    NUMBERS = "numbers"
    MIXED = "numbers in different units, or among words"
    VALUES = "a few repeated values"
    CONSTANT = "the same text in every row"
    TEXT = "free text"
    DATES = "dates"
    ROW_NUMBERS = "row numbers"


class Column:
    """Equal to the same column with other rows, so that choices outlast taking a row out."""

    def __init__(self, index: int, header: str, caption: str, cells: Cells) -> None:
        self.index = index
        self.letter = letters(index)
        self.header = header
        self.key = labels.key(header)
        self.title = labels.unguard(header, header=True) or f"column {self.letter}"
        self.caption = caption  # its cell in a row of units under the header
        self.cells = cells
        listed = cells.tolist()
        text = _lines(listed)
        self._plain_mark = "," if text.count(",") > text.count(".") else "."
        self._plain = _plain_numbers(listed, text, self._plain_mark)
        # Most cells are plain numbers. Each different one of the rest is read once.
        self._rest = np.flatnonzero(~np.isfinite(self._plain))
        self.odd_cells, self._codes = _coded([listed[row] for row in self._rest.tolist()])
        self._readings = list(map(read_cell, self.odd_cells))
        self.holds = np.full(len(cells), Holds.NUMBER, np.int8)
        self.holds[self._rest] = np.array([each.holds for each in self._readings])[self._codes]
        self._sum_up(text)

    def _sum_up(self, text: str) -> None:
        mark = self._plain_mark
        self._counts = np.bincount(self.holds, minlength=len(Holds))
        # The decimal marks that its own cells prove.
        self.marks = {each.proves for each in self._readings if each.proves}
        if mark in text and _PROOFS[mark].search(text):
            self.marks.add(mark)
        # A cell such as 1,250 whose number is left open; "" if there is none.
        self.doubt = "" if len(self.marks) == 1 else self._doubt(text)

    def __str__(self) -> str:
        return quoted(self.title)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Column) and self.index == other.index

    def __hash__(self) -> int:
        return self.index

    def take(self, rows: Flags) -> "Column":
        """Only these rows, with no cell read again."""
        taken = Column(self.index, self.header, self.caption, self.cells[:0])
        taken.cells, taken.holds = self.cells[rows], self.holds[rows]
        taken._plain_mark, taken._plain = self._plain_mark, self._plain[rows]
        taken._rest = np.flatnonzero(~np.isfinite(taken._plain))
        used, taken._codes = np.unique(self._codes[rows[self._rest]], return_inverse=True)
        taken.odd_cells = [self.odd_cells[code] for code in used.tolist()]
        taken._readings = [self._readings[code] for code in used.tolist()]
        taken._sum_up(_lines(taken.cells.tolist()))
        return taken

    def _doubt(self, text: str) -> str:
        if not self.count(Holds.NUMBER):
            return ""
        for cell, reading in zip(self.odd_cells, self._readings, strict=True):
            if reading.is_doubtful:
                return as_text(cell)
        found = _DOUBTFUL.search(text) if self._plain_mark in text else None
        return found[0].strip() if found else ""

    def where(self, *holds: Holds) -> Flags:
        found: Flags = np.array([each in holds for each in Holds])[self.holds]
        return found

    def count(self, *holds: Holds) -> int:
        return int(self._counts[list(holds)].sum())

    def rows_of(self, odd_cells: Sequence[bool]) -> Flags:
        """The rows that hold the chosen ones of `odd_cells`."""
        rows = np.zeros(len(self.cells), bool)
        rows[self._rest] = np.array(odd_cells, bool)[self._codes]
        return rows

    def numbers(self, mark: str) -> Floats:
        """Its cells with yes as 1, no as 0, and nan for whatever is not a number."""
        numbers = self._plain.copy()
        numbers[self._rest] = np.array([each.number(mark) for each in self._readings])[self._codes]
        if mark != self._plain_mark and (self.doubt or self.marks == {mark}):
            for row, cell in enumerate(self.cells):
                if isinstance(cell, str) and self._plain_mark in cell:
                    numbers[row] = read_cell(cell).number(mark)
        return numbers

    @cached_property
    def kind(self) -> Kind:
        numbers, ticks = self.count(Holds.NUMBER), self.count(Holds.YES, Holds.NO)
        dates, words = self.count(Holds.DATE), self.count(Holds.WORD)
        if not numbers + ticks + dates + words:
            return Kind.EMPTY
        if dates > numbers + ticks + words or (labels.DATE.fullmatch(self.key) and not ticks):
            return Kind.DATES
        if numbers and labels.DAY.fullmatch(self.key) and self.has_day_numbers:
            return Kind.DATES
        if self._has_numbers() if numbers else self._has_ticks():
            if self.other_unit.sum() + words > max(1, 2 * _SLIPS * (numbers + ticks + words)):
                return Kind.MIXED
            return Kind.ROW_NUMBERS if self._counts_rows() else Kind.NUMBERS
        if len(self.odd_cells) > 20 * _FEW_VALUES:  # too many, however they are spelled
            return Kind.TEXT
        values = self.values[0]
        is_long = max(map(len, values)) > _SHORT_VALUE
        if labels.NOTES.fullmatch(self.key) or is_long or not self.is_few(len(values)):
            return Kind.TEXT
        return Kind.CONSTANT if len(values) == 1 else Kind.VALUES

    def is_few(self, values: int) -> bool:
        """Whether so many different values would make it a category."""
        return values <= min(_FEW_VALUES, len(self.cells) * 0.75)

    @property
    def repeats(self) -> bool:
        """Whether its texts come up twice or more, on average."""
        return 2 * len(self.odd_cells) <= self.count(Holds.WORD)

    @property
    def takes_numbers(self) -> bool:
        """Whether, as a trait, it gives its numbers rather than one trait a value."""
        if self.kind is Kind.DATES:
            return self.count(Holds.NUMBER) > self.count(Holds.DATE, Holds.WORD)
        return self.kind in (Kind.NUMBERS, Kind.MIXED, Kind.ROW_NUMBERS, Kind.EMPTY)

    @property
    def is_coded(self) -> bool:
        """Whether its numbers are followed by letters, as the classes 3A and 3B are."""
        return bool(self.units) and all(re.fullmatch("[a-f]", unit) for unit in self.units)

    def _has_numbers(self) -> bool:
        if (self.is_coded and len(self.units) > 1) or (self.unit and len(self.units) > _FEW_UNITS):
            return False
        return self.count(Holds.NUMBER, Holds.YES, Holds.NO) >= self.count(Holds.WORD, Holds.DATE)

    @cached_property
    def has_day_numbers(self) -> bool:
        numbers = self.numbers(min(self.marks, default="."))[self.where(Holds.NUMBER)]
        return bool(((numbers >= _DAYS.start) & (numbers < _DAYS.stop)).all())

    def _has_ticks(self) -> bool:
        """N beside S is no "no", and many a "maybe" among yes and no is a third value."""
        yes, no = self.count(Holds.YES), self.count(Holds.NO)
        strays = self.count(Holds.WORD, Holds.DATE)
        if not yes + no or {"x", "y"} <= {as_text(cell).casefold() for cell in self.odd_cells}:
            return False
        both = yes and (no or self.count(Holds.BLANK))
        return not strays or bool(both and strays <= max(1, _SLIPS * (yes + no)))

    def _counts_rows(self) -> bool:
        if labels.ID.fullmatch(self.key):
            return True
        if self.key and not any(
            pattern.fullmatch(self.key) for pattern in (labels.COUNTER, labels.NAME_LIKE)
        ):
            return False
        numbers = self.numbers(".")
        numbers = np.sort(numbers[np.isfinite(numbers)])
        # x, n and the like are measurements far more often than not.
        if len(numbers) < 2 or (numbers % 1).any() or self.key in ("x", "n"):
            return False
        steps = np.diff(numbers)
        return bool(steps.min() == 1 and np.median(steps) == 1 and numbers[-1] > 1)

    @cached_property
    def currencies(self) -> list[str]:
        """The signs in its cells, the commonest first."""
        return [sign for sign, _ in self._tally([each.currency for each in self._readings])]

    def _tally(self, texts: list[str]) -> list[tuple[str, int]]:
        """For a text of each odd cell, how many rows have it."""
        tally: Counter[str] = Counter()
        for text, rows in zip(texts, np.bincount(self._codes).tolist(), strict=True):
            if text:
                tally[text] += rows
        return tally.most_common()

    @cached_property
    def units(self) -> dict[str, tuple[str, int]]:
        """For each unit in its cells, the usual spelling and how many rows have it."""
        found: dict[str, tuple[str, int]] = {}
        for spelling, rows in self._tally([each.unit for each in self._readings]):
            usual, before = found.get(_unit_key(spelling), (spelling, 0))
            found[_unit_key(spelling)] = usual, before + rows
        return found

    @cached_property
    def unit(self) -> str:
        """The unit of most of its numbers; "" where most have none."""
        if not self.units:
            return ""
        usual, _ = max(self.units.values(), key=lambda unit: unit[1])
        if usual != "%" and self.key.endswith(f"({usual.casefold()})"):
            return usual
        with_one = sum(rows for _, rows in self.units.values())
        return usual if 2 * with_one >= np.count_nonzero(np.nan_to_num(self.numbers("."))) else ""

    @property
    def units_named(self) -> str:
        if not self.other_unit.any():
            return "numbers and words"
        if not self.units:
            return " and ".join(map(quoted, self.currencies))
        named = [quoted(usual) for usual, _ in self.units.values()]
        if len(named) == 1 or not self.unit:
            named.append("plain numbers")
        return " and ".join(named[: _FEW_UNITS + 1])

    @cached_property
    def other_unit(self) -> Flags:
        """The rows whose number is not in the column's unit."""
        if not self.units:
            signs = {sign: labels.currency_in(sign)[-1:] for sign in self.currencies}  # US$ is $
            foreign = {sign for sign in signs if signs[sign] != signs[self.currencies[0]]}
            return self.rows_of([each.currency in foreign for each in self._readings])
        own = _unit_key(self.unit)
        others = self.rows_of([_unit_key(each.unit) not in ("", own) for each in self._readings])
        bare = self.where(Holds.NUMBER) & ~self.rows_of([bool(r.unit) for r in self._readings])
        sizes = np.abs(self.numbers("."))
        if set(self.units) == {"%"} and not (sizes[bare] > 1).any():
            return np.zeros(len(self.cells), bool)  # 50% beside 1 and 0.25
        if own == "%":  # 14 beside 13%
            others |= bare & (sizes > 1)
        if labels.MAGNITUDE.fullmatch(own) or OUT_OF in self.unit:  # 900 beside 12k
            others |= bare & (sizes > 0)
        return others

    @cached_property
    def is_tick_sheet(self) -> bool:
        """Whether it only marks what is there, as x, 1 or 0.5, so that a blank means 0."""
        numbers = self.numbers(".")
        marks = numbers[~np.isnan(numbers)]
        if self.unit or self.currencies or ((marks <= 0) | (marks > 1)).any():
            return False
        if self.count(Holds.YES) or np.isin(marks, (0.5, 1)).all():
            return True
        # Other shares are ticks too as quarters, or in a column of mostly blanks and 1s.
        ones = np.count_nonzero(marks == 1)
        is_sparse = 2 * self.count(Holds.BLANK) >= len(self.cells) and 2 * ones >= len(marks)
        return bool(ones and (is_sparse or not (marks % 0.25).any()))

    @cached_property
    def texts(self) -> list[str]:
        return [labels.unguard(as_text(cell)) for cell in self.cells.tolist()]

    @cached_property
    def values(self) -> tuple[list[str], Ints]:
        """Its different values, whatever their case, and each row's. A gap is one more value."""
        cells, cell = _coded(self.cells.tolist())
        spellings = [
            BLANK if read_cell(each).holds is Holds.BLANK else labels.unguard(as_text(each))
            for each in cells
        ]
        _, same = _coded([labels.key(text).rstrip(".") for text in spellings])
        usual: dict[int, str] = {}
        for each in np.argsort(-np.bincount(cell), kind="stable").tolist():
            usual.setdefault(int(same[each]), spellings[each])
        return [usual[value] for value in range(len(usual))], same[cell]


def _unit_key(unit: str) -> str:
    """“Years” and “year” are one unit, but “ms” and “m” are two."""
    key = unit.casefold().replace(".", "").replace(" ", "")
    return key.removesuffix("s") if len(key) > 2 else key


def _lines(cells: Sequence[Cell]) -> str:
    """Its text, a cell a line."""
    try:
        return "\n".join(cast(Sequence[str], cells))
    except TypeError:  # a workbook's numbers
        return "\n".join([cell for cell in cells if isinstance(cell, str)])


def _plain_numbers(cells: Sequence[Cell], text: str, mark: str) -> Floats:
    """The cells that hold a number and nothing else; nan for the rest."""
    if not _DIGIT_FIRST.search(text) and float not in map(type, cells):
        return np.full(len(cells), nan)
    if mark == "," or "_" in text:
        if text.count("\n") + 1 == len(cells) and float not in map(type, cells):
            cells = text.translate(_FOR_FLOAT[mark]).split("\n")
        else:
            cells = [c.translate(_FOR_FLOAT[mark]) if isinstance(c, str) else c for c in cells]
    numbers: list[float] = []
    rest = map(float, cells)
    while len(numbers) < len(cells):
        try:
            numbers.extend(rest)
        except ValueError:  # `rest` goes on from the next cell
            numbers.append(nan)
    return np.fromiter(numbers, float, len(cells))


def _coded(items: Sequence[T]) -> tuple[list[T], Ints]:
    """The different items in order of appearance, and the place of each item among them."""
    places: dict[T, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, items), np.int64, len(items))
    return list(places), codes
